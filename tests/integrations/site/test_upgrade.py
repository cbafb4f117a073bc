"""This site, deployed over that of release 0.3.0 at the same address.

The Makefile builds the old lessons again from tests/fixtures/site-v1, without their Python.
OLD_SITE in the environment names a whole site of that release to use instead.
"""

import os
from pathlib import Path

from lab import Notebook
from lesson_page import LESSONS, add_line, first_code, open_lesson, run, wait_until_it_is_saved
from playwright.sync_api import expect
from static_host import SITE
from support.paths import ROOT

OLD_SITE = Path(os.environ.get("OLD_SITE", ROOT / ".venv-site-0.3.0" / "site"))


def test_every_old_page_and_lesson_is_still_there():
    files = [*OLD_SITE.rglob("*.html"), *OLD_SITE.glob("lite/files/*"), OLD_SITE / "game.html"]
    old = {file.relative_to(OLD_SITE).as_posix() for file in files}
    assert {"lite/lab/index.html", f"lite/files/{LESSONS[0]}"} < old
    assert {name for name in old if not (SITE / name).is_file()} == set()


def test_a_pupils_work_and_a_teachers_links_outlast_the_upgrade(page, host):
    host.deploy(OLD_SITE)
    open_lesson(page, host)
    link = page.url
    add_line(page, "my_answer = 42")
    wait_until_it_is_saved(page)

    host.deploy(SITE)
    # A browser may keep an old page for some minutes, which is the host's doing.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(link)
    expect(page.get_by_text("There is a newer version")).to_be_visible()
    expect(first_code(page)).to_contain_text("my_answer = 42")
    Notebook(page, page.url).wait_for_kernel()
    expect(run(page, "my_answer = 42\nimport minesweeper\nmy_answer + 1")).to_contain_text("43")
    wait_until_it_is_saved(page)
    # JupyterLab was in a menu of the old lessons.
    page.goto(f"{host.url}lite/lab/index.html?path={LESSONS[0]}")
    expect(first_code(page)).to_contain_text("my_answer = 42")
    page.goto(f"{host.url}lite/lab/")
    expect(page.locator(".jp-DirListing").get_by_text(LESSONS[0])).to_be_visible()

"""The lessons in JupyterLite, as a pupil finds them from the first page."""

import json
import re
import shutil

import pytest
from hosting import new_page
from lab import Notebook
from lesson_page import (
    LESSONS,
    add_line,
    button,
    first_code,
    open_lesson,
    run,
    wait_until_it_is_open,
    wait_until_it_is_saved,
)
from playwright.sync_api import expect
from static_host import SITE
from support.paths import ROOT


def downloaded(page, press):
    with page.expect_download() as download:
        press()
    return download.value.path().read_text()


@pytest.mark.parametrize("name", LESSONS)
def test_every_cell_runs(page, host, name):
    open_lesson(page, host, name)
    Notebook(page, page.url).wait_for_kernel()
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    cells = page.evaluate(f"{Notebook.PANEL}.content.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [
        it for it in outputs if it["output_type"] == "error" or it.get("name") == "stderr"
    ] == []
    assert all(cell["execution_count"] for cell in code)
    assert len(outputs) >= 5
    assert "pip install" not in json.dumps(cells)


def test_only_one_tab_edits_a_lesson_and_no_edit_is_lost(page, host):
    open_lesson(page, host)
    wait_until_it_is_open(page)
    add_line(page, "first = 1")
    second = page.context.new_page()
    open_lesson(second, host)
    expect(second.get_by_text("open in another tab")).to_be_visible()
    button(second, "Use it here").click()
    expect(first_code(page)).to_be_hidden()
    wait_until_it_is_open(second)
    add_line(second, "second = 2")
    wait_until_it_is_saved(second)

    page.bring_to_front()
    button(page, "Use it here").click()
    expect(first_code(page)).to_contain_text("first = 1second = 2")
    expect(first_code(second)).to_be_hidden()


def test_a_loop_that_prints_is_cut_off_saved_and_stopped(page, host):
    open_lesson(page, host)
    Notebook(page, page.url).wait_for_kernel()
    loops = {
        "while True: print('again')": button(page, "Stop"),
        "import minesweeper as ms\nwhile True: display(ms.Minefield())": page.locator(
            "[data-command='notebook:interrupt-kernel']"
        ),
    }
    for loop, stop in loops.items():
        output = run(page, loop)
        expect(output).to_contain_text("If the cell never ends, press Stop")
        stored = page.evaluate(
            "(path) => jupyterapp.serviceManager.contents.get(path, { content: true })", LESSONS[0]
        )
        assert stored["content"]["cells"][1]["source"] == loop
        assert stored["size"] < 3e6
        stop.click()
        expect(page.get_by_text("Python was stopped")).to_be_visible()
        Notebook(page, page.url).wait_for_kernel()
    expect(run(page, "print(6 * 7)")).to_have_text("42")


def test_a_newer_lesson_replaces_a_copy_unless_that_was_edited(page, host, tmp_path):
    for name in LESSONS[1], LESSONS[0]:
        open_lesson(page, host, name)
        wait_until_it_is_open(page)
        if name == LESSONS[0]:
            add_line(page, "mine = 42")
        wait_until_it_is_saved(page)
    newer = shutil.copytree(SITE, tmp_path / "newer", copy_function=shutil.copy)
    for path in (newer / "lite" / "files").glob("*.ipynb"):
        path.write_text(path.read_text().replace("import numpy as np", "import numpy as np  # New"))
    host.deploy(newer)
    button(page, "Stop").locator("..").get_by_role("link", name="First page").click()

    open_lesson(page, host, LESSONS[1])
    expect(first_code(page)).to_contain_text("# New")
    wait_until_it_is_saved(page)
    open_lesson(page, host, LESSONS[0])
    expect(page.get_by_text("There is a newer version")).to_be_visible()
    assert "mine = 42" in downloaded(page, button(page, "Download").click)
    page.once("dialog", lambda question: question.accept())
    button(page, "Start afresh").click()
    expect(first_code(page)).to_contain_text("# New")
    copy = page.evaluate(
        "(path) => jupyterapp.serviceManager.contents.get(path, { content: true })",
        LESSONS[0].replace(".ipynb", " (copy).ipynb"),
    )
    assert "mine = 42" in json.dumps(copy)


def test_lessons_that_were_stored_under_0_3_0_open(browser, host):
    """There, the pupil edited lesson 1, and only opened lesson 4."""
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot fill an ordinary Firefox's storage")
    stored = json.loads((ROOT / "tests/fixtures/site-lessons-v1.json").read_text())
    stored["origins"][0]["origin"] = f"http://127.0.0.1:{host.server_port}"
    with new_page(browser, storage_state=stored) as page:
        open_lesson(page, host, LESSONS[0])
        expect(page.get_by_text("There is a newer version")).to_be_visible()
        expect(first_code(page)).to_contain_text("my_answer = 42")
        open_lesson(page, host, LESSONS[3])
        expect(first_code(page)).to_contain_text("import z3")


def test_a_finger_can_download_a_lesson(touch_page, host):
    touch_page.set_viewport_size({"width": 768, "height": 950})
    open_lesson(touch_page, host)
    wait_until_it_is_open(touch_page)
    assert "my_flood" in downloaded(touch_page, button(touch_page, "Download").tap)
    touch_page.get_by_role("menuitem", name="File").tap()
    item = touch_page.get_by_role("menuitem", name="Download", exact=True)
    assert "my_flood" in downloaded(touch_page, item.tap)


def test_an_uploaded_board_can_be_loaded(page, host):
    page.goto(host.url)
    page.get_by_role("link", name="your files").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": b"*..\n..*"})
    expect(page.get_by_text("mine.txt")).to_be_visible()
    open_lesson(page, host)
    Notebook(page, page.url).wait_for_kernel()
    expect(run(page, "import minesweeper as ms; ms.load('mine.txt').shape")).to_contain_text(
        "(2, 3)"
    )


def test_every_package_is_a_release_and_has_its_licence():
    listed = re.findall(r"<summary>(.*?)</summary>", (SITE / "licences.html").read_text())
    assert {"Pyodide", "CPython", "JupyterLite"} <= set(listed)
    assert {"sphinx", "furo", "minisearch", "gumshoe,"} <= {it.split()[0].lower() for it in listed}
    wheels = [wheel.name.split("-")[:2] for wheel in SITE.rglob("*.whl")]
    assert len(wheels) > 20
    for name, version in wheels:
        assert f"{name} {version}" in listed or name.replace("_", "-") in listed
        assert re.fullmatch(r"[\d.]+", version)
        assert name != "python_sat"

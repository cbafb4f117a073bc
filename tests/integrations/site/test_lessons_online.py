"""The lessons in JupyterLite, as a pupil finds them from the first page."""

import json
import shutil

import pytest
from hosting import new_page
from lab import Notebook
from playwright.sync_api import expect
from static_host import SITE
from support.paths import ROOT

LESSONS = sorted(path.name for path in ROOT.glob("examples/*.ipynb"))


def open_lesson(page, host, name):
    page.goto(host.url)
    page.locator(f"a[href$='{name}']").click()
    Notebook(page, page.url).wait_for_kernel()


@pytest.mark.parametrize("name", LESSONS)
def test_every_cell_runs(browser, host, name):
    with new_page(browser) as page:
        open_lesson(page, host, name)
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


def test_a_pupils_work_is_kept_and_can_be_taken_away(browser, host, tmp_path):
    name, edit = LESSONS[0], "my_answer = 42"
    with new_page(browser) as page:
        open_lesson(page, host, name)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.type(f"\n{edit}")
        page.wait_for_function(f"!{Notebook.PANEL}.context.model.dirty")
        page.reload()
        expect(page.locator(".jp-CodeCell").first).to_contain_text(edit)

        newer = shutil.copytree(SITE, tmp_path / "newer", copy_function=shutil.copy)
        for path in (newer / "lite" / "files").glob("*.ipynb"):
            path.write_text(path.read_text().replace("import ", "import  "))
        host.deploy(newer)
        open_lesson(page, host, name)
        page.get_by_role("menuitem", name="File").click()
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="Download", exact=True).click()
        assert edit in download.value.path().read_text()


def test_an_uploaded_board_can_be_loaded(browser, host):
    with new_page(browser) as page:
        page.goto(host.url)
        page.get_by_role("link", name="your files").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload").click()
        chooser.value.set_files(
            {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"*..\n..*"}
        )
        expect(page.get_by_text("mine.txt")).to_be_visible()
        open_lesson(page, host, LESSONS[0])
        page.locator(".jp-CodeCell .cm-content").first.fill(
            "import minesweeper as ms; ms.load('mine.txt').shape"
        )
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-OutputArea-output")).to_have_text("(2, 3)")

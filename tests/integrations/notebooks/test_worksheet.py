"""Worksheets as Chromium prints them, read back with poppler's pdftotext."""

import re
import shutil
import subprocess

import pytest
from support.cli import run

TITLE = """Zoë's "week" <b>1</b> \\ 2"""


def printed_pages(browser, document, paper):
    """The text of each page."""
    assert shutil.which("pdftotext"), "this test needs pdftotext, from poppler-utils"
    printed = document.with_suffix(".pdf")
    tab, requests = browser.new_page(), []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(document.as_uri())
    tab.pdf(path=printed, format=paper)
    tab.close()
    assert requests == [document.as_uri()]
    text = subprocess.check_output(["pdftotext", "-raw", printed, "-"], encoding="utf-8")
    return text.split("\f")[:-1]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "options",
    [
        "--count 12 --kind single pair group total guess",
        "--count 5 --level expert --kind pair group",
        "--count 2 --rows 40 --cols 40 --mines 250 --kind pair",
    ],
)
def test_each_board_is_whole_under_its_heading_and_each_page_is_labelled(
    browser, options, paper, tmp_path
):
    sheet, key = tmp_path / "sheet.html", tmp_path / "sheet-key.html"
    assert run("worksheet", sheet, "--title", TITLE, "--seed", 1, *options.split()).status == 0
    code = re.search(r"Sheet (\w+)", sheet.read_text("utf-8"))[1]
    for document in sheet, key:
        pages = printed_pages(browser, document, paper)
        # A heading is just over its board, and the total just under it.
        headings = [len(re.findall(r"Puzzle \d+", page)) for page in pages]
        assert headings == [len(re.findall(r"(?m)^\d+ mines$", page)) for page in pages]
        assert sum(headings) == int(options.split()[1])
        # Only a long proof in the key may run on to a page with no board.
        assert all(headings if document == sheet else headings[:1])
        for number, page in enumerate(pages, 1):
            assert TITLE in page
            assert f"Sheet {code}, page {number} of {len(pages)}" in page
            assert ("Answer key" in page) == (document == key)

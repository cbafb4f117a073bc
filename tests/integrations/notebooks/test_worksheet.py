"""Worksheets as Chromium prints them, read back with poppler's pdftotext."""

import re
import shutil
import subprocess

import pytest
from support.cli import run


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "options",
    [
        "--count 12 --kind single pair group total guess",
        "--count 5 --level expert --kind pair group",
        "--count 2 --rows 40 --cols 40 --mines 250 --kind pair",
    ],
)
def test_each_board_is_whole_under_its_heading_and_the_key_has_its_own_pages(
    browser, options, paper, tmp_path
):
    assert shutil.which("pdftotext"), "this test needs pdftotext, from poppler-utils"
    sheet, printed = tmp_path / "sheet.html", tmp_path / "sheet.pdf"
    assert run("worksheet", sheet, "--seed", 1, *options.split()).status == 0
    tab, requests = browser.new_page(), []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(sheet.as_uri())
    tab.pdf(path=printed, format=paper)
    tab.close()
    assert requests == [sheet.as_uri()]

    text = subprocess.check_output(["pdftotext", "-raw", printed, "-"], encoding="utf-8")
    pages = text.split("\f")[:-1]
    # A heading is just over its board, and the total just under it.
    headings = [len(re.findall(r"Puzzle \d+", page)) for page in pages]
    assert headings == [len(re.findall(r"(?m)^\d+ mines$", page)) for page in pages]
    [key] = [number for number, page in enumerate(pages) if "Answer key" in page]
    assert sum(headings[:key]) == sum(headings[key:]) == int(options.split()[1])
    assert all(headings[: key + 1])

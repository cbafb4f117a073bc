"""`minesweeper worksheet`, read back as a student and a teacher would read the page."""

import html
import re
import shlex

import minesweeper as ms
import numpy as np
import pytest
from support.cli import error_of, run

TIERS = {"one number": 1, "two numbers": 2, "several numbers": 3, "the mine total": 4}


def write(path, *options):
    status, _, err = run("worksheet", path, *options)
    assert (status, err) == (0, "")
    return re.sub("</?span>", "", path.read_text("utf-8"))


def articles(page):
    """The puzzles, and their answers."""
    return [re.findall("<article.*?</article>", half) for half in page.split('class="key"')]


def cells(article, name):
    places = re.findall(rf'<use href="#ms-print-{name}" x="(\d+)" y="(\d+)"', article)
    return {(int(y) // 28, int(x) // 28) for x, y in places}


def position(article):
    rows, cols, mines = map(int, re.search(r"(\d+) by (\d+): (\d+) mine", article).groups())
    counts = np.full((rows, cols), -1)
    for count in range(9):
        for cell in cells(article, count):
            counts[cell] = count
    return ms.Position(counts, mines)


def where(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def test_the_key_proves_each_puzzle_and_they_run_from_easy_to_hard(tmp_path):
    puzzles, answers = articles(write(tmp_path / "sheet.html", "--seed", 1))
    tiers = []
    for number, (puzzle, answer) in enumerate(zip(puzzles, answers, strict=True), 1):
        board = position(puzzle)
        assert set(re.findall(r"#ms-print-([\w-]+)", puzzle)) <= {*"012345678", "hidden"}
        assert position(answer) == board
        safe = (board.counts < 0) & (board.probabilities() == 0)
        assert cells(answer, "hint-safe") == where(safe)
        cell = tuple(map(int, re.search(rf"Puzzle {number}: \((\d+), (\d+)\)", answer).groups()))
        proof = board.explain(cell)
        steps = [html.unescape(step) for step in re.findall("<li>(.*?)</li>", answer)]
        assert steps == [step.text for step in proof]
        assert cells(answer, "flag") == {step.cell for step in proof if step.is_mine}
        assert cells(answer, "because") == set(proof[-1].because)
        tiers.append(TIERS[re.search(f"It takes ({'|'.join(TIERS)})", answer)[1]])
        assert safe[cell]
        assert tiers[-1] == board.tiers()[cell] == board.tiers()[safe].min()
    assert tiers == [1, 1, 1, 2, 2, 2, 3, 3, 4, 4]


def test_a_guess_comes_last_and_its_key_rings_the_least_risky_cells(tmp_path):
    page = write(
        tmp_path / "a.html", "--kind", "guess", "--kind", "single", "--count", 2, "--seed", 0
    )
    assert "If there is none" in page
    (_, puzzle), (_, answer) = articles(page)
    board = position(puzzle)
    chances = np.where(board.counts < 0, board.probabilities(), 1)
    assert chances.min() > 0
    assert cells(answer, "hint-guess") == where(np.isclose(chances, chances.min()))


@pytest.mark.parametrize("pattern", ["1-1", "1-2", "1-2-1", "1-2-2-1"])
def test_the_key_of_a_pattern_uses_it(pattern, tmp_path):
    page = write(tmp_path / "a.html", "--kind", pattern, "--count", 6, "--seed", 0)
    for answer in articles(page)[1]:
        cell = tuple(map(int, re.search(r": \((\d+), (\d+)\) is safe", answer).groups()))
        assert pattern in {step.pattern for step in position(answer).explain(cell)}


def test_no_puzzle_comes_twice(tmp_path):
    dealt = ms.puzzles(40, kind="single", rows=3, cols=5, mines=2, seed=0)
    assert len({game.position for game in dealt}) < 40
    small = "--rows", 3, "--cols", 5, "--mines", 2, "--seed", 0
    page = write(tmp_path / "a.html", "--kind", "single", "--count", 40, *small)
    boards = {position(puzzle) for puzzle in articles(page)[0]}
    assert len(boards) == 40
    assert {(board.counts.shape, board.mines) for board in boards} == {((3, 5), 2)}


def test_the_page_stands_alone_and_says_how_to_make_it_again(tmp_path):
    page = write(tmp_path / "<b>.html", "--count", 2, "--level", "intermediate")
    assert not re.search(r'src=|url\(|@import|<link|<script|<b>|href="[^#]', page)
    options = shlex.split(re.search("minesweeper worksheet OUT.html (.*)</p>", page)[1])
    assert write(tmp_path / "again.html", *options) == page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", 0], "from 1 to 1000"),
        (["--count", 10**9], "from 1 to 1000"),
        (["--kind", "hard"], "invalid choice"),
        (["--rows", 41], "up to 40, not 41x9"),
        (["--no-guess"], "do not apply"),
        (["--mines", 81], "mines"),
        (["--kind", "single", "--count", 99, "--rows", 1, "--cols", 6, "--mines", 2], "different"),
    ],
)
def test_a_sheet_that_cannot_be_made_leaves_the_old_one(options, message, tmp_path):
    path = tmp_path / "sheet.html"
    path.write_text("last week's")
    assert message in error_of("worksheet", path, "--seed", 0, *options)
    assert path.read_text() == "last week's"


def test_a_bad_target_is_named(tmp_path):
    assert "must end in .html" in error_of("worksheet", tmp_path / "sheet.pdf")
    assert "sheet.html" in error_of("worksheet", tmp_path / "absent" / "sheet.html", "--count", 1)
    assert list(tmp_path.iterdir()) == []

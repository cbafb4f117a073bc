"""`minesweeper worksheet`, read back as a student and a teacher would read the pages."""

import html
import itertools
import os
import re
import shlex
import signal
import sys

import minesweeper as ms
import numpy as np
import pytest
from support.cli import error_of, run

TIERS = {"one number": 1, "two numbers": 2, "several numbers": 3, "the mine total": 4}


def write(path, *options):
    """The sheet and its key."""
    status, _, err = run("worksheet", path, *options)
    assert (status, err) == (0, "")
    files = path, path.with_name(f"{path.stem}-key.html")
    return [re.sub("</?span>", "", file.read_text("utf-8")) for file in files]


def articles(pages):
    """The puzzles, and their answers."""
    return [re.findall("<article.*?</article>", page) for page in pages]


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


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


def test_guesses_come_last_and_each_has_one_clear_answer(tmp_path):
    options = "--kind", "guess", "--kind", "single", "--count", 12, "--seed", 0
    pages = write(tmp_path / "a.html", *options)
    assert "If there is none" in pages[0]
    puzzles, answers = articles(pages)
    assert ["no cell is certainly safe" in each for each in answers] == [False] * 6 + [True] * 6
    for puzzle, answer in zip(puzzles[6:], answers[6:], strict=True):
        board = position(puzzle)
        chances = np.where(board.counts < 0, board.probabilities(), 1)
        assert chances.min() > 0
        [cell] = where(chances < chances.min() + 0.049)
        assert cells(answer, "hint-guess") == {cell}
        assert f"The least is {ms.percent(chances.min())}, at {cell}." in html.unescape(answer)


def test_min_numbers_sets_the_puzzles_of_the_library(tmp_path):
    options = "--kind", "pair", "--count", 3, "--seed", 0, "--min-numbers", 3
    puzzles, _ = articles(write(tmp_path / "a.html", *options))
    expected = ms.puzzles(3, kind="pair", seed=0, min_numbers=3)
    assert set(map(position, puzzles)) == {game.position for game in expected}


@pytest.mark.parametrize("pattern", ["1-1", "1-2", "1-2-1", "1-2-2-1"])
def test_the_key_of_a_pattern_uses_it(pattern, tmp_path):
    pages = write(tmp_path / "a.html", "--kind", pattern, "--count", 6, "--seed", 0)
    for answer in articles(pages)[1]:
        cell = tuple(map(int, re.search(r": \((\d+), (\d+)\) is safe", answer).groups()))
        assert pattern in {step.pattern for step in position(answer).explain(cell)}


def test_no_puzzle_comes_twice(tmp_path):
    dealt = ms.puzzles(40, kind="single", rows=3, cols=5, mines=2, seed=0)
    assert len({game.position for game in dealt}) < 40
    small = "--rows", 3, "--cols", 5, "--mines", 2, "--seed", 0
    pages = write(tmp_path / "a.html", "--kind", "single", "--count", 40, *small)
    boards = {position(puzzle) for puzzle in articles(pages)[0]}
    assert len(boards) == 40
    assert {(board.counts.shape, board.mines) for board in boards} == {((3, 5), 2)}


def test_the_files_stand_alone_and_only_the_key_tells_how_to_make_them_again(tmp_path):
    title = """-<b>"Zoë's"  </style><script>\\ url(x) $HOME"""
    options = "--count", 2, "--level", "intermediate", "--min-numbers", 2, f"--title={title}"
    sheet, key = pages = write(tmp_path / "<b>.html", *options)
    for page in pages:
        assert html.escape(title) in re.search("<h1>.*</h1>", page)[0]
        without_title = re.sub("(?m)^.*Zo.*$", "", page)
        assert not re.search(r'src=|url\(|@import|<link|href="[^#]', without_title)
        assert not re.search("<script|<b>", page)
        assert page.count("</style>") == 1
    command = html.unescape(re.search("minesweeper worksheet NAME.html (.*)</p>", key)[1])
    assert write(tmp_path / "again.html", *shlex.split(command)) == pages
    assert not re.search("seed|is safe|<ol>|hint-", sheet)


def test_a_code_matches_a_sheet_to_its_key_alone(tmp_path):
    def codes(seed):
        pages = write(tmp_path / f"{seed}.html", "--count", 1, "--seed", seed)
        return [set(re.findall(r"[Ss]heet ([0-9A-F]{6})\b", page)) for page in pages]

    ([first], [first_key]), ([second], [second_key]) = codes(1), codes(2)
    assert first == first_key != second == second_key


@pytest.mark.parametrize("name", ["week1.html", "week1-key.html"])
def test_neither_file_is_replaced_without_force(name, tmp_path):
    (tmp_path / name).write_text("last week's")
    error = error_of("worksheet", tmp_path / "week1.html")
    assert f"{name} exists; give another name, or --force" in error
    assert contents(tmp_path) == {name: b"last week's"}
    pages = write(tmp_path / "week1.html", "--count", 1, "--force")
    assert list(map(len, articles(pages))) == [1, 1]


@pytest.mark.parametrize("has_old_file", [True, False])
@pytest.mark.parametrize("names", [("a.html", "a-key.html"), ("a-key.html", "a.html")])
def test_if_one_file_cannot_be_written_the_other_stays_as_it_was(names, has_old_file, tmp_path):
    blocked, other = names
    (tmp_path / blocked).mkdir()
    if has_old_file:
        (tmp_path / other).write_text("last week's")
    before = contents(tmp_path)
    assert f"{blocked}: " in error_of("worksheet", tmp_path / "a.html", "--count", 1, "--force")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("calls_before", [0, 1])
def test_ctrl_c_leaves_a_sheet_with_its_own_key(call, calls_before, tmp_path, monkeypatch):
    path, real, calls = tmp_path / "a.html", getattr(os, call), itertools.count()
    write(path, "--count", 1, "--seed", 2)
    new = contents(tmp_path)
    write(path, "--count", 1, "--seed", 1, "--force")

    def interrupted(*arguments):
        real(*arguments)
        if next(calls) >= calls_before:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, call, interrupted)
    assert run("worksheet", path, "--count", 1, "--seed", 2, "--force").status == 130
    assert contents(tmp_path) == new


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", 0], "from 1 to 1000"),
        (["--count", 10**9], "from 1 to 1000"),
        (["--kind", "hard"], "invalid choice"),
        (["--rows", 41], "up to 40, not 41x9"),
        (["--no-guess"], "unrecognized arguments: --no-guess"),
        (["--mines", 81], "81 mines do not fit"),
        (["--min-numbers", 0], "--min-numbers"),
        (["--title", " "], "1 to 100 characters"),
        (["--title", "x" * 101], "1 to 100 characters"),
        (["--title", "two\nlines"], "one line of text"),
        (["--title", "Zo\udceb"], "one line of text"),
        (["--kind", "single", "--count", 99, "--rows", 1, "--cols", 6, "--mines", 2], "different"),
        (["--kind", "guess", "--count", 1, "--rows", 2, "--cols", 2, "--mines", 1], "clear answer"),
    ],
)
def test_a_sheet_that_cannot_be_made_leaves_the_old_one(options, message, tmp_path):
    path = tmp_path / "sheet.html"
    path.write_text("last week's")
    assert message in error_of("worksheet", path, "--force", "--seed", 0, *options)
    assert contents(tmp_path) == {"sheet.html": b"last week's"}


def test_a_bad_path_is_refused_before_any_puzzle_is_made(tmp_path, monkeypatch):
    monkeypatch.delattr(ms, "puzzles")
    assert "must end in .html" in error_of("worksheet", tmp_path / "sheet.pdf")
    error = error_of("worksheet", tmp_path / "absent" / "sheet.html")
    assert error.endswith(f"there is no folder {tmp_path / 'absent'}\n")
    assert contents(tmp_path) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such file names")
def test_a_file_name_reaches_the_terminal_as_text(tmp_path):
    path = tmp_path / "\x1b[2J\n.html"
    for output in run("worksheet", path, "--count", 1).out, error_of("worksheet", path):
        assert r"\x1b[2J\n.html" in output
        assert output[:-1].isprintable()


def test_the_help_lists_no_option_that_is_refused():
    options = set(re.findall(r"--[\w-]+", run("worksheet", "--help").out))
    assert "--min-numbers" in options
    assert not options & {"--first-click", "--no-guess"}

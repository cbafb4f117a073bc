"""examples/grade_cs50.py, run as course staff would run it, on students with known faults."""

import csv
import json
import re
import shutil
import subprocess
import sys
import textwrap

import minesweeper as ms
import pytest
from support import cli
from support.pages import shell_command
from support.paths import ROOT

GRADER = ROOT / "examples" / "grade_cs50.py"

# Tries every layout of a tiny board, so it proves all that can be proved without the mine total.
PERFECT = """
import itertools, random

class Perfect:
    def __init__(self, height, width):
        self.hidden = list(itertools.product(range(height), range(width)))
        self.layouts = [
            set(itertools.compress(self.hidden, bits))
            for bits in itertools.product([0, 1], repeat=height * width)
        ]

    def add_knowledge(self, cell, count):
        assert type(cell) is tuple and type(count) is int
        self.hidden.remove(cell)
        near = set(itertools.product(*(range(at - 1, at + 2) for at in cell)))
        self.layouts = [m for m in self.layouts if cell not in m and len(m & near) == count]

    def make_safe_move(self):
        return next((c for c in self.hidden if not any(c in m for m in self.layouts)), None)

    def make_random_move(self):
        return random.choice(self.hidden)

class MinesweeperAI(Perfect):
"""
TINY = "--height", 3, "--width", 3, "--mines", 2


def student(folder, body="pass"):
    folder.mkdir(exist_ok=True)
    path = folder / "minesweeper.py"
    path.write_text(PERFECT + textwrap.indent(textwrap.dedent(body), "    "))
    return path


def run(*arguments, grader=GRADER, cwd=None):
    command = [sys.executable, grader, "--timeout", 60, *arguments]
    return subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, timeout=300, cwd=cwd
    )


def grade(*arguments, **options):
    result = run("--json", *TINY, *arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def faults(report):
    return {key for key in ("unproven", "missed", "failures", "unjudged", "skipped") if report[key]}


def test_each_student_is_charged_with_their_own_fault(tmp_path):
    perfect, rash, timid = grade(
        student(tmp_path / "perfect"),
        student(tmp_path / "rash", "def make_safe_move(self): return self.make_random_move()"),
        student(tmp_path / "timid", "def make_safe_move(self): return None"),
    )
    assert [faults(report) for report in (perfect, rash, timid)] == [
        set(),
        {"unproven"},
        {"missed"},
    ]
    assert perfect["games"] == 100
    assert 0 < rash["wins"] == timid["wins"] < perfect["wins"] < 100


def test_the_first_click_is_not_protected_and_a_lucky_claim_is_still_unproven(tmp_path):
    path = student(tmp_path, "def make_safe_move(self): return (0, 0)")
    [report] = grade(path, "--height", 1, "--width", 2, "--mines", 1)
    assert report["unproven"] == 100
    assert 30 < report["wins"] < 70


def test_an_example_is_reproduced_by_its_seed(tmp_path):
    path = student(tmp_path, "def make_safe_move(self): return None")
    [report] = grade(path, "--seed", 3, "--games", 30)
    seed = report["examples"]["missed"].split()[1].rstrip(",")
    [again] = grade(path, "--seed", seed, "--games", 1)
    assert again["examples"] == report["examples"]


BROKEN = {
    "def make_safe_move(self): return 1 / 0": "ZeroDivisionError: division by zero (line 25)",
    "def __init__(self, *_): raise SystemExit": "MinesweeperAI: SystemExit",
    "def make_safe_move(self): __import__('os')._exit(0)": "make_safe_move ended the process",
    "def make_safe_move(self): return input()": "EOFError",
    "def make_safe_move(self): return 'a1'": "'a1', which is neither a cell nor None",
    "def make_safe_move(self): return (-1, 0)": "off the board",
    "def make_safe_move(self): return (0, 0)": "already open",
    "def make_random_move(self): print('noise')": "gave None, with safe cells left",
    "def make_safe_move(self) oops": "SyntaxError",
}


def test_broken_students_are_reported_and_the_rest_are_still_graded(tmp_path):
    paths = [student(tmp_path / str(i), body) for i, body in enumerate(BROKEN)]
    *broken, sound = grade(*paths, student(tmp_path / "sound"), "--games", 2, "--mines", 0)
    for report, message in zip(broken, BROKEN.values(), strict=True):
        assert (report["games"], report["wins"], report["failures"]) == (2, 0, 2)
        assert message in report["examples"]["failure"]
    assert (sound["wins"], faults(sound)) == (2, set())


def test_an_endless_loop_is_cut_short(tmp_path):
    path = student(tmp_path, "while True: pass")
    [report] = grade(path, "--timeout", 0.1)
    assert (report["games"], report["failures"], report["skipped"]) == (3, 3, 97)
    assert "did not return in 0.1 s" in report["examples"]["hang"]


def test_it_runs_inside_the_students_folder_and_leaves_nothing_there(tmp_path):
    student(tmp_path, "from helper import make_random_move")
    (tmp_path / "helper.py").write_text(
        "from minesweeper import Perfect\nmake_random_move = Perfect.make_random_move"
    )
    copy = shutil.copy(GRADER, tmp_path)
    result = run("minesweeper.py", *TINY, "--mines", 0, "--games", 5, grader=copy, cwd=tmp_path)
    assert result.stdout.splitlines()[:2] == ["minesweeper.py", "  won 5 of 5 games"]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.py"], "no such file: absent.py"),
        (["--mines", 64], "63"),
        (["--games", 0], "games"),
        (["--csv", "work.py"], "ends in .csv"),
        (["--faults", ROOT / "examples"], "not empty"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, message):
    result = run(student(tmp_path), *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]


# Never sure of a cell, and it has the sides the wrong way round.
SWAPPED = """
def __init__(self, width, height):
    self.hidden = list(itertools.product(range(height), range(width)))
def add_knowledge(self, cell, count): self.hidden.remove(cell)
def make_safe_move(self): return None
"""


def test_swapped_sides_pass_on_the_square_board_and_are_caught_by_default(tmp_path):
    path = student(tmp_path, SWAPPED)

    def report(*arguments):
        return json.loads(run(path, "--json", "--games", 10, *arguments).stdout)

    square, both = report("--height", 8), report()
    assert (square["games"], square["failures"], list(square["boards"])) == (10, 0, ["8x8"])
    assert both["boards"] == square["boards"] | {"6x11": {"games": 10, "wins": 0}}
    assert both["games"] == 20
    assert both["examples"]["failure"].endswith("off the board, on 6x11")
    seed = both["examples"]["failure"].split()[1].rstrip(",")
    assert (
        report("--seed", seed, "--games", 1)["examples"]["failure"] == both["examples"]["failure"]
    )


def test_each_fault_is_saved_as_a_game_that_ends_on_it(tmp_path):
    crash = "def add_knowledge(self, *_): raise KeyError"
    rash, timid, crashing, perfect, unborn = grade(
        student(tmp_path / "rash", "def make_safe_move(self): return self.make_random_move()"),
        student(tmp_path / "timid", "def make_safe_move(self): return None"),
        student(tmp_path / "crashing", crash),
        student(tmp_path / "perfect"),
        student(tmp_path / "unborn", "def __init__(self, *_): raise KeyError"),
        *("--games", 8, "--faults", tmp_path / "faults"),
    )
    assert perfect["saved"] == unborn["saved"] == {}
    assert len(list((tmp_path / "faults").iterdir())) == 3
    for report, fault, count in (
        (rash, "unproven", rash["unproven"]),
        (timid, "missed", timid["missed"]),
        (crashing, "failure", crashing["failures"]),
    ):
        first = tmp_path / report["saved"][fault]
        assert len(list(first.parent.iterdir())) == count > 0
        seed, turn = map(int, re.findall(r"\d+", report["examples"][fault])[:2])
        game = ms.load(first)
        assert (game.seed, len(game.moves)) == (seed, turn)
        for path in first.parent.iterdir():
            assert cli.run("replay", "--plain", path).status == 0
    last = ms.load(rash["saved"]["unproven"]).moves[-1]
    assert f"called {last.row, last.col} safe" in rash["examples"]["unproven"]


def test_the_manuals_command(tmp_path):
    student(tmp_path / "timid", "def make_safe_move(self): return None")
    _, script, files, *options = shell_command("guides/teaching.md", "python")
    paths = tmp_path.glob(files)
    result = run(*paths, *options, *TINY, "--games", 8, grader=ROOT / script, cwd=tmp_path)
    assert re.search(r"safe moves missed: [1-9]", result.stdout)
    assert len((tmp_path / "marks.csv").read_text("utf-8").splitlines()) == 2
    assert any(tmp_path.glob("faults/*/missed-*.json"))


def test_the_spreadsheet_has_a_row_for_each_file_and_no_formula(tmp_path):
    names = ["=1+1", "+1", "@SUM(A1)", " -2", "a;=1+1", "Zoë, B"]
    body = r"""def make_safe_move(self): raise ValueError('x;=2+2;"=3\r\n=4\t=5",=6\ud800')"""
    paths = [student(tmp_path / name, body).relative_to(tmp_path) for name in names]
    grade("--games", 1, "--csv", "marks.csv", "--", *paths, cwd=tmp_path)

    def rows(delimiter):
        with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter=delimiter))

    for delimiter in ",;\t":
        cells = [cell.lstrip(' "') for row in rows(delimiter) for cell in row]
        assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    header, *records = rows(",")
    folders = [record[0].removesuffix("minesweeper.py")[:-1] for record in records]
    assert folders == ["'=1+1", "'+1", "'@SUM(A1)", "' -2", "a;'=1+1", "Zoë, B"]
    record = dict(zip(header, records[0], strict=True))
    assert (record["games"], record["wins"], record["failures"]) == ("1", "0", "1")
    assert "ValueError: x;'=2+2" in record["first_failure"]


def test_a_spreadsheet_that_cannot_be_written_stops_it_before_any_game(tmp_path):
    result = run(student(tmp_path), "--csv", tmp_path / "absent" / "marks.csv")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "marks.csv" in result.stderr

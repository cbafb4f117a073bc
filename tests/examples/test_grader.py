"""examples/grade_cs50.py, run as course staff would run it, on students with known faults."""

import json
import shutil
import subprocess
import sys
import textwrap

import pytest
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
    ],
)
def test_bad_arguments_are_refused(tmp_path, arguments, message):
    result = run(student(tmp_path), *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]

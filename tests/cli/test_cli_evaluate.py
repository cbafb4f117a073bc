"""`minesweeper evaluate`."""

import json
import re
import sys
from pathlib import Path

import minesweeper as ms
import pytest
from support.cli import error_of, run

FIRST_HIDDEN = """
def policy(boards):
    return (boards < 0).reshape(len(boards), -1).argmax(axis=1)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def report(*arguments):
    status, out, _ = run("evaluate", *arguments, "--json")
    assert status == 0
    return json.loads(out)


@pytest.mark.parametrize("policy", ["supervised", "reward", "weights.pt"])
def test_a_baseline_without_its_extra_gives_the_install_command(policy, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert error_of("evaluate", policy).endswith("pip install torch\n")


def test_it_prints_the_evaluation_with_its_rules():
    expected = ms.evaluate("fast", games=200)
    assert run("evaluate", "fast", "--games", 200) == (0, f"policy    fast\n{expected}\n", "")


def test_json_holds_the_result_and_every_rule():
    flags = "--rows 5 --cols 6 --mines 4 --seed 3 --first-click safe --start 1 2 --no-flood"
    rules = {"rows": 5, "cols": 6, "mines": 4, "seed": 3, "first_click": "safe", "flood": False}
    expected = ms.evaluate("fast", games=300, start=(1, 2), **rules)
    assert report("fast", "--games", 300, *flags.split()) == rules | {
        "max_steps": None,
        "policy": "fast",
        "pool": None,
        "win_rate": expected.win_rate,
        "interval": list(expected.interval),
        "games": 300,
        "wins": expected.wins,
        "forced_losses": 300 - expected.wins,
        "avoidable_losses": 0,
        "unclassified_losses": 0,
        "stalled": 0,
        "start": [1, 2],
        "no_guess": False,
        "luck": True,
        "guesses_only": False,
    }


def test_the_defaults_are_those_of_the_function():
    result = report("random")
    assert (result["games"], result["seed"], result["flood"]) == (10_000, 0, True)
    assert report("fast", "--no-guess", "--games", 50)["win_rate"] == 1


@pytest.mark.parametrize("name", ["agent.py", "minesweeper.py", "a:b/no suffix"])
def test_a_policy_from_a_file(name):
    if ":" in name and sys.platform == "win32":
        pytest.skip("Windows has no such folder names")
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(FIRST_HIDDEN)
    variables = {}
    exec(FIRST_HIDDEN, variables)
    expected = ms.evaluate(variables["policy"], games=200, mines=2)
    assert report(f"{name}:policy", "--games", 200, "--mines", 2)["wins"] == expected.wins > 0
    assert sys.modules["minesweeper"] is ms


def test_the_file_is_run_as_a_module_beside_its_neighbours_and_may_print():
    Path("bots").mkdir()
    Path("bots/neighbour_of_the_agent.py").write_text("HIDDEN_PLANE = 9")
    Path("bots/agent.py").write_text(
        "from __future__ import annotations\n"
        "import dataclasses, neighbour_of_the_agent\n"
        "print('loading')\n"
        "@dataclasses.dataclass\n"
        "class Agent:\n"
        "    plane: int\n"
        "    def __call__(self, boards):\n"
        "        print('thinking')\n"
        "        return boards[:, self.plane].reshape(len(boards), -1).argmax(axis=1)\n"
        "agent = Agent(neighbour_of_the_agent.HIDDEN_PLANE)\n"
        "assert __name__ != '__main__' and __file__.endswith('agent.py')\n"
    )
    flags = "--encoding onehot --mines 0 --games 3 --json"
    status, out, err = run("evaluate", "bots/agent.py:agent", *flags.split())
    assert (status, json.loads(out)["wins"], err) == (0, 3, "loading\nthinking\n")


def test_a_policy_that_clicks_one_cell_for_ever_is_stalled():
    Path("agent.py").write_text("policy = lambda boards: [0] * len(boards)")
    assert report("agent.py:policy", "--games", 20, "--no-flood")["stalled"] == 20


def test_lost_games_are_saved_for_replay_and_never_overwritten():
    arguments = "evaluate", "random", "--games", 5, "--save-losses", "runs/lost"
    assert run(*arguments).status == 0
    saved = [ms.load(path) for path in sorted(Path("runs/lost").iterdir())]
    expected = ms.evaluate("random", games=5).lost_games
    assert [game.dumps() for game in saved] == [game.dumps() for game in expected] != []
    assert run("replay", "runs/lost/00.json", "--plain").status == 0
    assert "runs/lost is not empty" in error_of(*arguments).replace("\\", "/")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("clever", "random, fast, best, supervised, reward, file.pt or file.py:name, not 'clever'"),
        ("agent.py", "file.py:name"),
        ("agent.py:", "file.py:name"),
        ("missing.py:policy", "missing.py: No such file"),
        ("fast --games 0", "games must be from 1"),
        ("fast --start 9 0", "9x9"),
        ("fast --mines 80", "--first-click safe"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    assert cause in error_of("evaluate", *arguments.split())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "agent.py defines no 'policy'"),
        ("policy = 3", "agent.py:policy must be a function, not int"),
        ("\ndef policy(:", "(agent.py, line 2)"),
        ("import no_such_library", "agent.py, line 1: ModuleNotFoundError: No module named"),
        ("raise SystemExit", "agent.py, line 1: SystemExit\n"),
        ("def policy(boards):\n    return 1 / 0", "agent.py, line 2: ZeroDivisionError"),
        ("def policy(): pass", "agent.py: TypeError: policy() takes 0 positional arguments"),
        ("policy = lambda boards: None", "as integers, not NoneType"),
        ("policy = lambda boards: [0]", "for each of 5 boards, not shape (1,)"),
        ("policy = lambda boards: [81] * len(boards)", "from 0 to 80, not 81"),
    ],
)
def test_a_broken_policy_gets_one_line_that_names_the_cause(source, cause):
    Path("agent.py").write_text(source)
    assert cause in error_of("evaluate", "agent.py:policy", "--games", 5)


def test_ctrl_c_stops_it_quietly():
    Path("agent.py").write_text("import signal\npolicy = lambda _: signal.raise_signal(2)")
    assert run("evaluate", "agent.py:policy") == (130, "", "")


def test_a_folder_of_course_worlds_is_scored(tmp_path):
    # From the bottom left, the first takes no guess, and the second and third are a coin flip.
    worlds = ["0 0 1 0\n0 0 1 0", "0 0 0 1\n0 0 0 0", "0 0 0 0\n0 0 0 1"]
    for number, rows in enumerate(worlds):
        (tmp_path / f"world{number}.txt").write_text(f"2 4\n1 1\n{rows}\n")
    (tmp_path / ".DS_Store").write_bytes(bytes(9))
    result = report("best", "--boards", tmp_path)
    assert (result["games"], result["wins"], result["forced_losses"]) == (3, 2, 1)
    assert (result["mines"], len(result["pool"])) == (None, 16)
    assert report("best", "--boards", *sorted(tmp_path.glob("world*")), "--from", "uci") == result

    assert "leave out --games" in error_of("evaluate", "best", "--boards", tmp_path, "--games", 3)
    for other, cause in (ms.Minefield(2, 4, 1), "not laid"), (ms.Minefield(), "is 9x9, but"):
        other.save(tmp_path / "z.json")
        assert re.search(f"z.json.* {cause}", error_of("evaluate", "best", "--boards", tmp_path))


def test_a_function_of_one_board(tmp_path):
    (agent := tmp_path / "agent.py").write_text(
        "def one(board): return divmod((board < 0).argmax(), 9)\n"
        "def many(boards): return (boards < 0).reshape(len(boards), -1).argmax(1)"
    )
    options = "--games", 30, "--mines", 3
    one, many = report(f"{agent}:one", "--no-batched", *options), report(f"{agent}:many", *options)
    assert one["wins"] == many["wins"] > 0

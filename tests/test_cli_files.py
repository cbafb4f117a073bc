"""The commands that take a file."""

import minesweeper as ms
import pytest
from cli_support import error_of, run


@pytest.fixture
def field():
    field = ms.Minefield(seed=4)
    field.reveal(4, 4)
    return field


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, field):
    """Holds a game that is under way, and the same game lost."""
    monkeypatch.chdir(tmp_path)
    field.save("game.json")
    lost = field.copy()
    lost.flag(4, 8)
    lost.reveal(0, 2)
    lost.save("lost.json")


def test_play_goes_on_with_an_unfinished_game():
    assert "is already open" in run("play", "game.json", typed="4 4\n").out
    assert run("game.json") == run("play", "game.json")


def test_play_starts_a_finished_game_over_with_the_same_mines():
    out = run("play", "lost.json", typed="0 2\n").out
    assert "Mines left: 10" in out
    assert "You lost" in out


def test_replay_without_a_terminal_prints_every_move(field):
    lines = run("replay", "lost.json").out.splitlines()
    assert lines[:2] == ["1. Reveal (4, 4): safe.", "2. Flag (4, 8)."]
    assert lines[2].startswith("3. Reveal (0, 2): a needless risk, a certain mine, while ")
    assert lines[-1] == "Lost: 1 safe move, 0 forced guesses, 1 needless risk."
    assert "Unfinished: 1 safe move" in run("replay", "-", typed=field.dumps()).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play missing.json", "missing.json: No such file"),
        ("play game.json --no-guess", "--no-guess cannot go with it"),
        ("play -", "standard input"),
        ("replay cut.json", "cut.json: "),
        ("replay new.json", "no moves"),
    ],
)
def test_errors(arguments, cause, tmp_path, field):
    (tmp_path / "cut.json").write_text(field.dumps()[:99])
    ms.Minefield().save("new.json")
    assert cause in error_of(*arguments.split())

"""`play` on a position, and the options that say how `play` and `replay` read their file."""

import re
from pathlib import Path

import minesweeper as ms
import pytest
from support.cli import error_of, run
from support.terminal_player import too_hard


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, field):
    monkeypatch.chdir(tmp_path)
    field.save("game.json")
    field.position.save("position.mine")
    Path("position.txt").write_text("1..\n2..\n...\n")


def boards(out, rows):
    lines = [line.replace(" ", "") for line in re.findall(r"\d \| (.*)", out)]
    return [lines[start : start + rows] for start in range(0, len(lines), rows)]


def test_a_position_is_played_on_a_layout_that_fits(field):
    layouts = set()
    for seed in range(5):
        out = run("position.mine", "--seed", seed, typed="0 2\n").out
        first, last = boards(out, 9)
        mines = [[cell in "*!" for cell in row] for row in last]
        assert first == str(field).split()
        assert mines == field.position.sample(1, seed)[0].tolist()
        layouts.add(str(mines))
    assert len(layouts) == 5


def test_a_position_as_text_takes_its_total_and_its_hidden_symbol():
    assert "Mines left: 3" in run("play", "position.txt", "--mines", 3).out
    Path("dots.txt").write_text(".1#\n.1#\n")
    out = run("play", "dots.txt", "--mines", 1, "--hidden", "#", "--from", "text").out
    assert boards(out, 2) == [["01.", "01."]]


def test_a_total_need_not_fit_a_beginner_board():
    Path("blank.txt").write_text(("?" * 12 + "\n") * 12)
    assert "Mines left: 99" in run("play", "blank.txt", "--mines", 99).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play position.txt", "give --mines"),
        ("play position.txt --mines 1", "too few"),
        ("play position.mine --rows 9", "--rows cannot go with it"),
        ("play game.json --seed 1", "--seed cannot go with it"),
        ("play game.json --mines 9", "it has 10 mines"),
        ("play cleared.mine", "cleared.mine: every safe cell is open"),
        ("play --from uci", "none is given"),
        ("play game.json --from rawvf", "game.json: "),
        ("replay game.json --from rawvf", "game.json: "),
    ],
)
def test_errors(arguments, cause):
    ms.Position([[1, -1]], 1).save("cleared.mine")
    assert cause in error_of(*arguments.split())


def test_a_position_beyond_the_solver_cannot_be_given_mines():
    too_hard().position.save("hard.mine")
    assert "limit" in error_of("play", "hard.mine")

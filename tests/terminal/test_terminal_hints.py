"""Hints and explanations, in the full-screen game and in the plain one."""

import re

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._terminal import text
from minesweeper._terminal.rules import LEVELS, Level
from minesweeper._terminal.statistics import Tally
from support.cli import run
from support.helpers import fixed
from support.terminal_player import Player, too_hard


def opened(rows, picture):
    """A game from two pictures, of its mines and of its open cells."""
    return fixed(rows, revealed=[[cell == "o" for cell in row] for row in picture.split()])


def two_ends():
    """At each end a 1 proves a mine, and the next 1 then proves a cell safe."""
    return opened(".*..*....*..*.", "o.o........o.o")


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, two_ends())


@pytest.mark.parametrize(("key", "cols"), [("home", (0, 1, 2, 3)), ("end", (13, 12, 11, 10))])
def test_a_hint_leads_step_by_step_to_a_safe_cell_near_the_cursor(key, cols, player):
    first_number, mine, second_number, safe = ((0, col) for col in cols)
    player.press(f"{key} t")
    assert player.message in " ".join(player.text.split())
    assert player.message.endswith(f"{mine} is a mine.")
    assert (player.game.cursor, player.cells_on("because")) == (mine, {first_number})
    assert "t next step (2 of 2)" in player.text

    player.press("right right t")
    assert player.message.endswith(f"{safe} is safe.")
    assert (player.game.cursor, player.cells_on("because")) == (safe, {second_number})
    assert (player.cells_on("mine"), player.cells_on("safe")) == ({mine}, {safe})
    assert "t hint" in player.text
    assert player.game.is_helped


def test_a_flag_spares_its_step_and_a_wrong_one_is_to_be_lifted(player):
    assert not player.press("home t f").cells_on("because")
    player.click((0, 3), "right").press("home t")
    assert "flagged" in player.message
    assert player.message.endswith("(0, 3) is safe. Lift its flag to open it.")


@pytest.mark.parametrize("on_a_mine", ["f", ""], ids=["flags", "no flags"])
def test_following_hints_clears_a_no_guess_board_for_no_record(on_a_mine, tmp_path):
    player = Player(tmp_path, ms.Minefield.intermediate(seed=9, no_guess=True))
    for _ in range(2000):
        if not player.field.done:
            player.press("t")
            is_mine = player.screen.highlights[player.game.cursor] == "mine"
            player.press(on_a_mine if is_mine else "space")
    assert player.store.statistics() == {Level(LEVELS["intermediate"], True): Tally(1, 1)}


def test_with_no_safe_cell_the_hint_is_a_guess_and_not_a_mine(tmp_path):
    player = Player(tmp_path, opened(".**..", "o....")).press("t")
    assert "guess" in player.message
    assert player.cells_on("guess") == {player.game.cursor}


def test_the_cell_under_the_cursor_is_explained(player):
    assert "This cell is open" in player.press("home i").message
    assert not player.game.is_helped
    assert player.press("right right right i").message.endswith("(0, 1) is a mine.")
    assert player.press("i").message.endswith("(0, 3) is safe.")
    assert player.press("i right i").message.startswith("Nothing settles (0, 4). ")
    assert player.message.endswith(" 33%.")
    assert (player.game.cursor, player.game.is_helped) == ((0, 4), True)


def test_a_protected_first_click_is_explained(tmp_path):
    assert "always safe" in Player(tmp_path, ms.Minefield()).press("i").message


def long_proof():
    """A game and the proof of one of its cells, with a step of more than four lines."""
    for seed in range(50):
        field = ms.Minefield.expert(seed=seed, no_guess=True)
        while not field.done:
            position = field.position
            for row, col in np.argwhere(position.tiers() >= 3).tolist():
                steps = position.explain((row, col))
                if max(len(step.text) for step in steps) > 4 * 80:
                    return field, steps
            field.reveal(*position.best_move("fast"))
    raise AssertionError("no proof was long")


def test_a_long_reason_comes_in_parts_that_leave_an_expert_board_in_view(tmp_path):
    field, steps = long_proof()
    player, parts = Player(tmp_path, field), []
    player.game.cursor = steps[-1].cell
    while not parts or "next step" in player.text:
        parts.append(player.press("i").message)
        assert len(player.board.split("\n")) == 16
    assert " ".join(parts) == " ".join(step.text for step in steps)
    assert len(parts) > len(steps)


def reply_to(*lines, field, folder):
    field.save(folder / "game.json")
    out = run("play", folder / "game.json", typed="\n".join(lines)).out
    return " ".join(out.split("Your move: ")[-2].split("\n")[1:]).strip()


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["hint 0 0"], r"1\. .* \(0, 1\) is a mine\. 2\. .* \(0, 3\) is +safe\."),
        (["f 0 12", "hint"], r"The .* flagged .* \(0, 10\) is +safe\."),
        (["why 0 12"], r"The .* \(0, 12\) is a mine\."),
        (["why 0 5"], r"Nothing settles \(0, 5\)\. .* 33%\."),
        (["why 0 0"], r"\(0, 0\) is open\."),
        (["why 1 0"], r"Row 1, column 0 is off the board.*"),
        (["why"], r"Name the cell too, as in why 3 4\."),
    ],
)
def test_the_plain_game_hints_and_explains(lines, reply, tmp_path):
    assert re.fullmatch(reply, reply_to(*lines, field=two_ends(), folder=tmp_path))


def test_the_plain_game_goes_on_beyond_the_solver(tmp_path):
    assert reply_to("hint", field=too_hard(), folder=tmp_path) == text.TOO_HARD

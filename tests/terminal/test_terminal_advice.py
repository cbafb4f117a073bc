"""Odds, the bot and no-guess boards in the terminal game, and the judging of moves."""

import re

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._play import agent
from minesweeper._terminal.store import Store
from support.brute_force import numbers
from support.cli import error_of, run
from support.terminal_player import Player, too_hard

# Each end of so narrow a board is a toss-up.
HOPELESS = {"rows": 2, "cols": 5, "mines": 3, "seed": 1, "no_guess": True}


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, ms.Minefield(seed=4)).press("space")


@pytest.fixture(autouse=True)
def hurried_bot(monkeypatch):
    monkeypatch.setattr(agent, "SAFE_SECONDS", 0)
    monkeypatch.setattr(agent, "GUESS_SECONDS", 0)


@pytest.mark.parametrize("width", [80, 52], ids=["a wide window", "just wide enough"])
def test_the_odds_are_the_solvers(width, tmp_path):
    player = Player(tmp_path, ms.Minefield.intermediate(seed=2))
    player.size = 24, width
    player.press("o space")
    odds, percentages = player.field.position.probabilities(), 0
    for cell in zip(*np.nonzero(~player.field.revealed), strict=True):
        shown = player.symbol_at(cell).rstrip("%")
        if odds[cell] in (0, 1):
            assert shown == "+*"[int(odds[cell])]
        elif numbers(player.field.revealed.copy())[cell]:
            assert int(shown) == pytest.approx(100 * odds[cell], abs=1)
            percentages += 1
    assert percentages
    assert f"This cell is {odds[15, 15]:.0%} to be a mine" in player.press("end pagedown").text
    assert "%" not in player.press("o").text
    assert player.game.is_helped


def test_the_bot_plays_past_wrong_flags_and_is_not_counted(tmp_path):
    player = Player(tmp_path, ms.Minefield(seed=4, no_guess=True)).press("space")
    for row, col in np.argwhere(~player.field.revealed):
        player.click((row, col), "right")
    player.press("b")
    assert sum(player.screen.tick() for _ in range(81)) > 1
    assert "The bot won" in player.text
    assert player.store.statistics() == {}


def test_a_key_stops_the_bot_and_a_pause_holds_it(player):
    assert not player.press("b p").screen.tick()
    assert player.press("p").screen.tick()
    moves = player.field.moves
    assert not player.press("space").screen.tick()
    assert player.field.moves == moves


def test_a_position_beyond_the_solver_is_still_played(tmp_path):
    player = Player(tmp_path, too_hard())
    assert "too hard" in player.press("t").text
    assert "too hard" in player.press("o").text
    assert not player.game.is_helped
    assert "too hard for the solver to judge" in player.press("o space").message
    assert "too hard for the solver to judge" in player.press("v").text


def test_no_guess_is_an_option_that_takes_an_opening(tmp_path):
    Player(tmp_path).press("down down down enter enter down enter")
    assert Store(tmp_path).options().first_click == "safe"
    player = Player(tmp_path).press("enter enter")
    assert (player.field.no_guess, player.field.first_click) == (True, "opening")
    assert "Beginner, no-guess" in player.text
    assert "--first-click opening" in error_of("--no-guess", "--first-click", "any")


def test_finding_no_no_guess_board_is_a_message(tmp_path):
    player = Player(tmp_path, ms.Minefield(**HOPELESS)).press("space")
    assert player.screen.message.tone == "bad"
    assert (player.field.status, player.game.is_started) == (ms.Status.READY, False)
    options = "--rows {rows} --cols {cols} --mines {mines} --seed {seed} --no-guess"
    status, out, _ = run(*options.format(**HOPELESS).split(), typed="1 2\n")
    assert (status, out.count("Your move")) == (0, 2)
    assert player.message in out


def test_the_viewer_judges_moves_and_finds_the_next_risk(player):
    player.click((4, 8), "right").click((4, 7)).click((4, 1), "right").click((3, 0))
    assert "Reveal (4, 4): safe." in player.press("v home").text
    assert "Flag (4, 8)." in player.press("right").text
    assert "Chord (4, 7): safe." in player.press("right").text
    assert re.search(r"Chord \(3, 0\): a needless risk, certain to open", player.press("n").text)
    assert len(player.cells_on("safe")) == 1
    assert "Lost: 2 safe moves, 0 forced guesses, 1 needless risk." in player.press("n").text
    assert set(player.press("home").board) == {".", "\n"}
    assert len(player.press("escape").field.moves) == 5


def test_only_a_certainty_is_0_or_100_percent():
    chances = 0, 1e-9, 0.126, 0.999, 1
    assert list(map(ms.percent, chances)) == ["0%", "<1%", "13%", ">99%", "100%"]

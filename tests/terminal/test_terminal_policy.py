"""Watching a policy in the terminal game, and taking over from it."""

import sys

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._play import agent
from minesweeper._play.agent import Agent
from support.cli import error_of
from support.terminal_player import Player


@pytest.fixture(autouse=True)
def hurried_bot(monkeypatch):
    monkeypatch.setattr(agent, "SAFE_SECONDS", 0)
    monkeypatch.setattr(agent, "GUESS_SECONDS", 0)


@pytest.fixture
def watch(tmp_path):
    def start(policy, **asking):
        player = Player(tmp_path, ms.Minefield(seed=4)).press("space")
        player.session.agent = Agent(policy, **asking)
        return player

    return start


def least_risk(boards, mines):
    risks = np.where(boards < 0, ms.probabilities(boards, mines), np.inf)
    return risks.reshape(len(boards), -1).argmin(axis=1)


def believer(probabilities):
    def policy(boards, mines):
        return least_risk(boards, mines)

    policy.probabilities = probabilities
    return policy


def test_a_policy_plays_the_game_that_collect_records_and_puts_no_flag(tmp_path):
    episode = ms.collect(least_risk, games=1, seed=3)
    player = Player(tmp_path, ms.MinefieldBatch(1, seed=3)[0])
    player.session.agent = Agent(least_risk)
    player.press("b")
    while player.screen.tick():
        pass
    assert [row * 9 + col for _, row, col in player.field.moves] == episode.actions.tolist()
    assert player.message.startswith("The bot won")
    assert player.store.statistics() == {}


def test_a_step_shows_the_move_and_the_next_makes_it(watch):
    player = watch(least_risk)
    cell = divmod(int(least_risk(player.field.counts[None], 10)[0]), 9)
    assert f"It picks {cell}, which is safe" in player.press(".").text
    assert not player.screen.tick()
    assert (player.game.cursor, len(player.field.moves)) == (cell, 1)
    player.screen.point((8, 8))
    assert player.press(".").field.moves[1:] == (("reveal", *cell),)
    assert player.press("b").screen.tick()
    assert not player.press(".").screen.tick()
    assert len(player.field.moves) == 3


def test_a_move_of_the_players_takes_over_from_a_waiting_bot(watch):
    player = watch(least_risk).press(".")
    mine = tuple(np.argwhere(player.field.peek_mines())[0].tolist())
    assert player.click(mine, "right").field.moves[1:] == (("flag", *mine),)
    assert player.press(". escape").screen.game is player.game
    assert player.press(".").click(mine, "right").click(mine).message.startswith("You lost")


def test_beliefs_are_drawn_on_every_hidden_cell_until_the_true_odds_are_asked_for(watch):
    player = watch(believer(lambda counts, mines: np.full(counts.size, mines / 25)))
    assert "Its own estimate is 40%" in player.press(".").message
    hidden = list(zip(*np.nonzero(~player.field.revealed), strict=True))
    assert {player.symbol_at(cell) for cell in hidden} == {"40%"}
    player.press("o")
    assert {"+", "*"} < {player.symbol_at(cell) for cell in hidden}
    assert "%" not in player.press("o escape").text


@pytest.mark.parametrize(
    ("asking", "shape"),
    [
        ({}, (1, 9, 9)),
        ({"encoding": "onehot_density", "batched": False}, (11, 9, 9)),
        ({"encoding": "onehot", "dtype": "uint8", "channels_last": True}, (1, 9, 9, 10)),
    ],
)
def test_the_policy_is_asked_as_evaluate_asks(watch, asking, shape):
    asked = []

    def policy(boards, mines=None):
        asked.append((boards.shape, boards.dtype, type(mines), np.sum(mines)))
        boards[...] = 0
        return [8] if asking.get("batched", True) else (0, 8)

    ms.evaluate(policy, games=1, max_steps=1, **asking)
    player = watch(policy, **asking)
    before = player.field.counts.copy()
    player.press(".")
    assert asked[0] == asked[1]
    assert asked[0][0] == shape
    assert (player.field.counts == before).all()


@pytest.mark.parametrize("keys", [".", "b"])
@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda boards: 1 / 0, "The policy failed: ZeroDivisionError: division by zero."),
        (lambda boards: sys.exit("\x1b[2J"), "SystemExit: \\x1b[2J"),
        (lambda boards: [40], "The policy clicked (4, 4), which is open already."),
        (lambda boards: [81], "from 0 to 80, not 81"),
        (lambda boards: (0, 8), "pass --no-batched"),
        (believer(lambda counts: counts[0]), "must have the shape (9, 9)"),
        (believer(lambda counts: counts), "must be from 0 to 1, not -1"),
    ],
)
def test_a_failing_policy_gives_a_message_and_loses_no_game(watch, policy, message, keys):
    player = watch(policy).press(keys)
    assert message in player.message
    assert not player.screen.tick()
    assert len(player.field.moves) == 1
    assert player.win().message.startswith("You won")


def test_a_policy_that_fails_in_mid_game_leaves_its_moves_and_its_printing(watch, capsys):
    def policy(boards, mines):
        print("thinking")
        assert len(player.field.moves) < 3, "tired"
        return least_risk(boards, mines)

    player = watch(policy)
    player.press("b")
    assert [player.screen.tick() for _ in range(3)] == [True, True, False]
    assert "AssertionError: tired" in player.message
    assert (player.session.printed.getvalue(), capsys.readouterr().out) == ("thinking\n" * 3, "")
    player.stack.quit()
    assert [len(game.field.moves) for game in player.store.waiting_games()] == [3]


@pytest.mark.parametrize("name", ["random", "fast", "best"])
def test_a_built_in_bot_plays_to_the_end(watch, name):
    player = watch(name).press("b")
    while player.screen.tick():
        pass
    assert player.field.done


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--bot fast --plain", "full-screen"), ("--encoding onehot", "none is given")],
)
def test_options_that_cannot_be_honoured(arguments, cause):
    assert cause in error_of("play", *arguments.split())

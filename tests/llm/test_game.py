"""Whole games played by tool calls."""

import inspect
import json

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import llm
from support.language import blind, perfect, play, read_board

CROWDED = {"rows": 5, "cols": 5, "mines": 7, "start": (0, 0)}


def finish(game, player, board):
    while not game.field.done:
        board = game.reveal(*llm.parse(player(board))[1:])
    return board


def test_rows_are_plain_and_are_games_of_the_training_stream():
    rows = llm.games(200, seed=3)
    assert json.loads(json.dumps(rows)) == rows
    assert (rows[:5], []) == (llm.games(5, seed=3), llm.games(0))
    seeds = [row["seed"] for row in rows]
    assert seeds == ms.MinefieldBatch(200, seed=3).seeds.tolist()
    assert not set(seeds) & {each for seed in range(5) for each in ms.evaluation_seeds(200, seed)}
    with pytest.raises(ValueError, match="n must be 0 or more"):
        llm.games(-1)


def test_the_rollouts_of_a_row_start_from_one_board_whatever_went_before():
    fresh, used = llm.Game(**CROWDED), llm.Game(**CROWDED)
    boards = []
    for row in llm.games(5):
        finish(used, blind, used.reset(seed=1))
        boards.append(fresh.reset(**row, another_column=None))
        assert (used.reset(**row), used.get_reward()) == (boards[-1], fresh.get_reward())
        assert np.array_equal(used.field.peek_mines(), fresh.field.peek_mines())
    assert len(set(boards)) > 1


def test_the_text_asks_for_the_tool_and_tells_the_rule_of_luck():
    board = llm.Game().reset(seed=0)
    assert "reveal tool" in board
    assert "End your reply" not in board
    assert "Luck plays no part" in board
    assert "Luck" not in llm.Game(luck=True).reset(seed=0)


@pytest.mark.parametrize("player", [perfect, blind])
def test_a_finished_game_pays_what_the_text_environment_does(player):
    game, env = llm.Game(**CROWDED), llm.TextEnv(**CROWDED, luck=False)
    for row in llm.games(10):
        finish(game, player, game.reset(**row))
        assert game.get_reward() == sum(step[1] for step in play(env, player, row["seed"]))


def test_flawless_logic_always_wins_and_a_lucky_click_never_pays():
    game, lucky_clicks = llm.Game(**CROWDED), 0
    for row in llm.games(30):
        assert "You win" in finish(game, perfect, game.reset(**row))
        position = read_board(game.reset(**row))
        risks = np.where(position.counts < 0, position.probabilities(), np.nan)
        if (risks == 0).any():
            # A risk of a half may be a coin flip that has formed, which is no fault.
            for cell in np.argwhere((risks > 0) & (risks != 0.5) & ~game.field.peek_mines())[:1]:
                assert "You lose" in game.reveal(*cell)
                lucky_clicks += 1
    assert lucky_clicks > 5


def test_to_stop_playing_is_no_better_than_to_hit_a_mine():
    game = llm.Game(**CROWDED, rewards={"loss": -3})
    for row in llm.games(10):
        board = game.reset(**row)
        idle = game.get_reward()
        finish(game, blind, board)
        assert idle == -3 <= game.get_reward()


@pytest.mark.parametrize("player", [perfect, blind])
def test_a_finished_game_cannot_be_played_on(player):
    game = llm.Game(**CROWDED)
    assert "over" in game.reveal(1, 1)
    finish(game, player, game.reset(seed=0))
    before = game.get_reward(), game.field.dumps()
    for cell in np.ndindex(5, 5):
        assert game.reveal(*cell) == "The game is over, so there is no move to make."
    assert (game.get_reward(), game.field.dumps()) == before


@pytest.mark.parametrize("options", [{"max_mistakes": 2}, {"max_steps": 2}])
def test_a_game_that_mistakes_have_ended_cannot_be_turned_into_a_win(options):
    game = llm.Game(**CROWDED, **options)
    game.reset(seed=0)
    game.reveal(0, 0), game.reveal(0, 0)
    reward = game.get_reward()
    for cell in np.argwhere(~game.field.peek_mines()):
        assert "over" in game.reveal(*cell)
    assert game.get_reward() == reward < 0


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        *[
            ({"row": row, "col": 1}, "The reveal tool takes a row and a col")
            for row in (None, "two", "", 1.5, float("nan"), True, [1], {}, "1 1\nreveal 2")
        ],
        *[
            (arguments, "The reveal tool takes a row and a col")
            for arguments in ({}, {"row": 1}, {"row": 4, "col": 4, "self": 1}, {"x": 1, "y": 1})
        ],
        *[({"row": row, "col": 1}, "That is off the board") for row in (-1, 5, "9" * 5000)],
        pytest.param({"row": 10**5000, "col": 1}, "That is off the board", id="huge"),
        *[({"row": row, "col": 0}, "(0, 0) is already open.") for row in (0, "0", 0.0, np.int8(0))],
    ],
)
def test_a_bad_call_gets_a_sentence_and_counts_as_a_mistake(arguments, sentence):
    game = llm.Game(**CROWDED)
    board = game.reset(seed=0)
    answer = game.reveal(**arguments)
    assert answer.startswith(sentence)
    assert read_board(answer) == read_board(board)
    game.reveal(**arguments)
    assert "you lose" in game.reveal(**arguments)
    assert game.get_reward() == pytest.approx(-1.2)


def test_reveal_is_the_only_tool():
    methods = [name for name, _ in inspect.getmembers(llm.Game, inspect.isfunction)]
    assert [name for name in methods if name[0] != "_"] == ["get_reward", "reset", "reveal"]

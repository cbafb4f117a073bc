"""`evaluate` plays exactly the games it is asked to, and reports them honestly."""

import dataclasses
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import minesweeper as ms
import numpy as np
import pytest


def first_hidden(boards):
    return (boards.reshape(len(boards), -1) < 0).argmax(axis=1)


@pytest.mark.parametrize("policy", ["random", "fast", first_hidden])
def test_lost_games_replay_and_are_judged_rightly(policy):
    result = ms.evaluate(policy, rows=5, cols=5, mines=5, games=100, first_click="safe")
    assert result.wins + len(result.lost_games) == 100
    avoidable = 0
    for game in result.lost_games:
        again = ms.Minefield(5, 5, 5, seed=game.seed, first_click="safe")
        for move in game.moves:
            again.play(move)
        assert (again.status, str(again)) == (ms.Status.LOST, str(game))
        risk = game.position.probabilities()
        is_needless = risk[~game.revealed].min() == 0 or risk[game.exploded] == 1
        is_flip = risk[game.exploded] == 0.5 and ms.review(game).moves[-1].was_unavoidable
        avoidable += is_needless and not is_flip
    assert result.avoidable_losses == avoidable
    assert result.forced_losses == len(result.lost_games) - avoidable


@pytest.mark.parametrize("policy", ["random", "best", first_hidden])
def test_the_result_is_the_same_however_the_games_are_split(policy):
    options = {"rows": 5, "cols": 6, "mines": 6, "games": 1234, "seed": 5}
    alone = ms.evaluate(policy, **options)
    assert len(alone.lost_games) == 100
    spawn = multiprocessing.get_context("spawn")
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawn):
        with executor:
            shared = ms.evaluate(policy, executor=executor, **options)
        assert shared == alone
        assert [game.dumps() for game in shared.lost_games] == [
            game.dumps() for game in alone.lost_games
        ]


def test_the_games_are_not_those_of_training():
    seeds = [game.seed for game in ms.evaluate("random", games=100, seed=0).lost_games]
    batch = ms.MinefieldBatch(100, seed=0)
    assert not set(seeds) & {0, *batch.seeds.tolist()}
    assert seeds[:2] == [8907087017247315296, 8539636906797248601]


def test_a_policy_that_clicks_open_cells_is_stalled():
    result = ms.evaluate(lambda boards: [0] * len(boards), mines=30, games=50)
    assert (result.stalled, result.wins, result.lost_games) == (50, 0, ())
    assert "the policy clicked open cells" in str(result)


@pytest.mark.parametrize("policy", ["fast", first_hidden])
def test_start_makes_the_first_click(policy):
    result = ms.evaluate(policy, mines=25, games=20, start=(8, 4))
    assert {game.moves[0] for game in result.lost_games} == {("reveal", 8, 4)}
    assert "start=(8, 4)" in str(result)


def test_the_policy_sees_the_encoding_asked_for():
    def one_hot(boards):
        assert boards.shape[1:] == (10, 9, 9)
        return boards[:, 9].reshape(len(boards), -1).argmax(axis=1)

    assert ms.evaluate(one_hot, games=50, encoding="onehot") == ms.evaluate(first_hidden, games=50)


@pytest.mark.parametrize("policy", ["fast", first_hidden])
def test_a_range_of_mines_is_drawn_as_in_a_batch(policy):
    result = ms.evaluate(policy, mines=(20, 40), games=60, seed=3)
    batch = ms.MinefieldBatch(60, mines=(20, 40), seed=ms.evaluation_seeds(60, 3))
    assert [game.mines for game in result.lost_games] == batch.mine_totals[~result.won].tolist()
    assert result.mines == (20, 40)
    assert "9x9/20-40" in str(result)


def test_a_policy_that_asks_for_the_totals_is_given_them():
    def with_density(boards, *, mines):
        hidden = boards[:, 9]
        np.testing.assert_allclose(boards[:, 10, 0, 0] * hidden.sum((1, 2)), mines, rtol=1e-6)
        return hidden.reshape(len(boards), -1).argmax(axis=1)

    def one_board(board, mines, /):
        seen.add(mines)
        return (board < 0).argmax()

    def with_a_default(boards, mines=10):
        assert mines.shape == (len(boards),)
        assert set(mines) <= {3, 4, 5}
        return first_hidden(boards)

    def not_asking(boards, **others):
        assert not others
        return first_hidden(boards)

    seen, options = set(), {"mines": (3, 5), "games": 40}
    expected = ms.evaluate(not_asking, **options)
    assert ms.evaluate(with_density, encoding="onehot_density", **options) == expected
    assert ms.evaluate(with_a_default, **options) == expected
    assert ms.evaluate(one_board, batched=False, **options) == expected
    assert (seen, {type(mines) for mines in seen}) == ({3, 4, 5}, {int})


@pytest.mark.parametrize("policy", ["fast", first_hidden])
def test_a_game_that_reaches_max_steps_is_stalled(policy):
    whole, cut = (ms.evaluate(policy, games=200, max_steps=most) for most in (None, 3))
    lengths = [len(game.moves) for game in cut.stalled_games]
    assert lengths == [3] * min(cut.stalled, 100) != []
    assert not any(game.done for game in cut.stalled_games)
    assert (cut.won <= whole.won).all()
    assert (whole.max_steps, cut.max_steps) == (None, 3)
    with pytest.raises(ValueError, match="max_steps"):
        ms.compare(whole, cut)


def test_the_report():
    result = dataclasses.replace(ms.evaluate("random", games=10), games=100, wins=40)
    assert result.interval == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert dataclasses.replace(result, wins=0).interval[0] == 0
    assert dataclasses.replace(result, wins=100).interval[1] == 1
    assert "40.00% (95% interval 30.94% to 49.80%)" in str(result)
    assert "9x9/10, first_click=opening" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(("progress", "is_shown"), [(True, True), (None, False), (False, False)])
def test_progress(progress, is_shown, capsys):
    ms.evaluate("random", games=10, progress=progress)
    assert ("0/10" in capsys.readouterr().err) == is_shown


@pytest.mark.parametrize(
    ("policy", "options", "error", "message"),
    [
        (lambda boards: None, {}, TypeError, "as integers, not NoneType"),
        (lambda boards: np.zeros(len(boards)), {}, TypeError, "as integers, not float64"),
        (lambda boards: [(0, 0)] * len(boards), {}, ValueError, r"not shape \(5, 2\)"),
        (lambda boards: [[0], 1], {}, TypeError, "is no array"),
        (lambda boards: [81] * len(boards), {}, IndexError, "from 0 to 80, not 81"),
        (lambda boards: [-1] * len(boards), {}, IndexError, "not -1"),
        ("good", {}, ValueError, "policy must be"),
        (None, {}, TypeError, "policy must be"),
        ("fast", {"games": 0}, ValueError, "games must be"),
        ("fast", {"games": 1e4}, TypeError, "games must be"),
        ("fast", {"start": (9, 0)}, IndexError, "outside"),
        ("fast", {"start": 3}, TypeError, "start must be"),
        ("fast", {"encoding": "rgb"}, ValueError, "encoding"),
        ("fast", {"executor": 4}, TypeError, "executor must be"),
    ],
)
def test_nonsense_gets_a_clear_error(policy, options, error, message):
    with pytest.raises(error, match=message):
        ms.evaluate(policy, **{"games": 5} | options)

"""Evaluations on pools and of one board at a time, and comparing two of them."""

import dataclasses
import multiprocessing
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import minesweeper as ms
import numpy as np
import pytest


def first_hidden(boards):
    return (boards.reshape(len(boards), -1) < 0).argmax(axis=1)


@pytest.fixture
def pool():
    batch = ms.MinefieldBatch(150, mines=(12, 16), seed=0)
    batch.step([40] * 150)
    return batch[batch.steps == 1]


@pytest.mark.parametrize("policy", ["random", "fast", first_hidden])
def test_a_pool_is_played_once_in_order_wherever_it_is_sent(policy, pool):
    result = ms.evaluate(policy, pool=pool)
    assert (result.games, result.rows, result.mines) == (len(pool), 9, None)
    assert (result.first_click, result.no_guess, result.won.sum()) == ("any", False, result.wins)
    lost = [game.peek_mines() for game in result.lost_games]
    assert (pool.peek_mines()[~result.won][:100] == lost).all()
    assert {game.status for game in result.lost_games} == {ms.Status.LOST}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        remote = ms.evaluate(policy, pool=list(pool), executor=executor)
    assert (remote, remote.won.tolist()) == (result, result.won.tolist())


def test_a_pools_result_and_digest(pool):
    result = ms.evaluate("fast", pool=pool, threads=2)
    assert result.won.tolist() == pool.play_out("fast").tolist()
    assert result.pool in str(result)
    assert ms.evaluate("fast", pool=pool[::-1]).pool != result.pool
    fixed = ms.evaluate("fast", pool=[ms.Minefield.from_mines([[0, 0, 1]])])
    assert (fixed.mines, fixed.pool) == (1, "d79ff44220a240c4")
    for option in {"games": len(pool)}, {"start": (0, 0)}:
        with pytest.raises(ValueError, match=f"leave out {next(iter(option))}"):
            ms.evaluate("fast", pool=pool, **option)


def test_won_is_read_only_and_plays_no_part_in_equality():
    result = ms.evaluate("fast", games=50)
    for each in result, pickle.loads(pickle.dumps(result)):
        assert not each.won.flags.writeable
    bare = dataclasses.replace(result, won=None, stalled_games=(ms.Minefield(),))
    assert (bare, hash(bare), repr(bare)) == (result, hash(result), repr(result))


def test_stalled_games_are_kept():
    result = ms.evaluate(lambda boards: [0] * len(boards), mines=30, games=150)
    assert [game.moves for game in result.stalled_games] == [(("reveal", 0, 0),)] * 100


def test_a_policy_for_one_board():
    expected = ms.evaluate(first_hidden, mines=4, games=40)
    for policy in lambda board: np.argwhere(board < 0)[0], lambda board: (board < 0).argmax():
        assert ms.evaluate(policy, mines=4, games=40, batched=False) == expected
    for answer, error in (
        ((9, 0), IndexError),
        (81, IndexError),
        (None, TypeError),
        ((1.0, 2), TypeError),
    ):
        with pytest.raises(error, match=r"batched=False|outside"):
            ms.evaluate(lambda board, answer=answer: answer, games=1, batched=False)
    with pytest.raises(ValueError, match="ambiguous") as caught:
        ms.evaluate(lambda board: 0 if board[0, 0] < 0 else 1, games=2)
    assert "batched=False" in caught.value.__notes__[0]


def test_a_huge_evaluation_starts_at_once_with_few_tasks_in_flight():
    class Failing(Executor):
        def submit(self, *_):
            tasks.append(future := Future())
            if len(tasks) == 1:
                future.set_exception(KeyError())
            return future

    tasks, huge = [], {"rows": 1000, "cols": 1000, "mines": 100_000, "games": 10**9}
    with pytest.raises(KeyError):
        ms.evaluate("fast", executor=Failing(), **huge)
    assert [task.cancelled() for task in tasks] == [False] + [True] * 127
    with pytest.raises(ZeroDivisionError):
        ms.evaluate(lambda boards: 1 / 0, **huge)


def compared(both, only_a, only_b, neither):
    games, counts = both + only_a + only_b + neither, (both, only_a, only_b, neither)
    model = dataclasses.replace(ms.evaluate("random", games=1), games=games)
    results = np.repeat([[True, True, False, False], [True, False, True, False]], counts, axis=1)
    return ms.compare(*(dataclasses.replace(model, won=won) for won in results))


# The worked examples of Newcombe, Statistics in Medicine 17 (1998), table III, method 10; and last
# one of the R package ratesci.
@pytest.mark.parametrize(
    ("table", "interval"),
    [
        ((36, 12, 2, 0), (0.0569, 0.3404)),
        ((20, 12, 2, 16), (0.0562, 0.3292)),
        ((35, 14, 0, 1), (0.1461, 0.4175)),
        ((54, 0, 0, 0), (-0.0664, 0.0664)),
        ((1, 1, 7, 12), (-0.5069, -0.0256)),
    ],
)
def test_the_interval_is_the_published_one(table, interval):
    comparison = compared(*table)
    assert tuple(round(end, 4) for end in comparison.interval) == interval
    assert (comparison.only_a, comparison.only_b) == table[1:3]
    assert comparison.difference == pytest.approx((table[1] - table[2]) / sum(table))


@pytest.mark.parametrize(
    "discordant", [(0, 0), (0, 1), (0, 9), (7, 1), (5, 5), (40, 42), (900, 400), (100_900, 100_000)]
)
def test_the_p_value_is_that_of_statsmodels(discordant):
    tables = pytest.importorskip("statsmodels.stats.contingency_tables")
    expected = tables.mcnemar([[3, discordant[0]], [discordant[1], 4]], exact=True).pvalue
    assert compared(3, *discordant, 4).p_value == pytest.approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    "change", [{"games": 11}, {"seed": 1}, {"start": (0, 0)}, {"mines": 9}, {"flood": False}]
)
def test_only_the_same_games_compare(change):
    result = ms.evaluate("random", games=10)
    with pytest.raises(ValueError, match=f"b has {next(iter(change))}="):
        ms.compare(result, ms.evaluate("random", **{"games": 10} | change))
    with pytest.raises(ValueError, match="b does not say which games it won"):
        ms.compare(result, dataclasses.replace(result, won=None))

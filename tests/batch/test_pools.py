"""A pool is played as it was made, and a selection keeps only its own part of one."""

import pickle

import minesweeper as ms
import numpy as np
import pytest
from minesweeper.llm import TextEnv
from support.helpers import describe_batch, fixed

TAKERS = [
    lambda **options: ms.MinefieldBatch(2, **options),
    lambda **options: ms.MinesweeperVectorEnv(2, **options).batch,
    lambda **options: ms.MinesweeperEnv(**options).field,
    lambda **options: TextEnv(**options).field,
    lambda **options: ms.evaluate("fast", **options),
]
POOL = [fixed("*... ....", flood=False), fixed("*... *...", flood=False)]


def layouts(batch):
    return {layout.tobytes() for layout in batch.peek_mines()}


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 9}, "rows=9 contradicts the pool, whose games are 2x4"),
        ({"cols": 2}, "cols=2 contradicts"),
        ({"mines": 1}, "whose game 1 has a total of 2"),
        ({"mines": (2, 3)}, "whose game 0 has a total of 1"),
        ({"flood": True}, "whose games have flood=False"),
        ({"no_guess": True}, "no_guess=True contradicts"),
        ({"pool": [*POOL, fixed("*... ....")]}, "game 2 of the pool: it has flood=True"),
    ],
)
def test_an_option_that_the_pool_contradicts_is_refused(take, options, cause):
    with pytest.raises(ValueError, match=cause):
        take(**{"pool": POOL} | options)


@pytest.mark.parametrize("take", TAKERS)
def test_options_that_agree_are_taken_and_the_pool_decides_the_flood(take):
    assert not take(pool=POOL).flood
    assert take(pool=POOL, rows=2, cols=4, mines=(1, 5), flood=False).cols == 4
    field = ms.Minefield(mines=15, seed=0, no_guess=True)
    field.reveal(4, 4)
    assert take(pool=[field], **field.rules).flood


def test_a_pool_without_floods_is_played_without_them():
    batch = ms.MinefieldBatch(1, pool=POOL[:1])
    batch.step([3])
    assert batch.revealed.sum() == 1
    with pytest.raises(ValueError, match="2x4 with flood=False, which cannot change"):
        batch.configure(pool=[fixed("*... ....")])


@pytest.mark.parametrize(
    "duplicate", [ms.MinefieldBatch.copy, lambda z: pickle.loads(pickle.dumps(z))]
)
def test_a_selection_of_puzzles_never_deals_the_others(duplicate):
    puzzles = duplicate(ms.puzzles(100))
    train, test = duplicate(puzzles[:80]), puzzles[80:]
    for part, seed in (train, 0), (test, 1), (train[::2], 2):
        own = layouts(part)
        part.reset(seed=seed)
        assert layouts(part) <= own
    assert len(pickle.dumps(puzzles[[5, 50]])) == len(pickle.dumps(ms.puzzles(2)))


def test_a_selections_pool_has_each_entry_once_as_it_was_pooled():
    puzzles = ms.puzzles(10)
    played = puzzles.copy()
    played.step(played.best_moves())
    taken = played[[7, 2, 7] * 9]
    assert taken.pool_indices.tolist() == [1, 0, 1] * 9
    assert (taken.counts == played.counts[[7, 2, 7] * 9]).all()
    taken.reset(seed=0)
    assert (taken.counts == puzzles.counts[[2, 7]][taken.pool_indices]).all()
    assert set(taken.pool_indices) == {0, 1}


def test_a_selection_of_games_that_were_put_draws_from_their_places(field):
    puzzles = ms.puzzles(10)
    own = layouts(puzzles[:2])
    puzzles[:2] = field
    taken = puzzles[[0, 1] * 9]
    assert set(taken.pool_indices) == {-1}
    taken.reset(seed=0)
    assert layouts(taken) == own


def test_a_pool_that_was_given_stays_whole():
    configured = ms.puzzles(3)
    configured.configure(pool=ms.puzzles(50))
    for batch in ms.MinefieldBatch(3, pool=ms.puzzles(50)), configured:
        taken = batch[[0] * 1000]
        assert describe_batch(taken[:1]) == describe_batch(batch[:1])
        taken.reset(seed=0)
        assert len(np.unique(taken.pool_indices)) == 50

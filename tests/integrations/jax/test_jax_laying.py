"""Every layout that the rules allow is equally likely, and has the exact total."""

import math

import jax
import minesweeper as ms
import numpy as np
import pytest
from minesweeper.jax import Minesweeper
from scipy import stats


def first_layouts(env, games, action):
    """The totals and the layouts after one click, from the keys of the seeds 0, 1, 2 and so on."""

    def play(seed):
        key = jax.random.key(seed)
        _, start = env.reset(key)
        # A first click can lose only where the mines are laid from the start.
        laid = env.peek_mines(start).any()
        state = env.step(key, start, action)[1]
        return start.mines, jax.numpy.where(laid, env.peek_mines(start), env.peek_mines(state))

    return jax.device_get(jax.jit(jax.vmap(play))(np.arange(games)))


def assert_uniform(values, kinds):
    counts = np.unique(values, return_counts=True)[1]
    assert len(counts) == kinds
    assert 0.001 < stats.chisquare(counts).pvalue < 0.999


@pytest.mark.parametrize(
    ("first_click", "spared"), [("opening", np.s_[:, 30:]), ("safe", (0, 31)), ("any", np.s_[:0])]
)
def test_every_layout_is_equally_likely(first_click, spared):
    # The click is at the end of a word, so its neighbours reach into the next.
    env = Minesweeper(2, 33, 2, first_click=first_click, flood=False)
    _, layouts = first_layouts(env, 100_000, action=31)
    allowed = np.ones((2, 33), bool)
    allowed[spared] = False
    assert (layouts.any(axis=0) == allowed).all()
    assert (layouts.sum(axis=(1, 2)) == 2).all()
    cells = layouts.reshape(-1, 66).nonzero()[1].reshape(-1, 2)
    assert_uniform(cells @ [66, 1], math.comb(allowed.sum(), 2))


def test_a_range_on_the_expert_board_favours_no_total_cell_or_pair_of_cells():
    games = 20_000
    totals, layouts = first_layouts(Minesweeper(16, 30, (0, 471), flood=False), games, action=31)
    assert_uniform(totals, 472)
    assert (layouts.sum(axis=(1, 2)) == totals).all()
    assert not layouts[:, :3, :3].any()

    cells = layouts[:, layouts.any(axis=0)].astype(np.float32)
    assert cells.shape == (games, 471)
    surplus = cells - cells.mean(axis=1, keepdims=True)
    # In standard errors, of which 5.5 are passed once in 26 million tries.
    assert np.abs(surplus.mean(axis=0) / surplus.std() * games**0.5).max() < 5.5
    correlations = np.corrcoef(surplus.T)[np.triu_indices(471, 1)] + 1 / 470
    assert np.abs(correlations * games**0.5).max() < 5.5 * 1.1


def test_a_pool_of_puzzles_is_drawn_from_uniformly():
    pool = ms.puzzles(20, seed=0)
    env = Minesweeper(pool=pool)
    obs, _ = jax.vmap(env.reset)(jax.random.split(jax.random.key(0), 4096))
    matches = (np.asarray(obs)[:, None] == pool.counts).all(axis=(2, 3))
    assert (matches.sum(axis=1) == 1).all()
    assert_uniform(matches.argmax(axis=1), 20)


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 1, "cols": 6, "mines": (0, 2), "start": (0, 1)},
        {"rows": 2, "cols": 3, "mines": (1, 3), "start": "random", "first_click": "any"},
    ],
    ids=["the click often wins", "the click often loses"],
)
def test_a_start_deals_each_game_as_often_as_the_engine_does(options, quick_compiling):
    games, env = 20_000, Minesweeper(**options, max_steps=1)
    keys = jax.random.split(jax.random.key(0), games)
    obs, states = jax.vmap(env.reset)(keys)
    assert not states.steps.any()
    engine = ms.MinefieldBatch(games, **options, seed=0)
    ours = np.where(env.peek_mines(states), 9, obs)
    theirs = np.where(engine.peek_mines(), 9, engine.counts)
    kinds = np.unique(np.concatenate([ours, theirs]), axis=0, return_inverse=True)[1].reshape(2, -1)
    table = np.array([np.bincount(side, minlength=kinds.max() + 1) for side in kinds])
    assert table.all()
    assert stats.chi2_contingency(table).pvalue > 0.001

    # Every game is cut off by this step, and gives way to the reset of the step's key.
    shown = jax.vmap(env.step)(keys[::-1], states, np.zeros(games, np.int32))[:2]
    jax.tree.map(lambda a, b: np.testing.assert_array_equal(a, b[::-1]), shown, (obs, states))

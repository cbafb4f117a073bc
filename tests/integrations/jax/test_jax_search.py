"""What a search needs, and that the example's search learns nothing of the true mines."""

import math
import runpy

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
import pytest
from minesweeper.jax import Minesweeper, outcomes
from numpy.testing import assert_array_equal
from scipy import stats
from support.paths import ROOT

pytestmark = pytest.mark.usefixtures("quick_compiling")

RULES = ms.Rules(4, 33, 30, first_click="safe")
ENV = Minesweeper(**{**RULES, "mines": (7, 30)})
KEYS = jax.random.split(jax.random.key(0), 6)


def assert_same(actual, expected):
    jax.tree.map(lambda a, b: assert_array_equal(a, b, strict=True), actual, expected)


def stack(trees):
    return jax.tree.map(lambda *leaves: np.stack(leaves), *trees)


def one_of(states, game):
    return jax.tree.map(lambda leaf: leaf[game], states)


@pytest.fixture
def batch():
    """Two games of which each has a copy, a blank one that is laid, and one that is not."""
    options = {**RULES, "mines": (7, 30)}
    games = ms.MinefieldBatch(2, **options, seed=0, autoreset="disabled")
    games[0], games[1] = ms.Minefield(**RULES, seed=0), ms.Minefield(**RULES, seed=1)
    games.step([31, 70])
    games = games[[0, 1, 0, 1, 0, 0]]
    games[4] = ms.Minefield.from_mines(games.peek_mines()[0])
    games[5] = ms.Minefield(**RULES.replace(mines=7), seed=0)
    return games


def test_from_batch_holds_the_games_in_order(batch):
    states = ENV.from_batch(batch)
    assert_array_equal(ENV.peek_mines(states), batch.peek_mines())
    assert_array_equal(ENV.action_mask(states), batch.action_masks())
    assert states.mines.tolist() == [30] * 5 + [7]
    assert states.steps.tolist() == [1, 1, 1, 1, 0, 0]
    assert_array_equal(ENV.to_batch(states).peek_mines(), batch.peek_mines())
    typed = jax.eval_shape(jax.vmap(ENV.reset), KEYS)[1]
    assert jax.eval_shape(lambda: states) == typed

    actions = (batch.action_masks() & ~batch.peek_mines().reshape(6, -1)).argmax(axis=1)
    obs, after, *_ = jax.vmap(ENV.step)(KEYS, states, actions)
    batch.step(actions)
    assert_array_equal(obs[:5], batch.counts[:5])
    assert ENV.peek_mines(after).sum(axis=(1, 2)).tolist() == [30] * 5 + [7]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cols": 32}, "cols=33, and this environment has 32"),
        ({"flood": False}, "flood=True"),
        ({"first_click": "opening"}, "game 5 are not laid"),
        ({"first_click": "any"}, "game 5 are not laid"),
    ],
)
def test_from_batch_refuses_games_that_it_would_play_by_other_rules(batch, options, message):
    with pytest.raises(ValueError, match=message):
        Minesweeper(**RULES.replace(**options)).from_batch(batch)


def test_from_batch_refuses_what_is_no_game_in_progress(batch):
    with pytest.raises(TypeError, match="MinefieldBatch, not Minefield"):
        ENV.from_batch(batch[0])
    with pytest.raises(ValueError, match="not laid"):
        Minesweeper().from_batch(ms.MinefieldBatch(1, no_guess=True))
    batch.step(batch.peek_mines().reshape(6, -1).argmax(axis=1))
    with pytest.raises(ValueError, match="game 0 is over"):
        ENV.from_batch(batch)


def test_a_key_gives_one_answer_under_jit_vmap_and_scan(batch):
    states = ENV.from_batch(batch)
    alone = stack([ENV.resample(key, one_of(states, game)) for game, key in enumerate(KEYS)])
    assert_same(jax.jit(jax.vmap(ENV.resample))(KEYS, states), alone)
    scanned = jax.lax.scan(lambda _, each: (None, ENV.resample(*each)), None, (KEYS, states))[1]
    assert_same(scanned, alone)
    all_pairs = jax.vmap(jax.vmap(ENV.resample, (0, None)), (None, 0))(KEYS, states)
    assert_same(jax.tree.map(lambda leaf: leaf[np.diag_indices(6)], all_pairs), alone)

    assert_array_equal(ENV.to_batch(alone).counts, batch.counts)
    assert_same((alone.mines, alone.steps), (states.mines, states.steps))
    assert ENV.peek_mines(alone).sum(axis=(1, 2)).tolist() == [30] * 5 + [0]
    with pytest.raises(TypeError, match=r"vmap\(env.resample\)"):
        ENV.resample(KEYS[0], states)


def test_nothing_of_the_old_layout_is_left(batch):
    states = ENV.from_batch(batch)
    batch.resample(seed=1)
    twins, resample = ENV.from_batch(batch), jax.vmap(ENV.resample)
    assert (ENV.peek_mines(twins) != ENV.peek_mines(states)).any(axis=(1, 2))[:5].all()
    assert_same(resample(KEYS, twins), resample(KEYS, states))


def test_the_key_that_began_a_game_does_not_give_its_mines_back():
    key = KEYS[0]
    _, state = ENV.reset(key)
    true, drawn = (ENV.step(key, each, 0)[1] for each in (state, ENV.resample(key, state)))
    assert (ENV.peek_mines(true) != ENV.peek_mines(drawn)).any()


def test_every_layout_that_fits_is_equally_likely():
    field = ms.Minefield.from_mines([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]])
    field.reveal(0, 0)
    field.reveal(1, 2)
    env = Minesweeper(pool=[field])
    keys = jax.random.split(KEYS[0], 5000)
    drawn = jax.vmap(env.resample, (0, None))(keys, env.reset(KEYS[0])[1])
    _, counts = np.unique(env.peek_mines(drawn), axis=0, return_counts=True)
    assert len(counts) == field.position.count_layouts()
    assert stats.chisquare(counts).pvalue > 0.001


def test_outcomes_are_the_batchs(batch):
    batch = batch[[0, 1, 5]]
    actions = (batch.probabilities() % 1).reshape(3, -1).argmax(axis=1)
    arguments, exact = (batch.observe(), batch.mine_totals, actions), batch.outcomes(actions)

    def ask(*arguments):
        return outcomes(*arguments, first_click="safe")

    for solve in ask, jax.jit(jax.vmap(ask)), lambda *each: jax.lax.map(lambda x: ask(*x), each):
        assert_array_equal(solve(*arguments), exact.astype(np.float32), strict=True)


@pytest.mark.parametrize(("first_click", "risk"), [("opening", 0), ("safe", 0), ("any", 0.25)])
def test_outcomes_of_every_click_on_a_blank_board(first_click, risk):
    blank = jnp.full((1, 4), -1, jnp.int8)
    chances = jax.vmap(lambda cell: outcomes(blank, 1, cell, first_click=first_click))(np.arange(4))
    assert chances[:, 9].tolist() == [risk] * 4
    assert (chances[:, 0] == 1).all() == (first_click == "opening")


@pytest.mark.parametrize(("action", "message"), [(0, "ValueError: .*open"), (4, "outside the 1x4")])
def test_outcomes_refuse_a_click_that_cannot_be_made(action, message):
    with pytest.raises(Exception, match=message):
        outcomes(np.int8([[1, -1, -1, -1]]), 1, action).block_until_ready()


class Peeking(Minesweeper):
    def resample(self, key, state):
        return state


def test_the_search_cannot_beat_perfect_play_as_it_would_on_the_true_mines():
    play = runpy.run_path(str(ROOT / "examples/search_jax.py"))["play"]
    counts, mines, games = np.full((3, 4), -1), 4, 150
    counts[0, 0] = 1
    position = ms.Position(counts, mines)
    perfect = np.nanmax(position.win_chances())
    pool = ms.MinefieldBatch.from_mines(position.sample(4096, seed=0), revealed=counts >= 0)
    honest, peeking = (
        play(kind(pool=pool, rewards=ms.Rewards.only(win=1)), games, KEYS[0]).mean()
        for kind in (Minesweeper, Peeking)
    )
    margin = 3 * math.sqrt(perfect * (1 - perfect) / games)
    assert perfect / 2 < honest < perfect + margin < peeking

"""The manual's snippets run as shown, and rejax learns through the five-value step."""

import jax
import minesweeper as ms
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.manual import run_page, run_recipe

# rejax and the libraries under it use parts of JAX that are deprecated.
pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning:(rejax|distrax|tensorflow_probability|gymnax|flax|chex)"
)


@pytest.fixture(scope="module")
def manual(quick_compiling):
    return run_page("guides/jax.md")


def test_random_clicks_survive_the_first_and_then_lose(manual):
    ended = np.asarray(manual["terminated"]).mean(axis=1)
    assert ended[0] == 0
    assert 0.15 < ended[1] < 0.25


def test_the_solver_accounts_for_every_mine(manual):
    is_started = (np.asarray(manual["obs"])[:8] >= 0).any(axis=(1, 2))
    assert is_started.any()
    assert_allclose(np.asarray(manual["risks"]).sum(axis=(1, 2))[is_started], 99, rtol=1e-5)


def test_resampling_moves_only_what_is_hidden(quick_compiling):
    guide = run_page("guides/searching.md", "Search in JAX with mctx")
    true, imagined = (guide["env"].to_batch(guide[name]) for name in ("state", "imagined"))
    assert_array_equal(imagined.counts, true.counts)
    assert (imagined.peek_mines() != true.peek_mines()).any()


def test_the_pool_deals_boards_that_need_no_guess(manual):
    env = manual["no_guess_env"]
    games = env.to_batch(jax.vmap(env.reset)(jax.random.split(jax.random.key(0), 50))[1])
    games.open_safe()
    assert games.won.all()


def test_rejax_learns_through_the_five_value_step(manual):
    before, after = np.asarray(manual["returns"]).mean(axis=1)
    # A win with no wasted click returns 2.
    assert before < 1.1
    assert after > 1.8


def test_the_callback_plays_the_batchs_games(quick_compiling):
    recipe = run_recipe("engine_in_jax.py")
    alone = ms.MinefieldBatch(256, seed=0, no_guess=True, rewards=ms.Rewards(blunder=-1))
    rewards = [alone.step(actions)[0] for actions in np.asarray(recipe["actions"])]
    assert_array_equal(recipe["rewards"], rewards)
    assert_array_equal(recipe["boards"], alone.counts)

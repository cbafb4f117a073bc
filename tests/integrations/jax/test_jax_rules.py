"""From the same layout and clicks, the JAX environment does what the engine does."""

import collections

import jax
import minesweeper as ms
import numpy as np
import pytest
from minesweeper.jax import Minesweeper
from numpy.testing import assert_allclose, assert_array_equal

GAMES, TURNS = 32, 80
# No two terms are alike, so that a term paid in another's place shows.
REWARDS = ms.Rewards(win=3, loss=-7, progress=1.3, safe=0.11, repeat=-0.37)


def half_open_games():
    """Games of many totals, with open zeros beside hidden cells, which must not spread a flood."""
    rng = np.random.default_rng(0)
    layouts = rng.random((40, 4, 6)) < 0.12
    return ms.MinefieldBatch.from_mines(layouts, revealed=~layouts & (rng.random((40, 4, 6)) < 0.3))


CASES = {
    "one row": {"rows": 1, "cols": 70, "mines": (0, 9), "encoding": "onehot_density"},
    "one column": {"rows": 12, "cols": 1, "mines": 2, "first_click": "safe", "encoding": "onehot"},
    "33 columns": {"rows": 5, "cols": 33, "mines": (3, 20), "first_click": "any"},
    "32 columns": {"rows": 3, "cols": 32, "mines": 6},
    "dense, no flood": {
        "rows": 4,
        "cols": 4,
        "mines": (1, 15),
        "first_click": "safe",
        "flood": False,
    },
    "a start": {"rows": 4, "cols": 5, "mines": (1, 5), "start": (1, 3)},
    "pool": {"pool": half_open_games(), "encoding": "onehot_density"},
}


@pytest.mark.parametrize("case", CASES)
def test_boards_rewards_endings_and_masks_are_the_engines(case):
    options = CASES[case] | {"rewards": REWARDS, "max_steps": 6}
    env = Minesweeper(**options)
    encoding = options.pop("encoding", "counts")
    engine = ms.MinefieldBatch(GAMES, autoreset="disabled", **options)
    step = jax.jit(jax.vmap(env.step))
    rng, seen = np.random.default_rng(0), collections.Counter()
    keys = rng.integers(2**32, size=(TURNS + 1, GAMES, 2), dtype=np.uint32)
    obs, states = jax.device_get(jax.vmap(env.reset)(keys[0]))
    is_new = np.ones(GAMES, bool)

    for turn_keys in keys[1:]:
        layouts, hidden = np.array(env.peek_mines(states)), np.array(env.action_mask(states))
        # Most clicks are on safe hidden cells, so that games are won too. The rest are anywhere.
        is_good = hidden & ~layouts.reshape(GAMES, -1) & (rng.random((GAMES, 1)) < 0.85)
        actions = (is_good + rng.random(hidden.shape)).argmax(axis=1)
        next_obs, next_states, rewards, terminated, truncated, info = jax.device_get(
            step(turn_keys, states, actions)
        )

        # The engine is given each new game. Where this click laid the mines, they are in the next
        # state, or else the click won and they are the cells that it left hidden.
        for game in np.flatnonzero(is_new):
            if layouts[game].sum() < states.mines[game]:
                last = info["final_observation"][game]
                left_hidden = last < 0 if encoding == "counts" else last[9] == 1
                laid = np.asarray(env.peek_mines(next_states))[game]
                layouts[game] = left_hidden if terminated[game] else laid
            revealed = ~hidden[game].reshape(layouts[game].shape)
            engine[game] = ms.Minefield.from_mines(layouts[game], revealed=revealed)
        assert_array_equal(states.mines, engine.mine_totals)
        assert_array_equal(states.steps, engine.steps)
        assert_array_equal(hidden, engine.action_masks(), strict=True)
        assert_array_equal(obs, engine.observe(encoding), strict=True)

        expected_rewards, expected_terminated, expected_truncated = engine.step(actions)
        # The engine adds the terms in float64 and rounds once, and JAX rounds each to float32.
        assert_allclose(rewards, expected_rewards, rtol=3e-7)
        assert rewards.dtype == np.float32
        assert_array_equal(terminated, expected_terminated, strict=True)
        assert_array_equal(truncated, expected_truncated, strict=True)
        assert_array_equal(info["is_success"], engine.won, strict=True)
        assert_array_equal(info["final_observation"], engine.observe(encoding), strict=True)

        seen["won"] += engine.won.sum()
        seen["lost"] += (terminated & ~engine.won).sum()
        seen["truncated"] += truncated.sum()
        seen["repeated"] += (~hidden[np.arange(GAMES), actions]).sum()
        obs, states, is_new = next_obs, next_states, terminated | truncated
    assert min(seen.values()) > 0, seen


def test_every_number_is_shown():
    # The 256 ways to put mines around a cell, which is open. The last column keeps a cell hidden.
    layouts = np.zeros((256, 3, 4), bool)
    layouts[:, :, :3] = np.insert(np.arange(256)[:, None] >> np.arange(8) & 1, 4, 0, 1).reshape(
        -1, 3, 3
    )
    pool = ms.MinefieldBatch.from_mines(layouts, revealed=np.arange(12).reshape(3, 4) == 5)
    env = Minesweeper(pool=list(pool))
    obs, states = jax.vmap(env.reset)(jax.random.split(jax.random.key(0), 4096))
    drawn = [game.tobytes() for game in np.concatenate([env.peek_mines(states), obs], axis=1)]
    pooled = [game.tobytes() for game in np.concatenate([layouts, pool.counts], axis=1)]
    assert set(drawn) == set(pooled)
    assert_array_equal(env.to_batch(states).counts, obs)

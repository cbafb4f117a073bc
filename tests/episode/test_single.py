"""The single environment: its games, its pay, and what a user may do to its field."""

import copy
import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe, fixed


@pytest.mark.parametrize(
    "duplicate", [lambda env: env, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_one_field_with_live_views_serves_every_kind_of_game(field, duplicate):
    env = ms.MinesweeperEnv(pool=[field], first_click="safe")
    env.reset()
    env = duplicate(env)
    first, counts = env.field, env.field.counts
    for setting in {"mines": (5, 30)}, {"pool": [field]}, {"mines": 20}:
        env.configure(**setting)
        for seed in range(3):
            observation, info = env.reset(seed=seed)
            assert (counts == observation).all()
            assert (counts == env.step(0)[0]).all()
            twin = ms.MinefieldBatch(1, seed=[seed], first_click="safe", **setting)[0]
            twin.reveal(0, 0)
            assert describe(first) == describe(twin)
            assert first.rules == twin.rules
            assert info.get("mines", 20) == first.mines
    assert env.field is first
    with pytest.raises(AttributeError):
        env.field = field


def test_a_step_as_one_value():
    env = ms.MinesweeperEnv(pool=[fixed("*.*.")], max_steps=3, rewards={"loss": -4})
    env.reset()
    repeat = pytest.approx(-0.1)
    assert env.skip(2)[1:] == (repeat, False, False, False, 1, 2)
    step = env.play(1)
    assert (step.counts.tolist(), step.reward, step.length) == ([[-1, 2, -1, -1]], 0.5, 2)
    assert env.skip(2)[1:] == (repeat, False, True, False, 3, 2)
    with pytest.raises(gym.error.ResetNeeded):
        env.skip(2)
    env.reset()
    assert [env.skip(2)[1:3] for _ in range(2)] == [(repeat, False), (-4, True)]
    env.reset()
    assert [env.play(action).won for action in (1, 3)] == [False, True]


def test_a_flagged_cell_is_masked_and_is_no_click():
    env = ms.MinesweeperEnv(mask_in_info=True, rewards={"blunder": -5, "risk": -5})
    env.reset(seed=4)
    env.step(40)
    env.field.flag(8, 8)
    _, reward, _, _, info = env.step(80)
    assert reward == pytest.approx(-0.1)
    assert not env.action_masks()[80]
    assert info["action_mask"].sum() == 81 - 43 - 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_alike(duplicate):
    env = ms.MinesweeperEnv(pool=ms.MinefieldBatch(9, seed=0, first_click="any"), max_steps=3)
    env.reset(seed=0)
    for action in range(30):
        twin = duplicate(env)
        np.testing.assert_equal(twin.step(action), stepped := env.step(action))
        if stepped[2] or stepped[3]:
            np.testing.assert_equal(duplicate(twin).reset(), env.reset())


def test_np_random_seed_can_be_given_back():
    env, envs = gym.make("Minesweeper-v0"), gym.make_vec("Minesweeper-v0", 2)
    env.reset()
    assert env.np_random_seed == env.unwrapped.field.seed
    envs.reset()
    for each in env, envs:
        each.reset(seed=(seed := each.np_random_seed))
        assert each.np_random_seed == seed


def test_board_options_at_a_reset_are_refused():
    envs = gym.make_vec("Minesweeper-v0", 2, disable_env_checker=True)
    for each in gym.make("Minesweeper-v0"), envs:
        each.reset(options={"for_a_wrapper": 1})
        with pytest.raises(ValueError, match=r"'mines': configure\("):
            each.reset(options={"mines": 30})

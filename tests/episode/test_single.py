"""The single environment: its games, its pay, and what a user may do to its field."""

import copy
import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest


def test_views_stay_live_until_the_games_are_chosen(field):
    env = ms.MinesweeperEnv()
    first = env.field
    assert env.reset(seed=0)[1] == {"is_success": False}
    assert env.field is first
    env.configure(pool=[field])
    assert env.field is first
    observation, info = env.reset()
    assert (observation == field.counts).all()
    assert info["mines"] == 10
    env.configure(mines=20)
    env = pickle.loads(pickle.dumps(env))
    env.reset()
    assert (env.field.mines, env.field.first_click) == (20, "opening")


def test_a_field_of_the_users_own_is_played_again_and_again():
    env = ms.MinesweeperEnv(1, 3, 1, first_click="any")
    env.field = ms.Minefield.from_mines([[0, 1, 0]])
    for _ in range(2):
        env.reset()
        assert [env.step(action)[1:3] for action in (0, 2)] == [(0.5, False), (1.5, True)]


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


def test_board_options_at_a_reset_are_not_ignored_in_silence():
    envs = gym.make_vec("Minesweeper-v0", 2, disable_env_checker=True)
    for each in gym.make("Minesweeper-v0"), envs:
        each.reset(options={"for_a_wrapper": 1})
        with pytest.warns(UserWarning, match=r"'mines': configure\("):
            each.reset(options={"mines": 30})

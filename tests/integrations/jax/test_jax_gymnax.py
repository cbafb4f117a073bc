"""gymnax's own wrappers, on the environment."""

import gymnasium
import jax
import numpy as np
import pytest
from minesweeper.jax import FiveValueWrapper, Minesweeper
from numpy.testing import assert_array_equal

pytestmark = [
    pytest.mark.usefixtures("quick_compiling"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:(gymnax|flax|chex)"),
]

ENV = Minesweeper(4, 5, 6, first_click="safe", encoding="onehot")
KEY = jax.random.key(0)


@pytest.fixture(scope="module")
def wrappers():
    import gymnax.wrappers

    return gymnax.wrappers


def test_flattening_sticky_actions_and_logging_together(wrappers):
    sticky = wrappers.StickyActionWrapper(ENV, sticky_action_prob=1.0)
    env = wrappers.LogWrapper(wrappers.FlattenObservationWrapper(sticky))
    params = env.default_params.replace(max_steps_in_episode=1)
    assert env.observation_space(params).shape == (200,)
    _, state = env.reset(KEY, params)
    obs, _, reward, terminated, truncated, info = env.step(KEY, state, 19, params)
    # The action that sticks at the start is 0.
    expected = ENV.step(KEY, ENV.reset(KEY)[1], 0, params)
    assert_array_equal(info["final_observation"], expected[5]["final_observation"].ravel())
    assert_array_equal(obs, expected[0].ravel())
    assert (terminated, truncated) == (info["terminated"], info["truncated"]) == (False, True)
    assert info["returned_episode_returns"] == reward == expected[2]


def test_the_info_has_the_keys_of_gymnaxs_own(wrappers):
    import gymnax

    def keys(env):
        state = jax.eval_shape(env.reset, KEY)[1]
        return set(jax.eval_shape(env.step, KEY, state, np.int32(0))[-1])

    assert keys(ENV) - {"is_success"} == keys(gymnax.make("CartPole-v1")[0]) - {"discount"}
    assert keys(wrappers.LegacyStepAPIWrapper(ENV)) == keys(ENV)
    assert keys(FiveValueWrapper(ENV)) == keys(ENV) - {"final_observation"}


def test_as_a_gymnasium_environment(wrappers):
    env = wrappers.GymnaxToGymWrapper(ENV)
    assert env.action_space == gymnasium.spaces.Discrete(20)
    assert env.observation_space == gymnasium.spaces.Box(0, 1, (10, 4, 5), np.float32)
    assert env.reset(seed=1)[0][9].all()
    obs = env.step(np.int64(7))[0]
    assert np.asarray(obs) in env.observation_space
    assert not obs[9, 1, 2]


def test_as_a_gymnasium_vector_environment(wrappers):
    envs = wrappers.GymnaxToVectorGymWrapper(ENV, num_envs=3)
    envs.reset(seed=1)
    obs = envs.step(np.array([0, 6, 12]))[0]
    assert np.asarray(obs) in envs.observation_space
    assert not np.asarray(obs)[range(3), 9, range(3), range(3)].any()

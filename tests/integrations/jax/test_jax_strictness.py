"""Every kind of game runs under JAX's strictest checks. This also runs on the oldest JAX."""

import sys

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
import pytest
from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec
from minesweeper.jax import Minesweeper, outcomes, probabilities
from numpy.testing import assert_allclose

pytestmark = pytest.mark.usefixtures("quick_compiling")

BY_GAME = PartitionSpec("games")
KEYS = jax.random.split(jax.random.key(0), (8, 6))
CASES = {
    "a range": {"rows": 4, "cols": 5, "mines": (3, 6), "encoding": "onehot_density"},
    "laid at once": {"rows": 2, "cols": 33, "mines": 9, "first_click": "any", "flood": False},
    "a start": {"rows": 4, "cols": 4, "mines": 5, "first_click": "safe", "start": "random"},
    "a pool": {"pool": ms.puzzles(3, seed=0), "encoding": "onehot"},
}


def player(env):
    """Plays the first hidden cell at every turn, on mines that are drawn afresh."""

    def turn(state, key):
        state = env.resample(key, state)
        stepped = env.step(key, state, env.action_mask(state).argmax())
        return stepped[1], stepped

    return jax.vmap(lambda keys: jax.lax.scan(turn, env.reset(keys[0])[1], keys[1:])[1])


def sharded(function, *arguments, axis_type=AxisType.Auto):
    mesh = Mesh(jax.devices("cpu"), ["games"], axis_types=(axis_type,))
    mapped = jax.shard_map(function, mesh=mesh, in_specs=BY_GAME, out_specs=BY_GAME)
    return jax.jit(mapped)(*jax.device_put(arguments, NamedSharding(mesh, BY_GAME)))


def assert_close(actual, expected):
    jax.tree.map(lambda a, b: assert_allclose(a, b, rtol=3e-7, strict=True), actual, expected)


@pytest.mark.parametrize("case", CASES)
def test_strict_promotion_and_shard_map_change_no_game(case):
    expected = jax.jit(player(Minesweeper(**CASES[case])))(KEYS)
    assert expected[3].any(), "no game ended, so no reset was tested"
    with jax.numpy_rank_promotion("raise"), jax.numpy_dtype_promotion("strict"):
        assert_close(sharded(player(Minesweeper(**CASES[case])), KEYS), expected)


def test_shard_map_takes_a_mesh_with_explicit_axes():
    play = player(Minesweeper(3, 3, 2, first_click="safe"))
    assert_close(sharded(play, KEYS, axis_type=AxisType.Explicit), jax.jit(play)(KEYS))


@pytest.mark.parametrize("has_64_bits", [False, True])
def test_one_game_and_its_spaces_under_strict_promotion(has_64_bits, strict_promotion, monkeypatch):
    monkeypatch.delitem(sys.modules, "gymnax.environments.spaces", raising=False)
    jax.config.update("jax_enable_x64", has_64_bits)
    try:
        env, key = Minesweeper(**CASES["a range"]), KEYS[0, 0]
        _, state = jax.eval_shape(env.reset, key)
        for action in 0, jnp.int32(0), jnp.uint8(0):
            assert jax.eval_shape(env.step, key, state, action)[1] == state
        for space in env.action_space(), env.observation_space():
            assert space.contains(space.sample(key))
    finally:
        jax.config.update("jax_enable_x64", False)


def test_the_solver_is_asked_from_each_device(strict_promotion):
    def ask(board):
        return probabilities(board, 1), outcomes(board, 1, 3)

    risks, chances = sharded(jax.vmap(ask), np.tile(np.int8([[1, -1, -1, -1]]), (4, 1, 1)))
    assert risks.tolist() == [[[0, 1, 0, 0]]] * 4
    assert chances.tolist() == [[1] + [0] * 9] * 4

"""What the environment takes and refuses when it is made."""

import copy
import pickle
import subprocess
import sys

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
import pytest
from minesweeper.jax import FiveValueWrapper, Minesweeper
from support.paths import ROOT

pytestmark = pytest.mark.usefixtures("quick_compiling")

KEY = jax.random.key(0)
ROW = [[0, 0, 0, 1]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"no_guess": True}, "pool="),
        ({"luck": False}, "luck=False needs the solver"),
        ({"rewards": ms.Rewards(blunder=-1)}, "minesweeper.jax.probabilities"),
        ({"rewards": {"risk": -1}}, "minesweeper.jax.probabilities"),
        ({"mines": 73}, "72"),
        ({"mines": (5, 4)}, "empty"),
        ({"encoding": "pixels"}, "onehot"),
        ({"first_click": "corner"}, "opening"),
        ({"start": (9, 0)}, "outside"),
        ({"start": "random", "mines": 0}, "none to play"),
        ({"max_steps": 0}, "max_steps"),
        ({"pool": [ms.Minefield()]}, "not laid"),
        ({"pool": [ms.Minefield.from_mines(ROW)], "rows": 9}, "rows"),
        ({"pool": [ms.Minefield.from_mines(ROW)], "mines": 10}, "mines"),
        ({"pool": [ms.Minefield.from_mines(ROW, flood=False)], "flood": True}, "flood"),
        ({"pool": [ms.Minefield.from_mines(ROW)], "no_guess": True}, "no_guess"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(options, message):
    with pytest.raises((ValueError, IndexError), match=message):
        Minesweeper(**options)


def test_a_pool_floods_as_its_games_did_and_is_copied():
    field = ms.Minefield.from_mines(ROW, flood=False)
    env = Minesweeper(pool=[field], max_steps=sys.maxsize)
    field.reveal(0, 2)
    obs = env.step(KEY, env.reset(KEY)[1], 0)[0]
    assert obs.tolist() == [[0, -1, -1, -1]]


def test_no_guess_games_come_from_a_pool():
    field = ms.Minefield(6, 7, 5, no_guess=True, seed=0)
    field.reveal(3, 3)
    obs, _ = jax.eval_shape(Minesweeper(**field.rules, pool=[field]).reset, KEY)
    assert obs.shape == (6, 7)


@pytest.mark.parametrize("action", [1.0, jnp.float32(1), jnp.array([1, 2]), jnp.bool_(True)])
def test_an_action_is_one_integer(action):
    env = Minesweeper()
    with pytest.raises(TypeError, match="integer"):
        env.step(KEY, jax.eval_shape(env.reset, KEY)[1], action)


@pytest.mark.parametrize("encoding", ["counts", "onehot", "onehot_density"])
def test_the_spaces_are_those_of_the_gymnasium_environment(encoding):
    rules = ms.Rules(4, 5, 3)
    env, other = (make(**rules, encoding=encoding) for make in (Minesweeper, ms.MinesweeperEnv))
    obs, _ = jax.eval_shape(env.reset, KEY)
    for each in env, FiveValueWrapper(env):
        space, expected = each.observation_space(env.default_params), other.observation_space
        assert (space.shape, space.dtype) == (obs.shape, obs.dtype)
        assert (space.shape, space.dtype) == (expected.shape, expected.dtype)
        assert (space.low, space.high) == (expected.low.min(), expected.high.max())
        assert each.action_space().n == each.num_actions == 20


def test_a_space_contains_its_samples_and_nothing_beyond(monkeypatch):
    monkeypatch.delitem(sys.modules, "gymnax.environments.spaces", raising=False)
    env = Minesweeper()
    for space in env.action_space(), env.observation_space():
        samples = jax.vmap(space.sample)(jax.random.split(KEY, 1000))
        assert jax.vmap(space.contains)(samples).all()
        assert not jax.vmap(space.contains)(samples + 1).all()
        assert not jax.vmap(space.contains)(samples - 1).all()


def test_an_environment_can_be_copied_and_pickled():
    env = FiveValueWrapper(Minesweeper(pool=[ms.Minefield.from_mines(ROW)]))
    for other in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
        np.testing.assert_array_equal(other.peek_mines(other.reset(KEY)[1]), ROW)


def test_the_pickles_of_an_earlier_release_play_on():
    env, pooled = pickle.loads((ROOT / "tests/fixtures/jax-envs-v1.pickle").read_bytes())
    obs, state, *_ = env.step(KEY, env.reset(KEY)[1], 0)
    assert obs.tolist() == [
        [0, 0, 1, -1, -1],
        [0, 0, 1, -1, -1],
        [0, 0, 1, 2, -1],
        [0, 0, 0, 1, -1],
    ]
    batch = env.to_batch(state)
    assert (batch.mines, batch.max_steps, batch.rewards.loss) == ((2, 3), 7, -3)
    np.testing.assert_array_equal(pooled.peek_mines(pooled.reset(KEY)[1]), ROW)


def test_only_this_module_imports_jax_and_it_does_not_import_gymnax():
    check = (
        "import sys, minesweeper; assert 'jax' not in sys.modules;"
        "from minesweeper.jax import *; env = FiveValueWrapper(Minesweeper());"
        "assert env.action_space().n == 81; assert 'gymnax' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_without_jax_the_error_gives_the_install_command():
    script = "import sys; sys.modules['jax'] = None; import minesweeper.jax"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stderr.endswith("needs jax; run: pip install jax\n")

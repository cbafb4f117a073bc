"""Other forms of the same actions and observations."""

import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

FORMS = [
    {"encoding": encoding, "dtype": dtype, "channels_last": channels_last}
    for encoding, dtypes in [
        ("onehot", [None, np.uint8, bool, "float16"]),
        ("onehot_density", [np.float32, np.dtype("float16")]),
    ]
    for dtype in dtypes
    for channels_last in (False, True)
]
OPTIONS = {"rows": 5, "cols": 7, "mines": (3, 6)}


def converted(planes, encoding, dtype, channels_last):
    return np.moveaxis(planes, -3, -1 if channels_last else -3).astype(dtype or np.float32)


def assert_same(found, expected):
    assert (found.dtype, found.flags.c_contiguous) == (expected.dtype, True)
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("size", [3, 300, 301])
@pytest.mark.parametrize("form", FORMS)
def test_observe_and_encode(form, size):
    batch = ms.MinefieldBatch(size, seed=0, start="random", threads=2, **OPTIONS)
    expected = converted(batch.observe(form["encoding"]), **form)
    assert_same(batch.observe(**form), expected)
    assert_same(ms.encode(batch.counts, mines=batch.mine_totals, **form), expected)
    for order in "CF":
        out = np.ones_like(expected, order=order)
        assert batch.observe(out=out, **form) is out
        assert np.array_equal(out, expected)


@pytest.mark.parametrize("form", FORMS)
def test_the_environments_take_cells_and_give_that_form(form):
    same = OPTIONS | {"autoreset_mode": "same_step"}
    plain = ms.MinesweeperVectorEnv(8, encoding=form["encoding"], **same)
    envs = pickle.loads(pickle.dumps(ms.MinesweeperVectorEnv(8, actions="cell", **form, **same)))
    env = pickle.loads(pickle.dumps(ms.MinesweeperEnv(actions="cell", **form, **OPTIONS)))
    assert env.action_space == envs.single_action_space == gym.spaces.MultiDiscrete([5, 7])
    seeds, endings = list(range(8)), 0
    assert_same(envs.reset(seed=seeds)[0], converted(plain.reset(seed=seeds)[0], **form))
    env.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(10):
        cells = envs.action_space.sample()
        expected, step = plain.step(cells @ [7, 1]), envs.step(cells)
        assert_same(step[0], converted(expected[0], **form))
        assert step[0] in envs.observation_space
        assert all(map(np.array_equal, step[1:4], expected[1:4]))
        for game in np.flatnonzero(step[2]):
            assert_same(
                step[4]["final_obs"][game], converted(expected[4]["final_obs"][game], **form)
            )
            endings += 1
        observation, _, terminated, _, _ = env.step(cells[0])
        assert_same(env.reset()[0] if terminated else observation, step[0][0])
    assert endings > 5


def test_gymnasiums_checker_accepts_them():
    form = {"encoding": "onehot", "dtype": bool, "channels_last": True}
    check_env(gym.make("Minesweeper-v0", actions="cell", **form).unwrapped, skip_render_check=True)


def test_a_policy_is_shown_that_form():
    def first_hidden(boards):
        assert (boards.dtype, boards.shape[1:]) == (np.uint8, (5, 7, 10))
        return boards[..., 9].reshape(len(boards), -1).argmax(axis=1)

    form = {"encoding": "onehot", "dtype": "uint8", "channels_last": True}
    result = ms.evaluate(first_hidden, games=50, **form, **OPTIONS)
    assert result == ms.evaluate(
        lambda boards: (boards < 0).reshape(len(boards), -1).argmax(axis=1), games=50, **OPTIONS
    )
    with pytest.raises(IndexError, match="from 0 to 34"):
        ms.evaluate(lambda boards: np.full(len(boards), 35), games=1, **form, **OPTIONS)
    assert ms.evaluate(lambda board: (4, 6), games=1, batched=False, **form, **OPTIONS).stalled


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"encoding": "onehot_density", "dtype": "uint8"}, ValueError, "needs a float"),
        ({"encoding": "onehot", "dtype": float}, ValueError, 'or "float32", not "float64"'),
        ({"encoding": "onehot", "dtype": ">f4"}, ValueError, "dtype must be"),
        ({"encoding": "onehot", "dtype": "tiny"}, TypeError, "tiny"),
        ({"encoding": "onehot", "channels_last": 1}, TypeError, "True or False"),
        ({"dtype": "uint8"}, ValueError, "always int8"),
        ({"channels_last": True}, ValueError, "has no channels"),
        ({"actions": "pair"}, ValueError, 'actions must be "flat" or "cell"'),
    ],
)
def test_bad_forms_are_refused(options, error, cause):
    for make in ms.MinesweeperEnv, ms.MinesweeperVectorEnv:
        with pytest.raises(error, match=cause):
            make(**options)


@pytest.mark.parametrize(
    ("cell", "error"), [((0, 9), IndexError), ((-1, 0), IndexError), (3, (TypeError, ValueError))]
)
def test_a_bad_cell_changes_nothing(cell, error):
    env, envs = ms.MinesweeperEnv(actions="cell"), ms.MinesweeperVectorEnv(2, actions="cell")
    env.reset()
    with pytest.raises(error):
        env.step(cell)
    with pytest.raises(error, match=r"for game 0|shape \(2, 2\)"):
        envs.step([cell, cell])
    assert (env.field.moves, envs.batch.steps.any()) == ((), False)

"""The memory of a very large result is reused, but never while anything can still see it."""

import minesweeper as ms
import numpy as np
import pytest
from gymnasium.vector.utils import batch_space


def test_a_large_result_is_reused_only_once_its_views_are_gone():
    batch = ms.MinefieldBatch(2048, level="expert", seed=0)
    first = batch.observe("onehot")
    assert first.nbytes > 2**25
    assert first.flags.writeable
    address, view, blank = first.ctypes.data, first[5], first[5].copy()
    del first
    batch.step(np.full(2048, 100))
    second = batch.observe("onehot")
    assert second.ctypes.data != address
    assert (view == blank).all()
    del view
    third = batch.observe("onehot")
    assert third.ctypes.data == address
    assert (third == second).all()


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"encoding": "onehot", "dtype": bool},
        {"encoding": "onehot_density", "channels_last": True},
    ],
)
def test_the_batched_space_is_the_one_that_gymnasium_would_make(form):
    envs = ms.MinesweeperVectorEnv(3, **form)
    assert envs.observation_space == batch_space(envs.single_observation_space, 3)
    assert envs.reset()[0] in envs.observation_space

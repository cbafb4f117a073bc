"""What a vector environment shows and tells of each of its games."""

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from numpy.testing import assert_equal


def twins(**options):
    """A native and a synchronous environment, with games that are lost, won and under way."""
    options |= {"rows": 3, "cols": 5, "mines": 2, "first_click": "any"}
    modes = "vector_entry_point", "sync"
    both = [gym.make_vec("Minesweeper-v0", 64, mode, **options) for mode in modes]
    for envs in both:
        envs.reset(seed=list(range(64)))
        envs.step(np.arange(64) % 15)
    assert len({field.status for field in both[0].batch}) == 3
    return both


@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
def test_call_and_get_attr_give_what_a_sync_vector_env_gives(render_mode):
    ours, theirs = twins(render_mode=render_mode, max_steps=9)
    names = "render action_masks max_steps render_mode action_space observation_space"
    for name in *names.split(), "np_random_seed", "close":
        for ask in "call", "get_attr":
            answers = getattr(ours, ask)(name)
            assert type(answers) is tuple
            assert_equal(answers, getattr(theirs, ask)(name), name)
    assert list(map(str, ours.get_attr("field"))) == list(map(str, theirs.get_attr("field")))
    assert ours.get_attr("spec")[63].id == theirs.get_attr("spec")[63].id
    assert (
        ours.get_attr("metadata")[63]["render_modes"] == ms.MinesweeperEnv.metadata["render_modes"]
    )
    for envs in ours, theirs:
        assert envs.call("configure", mines=4) == (None,) * 64
        envs.reset()
        assert {field.mines for field in envs.get_attr("field")} == {4}


@pytest.mark.parametrize(("name", "cause"), [("step", "one batch"), ("state", "no attribute")])
def test_a_name_that_no_game_has_is_an_attribute_error(name, cause):
    with pytest.raises(AttributeError, match=cause):
        ms.MinesweeperVectorEnv(2).call(name, 0)


def test_a_frame_that_is_held_in_any_way_is_never_drawn_over():
    envs, _ = twins(render_mode="rgb_array")
    frames = envs.render()
    held = [frames[0], frames[1][5:][::2], frames[2].data, frames[3].reshape(-1).view(np.int8)]
    copies, freed = [np.array(each) for each in held], frames[4].ctypes.data
    del frames
    envs.reset()
    later = envs.render()
    assert_equal([np.array(each) for each in held], copies)
    assert freed in {frame.ctypes.data for frame in later}
    assert all(frame.flags.writeable and (frame == later[0]).all() for frame in later)

"""`MinesweeperVecEnv` behaves as Stable-Baselines3's own vector environments do."""

import csv
import pickle

import minesweeper as ms
import numpy as np
import pytest
from minesweeper.sb3 import MinesweeperVecEnv
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.utils import set_random_seed
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor

SIZE = 6
BOARD = {"rows": 4, "cols": 5, "mines": 3}


def with_its_twin(**options):
    """Ours and a `DummyVecEnv` of monitored single environments, about to play the same games."""
    ours = MinesweeperVecEnv(SIZE, **BOARD | options)
    twin = DummyVecEnv([lambda: Monitor(ms.MinesweeperEnv(**BOARD | options))] * SIZE)
    twin._seeds = ours.seed(3)
    return ours, twin


def random_clicks(steps):
    return np.random.default_rng(0).integers(BOARD["rows"] * BOARD["cols"], size=(steps, SIZE))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"encoding": "onehot", "mask_in_info": True},
        {"no_guess": True},
        {"mines": (2, 5), "rewards": {"blunder": -2, "risk": -1}},
        {
            "pool": ms.MinefieldBatch(9, **BOARD | {"mines": (1, 3)}, seed=0, first_click="any"),
            "mines": None,
        },
        {"mines": (2, 5), "encoding": "onehot_density", "mask_in_info": True},
        {"first_click": "any", "flood": False, "rewards": {"safe": 0.25}},
    ],
)
def test_it_yields_what_a_dummy_vec_env_does(options):
    ours, twin = with_its_twin(max_steps=8, **options)
    assert (ours.observation_space, ours.action_space) == (
        twin.observation_space,
        twin.action_space,
    )
    np.testing.assert_array_equal(ours.reset(), twin.reset(), strict=True)
    np.testing.assert_equal(ours.reset_infos, twin.reset_infos)
    endings = set()
    # Compared only after the last step, so that anything overwritten since would show.
    for (*arrays, infos), (*expected, expected_infos) in [
        (ours.step(actions), twin.step(actions)) for actions in random_clicks(300)
    ]:
        for array, expected_array in zip(arrays, expected, strict=True):
            np.testing.assert_array_equal(array, expected_array, strict=True)
        for info, expected_info in zip(infos, expected_infos, strict=True):
            if "episode" in expected_info:
                episode, expected_episode = info.pop("episode"), expected_info.pop("episode")
                assert episode["l"] == expected_episode["l"]
                assert episode["r"] == pytest.approx(expected_episode["r"], abs=1e-6)
                endings.add((info["is_success"], info["TimeLimit.truncated"]))
            np.testing.assert_equal(info, expected_info)
        assert len(set(map(id, infos))) == SIZE
    assert endings >= {(False, False), (False, True)}
    assert (True, False) in endings or not ours.batch.flood
    assert is_masking_supported(ours)
    np.testing.assert_array_equal(get_action_masks(ours), get_action_masks(twin), strict=True)


def test_configure_changes_the_games_to_come():
    for env in with_its_twin():
        env.env_method("configure", mines=(5, 5))
        env.set_options({"mines": 2})
        with pytest.raises(ValueError, match="configure"):
            env.reset()
        env.set_options(None)
        env.reset()
        assert [info["mines"] for info in env.reset_infos] == [5] * SIZE


def test_a_win_on_the_last_step_is_not_truncated():
    env = MinesweeperVecEnv(1, mines=0, max_steps=1)
    env.reset()
    _, _, dones, [info] = env.step([0])
    assert (dones[0], info["is_success"], info["TimeLimit.truncated"]) == (True, True, False)


def test_a_seed_picks_the_batchs_games_for_one_reset():
    env = MinesweeperVecEnv(SIZE, seed=5)
    env.reset()
    first = ms.MinefieldBatch(SIZE, seed=5).seeds.tolist()
    assert env.batch.seeds.tolist() == first
    env.reset()
    assert not set(env.batch.seeds) & set(first)
    assert env.seed(5) == first
    assert not set(env.seed(6)) & set(first)
    assert env.seed() != env.seed()


def test_no_seed_follows_numpys_own():
    drawn = []
    for _ in range(2):
        set_random_seed(1)
        drawn.append(MinesweeperVecEnv(SIZE).seed(None))
    assert drawn[0] == drawn[1]


def test_a_reset_forgets_the_return_so_far():
    env = MinesweeperVecEnv(1, seed=0, flood=False, max_steps=2, rewards={"progress": 0, "safe": 1})
    for clicks in [40], [40, 41]:
        env.reset()
        infos = [env.step([click])[3][0] for click in clicks]
    assert (infos[-1]["episode"]["r"], infos[-1]["episode"]["l"]) == (2, 2)


def test_wrappers_work(tmp_path):
    env = MinesweeperVecEnv(SIZE, **BOARD, seed=0, encoding="onehot")
    env = VecMonitor(env, str(tmp_path), info_keywords=("is_success",))
    env = VecFrameStack(env, 2, channels_order="first")
    assert env.reset().shape == (SIZE, 20, 4, 5)
    steps = [env.step(actions) for actions in random_clicks(100)]
    ended = [info for *_, infos in steps for info in infos if "episode" in info]
    assert {info["terminal_observation"].shape for info in ended} == {(20, 4, 5)}
    assert get_action_masks(env).shape == (SIZE, 20)
    env.close()
    log = csv.DictReader((tmp_path / "monitor.csv").read_text().splitlines()[1:])
    assert [row["is_success"] for row in log] == [str(info["is_success"]) for info in ended]


def test_calls_for_some_of_the_games():
    env = MinesweeperVecEnv(SIZE, **BOARD, seed=0, render_mode="ansi")
    env.reset()
    env.step(np.arange(SIZE))
    masks = env.action_masks()
    np.testing.assert_equal(env.env_method("action_masks", indices=[4, 1]), [masks[4], masks[1]])
    assert env.env_method("render", indices=2) == [str(env.batch[2])]
    assert env.get_attr("render_mode", [0, 1]) == ["ansi", "ansi"]
    assert not env.has_attr("compute_reward")


def test_rendering(capsys):
    pictures = []
    for env in with_its_twin(render_mode="rgb_array"):
        env.reset()
        env.step(np.arange(SIZE))
        pictures.append(env.render())
    assert pictures[0].ndim == 3
    np.testing.assert_array_equal(*pictures)
    MinesweeperVecEnv(2, rows=1, cols=3, mines=0, render_mode="human").reset()
    assert capsys.readouterr().out == "...\n\n...\n\n"


def test_a_pickled_copy_plays_on_alike():
    env = MinesweeperVecEnv(SIZE, **BOARD, seed=0)
    env.reset()
    env.step(np.arange(SIZE))
    twin = pickle.loads(pickle.dumps(env))
    for actions in random_clicks(20):
        np.testing.assert_equal(env.step(actions)[:3], twin.step(actions)[:3])


@pytest.mark.parametrize(
    ("misuse", "error", "cause"),
    [
        (lambda env: env.step([0, 81]), IndexError, "81"),
        (lambda env: env.step([0]), ValueError, "shape"),
        (lambda env: env.step_wait(), RuntimeError, "step_async"),
        (lambda env: env.seed(-1), ValueError, "seed"),
        (lambda env: env.set_attr("mines", 5), AttributeError, "make a new"),
        (lambda env: env.env_method("reset"), AttributeError, "no method 'reset'"),
        (lambda _: MinesweeperVecEnv(2, autoreset="next_step"), TypeError, "same step"),
        (lambda _: MinesweeperVecEnv(2, encoding="rgb"), ValueError, "encoding"),
        (lambda _: MinesweeperVecEnv(2, width=5), TypeError, "width"),
    ],
)
def test_misuse_is_named_and_changes_nothing(misuse, error, cause):
    env = MinesweeperVecEnv(2)
    env.reset()
    with pytest.raises(error, match=cause):
        misuse(env)
    assert not env.batch.steps.any()

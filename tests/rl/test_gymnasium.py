"""The environments, against Gymnasium's own checks and its SyncVectorEnv."""

import copy

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from support.helpers import careful_actions, describe

SHAPES = {
    "Minesweeper-v0": (9, 9, 10),
    "Minesweeper-Beginner-v0": (9, 9, 10),
    "Minesweeper-Intermediate-v0": (16, 16, 40),
    "Minesweeper-Expert-v0": (16, 30, 99),
}
OTHER_OPTIONS = {
    "encoding": "onehot",
    "mask_in_info": True,
    "first_click": "any",
    "rewards": {"safe": 0.3, "loss": -2},
    "max_steps": 5,
}
POOL = ms.MinefieldBatch(7, rows=5, cols=6, mines=(2, 5), seed=0, first_click="any")


def assert_identical(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs:
            assert_identical(ours[key], theirs[key])
    elif isinstance(theirs, tuple) or (isinstance(theirs, np.ndarray) and theirs.dtype == object):
        for pair in zip(ours, theirs, strict=True):
            assert_identical(*pair)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("options", [{}, OTHER_OPTIONS])
@pytest.mark.parametrize("env_id", SHAPES)
def test_check_env_passes_without_a_warning(env_id, options):
    env = gym.make(env_id, **options).unwrapped
    check_env(env)
    assert (*env.field.shape, env.field.mines) == SHAPES[env_id]
    envs = gym.make_vec(env_id, 2, **options)
    assert isinstance(envs, ms.MinesweeperVectorEnv)
    assert envs.single_observation_space == env.observation_space
    assert envs.autoreset_mode is envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    "options",
    [
        {"max_steps": 6},
        OTHER_OPTIONS,
        {"max_episode_steps": 4},
        {"mines": (2, 6), "max_steps": 6, "rewards": {"blunder": -2, "risk": -1}, "no_guess": True},
        {"pool": POOL, "mines": None, "max_episode_steps": 4, "mask_in_info": True},
        {"mines": (2, 6), "max_steps": 6, "encoding": "onehot_density"},
    ],
    ids=lambda options: " ".join(options),
)
def test_the_native_env_equals_a_sync_vector_env(mode, options):
    options = {"rows": 5, "cols": 6, "mines": 4, **options}
    native = gym.make_vec("Minesweeper-v0", 12, autoreset_mode=mode, threads=2, **options)
    sync = gym.make_vec("Minesweeper-v0", 12, "sync", {"autoreset_mode": mode}, **options)
    assert (native.observation_space, native.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    rng = np.random.default_rng(0)
    seeds = list(range(100, 112))
    assert_identical(native.reset(seed=seeds), sync.reset(seed=seeds))
    kept, wins, truncations = [], 0, 0
    for turn in range(120):
        if turn in (60, 90):
            setting = {"pool": POOL[:3]} if turn == 60 else {"mines": 3}
            native.configure(**setting)
            sync.call("configure", **setting)
        actions = careful_actions(native.batch, rng)
        ours, theirs = native.step(actions), sync.step(actions)
        observations, rewards, terminated, truncated, info = ours
        assert_identical((observations, rewards.astype(float), *ours[2:]), theirs)
        assert observations in native.observation_space
        assert (native.action_masks() == sync.call("action_masks")).all()
        kept.append((ours, copy.deepcopy(ours)))
        wins += info.get("final_info", info)["is_success"].sum()
        truncations += truncated.sum()

        mask = terminated | truncated if mode is AutoresetMode.DISABLED else rng.random(12) < 0.02
        if mask.any():
            seed = [turn, None] * 6 if turn % 2 else None
            resets = (
                envs.reset(seed=seed, options={"reset_mask": mask}) for envs in (native, sync)
            )
            assert_identical(*resets)
    assert wins > 0
    assert truncations > 0
    for results, as_they_were in kept:
        assert_identical(results, as_they_were)


@pytest.mark.parametrize(
    "options", [{"mines": (5, 20), "encoding": "onehot_density"}, {"pool": POOL}]
)
def test_check_env_passes_with_chosen_games(options):
    check_env(gym.make("Minesweeper-v0", **options).unwrapped)


@pytest.mark.parametrize("env_id", [*SHAPES, "Minesweeper-Text-v0"])
def test_a_pool_overrides_an_ids_size_but_not_the_callers(env_id):
    assert gym.make(env_id, pool=POOL).unwrapped.field.shape == (5, 6)
    assert gym.make_vec(env_id, 2, pool=POOL).num_envs == 2
    for make in gym.make, gym.make_vec:
        with pytest.raises(ValueError, match="rows=9 contradicts the pool"):
            make(env_id, pool=POOL, rows=9)


def test_the_single_env_plays_the_seeds_game():
    env, field = gym.make("Minesweeper-v0", mask_in_info=True), ms.Minefield(seed=7)
    first, info = env.reset(seed=7)
    env.action_space.seed(0)
    terminated = False
    while not terminated:
        action = env.action_space.sample(mask=info["action_mask"])
        observation, _, terminated, _, info = env.step(action)
        field.reveal(*divmod(action, 9))
        assert (observation == field.counts).all()
    assert describe(env.unwrapped.field) == describe(field)
    assert (first == -1).all()
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)


def test_a_step_after_truncation_needs_a_reset():
    env = ms.MinesweeperEnv(max_steps=2)
    env.reset(seed=0)
    env.step(0)
    assert env.step(0)[1:4] == (pytest.approx(-0.1), False, True)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(1)


def test_one_integer_seeds_the_vector_env_as_it_does_a_batch():
    envs = gym.make_vec("Minesweeper-v0", 5, autoreset_mode="same_step")
    envs.reset(seed=3)
    assert (envs.unwrapped.batch.seeds == ms.MinefieldBatch(5, seed=3).seeds).all()
    assert envs.np_random_seed == 3


def test_episode_statistics_add_up():
    envs = gym.make_vec("Minesweeper-v0", 8, mines=0)
    envs = gym.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    assert envs.step(envs.action_space.sample())[4]["episode"]["r"].tolist() == [2.0] * 8


def test_same_step_statistics_are_right_or_refused():
    envs = gym.make_vec("Minesweeper-v0", 8, mines=0, autoreset_mode="same_step")
    envs = gym.vector.VectorWrapper(gym.wrappers.vector.RecordEpisodeStatistics(envs))
    if gym.__version__.startswith(("1.2.", "1.3.")):
        with pytest.raises(ValueError, match="drops the first step"):
            envs.reset()
        return
    envs.reset()
    for _ in range(2):
        assert envs.step([0] * 8)[4]["episode"]["r"].tolist() == [2.0] * 8


def test_text_rendering(capsys):
    options = {"rows": 1, "cols": 3, "mines": 0}
    for mode, frame, printed in ("ansi", "000", ""), ("human", None, "...\n\n000\n\n"):
        env = gym.make("Minesweeper-v0", render_mode=mode, **options).unwrapped
        envs = gym.make_vec("Minesweeper-v0", 1, render_mode=mode, **options)
        for each, action, expected in (env, 0, frame), (envs, [0], frame and (frame,)):
            capsys.readouterr()
            each.reset()
            each.step(action)
            assert capsys.readouterr().out == printed
            assert each.render() == expected


def test_pixels_tell_every_symbol_apart_and_show_no_hidden_mine():
    env = ms.MinesweeperEnv(24, 24, 300, first_click="any", flood=False, render_mode="rgb_array")
    tiles = {}
    for seed in range(6):
        env.reset(seed=seed)
        field, mines = env.field, env.field.peek_mines()
        field.flag(0, 0)
        for cell in [*np.argwhere(~mines)[10:], np.argwhere(mines)[-1]]:
            field.reveal(*cell)
        image = env.render()
        assert (image.shape, image.dtype) == ((576, 576, 3), np.uint8)
        cells = image.reshape(24, 24, 24, 24, 3).swapaxes(1, 2).reshape(576, -1)
        for symbol, tile in zip(str(field).replace("\n", ""), cells, strict=True):
            assert tiles.setdefault(symbol, tile.tobytes()) == tile.tobytes()
    assert len(set(tiles.values())) == len("012345678.F!")


def test_pixels_of_a_huge_board_are_bounded():
    envs = ms.MinesweeperVectorEnv(2, rows=3, cols=2000, render_mode="rgb_array")
    assert [image.shape for image in envs.render()] == [(6, 4000, 3)] * 2


def test_a_seed_of_any_size_starts_a_game():
    env, envs = ms.MinesweeperEnv(), ms.MinesweeperVectorEnv(4)
    seeds, dealt = [2**63 - 1, 2**63, 2**64 - 1, 2**200], []
    for seed in seeds:
        env.reset(seed=seed)
        dealt.append(env.field.seed)
        assert env.np_random_seed == seed
    # Users rely on these in every release.
    assert dealt[:2] == [2**63 - 1, 3187173722737235699]
    assert len(set(dealt)) == 4
    envs.reset(seed=seeds)
    assert envs.batch.seeds.tolist() == dealt
    envs.reset(seed=2**63)
    assert np.array_equal(envs.batch.seeds, ms.MinefieldBatch(4, seed=dealt[1]).seeds)

"""The option `start`: each new game is shown with its first click made."""

import collections
import pickle

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe_batch

# The click ends many games on these boards: it wins on the first, and loses on the second.
SPARSE = {"rows": 5, "cols": 6, "mines": (0, 3)}
UNPROTECTED = {"rows": 4, "cols": 4, "mines": 8, "first_click": "any"}
BOARDS = [
    SPARSE,
    UNPROTECTED,
    SPARSE | {"no_guess": True},
    {"level": "expert", "max_steps": 2},
    {"rows": 25, "cols": 40, "mines": 150, "first_click": "safe"},
    {"luck": False, "mines": 30},
]


@pytest.mark.parametrize("board", BOARDS)
def test_a_game_is_the_first_from_its_seed_that_outlives_the_click(board):
    started = ms.MinefieldBatch(60, seed=1, start=(1, 2), **board)
    expected = ms.MinefieldBatch(60, seed=1, **board)
    for game in range(60):
        while True:
            field = expected[game]
            field.reveal(1, 2)
            if not field.done:
                break
            expected.reset(mask=np.arange(60) == game)
        assert (started.seeds[game], str(started[game])) == (field.seed, str(field))
    assert not started.steps.any()


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("start", [(1, 2), "random"])
@pytest.mark.parametrize(
    "mode", [gym.vector.AutoresetMode.NEXT_STEP, gym.vector.AutoresetMode.SAME_STEP]
)
def test_the_batch_and_the_single_environment_agree(board, start, mode):
    options, size = board | {"start": start}, 19
    singles = gym.vector.SyncVectorEnv(
        [lambda: ms.MinesweeperEnv(**options)] * size, autoreset_mode=mode
    )
    native = ms.MinesweeperVectorEnv(size, autoreset_mode=mode, threads=2, **options)
    seeds, endings = list(range(size)), 0
    assert np.array_equal(singles.reset(seed=seeds)[0], native.reset(seed=seeds)[0])
    for actions in np.random.default_rng(0).integers(native.single_action_space.n, size=(25, size)):
        expected, step = singles.step(actions), native.step(actions)
        assert all(map(np.array_equal, expected[:4], step[:4]))
        assert (step[0] >= 0).any(axis=(1, 2)).all()
        endings += (step[2] | step[3]).sum()
        twin = pickle.loads(pickle.dumps(native.batch))
        assert (describe_batch(twin), twin.start) == (describe_batch(native.batch), start)
    assert endings > 10


def test_the_random_cell_is_uniform_and_pinned_by_the_seed():
    batch = ms.MinefieldBatch(
        6000, rows=2, cols=3, mines=1, first_click="safe", flood=False, start="random", seed=0
    )
    cells = batch.revealed.reshape(6000, -1).argmax(axis=1)
    assert all(900 < count < 1100 for count in collections.Counter(cells.tolist()).values())
    # Users rely on these in every release.
    assert cells[:12].tolist() == [4, 4, 1, 3, 2, 0, 2, 2, 0, 3, 0, 3]


def test_the_click_is_unpaid_and_uncounted_but_is_a_move():
    env = ms.MinesweeperEnv(start=(4, 4), max_steps=1)
    board, _ = env.reset(seed=4)
    assert ((board >= 0).sum(), env.field.moves) == (43, (("reveal", 4, 4),))
    step = env.play(40)
    assert (step.reward, step.length, step.truncated) == (np.float32(-0.1), 1, True)


@pytest.mark.parametrize(
    "policy", ["fast", lambda boards: (boards < 0).reshape(len(boards), -1).argmax(1)]
)
def test_a_trial_counts_the_games_that_the_click_ends(policy):
    assert ms.evaluate(policy, games=10, mines=0, start="random").wins == 10
    episodes = ms.collect(policy, games=200, start="random", **UNPROTECTED)
    lengths = np.diff([*episodes.starts, len(episodes.actions)])
    assert 70 < (lengths == 1).sum() < 130
    started = ms.MinefieldBatch(200, seed=0, start="random", **UNPROTECTED)
    outlived = lengths > 1
    assert np.array_equal(episodes.counts[episodes.starts[outlived] + 1], started.counts[outlived])


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"mines": 0, "start": "random"}, ValueError, "leaving none to play"),
        ({"mines": 72, "start": (4, 4)}, ValueError, "leaving none to play"),
        ({"rows": 4096, "cols": 4096, "mines": 0, "start": (0, 0)}, ValueError, "none to play"),
        ({"start": (9, 0)}, IndexError, "outside the 9x9 board"),
        ({"start": "corner"}, ValueError, 'a \\(row, col\\) or "random"'),
        ({"start": 40}, TypeError, "start must be a"),
        ({"start": (0, 0), "pool": ms.puzzles(1)}, ValueError, "cannot go with a pool"),
    ],
)
def test_bad_starts_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        ms.MinefieldBatch(1, **options)


def test_configure_cannot_leave_a_start_with_no_games():
    batch = ms.MinefieldBatch(1, start=(4, 4))
    for source in {"mines": 0}, {"pool": ms.puzzles(1)}:
        with pytest.raises(ValueError, match="start"):
            batch.configure(**source)
    assert batch.mines == 10

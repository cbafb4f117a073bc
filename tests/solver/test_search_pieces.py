"""`batch.outcomes`, `batch.tiers` and `batch.open_safe`: what a search is built from."""

import math
import pickle
import sys
from fractions import Fraction

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import fitting, numbers
from support.helpers import describe_batch, fixed, run_python

EXPERT = {"rows": 16, "cols": 30, "mines": 99}


def random_hidden(batch, rng, among=True):
    masks = batch.action_masks() & among
    return np.argmax(masks * (1 + rng.random(masks.shape)), axis=1)


def under_way(size, steps, **options):
    """Games after some lucky clicks, without those that the clicks have won."""
    batch, rng = (
        ms.MinefieldBatch(size, seed=1, autoreset="disabled", **options),
        np.random.default_rng(0),
    )
    for _ in range(steps):
        batch.step(random_hidden(batch, rng, ~batch.peek_mines().reshape(size, -1)))
    return batch[np.flatnonzero(~batch.done)]


def scattered_game(rng, shape, most_hidden=12):
    """Mines and other hidden cells in a few columns of the board, with all the rest open."""
    cells = [(row, col) for row, col in np.ndindex(shape) if col < 6 or col >= shape[1] - 2]
    hidden, layout = np.zeros(shape, bool), np.zeros(shape, bool)
    chosen = rng.permutation(cells)[: rng.integers(2, most_hidden + 1)]
    hidden[tuple(chosen.T)] = True
    layout[tuple(chosen[: rng.integers(len(chosen))].T)] = True
    return ms.Minefield.from_mines(layout, revealed=~hidden, flood=False)


def clones(field, size):
    return ms.MinefieldBatch(size, pool=[field], autoreset="disabled")


# The last is too wide for the small-board solver.
@pytest.mark.parametrize("shape", [(1, 14), (3, 5), (4, 4), (5, 6), (2, 30), (2, 33)])
def test_outcomes_equal_brute_force(shape):
    rng = np.random.default_rng(shape)
    for _ in range(40):
        field = scattered_game(rng, shape)
        layouts, hidden = fitting(field.counts, field.mines), np.flatnonzero(~field.revealed)
        shown = np.where(layouts, 9, numbers(layouts)).reshape(len(layouts), -1)[:, hidden]
        expected = (shown[..., None] == np.arange(10)).mean(axis=0)
        outcomes = clones(field, len(hidden)).outcomes(hidden)
        np.testing.assert_allclose(outcomes, expected, rtol=1e-12, atol=0)


@pytest.mark.parametrize(
    "board",
    [EXPERT, {"rows": 9, "cols": 9, "mines": (10, 30)}, {"rows": 20, "cols": 40, "mines": 170}],
)
def test_outcomes_in_real_games_equal_exact_counts(board):
    batch = under_way(24, 12, **board)
    before, actions = describe_batch(batch), random_hidden(batch, np.random.default_rng(1))
    outcomes, risks = batch.outcomes(actions), batch.probabilities().reshape(len(batch), -1)
    assert (outcomes.dtype, outcomes.shape) == (np.float64, (len(batch), 10))
    assert describe_batch(batch) == before
    np.testing.assert_allclose(outcomes.sum(axis=1), 1, rtol=1e-14)
    for index, action in enumerate(actions):
        position = batch[index].position
        assert outcomes[index, 9] == risks[index, action]
        for number in range(9):
            counts = position.counts.copy()
            counts.flat[action] = number
            try:
                layouts = ms.Position(counts, position.mines).count_layouts()
            except ms.InconsistentPositionError:
                layouts = 0
            expected = float(Fraction(layouts, position.count_layouts()))
            assert outcomes[index, number] == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("side", "mines"), [(5, 7), (5, 1), (3, 8), (600, 70_000)])
@pytest.mark.parametrize("first_click", ["safe", "any"])
def test_outcomes_of_a_first_click_follow_its_protection(side, mines, first_click):
    batch = ms.MinefieldBatch(1, rows=side, cols=side, mines=mines, first_click=first_click)
    others, risk = side**2 - 1, mines / side**2 if first_click == "any" else 0
    ways = [
        math.comb(8, n) * math.perm(mines, n) * math.perm(others - mines, 8 - n) for n in range(9)
    ]
    expected = [(1 - risk) * way / math.perm(others, 8) for way in ways] + [risk]
    np.testing.assert_allclose(batch.outcomes([side + 1])[0], expected, rtol=1e-13, atol=0)


@pytest.mark.parametrize("no_guess", [False, True])
def test_an_opening_always_shows_0(no_guess):
    assert ms.MinefieldBatch(1, no_guess=no_guess).outcomes([40]).tolist() == [[1] + [0] * 9]


def test_outcomes_refuse_a_click_that_has_none():
    batch = clones(fixed("..* ... *..", flood=False), 3)
    batch.step([3, 1, 2])
    before = describe_batch(batch)
    for actions, error, message in [
        ([1, 1, 1], ValueError, r"action 1 for game 1 clicks \(0, 1\), which is already open"),
        ([1, 0, 1], ms.GameOverError, "game 2 is over"),
        ([1, 0], ValueError, r"shape \(3,\)"),
        ([[1, 0, 1]], ValueError, r"shape \(3,\)"),
        ([1, 9, 1], IndexError, "action 9 for game 1 is outside"),
    ]:
        with pytest.raises(error, match=message):
            batch.outcomes(actions)
    assert describe_batch(batch) == before
    assert batch[~batch.done].outcomes([1, 0]).shape == (2, 10)


def test_a_truncated_game_is_finished_too():
    batch = ms.MinefieldBatch(1, max_steps=1, autoreset="disabled", seed=0, **EXPERT)
    batch.step([100])
    with pytest.raises(ms.GameOverError):
        batch.outcomes(batch.action_masks().argmax(axis=1))
    assert batch.open_safe().tolist() == [0]


def test_tiers_are_those_of_each_position():
    batch = under_way(60, 6, rows=7, cols=8, mines=(8, 16))
    batch.step(random_hidden(batch, np.random.default_rng(0)))
    batch.reset(mask=np.arange(len(batch)) == 0)
    tiers = batch.tiers()
    assert tiers.dtype == np.int8
    assert batch.done.any()
    assert set(np.unique(tiers)) == {0, 1, 2, 3, 4}
    np.testing.assert_array_equal(tiers, [batch[i].position.tiers() for i in range(len(batch))])


@pytest.mark.parametrize(
    "board",
    [
        {"rows": 6, "cols": 6, "mines": (3, 9)},
        {"rows": 9, "cols": 9, "mines": 12, "flood": False},
        {"rows": 4, "cols": 35, "mines": 14},
    ],
)
def test_open_safe_opens_what_clicking_every_safe_cell_would(board):
    batch = under_way(40, 1, **board)
    fields, was_open = [batch[i] for i in range(len(batch))], batch.revealed.sum(axis=(1, 2))
    for field in fields:
        while len(safe := np.argwhere((field.position.probabilities() == 0) & ~field.revealed)):
            for cell in safe:
                field.reveal(*cell)
    counts, revealed, opened = batch.counts, batch.revealed, batch.open_safe()
    np.testing.assert_array_equal(counts, [field.counts for field in fields])
    np.testing.assert_array_equal(revealed, [field.revealed for field in fields])
    assert opened.dtype == np.int64
    assert opened.tolist() == (revealed.sum(axis=(1, 2)) - was_open).tolist()
    assert batch.won.tolist() == batch.done.tolist() == [field.done for field in fields]
    assert 0 < batch.won.sum() < len(batch)
    assert (batch.steps == 1).all()
    assert len(batch.finished()[0]) == 0
    assert not batch.open_safe().any()


def test_a_game_that_open_safe_won_stays_won():
    batch = under_way(8, 1, no_guess=True, **EXPERT)
    batch.open_safe()
    for same in batch, batch.copy(), pickle.loads(pickle.dumps(batch)):
        rewards, terminated, _ = same.step(np.zeros(8, int))
        assert same.won.all()
        assert terminated.all()
        assert not rewards.any()
        assert same[0].status is ms.Status.WON


@pytest.mark.parametrize("first_click", ["opening", "safe", "any"])
def test_open_safe_leaves_a_blank_game_alone(first_click):
    batch = ms.MinefieldBatch(2, mines=0, first_click=first_click, autoreset="disabled")
    assert batch.open_safe().tolist() == [0, 0]
    assert not batch.revealed.any()


@pytest.mark.parametrize("autoreset", ["same_step", "next_step"])
def test_open_safe_needs_autoreset_disabled(autoreset):
    batch = ms.MinefieldBatch(4, autoreset=autoreset, seed=0)
    batch.step([40] * 4)
    before = describe_batch(batch)
    with pytest.raises(ValueError, match=f'needs autoreset="disabled", not "{autoreset}"'):
        batch.open_safe()
    assert describe_batch(batch) == before


def test_threads_make_no_difference():
    results = []
    for threads in 1, 3:
        batch = under_way(100, 4, threads=threads, **EXPERT)
        outcomes = batch.outcomes(random_hidden(batch, np.random.default_rng(0)))
        results.append([outcomes, batch.tiers(), batch.open_safe(), batch.counts])
    for one, other in zip(*results, strict=True):
        np.testing.assert_array_equal(one, other)


def test_a_game_beyond_the_limit_raises_with_no_game_changed():
    layout, lattice = np.random.default_rng(0).random((80, 80)) < 0.5, np.zeros((80, 80), bool)
    lattice[1::2, 1::2] = True
    easy = ms.Minefield.from_mines(np.eye(80, dtype=bool), flood=False)
    easy.reveal(0, 79)
    batch = clones(easy, 2)
    batch[1] = ms.Minefield.from_mines(layout & ~lattice, revealed=lattice, flood=False)
    before = batch.counts.copy()
    with pytest.raises(ms.SolverLimitError):
        batch.open_safe()
    np.testing.assert_array_equal(batch.counts, before)


def test_ctrl_c_stops_open_safe_with_no_game_changed():
    printed = run_python("""
        import _thread, threading, minesweeper as ms
        board = {"rows": 500, "cols": 500, "mines": 30_000}
        batch = ms.MinefieldBatch(200, seed=0, autoreset="disabled", threads=1, **board)
        batch.step([5050] * 200)
        before = batch.counts.copy()
        threading.Timer(0.1, _thread.interrupt_main).start()
        try:
            batch.open_safe()
        except KeyboardInterrupt:
            print("stopped", (batch.counts == before).all())
    """)
    assert printed == "stopped True"


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space as Linux does")
def test_a_result_too_large_for_the_memory_is_a_memory_error():
    failures = run_python("""
        import resource, numpy as np, minesweeper as ms
        batch = ms.MinefieldBatch(300_000, autoreset="disabled", threads=1)
        actions = np.full(len(batch), 40)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 8_000_000,) * 2)
        for call in lambda: batch.outcomes(actions), batch.tiers, batch.open_safe:
            try:
                call()
            except MemoryError:
                print("x", end="")
    """)
    assert failures == "xxx"

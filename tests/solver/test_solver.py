"""Probabilities, layout counts and samples are exact."""

import collections
import copy
import json
import math
import pickle

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import fitting, grid, numbers, random_position, tangled_field
from support.helpers import careful_actions, fixed, interrupted
from support.paths import FIXTURES, REFERENCE

OWN_POSITIONS = FIXTURES / "positions.jsonl"
ALL_POSITIONS = REFERENCE / "positions.jsonl"


@pytest.mark.parametrize("path", [OWN_POSITIONS, ALL_POSITIONS], ids=["own", "all"])
def test_reference_positions(path):
    if path == ALL_POSITIONS and not path.exists():
        pytest.skip("the full set of reference positions is not beside this checkout")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    assert len({case["kind"] for case in cases}) == 6
    for case in cases:
        position = ms.Position(grid(" ".join(case["grid"])), case["mines"])
        np.testing.assert_allclose(position.probabilities(), case["probabilities"], 0, 1e-9)
        assert position.count_layouts() == int(case["layouts"])


def test_random_positions_match_brute_force():
    rng = np.random.default_rng(1)
    impossible = 0
    for _ in range(1500):
        counts, mines = random_position(rng)
        # A third are tampered with, which makes most of those impossible.
        if rng.random() < 0.15:
            mines = max(0, mines + int(rng.integers(-2, 3)))
        elif rng.random() < 0.2:
            counts[tuple(rng.integers(counts.shape))] = rng.integers(0, 4)
        layouts = fitting(counts, mines)
        if len(layouts) == 0:
            impossible += 1
            for question in "probabilities", "count_layouts", "hint", "best_move":
                with pytest.raises(ms.InconsistentPositionError):
                    getattr(ms.Position(counts, mines), question)()
            with pytest.raises(ms.InconsistentPositionError):
                ms.Position(counts, mines).sample(1)
            continue
        position, expected = ms.Position(counts, mines), layouts.mean(axis=0)
        found = position.probabilities()
        np.testing.assert_allclose(found, expected, 0, 1e-12)
        assert ((found == 0) == (expected == 0)).all()
        assert ((found == 1) == (expected == 1)).all()
        assert position.count_layouts() == len(layouts)
    assert impossible > 100


def test_samples_are_uniform_over_the_layouts_that_fit():
    rng = np.random.default_rng(2)
    for seed in range(40):
        counts, mines = random_position(rng)
        layouts = {layout.tobytes() for layout in fitting(counts, mines)}
        samples = ms.Position(counts, mines).sample(60 * len(layouts), seed)
        seen = collections.Counter(sample.tobytes() for sample in samples)
        assert set(seen) == layouts
        chi_square = sum((count - 60) ** 2 / 60 for count in seen.values())
        assert chi_square < len(layouts) + 6 * math.sqrt(2 * len(layouts))


def test_samples_follow_their_seed():
    position = ms.Position(grid("1.... ..... ..2.."), 4)
    assert (position.sample(9, seed=3) == position.sample(9, seed=3)).all()
    assert (position.sample(9, seed=3) != position.sample(9, seed=4)).any()
    assert position.sample(0).shape == (0, 3, 5)


def test_a_huge_blank_board():
    position = ms.Position(np.full((1000, 1000), -1, np.int8), 20_000)
    np.testing.assert_allclose(position.probabilities(), 0.02, 1e-12)
    assert position.count_layouts() == math.comb(10**6, 20_000)
    assert position.sample(1, seed=0).sum() == 20_000


def test_a_position_with_more_layouts_than_a_float_can_count():
    rng = np.random.default_rng(3)
    layout = rng.random((150, 150)) < 0.2
    counts = np.where(~layout & (rng.random(layout.shape) < 0.04), numbers(layout), -1)
    position = ms.Position(counts, layout.sum())
    probabilities, total = position.probabilities(), position.count_layouts()
    assert probabilities.sum() == pytest.approx(layout.sum(), abs=1e-6)
    for sample in position.sample(3, seed=0):
        assert sample.sum() == layout.sum()
        assert (numbers(sample) == counts)[counts >= 0].all()
    # A cell is safe in just the layouts in which it shows some number.
    cell = tuple(np.argwhere((probabilities > 0.3) & (probabilities < 0.4))[0])
    safe = 0
    for number in range(9):
        counts[cell] = number
        try:
            safe += ms.Position(counts, layout.sum()).count_layouts()
        except ms.InconsistentPositionError:
            continue
    assert probabilities[cell] == pytest.approx(1 - safe / total, abs=1e-9)


@pytest.mark.parametrize(
    ("counts", "mines", "message"),
    [
        ([[9, -1]], 1, r"\(0, 0\) is 9"),
        ([[-1, -2]], 1, r"\(0, 1\) is -2"),
        (grid("4.. ... ..."), 5, r"the 4 at \(0, 0\) has room for only 3"),
        (grid("1.. ... ..."), 9, "mines=9 is too many"),
        (grid("1.. ... ..."), 7, "mines=7 is too many: .* at most 6"),
        (grid("3.. ... ..."), 2, "mines=2 is too few: .* at least 3"),
        (grid("0.1"), 1, r"number at \(0, [02]\)"),
    ],
)
def test_impossible_positions_say_why(counts, mines, message):
    with pytest.raises(ms.InconsistentPositionError, match=message):
        ms.Position(counts, mines).probabilities()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ms.Position([1, -1], 1), ValueError, "counts must have shape"),
        (lambda: ms.Position([[1.0, -1]], 1), TypeError, "counts must be integers"),
        (lambda: ms.Position([[1, -1]], -1), ValueError, "mines must be"),
        (lambda: ms.Position([[-1, -1]], 1, first_click="opening"), ValueError, "not fit"),
        (lambda: ms.Position([[1, -1]], 1).sample(-1), ValueError, "n must be"),
        (lambda: ms.Position([[1, -1]], 1).sample(2**62), ValueError, "n must be"),
        (lambda: ms.Position([[1, -1]], 1).hint([True]), ValueError, "known_mines"),
        (lambda: ms.Position([[1, -1]], 1).best_move("good"), ValueError, "strength"),
        (lambda: ms.Position([[1, -1]], 1).best_move(), ms.GameOverError, "no move left"),
        (lambda: ms.MinefieldBatch(1).probabilities("zero"), ValueError, "on_limit"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_position_is_a_snapshot_without_flags():
    field = fixed("*.. ... ..*")
    field.reveal(1, 1)
    field.flag(0, 1)
    position = field.position
    field.reveal(1, 0)
    position.counts[:] = 0
    assert (str(position), position.mines) == ("...\n.2.\n...", 2)
    assert position != field.position
    pickles = [pickle.dumps(position, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in copy.deepcopy(position), *map(pickle.loads, pickles):
        assert (twin, hash(twin)) == (position, hash(position))


def test_a_protected_first_click_has_no_risk():
    for rule, risk in ("opening", 0), ("safe", 0), ("any", 10 / 81):
        position = pickle.loads(pickle.dumps(ms.Minefield(first_click=rule).position))
        np.testing.assert_allclose(position.probabilities(), risk)


@pytest.mark.parametrize("autoreset", ["same_step", "next_step", "disabled"])
def test_a_batch_answers_as_its_games_do(autoreset):
    batch = ms.MinefieldBatch(24, rows=6, cols=7, mines=8, seed=0, autoreset=autoreset, threads=3)
    rng = np.random.default_rng(4)
    for _ in range(12):
        batch.step(careful_actions(batch, rng))
        answers = zip(batch, batch.probabilities(), batch.best_moves("fast"), strict=True)
        for field, probabilities, action in answers:
            assert (probabilities == field.position.probabilities()).all()
            assert divmod(action, 7) == ((0, 0) if field.done else field.position.best_move("fast"))


def test_beyond_the_limit_only_bots_answer():
    position = tangled_field().position
    for question in position.probabilities, position.count_layouts, lambda: position.sample(1):
        with pytest.raises(ms.SolverLimitError, match="limit"):
            question()
    assert position.counts[position.best_move()] == -1


def test_a_batch_can_mark_just_the_boards_beyond_the_limit():
    batch = ms.MinefieldBatch(
        2, rows=80, cols=80, mines=2000, seed=0, first_click="any", flood=False
    )
    lattice = np.zeros((80, 80), bool)
    lattice[1::2, 1::2] = True
    lattice |= np.roll(lattice, (1, 1), (0, 1))
    safe = ~batch.peek_mines()
    for action in np.flatnonzero(lattice & safe[0]):
        batch.step([action, safe[1].argmax()])
    with pytest.raises(ms.SolverLimitError):
        batch.probabilities()
    probabilities = batch.probabilities(on_limit="nan")
    assert np.isnan(probabilities[0]).all()
    assert probabilities[1].sum() == pytest.approx(2000)


@pytest.mark.parametrize(
    "call",
    [
        "ms.Position(np.full((4096, 4096), -1, np.int8), 8_000_000).count_layouts()",
        "ms.evaluate('best', rows=16, cols=30, mines=99, games=10**8)",
        "ms.MinefieldBatch(10**5, rows=16, cols=30, mines=170, no_guess=True).step([0] * 10**5)",
        "ms.Minefield(3000, 3000, 5_400_000, seed=0, no_guess=True).reveal(0, 0)",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    assert interrupted(call) == "stopped None"

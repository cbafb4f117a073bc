"""The interface of tiers, proofs and constraints, their patterns, and their limits."""

import collections
import pickle

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import every_layout, fitting, grid, random_position, tangled_field
from support.positions import positions


def test_tiers_and_steps_are_plain_values():
    position = ms.Position(grid("11.. ...."), 2)
    tiers = position.tiers()
    assert (tiers.dtype, tiers.tolist()) == (np.int8, [[0, 0, 2, 0], [0, 0, 2, 0]])
    (step,) = position.explain()
    assert step == ms.Deduction((0, 2), False, "pair", ((0, 0), (0, 1)), position.hint().text, None)
    assert pickle.loads(pickle.dumps(step)) == step
    assert position.explain([1, 2]) == position.explain(np.array([1, 2])) != ()


def test_first_click_protection_proves_nothing():
    position = ms.Minefield.expert().position
    assert not position.tiers().any()
    assert position.explain() == position.explain((3, 3)) == position.explain(near=(3, 3)) == ()


@pytest.mark.parametrize(
    ("cell", "error", "message"),
    [
        ((2, 0), IndexError, "outside the 2x2 board"),
        ((0, -1), IndexError, "outside the 2x2 board"),
        (3, TypeError, r"cell must be a \(row, col\) pair"),
        ((0, 0, 0), TypeError, r"cell must be a \(row, col\) pair"),
        ((0.5, 0), TypeError, "row must be an integer"),
    ],
)
def test_a_bad_cell_is_refused(cell, error, message):
    with pytest.raises(error, match=message):
        ms.Position(grid("1. .."), 1).explain(cell)


@pytest.mark.parametrize("question", ["tiers", "explain", "win_chances"])
def test_nothing_is_said_of_an_impossible_or_too_hard_position(question):
    # The 0 settles a cell by itself, but no layout has so many mines.
    with pytest.raises(ms.InconsistentPositionError):
        getattr(ms.Position(grid("0.."), 2), question)()
    hard_cell = {"cell": (20, 20)} if question == "explain" else {}
    with pytest.raises(ms.SolverLimitError):
        getattr(tangled_field().position, question)(**hard_cell)


def test_beyond_the_limit_a_player_is_still_given_easy_proofs():
    field = tangled_field()
    proof = field.position.explain(near=(20, 20))
    assert {step.kind for step in proof} <= {"single", "pair"}
    field.reveal(*proof[-1].cell)
    assert not field.done


def test_a_lead_is_near_the_cursor_but_of_the_lowest_tier():
    position = ms.Position(grid("0.......0"), 2)
    assert [position.explain(near=(0, col))[-1].cell for col in (0, 8)] == [(0, 1), (0, 7)]
    assert ms.Position(grid("11.......0 .........."), 3).explain(near=(0, 2))[-1].kind == "single"


def test_a_cell_and_a_place_to_be_near_do_not_go_together():
    with pytest.raises(ValueError, match="not both"):
        ms.Position(grid("0.."), 1).explain((0, 1), near=(0, 0))


def test_a_flag_is_not_proved_by_a_flag_that_rests_on_it():
    position = ms.Position(grid("1.1.1.."), 2)
    flags = position.probabilities() == 1
    assert [step.cell for step in position.explain((0, 1), flags=flags)] == [(0, 1)]
    assert [step.cell for step in position.explain((0, 5), flags=flags)] == [(0, 3), (0, 5)]


def test_constraints_allow_just_the_layouts_that_fit():
    assert ms.Position(grid("01. 01. 01."), 1).constraints() == [
        (((0, 2), (1, 2)), 1),
        (((0, 2), (1, 2), (2, 2)), 1),
        (((1, 2), (2, 2)), 1),
        (((0, 2), (1, 2), (2, 2)), 1),
    ]
    assert ms.Position([[0]], 0).constraints() == [((), 0)]
    rng = np.random.default_rng(7)
    for _ in range(100):
        counts, mines = random_position(rng, most_hidden=10)
        layouts = every_layout(counts < 0)
        for cells, total in ms.Position(counts, mines).constraints():
            layouts = layouts[layouts[(slice(None), *np.transpose(cells))].sum(axis=1) == total]
        assert np.array_equal(layouts, fitting(counts, mines))


def pattern_of(counts, known, pair):
    """Turns the board every way, and reads the runs that lie beneath a wall."""
    undecided, mines, cited = counts < 0, np.zeros(counts.shape, int), np.zeros(counts.shape, bool)
    for cell, is_mine in known.items():
        undecided[cell], mines[cell] = False, is_mine
    cited[tuple(np.transpose(pair))] = True
    runs = set()
    for turns in range(4):
        layers = (np.rot90(layer, turns) for layer in (counts + 1, undecided, mines, cited))
        shown, hidden, known_mines, marks = (np.pad(layer, 1) for layer in layers)
        (row, first), (other_row, second) = np.argwhere(marks)
        if (other_row, second) != (row, first + 1):
            continue
        line = "".join(
            str(shown[row, col] - 1 - known_mines[row - 1 : row + 2, col - 1 : col + 2].sum())
            if shown[row, col] and not hidden[row : row + 2, col - 1 : col + 2].any()
            else "x"
            for col in range(shown.shape[1])
        )
        for start in range(first + 1):
            runs |= {line[start:end] for end in range(second + 1, len(line) + 1)}
    names = {"1221": "1-2-2-1", "121": "1-2-1", "12": "1-2", "21": "1-2", "11": "1-1"}
    return next((name for run, name in names.items() if run in runs), None)


def test_patterns_are_named_as_a_player_reads_them():
    seen = collections.Counter()
    for position in positions(1200, seed=8):
        for cell in np.argwhere(position.tiers() == 2)[:3]:
            known = {}
            for step in position.explain(cell):
                is_pair = step.kind == "pair"
                expected = pattern_of(position.counts, known, step.because) if is_pair else None
                assert step.pattern == expected
                assert (f"the {step.pattern} pattern" in step.text) == (expected is not None)
                known[step.cell] = step.is_mine
                seen[step.pattern] += 1
    assert len(seen) == 5

"""The chance of winning with perfect play, and the case for a guess that is not the safest."""

import collections
import functools

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import fitting, grid, numbers, random_position
from support.positions import positions


def wins_after_each_click(layouts, hidden):
    """How many of the layouts are won, by trying every order of every click."""
    shown = np.where(layouts, -1, numbers(layouts)).reshape(len(layouts), -1).tolist()

    def after(alike, cell):
        parts = collections.defaultdict(list)
        for layout in alike:
            parts[shown[layout][cell]].append(layout)
        return [tuple(part) for number, part in parts.items() if number >= 0]

    @functools.cache
    def wins(alike):
        outcomes = (after(alike, cell) for cell in np.flatnonzero(hidden))
        return (
            max((sum(map(wins, parts)) for parts in outcomes if parts != [alike]), default=1) or 1
        )

    every = tuple(range(len(layouts)))
    counts = [sum(map(wins, after(every, cell))) for cell in range(hidden.size)]
    return np.where(hidden, np.reshape(counts, hidden.shape), np.nan)


def test_win_chances_equal_a_search_of_every_move():
    rng, uncertain = np.random.default_rng(9), 0
    for _ in range(400):
        counts, mines = random_position(rng, most_hidden=9)
        layouts = fitting(counts, mines)
        expected = wins_after_each_click(layouts, counts < 0) / len(layouts)
        np.testing.assert_array_equal(ms.Position(counts, mines).win_chances(), expected)
        uncertain += np.nanmax(expected) < 1
    assert uncertain > 40


@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
def test_the_first_click_is_protected_as_the_rule_says(first_click):
    blank = np.full((3, 4), -1)
    chances = ms.Position(blank, 2, first_click=first_click).win_chances()
    for row, col in np.ndindex(blank.shape):
        block = np.s_[:, max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        layouts = fitting(blank, 2)
        free = {"any": layouts[:, :0], "safe": layouts[:, row, col], "opening": layouts[block]}
        layouts = layouts[~free[first_click].reshape(len(layouts), -1).any(axis=1)]
        assert chances[row, col] == wins_after_each_click(layouts, blank < 0)[row, col] / len(
            layouts
        )


def test_cells_that_can_tell_nothing_do_not_count_toward_the_limit():
    counts = np.full((30, 30), -1)
    counts[0, 0] = 1
    chances = ms.Position(counts, 1).win_chances()
    assert (chances[0, 1], chances[29, 29]) == (2 / 3, 1)


def test_too_many_layouts_are_refused():
    with pytest.raises(ms.SolverLimitError, match="at most 65535 layouts"):
        ms.Minefield.beginner().position.win_chances()


def test_an_unavoidable_coin_flip_is_taken_first_and_says_why():
    position = ms.Position(grid("01..... 13..... 1...... 124...."), 7)
    assert position.hint(position.probabilities() == 1).text == (
        "No cell is sure to be safe. The best guess is (0, 2), where the chance of a mine is 50%. "
        "The cell at (0, 6) is safer, at 14%, but (0, 2) is in a coin flip with (1, 2) that no "
        "number can ever settle. It cannot be avoided, so it is best taken now, for what it may "
        "show."
    )
    assert "coin flip with (0, 2)" in position.why_guess(1, 2)
    assert position.why_guess(0, 6) is position.why_guess(0, 0) is None


def test_a_guess_is_defended_just_if_it_is_as_good_as_any_and_not_the_safest():
    defended = 0
    for position in positions(700, seed=10):
        risks, hidden = position.probabilities(), position.counts < 0
        least = risks[hidden].min(initial=1)
        if not 0 < least < 1:
            assert not any(position.why_guess(*cell) for cell in np.argwhere(hidden)[:3])
            continue
        is_riskier = risks > least * (1 + 1e-9)
        hint = position.hint(risks == 1)
        why = position.why_guess(*hint.cell)
        assert (why is not None) == is_riskier[hint.cell]
        assert hint.text.endswith(why or "%.")
        defended += why is not None
        if position.count_layouts() <= 200:
            chances = position.win_chances()
            for cell in map(tuple, np.argwhere(hidden)):
                is_best = chances[cell] == np.nanmax(chances)
                assert bool(position.why_guess(*cell)) == (is_best and is_riskier[cell])
    assert defended > 20

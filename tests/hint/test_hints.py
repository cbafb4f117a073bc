"""A hint is true, follows from what it cites, and is as simple as any."""

import itertools

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import every_layout, fitting, grid, numbers, random_position, tangled_field


def test_hints_follow_from_their_numbers_and_none_is_simpler():
    rng = np.random.default_rng(5)
    kinds = set()
    for _ in range(600):
        counts, mines = random_position(rng, most_hidden=11)
        risk = fitting(counts, mines).mean(axis=0)
        flags = (counts < 0) & (rng.random(counts.shape) < np.where(risk == 1, 0.9, 0.2))
        hint = ms.Position(counts, mines).hint(flags)
        trusted = flags & (risk == 1)
        unknown = (counts < 0) & ~trusted
        layouts = every_layout(unknown) | trusted
        agrees = numbers(layouts) == counts

        def settled(cited, layouts=layouts, agrees=agrees, unknown=unknown, among=True):
            fits = np.all([agrees[:, row, col] for row, col in cited], axis=0) & among
            share = layouts[np.broadcast_to(fits, len(layouts))].mean(axis=0)
            return unknown & ((share == 0) | (share == 1))

        opened = [tuple(cell) for cell in np.argwhere(counts >= 0)]
        assert unknown[hint.cell]
        assert str(hint.cell) in hint.text
        assert hint.probability == pytest.approx(risk[hint.cell])
        assert hint.is_mine == (risk[hint.cell] == 1)
        if not (unknown & ((risk == 0) | (risk == 1))).any():
            kinds.add("guess")
            assert hint.because == ()
            assert "best guess" in hint.text
        elif not settled(opened).any():
            kinds.add("total")
            assert settled(hint.because, among=layouts.sum(axis=(1, 2)) == mines)[hint.cell]
            assert "left to find" in hint.text
        else:
            kinds.add(min(len(hint.because), 3))
            assert settled(hint.because)[hint.cell]
            for fewer in itertools.combinations(opened, min(len(hint.because), 3) - 1):
                assert not settled(fewer).any()
            for fewer in itertools.combinations(hint.because, len(hint.because) - 1):
                assert not settled(fewer)[hint.cell]
    assert kinds == {1, 2, 3, "total", "guess"}


@pytest.mark.parametrize("seed", range(6))
def test_following_hints_clears_a_no_guess_board(seed):
    field = ms.Minefield.expert(seed=seed, no_guess=True)
    for _ in range(field.rows * field.cols):
        if field.done:
            break
        hint = field.position.hint(field.flagged)
        assert hint.probability == hint.is_mine
        (field.flag if hint.is_mine else field.reveal)(*hint.cell)
    assert field.status is ms.Status.WON


@pytest.mark.parametrize(
    ("rows", "mines", "text"),
    [
        ("1.", 1, "The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine."),
        ("0..", 1, "The 0 at (0, 0) touches no mines, so (0, 1) is safe."),
        ("1. ..", 1, "The best guess is (0, 1), where the chance of a mine is 33%."),
        ("11.. ....", 2, "That is all that the 1 at (0, 1) still needs, so (0, 2) is safe."),
    ],
)
def test_wording(rows, mines, text):
    assert ms.Position(grid(rows), mines).hint().text.endswith(text)


def forced_guesses(seeds, **board):
    """Each position in which the fast bot must guess."""
    for seed in seeds:
        field = ms.Minefield(seed=seed, first_click="safe", **board)
        field.reveal(0, 0)
        while not field.done:
            position = field.position
            if position.probabilities()[~field.revealed].min() > 0:
                yield position
            field.reveal(*position.best_move("fast"))


def guess_for(position):
    return position.hint(known_mines=position.probabilities() == 1)


def test_a_hint_is_perfect_beyond_the_bots_own_search():
    searched = corrected = 0
    for position in forced_guesses(range(400), rows=6, cols=6, mines=10):
        if 2500 < position.count_layouts() < 6000:
            chances, hint, own = position.win_chances(), guess_for(position), position.best_move()
            assert f"The best guess is {hint.cell}" in hint.text
            assert chances[hint.cell] == np.nanmax(chances)
            assert (hint.cell == own) == (chances[own] == chances[hint.cell])
            if why := position.why_guess(*hint.cell):
                assert hint.text.endswith(why)
            searched += 1
            corrected += hint.cell != own
    assert searched > 20
    assert corrected > 2


def test_a_guess_that_is_not_proved_perfect_is_only_the_bots_choice():
    guesses = forced_guesses(range(40), level="expert")
    early = [position for position in guesses if (position.counts >= 0).sum() < 4]
    assert len(early) > 10
    for position in early:
        text = guess_for(position).text
        assert f"The bot's choice is {position.best_move()}" in text
        assert "best" not in text


def test_the_first_hint_is_the_bots_start_unless_a_search_finds_the_best():
    position = ms.Minefield.expert().position
    assert position.hint()[:4] == (position.best_move(), False, 0.0, ())
    assert position.hint().text.endswith("and (3, 3) is the bot's choice for it.")
    small = ms.Minefield(3, 6, 4, first_click="safe").position
    assert small.count_layouts() > 2500
    assert small.win_chances()[small.hint().cell] == small.win_chances().max()
    assert small.hint().text.endswith("is the best place for it.")


def test_beyond_the_limit_only_simple_hints_are_given():
    position = tangled_field().position
    assert len(position.hint().because) in (1, 2)
    # Numbers from 2 to 6 that are two cells apart settle nothing, alone or in pairs.
    counts = position.counts
    counts[(counts < 2) | (counts > 6)] = counts[-1] = counts[:, -1] = -1
    with pytest.raises(ms.SolverLimitError):
        ms.Position(counts, position.mines).hint()

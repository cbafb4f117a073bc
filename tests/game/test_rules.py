"""The rules: against a plain reference on random games, then case by case."""

import collections

import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe, fixed, picture
from support.reference import GameOver, Reference, cells_of

SHAPES = [(1, 1), (1, 2), (1, 70), (70, 1), (2, 2), (9, 9), (8, 8), (16, 16), (16, 30), (17, 30)]
SHAPES += [(18, 30), (40, 3), (150, 5), (3, 140)]
SHAPES += [(rows, cols) for rows in (4, 9) for cols in (31, 32, 33, 63, 64, 65)]


def assert_same(field, reference):
    assert (field.counts == reference.counts()).all()
    assert (field.revealed == (field.counts >= 0)).all()
    assert cells_of(field.flagged) == reference.flags
    assert field.status.name == reference.status
    assert field.done == (reference.status in ("WON", "LOST"))
    assert field.exploded == reference.exploded
    assert field.mines_left == len(reference.mines) - len(reference.flags)
    assert list(field.moves) == reference.moves


def some_moves(reference, rng):
    def any_of(cells):
        return sorted(cells or reference.cells)[rng.integers(len(cells or reference.cells))]

    roll = rng.random()
    if roll < 0.25:
        return [("reveal", any_of(reference.cells - reference.mines - reference.open))]
    if roll < 0.65:
        # Flags enough for a chord, right or wrong.
        cell = any_of({cell for cell in reference.open if reference.number(cell)})
        hidden = [other for other in reference.neighbours(cell) if other not in reference.open]
        rng.shuffle(hidden)
        if roll < 0.5:
            hidden.sort(key=lambda other: other not in reference.mines)
        return [*(("flag", other) for other in hidden[: reference.number(cell)]), ("chord", cell)]
    if roll < 0.75:
        return [("unflag", any_of(reference.flags))]
    return [(str(rng.choice(["reveal", "chord", "flag", "unflag"])), any_of(reference.cells))]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_random_games_match_the_reference(shape):
    rng = np.random.default_rng(shape)
    seen = collections.Counter()
    for game, density in enumerate([0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.8]):
        layout = rng.random(shape) < density
        layout.flat[rng.integers(layout.size)] = False
        revealed = ~layout & (rng.random(shape) < 0.1 * (game % 3 == 2))
        flood = game != 4
        field = ms.Minefield.from_mines(layout, revealed=revealed, flood=flood)
        reference = Reference(layout, flood, cells_of(revealed))
        assert field.metrics() == reference.metrics()
        start = describe(field)

        in_the_way = [("flag", cell) for cell in sorted(cells_of(rng.random(shape) < 0.08))]
        for turn in range(25):
            for kind, cell in some_moves(reference, rng) if turn or game % 2 else in_the_way:
                try:
                    expected = reference.play(kind, cell)
                except GameOver:
                    with pytest.raises(ms.GameOverError):
                        getattr(field, kind)(*cell)
                else:
                    assert (getattr(field, kind)(*cell) or 0) == expected
                    seen[kind, reference.status] += 1
            assert_same(field, reference)
            if rng.random() < (0.7 if field.done else 0.1):
                assert field.undo() == reference.undo()
                assert_same(field, reference)
        assert str(field) == reference.text()
        assert describe(ms.loads(field.dumps())) == describe(field.copy()) == describe(field)
        field.reset()
        assert describe(field) == start
    if min(shape) > 2:
        assert seen["chord", "LOST"] and seen["chord", "PLAYING"]  # noqa: PT018


def test_a_flood_goes_round_flags_and_never_resumes():
    field = fixed("..... ..... ....*")
    for row in range(3):
        field.flag(row, 1)
    assert field.reveal(0, 0) == 3
    field.unflag(1, 1)
    assert field.reveal(0, 0) == 0
    assert picture(field) == "0F... 0.... 0F..."
    assert field.chord(1, 0) == 0
    assert field.reveal(1, 1) == 9


def test_a_wrong_chord_opens_the_safe_cells_and_sets_off_the_first_mine():
    field = fixed("..* ... *..")
    field.reveal(1, 1)
    field.flag(0, 0)
    field.flag(2, 2)
    assert field.chord(1, 1) == 4
    assert picture(field) == "F1! 121 .1F"
    assert (field.status, field.exploded) == (ms.Status.LOST, (0, 2))
    assert not field.revealed[0, 2]
    assert field.undo()
    assert picture(field) == "F.. .2. ..F"


def test_moves_that_change_nothing_are_not_recorded_even_after_the_end():
    field = fixed(".*.")
    field.reveal(0, 0)
    field.toggle_flag(0, 2)
    field.reveal(0, 1)
    assert field.reveal(0, 0) == field.reveal(0, 2) == field.chord(0, 0) == 0
    field.flag(0, 0)
    field.flag(0, 2)
    assert field.moves == (("reveal", 0, 0), ("flag", 0, 2), ("reveal", 0, 1))
    with pytest.raises(ms.GameOverError, match="undo"):
        field.toggle_flag(0, 2)


def test_flags_are_not_capped_and_do_not_win():
    field = fixed("*..")
    for col in range(3):
        field.toggle_flag(0, col)
    assert (field.mines_left, field.status) == (-2, ms.Status.READY)
    field.toggle_flag(0, 2)
    assert field.moves[-1] == ms.Move("unflag", 0, 2)


def test_playing_the_moves_again_gives_the_same_game():
    field, again = ms.Minefield(seed=3), ms.Minefield(seed=3)
    field.flag(0, 0)
    opened = field.reveal(np.int8(4), np.uint64(4))
    assert [again.play(move) for move in field.moves] == [0, opened]
    assert describe(again) == describe(field)


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_mines_are_laid_at_the_first_reveal_and_again_after_undo(first_click):
    field = ms.Minefield(9, 9, 72, seed=1, first_click=first_click)
    field.flag(0, 0)
    assert field.reveal(0, 0) == 0
    for cell in (4, 4), (7, 1):
        for hidden_truth in field.peek_mines, field.metrics:
            with pytest.raises(ValueError, match="not laid"):
                hidden_truth()
        assert field.reveal(*cell) > 0
        assert field.undo()
        assert field.status is ms.Status.READY
    assert field.undo()
    assert not field.undo()


def test_an_unprotected_layout_depends_on_the_seed_alone():
    field = ms.Minefield(seed=1, first_click="any")
    layout = field.peek_mines()
    assert field.reveal(*np.argwhere(layout)[0]) == 0
    assert field.status is ms.Status.LOST
    assert (field.peek_mines() == layout).all()


def test_levels_and_defaults():
    levels = ms.Minefield, ms.Minefield.beginner, ms.Minefield.intermediate, ms.Minefield.expert
    sizes = [(field.rows, field.cols, field.mines) for field in (level() for level in levels)]
    assert sizes == [(9, 9, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99)]
    field = ms.Minefield.expert(seed=5, flood=False, first_click="safe")
    assert describe(eval(repr(field), vars(ms))) == describe(field)
    assert (fixed(".*").seed, fixed(".*").first_click) == (None, "any")
    assert fixed(".*", revealed=[[1, 0]]).status is ms.Status.WON


def test_the_largest_board_opens_in_one_reveal():
    field = ms.Minefield(4096, 4096, 1, seed=0)
    assert field.reveal(0, 0) == field.revealed.sum() == 4096**2 - 1
    assert field.metrics() == (1, 1, 0)

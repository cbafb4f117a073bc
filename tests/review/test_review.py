"""`review`, held against trying every layout."""

import collections
import functools
import math
import pickle

import minesweeper as ms
import numpy as np
import pytest
from minesweeper import Verdict
from support.brute_force import fitting, numbers, tangled_field
from support.helpers import fixed


def opened_by(move, field):
    """The cells that a move is about to open, before any flood."""
    cells = np.zeros(field.shape, bool)
    cells[move.row, move.col] = True
    return (
        cells if move.kind == "reveal" else (numbers(cells) > 0) & ~field.revealed & ~field.flagged
    )


def layouts_won(layouts, first_cells):
    """How many of the layouts perfect play wins, once it has opened `first_cells`."""
    shown = np.where(layouts, -1, numbers(layouts)).reshape(len(layouts), -1)

    def after(alike, cells):
        parts = collections.defaultdict(list)
        for layout in alike:
            parts[tuple(shown[layout, cells])].append(layout)
        return [tuple(part) for seen, part in parts.items() if -1 not in seen]

    @functools.cache
    def wins(alike):
        outcomes = (after(alike, [cell]) for cell in range(shown.shape[1]))
        return max([1, *(sum(map(wins, parts)) for parts in outcomes if parts != [alike])])

    every = tuple(range(len(layouts)))
    return sum(map(wins, after(every, np.flatnonzero(first_cells)))), wins(every)


def random_move(field, rng):
    """Mostly a move that lives, so that games last. Flags are put on a hunch, and chorded on."""
    flags_around = numbers(np.array(field.flagged))
    shut = ~field.revealed & ~field.flagged
    chords = field.revealed & (flags_around == field.counts) & (numbers(shut) > 0)
    kind, cells = "reveal", shut
    if chords.any() and rng.random() < 0.6:
        kind, cells = "chord", chords
    elif not shut.any():
        kind, cells = "unflag", field.flagged
    elif field.is_laid and rng.random() < 0.8:
        kind = rng.choice(["flag", "reveal"])
        right = shut & (field.peek_mines() == (kind == "flag"))
        cells = right if right.any() and rng.random() < 0.9 else shut
    return ms.Move(str(kind), *rng.choice(np.argwhere(cells)).tolist())


def check(reviewed, before):
    """Returns what sort of move it was."""
    layouts, cells = fitting(before.counts, before.mines), opened_by(reviewed.move, before)
    risks, hidden = layouts.mean(axis=0), ~before.revealed
    risk, safe = layouts[:, cells].any(axis=1).mean(), hidden & (risks == 0)
    if before.status is ms.Status.READY and before.first_click != "any":
        risk, risks = 0, 0 * risks
    is_needless = risk == 1 or (risk > 0 and safe.any())
    verdict = Verdict.NEEDLESS if is_needless else Verdict.FORCED if risk else Verdict.SAFE
    assert (reviewed.verdict, reviewed.risk) == (verdict, pytest.approx(risk, abs=1e-12))
    assert (reviewed.risk in (0, 1)) == (risk in (0, 1))
    assert reviewed.least_risk == pytest.approx(risks[hidden].min(), abs=1e-12)
    assert safe[reviewed.safe_cell] if is_needless and safe.any() else reviewed.safe_cell is None
    is_one_guess = risk == risks[cells].max()
    if is_needless and is_one_guess:
        won, most = layouts_won(layouts, cells)
        assert reviewed.was_unavoidable == (won == most)
    else:
        assert not reviewed.was_unavoidable
    return reviewed.move.kind, verdict, reviewed.was_unavoidable, is_one_guess


def test_a_review_equals_trying_every_layout():
    rng, seen = np.random.default_rng(0), set()
    for seed in range(240):
        rows, cols = [(2, 6), (3, 4), (2, 5)][seed % 3]
        first_click = str(rng.choice(["opening", "safe", "any"]))
        field = ms.Minefield(rows, cols, 3, seed=seed, first_click=first_click, flood=seed % 5 > 0)
        earlier = []
        while not field.done:
            earlier.append(field.copy())
            field.play(random_move(field, rng))
        review = ms.review(field)
        assert [(reviewed.number, reviewed.move) for reviewed in review.moves] == [
            (number, move) for number, move in enumerate(field.moves) if "flag" not in move.kind
        ]
        seen |= {check(reviewed, earlier[reviewed.number]) for reviewed in review.moves}
        lived = review.moves[:-1] if field.exploded else review.moves
        assert review.luck == pytest.approx(math.prod(1 - reviewed.risk for reviewed in lived))
    for kind in "reveal", "chord":
        assert {(kind, verdict, False, True) for verdict in list(Verdict)[:3]} < seen
        assert (kind, Verdict.NEEDLESS, True, True) in seen
    assert ("chord", Verdict.FORCED, False, False) in seen


def test_a_guess_that_wins_as_often_as_a_safe_cell_was_unavoidable():
    field = fixed("....*. *...*.", revealed=[[0, 1, 1, 1, 0, 0]] * 2)
    assert str(field).split() == [".102.."] * 2
    assert field.position.judge(1, 0) == (Verdict.NEEDLESS, 0.5)
    field.reveal(1, 0)
    (reviewed,), luck = review = ms.review(field)
    assert reviewed[:5] == (("reveal", 1, 0), Verdict.NEEDLESS, 0.5, (1, 5), True)
    assert luck == 1
    assert pickle.loads(pickle.dumps(review)) == review


@pytest.mark.parametrize(
    ("corner", "cell", "is_formed"),
    [
        ("oooo *ooo .ooo", (1, 0), False),  # The top row could tell the pair apart.
        (".ooo *ooo **oo", (1, 0), True),
        ("*oo* o*.o o.*o *oo*", (1, 1), True),
        ("*oo* o*.o o.*o *oo.", (1, 1), False),
    ],
)
def test_a_formed_coin_flip_is_known_on_a_board_too_large_to_search(corner, cell, is_formed):
    layout = np.random.default_rng(0).random((60, 60)) < 0.15
    layout[:8, :8], revealed = False, np.zeros((60, 60), bool)
    revealed[:6, :6] = True
    symbols = np.array([list(row) for row in corner.split()])
    layout[: len(symbols), :4], revealed[: len(symbols), :4] = symbols == "*", symbols == "o"
    field = ms.Minefield.from_mines(layout, revealed=revealed)
    field.reveal(*cell)
    (reviewed,) = ms.review(field).moves
    assert (reviewed.verdict, reviewed.was_unavoidable) == (Verdict.NEEDLESS, is_formed)


def test_a_uci_worlds_start_cell_is_no_guess():
    field = ms.loads("2 3\n3 1\n1 0 0\n0 0 0")
    for game in field, pickle.loads(pickle.dumps(field)):
        (reviewed,), luck = ms.review(game)
        assert (reviewed.verdict, luck) == (Verdict.SAFE, 1)


def test_a_no_guess_game_is_reviewed_and_left_as_it_is():
    field = ms.Minefield.expert(seed=1, no_guess=True)
    assert ms.review(field) == ((), 1)
    while not field.done:
        field.reveal(*field.position.best_move("fast"))
    before = field.dumps()
    assert ms.review(field).moves[0].verdict is Verdict.SAFE
    assert field.dumps() == before


def test_beyond_the_solver_the_risk_and_the_luck_are_unknown():
    field = tangled_field()
    field.reveal(*np.argwhere(~field.peek_mines() & ~field.revealed)[400])
    (reviewed,), luck = ms.review(field)
    assert reviewed.verdict is Verdict.UNKNOWN
    assert np.isnan([reviewed.risk, reviewed.least_risk, luck]).all()


def test_only_a_game_is_reviewed():
    with pytest.raises(TypeError, match="Minefield"):
        ms.review(ms.Minefield().position)

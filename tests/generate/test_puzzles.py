"""Puzzles are of their kind, are reached by real play, and stay the same."""

import hashlib
import itertools
import json

import minesweeper as ms
import numpy as np
import pytest
from support.paths import FIXTURES

KINDS = ["single", "pair", "group", "total", "guess"]
PATTERNS = ["1-1", "1-2", "1-2-1", "1-2-2-1"]


def games(batch):
    return [batch[index] for index in range(len(batch))]


@pytest.mark.parametrize("kind", KINDS + PATTERNS)
@pytest.mark.parametrize("board", [{}, {"rows": 6, "cols": 11, "mines": 14}])
def test_every_puzzle_is_of_its_kind(kind, board):
    oracle = pytest.importorskip("support.sat").Oracle
    for game in games(ms.puzzles(10, kind=kind, seed=3, **board)):
        assert game.status is ms.Status.PLAYING
        assert oracle(game.position).kind() == ("pair" if kind in PATTERNS else kind)
        if kind in PATTERNS:
            last = game.position.explain()[-1]
            assert (last.pattern, last.is_mine) == (kind, False)


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_a_position_that_clicks_lead_to(kind):
    for game in games(ms.puzzles(20, kind=kind)):
        replay = ms.Minefield.from_mines(game.peek_mines())
        for cell in np.argwhere(game.revealed):
            replay.reveal(*cell)
        assert replay.position == game.position


@pytest.mark.parametrize("case", json.loads((FIXTURES / "puzzles-v1.json").read_text()))
def test_a_seed_keeps_its_puzzles(case):
    batch = ms.puzzles(len(case["puzzles"]), **case["arguments"])
    assert [picture(game) for game in games(batch)] == case["puzzles"]


@pytest.mark.parametrize(
    ("board", "digest"),
    [
        ((70, 70, 700), "15b7334d1dfd02be"),
        ((3, 1500, 500), "6c37347c1d778fa0"),
        ((200, 25, 900), "a75345e72ea5cf04"),
    ],
)
def test_a_seed_keeps_its_puzzles_on_boards_that_start_on_bit_planes(board, digest):
    """The digests are of puzzles that were played cell by cell."""
    size = dict(zip(["rows", "cols", "mines"], board, strict=True))
    batches = [ms.puzzles(2, kind=kind, **size) for kind in ("single", "pair", "guess")]
    assert hashlib.sha256(b"".join(z.counts.tobytes() for z in batches)).hexdigest()[:16] == digest


def picture(game):
    """A row to a word, with * for a mine and . for a hidden safe cell."""
    symbols = np.where(
        game.revealed, game.counts.astype(str), np.where(game.peek_mines(), "*", ".")
    )
    return " ".join(map("".join, symbols))


def test_a_puzzle_depends_on_its_index_and_not_on_how_many_are_made():
    many = ms.puzzles(2000, seed=1)
    assert np.array_equal(many.counts[:5], ms.puzzles(5, seed=1).counts)
    assert len(np.unique(many.counts, axis=0)) > 1980
    assert not np.array_equal(many.counts[:5], ms.puzzles(5, seed=2).counts)
    assert not np.array_equal(ms.puzzles(5, seed=None).counts, ms.puzzles(5, seed=None).counts)
    assert many.autoreset == "disabled"


def test_a_board_too_full_for_an_opening_still_has_puzzles():
    assert (ms.puzzles(5, kind="guess", rows=3, cols=3, mines=4).counts >= 0).any(axis=(1, 2)).all()


@pytest.mark.parametrize(
    ("n", "arguments", "error", "message"),
    [
        (0, {}, ValueError, "n must be from 1"),
        (2**24, {"rows": 100, "cols": 100}, ValueError, "cells"),
        (
            1,
            {"kind": "hard"},
            ValueError,
            'kind must be "single" or "pair" .* "1-2-2-1", not "hard"',
        ),
        (1, {"kind": 2}, TypeError, "kind must be a string"),
        (1, {"min_numbers": 0}, ValueError, "min_numbers must be from 1 to 64"),
        (1, {"min_numbers": 2.5}, TypeError, "min_numbers must be an integer"),
        (1, {"min_numbers": 9, "rows": 1, "cols": 4000}, ValueError, "10 and min_numbers=9"),
        (1, {"kind": "guess", "rows": 1000, "cols": 1000}, ValueError, "in 256 positions"),
        (1, {"mines": 81}, ValueError, r"81 mines do not fit a 9x9 .*\(at most 80\)"),
        (1, {"seed": -1}, ValueError, "seed must be from 0"),
        (
            1000,
            {"rows": 1, "cols": 40, "mines": 39},
            ValueError,
            'no "pair" puzzle .* 419430 positions',
        ),
    ],
)
def test_what_cannot_be_made_is_refused(n, arguments, error, message):
    with pytest.raises(error, match=message):
        ms.puzzles(n, **arguments)


def fewest_by_sat(oracle):
    """The size of the smallest proof of a safe cell, as a smallest unsatisfiable set."""
    from pysat.examples.optux import OptUx
    from pysat.formula import WCNF

    sizes = []
    for cell, is_mine in oracle.certain(total=False).items():
        if is_mine:
            continue
        formula = WCNF()
        formula.extend([*oracle.clauses, [oracle.variables[cell]]])
        formula.extend([[switch] for switch in oracle.switches.values()], [1] * len(oracle.around))
        with OptUx(formula) as search:
            sizes.append(len(search.compute()))
    return min(sizes, default=0)


@pytest.mark.parametrize(
    ("kind", "least", "size"),
    [*itertools.product(KINDS, [1], [9]), ("single", 4, 9), ("pair", 6, 9), ("group", 8, 16)],
)
def test_the_fewest_numbers_are_those_of_a_sat_solver(kind, least, size):
    oracle_of = pytest.importorskip("support.sat").Oracle
    board = {"rows": size, "cols": size, "mines": size * size // 5}
    for game in games(ms.puzzles(5, kind=kind, min_numbers=least, **board)):
        oracle, numbers = oracle_of(game.position), game.position.fewest_numbers()
        assert (oracle.kind(), len(numbers)) == (kind, fewest_by_sat(oracle))
        if kind not in ("total", "guess"):
            assert len(numbers) >= least
            assert any(oracle.follows(cell, False, [], numbers) for cell in oracle.variables)


def test_each_minimum_has_a_series_of_its_own():
    layouts = [ms.puzzles(50, min_numbers=least).peek_mines() for least in (1, 2, 3)]
    assert len(np.unique(np.concatenate(layouts), axis=0)) == 150
    assert np.array_equal(layouts[0], ms.puzzles(50).peek_mines())


@pytest.mark.parametrize("kind", KINDS)
def test_one_proof_settles_every_certain_cell(kind):
    oracle_of = pytest.importorskip("support.sat").Oracle
    for game in games(ms.puzzles(10, kind=kind, mines=16)):
        oracle, known = oracle_of(game.position), []
        for step in game.position.explain_all():
            fact = step.cell, step.is_mine
            assert oracle.follows(*fact, known, step.because, total=step.kind == "total")
            known.append(fact)
        assert sorted(known) == sorted(oracle.certain(total=True).items())

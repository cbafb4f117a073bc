"""Files in the forms that other Minesweeper programs write.

Those in fixtures/dialects are the project's own imitations. The replays' moves were chosen first,
and the clicks written to make them. Every expected answer was worked out by `support.reference`.
The same tests run on the programs' real files too, where those lie beside the checkout.
"""

import json
import re

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import numbers
from support.files import each_habit, mines_of, moves_of, needs_reference, spaced
from support.helpers import describe, fixed
from support.paths import FIXTURES, REFERENCE

OWN = FIXTURES / "dialects"
each_source = pytest.mark.parametrize(
    "source", [OWN, pytest.param(REFERENCE, marks=needs_reference)], ids=["own", "real"]
)


def expected_in(folder):
    expected = json.loads((folder / "expected.json").read_text())
    assert expected
    return expected


@each_source
def test_replays(source):
    expected = expected_in(folder := source / "replays")
    assert {path.name for path in folder.glob("*.rawvf")} == set(expected)
    for name, facts in expected.items():
        field = ms.load(folder / name)
        bbbv, openings, islands = field.metrics()
        assert facts == {
            "status": field.status.value,
            "revealed": field.revealed.sum(),
            "bbbv": bbbv,
            "openings": openings,
            "islands": islands,
            "layout": mines_of(field).split(),
            # Nobody has listed the moves of the real games.
            **({"moves": moves_of(field)} if source == OWN else {}),
        }, name
        assert describe(ms.loads(field.dumps())) == describe(field)


@each_habit
def test_each_recorders_replay_however_it_is_saved(habit):
    for name, facts in expected_in(OWN / "replays").items():
        # Some habits' encodings lack the letters of one player's name.
        field = ms.loads(habit((OWN / "replays" / name).read_text("ascii", "ignore")))
        assert (mines_of(field).split(), moves_of(field)) == (facts["layout"], facts["moves"]), name


@each_source
def test_cells_open_just_when_the_recorder_says(source):
    """Some recorders note each cell that opens, after the event that opened it."""
    texts = [path.read_text("utf-8") for path in (source / "replays").glob("*.rawvf")]
    texts = [text for text in texts if "\nnumber" in text]
    assert len(texts) >= 2
    for text in texts:
        noted = [
            {(int(row) - 1, int(col) - 1) for col, row in re.findall(r"number\d (\d+) (\d+)", part)}
            for part in re.split(r"(?m)^[\d.]+ [a-z]{2} .*$", text)
        ]
        recorded = ms.loads(text)
        field, opened = ms.Minefield.from_mines(recorded.peek_mines()), []
        for move in recorded.moves:
            before = field.revealed.copy()
            if field.play(move):
                opened.append(set(map(tuple, np.argwhere(field.revealed & ~before).tolist())))
        # FreeSweeper lists the whole board again at the end.
        *noted, last = [cells for cells in noted if cells]
        assert opened == [*noted, last.difference(*noted)]


@each_source
def test_mbf(source):
    for name, facts in expected_in(source / "boards").items():
        path = source / "boards" / f"{name}.mbf"
        field, data = ms.load(path), path.read_bytes()
        assert mines_of(field).split() == field.dumps("text").split() == facts["layout"]
        assert field.metrics().bbbv == facts["bbbv"]
        assert field.dumps("mbf") == data
        last_mine_first = data[:4] + data[-2:] + data[4:-2]
        for other in data.hex(), data.hex(" "), last_mine_first:
            assert describe(ms.loads(other)) == describe(field)


@each_source
def test_mine(source):
    rng = np.random.default_rng(37)
    for name, facts in expected_in(source / "boards").items():
        layout = fixed(" ".join(facts["layout"])).peek_mines()
        header, *rows = (path := source / "boards" / f"{name}.mine").read_text().split()
        cells = np.array([list(row) for row in rows])
        is_hidden = cells == "H"
        position = ms.Position.load(path)
        assert position == ms.Position(np.where(is_hidden, -1, numbers(layout)), layout.sum())
        assert position.dumps().split() == [header, *rows]

        # Solvers mark the cells that they have flagged, exposed, or know to be mines.
        marks = np.where(layout, rng.choice(list("F?mM"), layout.shape), "h")
        marked = spaced(np.where(is_hidden, marks, cells))
        assert ms.Position.loads(f"{header}\n{marked}") == position

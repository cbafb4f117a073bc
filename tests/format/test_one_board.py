"""Any small board, written in any accepted way, loads as itself or is refused. Never as another.

The boards are tiny, since that is where a label, a size or a rule looks most like a row.
"""

import collections
import random

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import numbers
from support.files import is_our_own

TRIES = 4000


def layout_cells(layout, rng):
    counts = numbers(layout).astype(str)
    blank = rng.choice(".0- ·")
    return rng.choice(
        [
            np.where(layout, "1", "0"),
            np.where(layout, rng.choice("*xm"), blank),
            np.where(layout, "M", "E"),
            np.where(layout, "*", np.where(counts == "0", blank, counts)),
            np.where(layout, rng.choice(["9", "-1"]), counts),
        ]
    )


def position_cells(counts, rng):
    zero, hidden = rng.choice(
        [*(("0", it) for it in [*".?#H_", "-1"]), *((it, "?") for it in ".- ")]
    )
    return np.where(counts < 0, hidden, np.where(counts == 0, zero, counts.astype(str)))


def written(cells, mines, rng):
    """The cells with a random separator, and with labels, a frame, a size or a title."""
    rows, (height, width) = cells.tolist(), cells.shape
    has_blanks = (cells == " ").any()
    # Only a separator can show that there are blanks, in a single column.
    separator = rng.choice(["", ",", ";", "\t"] if has_blanks else ["", " ", ",", "\t", " | "])
    if has_blanks and width == 1:
        separator = ""
    if separator:
        rows = [[cell.strip() for cell in row] for row in rows]
    start, extra = rng.choice([0, 1]), rng.randrange(8)
    if separator and extra in (0, 1) and not has_blanks:
        rows = [[str(start + index), *row] for index, row in enumerate(rows)]
    if separator and extra in (1, 2) and not has_blanks:
        corner = [rng.choice(["", "row"] if separator != " " else [" "])] if extra == 1 else []
        rows.insert(0, [*corner, *(str(start + index) for index in range(width))])
    lines = [separator.join(row) for row in rows]
    if extra == 3:
        sizes = [f"{height} {width}", f"{width}x{height}", f"{height}\n{width}", str(mines)]
        lines.insert(0, rng.choice([*sizes, f"{height} {width} {mines}"]))
    if extra == 4 and not has_blanks and not (cells == "-").any():
        lines = [rule := "-" * len(lines[0]), *lines, rule]
    if extra == 5 and not separator:
        lines = [rule := f"+{'-' * width}+", *(f"|{line}|" for line in lines), rule]
    title = rng.choice(["", "", "Lesson 3\n", "# seed 7\n#\n# easy\n"])
    return title + rng.choice(["\n", "\r\n"]).join([*lines, ""])


def small_layouts(rng):
    for _ in range(TRIES):
        shape = rng.randint(1, 4), rng.randint(1, 4)
        layout = np.array([rng.random() < 0.25 for _ in range(np.prod(shape))]).reshape(shape)
        if layout.any() and not layout.all():
            yield layout


def outcome(loads, text, expected, shape):
    """Asserts that the text is read as no other board, with its shape told or not."""
    for told, name in (None, "read"), (shape, "read with its shape"):
        try:
            loaded = loads(text, told)
        except (ms.FormatError, ms.InconsistentPositionError):
            continue
        assert loaded == expected or is_our_own(text, loaded), text
        return name
    return "refused"


def check_tally(tally):
    """Refusing everything must not pass."""
    assert tally["read"] > 0.7 * tally.total()
    assert tally["refused"] < 0.05 * tally.total()


@pytest.mark.filterwarnings("error")
def test_a_layout_is_never_read_as_another():
    def loads(text, shape):
        return ms.loads(text, shape=shape).peek_mines().tolist()

    rng, tally = random.Random(20), collections.Counter()
    for layout in small_layouts(rng):
        text = written(layout_cells(layout, rng), layout.sum(), rng)
        tally[outcome(loads, text, layout.tolist(), layout.shape)] += 1
    check_tally(tally)


@pytest.mark.filterwarnings("error")
def test_a_position_is_never_read_as_another():
    def loads(text, shape):
        return ms.Position.loads(text, field.mines, shape=shape)

    rng, tally = random.Random(21), collections.Counter()
    for layout in small_layouts(rng):
        field = ms.Minefield.from_mines(layout)
        for cell in np.argwhere(~layout):
            if not field.done and rng.random() < 0.4:
                field.reveal(*cell)
        text = written(position_cells(field.position.counts, rng), field.mines, rng)
        tally[outcome(loads, text, field.position, layout.shape)] += 1
    check_tally(tally)

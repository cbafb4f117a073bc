"""A board in words. A screen reader skips the dots of a printed one, and loses their columns."""

import itertools

import numpy as np
from numpy.typing import NDArray

import minesweeper._engine as ms

from .._engine import Cell
from .._text.wording import plural


def look_of(field: ms.Minefield, cell: Cell) -> str:
    if cell == field.exploded:
        return "a mine"
    if field.revealed[cell]:
        return f"number {field.counts[cell]}" if field.counts[cell] else "empty"
    return "flagged" if field.flagged[cell] else "hidden"


def span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"


def one_cell(field: ms.Minefield, cell: Cell) -> str:
    return f"Row {cell[0]}, column {cell[1]} is {look_of(field, cell)}."


def one_row(field: ms.Minefield, row: int, cols: range) -> str:
    """Neighbours that look alike are told together, which keeps a long row short."""
    parts = []
    for look, group in itertools.groupby(cols, lambda col: look_of(field, (row, col))):
        alike = list(group)
        parts.append(f"{span('column', alike[0], alike[-1])}, {look}")
    return f"Row {row}: {'; '.join(parts)}."


def surroundings(field: ms.Minefield, cell: Cell) -> list[str]:
    rows, cols = (
        range(max(index - 1, 0), min(index + 2, total))
        for index, total in zip(cell, (field.rows, field.cols), strict=True)
    )
    return [one_cell(field, cell), *(one_row(field, row, cols) for row in rows)]


def outcome(field: ms.Minefield, cell: Cell, was_open: NDArray[np.bool_]) -> str:
    """What a move on `cell` has done."""
    opened = field.revealed & ~was_open
    if not opened.any():
        return one_cell(field, field.exploded or cell)
    rows, cols = (np.flatnonzero(opened.any(axis=axis)).tolist() for axis in (1, 0))
    if (count := int(opened.sum())) == 1:
        return one_cell(field, field.exploded or (rows[0], cols[0]))
    extent = f"{span('row', rows[0], rows[-1])}, {span('column', cols[0], cols[-1])}"
    return f"{one_cell(field, field.exploded or cell)} {plural(count, 'cell')} opened, in {extent}."

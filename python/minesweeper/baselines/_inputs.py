"""Checks the boards and the mine totals that a network or its player is given."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from .._support.conversions import as_array
from ._graph import Integers

Input: TypeAlias = ArrayLike | Tensor


def checked(counts: Input, mines: Input) -> tuple[NDArray[np.int8], Integers, tuple[int, ...]]:
    """A copy of the boards as `(n, rows, cols)`, a total for each, and the shape that was given."""
    given, totals = _array("counts", counts), _array("mines", mines)
    if given.ndim not in (2, 3) or 0 in given.shape[-2:]:
        raise ValueError(
            'counts must have shape (rows, cols) or (n, rows, cols), as in the encoding "counts", '
            f"not {given.shape}"
        )
    if given.dtype.kind not in "iu":
        raise TypeError(f'counts must be integers, as in the encoding "counts", not {given.dtype}')
    boards = given.reshape(-1, *given.shape[-2:])
    if boards.size and not -1 <= boards.min() <= boards.max() <= 8:
        wrong = boards[(boards < -1) | (boards > 8)][0]
        raise ValueError(f"counts must be from 0 to 8, or -1 for a hidden cell, not {wrong}")
    if totals.dtype.kind not in "iu":
        found = type(mines).__name__ if totals.dtype == object else totals.dtype
        raise TypeError(f"mines must be an integer, or one for each board, not {found}")
    if totals.shape not in ((), (len(boards),)):
        raise ValueError(
            f"mines must be one total, or one for each of {len(boards)} boards, "
            f"not of shape {totals.shape}"
        )
    totals = np.broadcast_to(totals, len(boards))
    least, most = boards.max(axis=(1, 2), initial=0), (boards < 0).sum(axis=(1, 2))
    for index in np.flatnonzero((totals < least) | (totals > most))[:1]:
        cause = f"has {most[index]} hidden cells"
        if 0 <= totals[index] < least[index]:
            cause = f"shows a {least[index]}"
        board = f"board {index}" if given.ndim == 3 else "the board"
        raise ValueError(f"{board} {cause}, so its mine total cannot be {totals[index]}")
    return boards.astype(np.int8, order="C"), totals, given.shape


def _array(name: str, value: Input) -> NDArray[Any]:
    return as_array(name, value.numpy(force=True) if isinstance(value, Tensor) else value)

"""Stored boards: their encodings, and their probabilities."""

import functools
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

import minesweeper._core as _core

from .._support.conversions import as_array, as_bool, broadcast
from .keywords import Encoding, FirstClick

OnLimit: TypeAlias = Literal["raise", "nan"]


def encode(
    counts: ArrayLike,
    encoding: Encoding,
    out: NDArray[Any] | None = None,
    *,
    mines: ArrayLike | None = None,
    dtype: DTypeLike | None = None,
    channels_last: bool = False,
) -> NDArray[Any]:
    """Encode stored counts as `ms.MinefieldBatch.observe` would.

    `counts` holds integers from -1 (hidden) to 8 and has shape `(..., rows, cols)`.
    The result is a fresh array, or `out` filled in. The encodings are:

    - "counts": int8 of the same shape.
    - "onehot": float32 `(..., 10, rows, cols)`, with planes 0 to 8 for the numbers and
      plane 9 for the hidden cells.
    - "onehot_density": those planes, and an eleventh filled with the mines divided by the
      hidden cells. It needs `mines`: the total, or one for each board.

    The planes may have another `dtype`: uint8, bool or float16, though the density needs a float.
    With `channels_last` their shape is `(..., rows, cols, planes)`.

    >>> encode([[1, -1, -1]], "onehot").shape
    (10, 1, 3)
    >>> encode([[1]], "onehot", dtype="uint8", channels_last=True)
    array([[[0, 1, 0, 0, 0, 0, 0, 0, 0, 0]]], dtype=uint8)
    """
    counts, totals = as_array("counts", counts), None
    if mines is not None and isinstance(encoding, str) and encoding == "onehot_density":
        totals = _totals(counts, mines)
    planes = as_planes(dtype, channels_last)
    return filled(check_out(out), _core.encode(counts, encoding, *planes, out, totals))


def probabilities(
    counts: ArrayLike,
    mines: ArrayLike,
    *,
    first_click: FirstClick = "opening",
    on_limit: OnLimit = "raise",
) -> NDArray[np.float64]:
    """Each cell's exact chance of being a mine, for stored boards, in an array of their shape.

    Args:
        counts: Integers from -1 (hidden) to 8, of shape `(..., rows, cols)`.
        mines: The total, or one for each board; it broadcasts over the leading dimensions.
        first_click: The games' rule, which matters only for a board with nothing open.
        on_limit: "raise" for `ms.SolverLimitError` if a board is beyond the solver's limit, or
            "nan" to fill that board with NaN.

    >>> probabilities([[[1, -1, -1, -1]]] * 2, mines=[1, 2])
    array([[[0. , 1. , 0. , 0. ]],
    <BLANKLINE>
           [[0. , 1. , 0.5, 0.5]]])
    """
    counts = as_array("counts", counts)
    return _core.probabilities(counts, _totals(counts, mines), first_click, on_limit)


def _totals(counts: NDArray[Any], mines: ArrayLike) -> NDArray[Any]:
    return broadcast("mines", mines, counts.shape[:-2])


def as_planes(dtype: DTypeLike | None, channels_last: bool) -> tuple[str | None, bool]:
    """The two options as the engine takes them."""
    if type(channels_last) is not bool:
        channels_last = as_bool("channels_last", channels_last)
    return None if dtype is None else _name_of(np.dtype(dtype)), channels_last


# numpy takes over a microsecond to name a dtype.
_name_of = functools.lru_cache(str)


def check_out(out: NDArray[Any] | None) -> NDArray[Any] | None:
    if isinstance(out, np.ndarray) and not out.flags.writeable:
        raise ValueError("out is read-only")
    return out


def filled(out: NDArray[Any] | None, result: NDArray[Any]) -> NDArray[Any]:
    """`out` with the result in it. The engine writes only a contiguous `out` itself."""
    if out is None or out is result:
        return result
    out[...] = result
    return out

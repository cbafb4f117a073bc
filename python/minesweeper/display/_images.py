"""A board as an RGB array."""

import math
from typing import SupportsIndex

from numpy.typing import ArrayLike

from .._engine import Minefield, Position
from .._play import tiling
from .._support.conversions import as_cell, as_integer
from . import _heat
from ._pixels import PALETTE, USUAL_SCALE, Pixels, paint

# These limits bound the memory that a picture takes.
_LARGEST_SCALE = 256
_MOST_PIXELS = 8192 * 8192


def pixels(
    board: Minefield | Position,
    *,
    heat: ArrayLike | None = None,
    mark: tuple[SupportsIndex, SupportsIndex] | None = None,
    scale: SupportsIndex = USUAL_SCALE,
) -> Pixels:
    """A game or a position as an RGB array: uint8, in the shape `(rows * scale, cols * scale, 3)`.

    It is drawn with numpy alone, has no frame or caption, and is never cropped. The tiles are
    those of the environments' `"rgb_array"` frames, except that here a game that is over shows its
    mines.

    Args:
        board: An `ms.Minefield` or an `ms.Position`.
        heat: A number for each cell, as for `ms.display.svg`. Labels need a scale of 24 or more.
        mark: The `(row, col)` of a cell to ring.
        scale: The pixels to a cell's side, up to 256. Below 10, a cell is a plain colour.

    Raises:
        ValueError: If the image would have more pixels than a square of 8,192. The message gives
            the largest scale that fits.

    >>> import minesweeper as ms
    >>> ms.display.pixels(ms.Minefield.expert(), scale=10).shape
    (160, 300, 3)
    """
    board = tiling.checked(board)
    rows, cols = board.counts.shape
    scale = checked_scale(scale, largest_scale(board), f"on a {rows}x{cols} board")
    window = tiling.whole(board)
    tiles = tiling.of_board(board, window)
    heat_map = None if heat is None else _heat.of_board(heat, board, tiles, window)
    cell = None if mark is None else tiling.on_board("the mark", as_cell("mark", mark), board)
    return PALETTE.take(paint(tiles, scale, heat_map, cell), axis=0)


def largest_scale(board: tiling.Board) -> int:
    return min(_LARGEST_SCALE, math.isqrt(_MOST_PIXELS // board.counts.size))


def checked_scale(scale: SupportsIndex, largest: int, circumstances: str) -> int:
    if not 1 <= (scale := as_integer("scale", scale)) <= largest:
        raise ValueError(f"scale must be from 1 to {largest} {circumstances}, not {scale}")
    return scale

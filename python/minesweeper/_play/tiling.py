"""Which tile each cell of a board shows, in a picture, the widget or the terminal."""

import numpy as np
from numpy.typing import NDArray

from .._engine import Cell, Minefield, Position, Status

Board = Minefield | Position
# The rows and the columns of a board that a picture shows.
Window = tuple[slice, slice]
Tiles = NDArray[np.int8]
Mask = NDArray[np.bool_]

# A tile is an index into these names. "hidden" comes last, so that a count of -1 indexes it.
# A "cleared" tile is a mine in a game that has been won.
NAMES = (
    *"012345678",
    *("flag", "wrong-flag", "mine", "exploded", "cleared-mine", "cleared-flag", "hidden"),
)
FLAG, WRONG_FLAG, MINE, EXPLODED, CLEARED_MINE, CLEARED_FLAG = range(9, len(NAMES) - 1)
NUMBERS, HIDDEN = range(9), -1


def checked(board: object) -> Board:
    """A board that a user gave, ready to be drawn."""
    if not isinstance(board, Minefield | Position):
        raise TypeError(f"expected a Minefield or a Position, not {type(board).__name__}")
    return unspoiled(board)


def unspoiled(board: Board) -> Board:
    """The board with layers that can be trusted. PyTorch can write through a game's views."""
    return board.copy() if isinstance(board, Minefield) else board


def on_board(name: str, cell: Cell, board: Board) -> Cell:
    (row, col), (rows, cols) = cell, board.counts.shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise IndexError(f"{name} {cell} is off the {rows}x{cols} board")
    return cell


def whole(board: Board) -> Window:
    rows, cols = board.counts.shape
    return slice(0, rows), slice(0, cols)


def mines_in_sight(board: Board, *, xray: bool = False) -> Mask | None:
    """The mines, after the end or under x-ray. Nothing that draws a board has them otherwise."""
    if isinstance(board, Minefield) and (board.done or (xray and board.is_laid)):
        return board.peek_mines()
    return None


def of_board(
    board: Board, window: Window, *, xray: bool = False, flags: Mask | None = None
) -> Tiles:
    """The tile of each cell in `window`, with the mines if they are in sight."""
    return choose(board, window, mines_in_sight(board, xray=xray), flags)


def choose(board: Board, window: Window, mines: Mask | None, flags: Mask | None = None) -> Tiles:
    """The tile of each cell in `window`. `flags` takes the place of a game's own."""
    tiles = board.counts[window].copy()
    if isinstance(board, Position):
        if flags is not None:
            tiles[flags[window]] = FLAG
        return tiles
    flagged = (board.flagged if flags is None else flags)[window]
    tiles[flagged] = FLAG
    if mines is not None:
        mines, won = mines[window], board.status is Status.WON
        tiles[mines & ~flagged] = CLEARED_MINE if won else MINE
        tiles[mines & flagged] = CLEARED_FLAG if won else FLAG
        tiles[~mines & flagged] = WRONG_FLAG
    if board.exploded is not None and (cell := inside(window, board.exploded)):
        tiles[cell] = EXPLODED
    return tiles


def names_of(field: Minefield) -> list[str]:
    """The name of each cell's tile, in row order."""
    return [NAMES[tile] for tile in of_board(unspoiled(field), whole(field)).ravel().tolist()]


def takes_heat(tiles: Tiles) -> Mask:
    """Which tiles a heat map may colour: those that have not been opened."""
    takes: Mask = (tiles == HIDDEN) | ((tiles >= FLAG) & (tiles != EXPLODED))
    return takes


def inside(window: Window, cell: tuple[int, int]) -> tuple[int, int] | None:
    """A cell's place counted from the window's corner, or None if it is outside the window."""
    (rows, cols), (row, col) = window, cell
    if rows.start <= row < rows.stop and cols.start <= col < cols.stop:
        return row - rows.start, col - cols.start
    return None

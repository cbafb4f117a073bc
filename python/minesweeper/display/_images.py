"""A board as an RGB array, and a game as an animation."""

import base64
import io
import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, SupportsIndex

from numpy.typing import ArrayLike

from minesweeper import Minefield, Position

from .._conversions import as_cell, as_integer
from .._playing import odds_of, rewound
from . import _heat, _tiles
from ._extras import needing_pillow
from ._pixels import PALETTE, USUAL_SCALE, Pixels, fitting_scale, paint

# These bound the memory that a picture takes, whatever it is given.
_LARGEST_SCALE = 256
_MOST_PIXELS = 8192 * 8192
_MOST_ANIMATED_PIXELS = 500_000_000
_MOST_MOVES = 100_000

_MOVE_MILLISECONDS = 400
_END_MILLISECONDS = 3000

HeatSource = Literal["probabilities"] | Callable[[Position], ArrayLike] | None


def pixels(
    board: Minefield | Position,
    *,
    heat: ArrayLike | None = None,
    mark: tuple[SupportsIndex, SupportsIndex] | None = None,
    scale: SupportsIndex = USUAL_SCALE,
) -> Pixels:
    """A game or a position as a uint8 `(rows * scale, cols * scale, 3)` array.

    A game that is over shows its mines.

    Args:
        heat: A number for each cell, as for `svg`. Its labels need a scale of 24 or more.
        mark: The `(row, col)` of a cell to ring.
        scale: The pixels to a cell's side, up to 256. Below 10, a cell is a plain colour.
    """
    rows, cols = shape = _tiles.checked(board).counts.shape
    largest = min(_LARGEST_SCALE, math.isqrt(_MOST_PIXELS // (rows * cols)))
    if not 1 <= (scale := as_integer("scale", scale)) <= largest:
        raise ValueError(f"scale must be from 1 to {largest} on a {rows}x{cols} board, not {scale}")
    tiles = _tiles.of_board(board, _tiles.whole(board))
    heat_map = None
    if heat is not None:
        heat_map = _heat.heat_map(_heat.checked(heat, shape), _tiles.takes_heat(tiles))
    cell = None if mark is None else _tiles.on_board("the mark", as_cell("mark", mark), board)
    return PALETTE.take(paint(tiles, scale, heat_map, cell), axis=0)


class Animation:
    """A GIF that a notebook plays."""

    def __init__(self, gif: bytes) -> None:
        self._gif = gif

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .gif file."""
        target = Path(path)
        if target.suffix.lower() != ".gif":
            raise ValueError(f"an animation's file must end in .gif, not {target.name!r}")
        target.write_bytes(self._gif)

    def _repr_html_(self) -> str:
        # Every notebook shows HTML, and not all of them image/gif.
        data = base64.b64encode(self._gif).decode()
        return f'<img src="data:image/gif;base64,{data}" alt="A Minesweeper game, move by move">'

    def __repr__(self) -> str:
        return "<Minesweeper animation>"


def animate(field: Minefield, *, heat: HeatSource = None) -> Animation:
    """A game's moves one by one. Notebooks play it, and `save("game.gif")` writes it.

    Each frame rings the move about to be made, and the last shows the game as it stands, with its
    mines if it is over. It needs Pillow, which is the `images` extra.

    Args:
        heat: "probabilities", or a function from a `Position` to an array such as `svg` takes.
    """
    if not isinstance(field, Minefield):
        raise TypeError(f"expected a Minefield, which has moves, not {type(field).__name__}")
    if isinstance(heat, str) and heat != "probabilities":
        raise ValueError(f'heat must be "probabilities" or a function, not {heat!r}')
    if not (heat is None or isinstance(heat, str) or callable(heat)):
        raise TypeError(f'heat must be "probabilities" or a function, not {type(heat).__name__}')
    moves, cells = len(field.moves), field.rows * field.cols
    most_moves = min(_MOST_MOVES, _MOST_ANIMATED_PIXELS // cells - 1)
    if moves > most_moves:
        raise ValueError(
            f"an animation of a {field.rows}x{field.cols} board holds up to {most_moves:,} moves, "
            f"not {moves:,}"
        )
    scale = min(fitting_scale(field), math.isqrt(_MOST_ANIMATED_PIXELS // (cells * (moves + 1))))
    with needing_pillow("display.animate"):
        from PIL import Image

    def images() -> Iterator[Image.Image]:
        for frame in _frames(field, heat, scale):
            image = Image.fromarray(frame)
            image.putpalette(PALETTE.tobytes())
            yield image

    frames, file = images(), io.BytesIO()
    next(frames).save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[*[_MOVE_MILLISECONDS] * moves, _END_MILLISECONDS] if moves else 0,
        loop=0,
        optimize=False,
    )
    return Animation(file.getvalue())


def _frames(field: Minefield, heat: HeatSource, scale: int) -> Iterator[Pixels]:
    game = rewound(field)
    for move in (*field.moves, None):
        tiles = _tiles.of_board(game, _tiles.whole(game))
        yield paint(tiles, scale, _heat_of(game, tiles, heat), move and (move.row, move.col))
        if move:
            game.play(move)


def _heat_of(game: Minefield, tiles: _tiles.Tiles, heat: HeatSource) -> _heat.HeatMap | None:
    if heat is None or game.done:
        return None
    if callable(heat):
        values = _heat.checked(heat(game.position), game.shape)
        return _heat.heat_map(values, _tiles.takes_heat(tiles))
    if (chances := odds_of(game.position)) is None:
        return None
    # Not stretched, so that a colour means the same chance in every frame.
    return _heat.heat_map(chances, _tiles.takes_heat(tiles), stretch=False)

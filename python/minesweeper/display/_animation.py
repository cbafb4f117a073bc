"""A game's moves as a GIF, with a key to its colours under the board."""

import base64
import functools
import io
import numbers
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from .._engine import Minefield, Position
from .._play import tiling
from .._play.playing import odds_of, rewound
from .._support.extras import require
from .._support.files import write_atomically
from .._text.wording import plural
from . import _heat, _key
from ._card import summary_of
from ._images import checked_scale, largest_scale
from ._pixels import PALETTE, Pixels, fitting_scale, paint

# Pillow holds every frame until it writes the file, so these limits bound the memory used.
_MOST_PIXELS = 500_000_000
_MOST_MOVES = 100_000

# Browsers slow down any frame that is shorter than 0.02 seconds.
_FEWEST_SECONDS, _MOST_SECONDS = 0.02, 60
_LAST_FRAME_MILLISECONDS = 3000

HeatSource = Literal["probabilities"] | Callable[[Position], ArrayLike] | None


class Animation:
    """A GIF that a notebook plays."""

    def __init__(self, gif: bytes) -> None:
        self._gif = gif

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .gif file. If the write fails, an older file of that name is left whole."""
        if Path(path).suffix.lower() != ".gif":
            raise ValueError(f"an animation's file must end in .gif, not {Path(path).name!r}")
        write_atomically(path, self._gif)

    def _repr_html_(self) -> str:
        # Every notebook shows HTML, but not all of them show image/gif.
        data = base64.b64encode(self._gif).decode()
        return f'<img src="data:image/gif;base64,{data}" alt="A Minesweeper game, move by move">'

    def __repr__(self) -> str:
        return "<Minesweeper animation>"


def animate(
    field: Minefield,
    *,
    heat: HeatSource = None,
    scale: SupportsIndex | None = None,
    seconds: float = 0.4,
) -> Animation:
    """A GIF of a game's moves, one by one. It needs Pillow, which is in the `images` extra.

    A notebook plays the result, and its `save("game.gif")` writes it. If that fails, the error
    names the file, and an older file of that name is left whole.

    Each frame rings the move about to be made. The last shows the game as it stands, with its
    mines if it is over, for at least 3 seconds, and then the GIF starts again. A key under the
    board explains the ring and the colours, and says how the game ended.

    Args:
        field: The game, finished or not. It is left as it is.
        heat: `"probabilities"` colours each cell by its chance of a mine, from 0 to 100%, except
            in a position beyond the solver's limit. A function is given each `ms.Position`, and
            returns a heat map as for `ms.display.svg`; each frame then has a scale of its own.
        scale: The pixels to a cell's side, as for `ms.display.pixels`. The default is 24, or less
            if the frames would be too large or a side of the board would pass 4,096 pixels.
        seconds: How long each move is shown, from 0.02 to 60, rounded to hundredths.

    Raises:
        ValueError: If the game has over 100,000 moves, or the frames together would have over 500
            million pixels. The message gives the largest scale that fits, if one does.
    """
    if not isinstance(field, Minefield):
        raise TypeError(f"expected a Minefield, which has moves, not {type(field).__name__}")
    if isinstance(heat, str) and heat != "probabilities":
        raise ValueError(f'heat must be "probabilities" or a function, not {heat!r}')
    if not (heat is None or isinstance(heat, str) or callable(heat)):
        raise TypeError(f'heat must be "probabilities" or a function, not {type(heat).__name__}')
    milliseconds = _milliseconds(seconds)
    scale = _scale_for(field, scale, has_heat=heat is not None)
    require("display.animate", "PIL")
    from PIL import Image

    def images() -> Iterator[Image.Image]:
        for frame in _frames(field, heat, scale):
            image = Image.fromarray(frame)
            image.putpalette(PALETTE.tobytes())
            yield image

    durations = [milliseconds] * len(field.moves) + [max(milliseconds, _LAST_FRAME_MILLISECONDS)]
    frames, file = images(), io.BytesIO()
    next(frames).save(
        file,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=durations if field.moves else 0,
        loop=0,
        optimize=False,
    )
    return Animation(file.getvalue())


def _milliseconds(seconds: float) -> int:
    """The time rounded to hundredths of a second, which are what a GIF counts in."""
    if not isinstance(seconds, numbers.Real):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not _FEWEST_SECONDS <= seconds <= _MOST_SECONDS:
        raise ValueError(
            f"seconds must be from {_FEWEST_SECONDS} to {_MOST_SECONDS}, not {seconds}"
        )
    return 10 * round(100 * float(seconds))


def _scale_for(field: Minefield, wanted: SupportsIndex | None, *, has_heat: bool) -> int:
    """The scale that the caller wanted, or else the usual one, within the limits on memory."""
    (rows, cols), moves = field.shape, len(field.moves)

    def most_moves(scale: int) -> int:
        key = _key.Key(cols * scale, scale, has_heat)
        return min(_MOST_MOVES, _MOST_PIXELS // (key.width * (rows * scale + key.height)) - 1)

    if moves > most_moves(1):
        raise ValueError(
            f"an animation of a {rows}x{cols} board holds up to {most_moves(1):,} moves, "
            f"not {moves:,}"
        )
    largest = next(s for s in range(largest_scale(field), 0, -1) if moves <= most_moves(s))
    if wanted is None:
        return min(largest, fitting_scale(field))
    return checked_scale(wanted, largest, f"for {plural(moves, 'move')} on a {rows}x{cols} board")


def _frames(field: Minefield, heat: HeatSource, scale: int) -> Iterator[Pixels]:
    """Replays the game on a copy, and draws the board before each move and after the last."""
    game = rewound(field)
    key = _key.Key(game.cols * scale, scale, has_heat=heat is not None)
    # Most frames have the same key as the frame before.
    draw_key = functools.lru_cache(1)(key.draw)
    title = "Value of each cell" if callable(heat) else "Chance of a mine"
    for move in (*field.moves, None):
        tiles = tiling.of_board(game, tiling.whole(game))
        heat_map = _heat_of(game, tiles, heat)
        board = paint(tiles, scale, heat_map, move and (move.row, move.col))
        scale_labels = heat_map and (title, heat_map.low, heat_map.high)
        under = draw_key(scale_labels, None if move else summary_of(game))
        yield np.vstack([key.centred(board), under])
        if move:
            game.play(move)


def _heat_of(game: Minefield, tiles: tiling.Tiles, heat: HeatSource) -> _heat.HeatMap | None:
    if heat is None or game.done:
        return None
    if callable(heat):
        return _heat.of_board(heat(game.position), game, tiles, tiling.whole(game))
    chances = odds_of(game.position)
    return None if chances is None else _heat.heat_map(chances, tiling.takes_heat(tiles))

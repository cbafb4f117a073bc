"""Games, positions and batches as SVG."""

import operator
import os
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine import Hint, Minefield, MinefieldBatch, Position
from .._play import tiling
from .._play.hints import claim_of
from .._support.extras import require
from .._support.files import write_atomically
from ._card import Card, Marks, document
from ._theme import SCREEN, THEMES

# The picture of a batch has at most this many boards and cells, and wraps at this width.
_BATCH_BOARDS = 6
_BATCH_CELLS = 2000
_BATCH_WIDTH = 960
_GAP = 10


class Svg(str):
    """SVG markup that a notebook draws."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .svg file, or with the `images` extra a .png of three times the size.

        If the write fails, an older file of that name is left whole.
        """
        name = Path(path).name
        match Path(path).suffix.lower():
            case ".svg":
                write_atomically(path, self.encode())
            case ".png":
                require("saving a PNG", "PIL", "resvg_py")
                from ._png import png

                write_atomically(path, png(self))
            case _:
                raise ValueError(f"a picture's file must end in .svg or .png, not {name!r}")

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # Without this method, a notebook would store all the markup a second time, as text.
        printer.text("<Minesweeper picture>")


def svg(
    field_or_position: Minefield | Position,
    *,
    heat: ArrayLike | None = None,
    hint: Hint | None = None,
    xray: bool = False,
    flags: ArrayLike | None = None,
    theme: Literal["screen", "print"] = "screen",
) -> Svg:
    """A game or a position as SVG markup, in a `str` that notebooks draw and that has `save(path)`.

    `save` chooses the format by the suffix, `.svg` or `.png`. A PNG needs Pillow and resvg-py,
    which are the `images` extra, and has 84 pixels to a cell at 288 dpi. Its text uses the
    machine's fonts or, if there are none, Pillow's own, which has little beyond ASCII. If `save`
    fails, the error names the file, and an older file of that name is left whole.

    A game that is over shows its mines. A board with a side over 64 is cropped to 64, around the
    hint or the last move.

    A heat map runs from light to dark, so that it reads without colour vision. Open cells, masked
    entries, NaN and infinities get no colour, and have no effect on the scale. The other values
    choose it:

    - Values from 0 to 1 are percentages on a scale up to 100%, and are labelled 0 or 100 only
      where that is exact.
    - A policy's shares, which are each under 0.5 and sum to 1 or less, are percentages on a scale
      up to the largest. But values that add up to the number of mines in their cells are taken
      as chances of a mine, so those keep their scale when only one mine is left.
    - Any others are shown as they are, on a scale from the smallest to the largest.

    Args:
        field_or_position: An `ms.Minefield` or an `ms.Position`.
        heat: A number for each cell, as `(rows, cols)` or flat, to colour and label the hidden
            cells by. It may come straight from a model: with leading dimensions of 1, or as a
            PyTorch tensor with gradients.
        hint: An `ms.Hint`, as from `ms.Position.hint`. Its cell is ringed, its numbers are marked,
            and its text goes under the board. A text of over 1,200 characters loses sentences from
            its middle, and keeps its conclusion.
        xray: Shows the mines of a game in progress, once they are laid. Without it, the markup of
            such a game holds neither its mines nor its seed.
        flags: A bool `(rows, cols)` array of the flags to draw, in place of a game's own. A flag
            on an open cell raises `ValueError`.
        theme: `"screen"` is in colour, and `"print"` is black and grey on white.

    >>> import minesweeper as ms
    >>> position = ms.Position([[1, -1], [-1, -1]], mines=1)
    >>> ms.display.svg(position, heat=position.probabilities()).save("chances.svg")
    """
    board = tiling.checked(field_or_position)
    if not isinstance(hint, Hint | None):
        raise TypeError(f"hint must be a Hint, as from position.hint(), not {type(hint).__name__}")
    if xray and not isinstance(board, Minefield):
        raise ValueError("xray needs a Minefield: a Position does not know where the mines are")
    if not isinstance(theme, str) or theme not in THEMES:
        raise ValueError(f'theme must be "screen" or "print", not {theme!r}')
    marks = {} if hint is None else _hint_marks(hint)
    for cell in marks:
        tiling.on_board("the hint's cell", cell, board)
    card = Card(
        board,
        theme=THEMES[theme],
        heat=heat,
        flags=None if flags is None else _checked_flags(flags, board.counts),
        xray=xray,
        marks=marks,
        focus=None if hint is None else hint.cell,
        note=None if hint is None else str(hint.text),
    )
    return Svg(card.document())


def batch_svg(batch: MinefieldBatch) -> str:
    """The first few games of a batch, side by side."""
    count = max(1, min(len(batch), _BATCH_BOARDS, _BATCH_CELLS // (batch.rows * batch.cols)))
    cards = [Card(batch[i], prefix=f"Game {i} of {len(batch):,}: ") for i in range(count)]
    across, down = cards[0].width + _GAP, max(card.height for card in cards) + _GAP
    columns = max(1, min(count, _BATCH_WIDTH // across))
    body = "".join(
        f'<g transform="translate({i % columns * across} {i // columns * down})">'
        f"{card.markup()}</g>"
        for i, card in enumerate(cards)
    )
    title = f"The first {count} of {len(batch):,} Minesweeper games"
    art = set().union(*(card.art for card in cards))
    width, height = columns * across - _GAP, -(-count // columns) * down - _GAP
    return document(width, height, title, SCREEN, art, body)


def _hint_marks(hint: Hint) -> Marks:
    """The mark that goes over each of a hint's cells."""
    marks = [*((cell, "because") for cell in hint.because), (hint.cell, f"hint-{claim_of(hint)}")]
    return {(operator.index(row), operator.index(col)): art for (row, col), art in marks}


def _checked_flags(flags: ArrayLike, counts: NDArray[np.int8]) -> NDArray[np.bool_]:
    given = np.asarray(flags)
    if given.shape != counts.shape:
        raise ValueError(f"flags must have the board's shape {counts.shape}, not {given.shape}")
    if given.dtype.kind not in "biuf":
        raise TypeError(f"flags must be an array of bools, not of {given.dtype}")
    flagged = given.astype(np.bool_)
    if (flagged != given).any():
        raise ValueError(f"flags must be true or false, not {given[flagged != given][0]}")
    if (misplaced := flagged & (counts >= 0)).any():
        cell = divmod(int(misplaced.argmax()), counts.shape[1])
        raise ValueError(f"flags has a flag at {cell}, which is open")
    return flagged


def notebook_picture(subject: Minefield | MinefieldBatch | Position) -> str:
    """What `_repr_svg_` returns. It is a plain str, as some notebooks cannot show a subclass."""
    return str(batch_svg(subject) if isinstance(subject, MinefieldBatch) else svg(subject))

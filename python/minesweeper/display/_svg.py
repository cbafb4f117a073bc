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

    A board with a side over 64 is cropped around the hint or the last move.

    Args:
        heat: A number for each cell, as `(rows, cols)` or flat, to colour the hidden cells by. It
            may be a batch of one, or a tensor. Values from 0 to 1 show as percentages. NaN and
            infinities are left out.
        hint: From `Position.hint`. Its cells are marked, and its text goes under the board.
        xray: Shows the mines of a game in progress. Without it, the markup has no trace of them.
        flags: A bool `(rows, cols)` array of the flags to draw, in place of a game's own.
        theme: "print" is black and grey on white.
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

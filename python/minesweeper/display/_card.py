"""One board in its frame, with labels and captions, as SVG elements."""

import html
import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine import Cell, Minefield, Status
from .._play import tiling
from .._play.tiling import Board, Window
from .._text.wrapping import wrap
from . import _heat
from ._art import SIZE, art
from ._theme import FONT, SCREEN, Theme

# These limits bound the size of a picture.
_LONGEST_SIDE = 64
_LONGEST_NOTE = 1200
# A longer note loses its middle, and keeps up to this much of its end, where the conclusion is.
_NOTE_ENDING = 300

_PADDING = 10
_LINE = 18
# An SVG cannot wrap text, so captions are wrapped by this generous width of a letter.
_LETTER = 6.4
_NARROWEST = 194
_NARROWEST_WITH_NOTE = 282

# XML 1.0 cannot hold these characters, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# The name of the mark that goes over each marked cell.
Marks = dict[Cell, str]


class Card:
    """A framed board with row and column numbers, and under it a one-line summary.

    A board that is too large is cropped around `focus`. `prefix` goes before the summary, and
    `note` under it.
    """

    def __init__(
        self,
        board: Board,
        *,
        theme: Theme = SCREEN,
        heat: ArrayLike | None = None,
        flags: NDArray[np.bool_] | None = None,
        xray: bool = False,
        marks: Marks | None = None,
        focus: Cell | None = None,
        note: str | None = None,
        prefix: str = "",
    ) -> None:
        rows, cols = shape = board.counts.shape
        window = _window(board, focus)
        self._theme = theme
        self._rows, self._cols = (range(side.start, side.stop) for side in window)
        self._tiles = tiling.of_board(board, window, xray=xray, flags=flags)
        self._heat = None
        if heat is not None:
            self._heat = _heat.of_board(heat, board, self._tiles, window, theme)
        self._cells = list(self._tile_art())
        for cell, name in (marks or {}).items():
            if place := tiling.inside(window, cell):
                self._cells.append((*place, name))
        self.art = {name for _, _, name in self._cells}

        self._margin = _PADDING + 4 + 6 * len(str(self._rows[-1]))
        self._top = 22
        needed = self._margin + SIZE * len(self._cols) + _PADDING
        self.width = max(needed, _NARROWEST if note is None else _NARROWEST_WITH_NOTE)
        self._left = self._margin + (self.width - needed) // 2
        self._bottom = self._top + SIZE * len(self._rows)

        summary = summary_of(board, xray, flags)
        self.title = f"Minesweeper, {rows} by {cols}: {summary}"
        notes = [(prefix + summary, theme.label)]
        if self._tiles.shape != shape:
            spans = (f"{side[0]} to {side[-1]}" for side in (self._rows, self._cols))
            notes.append(("Rows {} and columns {} of {}x{}".format(*spans, *shape), theme.label))
        if note is not None:
            notes.append((_shortened(note), theme.caption))
        letters = int((self.width - self._margin - _PADDING) / _LETTER)
        self._lines = [(line, ink) for text, ink in notes for line in _wrapped(text, letters)]
        self.height = self._bottom + _LINE * (len(self._lines) + bool(self._heat)) + _PADDING + 2

    def document(self) -> str:
        return document(self.width, self.height, self.title, self._theme, self.art, self.markup())

    def markup(self) -> str:
        theme, prefix = self._theme, self._theme.id_prefix
        width, height = SIZE * len(self._cols), SIZE * len(self._rows)
        return "".join(
            [
                f'<rect width="{self.width}" height="{self.height}" rx="10" fill="{theme.frame}"/>',
                f'<g transform="translate({self._left} {self._top})">',
                f'<rect x="-1" y="-1" width="{width + 2}" height="{height + 2}" '
                f'rx="{0 if theme.is_ruled else 5}" fill="{theme.grid}"/>',
                *self._labels(),
                *self._heat_cells(),
                *(
                    f'<use href="#{prefix}{name}" x="{_OFFSETS[col]}" y="{_OFFSETS[row]}"/>'
                    for row, col, name in self._cells
                ),
                f'</g><g transform="translate({self._margin} {self._bottom})" font-size="12">',
                *self._captions(),
                "</g>",
            ]
        )

    def _tile_art(self) -> Iterator[tuple[int, int, str]]:
        """The row, column and drawing of each tile. A plain hidden cell under heat has none."""
        coloured = self._heat.cells if self._heat else {}
        for row, tiles in enumerate(self._tiles.tolist()):
            for col, tile in enumerate(tiles):
                if (row, col) not in coloured:
                    yield row, col, tiling.NAMES[tile]
                elif tile != tiling.HIDDEN:
                    yield row, col, f"{tiling.NAMES[tile]}-on-heat"

    def _labels(self) -> Iterator[str]:
        yield f'<g font-size="10" fill="{self._theme.label}" text-anchor="middle">'
        for i, col in enumerate(self._cols):
            yield f'<text x="{i * SIZE + SIZE // 2}" y="-7">{col}</text>'
        yield '<g text-anchor="end">'
        for i, row in enumerate(self._rows):
            yield f'<text x="-6" y="{i * SIZE + 18}">{row}</text>'
        yield "</g></g>"

    def _heat_cells(self) -> Iterator[str]:
        if self._heat is None:
            return
        inset, box = 1, 'width="26" height="26" rx="4"'
        if self._theme.is_ruled:
            inset, box = 0, f'width="28" height="28" stroke="{self._theme.grid}" stroke-width="1"'
        corners = [str(i * SIZE + inset) for i in range(max(self._tiles.shape))]
        tiles = self._tiles.tolist()
        yield '<g font-size="10.5" text-anchor="middle">'
        for (row, col), (fill, ink, label) in self._heat.cells.items():
            yield f'<rect x="{corners[col]}" y="{corners[row]}" {box} fill="{fill}"/>'
            if tiles[row][col] == tiling.HIDDEN:
                yield _text(col * SIZE + 14, row * SIZE + 18, label, ink)
        yield "</g>"

    def _captions(self) -> Iterator[str]:
        y, ink = _LINE + 1, self._theme.label
        if self._heat:
            start = round(_LETTER * len(self._heat.low)) + 10
            swatches = _heat.scale(self._theme)[::5]
            yield _text(0, y, self._heat.low, ink)
            yield '<g shape-rendering="crispEdges">'
            for i, fill in enumerate(swatches):
                yield f'<rect x="{start + 4 * i}" y="{y - 8}" width="4" height="8" fill="{fill}"/>'
            yield "</g>"
            yield _text(start + 4 * len(swatches) + 6, y, self._heat.high, ink)
            y += _LINE
        for i, (line, ink) in enumerate(self._lines):
            yield _text(0, y + i * _LINE, line, ink)


# The cells' coordinates are formatted once, since that would be much of a picture's time.
_OFFSETS = [str(i * SIZE) for i in range(_LONGEST_SIDE)]


def document(
    width: int, height: int, title: str, theme: Theme, names: Iterable[str], body: str
) -> str:
    """A whole SVG document. It defines the drawings in `names`, which `body` refers to."""
    # An id means the same in every picture, so any number of them can share a page.
    pieces = (f'<g id="{theme.id_prefix}{name}">{art(theme)[name]}</g>' for name in sorted(names))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{FONT}">'
        f"<title>{title}</title><defs>{''.join(pieces)}</defs>{body}</svg>"
    )


def _window(board: Board, focus: Cell | None) -> Window:
    """The whole board, or if it is too large, the part around the focus or what happened last."""
    rows, cols = board.counts.shape
    row = col = 0
    if max(rows, cols) > _LONGEST_SIDE:
        if focus is not None:
            row, col = focus
        elif isinstance(board, Minefield) and (moves := board.moves):
            _, row, col = moves[-1]
        else:
            row, col = divmod(int(np.argmax(board.counts >= 0)), cols)
    return _span(int(row), rows), _span(int(col), cols)


def _span(centre: int, side: int) -> slice:
    start = max(0, min(centre - _LONGEST_SIDE // 2, side - _LONGEST_SIDE))
    return slice(start, min(side, start + _LONGEST_SIDE))


def summary_of(board: Board, xray: bool = False, flags: NDArray[np.bool_] | None = None) -> str:
    if not isinstance(board, Minefield):
        return _mines(board.mines)
    if board.done:
        return "Won" if board.status is Status.WON else f"Lost at {board.exploded}"
    if xray and not board.is_laid:
        return f"{_mines(board.mines)}, not laid until the first reveal"
    left = board.mines_left if flags is None else board.mines - int(np.count_nonzero(flags))
    return f"{_mines(left)} left" + (", x-ray" if xray else "")


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count:,} mines"


def _shortened(text: str) -> str:
    """The text, less the sentences in its middle if it is too long."""
    if len(text) <= _LONGEST_NOTE:
        return text
    start, ending = text[: _LONGEST_NOTE - _NOTE_ENDING], text[-_NOTE_ENDING:]
    return f"{start.rsplit('. ', 1)[0]} … {ending.split('. ', 1)[-1]}"


def _wrapped(text: str, letters: int) -> list[str]:
    """The text in lines, with a replacement for each character that XML cannot hold."""
    return wrap(_NOT_XML.sub("\ufffd", text), letters)


def _text(x: int, y: int, text: str, ink: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}">{html.escape(text)}</text>'

"""Games, positions and batches as SVG."""

import html
import operator
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core import Minefield, MinefieldBatch, Position
from .._playing import mines_are_laid
from .._values import Hint, Status
from .._wrapping import wrap
from . import _heat, _tiles
from . import _theme as theme
from ._tiles import SIZE, Window

# These bound the size of a picture, whatever it is given.
_LONGEST_SIDE = 64
_LONGEST_HINT = 600
_BATCH_BOARDS = 6
_BATCH_CELLS = 2000

_BATCH_WIDTH = 960
_GAP = 10
_PADDING = 10
_LINE = 18
# Generous for the captions' font, since an SVG cannot wrap text for itself.
_LETTER = 6.4
_NARROWEST = 194
_NARROWEST_WITH_HINT = 282

# What XML 1.0 cannot hold, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Marks = dict[tuple[int, int], str]


class Svg(str):
    """SVG markup that a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # Otherwise a notebook stores all the markup a second time, as text.
        printer.text("<Minesweeper picture>")


def svg(
    field_or_position: Minefield | Position,
    *,
    heat: ArrayLike | None = None,
    hint: Hint | None = None,
    xray: bool = False,
) -> str:
    """A game or a position as SVG markup, in a `str` that notebooks draw.

    A board with a side over 64 is cropped around the hint or the last move.

    Args:
        heat: A number for each cell, as `(rows, cols)` or flat, to colour the hidden cells by.
            Values from 0 to 1 show as percentages. NaN and infinities are left out.
        hint: From `Position.hint`. Its cells are marked, and its text goes under the board.
        xray: Shows the mines of a game in progress. Without it, the markup has no trace of them.
    """
    board = field_or_position
    if not isinstance(board, Minefield | Position):
        raise TypeError(f"expected a Minefield or a Position, not {type(board).__name__}")
    if not isinstance(hint, Hint | None):
        raise TypeError(f"hint must be a Hint, as from position.hint(), not {type(hint).__name__}")
    if xray and not isinstance(board, Minefield):
        raise ValueError("xray needs a Minefield: a Position does not know where the mines are")
    card = _Card(board, heat=heat, hint=hint, xray=xray)
    return _document(card.width, card.height, card.title, card.art, card.markup())


def batch_svg(batch: MinefieldBatch) -> str:
    """The first few games of a batch, side by side."""
    count = max(1, min(len(batch), _BATCH_BOARDS, _BATCH_CELLS // (batch.rows * batch.cols)))
    cards = [_Card(batch[i], prefix=f"Game {i} of {len(batch):,}: ") for i in range(count)]
    across, down = cards[0].width + _GAP, max(card.height for card in cards) + _GAP
    columns = max(1, min(count, _BATCH_WIDTH // across))
    body = "".join(
        f'<g transform="translate({i % columns * across} {i // columns * down})">'
        f"{card.markup()}</g>"
        for i, card in enumerate(cards)
    )
    title = f"The first {count} of {len(batch):,} Minesweeper games"
    art = set().union(*(card.art for card in cards))
    return _document(columns * across - _GAP, -(-count // columns) * down - _GAP, title, art, body)


def hint_marks(hint: Hint) -> Marks:
    """The art that goes over each of a hint's cells."""
    verdict = "mine" if hint.is_mine else "safe" if hint.probability == 0 else "guess"
    marks = [*((cell, "because") for cell in hint.because), (hint.cell, f"hint-{verdict}")]
    return {(operator.index(row), operator.index(col)): art for (row, col), art in marks}


class _Card:
    """One board in its frame, with labels and captions."""

    def __init__(
        self,
        board: Minefield | Position,
        *,
        heat: ArrayLike | None = None,
        hint: Hint | None = None,
        xray: bool = False,
        prefix: str = "",
    ) -> None:
        rows, cols = shape = board.counts.shape
        marks = {} if hint is None else hint_marks(hint)
        for row, col in marks:
            if not (0 <= row < rows and 0 <= col < cols):
                raise IndexError(f"the hint's cell {(row, col)} is off the {rows}x{cols} board")

        window = _window(board, hint)
        counts = board.counts[window]
        self._rows, self._cols = (range(side.start, side.stop) for side in window)
        if isinstance(board, Minefield):
            self._names = _tiles.of_game(board, window, xray=xray)
        else:
            self._names = _tiles.of_counts(counts)
        self._heat = None
        if heat is not None:
            hidden = (counts < 0) & (self._names != "exploded")
            self._heat = _heat.heat_map(_heat.checked(heat, shape)[window], hidden)
        self._marks = {
            place: art for cell, art in marks.items() if (place := _tiles.inside(window, cell))
        }
        self._cells = list(self._layers())
        self.art = {art for _, art in self._cells}

        self._margin = _PADDING + 4 + 6 * len(str(self._rows[-1]))
        self._top = 22
        needed = self._margin + SIZE * len(self._cols) + _PADDING
        self.width = max(needed, _NARROWEST if hint is None else _NARROWEST_WITH_HINT)
        self._left = self._margin + (self.width - needed) // 2
        self._bottom = self._top + SIZE * len(self._rows)

        summary = _summary(board, xray)
        self.title = f"Minesweeper, {rows} by {cols}: {summary}"
        notes = [(prefix + summary, theme.LABEL)]
        if counts.shape != shape:
            spans = (f"{side[0]} to {side[-1]}" for side in (self._rows, self._cols))
            notes.append(("Rows {} and columns {} of {}x{}".format(*spans, *shape), theme.LABEL))
        if hint is not None:
            notes.append((_shortened(str(hint.text)), theme.CAPTION))
        letters = int((self.width - self._margin - _PADDING) / _LETTER)
        self._lines = [(line, ink) for note, ink in notes for line in _wrapped(note, letters)]
        self.height = self._bottom + _LINE * (len(self._lines) + bool(self._heat)) + _PADDING + 2

    def markup(self) -> str:
        width, height = SIZE * len(self._cols), SIZE * len(self._rows)
        return "".join(
            [
                f'<rect width="{self.width}" height="{self.height}" rx="10" fill="{theme.FRAME}"/>',
                f'<g transform="translate({self._left} {self._top})">',
                f'<rect x="-1" y="-1" width="{width + 2}" height="{height + 2}" rx="5" '
                f'fill="{theme.GRID}"/>',
                *self._labels(),
                *self._patches(),
                *(
                    f'<use href="#ms-{art}" x="{col * SIZE}" y="{row * SIZE}"/>'
                    for (row, col), art in self._cells
                ),
                f'</g><g transform="translate({self._margin} {self._bottom})" font-size="12">',
                *self._captions(),
                "</g>",
            ]
        )

    def _layers(self) -> Iterator[tuple[tuple[int, int], str]]:
        """The art that each cell uses, from the bottom up."""
        patches = self._heat.patches if self._heat else {}
        for row, names in enumerate(self._names.tolist()):
            for col, name in enumerate(names):
                if (row, col) not in patches:
                    yield (row, col), name
                elif name != "hidden":
                    yield (row, col), f"{name}-on-heat"
        yield from self._marks.items()

    def _labels(self) -> Iterator[str]:
        yield f'<g font-size="10" fill="{theme.LABEL}" text-anchor="middle">'
        for i, col in enumerate(self._cols):
            yield f'<text x="{i * SIZE + SIZE // 2}" y="-7">{col}</text>'
        yield '<g text-anchor="end">'
        for i, row in enumerate(self._rows):
            yield f'<text x="-6" y="{i * SIZE + 18}">{row}</text>'
        yield "</g></g>"

    def _patches(self) -> Iterator[str]:
        if self._heat is None:
            return
        yield '<g font-size="10.5" text-anchor="middle">'
        for (row, col), (fill, ink, label) in self._heat.patches.items():
            x, y = col * SIZE, row * SIZE
            yield f'<rect x="{x + 1}" y="{y + 1}" width="26" height="26" rx="4" fill="{fill}"/>'
            if self._names[row, col] == "hidden":
                yield f'<text x="{x + 14}" y="{y + 18}" fill="{ink}">{html.escape(label)}</text>'
        yield "</g>"

    def _captions(self) -> Iterator[str]:
        y = _LINE + 1
        if self._heat:
            start = round(_LETTER * len(self._heat.low)) + 10
            swatches = _heat.SCALE[::5]
            yield _text(0, y, self._heat.low, theme.LABEL)
            yield '<g shape-rendering="crispEdges">'
            for i, fill in enumerate(swatches):
                yield f'<path d="M{start + 4 * i} {y - 8}h4v8h-4z" fill="{fill}"/>'
            yield "</g>"
            yield _text(start + 4 * len(swatches) + 6, y, self._heat.high, theme.LABEL)
            y += _LINE
        for i, (line, ink) in enumerate(self._lines):
            yield _text(0, y + i * _LINE, line, ink)


def _window(board: Minefield | Position, hint: Hint | None) -> Window:
    """The whole board, or if it is too large, the part around what happened last."""
    rows, cols = board.counts.shape
    row = col = 0
    if max(rows, cols) > _LONGEST_SIDE:
        if hint is not None:
            row, col = hint.cell
        elif isinstance(board, Minefield) and (moves := board.moves):
            _, row, col = moves[-1]
        else:
            row, col = divmod(int(np.argmax(board.counts >= 0)), cols)
    return _span(int(row), rows), _span(int(col), cols)


def _span(centre: int, side: int) -> slice:
    start = max(0, min(centre - _LONGEST_SIDE // 2, side - _LONGEST_SIDE))
    return slice(start, min(side, start + _LONGEST_SIDE))


def _summary(board: Minefield | Position, xray: bool) -> str:
    if not isinstance(board, Minefield):
        return _mines(board.mines)
    if board.done:
        return "Won" if board.status is Status.WON else f"Lost at {board.exploded}"
    if xray and not mines_are_laid(board):
        return f"{_mines(board.mines)}, not laid until the first reveal"
    return f"{_mines(board.mines_left)} left" + (", x-ray" if xray else "")


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count:,} mines"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_HINT else text[:_LONGEST_HINT] + "…"


def _wrapped(text: str, letters: int) -> list[str]:
    """Lines that XML can hold."""
    return wrap(_NOT_XML.sub("\ufffd", text), letters)


def _text(x: int, y: int, text: str, ink: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}">{html.escape(text)}</text>'


def _document(width: int, height: int, title: str, art: Iterable[str], body: str) -> Svg:
    # An id means the same in every picture, so any number of them can share a page.
    definitions = "".join(f'<g id="ms-{name}">{_tiles.ART[name]}</g>' for name in sorted(art))
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{theme.FONT}">'
        f"<title>{title}</title><defs>{definitions}</defs>{body}</svg>"
    )

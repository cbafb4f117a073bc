"""A board in words, in each style."""

import json
from collections.abc import Callable
from typing import Literal, TypeAlias

from .._engine import Minefield, Position
from .._text.wording import plural

Style: TypeAlias = Literal["grid", "list", "json"]

# What each symbol that is not a number stands for.
_MEANINGS = {".": "hidden", "F": "flagged", "!": "exploded"}


def describe(field_or_position: Minefield | Position, *, style: Style = "grid") -> str:
    """A board in words, for a prompt of your own: its size, its mine total and every cell.

    It says only what a player sees, so it never gives away a hidden mine.

    Args:
        field_or_position: An `ms.Position`, or an `ms.Minefield`, whose flags are shown as `F` and
            whose exploded mine is shown as `!`.
        style: `"grid"` gives a labelled line for each row, with one space between the cells, so
            that a tokenizer does not merge them as it does those of `str(field)`. `"list"` names
            the hidden cells, and then gives a line for each open one. `"json"` gives one object
            with `rows`, `cols`, `mines`, `legend` and `board`.

    >>> import minesweeper as ms
    >>> print(ms.llm.describe(ms.Position([[1, -1, -1]], mines=1), style="list"))
    The board has 1 row, 3 columns and 1 mine in all.
    Hidden cells: (0, 1), (0, 2)
    (0, 0) shows 1
    """
    check_style(style)
    if not isinstance(field_or_position, Minefield | Position):
        kind = type(field_or_position).__name__
        raise TypeError(f"describe takes a Minefield or a Position, not {kind}")
    return _STYLES[style](str(field_or_position).splitlines(), field_or_position.mines)


def check_style(style: Style) -> None:
    if not isinstance(style, str) or style not in _STYLES:
        raise ValueError(f'style must be "grid", "list" or "json", not {style!r}')


def longest_description(rows: int, cols: int) -> int:
    """A length that no board of this shape exceeds, in any style."""
    return 200 + (rows + 1) * (cols + 1) * len(f"({rows}, {cols}) shows 8\n")


def _heading(rows: list[str], mines: int) -> str:
    size = f"{plural(len(rows), 'row')}, {plural(len(rows[0]), 'column')}"
    return f"The board has {size} and {plural(mines, 'mine')} in all."


def _legend(rows: list[str]) -> dict[str, str]:
    symbols = "".join([".", *rows])
    return {symbol: meaning for symbol, meaning in _MEANINGS.items() if symbol in symbols}


def _grid(rows: list[str], mines: int) -> str:
    # One space keeps a tokenizer from merging cells. Aligning the columns would only cost tokens.
    legend = ", ".join(f'"{symbol}" is {meaning}' for symbol, meaning in _legend(rows).items())
    lines = [
        f"{_heading(rows, mines)} A cell marked {legend}.",
        "cols:  " + " ".join(map(str, range(len(rows[0])))),
        *(f"row {number}: {' '.join(row)}" for number, row in enumerate(rows)),
    ]
    return "\n".join(lines)


def _list(rows: list[str], mines: int) -> str:
    cells = [((r, c), symbol) for r, row in enumerate(rows) for c, symbol in enumerate(row)]
    lines = [_heading(rows, mines)]
    for marker, meaning in _legend(rows).items():
        marked = ", ".join(str(cell) for cell, symbol in cells if symbol == marker)
        lines.append(f"{meaning.title()} cells: {marked or 'none'}")
    lines += [f"{cell} shows {symbol}" for cell, symbol in cells if symbol.isdigit()]
    return "\n".join(lines)


def _json(rows: list[str], mines: int) -> str:
    board = {f"row {number}": list(row) for number, row in enumerate(rows)}
    size = {"rows": len(rows), "cols": len(rows[0]), "mines": mines}
    return json.dumps(size | {"legend": _legend(rows), "board": board})


_STYLES: dict[str, Callable[[list[str], int], str]] = {"grid": _grid, "list": _list, "json": _json}

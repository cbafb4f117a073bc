"""The vector art of a cell, and which of it each cell of a board shows."""

import numpy as np
from numpy.typing import NDArray

from .._core import Minefield
from .._playing import mines_are_laid
from .._values import Status
from . import _theme as theme

SIZE = 28

Window = tuple[slice, slice]
Names = NDArray[np.str_]


def _raised(face: str, shade: str) -> str:
    return (
        f'<rect x="1" y="1" width="26" height="26" rx="4" fill="{shade}"/>'
        f'<rect x="1" y="1" width="26" height="24" rx="4" fill="{face}"/>'
    )


def _number(count: int) -> str:
    return (
        f'<text x="14" y="20" text-anchor="middle" font-family="{theme.FONT}" font-size="17" '
        f'font-weight="700" fill="{theme.NUMBERS[count - 1]}">{count}</text>'
    )


def _ring(colour: str, mark: str) -> str:
    """The mark in the corner tells the rings apart where their colours do not."""
    return (
        '<g fill="none" stroke="#fff" stroke-linecap="round" stroke-linejoin="round">'
        '<rect x="2" y="2" width="24" height="24" rx="4" stroke-width="4"/>'
        f'<rect x="1.5" y="1.5" width="25" height="25" rx="4" stroke="{colour}" stroke-width="3"/>'
        f'<circle cx="22.5" cy="5.5" r="5.5" fill="{colour}" stroke="none"/>'
        f'<path d="{mark}" stroke-width="1.5"/></g>'
    )


_OPEN = f'<rect x=".5" y=".5" width="27" height="27" rx="2" fill="{theme.OPEN}"/>'
_HIDDEN = _raised(theme.HIDDEN, theme.HIDDEN_SHADE)
_CLEARED = _raised(theme.CLEARED, theme.CLEARED_SHADE)
_EXPLODED = f'<rect x=".5" y=".5" width="27" height="27" rx="4" fill="{theme.EXPLODED}"/>'
_MINE = (
    f'<path d="M14 5v17M5.5 13.5h17M8.3 7.8l11.4 11.4M19.7 7.8L8.3 19.2" stroke="{theme.MINE}" '
    'stroke-width="2" stroke-linecap="round"/>'
    f'<circle cx="14" cy="13.5" r="6.2" fill="{theme.MINE}"/>'
    '<circle cx="12" cy="11.5" r="1.6" fill="#fff"/>'
)
_FLAG = (
    f'<path d="M11 6l10 4.2-10 4.3z" fill="{theme.FLAG}" stroke="{theme.FLAG}" '
    'stroke-linejoin="round"/>'
    f'<path d="M10.5 6v14.5m-3 0h7" stroke="{theme.MINE}" stroke-width="2" stroke-linecap="round"/>'
)
_WRONG_FLAG = (
    f'<g opacity=".45">{_FLAG}</g>'
    f'<path d="M7 6.5l14 14m0-14l-14 14" stroke="{theme.MINE}" stroke-width="2.2" '
    'stroke-linecap="round"/>'
)

# The background of each kind of cell, and what stands on it.
_PARTS = {
    "0": (_OPEN, ""),
    **{str(count): (_OPEN, _number(count)) for count in range(1, 9)},
    "hidden": (_HIDDEN, ""),
    "flag": (_HIDDEN, _FLAG),
    "wrong-flag": (_HIDDEN, _WRONG_FLAG),
    "mine": (_HIDDEN, _MINE),
    "exploded": (_EXPLODED, _MINE),
    "cleared-mine": (_CLEARED, _MINE),
    "cleared-flag": (_CLEARED, _FLAG),
}

ART = {name: background + glyph for name, (background, glyph) in _PARTS.items()}

# A heat map replaces the background, and on a disc a glyph shows against any colour of it.
ART |= {
    f"{name}-on-heat": (
        f'<circle cx="14" cy="14" r="10" fill="{theme.OPEN}"/>'
        f'<g transform="translate(3.5 4)scale(.75)">{glyph}</g>'
    )
    for name, (background, glyph) in _PARTS.items()
    if glyph and background != _OPEN
}

# These go over a tile.
MARKS = {
    "hint-safe": _ring(theme.SAFE, "M20 5.7l1.8 1.8 3.2-3.7"),
    "hint-mine": _ring(theme.DANGER, "M22.5 2.5v3.5m0 2.5v.01"),
    "hint-guess": _ring(theme.GUESS, "M20.7 4a1.8 1.8 0 1 1 1.8 2m0 2.5v.01"),
    "because": (
        f'<rect x="2" y="2" width="24" height="24" rx="4" fill="{theme.BECAUSE}" '
        f'fill-opacity=".12" stroke="{theme.BECAUSE}" stroke-width="2" stroke-dasharray="4.4 3"/>'
    ),
    "last-move": (
        f'<rect x="2" y="2" width="24" height="24" rx="4" fill="none" stroke="{theme.FRAME}" '
        'stroke-width="2"/>'
    ),
}
ART |= MARKS

# The hidden tile comes last, where a count of -1 finds it.
_BY_COUNT = np.array([*"012345678", "hidden"], dtype="U16")


def of_counts(counts: NDArray[np.int8]) -> Names:
    names: Names = _BY_COUNT[counts]
    return names


def of_game(field: Minefield, window: Window, *, xray: bool = False) -> Names:
    """The only place where a picture looks at the mines: after the end, or under x-ray."""
    names, flagged = of_counts(field.counts[window]), field.flagged[window]
    names[flagged] = "flag"
    if field.done or (xray and mines_are_laid(field)):
        mines = field.peek_mines()[window]
        won = field.status is Status.WON
        names[mines & ~flagged] = "cleared-mine" if won else "mine"
        names[mines & flagged] = "cleared-flag" if won else "flag"
        names[~mines & flagged] = "wrong-flag"
    if field.exploded is not None and (cell := inside(window, field.exploded)):
        names[cell] = "exploded"
    return names


def inside(window: Window, cell: tuple[int, int]) -> tuple[int, int] | None:
    """Where a cell of the board lies in the window, if it does."""
    (rows, cols), (row, col) = window, cell
    if rows.start <= row < rows.stop and cols.start <= col < cols.stop:
        return row - rows.start, col - cols.start
    return None

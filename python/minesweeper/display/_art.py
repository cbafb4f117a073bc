"""The SVG drawing of each tile, and of each mark that can go over a tile."""

import functools

from ._theme import FONT, SCREEN, Theme

SIZE = 28


@functools.cache
def art(theme: Theme) -> dict[str, str]:
    """The drawing of every tile and every mark, by name."""
    open_cell = _sunken(theme, theme.open, 2)
    hidden = _raised(theme, theme.hidden, theme.hidden_shade)
    cleared = _raised(theme, theme.cleared, theme.cleared_shade)
    mine, flag = _mine(theme.mine), _flag(theme.flag, theme.mine)
    cross = _lines("M7 6.5 21 20.5M21 6.5 7 20.5", theme.mine, 2.2)
    # The background of each cell that is not open, and what stands on it.
    covered = {
        "flag": (hidden, flag),
        "wrong-flag": (hidden, _flag(theme.hidden_shade, theme.hidden_shade) + cross),
        "mine": (hidden, mine),
        "exploded": (_sunken(theme, theme.exploded, 4), mine),
        "cleared-mine": (cleared, mine),
        "cleared-flag": (cleared, flag),
    }
    pieces = {"0": open_cell, "hidden": hidden}
    for count, colour in enumerate(theme.numbers, 1):
        pieces[str(count)] = open_cell + _number(count, colour)
    for name, (background, glyph) in covered.items():
        pieces[name] = background + glyph
        # A heat map replaces the background, so the glyph gets a disc that shows on any colour.
        pieces[f"{name}-on-heat"] = (
            f'<circle cx="14" cy="14" r="10" fill="{theme.open}"/>'
            f'<g transform="translate(3.5 4)scale(.75)">{glyph}</g>'
        )
    return pieces | _marks(theme)


def _marks(theme: Theme) -> dict[str, str]:
    corners = "M2 6 2 2 6 2M22 2 26 2 26 6M26 22 26 26 22 26M6 26 2 26 2 22"
    sides = "M11.5 2 16.5 2M26 11.5 26 16.5M11.5 26 16.5 26M2 11.5 2 16.5"
    question = "M20.8 3.8 21.5 2.5 23.3 2.4 24.3 3.7 23.9 5 22.5 6M22.5 8.5 22.5 8.51"
    return {
        "hint-safe": _ring(theme.safe, "M20 5.7 21.8 7.5 25 3.8"),
        "hint-mine": _ring(theme.danger, "M22.5 2.5 22.5 6M22.5 8.5 22.5 8.51"),
        "hint-guess": _ring(theme.guess, question),
        "because": (
            f'<rect x="2" y="2" width="24" height="24" fill="{theme.because}" '
            f'fill-opacity="{0 if theme.is_ruled else 0.12}"/>'
            + _lines(corners + sides, theme.because, 2)
        ),
        # The widget alone uses the rest: the cell that a proof is about, a hidden cell that a
        # sentence of the proof names, and the move that is about to be made.
        "goal": _ring(theme.frame, question),
        "named": _outline(2, theme.because, 2),
        "next-move": _outline(2, "#fff", 4) + _outline(1.5, theme.frame, 3),
    }


def _ruled(face: str, line: str) -> str:
    """A square with a stroked edge. A mere gap between squares would vanish on a coarse printer."""
    return f'<rect width="28" height="28" fill="{face}" stroke="{line}" stroke-width="1"/>'


def _sunken(theme: Theme, face: str, radius: int) -> str:
    if theme.is_ruled:
        return _ruled(face, theme.grid)
    return f'<rect x=".5" y=".5" width="27" height="27" rx="{radius}" fill="{face}"/>'


def _raised(theme: Theme, face: str, shade: str) -> str:
    if theme.is_ruled:
        return _ruled(face, theme.grid)
    return (
        f'<rect x="1" y="1" width="26" height="26" rx="4" fill="{shade}"/>'
        f'<rect x="1" y="1" width="26" height="24" rx="4" fill="{face}"/>'
    )


def _number(count: int, colour: str) -> str:
    return (
        f'<text x="14" y="20" text-anchor="middle" font-family="{FONT}" font-size="17" '
        f'font-weight="700" fill="{colour}">{count}</text>'
    )


def _mine(colour: str) -> str:
    return (
        _lines("M14 5 14 22M5.5 13.5 22.5 13.5M8.3 7.8 19.7 19.2M19.7 7.8 8.3 19.2", colour, 2)
        + f'<circle cx="14" cy="13.5" r="6.2" fill="{colour}"/>'
        '<circle cx="12" cy="11.5" r="1.6" fill="#fff"/>'
    )


def _flag(pennant: str, pole: str) -> str:
    cloth = _lines("M11 6 21 10.2 11 14.5", pennant, 1, fill=pennant)
    return cloth + _lines("M10.5 6 10.5 20.5M7.5 20.5 14.5 20.5", pole, 2)


def _ring(colour: str, sign: str) -> str:
    """A ring with a sign in its corner, which tells rings apart where their colours do not."""
    return (
        _outline(2, "#fff", 4)
        + _outline(1.5, colour, 3)
        + f'<circle cx="22.5" cy="5.5" r="5.5" fill="{colour}"/>'
        + _lines(sign, "#fff", 1.5)
    )


def _outline(inset: float, colour: str, width: float) -> str:
    side = SIZE - 2 * inset
    return (
        f'<rect x="{inset}" y="{inset}" width="{side}" height="{side}" rx="4" fill="none" '
        f'stroke="{colour}" stroke-width="{width}"/>'
    )


def _lines(points: str, colour: str, width: float, fill: str = "none") -> str:
    return (
        f'<path d="{points}" fill="{fill}" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


MARKS = _marks(SCREEN)

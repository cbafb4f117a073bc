"""The colours of a board, for every kind of picture."""

import dataclasses
from collections.abc import Sequence

import numpy as np

FONT = "Helvetica Neue,Arial,Liberation Sans,sans-serif"


@dataclasses.dataclass(frozen=True, eq=False)
class Theme:
    # The start of every SVG id. Themes differ in it, so that their pictures can share a page.
    id_prefix: str
    # Whether cells are ruled squares, or rounded tiles that stand out.
    is_ruled: bool

    grid: str
    hidden: str
    hidden_light: str
    hidden_shade: str
    open: str
    exploded: str
    cleared: str
    cleared_shade: str
    mine: str
    flag: str
    # The colours of the numbers 1 to 8.
    numbers: tuple[str, ...]

    frame: str
    label: str
    caption: str

    # The rings of a hint: around a safe cell, a mine, a guess, and a number that the hint uses.
    safe: str
    danger: str
    guess: str
    because: str

    # The heat scale from low to high. It darkens all the way, so it reads without colour vision.
    heat: tuple[str, ...]
    # How far up that scale, in percent, white becomes easier to read than black.
    heat_is_dark_from: int


SCREEN = Theme(
    id_prefix="ms-",
    is_ruled=False,
    grid="#d3dbe6",
    hidden="#aec2de",
    hidden_light="#cfdcee",
    hidden_shade="#8aa1c4",
    open="#f6f8fb",
    exploded="#e5383b",
    cleared="#9fdfb4",
    cleared_shade="#6bbd88",
    mine="#1b1f24",
    flag="#d00000",
    # The numbers have the hues of the classic game.
    numbers=(
        *("#1d4ed8", "#15803d", "#dc2626", "#1e1b6e"),
        *("#7f1d1d", "#0e7490", "#111827", "#6b7280"),
    ),
    # A board brings its own frame, so that its labels read on a light page and on a dark one.
    frame="#273246",
    label="#9dabc2",
    caption="#eef2f8",
    safe="#12a150",
    danger="#e5383b",
    guess="#2563eb",
    because="#7c3aed",
    heat=("#fdf3b0", "#fbc572", "#ef8760", "#b8437a", "#4b2178"),
    heat_is_dark_from=71,
)

BLACK, WHITE = "#000000", "#ffffff"

# The print theme has only greys, and its hidden cells are light enough to write on in pencil.
PRINT = Theme(
    id_prefix="ms-print-",
    is_ruled=True,
    grid="#505050",
    hidden="#d0d0d0",
    hidden_light="#d0d0d0",
    hidden_shade="#909090",
    open=WHITE,
    exploded="#787878",
    cleared="#d0d0d0",
    cleared_shade="#909090",
    mine=BLACK,
    flag=BLACK,
    numbers=(BLACK,) * 8,
    frame=WHITE,
    label="#303030",
    caption=BLACK,
    safe=BLACK,
    danger=BLACK,
    guess=BLACK,
    because=BLACK,
    heat=("#e4e4e4", "#202020"),
    heat_is_dark_from=57,
)

THEMES = {"screen": SCREEN, "print": PRINT}


def blend(colours: Sequence[str], steps: int) -> list[str]:
    """`steps` evenly spaced colours, which run from the first of `colours` through the others."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in colours])
    places = np.linspace(0, len(stops) - 1, steps)
    channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
    return ["#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)]

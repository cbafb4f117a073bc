"""Turns an array of numbers into a colour and a short label for each hidden cell."""

import dataclasses
import functools
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine import Cell, percent
from .._play import tiling
from .._play.heat import heat_values
from ._theme import BLACK, SCREEN, WHITE, Theme, blend

# The number of colours on a scale.
STEPS = 101
# A float32 softmax may miss a sum of 1 by this much.
_ROUNDING = 1e-3


class HeatCell(NamedTuple):
    """How one cell of a heat map looks. `ink` is the colour of its label."""

    fill: str
    ink: str
    label: str


@dataclasses.dataclass(frozen=True)
class HeatMap:
    theme: Theme
    # Which cells get a colour.
    drawn: NDArray[np.bool_]
    # The value of each drawn cell, in row order, and the index of its colour on the theme's scale.
    values: NDArray[np.float64]
    steps: NDArray[np.uint8]
    is_percent: bool
    # The labels of the scale's ends.
    low: str
    high: str

    @functools.cached_property
    def cells(self) -> dict[Cell, HeatCell]:
        fills, dark = scale(self.theme), self.theme.heat_is_dark_from
        labels = map(_percent_without_sign if self.is_percent else _short, self.values.tolist())
        cells = np.argwhere(self.drawn).tolist()
        return {
            (row, col): HeatCell(fills[step], BLACK if step < dark else WHITE, label)
            for (row, col), step, label in zip(cells, self.steps.tolist(), labels, strict=True)
        }


@functools.cache
def scale(theme: Theme) -> list[str]:
    return blend(theme.heat, STEPS)


SCALE: list[str] = scale(SCREEN)


def of_board(
    heat: ArrayLike,
    board: tiling.Board,
    tiles: tiling.Tiles,
    window: tiling.Window,
    theme: Theme = SCREEN,
) -> HeatMap | None:
    """The map of a caller's `heat`, for the part of the board in `window`, which shows `tiles`."""
    values = heat_values(heat, board.counts.shape)
    stretch = _is_policy(values, board)
    return heat_map(values[window], tiling.takes_heat(tiles), stretch=stretch, theme=theme)


def _is_policy(values: NDArray[np.float64], board: tiling.Board) -> bool:
    """Whether the values are small shares of one choice, as a policy's are.

    Spread over hundreds of cells, such shares would all get one colour on a scale up to 100%.
    Chances of a mine also add up to 1 when one mine is left, but they must keep that scale, on
    which only a certain mine is darkest. They are known by their sum, which is the number of mines
    that lie in their cells.
    """
    hidden = values[board.counts < 0]
    given = hidden[np.isfinite(hidden)]
    if not (given.size and given.min() >= 0 and 0 < given.max() < 0.5):
        return False
    total, fewest_mines = float(given.sum()), board.mines - (hidden.size - given.size)
    return (
        total <= 1 + _ROUNDING and not fewest_mines - _ROUNDING <= total <= board.mines + _ROUNDING
    )


def heat_map(
    values: NDArray[np.float64],
    hidden: NDArray[np.bool_],
    *,
    stretch: bool = False,
    theme: Theme = SCREEN,
) -> HeatMap | None:
    """Colours the finite values of the `hidden` cells, or returns None if there are none.

    Open cells have no effect on the scale, since policies mask them with values such as -1e9.
    A scale of percentages ends at 100%, or with `stretch`, at the largest value.
    """
    drawn = hidden & np.isfinite(values)
    if not drawn.any():
        return None
    shown = values[drawn]
    low, high = float(shown.min()), float(shown.max())
    if is_percent := low >= 0 and high <= 1:
        low, high = 0.0, high if stretch else 1.0
        # Where every cell reads "<1", only the scale's end can say how large the values are.
        ends = percent(low), percent(high) if high >= 0.01 else f"{100 * high:.3g}%"
    else:
        ends = f"{low:.3g}", f"{high:.3g}"
    # The values are halved first, so that no difference between two of them overflows.
    shares = (shown / 2 - low / 2) / ((high / 2 - low / 2) or 1)
    steps = np.rint(shares * (STEPS - 1)).astype(np.uint8)
    return HeatMap(theme, drawn, shown, steps, is_percent, *ends)


def _percent_without_sign(share: float) -> str:
    return percent(share).removesuffix("%")


def _short(value: float) -> str:
    """The value with as many digits as a tile has room for, in forms such as .25 and 1e6."""
    for digits in 4, 3, 2, 1:
        text = re.sub(r"\+0?|(?<=e-)0|\b0(?=\.)", "", f"{value:.{digits}g}")
        if len(text) <= 4:
            break
    return text

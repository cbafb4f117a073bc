"""From an array of numbers to a colour and a short label for each hidden cell."""

import dataclasses
import functools
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minesweeper import percent

from ._theme import BLACK, SCREEN, WHITE, Theme

_STEPS = 101
# A float32 softmax may sum to a little more than 1.
_ROUNDING = 1e-3


class Patch(NamedTuple):
    fill: str
    ink: str
    label: str


@dataclasses.dataclass(frozen=True)
class HeatMap:
    theme: Theme
    drawn: NDArray[np.bool_]
    # For each drawn cell in row order, its value and its place on the theme's scale.
    values: NDArray[np.float64]
    steps: NDArray[np.uint8]
    is_percent: bool
    # The labels of the scale's ends.
    low: str
    high: str

    @functools.cached_property
    def patches(self) -> dict[tuple[int, int], Patch]:
        fills, dark = scale(self.theme), self.theme.heat_is_dark_from
        labels = map(_percent_without_sign if self.is_percent else _brief, self.values.tolist())
        cells = np.argwhere(self.drawn).tolist()
        return {
            (row, col): Patch(fills[step], BLACK if step < dark else WHITE, label)
            for (row, col), step, label in zip(cells, self.steps.tolist(), labels, strict=True)
        }


@functools.cache
def scale(theme: Theme) -> list[str]:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in theme.heat])
    places = np.linspace(0, len(stops) - 1, _STEPS)
    channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
    return ["#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)]


SCALE: list[str] = scale(SCREEN)


def checked(heat: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """The values in the board's shape. A model may give them flat, or as a batch of one."""
    values = np.asarray(_off_the_graph(heat))
    if not np.can_cast(values.dtype, np.float64, "same_kind"):
        raise TypeError(f"heat must be an array of real numbers, not of {values.dtype}")
    flat = (shape[0] * shape[1],)
    if values.size != flat[0] or not (values.shape[-2:] == shape or values.shape[-1:] == flat):
        raise ValueError(f"heat must have the shape {shape} or {flat}, not {values.shape}")
    if isinstance(heat, np.ma.MaskedArray):
        values = np.where(heat.mask, np.nan, values)
    return values.astype(np.float64, copy=False).reshape(shape)


def _off_the_graph(heat: Any) -> Any:
    """numpy cannot read a PyTorch tensor that has gradients, is on a GPU or is of bfloat16."""
    if not hasattr(heat, "detach"):
        return heat
    tensor = heat.detach().cpu()
    return tensor.float() if "bfloat16" in str(getattr(tensor, "dtype", "")) else tensor


def heat_map(
    values: NDArray[np.float64],
    hidden: NDArray[np.bool_],
    *,
    stretch: bool = True,
    theme: Theme = SCREEN,
) -> HeatMap | None:
    """Open cells neither get a colour nor stretch the scale: policies mask them with -1e9."""
    drawn = hidden & np.isfinite(values)
    if not drawn.any():
        return None
    shown = values[drawn]
    low, high = float(shown.min()), float(shown.max())
    if is_percent := low >= 0 and high <= 1:
        # A distribution over hundreds of cells would be all one colour on a scale up to 1.
        is_distribution = stretch and high > 0 and shown.sum() <= 1 + _ROUNDING
        low, high = 0.0, high if is_distribution else 1.0
        # Where every cell reads "<1", only the scale's end can say how large the values are.
        ends = percent(low), percent(high) if high >= 0.01 else f"{100 * high:.3g}%"
    else:
        ends = f"{low:.3g}", f"{high:.3g}"
    # Halved, so that no difference of two finite values overflows.
    shares = (shown / 2 - low / 2) / ((high / 2 - low / 2) or 1)
    steps = np.rint(shares * (_STEPS - 1)).astype(np.uint8)
    return HeatMap(theme, drawn, shown, steps, is_percent, *ends)


def _percent_without_sign(share: float) -> str:
    return percent(share).removesuffix("%")


def _brief(value: float) -> str:
    """As many digits as a tile has room for, written as .25 and 1e6."""
    for digits in 4, 3, 2, 1:
        text = re.sub(r"\+0?|(?<=e-)0|\b0(?=\.)", "", f"{value:.{digits}g}")
        if len(text) <= 4:
            break
    return text

"""From an array of numbers to a colour and a short label for each hidden cell."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _theme as theme

_STEPS = 101
# A float32 softmax may sum to a little more than 1.
_ROUNDING = 1e-3
# The step from which white is easier to read than black.
_FIRST_DARK_STEP = 71


class Patch(NamedTuple):
    fill: str
    ink: str
    label: str


class HeatMap(NamedTuple):
    patches: dict[tuple[int, int], Patch]
    low: str
    high: str


def _blend_scale() -> list[str]:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in theme.HEAT])
    places = np.linspace(0, len(stops) - 1, _STEPS)
    channels = [np.interp(places, range(len(stops)), channel) for channel in stops.T]
    return ["#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)]


SCALE = _blend_scale()


def checked(heat: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """The values in the board's shape. They may come flat, as a policy gives them."""
    values = np.asarray(heat)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"heat must be an array of real numbers, not of {values.dtype}")
    flat = (shape[0] * shape[1],)
    if values.shape not in (shape, flat):
        raise ValueError(f"heat must have the shape {shape} or {flat}, not {values.shape}")
    if isinstance(heat, np.ma.MaskedArray):
        values = np.where(heat.mask, np.nan, values)
    return values.astype(np.float64, copy=False).reshape(shape)


def heat_map(
    values: NDArray[np.float64], hidden: NDArray[np.bool_], *, stretch: bool = True
) -> HeatMap | None:
    """Open cells neither get a colour nor stretch the scale: policies mask them with -1e9."""
    drawn = hidden & np.isfinite(values)
    if not drawn.any():
        return None
    shown = values[drawn]
    low, high = float(shown.min()), float(shown.max())
    if low >= 0 and high <= 1:
        # A distribution over hundreds of cells would be all one colour on a scale up to 1.
        is_distribution = stretch and high > 0 and shown.sum() <= 1 + _ROUNDING
        low, high = 0.0, high if is_distribution else 1.0
        labels = [_percent(value) for value in shown.tolist()]
        ends = "0%", f"{100 * high:.3g}%"
    else:
        labels = [_brief(value) for value in shown.tolist()]
        ends = f"{low:.3g}", f"{high:.3g}"
    # Halved, so that no difference of two finite values overflows.
    shares = (shown / 2 - low / 2) / ((high / 2 - low / 2) or 1)
    steps = np.rint(shares * (_STEPS - 1)).astype(int).tolist()
    patches = {
        (row, col): Patch(SCALE[step], "#000000" if step < _FIRST_DARK_STEP else "#ffffff", label)
        for (row, col), step, label in zip(np.argwhere(drawn).tolist(), steps, labels, strict=True)
    }
    return HeatMap(patches, *ends)


def _percent(share: float) -> str:
    """Only a certainty reads 0 or 100."""
    if 0 < share < 0.01:
        return "<1"
    if 0.99 < share < 1:
        return ">99"
    return str(round(100 * share))


def _brief(value: float) -> str:
    """As many digits as a tile has room for, written as .25 and 1e6."""
    for digits in 4, 3, 2, 1:
        text = re.sub(r"\+0?|(?<=e-)0|\b0(?=\.)", "", f"{value:.{digits}g}")
        if len(text) <= 4:
            break
    return text

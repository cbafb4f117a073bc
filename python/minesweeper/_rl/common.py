"""What the single and the vector environment share."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core import Minefield, MinefieldBatch, Pool, encode
from .._values import FormatError
from ..display._pixels import pixels

Observation: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Frame: TypeAlias = str | NDArray[np.uint8]
Games: TypeAlias = MinefieldBatch | Sequence[Minefield] | Pool
Mines: TypeAlias = int | tuple[int, int]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}
_BOARD_OPTIONS = ("mines", "pool", "rows", "cols", "first_click", "flood", "no_guess")


def observation_space(rows: int, cols: int, encoding: Literal["counts", "onehot"]) -> spaces.Box:
    blank = encode(np.full((rows, cols), -1, np.int8), encoding)
    low, high = (-1, 8) if encoding == "counts" else (0, 1)
    return spaces.Box(low, high, blank.shape, blank.dtype.type)


def check_encoding(encoding: Literal["counts", "onehot"]) -> None:
    encode(np.zeros((0, 1, 1), np.int8), encoding)


def varies(batch: MinefieldBatch) -> bool:
    """Whether its games may differ in their totals, so that `info` must tell them."""
    return not isinstance(batch.mines, int)


def warn_of_ignored(options: Mapping[str, Any]) -> None:
    """Other keys of a reset's `options` may well be meant for a wrapper."""
    if ignored := [name for name in _BOARD_OPTIONS if name in options]:
        warnings.warn(
            f"reset() ignores the option {ignored[0]!r}: configure(mines=...) or "
            "configure(pool=...) changes the games to come, and the other options are fixed",
            stacklevel=3,
        )


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array", "human"):
        raise ValueError(f'render_mode must be "ansi", "rgb_array", "human" or None, not {mode!r}')
    return mode


def frame(field: Minefield, mode: str | None) -> Frame:
    return pixels(field) if mode == "rgb_array" else str(field)


def show(field: Minefield) -> None:
    print(field, end="\n\n")


class VersionedPickle:
    """Pickles an object's attributes with a version.

    The attribute names of a subclass are thus a stored format: to change them, raise the version
    and migrate the older ones in `_migrated`.
    """

    _PICKLE_VERSION = 1

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return self._PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, attributes = state
        if version not in range(1, self._PICKLE_VERSION + 1):
            raise FormatError(
                f"this {type(self).__name__} was pickled as version {version}, and this release "
                f"reads up to version {self._PICKLE_VERSION}; upgrade minesweeper-rs"
            )
        vars(self).update(self._migrated(version, attributes))

    def _migrated(self, version: int, attributes: dict[str, Any]) -> dict[str, Any]:
        return attributes

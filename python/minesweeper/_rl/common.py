"""What the single and the vector environment share."""

from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core import Minefield, encode
from .._values import FormatError
from ..display._pixels import pixels

Observation: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]
Frame: TypeAlias = str | NDArray[np.uint8]

METADATA = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}


def observation_space(rows: int, cols: int, encoding: Literal["counts", "onehot"]) -> spaces.Box:
    blank = encode(np.full((rows, cols), -1, np.int8), encoding)
    low, high = (-1, 8) if encoding == "counts" else (0, 1)
    return spaces.Box(low, high, blank.shape, blank.dtype.type)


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
    and migrate the older ones in `__setstate__`.
    """

    _PICKLE_VERSION = 1

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return self._PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, attributes = state
        if version != self._PICKLE_VERSION:
            raise FormatError(
                f"this {type(self).__name__} was pickled as version {version}, and this release "
                f"reads version {self._PICKLE_VERSION}; upgrade minesweeper-rs"
            )
        vars(self).update(attributes)

"""The render modes of the environments."""

from typing import Any, TypeAlias

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from .._engine import Minefield
from ..display._pixels import pixels

Frame: TypeAlias = str | NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "rgb_array", "human"):
        raise ValueError(f'render_mode must be "ansi", "rgb_array", "human" or None, not {mode!r}')
    return mode


def render(field: Minefield, mode: str | None) -> Frame | None:
    """The board as text or as pixels, or None if the mode prints it or draws nothing."""
    if mode is None:
        gym.logger.warn("render() draws nothing without a render_mode")
    elif mode == "human":
        print(field, end="\n\n")
    else:
        return frame(field, mode)
    return None


def frame(field: Minefield, mode: str) -> Frame:
    return pixels(field) if mode == "rgb_array" else str(field)

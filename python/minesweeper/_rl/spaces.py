"""The spaces of an environment's observations and actions."""

from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces

from .._engine import encode
from .._engine.keywords import Encoding

Actions: TypeAlias = Literal["flat", "cell"]

# The attributes that an environment lacks if it was pickled before it had these options.
FORMER_DEFAULTS: dict[str, Any] = {"_planes": {}, "_by_cell": False}


def observation_space(rows: int, cols: int, encoding: Encoding, **planes: Any) -> spaces.Box:
    blank = encode(np.full((rows, cols), -1, np.int8), encoding, mines=0, **planes)
    low, high = (-1, 8) if encoding == "counts" else (0, 1)
    return spaces.Box(low, high, blank.shape, blank.dtype.type)


def batched(space: spaces.Box, size: int) -> spaces.Box:
    """Gymnasium's `batch_space` would copy and check both bounds for every cell of every game."""
    low, high = int(space.low.min()), int(space.high.max())
    return spaces.Box(low, high, (size, *space.shape), space.low.dtype.type)


def action_space(rows: int, cols: int, actions: Actions) -> spaces.Space[Any]:
    if not isinstance(actions, str) or actions not in ("flat", "cell"):
        raise ValueError(f'actions must be "flat" or "cell", not {actions!r}')
    return spaces.Discrete(rows * cols) if actions == "flat" else spaces.MultiDiscrete([rows, cols])

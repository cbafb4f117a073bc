"""The space of an environment's observations."""

import numpy as np
from gymnasium import spaces

from .._engine import encode
from .._engine.keywords import Encoding


def observation_space(rows: int, cols: int, encoding: Encoding) -> spaces.Box:
    blank = encode(np.full((rows, cols), -1, np.int8), encoding, mines=0)
    low, high = (-1, 8) if encoding == "counts" else (0, 1)
    return spaces.Box(low, high, blank.shape, blank.dtype.type)

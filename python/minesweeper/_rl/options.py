"""What the environments share: their types, and the arguments of a reset."""

import hashlib
import operator
from collections.abc import Container
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._engine import Options

Observation: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_GAME_OPTIONS = ("level", *Options().keys())


def refuse_game_options(options: Container[str]) -> None:
    """Checks the `options` of a reset. Keys that are not the game's may be meant for a wrapper."""
    for name in _GAME_OPTIONS:
        if name in options:
            raise ValueError(
                f"reset() cannot change {name!r}: configure(mines=...) or configure(pool=...) "
                "changes the games to come, and the other options are fixed"
            )


def engine_seed(seed: Any) -> Any:
    """A seed of any size as one below 2**63. Anything else is left for the engine to judge.

    Gymnasium's tools draw seeds of 64 bits and more. Users rely on the board that such a seed
    gives, so this must never change.
    """
    if not isinstance(seed, (int, np.uint64)) or seed < 2**63:
        return seed
    number = operator.index(seed)
    digest = hashlib.sha256(number.to_bytes((number.bit_length() + 7) // 8, "little")).digest()
    return int.from_bytes(digest[:8], "little") >> 1


def engine_seeds(seeds: Any) -> Any:
    """`engine_seed` of one seed, or of each in a list or an array."""
    is_unsigned = type(seeds) is np.ndarray and seeds.dtype == np.uint64 and seeds.ndim == 1
    if is_unsigned or isinstance(seeds, list | tuple):
        return [engine_seed(seed) for seed in seeds]
    return engine_seed(seeds)

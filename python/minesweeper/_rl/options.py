"""The options that the environments share."""

from collections.abc import Container, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._engine import LEVELS, Minefield, MinefieldBatch

Observation: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Encoding: TypeAlias = Literal["counts", "onehot", "onehot_density"]
FirstClick: TypeAlias = Literal["opening", "safe", "any"]
Games: TypeAlias = MinefieldBatch | Sequence[Minefield]
Mines: TypeAlias = int | tuple[int, int]

_BOARD_OPTIONS = ("mines", "pool", "rows", "cols", "first_click", "flood", "no_guess")


def board_size(level: str, pool: Games | None, **given: Mines | None) -> dict[str, Any]:
    """The `rows`, `cols` and `mines` given, with the level's for those that no pool supplies."""
    if not isinstance(level, str) or level not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    size = {name: value for name, value in given.items() if value is not None}
    return {**LEVELS[level], **size} if pool is None else size


def refuse_board_options(options: Container[str]) -> None:
    """Checks the `options` of a reset. Keys that are not the board's may be meant for a wrapper."""
    for name in _BOARD_OPTIONS:
        if name in options:
            raise ValueError(
                f"reset() cannot change {name!r}: configure(mines=...) or configure(pool=...) "
                "changes the games to come, and the other options are fixed"
            )

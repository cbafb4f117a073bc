"""The options of games."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from .._core import Minefield, MinefieldBatch

Observation: TypeAlias = NDArray[Any]
Encoding: TypeAlias = Literal["counts", "onehot", "onehot_density"]
FirstClick: TypeAlias = Literal["opening", "safe", "any"]
Games: TypeAlias = MinefieldBatch | Sequence[Minefield]
Mines: TypeAlias = int | tuple[int, int]

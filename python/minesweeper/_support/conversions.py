"""Conversions of arguments, with errors that name them."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray


def as_array(name: str, value: Any) -> NDArray[Any]:
    if type(value) is np.ndarray:
        return value
    _refuse_masked(name, value)
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a regular array: {error}") from None


def optional_array(name: str, value: Any) -> NDArray[Any] | None:
    return None if value is None else as_array(name, value)


def broadcast(name: str, value: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    if (array := as_array(name, value)).shape == shape:
        return array
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise ValueError(
            f"{name} must broadcast to shape {shape}, which {array.shape} does not"
        ) from None


def length(value: Any) -> int | None:
    """The length of a sequence or an array, and None for anything else."""
    if not hasattr(value, "__getitem__") or isinstance(value, str | bytes | Mapping):
        return None
    try:
        return len(value)
    except (TypeError, OverflowError):
        return None


def listed(name: str, items: Any) -> list[Any]:
    """The items by position, whatever labels they have."""
    _refuse_masked(name, items)
    if getattr(items, "ndim", 1) != 1:
        raise TypeError(f"{name} must have one dimension, not {items.ndim}")
    return list(items)


def as_bool(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def as_integer(name: str, value: Any) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def as_cell(name: str, value: Any) -> tuple[int, int]:
    try:
        row, col = map(operator.index, value)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a (row, col) of integers, not {value!r}") from None
    return row, col


def as_float(name: str, value: Any) -> float:
    # A check against a protocol takes microseconds.
    if type(value) is float:
        return value
    try:
        if isinstance(value, float | SupportsFloat | SupportsIndex):
            return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large") from None
    except (TypeError, ValueError):
        pass
    raise TypeError(f"{name} must be a number, not {type(value).__name__}")


def _refuse_masked(name: str, value: Any) -> None:
    """Converting a masked array would bring back whatever lies under its mask."""
    if isinstance(value, np.ndarray) and type(value) is not np.ndarray and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries; fill them or leave them out")

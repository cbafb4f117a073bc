"""Asks a user's policy for its moves, and checks what it answers."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._conversions import as_array, length, listed
from .._core import Rules
from .common import Observation

Actions = NDArray[np.integer[Any]]


def ask_about_all(
    policy: Callable[[Observation], Any], boards: Observation, rules: Rules
) -> Actions:
    try:
        return _checked(policy(boards), len(boards), rules.rows * rules.cols)
    except (TypeError, ValueError, IndexError) as error:
        note = (
            f"The policy was given a batch of boards, of shape {boards.shape}. "
            "If it is written for one board, pass batched=False."
        )
        # As `add_note` does, which Python 3.10 lacks.
        error.__notes__ = [*getattr(error, "__notes__", ()), note]
        raise


def ask_about_each(
    policy: Callable[[Observation], Any], boards: Observation, rules: Rules
) -> Actions:
    return np.array([_action(policy(board), rules) for board in boards])


def _checked(answer: Any, boards: int, cells: int) -> Actions:
    wanted = f"the policy must return one action, row * cols + col, for each of {boards} boards"
    try:
        actions = as_array("it", answer)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TypeError(f"{wanted}, but its {type(answer).__name__} is no array: {error}") from None
    if actions.dtype.kind not in "iu":
        found = type(answer).__name__ if actions.dtype == object else actions.dtype
        raise TypeError(f"{wanted}, as integers, not {found}")
    if actions.shape != (boards,):
        raise ValueError(f"{wanted}, not shape {actions.shape}")
    outside = actions[(actions < 0) | (actions.astype(np.uint64) >= cells)]
    if len(outside):
        raise IndexError(f"{wanted}, from 0 to {cells - 1}, not {outside[0]}")
    return actions


def _action(answer: Any, rules: Rules) -> int:
    wanted = "with batched=False the policy must return a (row, col) or one action"
    try:
        if length(answer) == 2:
            return rules.action(*listed("the cell", answer))
        action = operator.index(answer)
    except TypeError:
        raise TypeError(f"{wanted}, as integers, not {answer!r:.80}") from None
    if not 0 <= action < rules.rows * rules.cols:
        raise IndexError(f"{wanted}, from 0 to {rules.rows * rules.cols - 1}, not {action}")
    return action

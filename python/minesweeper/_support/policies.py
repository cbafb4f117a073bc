"""Asks a user's policy for its moves, and checks what it answers.

`evaluate`, the terminal and the widget all ask through this module.
"""

import functools
import inspect
import operator
from collections.abc import Callable
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .conversions import as_array, length, listed

Policy: TypeAlias = Literal["random", "fast", "best"] | Callable[..., Any]
Observation = NDArray[Any]
Integers = NDArray[np.integer[Any]]
PolicyTakingMines = Callable[[Observation, Any], Any]

BOTS = "random", "fast", "best"
_GATHERING = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD


class Board(Protocol):
    """The part of a `Rules` that names the cells."""

    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    def action(self, row: int, col: int) -> int: ...


def check_policy(policy: object, batched: object) -> None:
    if not callable(policy) and not (isinstance(policy, str) and policy in BOTS):
        error = ValueError if isinstance(policy, str) else TypeError
        raise error(f'policy must be "random", "fast", "best" or a function, not {policy!r}')
    if not isinstance(batched, bool | np.bool_):
        raise TypeError(f"batched must be True or False, not {type(batched).__name__}")


def asking(
    policy: Callable[..., Any], board: Board, *, batched: bool
) -> Callable[[Observation, Integers], Integers]:
    """The policy as a function from encoded boards and their totals to an action for each."""
    return functools.partial(
        _ask_about_all if batched else _ask_about_each, taking_mines(policy), board
    )


def taking_mines(policy: Callable[..., Any]) -> PolicyTakingMines:
    """The policy as a function of the boards and their totals, which it gets only if it asks."""
    try:
        parameters = list(inspect.signature(policy).parameters.values())
    except (TypeError, ValueError):
        # Some compiled functions do not tell their parameters.
        parameters = []
    for index, parameter in enumerate(parameters[1:], 1):
        if parameter.name == "mines" and parameter.kind not in _GATHERING:
            between = [earlier.default for earlier in parameters[1:index]]
            if parameter.kind is parameter.POSITIONAL_ONLY:
                return lambda boards, mines: policy(boards, *between, mines)
            return lambda boards, mines: policy(boards, mines=mines)
    return lambda boards, _: policy(boards)


def _ask_about_all(
    policy: PolicyTakingMines, board: Board, boards: Observation, totals: Integers
) -> Integers:
    try:
        return _checked(policy(boards, totals), len(boards), board.rows * board.cols)
    except (TypeError, ValueError, IndexError) as error:
        note = (
            f"The policy was given a batch of boards, of shape {boards.shape}. "
            "If it is written for one board, pass batched=False."
        )
        # This is what `add_note` does, which Python 3.10 lacks.
        error.__notes__ = [*getattr(error, "__notes__", ()), note]
        raise


def _ask_about_each(
    policy: PolicyTakingMines, board: Board, boards: Observation, totals: Integers
) -> Integers:
    questions = zip(boards, totals.tolist(), strict=True)
    return np.array([_action(policy(each, mines), board) for each, mines in questions])


def _checked(answer: Any, boards: int, cells: int) -> Integers:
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


def _action(answer: Any, board: Board) -> int:
    wanted = "with batched=False the policy must return a (row, col) or one action"
    try:
        if length(answer) == 2:
            return board.action(*listed("the cell", answer))
        action = operator.index(answer)
    except TypeError:
        raise TypeError(f"{wanted}, as integers, not {answer!r:.80}") from None
    if not 0 <= action < (cells := board.rows * board.cols):
        raise IndexError(f"{wanted}, from 0 to {cells - 1}, not {action}")
    return action

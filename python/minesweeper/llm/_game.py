"""Whole games played by tool calls, in the form that TRL's `environment_factory` takes."""

import functools
import inspect
import numbers
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._engine import Minefield, Options
from ._env import TextEnv

Tool = TypeVar("Tool", bound=Callable[..., str])


class _ToolEnv(TextEnv):
    """A `TextEnv` that asks for calls of the tool, where its parent asks for a line of text."""

    _HOW_TO_MOVE = "Call the reveal tool with its row and column."
    _NO_MOVE = "The reveal tool takes a row and a col, both whole numbers, and nothing else."


def _takes_any_arguments(tool: Tool) -> Tool:
    """Turns a call with the wrong arguments into one with no cell, and keeps the tool's schema."""
    signature = inspect.signature(tool)

    @functools.wraps(tool)
    def call(game: "Game", /, *arguments: Any, **keywords: Any) -> str:
        try:
            signature.bind(game, *arguments, **keywords)
        except TypeError:
            return tool(game, None, None)
        return tool(game, *arguments, **keywords)

    return cast(Tool, call)


class Game:
    """A whole game for a model that calls tools, as TRL's `environment_factory`.

    Train with `GRPOTrainer(model, train_dataset=Dataset.from_list(llm.games(1000)),
    environment_factory=llm.Game)`, and give options through `functools.partial`. The model's chat
    template must support tools.

    The game is that of `ms.llm.TextEnv`, and its one tool is `reveal`. A call with bad arguments
    counts as a mistake, and gets a sentence back. A finished game takes no more moves.

    Args:
        options: As for `ms.llm.TextEnv`, but `luck` is `False` by default, so that a game is won
            by flawless logic and a lucky click is never paid. The rollouts of one row share a
            seed, but the first click shapes the board, so give a `start` for them to have the same
            mines from the outset.

    >>> from minesweeper import llm
    >>> game = llm.Game(rows=4, cols=4, mines=2, start=(0, 0))
    >>> board = game.reset(**llm.games(1)[0])
    >>> game.reveal(0, 0).splitlines()[0]
    '(0, 0) is already open.'
    """

    # TRL makes a tool of every public method but `reset` and `get_reward`, so add no other.

    def __init__(self, **options: Any) -> None:
        options.setdefault("luck", False)
        self._env = _ToolEnv(**options)
        self._loss = Options(rewards=options.get("rewards")).rewards.loss
        self._reward, self._is_running = 0.0, False

    @property
    def field(self) -> Minefield:
        """The game being played. It knows the mines, so keep it from the model."""
        return self._env.field

    def reset(self, seed: int | None = None, **other_columns: Any) -> str:
        """Start the game of a row of `ms.llm.games`, and give the rules and the board."""
        observation, _ = self._env.reset(seed=seed)
        self._reward, self._is_running = 0.0, True
        return observation

    @_takes_any_arguments
    def reveal(self, row: int, col: int) -> str:
        """Open one hidden cell of the Minesweeper board.

        Args:
            row: The cell's row, from 0 at the top.
            col: The cell's column, from 0 at the left.
        """
        if not self._is_running:
            return "The game is over, so there is no move to make."
        cell = _as_digits(row), _as_digits(col)
        reply = "reveal {} {}".format(*cell) if all(cell) else ""
        observation, reward, terminated, truncated, _ = self._env.step(reply)
        self._reward += reward
        self._is_running = not (terminated or truncated)
        return observation

    def get_reward(self) -> float:
        """The sum of what the calls have paid, as in `ms.llm.TextEnv`.

        A game that is left unfinished pays `loss` too, or a model would learn to make no move.
        """
        return self._reward + (self._loss if self._is_running else 0.0)


def _as_digits(value: object) -> str:
    """A whole number as a model may pass one, such as 3, 3.0 or "3". Anything else gives ""."""
    if not isinstance(value, str | numbers.Real):
        return ""
    if isinstance(value, int) and abs(value) > 10**9:
        # Such a number is off every board, and `str` refuses thousands of digits.
        value = 10**9
    found = re.fullmatch(r"\s*(-?\d+)(?:\.0*)?\s*", str(value))
    return found[1] if found else ""

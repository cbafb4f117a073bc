"""Whole games as a conversation."""

import operator
import string
from collections.abc import Mapping
from typing import Any, Literal, NoReturn

import gymnasium as gym
import numpy as np
from gymnasium.vector.utils import create_shared_memory

from .._conversions import as_cell, as_integer, as_rewards
from .._core import Minefield
from .._rl import common
from .._rl.common import Frame, Games, Info, Mines
from .._rl.env import MinesweeperEnv
from .._values import Move, Rewards, Status
from .._wording import plural
from ._boards import Style, check_style, describe, longest_description
from ._grading import why_illegal
from ._prompts import MOVE_FORM, RULES
from ._replies import parse

_CHARSET = string.ascii_letters + string.digits + string.punctuation + " \n"
# For all that an observation says beside its board.
_LONGEST_REMARKS = 1000
# The search for a game that outlives its `start` ends after so many.
_MOST_DEALS = 1000
_FIRST_CLICKS = {
    "opening": "The first cell that you open is safe, as are those around it.",
    "safe": "The first cell that you open is safe.",
    "any": "Even the first cell that you open may be a mine.",
}


class AnyText(gym.spaces.Text):
    """Holds every str: its length and charset only shape the samples. Stored pickles name it."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class UnsharedText(gym.spaces.Text):
    """Text that stays out of shared memory. Stored pickles name it."""


@create_shared_memory.register(UnsharedText)
def _refuse_to_share(*_: Any, **__: Any) -> NoReturn:
    # AsyncVectorEnv decodes shared text once, while it is blank, and would return that for ever.
    raise ValueError("Gymnasium cannot share text; give AsyncVectorEnv shared_memory=False")


class TextEnv(common.VersionedPickle, gym.Env[str, str]):
    """One game as a Gymnasium environment whose observations and actions are text.

    A reveal pays what it does in `MinesweeperEnv`. Any other reply is a mistake, which is told why
    and pays `repeat`. `info` has `is_success`, and the `outcome` and `risk` of the reply.

    Args:
        rows, cols, mines, pool, first_click, flood, no_guess, rewards, render_mode: As for
            `MinesweeperEnv`.
        max_steps: The replies, mistakes included, after which a game is truncated.
        style: As for `describe`.
        start: The `(row, col)` of a first click that `reset` makes, unpaid and uncounted. A game
            which that click ends is passed over for the next.
        max_mistakes: So many mistakes in a row end the game, and the last pays `loss`.
    """

    metadata = common.METADATA

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: Mines = 10,
        *,
        pool: Games | None = None,
        first_click: Literal["opening", "safe", "any"] = "opening",
        flood: bool = True,
        no_guess: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_steps: int | None = None,
        style: Style = "grid",
        start: tuple[int, int] | None = None,
        max_mistakes: int = 3,
        render_mode: str | None = None,
    ) -> None:
        check_style(style)
        if (max_mistakes := as_integer("max_mistakes", max_mistakes)) < 1:
            raise ValueError(f"max_mistakes must be 1 or more, not {max_mistakes}")
        self._style, self._max_mistakes = style, max_mistakes
        self._rewards = Rewards() if rewards is None else as_rewards(rewards)
        self._start = None if start is None else as_cell("start", start)
        self._refuse_start_with(pool)
        self._game = MinesweeperEnv(
            rows,
            cols,
            mines,
            pool=pool,
            first_click=first_click,
            flood=flood,
            no_guess=no_guess,
            rewards=self._rewards,
            max_steps=max_steps,
            render_mode=render_mode,
        )
        if self._start is not None:
            self.field.rules.action(*self._start)
        self._max_steps = max_steps or self.field.rows * self.field.cols
        self._steps_left = self._mistakes = 0
        self.render_mode = render_mode
        longest = _LONGEST_REMARKS + longest_description(*self.field.shape)
        self.observation_space = UnsharedText(longest, charset=_CHARSET)
        self.action_space = AnyText(100, min_length=0, charset=_CHARSET)
        super().reset(seed=self._game.np_random_seed)

    @property
    def field(self) -> Minefield:
        """The game being played. It knows the mines, so keep it from the model."""
        return self._game.field

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` from the next `reset` on. The shape cannot change."""
        self._refuse_start_with(pool)
        self._game.configure(mines=mines, pool=pool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, Info]:
        """Start the game of `seed`, or with no seed the next, and give the rules and the board."""
        if options:
            common.warn_of_ignored(options)
        self._game.reset(seed=seed)
        if seed is not None:
            super().reset(seed=operator.index(seed))
        if self._start is not None:
            self._make_first_click(self._start)
            if self.render_mode == "human":
                self.render()
        self._steps_left, self._mistakes = self._max_steps, 0
        return self._observation(self._rules()), self._info(None, 0.0)

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        """Take a reply, as `parse` reads it."""
        if not self._steps_left or self.field.done:
            raise gym.error.ResetNeeded("no game is running; call reset() before step()")
        move = parse(action)
        if move is None:
            return self._mistake("unreadable", "Your reply names no move.")
        if objection := why_illegal(move, self.field.position):
            return self._mistake("illegal", objection)
        return self._reveal(move)

    def render(self) -> Frame | None:
        """The board as `MinesweeperEnv` draws it."""
        return self._game.render()

    def _refuse_start_with(self, pool: Games | None) -> None:
        if pool is not None and self._start is not None:
            raise ValueError("start cannot go with a pool, whose games begin as they stand")

    def _make_first_click(self, start: tuple[int, int]) -> None:
        for _ in range(_MOST_DEALS):
            self.field.reveal(*start)
            if not self.field.done:
                return
            self._game.reset()
        self._steps_left = 0
        raise ValueError(f"start={start} ended {_MOST_DEALS} games in a row, leaving none to play")

    def _rules(self) -> str:
        sentences = [RULES, "You open one hidden cell in each turn, and there are no flags."]
        if self.field.flood:
            sentences.append("The cells around a 0 open by themselves.")
        if self.field.status is Status.READY:
            sentences.append(_FIRST_CLICKS[self.field.first_click])
        if self.field.no_guess:
            sentences.append("This board can be cleared without a guess.")
        sentences.append(
            f"You have {plural(self._max_steps, 'turn')}, and lose after "
            f"{plural(self._max_mistakes, 'turn')} in a row without a legal move."
        )
        return " ".join(sentences)

    def _reveal(self, move: Move) -> tuple[str, float, bool, bool, Info]:
        cell = move.row, move.col
        verdict, risk = self.field.position.judge(*cell)
        _, reward, terminated, _, _ = self._game.step(self.field.rules.action(*cell))
        self._mistakes = 0
        remark = {
            Status.WON: f"{cell} was safe, and the board is clear. You win.",
            Status.LOST: f"{cell} was a mine. You lose.",
        }.get(self.field.status, f"{cell} was safe.")
        return self._end_turn(remark, reward, terminated, self._info(verdict.name.lower(), risk))

    def _mistake(self, outcome: str, remark: str) -> tuple[str, float, bool, bool, Info]:
        self._mistakes += 1
        terminated = self._mistakes >= self._max_mistakes
        if terminated:
            remark += f" After {plural(self._mistakes, 'turn')} without a legal move, you lose."
        # Rounded as the engine's rewards are.
        reward = float(np.float32(self._rewards.loss if terminated else self._rewards.repeat))
        return self._end_turn(remark, reward, terminated, self._info(outcome, 0.0))

    def _end_turn(
        self, remark: str, reward: float, terminated: bool, info: Info
    ) -> tuple[str, float, bool, bool, Info]:
        self._steps_left = 0 if terminated else self._steps_left - 1
        truncated = not terminated and not self._steps_left
        if truncated:
            remark += " You are out of turns."
        return self._observation(remark), reward, terminated, truncated, info

    def _observation(self, remark: str) -> str:
        parts = [remark, describe(self.field, style=self._style)]
        if self._steps_left:
            parts.append(f"Choose one hidden cell to open. {MOVE_FORM}")
        return "\n\n".join(parts)

    def _info(self, outcome: str | None, risk: float) -> Info:
        info: Info = {"is_success": self.field.status is Status.WON}
        if self._game._varies:
            info["mines"] = self.field.mines
        return info | {"outcome": outcome, "risk": risk}

"""Whole games as a conversation."""

import operator
import string
from typing import Any, NoReturn

import gymnasium as gym
from gymnasium.vector.utils import create_shared_memory

from .._engine import Minefield, Options, Status, Step
from .._engine.keywords import EpisodeKeywords, Games, Mines, Unpack, shows_keywords
from .._rl.env import MinesweeperEnv
from .._rl.options import Info
from .._rl.pickling import VersionedPickle
from .._rl.rendering import METADATA, Frame
from .._support.conversions import as_integer
from .._text.wording import plural
from ._boards import Style, check_style, describe, longest_description
from ._grading import why_illegal
from ._prompts import MOVE_FORM, RULES
from ._replies import parse

_CHARSET = string.ascii_letters + string.digits + string.punctuation + " \n"
# The most characters that an observation has besides its board.
_LONGEST_REMARKS = 1000
_FIRST_CLICKS = {
    "opening": "The first cell opened in the game is safe, as are those around it.",
    "safe": "The first cell opened in the game is safe.",
    "any": "Even the first cell opened in the game may be a mine.",
}
_NO_LUCK = (
    "Luck plays no part: a guess is safe if no cell is provably safe, and a needless one is a mine."
)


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


class TextEnv(VersionedPickle, gym.Env[str, str]):
    """One game as a Gymnasium environment whose observations and actions are text.

    `gymnasium.make("Minesweeper-Text-v0")` makes one too. Every observation has the whole board,
    and only the first has the rules. The only move is a reveal, which pays what it does in
    `ms.MinesweeperEnv`, and a mine ends the game.

    A reply that is unreadable, or is no legal reveal, is a *mistake*. The next observation says
    what was wrong, and the reward is `repeat`. Too many mistakes in a row terminate the game, and
    the last pays `loss` instead, so that giving up costs as much as a mine. A mistake pays no
    `blunder` or `risk`, so if you add those rewards, keep them small beside `loss`.

    `info` has these keys:

    - `is_success` is whether the game is won.
    - `outcome` is that of `ms.llm.grade` for a move, or `"unknown"` past the solver's limit. It is
      `None` after `reset`.
    - `risk` is the clicked cell's chance of being a mine: 0 for a mistake, and NaN if unknown.
    - `mines` is the game's total, and is there only under a range of mines or a pool.

    The environment pickles. Gymnasium's `AsyncVectorEnv` cannot put text in shared memory, so give
    it `shared_memory=False`.

    Args:
        rows: The board's height. It, `cols` and `mines` are as for `ms.Options`.
        style: How the board is written, as for `ms.llm.describe`.
        max_mistakes: How many mistakes in a row end the game.
        render_mode: As for `ms.MinesweeperEnv`.
        options: The other keywords of `ms.Options`, such as `start`, `luck` and `rewards`.
            `max_steps` counts replies, mistakes included, and by default allows one for each cell.

    >>> from minesweeper import llm
    >>> env = llm.TextEnv(start=(4, 4))
    >>> rules_and_board, info = env.reset(seed=4)
    >>> env.step("That leaves one safe cell, so I will reveal 4 1.")[-1]
    {'is_success': False, 'outcome': 'safe', 'risk': 0.0}
    """

    metadata = METADATA
    _PICKLE_VERSION = 3
    _HOW_TO_MOVE = MOVE_FORM
    _NO_MOVE = "Your reply names no move."

    @shows_keywords
    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: Mines | None = None,
        *,
        style: Style = "grid",
        max_mistakes: int = 3,
        render_mode: str | None = None,
        **options: Unpack[EpisodeKeywords],
    ) -> None:
        check_style(style)
        if (max_mistakes := as_integer("max_mistakes", max_mistakes)) < 1:
            raise ValueError(f"max_mistakes must be 1 or more, not {max_mistakes}")
        self._style, self._max_mistakes = style, max_mistakes
        self._game = MinesweeperEnv(rows, cols, mines, render_mode=render_mode, **options)
        self.render_mode = render_mode
        longest = _LONGEST_REMARKS + longest_description(*self.field.shape)
        self.observation_space = UnsharedText(longest, charset=_CHARSET)
        self.action_space = AnyText(100, min_length=0, charset=_CHARSET)
        super().reset(seed=self._game.np_random_seed)

    @property
    def field(self) -> Minefield:
        """The game being played. It knows the mines, so keep it from the model.

        After `gymnasium.make`, it is `env.unwrapped.field`.
        """
        return self._game.field

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` from the next `reset` on, as in `ms.MinefieldBatch`."""
        self._game.configure(mines=mines, pool=pool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, Info]:
        """Start the game of `seed`, or with no seed the next, and give the rules and the board."""
        _, info = self._game.reset(seed=seed, options=options)
        if seed is not None:
            super().reset(seed=operator.index(seed))
        return self._observation(self._rules(), True), info | {"outcome": None, "risk": 0.0}

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        """Play the move that `ms.llm.parse` finds in a reply.

        It returns Gymnasium's five values: the observation, the reward, `terminated`, `truncated`
        and `info`.
        """
        move, position = parse(action), self.field.position
        if move is None:
            return self._mistake("unreadable", self._NO_MOVE)
        if objection := why_illegal(move, position):
            return self._mistake("illegal", objection)
        if self.field.copy().flagged[cell := (move.row, move.col)]:
            return self._mistake("illegal", f"{cell} is flagged, so it cannot be opened.")
        verdict, risk = position.judge(*cell)
        step = self._game.play(self.field.rules.action(*cell))
        self._draw_if_watched()
        remark = f"{cell} was safe."
        if step.won:
            remark = f"{cell} was safe, and the board is clear. You win."
        elif step.terminated:
            remark = f"{cell} was a mine. You lose."
        return self._answer(step, remark, verdict.name.lower(), risk)

    def render(self) -> Frame | None:
        """The board as `ms.MinesweeperEnv` draws it."""
        return self._game.render()

    def _draw_if_watched(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _rules(self) -> str:
        sentences = [RULES, "You open one hidden cell in each turn, and there are no flags."]
        if self.field.flood:
            sentences.append("The cells around a 0 open by themselves.")
        if self.field.status is Status.READY:
            sentences.append(_FIRST_CLICKS[self.field.first_click])
        if self.field.no_guess:
            sentences.append("This board can be cleared without a guess.")
        if not self.field.luck:
            sentences.append(_NO_LUCK)
        sentences.append(
            f"The game has {plural(self._game.max_steps, 'turn')}, and is lost after "
            f"{plural(self._max_mistakes, 'turn')} in a row without a legal move."
        )
        return " ".join(sentences)

    def _mistake(self, outcome: str, remark: str) -> tuple[str, float, bool, bool, Info]:
        step = self._game.skip(self._max_mistakes)
        if step.terminated:
            remark += f" After {plural(self._max_mistakes, 'turn')} without a legal move, you lose."
        return self._answer(step, remark, outcome, 0.0)

    def _answer(
        self, step: Step, remark: str, outcome: str, risk: float
    ) -> tuple[str, float, bool, bool, Info]:
        if step.truncated:
            remark += " You are out of turns."
        observation = self._observation(remark, not (step.terminated or step.truncated))
        total = {} if step.mines is None else {"mines": step.mines}
        info = {"is_success": step.won, **total, "outcome": outcome, "risk": risk}
        return observation, step.reward, step.terminated, step.truncated, info

    def _observation(self, remark: str, asks_for_a_move: bool) -> str:
        parts = [remark, describe(self.field, style=self._style)]
        if asks_for_a_move:
            parts.append(f"Choose one hidden cell to open. {self._HOW_TO_MOVE}")
        return "\n\n".join(parts)

    def _restored(self, version: int, stored: dict[str, Any]) -> dict[str, Any]:
        if version == self._PICKLE_VERSION:
            return stored
        game_version, game = stored["_game"].__getstate__()
        if version == 1:
            # Version 1 counted the turns and the mistakes itself, which its game now does.
            del stored["_rewards"]
            turns, turns_left = stored.pop("_max_steps"), stored.pop("_steps_left")
            game["steps"] = turns - turns_left if turns_left else None
            game["skips"] = stored.pop("_mistakes")
        if (start := stored.pop("_start")) is not None:
            # Versions 1 and 2 made the first click themselves.
            game["options"] = Options(**dict(game["options"], start=start))
        stored["_game"].__setstate__((game_version, game))
        return stored

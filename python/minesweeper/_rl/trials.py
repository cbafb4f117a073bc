"""Plays one stretch of an evaluation's games. This is what an executor is sent."""

import dataclasses
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Minefield, MinefieldBatch
from .common import Observation

Policy: TypeAlias = Literal["random", "fast", "best"] | Callable[[Observation], ArrayLike]


class Score(NamedTuple):
    wins: int
    # Forced, avoidable and unclassified.
    losses: list[int]
    lost_games: list[Minefield]


@dataclasses.dataclass(frozen=True)
class Trials:
    policy: Policy
    # An unplayed game with the rules and the seed of the evaluation.
    model: Minefield
    start: int | None
    encoding: Literal["counts", "onehot"]
    threads: int | None

    def play(self, games: range, keep: int) -> Score:
        """Plays each of `games` to its end, and keeps the first `keep` that are lost."""
        if isinstance(self.policy, str):
            ends = games.start, games.stop
            return Score(
                *_core.play_trials(self.policy, self.model, ends, self.start, keep, self.threads)
            )
        batch = self._batch(games)
        history = self._play_out(batch, self.policy)
        score = Score(int(batch.won.sum()), [0, 0, 0], [])
        for index in np.flatnonzero(~batch.won):
            field = batch[index]
            if field.exploded is None:
                continue
            row, col = field.exploded
            score.losses[_core.classify_loss(field.position, row * field.cols + col)] += 1
            if len(score.lost_games) < keep:
                field.reset(field.seed)
                for actions in history[: batch.steps[index]]:
                    field.reveal(*divmod(actions[index], field.cols))
                score.lost_games.append(field)
        return score

    def _batch(self, games: range) -> MinefieldBatch:
        model = self.model
        assert model.seed is not None
        return MinefieldBatch(
            len(games),
            rows=model.rows,
            cols=model.cols,
            mines=model.mines,
            seed=_core.trial_seeds(model.seed, games.start, games.stop),
            first_click=model.first_click,
            flood=model.flood,
            no_guess=model.no_guess,
            autoreset="disabled",
            threads=self.threads,
        )

    def _play_out(
        self, batch: MinefieldBatch, policy: Callable[[Observation], ArrayLike]
    ) -> list[NDArray[np.int32]]:
        """Steps until every game has ended, and returns the actions of each step."""
        history: list[NDArray[np.int32]] = []
        running = np.arange(len(batch))
        while len(running):
            actions = np.zeros(len(batch), np.int32)
            if self.start is not None and not history:
                actions[:] = self.start
            else:
                answer = policy(_core.encode(batch.counts[running], self.encoding))
                actions[running] = _checked(answer, len(running), batch.rows * batch.cols)
            _, terminated, truncated = batch.step(actions)
            history.append(actions)
            running = np.flatnonzero(~(terminated | truncated))
        return history


def _checked(answer: Any, boards: int, cells: int) -> NDArray[np.integer[Any]]:
    wanted = f"the policy must return one action, row * cols + col, for each of {boards} boards"
    try:
        actions = np.asarray(answer)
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

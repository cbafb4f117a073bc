"""Plays one stretch of an evaluation's games. This is what an executor is sent."""

import collections
import dataclasses
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._core import Minefield, MinefieldBatch
from .._values import Verdict
from . import policies
from .common import Observation

Policy: TypeAlias = Literal["random", "fast", "best"] | Callable[[Observation], Any]


class Stretch(NamedTuple):
    games: range
    # Just these games of the evaluation's pool.
    pool: _core.Pool | None
    lost_games_wanted: int
    stalled_games_wanted: int


@dataclasses.dataclass
class Score:
    # A byte for each game.
    won: bytearray = dataclasses.field(default_factory=bytearray)
    # By the verdict on the fatal click.
    losses: collections.Counter[Verdict] = dataclasses.field(default_factory=collections.Counter)
    lost_games: list[Minefield] = dataclasses.field(default_factory=list)
    stalled_games: list[Minefield] = dataclasses.field(default_factory=list)

    def add(self, later: "Score", most_kept: int) -> None:
        self.won += later.won
        self.losses += later.losses
        self.lost_games += later.lost_games[: most_kept - len(self.lost_games)]
        self.stalled_games += later.stalled_games[: most_kept - len(self.stalled_games)]


@dataclasses.dataclass(frozen=True)
class Trials:
    policy: Policy
    batched: bool
    rules: _core.Rules
    seed: int
    start: int | None
    encoding: Literal["counts", "onehot"]
    threads: int | None

    def play(self, stretch: Stretch) -> Score:
        if isinstance(self.policy, str):
            return self._play_built_in(self.policy, stretch)
        batch = self._batch(stretch)
        unplayed = batch.copy()
        history = self._play_out(batch, self.policy)
        won, steps = batch.won, batch.steps
        score = Score(bytearray(won))
        for index in np.flatnonzero(~won).tolist():
            field = batch[index]
            if field.exploded is None:
                kept, wanted = score.stalled_games, stretch.stalled_games_wanted
            else:
                kept, wanted = score.lost_games, stretch.lost_games_wanted
                score.losses[field.position.judge(*field.exploded)[0]] += 1
            if len(kept) < wanted:
                kept.append(field := unplayed[index])
                for actions in history[: steps[index]]:
                    field.reveal(*divmod(actions[index], field.cols))
        return score

    def _play_built_in(self, policy: str, stretch: Stretch) -> Score:
        ends, pool, keep = (
            (stretch.games.start, stretch.games.stop),
            stretch.pool,
            stretch.lost_games_wanted,
        )
        losses, lost_games = _core.play_trials(
            policy, self.rules, self.seed, ends, pool, self.start, keep, self.threads
        )
        verdicts = collections.Counter(loss for loss in losses if loss is not None)
        return Score(bytearray(loss is None for loss in losses), verdicts, lost_games)

    def _batch(self, stretch: Stretch) -> MinefieldBatch:
        if stretch.pool is not None:
            return MinefieldBatch.from_mines(
                stretch.pool, flood=self.rules.flood, threads=self.threads
            )
        return MinefieldBatch(
            len(stretch.games),
            seed=_core.trial_seeds(self.seed, stretch.games.start, stretch.games.stop),
            autoreset="disabled",
            threads=self.threads,
            **self.rules,
        )

    def _play_out(
        self, batch: MinefieldBatch, policy: Callable[[Observation], Any]
    ) -> list[NDArray[np.int32]]:
        """Steps until every game has ended, and returns the actions of each step."""
        ask = policies.ask_about_all if self.batched else policies.ask_about_each
        history: list[NDArray[np.int32]] = []
        running = np.arange(len(batch))
        while len(running):
            actions = np.zeros(len(batch), np.int32)
            if self.start is not None and not history:
                actions[:] = self.start
            else:
                boards = _core.encode(batch.counts[running], self.encoding)
                actions[running] = ask(policy, boards, self.rules)
            _, terminated, truncated = batch.step(actions)
            history.append(actions)
            running = np.flatnonzero(~(terminated | truncated))
        return history

"""Plays one part of an evaluation's games. An executor is sent a `Player` and a `Part`."""

import collections
import dataclasses
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minesweeper import Minefield, MinefieldBatch, Verdict, encode

from .. import _core
from . import policies
from .options import Encoding

Policy: TypeAlias = Literal["random", "fast", "best"] | Callable[..., Any]


class SeededGames(NamedTuple):
    """Some of an evaluation's games, to be dealt wherever they are played."""

    options: dict[str, Any]
    seed: int
    numbers: range

    def deal(self) -> MinefieldBatch:
        seeds = _core.trial_seeds(self.seed, self.numbers.start, self.numbers.stop)
        return MinefieldBatch(len(seeds), seed=seeds, **self.options)


class Part(NamedTuple):
    games: SeededGames | MinefieldBatch
    lost_games_wanted: int
    stalled_games_wanted: int


@dataclasses.dataclass
class Score:
    # A byte for each game.
    won: bytearray = dataclasses.field(default_factory=bytearray)
    # The losses, by the verdict on the fatal click.
    losses: collections.Counter[Verdict] = dataclasses.field(default_factory=collections.Counter)
    lost_games: list[Minefield] = dataclasses.field(default_factory=list)
    stalled_games: list[Minefield] = dataclasses.field(default_factory=list)

    def add(self, later: "Score", most_kept: int) -> None:
        self.won += later.won
        self.losses += later.losses
        self.lost_games += later.lost_games[: most_kept - len(self.lost_games)]
        self.stalled_games += later.stalled_games[: most_kept - len(self.stalled_games)]


@dataclasses.dataclass(frozen=True)
class Player:
    policy: Policy
    batched: bool
    encoding: Encoding
    # The action of a first click to make for the policy.
    start: int | None

    def play(self, part: Part) -> Score:
        batch = part.games.deal() if isinstance(part.games, SeededGames) else part.games
        if isinstance(self.policy, str):
            losses, lost_games = _core.score(self.policy, batch, self.start, part.lost_games_wanted)
            verdicts = collections.Counter(loss for loss in losses if loss is not None)
            return Score(bytearray(loss is None for loss in losses), verdicts, lost_games)
        played = batch.copy()
        history = self._play_out(played, self.policy)
        won, steps = played.won, played.steps
        score = Score(bytearray(won))
        for index in np.flatnonzero(~won).tolist():
            field = played[index]
            if field.exploded is None:
                kept, wanted = score.stalled_games, part.stalled_games_wanted
            else:
                kept, wanted = score.lost_games, part.lost_games_wanted
                score.losses[field.position.judge(*field.exploded)[0]] += 1
            if len(kept) < wanted:
                # A batch keeps no moves, so the game is played again on a field that does.
                kept.append(field := batch[index])
                for actions in history[: steps[index]]:
                    field.reveal(*divmod(actions[index], field.cols))
        return score

    def _play_out(
        self, batch: MinefieldBatch, policy: Callable[..., Any]
    ) -> list[NDArray[np.int32]]:
        """Steps until every game has ended, and returns the actions of each step."""
        ask = policies.ask_about_all if self.batched else policies.ask_about_each
        policy, totals = policies.taking_mines(policy), batch.mine_totals
        history: list[NDArray[np.int32]] = []
        while len(running := np.flatnonzero(~batch.done)):
            actions = np.zeros(len(batch), np.int32)
            if self.start is not None and not history:
                actions[:] = self.start
            else:
                boards = encode(batch.counts[running], self.encoding, mines=totals[running])
                actions[running] = ask(policy, boards, totals[running])
            batch.step(actions)
            history.append(actions)
        return history

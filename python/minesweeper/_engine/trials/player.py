"""Plays one part of a trial's games. An executor is sent a `Player` and a `Part`."""

import collections
import dataclasses
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

from ..batch import MinefieldBatch
from ..boards import encode
from ..field import Minefield
from ..keywords import Encoding
from ..values import VERDICTS, Verdict
from . import policies

Policy: TypeAlias = Literal["random", "fast", "best"] | Callable[..., Any]


class Part(Protocol):
    def deal(self) -> MinefieldBatch: ...


class Clicks(NamedTuple):
    """The actions of every game in turn, and how many each game has."""

    actions: NDArray[np.int64]
    lengths: NDArray[np.int64]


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

    def score(self, part: Part, lost_games_wanted: int, stalled_games_wanted: int) -> Score:
        batch = part.deal()
        if isinstance(self.policy, str):
            won, losses, lost_games, stalled_games = _core.score(
                self.policy, batch, self.start, lost_games_wanted, stalled_games_wanted
            )
            verdicts = collections.Counter(VERDICTS[loss] for loss in losses[losses >= 0].tolist())
            return Score(bytearray(won), verdicts, lost_games, stalled_games)
        played = batch.copy()
        history = self._play_out(played, self.policy)
        won, steps = played.won, played.steps
        score = Score(bytearray(won))
        for index in np.flatnonzero(~won).tolist():
            field = played[index]
            if field.exploded is None:
                kept, wanted = score.stalled_games, stalled_games_wanted
            else:
                kept, wanted = score.lost_games, lost_games_wanted
                score.losses[field.position.judge(*field.exploded)[0]] += 1
            if len(kept) < wanted:
                # A batch keeps no moves, so the game is played again on a field that does.
                kept.append(field := batch[index])
                for actions in history[: steps[index]]:
                    field.reveal(*divmod(actions[index], field.cols))
        return score

    def record(self, part: Part, epsilon: float) -> Clicks:
        batch = part.deal()
        if isinstance(self.policy, str):
            return Clicks(*_core.record_clicks(self.policy, batch, self.start, epsilon))
        played = batch.copy()
        by_game = np.stack(self._play_out(played, self.policy, epsilon), axis=1)
        were_made = np.arange(by_game.shape[1]) < played.steps[:, None]
        return Clicks(by_game[were_made].astype(np.int64), played.steps)

    def _play_out(
        self, batch: MinefieldBatch, policy: Callable[..., Any], epsilon: float = 0.0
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
                if epsilon:
                    random = _core.random_clicks(batch, epsilon)
                    actions[random >= 0] = random[random >= 0]
            batch.step(actions)
            history.append(actions)
        return history

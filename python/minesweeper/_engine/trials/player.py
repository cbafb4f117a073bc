"""Plays one part of a trial's games. An executor is sent a `Player` and a `Part`."""

import collections
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

from ..._support.policies import Policy as Policy
from ..._support.policies import asking
from ..batch import MinefieldBatch
from ..boards import encode
from ..field import Minefield
from ..keywords import Start
from ..rules import Rules
from ..values import VERDICTS, Verdict


class Part(Protocol):
    def deal(self) -> MinefieldBatch: ...


class Course(NamedTuple):
    """What the engine does for the policy."""

    start: Start | None
    guesses_only: bool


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
    # The keywords with which `encode` makes the boards that the policy sees.
    form: dict[str, Any]
    course: Course

    def score(self, part: Part, lost_games_wanted: int, stalled_games_wanted: int) -> Score:
        batch = part.deal()
        if isinstance(self.policy, str):
            won, losses, lost_games, stalled_games = _core.score(
                self.policy, batch, self.course, lost_games_wanted, stalled_games_wanted
            )
        else:
            played = batch.copy()
            history = self._play_out(played, self.policy)
            won, losses, steps = played.won, _core.blame(played), played.steps
            lost = np.flatnonzero(losses >= 0)[:lost_games_wanted]
            stalled = np.flatnonzero(~won & (losses < 0))[:stalled_games_wanted]
            lost_games, stalled_games = (
                [self._replayed(batch[game], history[game, : steps[game]]) for game in games]
                for games in (lost.tolist(), stalled.tolist())
            )
        verdicts = collections.Counter(VERDICTS[loss] for loss in losses[losses >= 0].tolist())
        return Score(bytearray(won), verdicts, lost_games, stalled_games)

    def estimate(self, part: Part, is_spared: bool) -> NDArray[np.float64]:
        """Each game's chance. One that is not spared any mine is simply won or lost."""
        if not is_spared:
            return np.frombuffer(self.score(part, 0, 0).won, bool).astype(np.float64)
        batch = part.deal()
        if isinstance(self.policy, str):
            return _core.estimate(self.policy, batch, self.course)
        chances = np.ones(len(batch))
        for actions in self._clicks(batch, self.policy):
            chances = _core.step_in_estimate(batch, actions, chances)
        return chances * batch.won

    def record(self, part: Part, epsilon: float) -> Clicks:
        batch = part.deal()
        if isinstance(self.policy, str):
            return Clicks(*_core.record_clicks(self.policy, batch, self.course, epsilon))
        played = batch.copy()
        history = self._play_out(played, self.policy, epsilon)
        were_made = np.arange(history.shape[1]) < played.steps[:, None]
        return Clicks(history[were_made].astype(np.int64), played.steps)

    def _play_out(
        self, batch: MinefieldBatch, policy: Callable[..., Any], epsilon: float = 0.0
    ) -> NDArray[np.int32]:
        """Steps until every game has ended, and returns the actions as `(games, steps)`."""
        history = []
        for actions in self._clicks(batch, policy, epsilon):
            batch.step(actions)
            history.append(actions)
        return np.array(history, np.int32).reshape(-1, len(batch)).T

    def _clicks(
        self, batch: MinefieldBatch, policy: Callable[..., Any], epsilon: float = 0.0
    ) -> Iterator[NDArray[np.int32]]:
        """The actions of each step, which the caller takes, until every game has ended."""
        board = Rules(batch.rows, batch.cols, mines=0)
        ask, totals = asking(policy, board, batched=self.batched), batch.mine_totals
        if self.course.start is not None:
            yield _core.start_clicks(batch, self.course.start).astype(np.int32)
        while True:
            if self.course.guesses_only:
                _core.open_safe_cells(batch)
            if not len(running := np.flatnonzero(~batch.done)):
                return
            actions = np.zeros(len(batch), np.int32)
            # The batch is the trial's own, so nobody can have written to its view.
            boards = encode(batch.counts[running], mines=totals[running], **self.form)
            actions[running] = ask(boards, totals[running])
            if epsilon:
                random = _core.random_clicks(batch, epsilon)
                actions[random >= 0] = random[random >= 0]
            yield actions

    def _replayed(self, field: Minefield, actions: NDArray[np.int32]) -> Minefield:
        """A batch keeps no moves, so a game is played again on a field that does."""
        for action in actions.tolist():
            if self.course.guesses_only:
                field = _core.with_safe_cells_open(field)
            field.reveal(*divmod(action, field.cols))
        return field

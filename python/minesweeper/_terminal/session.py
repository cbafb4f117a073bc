"""What the screens share: the options, and storage that never stops the game."""

import contextlib
import dataclasses
import datetime
from collections.abc import Iterator
from typing import Any

import minesweeper._engine as ms

from . import text
from .game import Game
from .rules import Options
from .statistics import BestTime, Statistics, Tally
from .store import Store


class Session:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.is_bell_due = False
        # A line for each thing that went wrong with storage, and how many the player has seen.
        self.notices = store.notices
        self.notices_seen = 0
        self.options = Options()
        # The game that was left last, if it could not be stored.
        self._unsaved: Game | None = None
        with self._noting("The options could not be read"):
            self.options = store.options()

    def change_options(self, **changes: Any) -> None:
        self.options = dataclasses.replace(self.options, **changes)
        with self._noting("The options could not be saved"):
            self.store.change_options(**changes)

    def statistics(self) -> Statistics:
        with self._noting("The statistics could not be read"):
            return self.store.statistics()
        return {}

    def clear_statistics(self) -> None:
        with self._noting("The statistics could not be cleared"):
            self.store.clear_statistics()

    def game_to_continue(self, skip: int) -> tuple[Game | None, int]:
        """The newest unfinished game but `skip`, and how many there are to choose from."""
        if self._unsaved:
            return self._unsaved, 1
        with self._noting("The unfinished game could not be read"):
            return self.store.latest_game(skip), len(self.store.waiting_games())
        return None, 0

    def keep_in_play(self, game: Game) -> None:
        with self._noting("The game cannot be saved as it goes"):
            self.store.claim_game(game)
            self.store.keep_game(game)

    def leave(self, game: Game) -> None:
        """Keeps the game to be continued, if it is under way."""
        if game.is_under_way:
            self._unsaved = game
            with self._noting("The game could not be saved"):
                self.store.keep_game(game)
                self._unsaved = None
        self.store.drop_claim()

    def end(self, game: Game) -> int | None:
        """Counts a game that is won, lost or given up. Returns its rank among the best times."""
        if self._unsaved is game:
            self._unsaved = None
        with self._noting("The finished game could not be put away"):
            self.store.forget_game(game)
        self.store.drop_claim()
        if not game.is_to_be_counted:
            return None
        game.is_to_be_counted = False
        with self._noting("The result could not be saved"):
            if game.field.status is not ms.Status.WON:
                self.store.count(game.level, Tally.add_loss)
                return None
            today = datetime.date.today().isoformat()
            time = BestTime(round(game.clock.seconds, 3), game.field.metrics().bbbv, today)
            record = None if game.is_helped else time
            times = self.store.count(game.level, lambda tally: tally.add_win(record)).best_times
            return next((rank for rank, best in enumerate(times, 1) if best is time), None)
        return None

    @contextlib.contextmanager
    def _noting(self, failure: str) -> Iterator[None]:
        """Turns a failure of storage into a notice, once for each kind."""
        try:
            yield
        except OSError as error:
            if not any(notice.startswith(failure) for notice in self.notices):
                self.notices.append(f"{failure}: {text.cause(error)}")

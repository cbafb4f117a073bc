"""What the screens share: the options, and storage that never stops the game."""

import contextlib
import dataclasses
import datetime
import io
from collections.abc import Iterator
from typing import Any

import minesweeper._engine as ms

from .._play.agent import Agent
from . import text
from .game import Game
from .rules import Options
from .statistics import BestTime, Statistics, Tally
from .store import GameTakenError, Store


class Session:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.is_bell_due = False
        # A line for each thing that went wrong with storage, and how many the player has seen.
        self.notices = store.notices
        self.notices_seen = 0
        self.options = Options()
        # Who plays as the bot, and what it has printed, which must wait until the screen is gone.
        self.agent = Agent()
        self.printed = io.StringIO()
        # The games that were left and could not be stored, by name. Their claims are kept.
        self._unsaved: dict[str, Game] = {}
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

    def games_to_continue(self) -> list[Game]:
        """The unfinished games, newest first."""
        games = list(reversed(self._unsaved.values()))
        with self._noting("The unfinished games could not be read"):
            games += self.store.waiting_games()
        return games

    def resume(self, offered: Game) -> Game:
        """One of `games_to_continue` as it now stands. Raises `GameTakenError` if it is gone."""
        if self._unsaved.pop(offered.name, None):
            return offered
        try:
            return self.store.take_game(offered.name)
        except GameTakenError:
            raise
        except OSError as error:
            self._note("This is a copy of the game, and will not be counted", error)
            return offered.copied()

    def keep_in_play(self, game: Game) -> None:
        with self._noting("The game cannot be saved as it goes"):
            self.store.keep_game(game)

    def leave(self, game: Game) -> None:
        """Keeps the game to be continued, if it is under way."""
        try:
            if game.is_under_way:
                self.store.keep_game(game)
        except OSError as error:
            self._unsaved[game.name] = game
            self._note("The game could not be saved", error)
        else:
            self.store.drop_claim(game.name)

    def end(self, game: Game) -> int | None:
        """Counts a game that is won, lost or given up. Returns its rank among the best times."""
        is_to_be_counted, game.is_to_be_counted = game.is_to_be_counted, False
        with self._noting("The result could not be saved"):
            # The file goes first, so that a game that was counted can never come back.
            self.store.forget_game(game.name)
            if not is_to_be_counted:
                return None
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
        try:
            yield
        except OSError as error:
            self._note(failure, error)

    def _note(self, failure: str, error: OSError) -> None:
        """Tells the player of a failure of storage, once for each kind."""
        if not any(notice.startswith(failure) for notice in self.notices):
            self.notices.append(f"{failure}: {text.cause(error)}")

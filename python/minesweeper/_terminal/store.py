"""What the game remembers: options, statistics and unfinished games."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import filelock
import platformdirs

from .._text.wrapping import printable
from . import statistics, unfinished
from .documents import Format, Json, NewerVersionError, set_aside, take
from .game import Game
from .rules import FIRST_CLICKS, Level, Options
from .statistics import Statistics, Tally
from .text import cause

T = TypeVar("T")

OPTIONS, STATISTICS = "options.json", "statistics.json"
# These have a file of their own, which a release that does not know the rule never reads.
NO_LUCK_STATISTICS = "statistics-no-luck.json"
LOCK_SECONDS = 10


def decode_options(document: Json) -> Options:
    defaults = dataclasses.asdict(Options())
    stored = {key: take(document, key, type(defaults[key])) for key in defaults if key in document}
    options = Options(**stored)
    if options.first_click not in FIRST_CLICKS:
        raise ValueError('"first_click" is invalid')
    return options


def encode_options(options: Options) -> Json:
    stored = dataclasses.asdict(options)
    return {key: value for key, value in stored.items() if key != "luck" or not value}


OPTIONS_FORMAT = Format("minesweeper-options", 1, encode_options, decode_options)


def default_folder() -> Path | None:
    """None if the user has no home. platformdirs then raises, or in old releases leaves a "~"."""
    try:
        folder = platformdirs.user_data_path("minesweeper-rs", appauthor=False)
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None


class GameTakenError(OSError):
    """Another window is playing the game, or has ended it."""


class Store:
    """The files in one folder, which several games may share at once.

    A method raises OSError if it cannot do its job. A damaged file is set aside and read as
    missing, with a line in `notices` for the player.

    An unfinished game's file is changed only by the window that has its *claim*, a lock on a file
    beside it. A window has the claim from before it reads the game until it leaves it, so it never
    writes over moves that it has not seen. Claims are taken, tried and deleted only under the
    folder's lock, or two windows could each lock a different file of the same name.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.notices: list[str] = []
        self._folder = folder or default_folder()
        self._claims: dict[str, filelock.BaseFileLock] = {}

    @property
    def folder(self) -> Path:
        if self._folder is None:
            raise OSError("the home folder is unknown")
        return self._folder

    def options(self) -> Options:
        return self._read(self.folder / OPTIONS, OPTIONS_FORMAT) or Options()

    def change_options(self, **changes: Any) -> None:
        with self._locked():
            OPTIONS_FORMAT.write(
                self.folder / OPTIONS, dataclasses.replace(self.options(), **changes)
            )

    def statistics(self) -> Statistics:
        return self._statistics_in(STATISTICS) | self._statistics_in(NO_LUCK_STATISTICS)

    def count(self, level: Level, add_result: Callable[[Tally], None]) -> Tally:
        name = STATISTICS if level.luck else NO_LUCK_STATISTICS
        with self._locked():
            tallies = self._statistics_in(name)
            add_result(tallies.setdefault(level, Tally()))
            statistics.FORMAT.write(self.folder / name, tallies)
        return tallies[level]

    def clear_statistics(self) -> None:
        with self._locked():
            self.statistics()  # This raises for a later release's file, which must be kept.
            for name in STATISTICS, NO_LUCK_STATISTICS:
                (self.folder / name).unlink(missing_ok=True)

    def waiting_games(self) -> list[Game]:
        """The unfinished games that no window is playing, newest first, to choose among.

        They may be out of date at once, so one that is to be played must come from `take_game`.
        """
        found = []
        for path in self.folder.glob("unfinished-*.json"):
            name = path.stem.removeprefix("unfinished-")
            try:
                time = path.stat().st_mtime_ns
                if not self._is_claimed(name) and (game := self._read_game(name)):
                    found.append((time, game))
            except FileNotFoundError:
                pass  # Another window has just ended that game.
            except OSError as error:
                notice = f"An unfinished game could not be read: {cause(error)}"
                if notice not in self.notices:
                    self.notices.append(notice)
        return [game for _, game in sorted(found, key=lambda pair: pair[0], reverse=True)]

    def take_game(self, name: str) -> Game:
        """Claims a waiting game, and reads it as it now stands."""
        with self._locked(), contextlib.ExitStack() as on_failure:
            self._claim(name)
            on_failure.callback(self.drop_claim, name)
            if (game := self._read_game(name)) is None:
                raise GameTakenError("that game was ended in another window")
            on_failure.pop_all()
        return game

    def keep_game(self, game: Game) -> None:
        """Saves a game that is new or was taken, and keeps the claim on it."""
        path = self._path_of(game.name)
        with self._locked():
            if game.name not in self._claims:
                if path.exists():
                    raise GameTakenError("another window may have played on in that game")
                self._claim(game.name)
            unfinished.FORMAT.write(path, game)

    def forget_game(self, name: str) -> None:
        """Deletes the file of a game that has ended, if this window has its claim."""
        if name in self._claims:
            with self._locked():
                self._path_of(name).unlink(missing_ok=True)
                self.drop_claim(name)

    def drop_claim(self, name: str) -> None:
        """Lets other windows have a game. So does the end of the process."""
        if claim := self._claims.pop(name, None):
            # Without the folder's lock the empty file must stay, where it does no harm.
            with contextlib.suppress(OSError), self._locked():
                claim.release()
                Path(claim.lock_file).unlink()
            claim.release()

    def _claim(self, name: str) -> None:
        claim = filelock.FileLock(self._path_of(name, "lock"), timeout=0)
        try:
            claim.acquire()
        except filelock.Timeout:
            raise GameTakenError("that game is being played in another window") from None
        self._claims[name] = claim

    def _is_claimed(self, name: str) -> bool:
        if (path := self._path_of(name, "lock")).exists():
            with self._locked():
                try:
                    with filelock.FileLock(path, timeout=0):
                        pass
                except filelock.Timeout:
                    return True
        return False

    def _path_of(self, name: str, extension: str = "json") -> Path:
        return self.folder / f"unfinished-{name}.{extension}"

    def _statistics_in(self, name: str) -> Statistics:
        return self._read(self.folder / name, statistics.FORMAT) or {}

    def _read_game(self, name: str) -> Game | None:
        if game := self._read(self._path_of(name), unfinished.FORMAT):
            game.name = name
        return game

    def _read(self, path: Path, format: Format[T]) -> T | None:
        try:
            content = path.read_bytes()
            return format.loads(content)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except NewerVersionError as error:
            raise OSError(None, str(error), str(path)) from None
        except ValueError as error:
            with self._locked():
                # Another window may have got here first, and have written a sound file since.
                if not path.exists() or path.read_bytes() != content:
                    return self._read(path, format)
                notice = f"A damaged file was set aside as {set_aside(path)}: {error}"
                self.notices.append(printable(notice))
            return None

    @functools.cached_property
    def _lock(self) -> filelock.BaseFileLock:
        return filelock.FileLock(self.folder / "lock", timeout=LOCK_SECONDS)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with self._lock:
                yield
        except NotImplementedError:
            raise OSError(None, "its file system has no locks", str(self.folder)) from None

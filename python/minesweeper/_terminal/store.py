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

T = TypeVar("T")

OPTIONS, STATISTICS = "options.json", "statistics.json"
LOCK_SECONDS = 10


def decode_options(document: Json) -> Options:
    defaults = dataclasses.asdict(Options())
    stored = {key: take(document, key, type(defaults[key])) for key in defaults if key in document}
    options = Options(**stored)
    if options.first_click not in FIRST_CLICKS:
        raise ValueError('"first_click" is invalid')
    return options


OPTIONS_FORMAT = Format("minesweeper-options", 1, dataclasses.asdict, decode_options)


def default_folder() -> Path | None:
    """None if the user has no home. platformdirs then raises, or in old releases leaves a "~"."""
    try:
        folder = platformdirs.user_data_path("minesweeper-rs", appauthor=False)
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None


def claim_path(game_path: Path) -> Path:
    return game_path.with_suffix(".lock")


def is_claimed(game_path: Path) -> bool:
    """Whether some window is playing this game, and so holds its lock."""
    if claim_path(game_path).exists():
        try:
            with filelock.FileLock(claim_path(game_path), timeout=0):
                pass
        except filelock.Timeout:
            return True
    return False


class Store:
    """The files in one folder, which several games may share at once.

    A method raises OSError if it cannot do its job. A damaged file is set aside and read as
    missing, with a line in `notices` for the player.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.notices: list[str] = []
        self._folder = folder or default_folder()
        self._claim: filelock.BaseFileLock | None = None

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
        return self._read(self.folder / STATISTICS, statistics.FORMAT) or {}

    def count(self, level: Level, add_result: Callable[[Tally], None]) -> Tally:
        with self._locked():
            tallies = self.statistics()
            add_result(tallies.setdefault(level, Tally()))
            statistics.FORMAT.write(self.folder / STATISTICS, tallies)
        return tallies[level]

    def clear_statistics(self) -> None:
        with self._locked():
            self.statistics()  # This raises for a later release's file, which must be kept.
            (self.folder / STATISTICS).unlink(missing_ok=True)

    def waiting_games(self) -> list[Path]:
        """The files of the unfinished games that no window is playing, newest first."""
        times = {}
        for path in self.folder.glob("unfinished-*.json"):
            with contextlib.suppress(FileNotFoundError):
                if not is_claimed(path):
                    times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def latest_game(self, skip: int = 0) -> Game | None:
        """The newest waiting game, once this many newer ones are passed over."""
        for path in self.waiting_games()[skip:]:
            if game := self._read(path, unfinished.FORMAT):
                game.name = path.stem.removeprefix("unfinished-")
                return game
        return None

    def keep_game(self, game: Game) -> None:
        """Each game has a file of its own, which stays until that game is over."""
        with self._locked():
            unfinished.FORMAT.write(self._path_of(game), game)

    def claim_game(self, in_play: Game) -> None:
        """Keeps other windows from offering a game, until `drop_claim` or the process's end."""
        if self._claim is None:
            with self._locked(), contextlib.suppress(filelock.Timeout):
                claim = filelock.FileLock(claim_path(self._path_of(in_play)), timeout=0)
                claim.acquire()
                self._claim = claim

    def drop_claim(self) -> None:
        if claim := self._claim:
            self._claim = None
            claim.release()
            with contextlib.suppress(OSError):
                Path(claim.lock_file).unlink()

    def forget_game(self, finished: Game) -> None:
        if (path := self._path_of(finished)).exists():
            with self._locked():
                path.unlink(missing_ok=True)

    def _path_of(self, game: Game) -> Path:
        return self.folder / f"unfinished-{game.name}.json"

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

"""One game."""

from typing import Any, Literal, overload

from numpy.typing import ArrayLike

import minesweeper._core as _core

from .._support.conversions import as_array, as_bool, length, listed, optional_array
from .._support.files import write_atomically
from .extending import extends_in_place
from .files import Path, format_for, loads, suffix_of
from .keywords import PlayKeywords, RuleKeywords, Unpack, shows_keywords
from .mixins import Copied, Pictured
from .rules import LEVEL_RULES, RuleAttributes, as_arguments, stated_rules
from .values import STATUSES, Metrics, Move, Status

_FORMATS = {".json": "json", ".txt": "text", ".mbf": "mbf"}


@extends_in_place
class Minefield(RuleAttributes, Copied, Pictured, _core.Minefield):
    """One game of Minesweeper. Cells are `(row, col)`, from 0 at the top left.

    Args:
        rows, cols, mines, options: The keywords of `ms.Rules`. The default is 9x9
            with 10 mines, where the first reveal always finds an opening.
        seed: An integer from 0 to 2**63 - 1, or None to draw one. The same seed, rules
            and first reveal give the same board everywhere.

    The moves are `reveal`, `chord`, `flag`, `unflag` and `toggle_flag`, and `undo` takes one back.
    A move that changes nothing returns 0 and is not recorded, even after the end. One that would
    change a finished game raises `ms.GameOverError`, and a cell off the board raises `IndexError`.
    `status` says where the game stands, `position` asks the solver, and `save` stores the game.

    `counts`, `revealed` and `flagged` are *views*: read-only numpy arrays that are never copied.
    A view follows the game through moves, undo and reset, and stays valid after the game is gone,
    so copy it to keep a moment. No view shows a hidden mine. A library that ignores the read-only
    flag, as PyTorch does, can spoil that view but not the game.

    `print(field)` shows a hidden cell as `.`, a flag as `F` and the mine that went off as `!`.
    In a notebook the game draws itself.

    >>> field = Minefield(4, 6, 3, seed=1)
    >>> field.reveal(0, 0)
    14
    >>> print(field)
    000000
    011211
    12....
    ......
    >>> field.status
    <Status.PLAYING: 'playing'>
    """

    @shows_keywords
    def __new__(
        cls,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        *,
        seed: int | None = None,
        **options: Unpack[RuleKeywords],
    ) -> "Minefield":
        return cls._new(stated_rules({"rows": rows, "cols": cols, "mines": mines, **options}), seed)

    @staticmethod
    @shows_keywords
    def beginner(*, seed: int | None = None, **options: Unpack[PlayKeywords]) -> "Minefield":
        """A 9x9 game with 10 mines. The arguments are the constructor's."""
        return _of_level("beginner", seed, options)

    @staticmethod
    @shows_keywords
    def intermediate(*, seed: int | None = None, **options: Unpack[PlayKeywords]) -> "Minefield":
        """A 16x16 game with 40 mines. The arguments are the constructor's."""
        return _of_level("intermediate", seed, options)

    @staticmethod
    @shows_keywords
    def expert(*, seed: int | None = None, **options: Unpack[PlayKeywords]) -> "Minefield":
        """A game of 16 rows by 30 columns with 99 mines. The arguments are the constructor's."""
        return _of_level("expert", seed, options)

    @staticmethod
    def from_mines(
        layout: ArrayLike, *, revealed: ArrayLike | None = None, flood: bool = True
    ) -> "Minefield":
        """A game on a fixed layout: 2-D bools, or 0 and 1, that are true at the mines.

        `revealed`, of the same shape, marks cells that are open at the start; no flood
        spreads from them. The game has no seed, and `reset` starts it over.

        >>> Minefield.from_mines([[0, 0, 0, 1]]).reveal(0, 0)
        3
        """
        if (mines := as_array("layout", layout)).dtype.kind in "US":
            raise TypeError(
                r'layout must be bools, not text; minesweeper.loads("*..\n...") reads a board as '
                "text"
            )
        revealed = optional_array("revealed", revealed)
        return Minefield._from_mines(mines, revealed, as_bool("flood", flood))

    def play(self, move: Move | tuple[str, int, int]) -> int:
        """Make an `ms.Move`, such as one from `moves`, and return how many safe cells it opened."""
        if type(move) is Move:
            return self._play(*move)
        if length(move) != 3:
            raise TypeError(f"move must be a Move(kind, row, col), not {type(move).__name__}")
        return self._play(*listed("move", move))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that changed the game, oldest first."""
        return tuple(map(Move._make, self._moves()))

    @property
    def status(self) -> Status:
        """Whether the game is ready, playing, won or lost, as an `ms.Status`."""
        return STATUSES[self._status()]

    def metrics(self) -> Metrics:
        """The layout's 3BV, openings and islands. Raises ValueError before the mines are laid."""
        return Metrics(*self._metrics())

    def save(
        self, path: Path, format: Literal["json", "text", "mbf", "mbf-hex"] | None = None
    ) -> None:
        """Write the game to `path`, for `ms.load`, replacing the file at once or not at all.

        "json" holds the whole game, and "text", "mbf" and "mbf-hex" its layout. With no
        `format`, the name must end in ".json", ".txt" or ".mbf". Writing a layout raises
        `ValueError` before the mines are laid, and as MBF if a side is over 255.

        A new file is written beside the old one and renamed, so the folder must be writable. Links
        are followed, even to a file that is not there yet, and a read-only file raises
        `PermissionError`. The new file has the old one's permissions, but it belongs to whoever
        saved it, and other hard links keep the old content.
        """
        if format is None and suffix_of(path) == ".mine":
            raise ValueError("a .mine file holds a position, not a game; save the game's position")
        data = self._dump(format_for(path, _FORMATS, "game") if format is None else format)
        write_atomically(path, data)

    @overload
    def dumps(self, format: Literal["json", "text", "mbf-hex"] = "json") -> str: ...
    @overload
    def dumps(self, format: Literal["mbf"]) -> bytes: ...
    def dumps(self, format: str = "json") -> str | bytes:
        """What `save` writes, for `ms.loads`: bytes for "mbf", and otherwise a str."""
        data = self._dump(format)
        return data if format == "mbf" else data.decode()

    def __repr__(self) -> str:
        if (seed := self.seed) is None:
            return f"<Minefield on a fixed layout, {as_arguments(self._rules())}>"
        return f"Minefield({as_arguments(self._rules())}, seed={seed})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is a saved game, and so carries that format's version.
        return loads, (self.dumps(),)


def _of_level(level: str, seed: int | None, options: PlayKeywords) -> Minefield:
    rules = stated_rules({**options, "level": level}) if options else LEVEL_RULES[level]
    return Minefield._new(rules, seed)

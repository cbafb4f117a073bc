"""The plain values and exceptions that the engine takes and gives."""

import dataclasses
import enum
import itertools
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

# A `(row, col)`.
Cell = tuple[int, int]

LEVELS: Mapping[str, Mapping[str, Any]] = MappingProxyType(
    {
        name: MappingProxyType({"rows": rows, "cols": cols, "mines": mines})
        for name, rows, cols, mines in _core.levels()
    }
)


class GameOverError(RuntimeError):
    """A move would have changed a game that is already won or lost."""


class FormatError(ValueError):
    """Stored data could not be read. The message gives the place and the cause."""


class InconsistentPositionError(ValueError):
    """No layout fits a position. The message names a cell if one is to blame."""


class InconsistentFileError(FormatError, InconsistentPositionError):
    """A file holds a position that no layout fits. Catch it as either of its bases."""


class SolverLimitError(RuntimeError):
    """A position is too hard to solve exactly within the solver's work limit."""


class Status(enum.Enum):
    """Where a game stands. It is READY while nothing is revealed."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Verdict(enum.IntEnum):
    """What a click is, by what the player could see.

    Attributes:
        SAFE: The cell is provably safe, as a protected first click is.
        FORCED: It may be a mine or not, and no cell is provably safe.
        NEEDLESS: It is provably a mine, or is not provably safe while another cell is.
        NO_MOVE: It is open, or the game is over.
        UNKNOWN: The position is beyond the solver's limit, and single numbers do not settle it.
    """

    SAFE = 0
    FORCED = 1
    NEEDLESS = 2
    NO_MOVE = 3
    UNKNOWN = 4


# The engine takes members from these tuples, because indexing them runs no Python code.
STATUSES = tuple(Status)
VERDICTS = tuple(Verdict)


class Move(NamedTuple):
    """A move, as `Minefield.moves` lists them and `Minefield.play` takes them."""

    kind: Literal["reveal", "chord", "flag", "unflag"]
    row: int
    col: int


class Hint(NamedTuple):
    """What `Position.hint` says about one cell.

    Attributes:
        cell: Its `(row, col)`.
        is_mine: True to flag it, and False to reveal it.
        probability: Its chance of being a mine: 0.0 or 1.0, unless the hint is a guess.
        because: The `(row, col)` of each number that the reason uses.
        text: The reason, in words.
    """

    cell: tuple[int, int]
    is_mine: bool
    probability: float
    because: tuple[tuple[int, int], ...]
    text: str


@dataclasses.dataclass(frozen=True)
class Deduction:
    """One step of a proof, as `Position.explain` gives them.

    Attributes:
        cell: The `(row, col)` that it settles.
        is_mine: Whether that is a mine, or safe.
        kind: The reasoning that this step takes.
        because: The `(row, col)` of each number that it uses, beside the steps before it.
        text: The reason, in words.
        pattern: What players call it, such as "1-2-1", or None.
    """

    cell: tuple[int, int]
    is_mine: bool
    kind: Literal["single", "pair", "group", "total"]
    because: tuple[tuple[int, int], ...]
    text: str
    pattern: Literal["1-1", "1-2", "1-2-1", "1-2-2-1"] | None


def constraints(
    cols: int, cells: NDArray[np.uint32], equations: NDArray[np.uint32]
) -> list[tuple[tuple[Cell, ...], int]]:
    """Builds the result of `Position.constraints` from the engine's flat arrays.

    Each row of `equations` gives how many of `cells` the equation takes, and their mines.
    """
    places = (divmod(cell, cols) for cell in cells.tolist())
    return [(tuple(itertools.islice(places, size)), mines) for size, mines in equations.tolist()]


class Metrics(NamedTuple):
    """How much work a layout takes to clear.

    Attributes:
        bbbv: 3BV, the fewest reveals that clear it: the openings, plus the numbers that touch no 0.
        openings: The connected regions of zeros.
        islands: The connected regions of numbers that touch no 0.
    """

    bbbv: int
    openings: int
    islands: int


class Step(NamedTuple):
    """All that one step of a `MinesweeperEnv` did.

    Attributes:
        counts: A copy of the board after it.
        reward: What it paid.
        terminated: Whether it won or lost the episode.
        truncated: Whether it reached `max_steps` without that.
        won: Whether it cleared the board.
        length: How many steps the episode has had, this one included.
        mines: The game's total under a range or a pool, and otherwise None.
    """

    counts: NDArray[np.int8]
    reward: float
    terminated: bool
    truncated: bool
    won: bool
    length: int
    mines: int | None


@dataclasses.dataclass(frozen=True)
class Rewards:
    """The terms of a step's reward, which add up. Each must be a finite number.

    Attributes:
        win: For the step that opens the last safe cell.
        loss: For the step that sets off a mine.
        progress: Times the share of all safe cells that the step opened.
        safe: For a step that opened any safe cell.
        repeat: For a click on an open cell.
        blunder: For a click that is `Verdict.NEEDLESS`. Give a negative value.
        risk: Times the click's chance of being a mine, whether or not it goes off. Give a
            negative value. Unless this or `blunder` is set, the solver is never called.
    """

    win: float = 1.0
    loss: float = -1.0
    progress: float = 1.0
    safe: float = 0.0
    repeat: float = -0.1
    blunder: float = 0.0
    risk: float = 0.0

    def __post_init__(self) -> None:
        _core.check_rewards(self)


def as_rewards(value: Any) -> Rewards:
    if isinstance(value, Rewards):
        return value
    if isinstance(value, Mapping):
        return Rewards(**value)
    raise TypeError(f"rewards must be a Rewards or a dict, not {type(value).__name__}")

"""The plain values and exceptions that the engine takes and gives."""

import dataclasses
import enum
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

from .._support.conversions import as_float

Cell = tuple[int, int]
"""A `(row, col)`, counted from 0 at the top left."""

LEVELS: Mapping[str, Mapping[str, Any]] = MappingProxyType(
    {
        "beginner": MappingProxyType({"rows": 9, "cols": 9, "mines": 10}),
        "intermediate": MappingProxyType({"rows": 16, "cols": 16, "mines": 40}),
        "expert": MappingProxyType({"rows": 16, "cols": 30, "mines": 99}),
    }
)
"""The `rows`, `cols` and `mines` of each classic board, by the name that `level` takes."""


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
    """Where a game stands, as `ms.Minefield.status` gives it.

    Attributes:
        READY: Nothing is revealed, perhaps because the first reveal was undone.
        PLAYING: The game is under way.
        WON: Every safe cell is open.
        LOST: A mine has gone off.
    """

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Verdict(enum.IntEnum):
    """What a click is, by what the player could see. In an array of verdicts it is an int8.

    Attributes:
        SAFE: The cell is provably safe, as a protected first click is.
        FORCED: It may be a mine or not, and no cell is provably safe.
        NEEDLESS: It is provably a mine, or is not provably safe while another cell is.
        NO_MOVE: It is open, or the game is over.
        UNKNOWN: The position is beyond the solver's limit, and nearby numbers do not settle it.
    """

    SAFE = 0
    FORCED = 1
    NEEDLESS = 2
    NO_MOVE = 3
    UNKNOWN = 4


# The engine gives a member as its index in one of these.
STATUSES = tuple(Status)
VERDICTS = tuple(Verdict)


class Move(NamedTuple):
    """A move, as `ms.Minefield.moves` lists them and `ms.Minefield.play` takes them.

    Attributes:
        kind: "reveal", "chord", "flag" or "unflag".
        row, col: The cell, counted from 0 at the top left.
    """

    kind: Literal["reveal", "chord", "flag", "unflag"]
    row: int
    col: int


class Metrics(NamedTuple):
    """How much work a layout takes to clear. Cells that touch at a corner count as connected.

    Attributes:
        bbbv: 3BV, the fewest reveals that clear it: the openings, plus the numbers that touch no 0.
        openings: The connected regions of zeros.
        islands: The connected regions of numbers that touch no 0.
    """

    bbbv: int
    openings: int
    islands: int


class Step(NamedTuple):
    """All that one step did to one game, as `ms.MinesweeperEnv.play` gives it.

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


class ReplacedGames(NamedTuple):
    """The games that a same-step reset replaced, as they ended.

    Attributes:
        indices: Where each was in the batch.
        lengths: How many steps each took.
        mines: The total of each.
        counts: The last board of each: `(len(indices), rows, cols)`.
        observations: Unlike the others, this has an item for every game of the batch: its last
            board in the step's encoding if it was replaced, and otherwise None.
    """

    indices: NDArray[np.int64]
    lengths: NDArray[np.int64]
    mines: NDArray[np.int64]
    counts: NDArray[np.int8]
    observations: NDArray[np.object_]


class BatchStep(NamedTuple):
    """All that `ms.MinefieldBatch.play` did, in fresh arrays with an item for each game.

    Attributes:
        observations: The boards now shown.
        rewards, terminated, truncated: As `ms.MinefieldBatch.step` returns them.
        won: Whether the step won the game.
        mines: The totals of the games now shown under a range or a pool, and otherwise None.
        replaced: The games that gave way in this same step, or None if none did.
    """

    observations: NDArray[Any]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    won: NDArray[np.bool_]
    mines: NDArray[np.int64] | None
    replaced: ReplacedGames | None


@dataclasses.dataclass(frozen=True)
class Rewards:
    """The terms of a step's reward, which add up. The sum is rounded to float32.

    Pass this, or a dict of its terms, as `rewards`. A term that you leave out keeps its default, so
    use `ms.Rewards.only` for a reward of just a few terms, such as win and loss alone. Each term
    must lie within 1e37 of zero. Unless `blunder` or `risk` is set, the solver is never called, and
    neither is paid for a click whose verdict is `UNKNOWN`.

    Attributes:
        win: For the step that opens the last safe cell.
        loss: For the step that sets off a mine.
        progress: Times the share of all the game's safe cells that the step opened, so a game that
            starts half open pays half.
        safe: For a step that opened any safe cell.
        repeat: For a click on an open cell.
        blunder: For a click whose `ms.Verdict` is `NEEDLESS`. Give a negative value.
        risk: Times the click's chance of being a mine, whether or not it goes off. Give a
            negative value.
    """

    win: float = 1.0
    loss: float = -1.0
    progress: float = 1.0
    safe: float = 0.0
    repeat: float = -0.1
    blunder: float = 0.0
    risk: float = 0.0

    def __post_init__(self) -> None:
        _core.check_rewards(terms_of(self))

    @classmethod
    def only(cls, **terms: float) -> "Rewards":
        """These terms, and 0 for every other.

        >>> Rewards.only(win=1, loss=-1).progress
        0.0
        """
        return cls(**dict.fromkeys(_TERMS, 0.0) | terms)


_TERMS = [field.name for field in dataclasses.fields(Rewards)]


def terms_of(rewards: Rewards) -> dict[str, float]:
    """The terms as the engine takes them."""
    return {name: as_float(f"the reward {name}", getattr(rewards, name)) for name in _TERMS}


def as_rewards(value: Any) -> Rewards:
    if isinstance(value, Rewards):
        return value
    if isinstance(value, Mapping):
        return Rewards(**value)
    raise TypeError(f"rewards must be a Rewards or a dict, not {type(value).__name__}")

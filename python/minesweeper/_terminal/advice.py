"""What the solver says about a move, in a player's terms."""

import collections
import enum
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms

from . import text
from .game import started_over
from .rules import Cell

Odds = NDArray[np.float64]

TOO_HARD = "This position is too hard for the solver."


class Verdict(enum.Enum):
    SAFE = "safe"
    FORCED = "forced guess"
    NEEDLESS = "needless risk"
    UNKNOWN = "too hard for the solver to judge"


class Judgement(NamedTuple):
    verdict: Verdict
    # The chance of a mine in the riskiest cell that the move opened, and in the safest hidden one.
    risk: float = 0.0
    least_risk: float = 0.0
    # The provably safe cell nearest to a needless risk.
    safe_cell: Cell | None = None

    def __str__(self) -> str:
        chance = "a certain mine" if self.risk == 1 else f"{text.percent(self.risk)} to be a mine"
        if self.safe_cell:
            return f"a needless risk, {chance}, while {self.safe_cell} was safe"
        if self.verdict in (Verdict.SAFE, Verdict.UNKNOWN):
            return str(self.verdict.value)
        least = text.percent(self.least_risk)
        better = "" if least == text.percent(self.risk) else f"; the safest cell was {least}"
        return f"a {self.verdict.value}, {chance}{better}"


def odds_of(position: ms.Position) -> Odds | None:
    """None if the position is beyond the solver."""
    try:
        return position.probabilities()
    except ms.SolverLimitError:
        return None


def around(cell: Cell) -> tuple[slice, slice]:
    row, col = cell
    return slice(max(row - 1, 0), row + 2), slice(max(col - 1, 0), col + 2)


def risk_of(move: ms.Move, field: ms.Minefield, odds: Odds) -> float:
    if move.kind == "reveal":
        return float(odds[move.row, move.col])
    area = around((move.row, move.col))
    return float(odds[area][~field.flagged[area]].max())


def judge(move: ms.Move, field: ms.Minefield, odds: Odds | None) -> Judgement:
    """Judges a reveal or a chord that is about to be played, by what the player could see."""
    if odds is None:
        return Judgement(Verdict.UNKNOWN)
    if (risk := risk_of(move, field, odds)) == 0:
        return Judgement(Verdict.SAFE)
    hidden = ~field.revealed
    if len(safe := np.argwhere(hidden & (odds == 0))):
        row, col = safe[np.square(safe - (move.row, move.col)).sum(axis=1).argmin()]
        return Judgement(Verdict.NEEDLESS, risk, 0.0, (int(row), int(col)))
    verdict = Verdict.NEEDLESS if risk == 1 else Verdict.FORCED
    return Judgement(verdict, risk, float(odds[hidden].min()))


def judge_last_move(game: ms.Minefield) -> Judgement:
    before = game.copy()
    before.undo()
    return judge(game.moves[-1], before, odds_of(before.position))


def judge_all(game: ms.Minefield) -> Iterator[Judgement | None]:
    """A judgement for each move in turn, or None where it only puts or takes a flag."""
    field = started_over(game)
    odds = None
    for move in game.moves:
        if move.kind in ("flag", "unflag"):
            yield None
        else:
            # What was provably safe stays so, which spares most calls to the solver.
            if odds is None or risk_of(move, field, odds) > 0:
                odds = odds_of(position_in(field, game))
            yield judge(move, field, odds)
            if field.status is ms.Status.READY:
                odds = None  # The first click's protection is over.
        field.play(move)


def position_in(field: ms.Minefield, game: ms.Minefield) -> ms.Position:
    """What the player of `game` saw when it stood as `field`, whose fixed layout has no rule."""
    return ms.Position(field.counts, field.mines, first_click=game.first_click)


def describe(move: ms.Move, judgement: Judgement | None) -> str:
    action = f"{move.kind.title()} ({move.row}, {move.col})"
    return f"{action}: {judgement}." if judgement else f"{action}."


def summarise(game: ms.Minefield, judgements: Iterable[Judgement | None]) -> str:
    counts = collections.Counter(judgement.verdict for judgement in judgements if judgement)
    outcome = game.status.value.title() if game.done else "Unfinished"
    parts = [
        text.plural(counts[Verdict.SAFE], "safe move"),
        text.plural(counts[Verdict.FORCED], "forced guess", "forced guesses"),
        text.plural(counts[Verdict.NEEDLESS], "needless risk"),
    ]
    if unknown := counts[Verdict.UNKNOWN]:
        parts.append(f"{unknown} too hard to judge")
    return f"{outcome}: {', '.join(parts)}."

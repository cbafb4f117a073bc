"""What the solver says about a move, in a player's terms."""

import collections
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

import minesweeper as ms
from minesweeper import Cell, percent

from .._playing import Odds, odds_of, rewound
from .._wording import plural

TOO_HARD = "This position is too hard for the solver."

VERDICT_NAMES = {
    ms.Verdict.SAFE: "safe",
    ms.Verdict.UNKNOWN: "too hard for the solver to judge",
    ms.Verdict.FORCED: "a forced guess",
    ms.Verdict.NEEDLESS: "a needless risk",
}
FROM_BEST_TO_WORST = list(VERDICT_NAMES)


class Judgement(NamedTuple):
    """The solver's verdict on a move, and what the player could have done instead."""

    verdict: ms.Verdict
    # The chance of a mine in the riskiest cell that the move opened.
    risk: float = 0.0
    # The same in the safest hidden cell, if the solver can tell.
    least_risk: float | None = None
    # The provably safe cell nearest to a needless risk.
    safe_cell: Cell | None = None
    # Why the bot would make this guess, though another cell is safer.
    defence: str | None = None

    def __str__(self) -> str:
        """The end of a sentence, and the defence if there is one."""
        return f"{self._in_brief()}. {self.defence}" if self.defence else f"{self._in_brief()}."

    def _in_brief(self) -> str:
        name = VERDICT_NAMES[self.verdict]
        if self.verdict in (ms.Verdict.SAFE, ms.Verdict.UNKNOWN):
            return name
        chance = "a certain mine" if self.risk == 1 else f"{percent(self.risk)} to be a mine"
        if self.safe_cell:
            return f"{name}, {chance}, while {self.safe_cell} was safe"
        if (
            self.defence
            or self.least_risk is None
            or percent(self.least_risk) == percent(self.risk)
        ):
            return f"{name}, {chance}"
        return f"{name}, {chance}; the safest cell was {percent(self.least_risk)}"


def around(cell: Cell) -> tuple[slice, slice]:
    row, col = cell
    return slice(max(row - 1, 0), row + 2), slice(max(col - 1, 0), col + 2)


def cells_opened(move: ms.Move, field: ms.Minefield) -> list[Cell]:
    """The cells that a reveal or a chord is about to open, before any flood."""
    if move.kind == "reveal":
        return [(move.row, move.col)]
    rows, cols = area = around((move.row, move.col))
    closed = np.argwhere(~field.revealed[area] & ~field.flagged[area]).tolist()
    return [(rows.start + row, cols.start + col) for row, col in closed]


def judge(cells: list[Cell], position: ms.Position, odds: Odds | None) -> Judgement:
    """A move is as bad as the worst of the cells that it opens."""
    verdicts = {cell: position.judge(*cell) for cell in cells}
    worst = max(cells, key=lambda at: (FROM_BEST_TO_WORST.index(verdicts[at][0]), verdicts[at][1]))
    verdict, risk = verdicts[worst]
    if odds is None or verdict is ms.Verdict.SAFE:
        return Judgement(verdict, risk)
    hidden = position.counts < 0
    if len(safe := np.argwhere(hidden & (odds == 0))):
        row, col = safe[np.square(safe - worst).sum(axis=1).argmin()].tolist()
        return Judgement(verdict, risk, 0.0, (row, col))
    least_risk = float(odds[hidden].min())
    # A chord over several doubtful cells risks more than any one guess.
    is_one_guess = verdict is ms.Verdict.FORCED and len(cells) == 1
    defence = position.why_guess(*worst) if is_one_guess and risk > least_risk else None
    return Judgement(verdict, risk, least_risk, defence=defence)


def judge_last_move(game: ms.Minefield) -> Judgement:
    before = game.copy()
    before.undo()
    position = before.position
    return judge(cells_opened(game.moves[-1], before), position, odds_of(position))


def judge_all(game: ms.Minefield) -> Iterator[Judgement | None]:
    """A judgement for each move in turn, or None where it only puts or takes a flag."""
    field = before_any_move(game)
    odds = None
    for move in game.moves:
        if move.kind in ("flag", "unflag"):
            yield None
        else:
            cells = cells_opened(move, field)
            # What was provably safe stays so, which spares most calls to the solver.
            if odds is not None and not any(odds[cell] for cell in cells):
                yield Judgement(ms.Verdict.SAFE)
            else:
                position = position_in(field, game)
                odds = odds_of(position)
                yield judge(cells, position, odds)
            if field.status is ms.Status.READY:
                odds = None  # The first click's protection is over.
        field.play(move)


def before_any_move(game: ms.Minefield) -> ms.Minefield:
    """The start of a replay. Its mines are fixed, where undo alone would take them up."""
    start = rewound(game)
    if start.is_laid or not game.is_laid:
        return start
    return ms.Minefield.from_mines(game.peek_mines(), flood=game.flood)


def position_in(field: ms.Minefield, game: ms.Minefield) -> ms.Position:
    """What the player of `game` saw when it stood as `field`, whose fixed layout has no rule."""
    return ms.Position(field.counts, field.mines, first_click=game.first_click)


def describe(move: ms.Move, judgement: Judgement | None) -> str:
    action = f"{move.kind.title()} ({move.row}, {move.col})"
    return f"{action}: {judgement}" if judgement else f"{action}."


def summarise(game: ms.Minefield, judgements: Iterable[Judgement | None]) -> str:
    counts = collections.Counter(judgement.verdict for judgement in judgements if judgement)
    outcome = game.status.value.title() if game.done else "Unfinished"
    parts = [
        plural(counts[ms.Verdict.SAFE], "safe move"),
        plural(counts[ms.Verdict.FORCED], "forced guess", "forced guesses"),
        plural(counts[ms.Verdict.NEEDLESS], "needless risk"),
    ]
    if unknown := counts[ms.Verdict.UNKNOWN]:
        parts.append(f"{unknown} too hard to judge")
    return f"{outcome}: {', '.join(parts)}."

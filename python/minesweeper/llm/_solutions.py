"""Worked solutions: a proof in words, and then the answer in the form that the prompt asks for."""

from collections.abc import Sequence

from .._engine import Cell, Deduction, Position, percent
from ._grading import risks_of
from ._prompts import Task


def solution(position: Position, task: Task) -> str:
    if task == "move":
        return "\n".join(_solve_move(position))
    proof = position.explain_all()
    mines = f"mines: {_listed(proof, is_mine=True)}"
    if task == "mines":
        proof, ending = _needed_for_mines(proof), ["No other cell is provably a mine.", mines]
    else:
        ending = ["No other cell can be proved.", f"safe: {_listed(proof, is_mine=False)}", mines]
    return "\n".join([*(step.text for step in proof), *ending])


def numbers_needed(position: Position, kind: str) -> int:
    """The fewest numbers that prove a cell safe or, if it takes the total, those of its proof."""
    if kind != "total":
        return len(position.fewest_numbers())
    return len({number for step in position.explain() for number in step.because})


def _solve_move(position: Position) -> list[str]:
    if proof := position.explain():
        row, col = proof[-1].cell
        reasons = [step.text for step in proof]
    else:
        risks = risks_of(position)
        row, col = divmod(int(risks.argmin()), risks.shape[1])
        reasons = [
            f"No cell is provably safe. The chance of a mine at {row, col} is "
            f"{percent(risks[row, col])}, and no cell's is lower."
        ]
    return [*reasons, f"reveal {row} {col}"]


def _needed_for_mines(proof: Sequence[Deduction]) -> tuple[Deduction, ...]:
    """The steps that find a mine, and those that a later one of these may build on."""
    kept: list[Deduction] = []
    beside_cited: set[Cell] = set()
    is_total_used = False
    for step in reversed(proof):
        if step.is_mine or is_total_used or step.cell in beside_cited:
            kept.append(step)
            is_total_used |= step.kind == "total"
            for row, col in step.because:
                beside_cited.update((row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1))
    return tuple(reversed(kept))


def _listed(proof: Sequence[Deduction], *, is_mine: bool) -> str:
    cells = sorted(step.cell for step in proof if step.is_mine == is_mine)
    return ", ".join(map(str, cells)) or "none"

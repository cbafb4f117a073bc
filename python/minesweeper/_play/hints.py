"""What the games say when they are asked for a hint, or to explain a cell."""

from typing import Literal

from .._engine import Cell, Deduction, Hint, Minefield, percent

Question = Literal["hint", "explain"]


def claim_of(hint: Hint) -> Literal["safe", "mine", "guess"]:
    return "mine" if hint.is_mine else "guess" if hint.probability else "safe"


def advise(field: Minefield, question: Question, cursor: Cell) -> list[Hint]:
    """The steps of the answer. Raises `SolverLimitError` if the position is too hard."""
    field = field.copy()  # A user may have written on the views of the game itself.
    *steps, last = (
        _way_to_safety(field, cursor) if question == "hint" else _explanation(field, cursor)
    )
    # A cell that is merely in doubt may keep its flag, unless it is the one to open.
    if field.flagged[last.cell] and (question == "hint" or last.probability == 0):
        last = last._replace(text=f"{last.text} Lift its flag to open it.")
    return [*steps, last]


def _way_to_safety(field: Minefield, cursor: Cell) -> list[Hint]:
    position = field.position
    if proof := position.explain(near=cursor, flags=field.flagged):
        return [_as_hint(step) for step in proof]
    # No cell is safe. Pointing out mines would only put off the guess, so they count as known.
    return [position.hint(known_mines=position.probabilities() == 1)]


def _explanation(field: Minefield, cell: Cell) -> list[Hint]:
    position = field.position
    if proof := position.explain(cell, flags=field.flagged):
        return [_as_hint(step) for step in proof]
    if chance := float(position.probabilities()[cell]):
        text = f"Nothing settles {cell}. Its chance of being a mine is {percent(chance)}."
    else:
        text = f"{cell} is open." if field.revealed[cell] else "The first click is always safe."
    return [Hint(cell, False, chance, (), text)]


def _as_hint(step: Deduction) -> Hint:
    return Hint(step.cell, step.is_mine, float(step.is_mine), step.because, step.text)

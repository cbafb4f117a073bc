"""What the games say when they are asked for a hint, or to explain a cell."""

from typing import Literal

from .._engine import Cell, Deduction, Hint, Minefield, Sentence, percent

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
        last = last.with_sentences([*last.sentences, _aside("Lift its flag to open it.")])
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
        sentences = [
            Sentence(f"Nothing settles {cell}.", (), (cell,)),
            _aside(f"Its chance of being a mine is {percent(chance)}."),
        ]
    elif field.revealed[cell]:
        sentences = [Sentence(f"{cell} is open.", (cell,), ())]
    else:
        sentences = [_aside("The first click is always safe.")]
    return [Hint(cell, False, chance, (), "").with_sentences(sentences)]


def _aside(text: str) -> Sentence:
    """A sentence that names no cell."""
    return Sentence(text, (), ())


def _as_hint(step: Deduction) -> Hint:
    hint = Hint(step.cell, step.is_mine, float(step.is_mine), step.because, step.text)
    return hint.with_sentences(step.sentences)

"""Puzzles and their answer key, as one page of HTML to print."""

import dataclasses
import html
import importlib.resources
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from minesweeper import Cell, Deduction, Position, percent

from ._card import Card, Marks
from ._theme import PRINT

# Beyond this, a board that fits on the paper has labels too small to read.
LONGEST_SIDE = 40

# From easy to hard, with what the key calls each.
_REASONING = {
    "single": "one number at a time",
    "pair": "two numbers together",
    "group": "several numbers together",
    "total": "the mine total",
    "guess": "a guess",
}
_TIERS = {kind: tier for tier, kind in enumerate(_REASONING, 1)}

# A board shrinks to fit this width and height in millimetres, which suit A4 and US Letter.
_SPACE = 172, 180
# The millimetres to each unit of the picture, of which a cell has 28.
_PUZZLE_UNIT = 0.26
_WIDE_PUZZLE_UNIT = 0.19
_ANSWER_UNIT = 0.22
# Up to these widths, another puzzle or the proof goes beside a board.
_NARROW_PUZZLE = 86
_NARROW_ANSWER = 110
# A proof of more steps goes under its board, in two columns.
_SHORT_PROOF = 20


@dataclasses.dataclass(frozen=True)
class Puzzle:
    position: Position
    # The name of the pattern that it was chosen for.
    pattern: str | None
    # Empty where no cell is safe.
    proof: tuple[Deduction, ...]
    tier: int

    @classmethod
    def solved(cls, position: Position, kind: str) -> "Puzzle":
        """With the shortest proof of its kind, as `ms.puzzles` names kinds."""
        pattern = None if kind in _TIERS else kind
        tier = _TIERS["pair" if pattern else kind]
        easiest = (position.tiers() == tier) & (position.probabilities() == 0)
        proofs = [position.explain(cell) for cell in _cells(easiest)]

        def awkwardness(proof: tuple[Deduction, ...]) -> tuple[bool, int]:
            lacks_pattern = pattern is not None and all(step.pattern != pattern for step in proof)
            return lacks_pattern, _length(proof)

        return cls(position, pattern, min(proofs, key=awkwardness, default=()), tier)


def worksheet(puzzles: Iterable[Puzzle], credit: str) -> str:
    """`credit` closes the key, to say how to make the same sheet again."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.tier, _length(puzzle.proof)))
    task = "On each board, mark one grey cell that cannot be a mine, and say how you know."
    if not all(puzzle.proof for puzzle in ordered):
        task += " If there is none, say so, and mark the cell that is least likely to be one."
    style = importlib.resources.files(__package__).joinpath("worksheet.css").read_text("utf-8")
    questions = (_question(number, puzzle) for number, puzzle in enumerate(ordered, 1))
    answers = (_answer(number, puzzle) for number, puzzle in enumerate(ordered, 1))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Minesweeper puzzles</title>
<style>
{style}</style>
</head>
<body>
<section class="puzzles">
<header>
<p class="name">Name</p>
<h1>Minesweeper puzzles</h1>
<p>A number counts the mines in the eight cells around it, and a blank white cell has none around
it. Only grey cells can be mines, and their total is under the board. {task}
Name a cell as (row, column).</p>
</header>
{"".join(questions)}</section>
<section class="key">
<header>
<h1>Answer key</h1>
<p>Any ringed cell is a right answer, and the steps prove the simplest. Flags are the mines that
they find, and dashes surround the numbers that the last step uses.</p>
<p class="credit">{_text(credit)}</p>
</header>
{"".join(answers)}</section>
</body>
</html>
"""


def _question(number: int, puzzle: Puzzle) -> str:
    card = Card(puzzle.position, theme=PRINT)
    width = _millimetres(card, _PUZZLE_UNIT)
    layout, lines = "narrow", 3
    if width > _NARROW_PUZZLE:
        layout, lines, width = "wide", 2, _millimetres(card, _WIDE_PUZZLE_UNIT)
    blank = '<div class="rule"></div>' * lines
    figure = _figure(card, width)
    return f'<article class="{layout}"><h2>Puzzle {number}</h2>{figure}{blank}</article>\n'


def _answer(number: int, puzzle: Puzzle) -> str:
    position, proof = puzzle.position, puzzle.proof
    chances = np.where(position.counts < 0, position.probabilities(), np.nan)
    least = float(np.nanmin(chances))
    best = _cells(np.isclose(chances, least, rtol=1e-9, atol=0))
    marks: Marks = dict.fromkeys(best, "hint-safe" if proof else "hint-guess")
    if proof:
        flags = np.zeros(chances.shape, np.bool_)
        for step in proof:
            flags[step.cell] = step.is_mine
        marks |= dict.fromkeys(proof[-1].because, "because")
        card = Card(position, theme=PRINT, flags=flags, marks=marks)
        verdict = f"{proof[-1].cell} is safe"
        reasons = f"<ol>{''.join(f'<li>{_text(step.text)}</li>' for step in proof)}</ol>"
    else:
        card = Card(position, theme=PRINT, heat=chances, marks=marks)
        verdict = "no cell is certainly safe"
        places = f"{best[0]}{' and the other ringed cells' if len(best) > 1 else ''}"
        reasons = (
            "<p>Each hidden cell shows its chance of being a mine, in percent, over all the "
            f"layouts that fit. {_text(f'The least is {percent(least)}, at {places}.')}</p>"
        )
    needs = list(_REASONING.values())[puzzle.tier - 1]
    if puzzle.pattern:
        needs += f", in the {html.escape(puzzle.pattern)} pattern"
    width = _millimetres(card, _ANSWER_UNIT)
    layout = "narrow" if width <= _NARROW_ANSWER else "wide"
    if len(proof) > _SHORT_PROOF:
        layout = "long"
    return (
        f'<article class="{layout}">'
        f"<h2>Puzzle {number}: {verdict} <small>It takes {needs}.</small></h2>"
        f"{_figure(card, width)}{reasons}</article>\n"
    )


def _text(text: str) -> str:
    """Escaped, and with no line break inside a cell's name or an option."""
    return re.sub(r"\(\d+, \d+\)|--\w+ \S+", r"<span>\g<0></span>", html.escape(text))


def _millimetres(card: Card, unit: float) -> float:
    return card.width * min(unit, _SPACE[0] / card.width, _SPACE[1] / card.height)


def _figure(card: Card, width: float) -> str:
    return f'<figure style="width:{width:.1f}mm">{card.document()}</figure>'


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def _length(proof: tuple[Deduction, ...]) -> int:
    return sum(len(step.text) for step in proof)

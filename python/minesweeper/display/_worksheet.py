"""A sheet of puzzles and its answer key, as two HTML documents to print."""

import dataclasses
import hashlib
import html
import importlib.resources
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .._engine import Cell, Deduction, Position, percent
from ._card import Card, Marks
from ._theme import PRINT

# A larger board would fit on the paper only with labels too small to read.
LONGEST_SIDE = 40

# The kinds of reasoning from easy to hard, with the key's words for each.
_REASONING = {
    "single": "one number at a time",
    "pair": "two numbers together",
    "group": "several numbers together",
    "total": "the mine total",
    "guess": "a guess",
}
_TIERS = {kind: tier for tier, kind in enumerate(_REASONING, 1)}
# A guess has a clear answer if one cell's chance of a mine is this far below every other's.
_CLEAR_MARGIN = 0.05

# A board shrinks to fit this width and height in millimetres, which suit A4 and US Letter.
_SPACE = 172, 180
# Millimetres for each unit of the SVG. A cell is 28 units wide.
_PUZZLE_SCALE = 0.26
_WIDE_PUZZLE_SCALE = 0.19
_ANSWER_SCALE = 0.22
# A board up to this many millimetres wide has room beside it: for another puzzle, or for its proof.
_NARROW_PUZZLE = 86
_NARROW_ANSWER = 110
# A proof with more steps than this goes under its board, in two columns.
_MOST_STEPS_BESIDE = 20


@dataclasses.dataclass(frozen=True)
class Puzzle:
    position: Position
    # The pattern that the puzzle was chosen to show, such as "1-2-1".
    pattern: str | None
    # The proof is empty if no cell is safe.
    proof: tuple[Deduction, ...]
    tier: int

    @classmethod
    def solved(cls, position: Position, kind: str) -> "Puzzle":
        """The position with its shortest proof of that kind, as `ms.puzzles` names kinds."""
        pattern = None if kind in _TIERS else kind
        tier = _TIERS["pair" if pattern else kind]
        easiest = (position.tiers() == tier) & (position.probabilities() == 0)
        proofs = [position.explain(cell) for cell in _cells(easiest)]

        def awkwardness(proof: tuple[Deduction, ...]) -> tuple[bool, int]:
            lacks_pattern = pattern is not None and all(step.pattern != pattern for step in proof)
            return lacks_pattern, _length(proof)

        return cls(position, pattern, min(proofs, key=awkwardness, default=()), tier)


def has_clear_guess(position: Position) -> bool:
    """Whether one hidden cell is clearly less likely to be a mine than all the others."""
    least, next_least = np.sort(position.probabilities()[position.counts < 0])[:2]
    return bool(next_least - least >= _CLEAR_MARGIN)


def sheet_and_key(puzzles: Iterable[Puzzle], title: str, command: str) -> tuple[str, str]:
    """The pupils' document and the teacher's. Only the key shows the `command` that made them."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.tier, _length(puzzle.proof)))
    questions = "".join(_question(number, puzzle) for number, puzzle in enumerate(ordered, 1))
    answers = "".join(_answer(number, puzzle) for number, puzzle in enumerate(ordered, 1))
    # The code depends on the boards alone, so it tells two sheets apart and does not show the seed.
    boards = [(puzzle.position.counts.tolist(), puzzle.position.mines) for puzzle in ordered]
    code = hashlib.sha256(repr(boards).encode()).hexdigest()[:6].upper()

    task = "On each board, mark one grey cell that cannot be a mine, and say how you know."
    if not all(puzzle.proof for puzzle in ordered):
        task += " If there is none, say so, and mark the cell that is least likely to be one."
    rules = f"""<p>A number counts the mines in the eight cells around it, and a blank white cell
has none around it. Only grey cells can be mines, and their total is under the board. {task}
Name a cell as (row, column).</p>
<p class="name">Name</p>"""
    legend = f"""<p>Any ringed cell is a right answer, and the steps prove the simplest. Flags are
the mines that they find, and dashes surround the numbers that the last step uses.</p>
<p class="command">{_text(command)}</p>"""
    return (
        _document("puzzles", title, code, rules, questions),
        _document("key", f"Answer key: {title}", code, legend, answers),
    )


def _document(body_class: str, title: str, code: str, introduction: str, articles: str) -> str:
    style = importlib.resources.files(__package__).joinpath("worksheet.css").read_text("utf-8")
    # A page's margin takes its text from CSS. Written as code points, a title can only be text.
    title_in_css = "".join(f"\\{ord(letter):x}" for letter in title)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}, sheet {code}</title>
<style>
{style}@page {{
  @bottom-left {{ content: "{title_in_css}"; }}
  @bottom-right {{ content: "Sheet {code}, page " counter(page) " of " counter(pages); }}
}}
</style>
</head>
<body class="{body_class}">
<header>
<h1><small>Sheet {code}</small>{html.escape(title)}</h1>
{introduction}
</header>
{articles}</body>
</html>
"""


def _question(number: int, puzzle: Puzzle) -> str:
    card = Card(puzzle.position, theme=PRINT)
    width = _millimetres(card, _PUZZLE_SCALE)
    layout, lines = "narrow", 3
    if width > _NARROW_PUZZLE:
        layout, lines, width = "wide", 2, _millimetres(card, _WIDE_PUZZLE_SCALE)
    blank = '<div class="rule"></div>' * lines
    figure = _figure(card, width)
    return f'<article class="{layout}"><h2>Puzzle {number}</h2>{figure}{blank}</article>\n'


def _answer(number: int, puzzle: Puzzle) -> str:
    position, proof = puzzle.position, puzzle.proof
    chances = np.where(position.counts < 0, position.probabilities(), np.nan)
    least = float(np.nanmin(chances))
    best = _cells(chances == least)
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
        reasons = (
            "<p>Each hidden cell shows its chance of being a mine, in percent, over all the "
            f"layouts that fit. {_text(f'The least is {percent(least)}, at {best[0]}.')}</p>"
        )
    needs = list(_REASONING.values())[puzzle.tier - 1]
    if puzzle.pattern:
        needs += f", in the {html.escape(puzzle.pattern)} pattern"
    width = _millimetres(card, _ANSWER_SCALE)
    layout = "narrow" if width <= _NARROW_ANSWER else "wide"
    if len(proof) > _MOST_STEPS_BESIDE:
        layout = "long"
    return (
        f'<article class="{layout}">'
        f"<h2>Puzzle {number}: {verdict} <small>It takes {needs}.</small></h2>"
        f"{_figure(card, width)}{reasons}</article>\n"
    )


def _text(text: str) -> str:
    """The text as HTML, in which no line breaks inside a cell's name or an option."""
    return re.sub(r"\(\d+, \d+\)|--[\w-]+ \S+", r"<span>\g<0></span>", html.escape(text))


def _millimetres(card: Card, scale: float) -> float:
    return card.width * min(scale, _SPACE[0] / card.width, _SPACE[1] / card.height)


def _figure(card: Card, width: float) -> str:
    return f'<figure style="width:{width:.1f}mm">{card.document()}</figure>'


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def _length(proof: tuple[Deduction, ...]) -> int:
    return sum(len(step.text) for step in proof)

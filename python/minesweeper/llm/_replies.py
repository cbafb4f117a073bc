"""Reads an answer out of whatever a model wrote.

Reading takes linear time. White space is collapsed first, and then every repetition in a pattern
is bounded, or runs over digits or the inside of one pair of braces, which no other match shares.
"""

import collections
import re
from typing import Literal

from minesweeper import Cell, Move

_KINDS: dict[str, Literal["reveal", "chord", "flag", "unflag"]] = {
    "reveal": "reveal",
    "open": "reveal",
    "click": "reveal",
    "uncover": "reveal",
    "boxed": "reveal",
    "flag": "flag",
    "mark": "flag",
    "unflag": "unflag",
    "chord": "chord",
}
# Markdown and LaTeX become spaces, and typographic or full-width punctuation becomes ASCII.
_PLAIN = str.maketrans(
    "*_`$\\~'\u201c\u201d\u2212\uff08\uff09\uff0c\uff1a", '      """-(),:'
)  # fmt: skip
# Off every board. `int` refuses thousands of digits.
_MOST_DIGITS = 18

_NUMBER = r"-?\d+(?!\.?\d)"
_IS = r'"? ?[:=]? ?"?'
_ROW, _COL = rf"row{_IS}{_NUMBER}", rf"col(?:umn)?{_IS}{_NUMBER}"
_AND = r'"? ?[,;]? ?(?:and )?"?'
_NAMED = rf"{_ROW}{_AND}{_COL}|{_COL}{_AND}{_ROW}"
_PAIR = rf"{_NUMBER}(?: ?, ?| ){_NUMBER}"
_VERB = "|".join(_KINDS)
# What may stand between a verb and its cell, such as `the cell at (` or `", "cell": [`.
_FILLER = r'(?:", ?"|[ :="(\[{}]|the|cell|square|tile|position|at|on|boxed|text|left){0,16}'
_ROW_KEY, _COL_KEY = rf'"row" ?: ?"?({_NUMBER})', rf'"col(?:umn)?" ?: ?"?({_NUMBER})'
_OBJECT = rf"\{{(?=[^{{}}]*{_ROW_KEY})(?=[^{{}}]*{_COL_KEY})[^{{}}]*\}}"

_MOVES = re.compile(
    rf"{_OBJECT}|\b(?P<verb>{_VERB})(?<!the open)(?<!an open){_FILLER}(?P<cell>{_NAMED}|{_PAIR})"
)
_CELLS = re.compile(rf"[(\[] ?{_PAIR} ?[)\]]|\b(?:{_NAMED})")
_VERB_VALUE = re.compile(rf': ?"({_VERB})"')
_MINES_LABEL = re.compile(r'\bmines"? ?:')
_NUMBERS = re.compile(r"-?\d+")


def parse(reply: str) -> Move | None:
    r"""The move that a reply ends on, or None. It may be off the board. No str makes it raise.

    All before the last `</think>` is ignored, and all after an unclosed `<think>`. It takes the
    last move with a verb, a box or JSON (`reveal 3 4`, `open row 3, column 4`, `flag (3, 4)`,
    `\boxed{3, 4}`, `{"row": 3, "col": 4}`), and failing that the last bare cell (`(3, 4)`,
    `[3 4]`, `row 3, column 4`) as a reveal.
    """
    text = _said(reply)
    if move := _last(_MOVES, text):
        if move["verb"]:
            return Move(_KINDS[move["verb"]], *_cell(move["cell"]))
        verb = _last(_VERB_VALUE, move[0])
        return Move(_KINDS[verb[1]] if verb else "reveal", _integer(move[1]), _integer(move[2]))
    cell = _last(_CELLS, text)
    return Move("reveal", *_cell(cell[0])) if cell else None


def named_mines(reply: str) -> set[Cell] | None:
    """The cells after the last `mines:`, or None if the reply has no such label."""
    text = _said(reply)
    label = _last(_MINES_LABEL, text)
    return set(map(_cell, _CELLS.findall(text, label.end()))) if label else None


def _said(reply: str) -> str:
    """The reply without its thinking, in lower case and single spaces."""
    if not isinstance(reply, str):
        raise TypeError(f"a reply must be a str, not {type(reply).__name__}")
    aloud = reply.lower().rpartition("</think>")[2].partition("<think>")[0]
    return " ".join(aloud.translate(_PLAIN).split())


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    matches = collections.deque(pattern.finditer(text), maxlen=1)
    return matches[0] if matches else None


def _cell(text: str) -> Cell:
    first, second = map(_integer, _NUMBERS.findall(text))
    return (second, first) if text.startswith("col") else (first, second)


def _integer(text: str) -> int:
    size = int(text.lstrip("-").lstrip("0")[:_MOST_DIGITS] or 0)
    return -size if text.startswith("-") else size

"""The words for cells and moves, as patterns over plain text in lower case."""

import collections
import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any

from ..._engine import Cell

# The kind of move that each verb makes.
KINDS: dict[str, Any] = dict.fromkeys(["reveal", "open", "click", "uncover"], "reveal")
KINDS |= {"flag": "flag", "mark": "flag", "unflag": "unflag", "chord": "chord"}
_MOST_MATCHES = 50


def any_of(phrases: str) -> str:
    """A pattern for any one of some whole phrases, which are patterns with ", " between them."""
    return rf"\b(?:{'|'.join(' '.join(phrases.split()).split(', '))})(?!\w)"


def either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    """Where a match at `start` ends, or `start` if there is none."""
    found = pattern.match(text, start)
    return found.end() if found else start


def latest_matches(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The last matches, the latest first. Each may cost a pass over the text, so they are few."""
    # An answer is nearly always in the last line, and then the rest need not be searched.
    last_line = text.rfind("\n") + 1
    latest = collections.deque(pattern.finditer(text, last_line), _MOST_MATCHES)
    yield from reversed(latest)
    earlier = itertools.takewhile(lambda found: found.start() < last_line, pattern.finditer(text))
    yield from reversed(collections.deque(earlier, _MOST_MATCHES - len(latest)))


VERB = any_of(", ".join(KINDS))

_NUMBER = r"(?<![\d.])-?\d+(?!\.?\d)"
_ROW, _COL = rf"\brow ?[:=]?\s?{_NUMBER}", rf"\bcol(?:umn)? ?[:=]?\s?{_NUMBER}"
_AND = r" ?[,;]?\s?(?:and )?"
CELL = rf"(?:{_ROW}{_AND}{_COL}|{_COL}{_AND}{_ROW}|{_NUMBER}(?: ?, ?| <?){_NUMBER})"
# What may stand between a verb and its cell, as in "click on the cell at (3, 4)".
FILLER = r"(?:[\s:=(\[<']|the|hidden|safe|cell|square|tile|position|coordinates?|at|on){0,14}"

# A label begins a sentence, perhaps after a few words such as "so my final".
_BEFORE_LABEL = any_of(
    """so, thus, therefore, hence, my, our, the, final, best, only, new, revised, updated, correct,
    corrected, actual, real, chosen, recommended, safest"""
)
LABEL_START = rf"(?:^(?:[-,;] )?|(?<=[.!?] ))(?:{_BEFORE_LABEL},? ){{0,4}}"
# Whatever follows this label is the answer, even if it cannot be read.
ANSWER_LABEL = rf"{LABEL_START}(?:answer|final (?:move|choice))(?:(?: is)? ?:|(?: is)?$| -(?= ))"


@functools.lru_cache(maxsize=1024)
def read_cell(text: str) -> Cell:
    """The row and the column in a match of `CELL`."""
    # A number of 18 digits is off every board, and `int` refuses thousands of digits.
    first, second = (int(a + b) for a, b in re.findall(r"(-?)0*(\d{1,18})\d*", text))
    return (second, first) if text.startswith("col") else (first, second)


def cells_in(text: str) -> set[Cell]:
    return set(map(read_cell, re.findall(CELL, text)))

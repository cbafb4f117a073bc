"""Finds the lists of safe cells and of mines that a reply ends on."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._engine import Cell
from . import stance
from .markup import BOX, BOX_END, boxed, plain_text
from .withdrawal import amends_list, has_second_thought, is_broken_off, withdraws_list
from .words import ANSWER_LABEL, CELL, LABEL_START, cells_in, end_of, latest_matches

_NAME = r"(?:(?:all|provabl[ey]|certain|definite(?:ly)?) ){0,2}(?:safe|mine)s?(?: cells)?(?: list)?"
# A count is no list, and neither is a sentence.
_NO_LIST = r"(?! \d+(?![\d,]| \d)| (?!row|col|none)[a-z]{2,}(?: \S+){3})"
_FIRST_ITEM = rf"(?=\s(?:- )?[{BOX} ]{{0,2}}(?:[(\[]|{CELL}|none))"
_AFTER_NAME = rf"(?: are| \(\d+\))?(?: ?[:=]|(?= [-(\[{BOX}])|${_FIRST_ITEM})"

# Each alternative matches what comes before the cells, and is named for the form of the answer.
_OPENING = re.compile(
    rf"(?m)(?P<line>(?:{LABEL_START}|(?<={BOX} )|(?<=: )the ){_NAME}{_AFTER_NAME}{_NO_LIST})"
    rf"|(?P<prose>\b(?:safe|mines)(?: cells)? ?:{_FIRST_ITEM})"
    rf"|(?P<unnamed>{BOX}|{ANSWER_LABEL}|\banswer is{_FIRST_ITEM})"
)

# A list goes on to further lines only from its label, a comma or a bracket.
_FURTHER_LINES = re.compile(
    r"(?m)(?:\n(?:- (?:[(\[]|[a-z]?\d|row|col|none).*|(?:[^a-z\n]|row|col(?:umn)?|none)+$))+"
)
_REST_OF_SENTENCE = re.compile(r"(?:\.\.+|[^.\n])*")
_ITEMS = re.compile(rf"(?:{CELL}|[\s,;()\[\]{BOX}{BOX_END}-]|\band\b|\bnone\b)*")
# Words may follow the cells if they are set apart, or begin a reason.
_REMARK = re.compile(r"(?:[(,;-] ?|\b(?=because|since|as |which|by ))[a-z]{2}")
_EVERYTHING = re.compile(r"\b(?:both|all|everything|lists|start over|from scratch)\b")
# These words make a list one of other cells, as in "non-mines:" or "likely mines:".
_OTHER_SORT = re.compile(r"(?:\w-|\b(?:likely|potential|probable|other|known) )$")
_BULLET = re.compile("- ")


class _List(NamedTuple):
    name: str
    cells: set[Cell] | None
    start: int
    end: int


def final_lists(text: str, names: Sequence[str]) -> list[set[Cell] | None]:
    """The lists of a reply that has lost its reasoning."""
    text = plain_text(text, _json_answer)
    lists = _lists_in(text, names)
    return [_last_standing(name, lists, text) for name in names]


def _lists_in(text: str, names: Sequence[str]) -> list[_List]:
    """The lists that a reply asserts, in order."""
    lists: list[_List] = []
    openings = list(latest_matches(_OPENING, text))[::-1]
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        if lists and opening.start() < lists[-1].end:
            continue
        if opening.lastgroup == "unnamed":
            # A label or a box around named lists is no list itself.
            gap = text[opening.end() : following.start()] if following else "."
            if re.fullmatch(rf"(?:[\s{BOX}-]|the|final)*", gap):
                continue
        if _is_passed_over(opening, lists[-1].end if lists else 0):
            continue
        cells, end = _read_items(text, opening.end())
        if opening.lastgroup != "unnamed":
            name = "mine" if "mine" in opening[0] else "safe"
        else:
            # An answer with no name is the list of mines, unless two lists were asked for.
            name, cells = "mine", cells if len(names) == 1 else None
        lists.append(_List(name, cells, opening.start(), end))
    return lists


def _is_passed_over(opening: re.Match[str], previous_end: int) -> bool:
    """Whether what looks like a list is only mentioned."""
    text = opening.string
    lead = stance.sentence_before(text, opening.start())
    if opening.lastgroup == "prose" or opening[0] == "answer is":
        return bool(_OTHER_SORT.search(lead)) or not stance.asserts(lead)
    if lead or opening.start() <= previous_end + 1:
        return stance.rules_out(lead)
    return stance.rules_out(stance.heading(text, opening.start(), _BULLET))


def _read_items(text: str, start: int) -> tuple[set[Cell] | None, int]:
    """The cells of a list, unless it has other words in it or was cut short, and where it ends."""
    end = end_of(_REST_OF_SENTENCE, text, start)
    if text[start:end].strip(f" {BOX}")[-1:] in ("", ",", "["):
        end = end_of(_FURTHER_LINES, text, end)
    items = text[start : end_of(_ITEMS, text[:end], start)]
    if rest := text[start + len(items) : end]:
        remark_start = start + len(items.rstrip(" (,;-"))
        is_next_list = re.match(r"(?:safe|mines)(?: cells)? ?:", rest)
        is_remark = _REMARK.match(text[remark_start:end].lstrip()) and "\n" not in rest
        if not is_next_list and not is_remark:
            return None, end
        items = items.removesuffix("and ").rstrip(f" \n(,;-{BOX}")
    words = items.strip(f" \n{BOX}{BOX_END}")
    is_closed = sum(map(words.count, "([")) == sum(map(words.count, ")]"))
    is_whole = words and is_closed and not words.endswith((",", "-", "and"))
    return cells_in(words) if is_whole else None, start + len(items)


def _last_standing(name: str, lists: list[_List], text: str) -> set[Cell] | None:
    """The cells of the last list of a name, unless the reply goes on to withdraw it."""
    index = max((index for index, each in enumerate(lists) if each.name == name), default=None)
    if index is None or (cells := lists[index].cells) is None:
        return None
    starts = [each.start for each in lists[index + 1 :]] + [len(text)]
    own, *later = (text[each.end : end] for each, end in zip(lists[index:], starts, strict=True))
    own = re.sub(rf"(?:[\s,;{BOX}-]|and){{1,9}}\Z", "", own) if later else own
    if withdraws_list(own, cells, is_mine=name == "mine") or is_broken_off([own, *later][-1]):
        return None
    # Second thoughts after a list of the other name are about that list, unless they say otherwise.
    for words in later:
        if has_second_thought(words) and (_EVERYTHING.search(words) or f"{name} " in words):
            return None
    if later and amends_list(later[-1], cells, is_mine=name == "mine"):
        return None
    return cells


def _json_answer(value: dict[str, Any]) -> str | None:
    """A line for each list in a JSON object."""
    lines = []
    for key, field in value.items():
        if re.fullmatch(_NAME, name := key.replace("_", " ")) and not isinstance(field, int):
            lines.append(f"\n{name}: {field}\n")
        elif key in ("answer", "final_answer", "arguments"):
            is_object = isinstance(field, dict)
            lines.append((_json_answer(field) or "") if is_object else boxed(f"{field}"))
    return "".join(lines).replace("'", "") or None

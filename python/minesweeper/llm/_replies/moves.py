"""Finds the move that a reply ends on."""

import re

from ..._engine import Move
from . import stance
from .json_moves import json_move
from .markup import BOX, plain_text
from .withdrawal import withdraws_move
from .words import (
    ANSWER_LABEL,
    CELL,
    FILLER,
    KINDS,
    LABEL_START,
    VERB,
    any_of,
    latest_matches,
    read_cell,
)

_LABEL = any_of(
    """answer, (?:next )?move, action, choice, decision, solution, conclusion, output, correction,
    pick, safe cell, cell to (?:open|reveal)"""
)
_VERB_AND_CELL = rf"(?:[\[']?{VERB})?{FILLER}{CELL}"
_CHESS_SQUARE = r"\b[a-z],? ?\d+\b"
_ONLY_A_CELL = rf"(?=[(\[]|row|col|-?\d+,){FILLER}{CELL}[ .!;)\]']{{0,9}}$"
_ABOUT_AN_ANSWER = any_of(r"correct, right, safe, unique, certain, above, valid, \w+ly, \w+ed")

# What comes before a move in each form of answer. Some, such as "reveal C5" and "Answer: the
# corner", have no move that can be read, and then no earlier answer may stand in for them.
_FORMS = {
    "box": BOX,
    "label": rf"{ANSWER_LABEL}|{LABEL_START}{_LABEL}(?: is)?(?=[ :\n-]{{1,4}}{_VERB_AND_CELL})",
    "line": (
        rf"^(?:- )?(?=[\[']?{VERB}{FILLER}(?:{CELL}|{_CHESS_SQUARE})"
        r"|reveal\b(?! it| th[ia]|.{41}))"
    ),
    "cell": rf"(?:^|\A- (?=.*\Z))(?={_ONLY_A_CELL})",
    "prose": (
        rf"\b(?=reveal\b{FILLER}{CELL})"
        rf"|\banswer(?: is\b(?! {_ABOUT_AN_ANSWER})| ?:(?={FILLER}{CELL}))"
    ),
}
_OPENING = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()), re.M)
_INTENT = r"(?:i|we)(?: will|'ll)? (?:(?:choose|pick|select|go with)(?: to)? )?|the safe cell is "
_MOVE = re.compile(
    rf"[\s:]{{0,3}}(?:- )?(?:{_INTENT})?(?:[\[']?(?P<verb>{VERB}))?"
    rf"(?P<filler>{FILLER})(?P<cell>{CELL})(?P<bracket> ?[)\]])?"
)
# A word just before a box, or a tool's name before its arguments, can make it another move.
_VERB_BEFORE_BOX = re.compile(
    rf"({VERB}|^(?:- )?mine|mine (?:is|at|is at))(?:[ :(]|json|\[args\]){{0,6}}$"
)

# A line that is only a cell is no answer under a heading such as "Its neighbours are:".
_LIST_ITEM = re.compile(rf"(?m)- |{_ONLY_A_CELL}")
_OTHER_CELLS = re.compile(
    any_of(r"mines?, bombs?, flag\w*, neighbou?rs?, adjacent, hidden, cells, touches, consider")
    + r"(?:.{0,60}:|(?: is| are| at){1,2})$|^mines?$"
)
_GOOD_CELL = re.compile(any_of("safe, safest, least, lowest, answer, move, reveal, open, choose"))

# These words, before a move or after it, tell it as following on another.
_THEN = re.compile(
    any_of(
        """next, then, on the (?:next|following), after that, after this, afterwards?, later, also,
        and(?= $)"""
    )
)
_AS_WELL = re.compile(r",? (?:too|as well|next|afterwards?|after that|later)\b")


def final_move(text: str) -> Move | None:
    """The move of a reply that has lost its reasoning."""
    text = plain_text(text, json_move)
    move, earlier = _last_move(text)
    # In "reveal 1 2, and then reveal 3 4", either move might be the one for this turn.
    return None if earlier and _last_move(earlier)[0] not in (None, move) else move


def _last_move(text: str) -> tuple[Move | None, str]:
    """The last answer and, if it is told as following on something, the text before those words."""
    for opening in latest_matches(_OPENING, text):
        lead = stance.sentence_before(text, opening.start())
        if _is_only_mentioned(opening, lead):
            continue
        found = _MOVE.match(text, opening.end())
        if not found or not (move := _read_move(found, lead if opening["box"] else "")):
            break
        after = text[found.end() :]
        if withdraws_move(after, (move.row, move.col), is_reveal=move.kind == "reveal"):
            break
        then = _THEN.search(lead + opening[0])
        if not then and not _AS_WELL.match(after):
            return move, ""
        before = text[: opening.start() - len(lead) + (then.start() if then else 0)]
        return move, before.rstrip(" ,\n").removesuffix("and").rstrip(" ,")
    return None, ""


def _is_only_mentioned(opening: re.Match[str], lead: str) -> bool:
    """Whether what looks like an answer is none, given the `lead` of its sentence."""
    text = opening.string
    if opening["box"]:
        return False
    if lead.strip("- "):
        is_asked = re.match(r"[^.!?\n]*\?", text[opening.end() :])
        return bool(is_asked) or not stance.asserts(lead)
    heading = stance.heading(text, opening.start(), _LIST_ITEM)
    if opening.lastgroup == "cell":
        words = stance.HARMLESS_NEGATION.sub("", stance.sentence_before(heading, len(heading)))
        if _OTHER_CELLS.search(words) and not _GOOD_CELL.search(words):
            return True
    return stance.rules_out(heading)


def _read_move(found: re.Match[str], before_box: str) -> Move | None:
    """The move in a match of `_MOVE`, unless it is cut short or the words before a box deny it."""
    if not found["bracket"] and re.search(r"[(\[]", found["filler"]):
        return None
    verb = found["verb"]
    if outer := _VERB_BEFORE_BOX.search(before_box):
        verb, before_box = verb or outer[1], before_box[: outer.start()]
    kind = KINDS.get(verb or "reveal")
    if kind is None or stance.rules_out(before_box):
        return None
    return Move(kind, *read_cell(found["cell"]))

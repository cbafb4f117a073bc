"""Replaces the cells in the words after an answer by tokens, so that patterns can tell them apart.

THIS stands for cells of the answer, OTHER for others, BOTH for a group with some of each, and
NUMBER for an open cell that is cited. A pronoun becomes the token of the cell that it means. The
text is in lower case, so a reply cannot hold a token of its own.
"""

import re
from collections.abc import Set

from ..._engine import Cell
from .markup import BOX_END
from .stance import NEGATION
from .words import CELL, any_of, cells_in

_NAMED = rf"(?:(?:the )?(?:cell|square|tile|position)s? (?:at )?)?(?:[(\[] ?)?{CELL}(?: ?[)\]])?"
_CITED = rf"\b(?:\d'?|number|clue) (?:at|in|on) {_NAMED}|{_NAMED}(?= shows| is a \d)"
# In "the mine is (1, 2) and (2, 2) is safe", the two cells are no group.
_GROUP = rf"{_NAMED}(?:(?:, {_NAMED}){{0,20}}(?:,? and {_NAMED}(?![)\]]| is)|(?= are)))?"
_NOUN = any_of("cell, square, tile, position, one, move, choice, answer, list, guess")
_CLAUSE_START = r"(?:^|(?<=[.!?,;:(-] )|(?<=\()|(?<=\bso )|(?<=\bbut )|(?<=\bthink ))"
_THE_ANSWER = rf"\b(?:this|that|my) {_NOUN}|{_CLAUSE_START}{any_of('this, that, these, those')}"
_PRONOUN = any_of("it, which, they, both")
_MENTION = re.compile(
    rf"(?m)(?P<number>{_CITED})|(?P<cells>{_GROUP})|(?P<answer>{_THE_ANSWER})|{_PRONOUN}"
)

_LINK = any_of(
    r"""is, s, are, was, be, must, would, will, could, might, may, can, has to, to, holds?, hides?,
    contains?, (?:and )?(?:you )?hits?, turns out, seems, looks like, in fact, also, too, still,
    itself, all, as, a, the, another, one of the, has(?= a mine\W*$), (?!unlikely)\w+ly"""
)
# What joins a cell to what is said of it, as in "THIS must really be a mine" or "THIS (mine)".
IS = rf"(?:[ ':=(-]{{1,3}}{_LINK}){{0,6}}[ :=(-]{{1,3}}"
_IS_NOT = rf"(?: (?:is|are|can|could|may|might))? ?{NEGATION}{IS}"
MINE = r"(?:mine|bomb)[sd]?\b(?![ -](?:free|prob|risk|chance|count))"


def with_tokens(text: str, answer: Set[Cell], latest: str = "THIS") -> str:
    """`latest` is what a pronoun means until the text names a cell."""

    def token(mention: re.Match[str]) -> str:
        nonlocal latest
        if mention["number"]:
            return "NUMBER"
        if mention["answer"]:
            latest = "THIS"
        elif mention["cells"]:
            cells = cells_in(mention["cells"])
            latest = "THIS" if cells <= answer else "BOTH" if cells & answer else "OTHER"
        return latest

    return _MENTION.sub(token, text.replace(f" {BOX_END}", ""))


def called_safe(token: str) -> re.Pattern[str]:
    """Finds a statement that any cell of `token` is safe."""
    return re.compile(rf"(?:{token}|BOTH)(?:{IS}safe\b|{_IS_NOT}{MINE})")


def called_mine(token: str) -> re.Pattern[str]:
    """Finds a statement that any cell of `token` is a mine, with the cell first or last."""
    cell = f"(?:{token}|BOTH)"
    mine_at = rf"(?<!\bno )(?<!of a )\b{MINE}{IS}(?:(?:at|in|on|under) )?(?:OTHER, ){{0,20}}"
    return re.compile(rf"{cell}(?:{IS}{MINE}|{_IS_NOT}safe\b)|{mine_at}{cell}")

"""Finds the answer in a reply, by the rules in docs/language-models.md.

Reading takes linear time: each repetition in a pattern is bounded, or is tried once for each line,
or stops where the next match could begin.
"""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

from .._engine import Cell, Move

_KINDS: dict[str, Any] = dict.fromkeys(["reveal", "open", "click", "uncover"], "reveal")
_KINDS |= {"flag": "flag", "mark": "flag", "unflag": "unflag", "chord": "chord"}
_VERB = "|".join(_KINDS)

# gpt-oss names its channels with special tokens. Where those are dropped, the bare words remain.
_THINK = r"(?i:think|thinking|thought|reasoning)[>\]]"
_THOUGHT_START = rf"\[{_THINK}|<{_THINK}|analysis(?:(?<=^analysis)[^\s:]|<\|)"
_CHANNEL = "(?:final|commentary)"
_THOUGHT_END = rf"\[/{_THINK}|</{_THINK}|assistant{_CHANNEL}|<\|channel\|>{_CHANNEL}"
_THOUGHT = rf"(?s)(?:{_THOUGHT_START}).*?({_THOUGHT_END}|\Z)"

# A pair of braces, with others nested up to three deep inside it.
_BRACES = r"\{[^{}]*(?:" * 3 + r"\{[^{}]*\}" + r"[^{}]*)*\}" * 3
_BOXES = rf"\\boxed ?({_BRACES})", r"(?s)<\w*answer>((?:(?!answer>).)*)</\w*answer>"
_UNCLOSED = r'\\boxed ?\{|<answer>|\{\s*"(?:row|col|action|name|safe|mines)"'
# This line follows what a box held, so that no later text is taken for a part of it.
_BOX_END = "\n\0\n"
_LATEX, _SYMBOL = r"\\(?:(?:begin|end)\{\w+\}|[a-z]+|.)", r"_|[^\w\s\0!'()+,\-./:;<=?[\]|]"
_MARKUP = rf"~~.{{0,40}}?~~|<[^\s\d<>=]+[>=]|{_LATEX}|{_SYMBOL}"
# Typographic punctuation becomes ASCII. A cross mark, a bomb or a flag puts a move in doubt.
_ASCII = str.maketrans("\u2019\u2212\uff08\uff09\uff0c\uff1a", "'-(),:")
_ASCII |= str.maketrans("\u274c\U0001f4a3\U0001f6a9", "???")

_NUMBER = r"(?<![\d.])-?\d+(?!\.?\d)"
_ROW, _COL = rf"row ?[:=]?\s?{_NUMBER}", rf"col(?:umn)? ?[:=]?\s?{_NUMBER}"
_AND = r" ?[,;]?\s?(?:and )?"
_CELL = rf"({_ROW}{_AND}{_COL}|{_COL}{_AND}{_ROW}|{_NUMBER}(?: ?, ?| <?){_NUMBER})"

# A label begins a line or a sentence, perhaps after a few words such as "so my final".
_LEAD_IN = r"(?:^(?:[-?,;] )?|(?<=[.!] ))(?:(?:so|thus|therefore|hence|my|the|final|best),? ){0,4}"
_LABEL = "answer|(?:next )?move|action|choice|decision|solution|conclusion|output|safe cell"
_LABEL = rf"{_LEAD_IN}(?:{_LABEL})(?: is)? ?:?\s?(?:- )?(?:the (?:final )?answer is )?"
# Whatever follows this label is an answer, even if it cannot be read.
_ANSWER = rf"{_LEAD_IN}(?:answer|final (?:move|choice))(?: is)?(?: ?:|$|(?= [(\[]))"
_FILLER = r"(?:[\s:=(\[<']|the|cell|square|tile|position|at|on){0,12}"
_END = r"[ .!;)\]']{0,9}$"
_MOVE = (
    # A move follows a label, or begins its line with a verb, or is a cell outside any list.
    rf"(?m)(?:{_LABEL}|^(?:- )?(?=[\[']?(?:{_VERB}))|^(?<!mines:\n)(?=[(\[]|row|col|-?\d+,)"
    rf"|\A- (?=.*\Z))(?:[ \[']?({_VERB}))?{_FILLER}{_CELL}{_END}"
    # The rest are answers that cannot be read, such as "reveal C5".
    rf"|{_ANSWER}|(?:{_LABEL}|^(?:- )?(?:{_VERB})){_FILLER}\b[a-z],? ?\d+{_END}"
    r"|^(?:- )?reveal\b(?! it| th[ia]).{0,18}$"
)
# A word just before a box, or a tool's name before its arguments, can make it another move.
_VERB_BEFORE_BOX = r"(?m)(unflag|flag|mark|chord|^mine) ?(?:[:(]|json|\[args\])?\nanswer:"

_NAME = r"(?:(?:the|all|provabl[ey]|certain|definite(?:ly)?) ){0,3}(safe|mine)s?(?: cells)?"
# A count is no list, and neither is a sentence.
_ITEMS = r"(?! \d+(?![\d,]| \d)| (?!row|col|none)[a-z]{2,}(?: \S+){3})((?:\.\.|[^.\n])*)"
_LIST = (
    rf"(?m)(?:{_LABEL}|{_LEAD_IN}){_NAME}(?: are| \(\d+\))?(?: ?[:=]|(?= [-(\[])){_ITEMS}"
    rf"|{_ANSWER}{_ITEMS}"
)
# A list goes on to further lines only from its label, a comma or a bracket.
_MORE_CELLS = (
    r"(?m)(?:[:,\[]|^(?:safe|mines|final answer)(?: cells)?)"
    r"(?:\n(?:- (?:[(\[]|[a-z]?\d|row|col).*|(?:[^a-z\0\n]|row|col(?:umn)?|none)+$))+"
)

_CLAUSE_END = r"; |\b(?:so|thus|therefore|hence|but)\b(?! far)|, (?=i\b|we\b|let)"
_DOUBT = (
    r"(?:n't|\bnot|\bcannot|\bnon|\bno(?![,:]))\b(?! doubt| (?:\w+ ){0,2}mines?[, ])|\bor $|\?"
    r"|\b(?:never|avoid|refuse|instead of|rather than|unsafe|wrong|bad|mistake|risky|dangerous"
    r"|lose|if|unless|whether|suppose|assume|maybe|perhaps|might|possible|so far"
    r"|(?:should|shall|can|do) (?:i|we)|is it)\b"
)


def parse(reply: str) -> Move | None:
    r"""The move that a reply answers with, or None. It may be off the board. No str makes it raise.

    Reasoning in think tags is passed over, and then the last answer wins: a line that is only a
    move, such as `reveal 3 4` or `Final answer: (3, 4)`, or what is in `\boxed{}`, `<answer>` tags
    or a JSON object. Without one, the reply may end on `reveal 3 4` in a sentence that neither
    denies nor asks it. No other cell in prose is an answer.
    """
    text = _plain(reply, r"\nreveal \d+ \d+\Z", _json_as_move)
    text = re.sub(_VERB_BEFORE_BOX, r"\nanswer: \1", text)
    verb, cell = [("", ""), *re.findall(_MOVE, text)][-1]
    if not cell and _BOX_END not in f"{text}\n":
        cell = _last_words(text, rf"\breveal{_FILLER}{_CELL}{_END}")
    return Move(_KINDS[verb or "reveal"], *_cell(cell)) if cell else None


def parse_lists(reply: str, names: Sequence[str]) -> list[set[Cell] | None]:
    """The cells of the last list of each name, "safe" or "mine", or None if it cannot be read."""
    ending = "".join(rf"\n{name}s?: (?:none|\([\d(), ]*)" for name in names) + r"\Z"
    text = _plain(reply, ending, _json_as_lists)
    # A box belongs to the list's name before it, or to the box that a comma joins it to.
    text = re.sub(rf"((?:safe|mines)(?: cells)?:)\nanswer:|{_BOX_END}(,)\nanswer:", r"\1\2", text)
    text = re.sub(_MORE_CELLS, lambda lines: lines[0].replace("\n", " "), text)
    # The last words go first, so that any list that begins a line wins over them.
    text = "\n".join([_last_words(text, r"\b((?:safe|mines):.*)"), text])
    text = re.sub(r"([)\]\d]|none) ?[,;]? (?:and )?(?=(?:safe|mines) ?:)", r"\1\n", text)
    lists = {}
    for name, items, unnamed in re.findall(_LIST, text):
        # An answer with no name is the list of mines, unless two lists were asked for.
        lists[name or "mine"] = items or (unnamed if len(names) == 1 else "")
    return [_cells(lists.get(name, "")) for name in names]


def _plain(reply: str, ending: str, from_json: Callable[[str], str]) -> str:
    """The reply in lower case, with no reasoning, markup or blank lines, and "- " for a bullet.

    If the reply has the exact `ending` that the prompt asks for, nothing before that can matter.
    """
    if not isinstance(reply, str):
        raise TypeError(f"a reply must be a str, not {type(reply).__name__}")
    # Nothing counts that comes before a lone end of reasoning, or around reasoning with no end.
    text = re.sub(_THOUGHT, lambda thought: "\n" if thought[1] else "</think>", reply)
    text = re.split(_THOUGHT_END, text)[-1].lower().rstrip()
    if found := re.search(ending, text):
        return found[0].lstrip()

    def unwrapped(json: re.Match[str]) -> str:
        return from_json(" ".join(json[0].replace("\\", "").replace("'", '"').split())) + "\n"

    text = re.sub(rf"""(?=\{{\s*["']){_BRACES}""", unwrapped, text.translate(_ASCII))
    for box in _BOXES:
        text = re.sub(box, rf"\nanswer: \1{_BOX_END}", text)
    text = re.sub(_UNCLOSED, "\nanswer: ? ", text).replace("\\\\", "\n")
    text = re.sub(r"(?m)^[ \t>]*(?:[-*+\u2022]|\d{1,3}[.)])[ \t]", "- ", text)
    text = re.sub(_MARKUP, " ", text.replace("<function=", ""))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _json_as_move(json: str) -> str:
    """An answer made of the fields that bear on a move, with any verb first."""
    keys = r'(row|col|mine|avoid)(?:umn|s(?=": ?\[?\{))?|name|action|tool|cell|position|move'
    keys += rf'|(?:final_)?answer|type(?=": ?"(?:{_VERB}))'
    fields = re.findall(rf'"(?:{keys})" ?: ?"?([^"]*)', json)
    fields.sort(key=lambda field: field[1] not in _KINDS)
    answer = " ".join(f"{key} {value}" for key, value in fields).rstrip(", }]")
    return f"<answer>{answer}</answer>" if fields else ""


def _json_as_lists(json: str) -> str:
    """A line for each field, with the rows and columns left inside their lists."""
    return re.sub(r',? ?"(?!row|col)(\w+)" ?:', r"\n\1:", json.replace("{", " "))


def _last_words(text: str, form: str) -> str:
    """The group that `form` finds in the last sentence, unless its clause denies or asks it."""
    sentence = re.split(r"\n|(?<=.)[.!?] ", text)[-1]
    before, words, *_ = *re.split(form, sentence, maxsplit=1), ""
    return "" if re.search(_DOUBT, re.split(_CLAUSE_END, before)[-1]) else words


def _cells(items: str) -> set[Cell] | None:
    """The cells of a list, unless it has other words in it or was cut short."""
    pieces = re.split(_CELL, items)
    rest = "".join(pieces[::2])
    is_closed = sum(map(rest.count, "([")) == sum(map(rest.count, ")]"))
    is_whole = items.strip() and is_closed and not items.endswith((",", "-", "and"))
    is_plain = re.fullmatch(r"(?:[ ,;()\[\]-]|and|none)*", rest)
    return set(map(_cell, pieces[1::2])) if is_whole and is_plain else None


@functools.lru_cache(maxsize=1024)
def _cell(text: str) -> Cell:
    # A number of 18 digits is off every board, and `int` refuses thousands of digits.
    first, second = (int(a + b) for a, b in re.findall(r"(-?)0*(\d{1,18})\d*", text))
    return (second, first) if text.startswith("col") else (first, second)

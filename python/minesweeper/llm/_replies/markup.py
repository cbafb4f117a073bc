"""Makes plain lines of a reply, with "- " for every bullet and two marks around every box."""

import json
import re
from collections.abc import Callable
from typing import Any

from .words import end_of

# A box is whatever a reply sets apart as its answer: \boxed{}, answer tags, JSON or a tool call.
BOX, BOX_END = "\x02", "\x03"
UNREADABLE_BOX = f" {BOX} unknown {BOX_END} "

_PLAIN_CHARACTERS = str.maketrans(
    dict(zip("\u2019\u2212\uff08\uff09\uff0c\uff1a\uff1f\u3002", "'-(),:?.", strict=True))
    | dict.fromkeys("\u2013\u2014\u2192", " - ")
    | dict.fromkeys("\u274c\u2717\u2718\U0001f6ab", " wrong ")
    | dict.fromkeys("\U0001f4a3\U0001f4a5\U0001f6a9", " mine ")
    | {"\u2026": "...", BOX: " ", BOX_END: " "}
)
_OPENING_BRACE = re.compile(r"""\\(?:boxed|fbox) ?\{|\{(?=\s*["'])""")
_UNCLOSED_LINES = re.compile(r""".*(?:\n[ "'{}\[\]].*)*""")
_ANSWER_TAGS = re.compile(r"(?s)<\w*answer>((?:(?!answer>).)*)</\w*answer>")
_BOX_TOKENS = re.compile(r"(?s)<\|begin_of_box\|>((?:(?!_box\|>).)*)<\|end_of_box\|>")
_UNCLOSED_TAG = re.compile(r"<answer>.*")
_ANSWER_KEY = re.compile(r"""["'](?:row|col|column|action|name|move|answer|safe|mines)["']""")
_BULLET = re.compile(r"(?m)^[ \t>]*(?:[-*+\u2022]|\d{1,3}[.)])[ \t]")
_STRUCK_OUT = r"~~.{0,80}?~~|<del>.{0,80}?</del>"
_TAG = r"<[^\s\d<>=]+[>=]"
_LATEX = r"\\(?:(?:begin|end)\{\w+\}|[a-z]+|[^%\n])"
_SYMBOL = rf"_|[^\w\s{BOX}{BOX_END}!%'()+,\-./:;<=?[\]|]"
# The lookahead lets the search pass quickly over plain words.
_DECORATION = re.compile(rf"(?=[^a-z\d ])(?:{_STRUCK_OUT}|{_TAG}|{_LATEX}|{_SYMBOL})")


def plain_text(text: str, from_json: Callable[[dict[str, Any]], str | None]) -> str:
    """`from_json` puts an object's answer into words, or gives None if the object has none."""
    text = _without_braced_boxes(text.translate(_PLAIN_CHARACTERS), from_json)
    for tags in _ANSWER_TAGS, _BOX_TOKENS:
        text = tags.sub(lambda found: boxed(found[1]), text)
    text = _UNCLOSED_TAG.sub(UNREADABLE_BOX, text)
    for old, new in ("\\\\", "\n"), ("<function=", "\n"), ("e.g.", "for example"):
        text = text.replace(old, new)
    text = _DECORATION.sub(" ", _BULLET.sub("- ", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def boxed(content: str) -> str:
    return f" {BOX} {content.strip()} {BOX_END} "


def _without_braced_boxes(text: str, from_json: Callable[[dict[str, Any]], str | None]) -> str:
    """Turns each \\boxed{} and each JSON answer into a box."""
    if "{" not in text:
        return text
    pieces, done, closes = [], 0, _closing_braces(text)
    for opening in _OPENING_BRACE.finditer(text):
        if opening.start() < done:
            continue
        pieces.append(text[done : opening.start()])
        brace, is_json = opening.end() - 1, opening[0] == "{"
        if brace not in closes:
            # What is left of an unclosed box may be cut short, so none of it is read.
            done = end_of(_UNCLOSED_LINES, text, brace)
            pieces.append(UNREADABLE_BOX)
            continue
        done = closes[brace] + 1
        braced = text[brace:done]
        pieces.append(_json_in_words(braced, from_json) if is_json else boxed(braced[1:-1]))
    return "".join([*pieces, text[done:]])


def _closing_braces(text: str) -> dict[int, int]:
    """The index of the brace that closes each opening one."""
    closes, unclosed = {}, []
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            unclosed.append(brace.start())
        elif unclosed:
            closes[unclosed.pop()] = brace.start()
    return closes


def _json_in_words(source: str, from_json: Callable[[dict[str, Any]], str | None]) -> str:
    # Models also write objects as Python does, with its quotes, tuples and last commas.
    repaired = re.sub(r",\s*(?=[}\]])", "", source.translate(str.maketrans("'()", '"[]')))
    for attempt in source, repaired:
        try:
            answer = from_json(json.loads(attempt, strict=False))
        except (ValueError, RecursionError):
            continue
        return " ".join(source.split()) if answer is None else answer
    return UNREADABLE_BOX if _ANSWER_KEY.search(source) else " ".join(source.split())

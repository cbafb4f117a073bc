"""Finds what a reply finally answers, by the rules that `parse` describes.

A reply passes through these stages, a module to each:

1. `reasoning` drops what the model only thought.
2. `markup` makes plain sentences of Markdown, LaTeX, answer tags and JSON.
3. `moves` or `lists` finds the places where an answer may stand, and takes the last.
4. `stance` passes over one that its sentence denies, supposes or asks.
5. `withdrawal` checks that the words after the answer leave it standing, with `mentions` to tell
   which cells they speak of.

Reading takes linear time. Each repetition in a pattern is bounded, or is tried once for each line,
or stops where the next match could begin, and only a bounded number of answers is examined.
"""

import re
from collections.abc import Sequence

from ..._engine import Cell, Move
from .reasoning import without_reasoning
from .words import cells_in

# A reply that ends as the prompt asks, after a finished sentence, needs only the first stage. The
# others are imported when they are needed, since their patterns take 50 ms to compile.
_MOVE_AS_ASKED = re.compile(r"reveal (\d{1,9}) (\d{1,9})")
_LIST_AS_ASKED = re.compile(r"(safe|mine)s?: (?:none|\(\d+, \d+\)(?:, \(\d+, \d+\))*)")


def parse(reply: str) -> Move | None:
    r"""The `ms.Move` that a reply answers with, or `None` if the reply is unreadable.

    The move may be off the board. Reading takes linear time, and no str makes it raise.
    `ms.llm.grade`, `ms.llm.reward` and `ms.llm.TextEnv` read by the same rules.

    Reasoning is passed over first. That is all that stands in tags whose name speaks of thinking,
    such as `<think>` or `<|begin_of_thought|>`, or before gpt-oss's `assistantfinal`. If the
    reasoning is never closed, there is no answer. In the rest, the last answer wins, whichever of
    these forms it has:

    - A line that begins with a move or a labelled move, or is only a cell, once Markdown and LaTeX
      are taken off: `reveal 3 4 (safe)`, `**Open row 3, column 4**`, `Revised answer: 3, 4` or
      `(3, 4)`.
    - What is in a box or in answer tags, a JSON object with a row and a column, or a tool call:
      `\boxed{3, 4}`, `<answer>3 4</answer>` or `{"row": 3, "col": 4}`.
    - The form that the prompt asks for, or `the answer is` and a cell, in a sentence that does not
      deny, suppose or ask it: `so I will reveal 3 4.`, but not `I would not reveal 3 4`.

    No other cell in prose is an answer, and neither is a bare cell in a list. The verbs are
    `reveal` (or `open`, `click`, `uncover`), `flag` (or `mark`), `unflag` and `chord`.

    A reply that leaves its answer in doubt is unreadable, and no earlier answer stands in for the
    last. That is so if the last answer:

    - cannot be read, as with `reveal C5` or an unclosed box;
    - is withdrawn or doubted, as by `Wait, that is a mine` or `Is that right?`;
    - comes with another move, as in `reveal 3 4 or 3 5` and `reveal 3 4, then reveal 3 5`;
    - is followed by words that break off, such as `Now the 1 at`.

    Doubt is known only by its English words. Reasoning that has no tags, and is cut off just after
    a draft, looks like an answer, so leave out the replies that hit the token limit.

    In the tasks `"mines"` and `"all"`, the lists after `safe:` and `mines:` follow these rules,
    each by itself. A list ends with its line or sentence, or with the bullets under it, and holds
    nothing but cells or `none`.

    >>> from minesweeper import llm
    >>> llm.parse("<think>reveal 0 0?</think> The answer is (3, 4).")
    Move(kind='reveal', row=3, col=4)
    >>> llm.parse("reveal 3 4 or 3 5") is None
    True
    """
    text = without_reasoning(reply)
    before, _, last_line = text.rpartition("\n")
    if (found := _MOVE_AS_ASKED.fullmatch(last_line)) and _is_finished(before):
        return Move("reveal", int(found[1]), int(found[2]))
    from .moves import final_move

    return final_move(text)


def parse_lists(reply: str, names: Sequence[str]) -> list[set[Cell] | None]:
    """The cells of the last list of each name, "safe" or "mine", or None if it cannot be read."""
    text = without_reasoning(reply)
    before, *lines = f"\n{text}".rsplit("\n", len(names))
    asked = [found[1] for line in lines if (found := _LIST_AS_ASKED.fullmatch(line))]
    if asked == list(names) and _is_finished(before):
        return list(map(cells_in, lines))
    from .lists import final_lists

    return final_lists(text, names)


def _is_finished(text: str) -> bool:
    return text.rstrip()[-1:] in ("", ".", "!")

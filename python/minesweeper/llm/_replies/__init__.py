"""Finds what a reply finally answers, by the rules in docs/language-models.md.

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
    r"""The move that a reply answers with, or None. It may be off the board. No str makes it raise.

    Reasoning in think tags is passed over, and then the last answer wins, whatever its form:

    - a line that begins with a move, such as `reveal 3 4` or `Final answer: (3, 4)`;
    - what is in `\boxed{}`, `<answer>` tags, a JSON object or a tool call;
    - `reveal 3 4` or `the answer is (3, 4)`, in a sentence that does not deny, suppose or ask it.

    The result is None if that answer cannot be read, or if the words after it withdraw it, put it
    in doubt or offer another move.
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

"""A reply is graded on what it finally meant, and never on a draft that it withdrew."""

import random
from pathlib import Path

import pytest
from minesweeper import Move, llm

MINES = {"task": "mines", "position": "6x1x3\n1H2HHH\n"}
ALL = {"task": "all", "position": "6x1x2\n1H1HHH\n"}


def replies(heading):
    text = Path(__file__).with_name("replies.txt").read_text(encoding="utf-8")
    section = text.split(f"\n[{heading}]\n")[1].split("\n\n")[0]
    return [line.replace("⏎", "\n") for line in section.splitlines()]


def test_the_move_is_read():
    meant = Move("reveal", 2, 2)
    assert [reply for reply in replies("these reveal (2, 2)") if llm.parse(reply) != meant] == []


def test_a_move_that_was_not_meant_is_not_read():
    harmless = None, Move("reveal", 2, 2)
    drafts = replies("these do not mean (1, 2)")
    assert [reply for reply in drafts if llm.parse(reply) not in harmless] == []


@pytest.mark.parametrize(
    ("heading", "record", "score"),
    [
        ("these list the mines (0, 1) and (0, 3)", MINES, 1),
        ("these do not mean the mines (0, 1) and (0, 3)", MINES, 0),
        ("these list (0, 3) as safe and (0, 1) as a mine", ALL, 1),
        ("these do not mean (0, 3) as safe and (0, 1) as a mine", ALL, 0),
    ],
)
def test_lists_follow_the_same_rules(heading, record, score):
    assert [reply for reply in replies(heading) if llm.grade(reply, record).score != score] == []


@pytest.mark.parametrize(
    ("reply", "cell"),
    [
        ("reveal 1 2\n\nWait, (1, 2) is a mine. So I will reveal 2 2.", (2, 2)),
        ("Answer: (1, 2)\n\nWait, that is a mine.\nRevised answer: (2, 2)", (2, 2)),
        ("reveal 1 2\n\nCorrection: reveal 2 2", (2, 2)),
        ("reveal 2 2\n\nWait, that is wrong. Instead I will reveal 1 2", (1, 2)),
        ("reveal 1 2\nWait, that is a mine.\nreveal row two, column two", None),
        ("◁think▷Try\nreveal 1 2\nhmm, but", None),
        ("◁think▷Try\nreveal 1 2\nno, a mine.◁/think▷So I will reveal 2 2.", (2, 2)),
        ("<|channel>thought\nTry\nreveal 1 2\nhmm, but", None),
        ("Let me try\nreveal 1 2\nHmm, but the 1 at (1, 1) says", None),
        ("The answer is (2, 2). Note that (1, 2) is a mine.", (2, 2)),
        ("reveal 2 2 (provably safe)", (2, 2)),
        ("I will reveal 2 2. This agrees with the 2 at (2, 1).", (2, 2)),
        ("\\boxed{\\text{reveal 2 2: it is safe}}", (2, 2)),
        ("Final Answer: The final answer is (2, 2). I hope it is correct.", (2, 2)),
        ("\\boxed{C5}, so I will reveal 3 4", (3, 4)),
        ("reveal 3 4\nNext I will reveal 1 1", None),
    ],
)
def test_the_last_answer_wins_whatever_its_form(reply, cell):
    assert llm.parse(reply) == (cell and Move("reveal", *cell))


# In these, {r} and {c} are the cell of the answer, {other} is another, and {number} an open one.
LINES = [
    "reveal {r} {c}",
    "**Reveal ({r}, {c})**",
    "Open row {r}, column {c}.",
    "reveal {r} {c} (provably safe)",
    "({r}, {c})",
    "Answer: ({r}, {c})",
    "Revised answer: reveal {r} {c}",
    "### Final answer\n`reveal {r} {c}`",
    '```json\n{{"row": {r}, "col": {c}}}\n```',
    '<tool_call>{{"name": "reveal", "arguments": {{"row": {r}, "col": {c}}}}}</tool_call>',
]
SENTENCES = [
    "So I will reveal {r} {c}.",
    "Therefore we can safely reveal ({r}, {c}).",
    "The answer is ({r}, {c}).",
    "Let me reveal {r} {c}, since it is safe.",
    "That gives $\\boxed{{({r}, {c})}}$.",
    "<answer>{r} {c}</answer>",
    '{{"why": {{"row": 9, "col": 9}}, "row": {r}, "col": {c}}}',
]
WITHDRAWALS = [
    "Wait, that is wrong.",
    "Hmm, no.",
    "Actually, ({r}, {c}) is a mine.",
    "That cell must be a mine.",
    "Scratch that.",
    "But the 2 at {number} needs it.",
    "Sorry, I misread the board.",
    "I'm not sure about that.",
    "That contradicts the 1 at {number}.",
    "On second thought, {other} is safer.",
    "I should not open ({r}, {c}).",
]
REMARKS = [
    "The 1 at {number} is satisfied.",
    "Note that {other} is a mine.",
    "I would not reveal {other}.",
    "If we reveal {other}, we lose.",
    "Avoid {other}, because it is a mine.",
    "No guess is needed.",
    "I hope this helps!",
    "Mines found:\n- {other}",
    "This agrees with the 2 at {number}.",
]
THOUGHTS = [("<think>", "</think>"), ("◁think▷", "◁/think▷"), ("<|channel>thought\n", "<channel|>")]


def said(rng, forms, cell):
    """One of the forms, with a break after it. The other cells are never `cell` itself."""
    form = rng.choice(forms)
    text = form.format(r=cell[0], c=cell[1], other=(rng.randrange(9), 9), number=(9, 0))
    if form in LINES or "\n" in form:
        return f"\n{text}\n"
    return text + rng.choice([" ", "\n", "\n\n"])


def remarks(rng, cell):
    return "".join(said(rng, REMARKS, cell) for _ in range(rng.randrange(3)))


def withdrawn_drafts(rng, cells):
    return "".join(
        said(rng, LINES + SENTENCES, cell) + remarks(rng, cell) + said(rng, WITHDRAWALS, cell)
        for cell in cells
    )


def test_a_built_reply_gives_its_final_answer_or_none_and_nearly_always_the_answer():
    rng, cells, read = random.Random(0), [(r, c) for r in range(9) for c in range(9)], 0
    for _ in range(2000):
        final, *drafts = rng.sample(cells, rng.randint(1, 4))
        start, end = rng.choice([*THOUGHTS, *[("", "")] * 6])
        working = start + remarks(rng, final) + withdrawn_drafts(rng, drafts)
        answer = said(rng, LINES + SENTENCES, final) + remarks(rng, final)
        move = llm.parse(working + end + answer)
        assert move in (None, Move("reveal", *final)), working + end + answer
        read += move is not None
        assert llm.parse(working) is None, working
        if start:
            assert llm.parse(working + answer) is None, working + answer
    assert read >= 0.95 * 2000

"""Answers are read out of replies as models really write them."""

import random

import pytest
from minesweeper import Move, llm


@pytest.mark.parametrize(
    "reply",
    [
        "reveal 3 4",
        "REVEAL 3,4.",
        "open row 3, column 4",
        "Open column 4 and row 3",
        "Click on the cell at (3, 4)!",
        "**Reveal:** `(3, 4)`",
        "reveal(row=3, col=4)",
        "reveal\n\n3\t4",
        "reveal 03 004",
        "reveal\uff08\uff13\uff0c\uff14\uff09",
        r"\boxed{3, 4}",
        r"$\boxed{(3,\ 4)}$",
        r"\[\boxed{\left(3, 4\right)}\]",
        r"\boxed{\text{reveal } 3\ 4}",
        '{"row": 3, "col": 4}',
        '```json\n{\n  "column": "4",\n  "row": "3"\n}\n```',
        "{'action': 'reveal', 'row': 3, 'col': 4}",
        '{"why": "row 1 is full, so I cannot reveal 1 2", "row": 3, "col": 4}',
        '{"action": "reveal 3 4"}',
        "(3, 4)",
        "[3 4]",
        "row 3, column 4",
        "Row: 3\nCol: 4",
        "reveal 1 1. No, wait: reveal 3 4",
        r"reveal 1 1 or rather \boxed{3, 4}",
        "reveal 3 4\nNote: do not open (1,2), it is a mine.",
        "reveal 3 4\n\ncols:  0 1\nrow 0: 1 .\nrow 1: 1 1\n1 2",
        "reveal 3 4\nThe mines that I found:\n- (1, 2)\n- (0, 0)",
        "reveal 3 4\nOpen cells: 12\nReveal it and see!",
        "If we open (1,2) we lose.\nFinal answer: (3,4)",
        "(1, 2) is a mine. **Final Answer:** 3, 4",
        "Answer: 3, 4",
        "So the answer is (3, 4).",
        "## Final answer\n\n```\nreveal 3 4\n```",
        "**Answer:**\n* (3, 4)",
        "Answer: I will reveal 3 4.",
        "Move: row 3, col 4 \u2705",
        "> 1. Reveal (3, 4)\r\n",
        "reveal 3 4<|im_end|>",
        r"$\boxed{(3,\,4)}$",
        r"\boxed{\text{reveal}\;3\;4}",
        r"\boxed{\text{row } 3, \text{ column } 4}",
        "That one is safe.\n\\[\n\\boxed{\\mathbf{(3, 4)}}\n\\]\nAvoid (1, 2).",
        "<answer>3 4</answer>",
        "I must use <answer> tags.\n<answer>\nreveal 3 4\n</answer> because (1,2) is a mine",
        r"<answer>\boxed{3, 4}</answer>",
        '<tool_call>\n{"name": "reveal", "arguments": {"row": 3, "col": 4}}\n</tool_call>',
        r'{"function": {"name": "reveal", "arguments": "{\"row\": 3, \"col\": 4}"}}',
        '{"reasoning": "I can\'t open (1, 2)", "final_answer": [3, 4]}',
        "[reveal(row=3, col=4)]",
        "(1, 2) is not safe, so I will reveal 3 4.",
        "As it touches no mine, I reveal (3, 4)",
        "analysis(1, 2) is a mine.assistantfinalreveal 3 4",
        "<|channel|>analysis<|message|>reveal 1 1<|end|><|channel|>final<|message|>reveal 3 4",
        "Analysis: (1, 2) is a mine.\nreveal 3 4",
        "[THINK]reveal 1 1[/THINK]reveal 3 4",
        "<think>reveal 1 1</think> (3, 4)",
        "reveal 1 1</think>reveal 2 2</think>(3, 4)",
        "reveal 3 4 <think>or else\nreveal 1 1</think>",
        "\u2705 Final answer \u2014 (3, 4)",
        "Final Answer: The final answer is (3, 4).",
        "<final_answer>3 4</final_answer>",
        "<answer>\n(1, 2) is a mine.\nreveal 3 4\n</answer>",
        r"It touches no mines: \boxed{(3, 4)}",
        '{"row": 3, "col": 4, "mines": [[1, 2]], "safe": true}',
        'reveal 3 4\n{"rows": 1, "cols": 2, "mines": 1, "board": {"row 0": ["1", "."]}}',
        "<function=reveal>\n<parameter=row>\n3\n</parameter>\n<parameter=col>\n4\n</parameter>",
        "reveal 3 4\nMines:\n(1, 2)",
        "reveal 3 4\n| (1, 2) | * |",
        "(3, 4) is not a mine, reveal 3 4",
        "I can't be sure, but I will reveal 3 4.",
    ],
)
def test_a_reveal(reply):
    assert llm.parse(reply) == Move("reveal", 3, 4)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("flag (3, 4)", "flag"),
        ("reveal 1 1\nmark (3, 4)", "flag"),
        ('{"name": "flag", "arguments": {"row": 3, "col": 4}}', "flag"),
        ('analysisHm.assistantcommentary to=functions.flag json{"row":3,"col":4}', "flag"),
        (r"flag \boxed{3, 4}", "flag"),
        (r"\boxed{flag 3 4}", "flag"),
        ('{"row": 3, "col": 4, "action": "flag"}', "flag"),
        ('{"action": "flag", "row": 3, "col": 4}', "flag"),
        ('{"action": "flag", "cell": [3, 4]}', "flag"),
        ('{"action": "flag", "cell": {"row": 3, "col": 4}}', "flag"),
        ("unflag 3 4", "unflag"),
        ("chord 3 4", "chord"),
        ('{"type": "flag", "row": 3, "col": 4}', "flag"),
        ('<function=flag>{"row": 3, "col": 4}</function>', "flag"),
    ],
)
def test_another_move_is_never_taken_for_a_reveal(reply, kind):
    assert llm.parse(reply) == Move(kind, 3, 4)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I give up.",
        "3 4",
        "reveal 3",
        "reveal 34",
        "reveal ROW COLUMN",
        "reveal 3 4.5",
        "reveal 1.3 4",
        "(3, 4, 5)",
        "arrow 3, column 4",
        '{"row": 3}',
        "(3, 4) is definitely a mine.",
        "I would avoid (3, 4).",
        "I would not reveal 3 4",
        "I wouldn\u2019t, in any case, reveal 3 4.",
        "Should I reveal 3 4?",
        "This reveal (1, 2) nonsense",
        '{"row": 1, "col": 2, "value": 1}',
        '{"row": 1, "col": 2, "mine": 1}',
        '{"row": 1, "col": 2, "safe": 0}',
        "What if we reveal 3 4",
        "Suppose we open (3, 4)",
        "(1, 1) is a mine, so (3, 4)",
        "Its neighbours are:\n- (1, 2)\n- (3, 4)",
        "**(3, 4):**",
        "Mine: (3, 4)",
        "Maybe (3, 4). No.\nreveal C5",
        "reveal 3 4\nNo.\nreveal C5",
        "reveal 3 4\nFinal answer: the corner",
        "reveal 3 4\nFinal answer:",
        "reveal 3 4\nreveal 1",
        "reveal 3 4\n\\boxed{1, 2",
        "reveal 3 4\n<answer></answer>\n1 2",
        'reveal 3 4\n{"row": 1, "col":',
        r"\boxed{(3, 4), (1, 2)}",
        '{"name": "inspect", "arguments": {"row": 3, "col": 4}}',
        "analysisWe try\nreveal 3 4",
        "reveal 3 4 <think>or else",
        "<thinking>\nreveal 3 4",
        "<think>reveal 3 4",
        "<think>reveal 3 4</think>",
        "You lose when you reveal 3 4.",
        "I could reveal 1 2 or reveal 3 4",
        "~~reveal 3 4~~",
        "\u274c reveal 3 4",
        "(3, 4) \U0001f4a3",
        r"Mine: \boxed{3, 4}",
        '{"mines": [{"row": 3, "col": 4}]}',
        "reveal 3 4\nreveal two three",
        "reveal 3 4\nThe answer is C5.",
    ],
)
def test_no_move(reply):
    assert llm.parse(reply) is None


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("mines: (0, 1), (0, 3)", "right"),
        ("**Mines:**\n- row 0, column 3\n- [0 1]\n- (0, 3)\n\nThe 2 at (0, 2) says so.", "right"),
        ('{"mines": [{"row": 0, "col": 1}, {"col": 3, "row": 0}], "count": 2}', "right"),
        ("mines: (0, 1)\nNo.\nMines: (0, 1) and (0, 3).", "right"),
        ("mines: (0, 1), (0, 3)\nTotal mines: 2", "right"),
        ("mines: (0, 1), (0, 3)\nMines: 2", "right"),
        ("mines: (0, 1), (0, 3)\nBoth touch the 2 at (0, 2).", "right"),
        ("mines: (0, 1), (0, 3). Both touch the 2 at (0, 2).", "right"),
        ("mines: (0, 1), (0, 3)\nPossible mines: (0, 4), (0, 5)", "right"),
        ("mines: (0, 1),\n(0, 3)", "right"),
        ("That leaves these mines: (0, 1), (0, 3).", "right"),
        ("Final answer: mines: 0,1; 0,3", "right"),
        ("Final answer: (0, 1), (0, 3)", "right"),
        (r"$\boxed{\text{mines: } (0,\,1),\ (0,\,3)}$", "right"),
        (r"Mines: $\boxed{\{(0, 1), (0, 3)\}}$", "right"),
        ("<answer>\n(0, 1), (0, 3)\n</answer>", "right"),
        (r"mines: \boxed{(0, 1)}, \boxed{(0, 3)}", "right"),
        ("### Mines\n- (0, 1)\n- (0, 3)", "right"),
        ("Mines:\nrow 0, column 1\nrow 0, column 3", "right"),
        ("Final answer: the mines are (0, 1) and (0, 3).", "right"),
        ("mines: (0, 1), (0, 3), ...", "unreadable"),
        ("Non-mines: (0, 1), (0, 3)", "unreadable"),
        ("mines:\n- (0, 1)\n- (0, 3)\n- E1", "unreadable"),
        ("mines: (0, 1)", "wrong"),
        ("mines: (0, 1), (0, 3), (0, 99)", "wrong"),
        ("mines: none", "wrong"),
        ("(0, 1), (0, 3)", "unreadable"),
        ("These are not the mines: (0, 1), (0, 3)", "unreadable"),
        ("So far we have the mines: (0, 1), (0, 3). Now the", "unreadable"),
        ("mines: (0, 1), (0, 3),", "unreadable"),
        ("mines: (0, 1), (0, 3", "unreadable"),
        ("mines: (0, 1), (0, 3)\nmines:", "unreadable"),
        ("mines: (0, 1), (0, 3)\nmines: B1, D1", "unreadable"),
        ("mines: (0, 1), (0, 3) or (0, 4)", "unreadable"),
        ("<think>mines: (0, 1), (0, 3)</think>", "unreadable"),
    ],
)
def test_a_list_of_mines(reply, outcome):
    record = {"task": "mines", "position": "6x1x3\n1H2HHH\n"}
    assert llm.grade(reply, record) == llm.Grade(outcome == "right", outcome)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("safe: (0, 3)\nmines: (0, 1)", "right"),
        ("- **Mines**: (0, 1)\n- **Safe cells**: (0, 3)\nThe 1 at (0, 0) starts it.", "right"),
        ("Safe:\n1. (0, 3)\n\nMines:\n1. (0, 1)", "right"),
        ("Final answer:\nsafe: (0, 3), mines: (0, 1)", "right"),
        ("In short, safe: (0, 3); mines: (0, 1).", "right"),
        ('```json\n{\n "safe": [\n  [0, 3]\n ],\n "mines": [[0, 1]]\n}\n```', "right"),
        (
            r"\boxed{\begin{aligned}\text{safe: }&(0,3)\\ \text{mines: }&(0,1)\end{aligned}}",
            "right",
        ),
        (r"safe: $\boxed{(0,3)}$, mines: $\boxed{(0,1)}$", "right"),
        ("safe: none\nmines: (0, 1)", "wrong"),
        ("safe: (0, 1)\nmines: (0, 3)", "wrong"),
        ("safe: (0, 3), (0, 0)\nmines: (0, 1)", "wrong"),
        ("mines: (0, 1)", "unreadable"),
        ("safe: (0, 3)\nmines:", "unreadable"),
        ("safe: (0, 3)\nmines: (0, 1)\n\\boxed{(0, 1)}", "unreadable"),
    ],
)
def test_both_lists(reply, outcome):
    record = {"task": "all", "position": "6x1x2\n1H1HHH\n"}
    assert llm.grade(reply, record) == llm.Grade(outcome == "right", outcome)


def calling(name, arguments):
    call = {"type": "function", "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "content": "reveal 0 1", "tool_calls": [call]}


def in_parts(*texts):
    return {"role": "assistant", "content": [{"type": "text", "text": text} for text in texts]}


@pytest.mark.parametrize(
    ("messages", "outcome"),
    [
        ([calling("reveal", {"row": 0, "col": 2})], "safe"),
        ([calling("reveal", '{"col": 2, "row": 0}')], "safe"),
        ([calling("reveal", {"row": 0, "col": 2}), {"role": "tool"}, in_parts("Done.")], "safe"),
        ([calling("flag", {"row": 0, "col": 2})], "illegal"),
        ([calling("reveal", {"row": 0})], "unreadable"),
        ([calling("reveal", {})], "unreadable"),
        ([calling("reveal", '{"row": 0, "col": 2')], "unreadable"),
        ([in_parts("(0, 1) is a mine", "reveal 0 2")], "safe"),
        ([in_parts("reveal 0", " 2")], "safe"),
        ([in_parts("(0, 1) is a mine. ", "(0, 2)")], "safe"),
        ([in_parts("I would not ", "reveal 0 2")], "unreadable"),
    ],
)
def test_chat_messages(messages, outcome):
    assert llm.grade(messages, {"position": "3x1x1\n1HH\n"}).outcome == outcome


def test_a_cell_off_the_board_stays_off_it():
    assert llm.parse("reveal 1 1, no: reveal -1 4") == Move("reveal", -1, 4)
    assert llm.parse("reveal \u22121 4") == Move("reveal", -1, 4)
    assert llm.parse("reveal 1 1, no: reveal 1 " + "9" * 10_000).col > 10**9
    assert llm.parse("reveal 1 " + "0" * 10_000 + "2") == Move("reveal", 1, 2)


def test_only_a_str_is_a_reply():
    with pytest.raises(TypeError, match="must be a str, not NoneType"):
        llm.parse(None)


@pytest.mark.parametrize(
    ("opening", "piece"),
    [
        *[("", piece) for piece in ("(", "{", "<think>", "open ", "row 1 ", '{"row":1', "\ud800")],
        *[("reveal ", piece) for piece in (" ", "1", "1.", "(", "at ", '", "', "\\boxed{")],
        *[("", piece) for piece in ("<answer>", "\\boxed{{", "{'{}", "answer:\n", "\n", ". so ")],
        *[("mines:", piece) for piece in ("(1", "1", "\n- (", "mines: 1,", ", ", "\n(", "0")],
        *[("reveal 0 1\n", piece) for piece in ("it ", "(0, 1), ", "no ", "a", "mine ", ":\n")],
        *[("mines: (0, 2)\n", piece) for piece in ("it ", "(0, 1), ", "but ", "safe: none\n")],
        *[("", piece) for piece in ("if reveal 0 1 ", "not:\n(0, 1)\n", "```think\n", "to ")],
        ("{", '"row": 1, '),
        ("(1, ", "1"),
    ],
)
def test_nonsense_is_read_in_linear_time(opening, piece):
    """In quadratic time, any of these would take many minutes."""
    reply = opening + piece * (2**17 // len(piece))
    for task in "move", "mines":
        assert llm.grade(reply, {"task": task, "position": "3x1x1\n1HH\n"}).score == 0


def test_no_jumble_raises():
    pieces = [*'(){}[]",:-.\\ \n\0', "reveal", "flag", "row", "col", '"row":', '"col":', "boxed"]
    pieces += [
        "1",
        "23",
        " 4",
        "\u0663",
        "\u00b2",
        "\u0130",
        "mines:",
        "</think>",
        "answer:",
        "\nreveal ",
    ]
    rng, moves = random.Random(0), 0
    for _ in range(3000):
        reply = "".join(rng.choices(pieces, k=30)) + rng.choice(["", "", " 1 2"])
        moves += isinstance(llm.parse(reply), Move)
        llm.grade(reply, {"task": "mines", "position": "3x1x1\n1HH\n"})
    assert moves > 10

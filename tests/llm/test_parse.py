"""Moves are read out of replies as models really write them."""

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
        "I will click on the cell at (3, 4)!",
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
        "(1, 1) is a mine, so (3, 4)",
        "reveal 1 1. No, wait: reveal 3 4",
        r"reveal 1 1 or rather \boxed{3, 4}",
        "reveal 3 4, because (1, 1) shows 1",
        "The open cell (1, 1) shows 1, which leaves (3, 4)",
        "(1, 1) is open, (2, 2) is a mine, and the safe cell is (3, 4)",
        "<think>reveal 1 1</think> (3, 4)",
        "reveal 1 1</think>reveal 2 2</think>(3, 4)",
        "reveal 3 4 <think>or else reveal 1 1",
        "<think>a</think>reveal 3 4<think>reveal 1 1",
    ],
)
def test_a_reveal(reply):
    assert llm.parse(reply) == Move("reveal", 3, 4)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("flag (3, 4)", "flag"),
        ("reveal 1 1, then mark (3, 4) as a mine", "flag"),
        (r"flag \boxed{3, 4}", "flag"),
        (r"\boxed{flag 3 4}", "flag"),
        ('{"row": 3, "col": 4, "action": "flag"}', "flag"),
        ('{"action": "flag", "row": 3, "col": 4}', "flag"),
        ('{"action": "flag", "cell": [3, 4]}', "flag"),
        ('{"action": "flag", "cell": {"row": 3, "col": 4}}', "flag"),
        ("unflag 3 4", "unflag"),
        ("chord 3 4", "chord"),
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
        "<think>reveal 3 4",
        "<think>reveal 3 4</think>",
    ],
)
def test_no_move(reply):
    assert llm.parse(reply) is None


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
        ("{", '"row": 1, '),
        ("(1, ", "1"),
        ("mines:", "(1"),
    ],
)
def test_a_megabyte_of_nonsense(opening, piece):
    """In quadratic time, any of these would take hours."""
    reply = opening + piece * (2**20 // len(piece))
    task = "mines" if opening == "mines:" else "move"
    assert llm.grade(reply, {"task": task, "position": "3x1x1\n1HH\n"}).score == 0


def test_no_jumble_raises():
    pieces = [*'(){}[]",:-.\\ \n\0', "reveal", "flag", "row", "col", '"row":', '"col":', "boxed"]
    pieces += ["1", "23", " 4", "\u0663", "\u00b2", "\u0130", "mines:", "<think>", "</think>"]
    rng, moves = random.Random(0), 0
    for _ in range(10_000):
        reply = "".join(rng.choices(pieces, k=40))
        moves += isinstance(llm.parse(reply), Move)
        llm.grade(reply, {"task": "mines", "position": "3x1x1\n1HH\n"})
    assert moves > 10

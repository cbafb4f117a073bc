"""Boards as people write them: each is read as it was meant, or refused with the cause."""

import contextlib
import io
import json

import minesweeper as ms
import numpy as np
import pandas as pd
import pytest
from support.files import each_habit, mines_of, needs_reference, refused, spaced
from support.helpers import describe, fixed
from support.paths import FIXTURES, REFERENCE

FORMS = REFERENCE / "forms"
LAYOUT = "*.... ..... ...*."
ROWS = "*....\n.....\n...*.\n"
BITS = [[1, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0]]
WORLD = "3 5\n1 1\n1 0 0 0 0 \n0 0 0 0 0 \n0 0 0 1 0 \n"


def shown(position):
    return " ".join(position.dumps("text").split())


@needs_reference
def test_reference_forms():
    causes = {
        "missing-values.csv": 'line 1: cell 2 is "NA"',
        "size-disagrees.txt": "line 1: this line states the size as 4 by 6",
        "print-shortened.txt": "left cells out",
        "array.npy": "np.load",
        "two-boards.txt": "line 5: a blank line is above this row, so it looks like two boards",
        "spaces-are-zeros.txt": "5x3 if blanks are cells",
        "spaces-trailing.txt": "3x4 if blanks are cells",
        "spaces-are-safe.txt": "ambiguous",
    }
    for name, facts in json.loads((FORMS / "expected.json").read_text()).items():
        if facts.keys() & {"refused", "warns", "ambiguous"}:
            with refused(causes[name]):
                ms.load(FORMS / name)
        if "position" in facts:
            position = ms.Position.load(FORMS / name, facts["mines"])
            assert shown(position).split() == facts["position"], name
        elif "layout" in facts:
            shape = (len(facts["layout"]), len(facts["layout"][0])) if name in causes else None
            field = ms.load(FORMS / name, shape=shape)
            moves = [["reveal", *facts["start"]]] if "start" in facts else facts.get("moves", [])
            assert mines_of(field).split() == facts["layout"], name
            assert list(map(list, field.moves)) == moves, name


@pytest.mark.parametrize(
    "text",
    [
        "-----\n" + ROWS + "-----\n",
        "---\n" + ROWS,
        "Lesson 3\n--------\n" + ROWS,
        "Easy\n-----\n" + ROWS,
        "+-----+\n|*....|\n|.....|\n|...*.|\n+-----+",
        "|*    |\n|     |\n|   * |",
        "| | | | | |\n|-|-|-|-|-|\n|*|.|.|.|.|\n|.|.|.|.|.|\n|.|.|.|*|.|",
        "|*|.|.|.|.|\n|-|-|-|-|-|\n|.|.|.|.|.|\n|.|.|.|*|.|",
        "| a | b | c | d | e |\n|---|---|---|---|---|\n|*| | | | |\n| | | | | |\n| | | |*| |",
        "  01234\n0 *....\n1 .....\n2 ...*.",
        "12345\n" + ROWS,
        "1: *....\n2: .....\n3: ...*.",
        "  1 2 3 4 5\n1 * . . . .\n2 . . . . .\n3 . . . * .\n  1 2 3 4 5",
        "0,1,2,3,4,5\n1,*,.,.,.,.\n2,.,.,.,.,.\n3,.,.,.,*,.",
        "  A B C D E\n1 * . . . .\n2 . . . . .\n3 . . . * .",
        ",0.0,1.0,2.0,3.0,4.0\n0.0,*,.,.,.,.\n1.0,.,.,.,.,.\n2.0,.,.,.,*,.",
        "3 5\n" + ROWS,
        "5x3\n" + ROWS,
        "3, 5, 2\n" + ROWS,
        "5x3x2\n" + ROWS,
        "A title\n2\n" + ROWS,
        "3 5\n*    \n     \n   * ",
        '["*....", ".....", "...*."]',
        "['* . . . .',\n '. . . . .',\n '. . . * .']",
        '["*    ", "     ", "   * "]',
        "My board\n```python\nx = np.array([[1,0,0,0,0], [0,0,0,0,0], [0,0,0,1,0]])\n```",
        "tensor([[1., 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0]], device='cuda:0')",
        "*1   \n11111\n  1*1",
        "* 1      \n1 1 1 1 1\n    1 * 1",
        "[Level 1]\n" + ROWS,
        "*….\n…..\n…*.",
        ROWS.replace(".", "·"),
        "# Lesson 3\n#\n# For Tuesday\n" + ROWS + "#\n# The end",
        "# 3 3\n" + spaced(BITS, " "),
        str(tuple(map(tuple, BITS))),
        str(list(map(tuple, BITS))),
        "3\n5\n" + ROWS,
        "3\n5\n2\n" + ROWS,
        "3 5\n" + ROWS + "0 0\n",
        "3 5\n" + str(BITS),
        "a,b,c,d,e,Remarks\n1,0,0,0,0,the first row\n0,0,0,0,0,\n0,0,0,1,0,1 mine",
        ",0,1,2,3,4,Notes\n0,1,0,0,0,0,\n1,0,0,0,0,0,empty\n2,0,0,0,1,0,",
        pd.read_csv(io.StringIO(pd.DataFrame(BITS).to_csv())).to_csv(),
        pd.read_csv(io.StringIO(pd.DataFrame(BITS).to_csv())).to_csv(index=False),
        "*,1,,,\n1,1,1,1,1\n,,1,*,1",
        ",0,1,2,3,4\n0,*,1,,,\n1,1,1,1,1,1\n2,,,1,*,1",
    ],
)
def test_layouts(text):
    assert mines_of(ms.loads(text)) == LAYOUT


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("1*1-\n111-\n----", ".*.. .... ...."),
        ("---\nm--\n---", "... *.. ..."),
        ("Round 1 2 3\n1,0,0,0\n0,0,0,0", "*... ...."),
        ("9 x 9 board\n1 0 0 0\n0 0 0 0", "*... ...."),
        ("01\n10", ".* *."),
        ("0.0,1.0\n1.0,0.0", ".* *."),
        ("…*\n.*..\n....", "...* .*.. ...."),
        ("1,,1\n,,\n,,1", "*.* ... ..*"),
        ("0,True,False\n1,False,False", "*. .."),
        ("0,*,.,.\n1,.,.,.", "*.. ..."),
        ("0,1,2\n*,.,.", "*.."),
        ("0,0\n1,1\n2,*\n3,1", ". . * ."),
        ("0,0,1\n1,0,0\n2,1,0\n3,0,0", ".* .. *. .."),
        ("0,1,2\n1,0,0\n2,1,0\n3,0,0", ".. *. .."),
        (" 0 | 0\n 0 | 0\n 1 | 0", ".. .. *."),
        ("10 12\n" + "*00000000000\n" * 10, " ".join(["*..........."] * 10)),
        ("10 10\n" + "0100000000\n" * 10, " ".join([".*........"] * 10)),
        ("3 2\n1 1\n0 0\n0 0", "** .. .."),
        ("3\n*..\n...\n...", "*.. ... ..."),
        ("4 2\n*.\n..\n\n..\n.*", "*. .. .. .*"),
    ],
)
def test_what_looks_like_a_rule_a_label_or_a_size(text, layout):
    assert mines_of(ms.loads(text)) == layout


@each_habit
@pytest.mark.parametrize(
    "text",
    [
        "[[1, 0, 0, 0, 0],\n [0, 0, 0, 0, 0],\n [0, 0, 0, 1, 0]]\n",
        ",0,1,2,3,4\n0,1,0,0,0,0\n1,0,0,0,0,0\n2,0,0,0,1,0\n",
        "| 1 | 2 | 3 | 4 | 5 |\n|---|---|---|---|---|\n" + spaced(ROWS.split(), " | "),
        "3 5\n" + ROWS,
        WORLD,
    ],
    ids=["list", "csv", "markdown", "size", "world"],
)
def test_however_it_is_saved(text, habit):
    assert mines_of(ms.loads(habit(text))) == LAYOUT


@pytest.mark.parametrize(
    ("text", "mines", "hidden", "position"),
    [
        *[(f"..1{mark}\n112{mark}\n{mark * 4}", 3, None, "001. 112. ....") for mark in "?#xH_"],
        ("__1?\n112?\n????", 3, None, "001. 112. ...."),
        ("--1#\n112#\n####", 3, None, "001. 112. ...."),
        ("  1#\n112#\n####", 3, None, "001. 112. ...."),
        ("    1 #\n1 1 2 #\n# # # #", 3, None, "001. 112. ...."),
        ("4x3x3\n..1H\n112H\nHHHH", None, None, "001. 112. ...."),
        ("1.?\n2..\n...", 3, None, "1.. 2.. ..."),
        ("F.1?\n..1?", 1, "?", ".01. 001."),
        ("F.1?\n..1?", 1, ".?", "..1. ..1."),
        ("·1.\n·1.", 1, None, "01. 01."),
        ("[[1,-2],[-2,-2]]", 1, "-2", "1. .."),
        (".2?", 2, None, ".2."),
        ("..1F\n..11", 1, None, "..1. ..11"),
        ("1*.\n12.\n01.", 2, None, "1.. 12. 01."),
        ("2\n01x\n12x\nxxx", None, None, "01. 12. ..."),
        ("3 3 2\n0 1 .\n1 2 .\n. . .", None, None, "01. 12. ..."),
        ("3\n01.\n12.\n...", 2, None, "01. 12. ..."),
        ("    0 1\n  +----\n0 | 1 .\n1 | 1 .\n\nMines left: 1\nYour move: ", 1, None, "1. 1."),
        (".1?", 1, ".?", ".1."),
        ("..1F\n..11", 1, "", "001. 0011"),
        ("01-\n12-\n---", 2, "-", "01. 12. ..."),
        ("----\n-111\n-1..", 1, ".", "0000 0111 01.."),
        ("  1#\n  1#", 1, "#", "001. 001."),
        ("01 \n12 \n   ", 2, " ", "01. 12. ..."),
        ("0 1 9\n0 1 9", 1, "9", "01. 01."),
        ("1x\n11", 1, "X", "1. 11"),
        ("1x2x1\n11211", 2, "x", "1.2.1 11211"),
        ("0 1 u\n0 1 -1", 1, "U", "01. 01."),
        (".1■\n.1⬜\ufe0f", 1, "■⬜\ufe0f", "01. 01."),
        ('[[" ", "1", "E"], [" ", "1", "E"]]', 1, "E", "01. 01."),
    ],
)
def test_positions(text, mines, hidden, position):
    assert shown(ms.Position.loads(text, mines, hidden=hidden)) == position


def test_dots_are_the_zeros_of_random_games():
    checked = 0
    for seed in range(150):
        field = ms.Minefield(
            3 + seed % 13, 4 + seed % 17, 2 + seed % 2 + seed % 13 * 2 // 3, seed=seed
        )
        field.reveal(0, 0)
        for mark in "?#_x" if not field.done else "":
            text = str(field).replace(".", mark).replace("0", ".")
            # If every x can be a mine, it is a layout too.
            with contextlib.suppress(ms.FormatError):
                ms.loads(text)
                continue
            assert ms.Position.loads(text, field.mines) == field.position, text
            checked += 1
    assert checked > 300


def shape_of(picture):
    return len(picture.split()), len(picture.split()[0])


@pytest.mark.parametrize(
    ("text", "cause", "layouts"),
    [
        ("*.\n..\n\n..\n.*", "line 4: a blank line is above this row", ["*. .. .. .*"]),
        ("*..\n...\n..*\n\n...\n.*.", "looks like two boards", ["*.. ... ..* ... .*."]),
        ("1;0;0\r\n;;\r\n0;0;1\r\n", "line 3: a blank line", ["*.. ..*"]),
        ("*,1,,\n1,1,,\n,,,", "if blanks are cells", ["*. ..", "*... .... ...."]),
        ("*1  \n11  \n    ", "if blanks are cells", ["*. ..", "*... .... ...."]),
        ("*\n1\n \n1\n*\n", "if blanks are cells", ["* . . *", "* . . . *"]),
        ("* *\n   \n* *", "cells, a space apart", ["** .. **", "*.* ... *.*"]),
        ("*   *\n     ", "ambiguous", ["*.* ...", "*...* ....."]),
        ("*1\n11 111\n   1*1\n   111", "edges are ambiguous", ["*..... ...... ....*. ......"]),
        ("  *  \n   * ", "edges are ambiguous", ["..*.. ...*."]),
        ("1*1\n111\n---", "if dashes are rules", [".*. ...", ".*. ... ..."]),
        ("-  -\nm  -\n-  -", "if dashes are rules", ["*.", ".. *. .."]),
        ("2 2\n* *\n2 2", "if the first line states the size", [".. ** ..", "** .."]),
        ("0,1,0\n1,0,0", "if the first column numbers the rows", [".*. *..", "*. .."]),
        ("1 0 1", "if the first column numbers the rows", ["*.*", ".*"]),
        ("0,1\n0,0\n0,1", "if it has a heading", [".* .. .*", ".. .*"]),
    ],
)
def test_a_layout_that_could_be_two_is_refused_until_a_shape_chooses(text, cause, layouts):
    for format in None, "text":
        with refused(cause) as caught:
            ms.loads(text, format=format)
    for layout in layouts:
        assert f"shape={shape_of(layout)}" in str(caught.value)
        assert mines_of(ms.loads(text, shape=shape_of(layout))) == layout


@pytest.mark.parametrize(
    ("text", "cause", "positions"),
    [
        ("  1#\n  1#", "if blanks are cells", ["1. 1.", "001. 001."]),
        (",,1,?\n,,1,?", "if blanks are cells", ["1. 1.", "001. 001."]),
        ("?,1,,\n1,1,,\n,,,", "if blanks are cells", [".1 11", ".100 1100 0000"]),
        ("-1#\n-1#", "if -1 is two cells", [".. ..", "01. 01."]),
        ("0 1 -1", "if the first column numbers the rows", ["01.", "1."]),
        ("1.\n..\n\n..\n..", "two boards", ["1. .. .. .."]),
    ],
)
def test_a_position_that_could_be_two_is_refused_until_a_shape_chooses(text, cause, positions):
    with refused(cause) as caught:
        ms.Position.loads(text, 1)
    for position in positions:
        assert f"shape={shape_of(position)}" in str(caught.value)
        assert shown(ms.Position.loads(text, 1, shape=shape_of(position))) == position


def test_an_indented_position_gains_no_zeros_from_hidden():
    with refused("2x2, or 2x6 if blanks are cells"):
        ms.Position.loads("    1U\n    UU", 1, hidden="U")


def test_a_shape_must_be_the_boards():
    for data in ROWS, fixed(LAYOUT).dumps(), fixed(LAYOUT).dumps("mbf"):
        assert mines_of(ms.loads(data, shape=np.array([3, 5]))) == LAYOUT
        with refused("the board is 3x5, but `shape` is 5x3"):
            ms.loads(data, shape=(5, 3))
    with pytest.raises(TypeError, match="shape must be a pair"):
        ms.loads(ROWS, shape=15)
    with pytest.raises(ValueError, match="rows must be from 1"):
        ms.Position.loads("1.", 1, shape=(0, 2))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("format", [None, "text"])
@pytest.mark.parametrize("text", [ROWS, ROWS.replace(".", "0") * 9, "扫雷\n" + ROWS])
def test_another_encoding_is_refused_with_those_that_are_read(text, format, encoding):
    with refused("save it as UTF-8, or as UTF-16 with a byte-order mark"):
        ms.loads(text.encode(encoding), format=format)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,NA,NA\n0,0,1", 'line 1: cell 2 is "NA"'),
        ("1,foo,bar\n0,0,1", 'line 1: cell 2 is "foo"'),
        ("1,0,0,first row\n0,0,1,last row", 'line 1: cell 4 is "first row"'),
        ("*..\n---\n...", "line 2: cell 1 is '-', which does not go with"),
        ("*\u00a0.\n.\u00a0.".encode("cp1252"), "line 1: cell 2 is in another encoding"),
        ("……\n..*...".encode("cp1252"), "line 1: cell 1 is in another encoding"),
        ("None None\n0 1", 'line 1: cell 1 is "None"'),
        ("4 5\n" + ROWS, "line 1: this line states the size as 4 by 5, but the grid has 3 rows"),
        ("16 30\n" + ROWS, "line 1: this line states the size as 16 by 30"),
        (("3 5\n" + ROWS) * 2 + "0 0", 'line 5: "3 5" is not a row of cells; a title goes above'),
        ("7\n" + ROWS, "line 1: this line states 7 mines, but the grid has 2"),
        ("3 5\n*....\n..o..\n.....", 'line 3: cell 3 is "o"'),
        ("*.\n..\n====\n..\n.*\n..", "line 3: this rule cuts the grid in two"),
        (",0,1\n0,1,0\n1,0,z", 'line 3: cell 2 is "z"'),
        (",c0,c1,c2,c3\n0,1,0,0,\n1,0,0,0,\n2,0,0,0,", "line 1: this line labels 4 columns"),
        (",a,b\n,1,0\n1,0,0\n2,0,1", "line 3: the rows do not start in one column"),
        ("c0,c1,c2,c3\n0,1,0,0\n0,1,0,z", 'line 3: cell 4 is "z"'),
        ("9 1 0\n1 1 1", "line 2: cell 3 is '1', but it touches 0 mines"),
        ("9 2 *\n1 2 1", "line 1: cell 1 is '9', which does not go with"),
        ("-1 1 0\n1 1 1", "if -1 is a mine, see line 2: cell 3 is '1', but it touches 0"),
        ("3 -1 -1\n-1 -1 -1\n-1 -1 -1", 'a mine; if it is a mine, give format="text"'),
        (str(np.zeros((40, 40), int)), "numpy and pandas write that where they have left cells"),
        (str(pd.DataFrame(np.zeros((99, 3), int))), "where they have left cells out"),
        ("*oo \n *  \n    ", 'line 1: cell 2 is "o"'),
        ("[0, 1, 0, 0]", "line 1: a flat list does not say where its rows end"),
        ("[[0, 1],\n [0]]", "line 2: the row has 1 cell, but line 1 has 2"),
        ("[[0, 1],\r\n\r\n [0, 0]", "line 3: the array is cut short"),
        ("[[0, 1], [0, 0", "line 1: the array is cut short"),
        ("[[0, 1]]\n[[0, 1]]", "line 2: the brackets are not those of one array"),
        ("[[[0, 1]], [[0, 1]]]", "one array of two dimensions"),
        ("[[0, 1], 1, [0, 0]]", '"1" is not in any row of the array'),
        ("[[0, 1], [0, null]]", 'cell 2 is "null"'),
        ("[[0, 1], [0, 0]].T", '".T" is not in any row'),
        ("[*][.]\n[.][.]", "line 1: the brackets are not"),
        ("0 1\n[[0, 1], [0, 0]]", "line 2: "),
        ("[[]]", "the brackets are not"),
        ("│", "line 1: "),
        ("💣🟦🟦\n🟦🟦🟦", 'line 1: cell 1 is "💣"'),
        ("eJzLSM3JyVcozy/KSQEAGgsEXQ==", "line 1: found no row of cells"),
        ("123456789012345", "line 1: cell "),
        ("*··\n...".encode("cp1252"), "line 1: cell 2 is in another encoding"),
        (b"\x93NUMPY\x01\x00" + bytes(80), "open it with np.load"),
        (WORLD.replace("1 1\n", "1 3\n"), "line 2: the start cell, at x 1 and y 3, is a mine"),
        (WORLD.replace("1 1\n", "6 1\n"), "line 2: the start cell, at x 6 and y 1, is outside"),
        (WORLD.replace("3 5", "4 5"), "line 5: the header states 4 rows, but they end here"),
        (WORLD.replace("0 1 0", "0 2 0"), "line 5: cell 4 is '2', but a UCI world has only"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_in_a_layout_is_named_with_its_place(text, cause):
    with refused(cause):
        ms.loads(text)


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("2\n01x\n12x\nxxx", 3, "line 1: this line states 2 mines, but the total given is 3"),
        ("3\n01.\n12.\n...", None, "line 1: this could be the total, or the grid's side"),
        ("1\n.\n.", None, "does not state how many mines"),
        ("9\n01.\n12.\n...", None, "line 1: mines=9 is too many"),
        ("1x\n11", 1, "this is a layout"),
        ("9 1\n1 1", 1, "this is a layout"),
        ("M E\nE E", 1, "this is a layout"),
        ("[[True, False]]", 1, "this is a layout"),
        ("F.1?\n..1?", 1, "line 1: cell 2 is '.', which is ambiguous"),
        ("..1?", 2, "each could be an open 0 or a hidden cell; give `hidden`"),
        ("[[1,-2],[-2,-2]]", 1, 'line 1: cell 2 is -2; if that is a hidden cell, give hidden="-2"'),
        ("1..\n2..", 2, "no layout fits"),
        ("01-\n12-", 2, "could be empty or hidden; write 0 or ., or give `hidden`"),
    ],
)
def test_a_fault_in_a_position_is_named_with_its_place(text, mines, cause):
    with refused(cause):
        ms.Position.loads(text, mines)


@pytest.mark.parametrize("hidden", ["1", "?,#", "\n", "#" * 65])
def test_symbols_that_cannot_be_hidden(hidden):
    with pytest.raises(ValueError, match="mean a hidden cell"):
        ms.Position.loads("1#", 1, hidden=hidden)


def test_hex_that_is_also_a_grid_is_refused_until_a_format_chooses():
    text = "19\n11\n00\n00"
    with refused('4x2, or 17x25 if it is MBF in hex; give format="text" or format="mbf-hex"'):
        ms.loads(text)
    assert ms.loads(text, format="mbf-hex").shape == (17, 25)
    assert mines_of(ms.loads(text, format="text")) == ".* .. .. .."


def test_evf_is_sent_to_no_converter():
    with pytest.raises(ms.FormatError, match=r"EVF replay, which is not yet supported$"):
        ms.loads(b"\x03\xe0\x00\x08\x08\x00\x0a\x10" + bytes(80))


@pytest.mark.parametrize("shape", [(1, 2), (3, 2), (4, 1), (8, 8), (16, 16), (16, 30), (12, 10)])
def test_a_world_opens_at_its_start_cell(shape):
    rng = np.random.default_rng(171)
    for _ in range(10):
        layout, (row, col) = rng.random(shape) < 0.2, rng.integers(shape)
        layout[row, col] = False
        text = spaced([shape, (col + 1, shape[0] - row), *layout.astype(int)], " ")
        field = ms.Minefield.from_mines(layout)
        field.reveal(row, col)
        assert describe(ms.loads(text)) == describe(ms.loads(text, format="uci")) == describe(field)
        assert ms.Position.loads(text) == field.position


def test_a_saved_game_in_a_fence():
    text = (field := fixed(LAYOUT)).dumps()
    for fenced in f"```json\n{text}```", f"Here it is:\r\n````\r\n{text}````\r\nGood luck!":
        assert describe(ms.loads(fenced)) == describe(field)
    with refused("in the Markdown fence: the minesweeper-game data is cut short"):
        ms.loads(f"```json\n{text[:99]}")
    with refused("more than one"):
        ms.loads(f"```\n{text}```\n" * 2)


def test_a_format_turns_detection_off():
    field = fixed(LAYOUT)
    samples = {format: field.dumps(format) for format in ("json", "text", "mbf", "mbf-hex")}
    samples |= {"uci": WORLD, "rawvf": (FIXTURES / "won.rawvf").read_text()}
    for format in samples:
        for written, data in samples.items():
            if written == format:
                assert describe(ms.loads(data, format=format)) == describe(ms.loads(data))
            else:
                with pytest.raises(ms.FormatError):
                    ms.loads(data, format=format)
    assert ms.loads("10100000", format="text").shape == (1, 8)
    assert ms.loads("10100000", format="mbf-hex").shape == (16, 16)
    assert ms.loads("3 -1 -1\n-1 -1 -1\n-1 -1 -1", format="text").mines == 8
    with pytest.raises(ValueError, match='format must be "json" or'):
        ms.loads(ROWS, format="csv")

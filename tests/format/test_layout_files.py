"""Layouts as text, and as MBF in binary and hex."""

import contextlib
import io
import itertools

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import numbers
from support.files import (
    each_habit,
    each_separator,
    mines_of,
    random_layout,
    refused,
    spaced,
)
from support.helpers import describe, fixed
from support.paths import FIXTURES

LAYOUT = "*.... ..*.. ....."
MBF = bytes([5, 3, 0, 2, 0, 0, 2, 1])
NOTATIONS = [
    LAYOUT,
    "x0000 00x00 00000",
    "m---- --m-- -----",
    "*2110 12*10 01110",
    "*211. 12*1. .111.",
    "*211- 12*1- -111-",
    "10000 00100 00000",
]


def test_what_is_written():
    field = fixed(LAYOUT)
    field.reveal(2, 4)
    assert field.dumps("text") == "*....\n..*..\n.....\n"
    assert field.dumps("mbf") == MBF
    assert field.dumps("mbf-hex") == "05 03 00 02 00 00 02 01\n"
    assert fixed(".. ..").dumps("text") == "00\n00\n"


@pytest.mark.parametrize("name", ["layout-v1.txt", "layout-v1.mbf", "layout-v1.hex"])
def test_version_1_layouts_open_as_new_games(name):
    assert describe(ms.load(FIXTURES / name)) == describe(fixed(LAYOUT))


@each_habit
def test_however_it_is_saved(habit):
    texts = [spaced(rows.split(), between) for rows in NOTATIONS for between in ("", "\t", ",")]
    for text in *texts, MBF.hex() + "\n", MBF.hex(" ") + "\n":
        assert mines_of(ms.loads(habit(text))) == LAYOUT, text


@each_separator
def test_however_cells_are_separated(separator):
    for rows in NOTATIONS:
        assert mines_of(ms.loads(spaced(rows.split(), separator))) == LAYOUT


@pytest.mark.parametrize("shape", [(3, 4), (1, 9), (9, 1)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fmt": "%d"},
        {"fmt": "%3d", "delimiter": ","},
        {"fmt": "%g", "delimiter": "\t", "newline": "\r\n"},
        {"delimiter": ";", "header": "mines\nseed 7", "footer": "the end"},
    ],
)
def test_what_numpy_writes(shape, options):
    layout = np.arange(np.prod(shape)).reshape(shape) % 3 == 0
    np.savetxt(file := io.StringIO(), layout, **options)
    # A lone row or column of plain digits could start with a label.
    told = shape if "fmt" in options and 1 in shape else None
    np.testing.assert_array_equal(ms.loads(file.getvalue(), shape=told).peek_mines(), layout)


@pytest.mark.parametrize(
    "text",
    [
        '"1","0","0"\n"0","0","1"\n',
        "1.0,0.0,0.0\n0.0,0.0,1.0\n",
        "1,00;0,00;0,00\n0,00;0,00;1,00\n",
        "1,0\t0,0\t0,0\n0,0\t0,0\t1,0\n",
        "sep=;\nMy board;;;\n;;;\n;1;0;0;;\n;0;0;1;;\n;;;\n",
        "Mines: 2\nBoard:\n1,0,0\n0,0,1\n",
        "a,b,c\n1,0,0\n0,0,1\n",
        '"*..",,\n"..*",,\n"","",""\n',
    ],
)
def test_what_spreadsheets_write(text):
    assert mines_of(ms.loads(text)) == "*.. ..*"


@pytest.mark.parametrize(
    "title", ["Q1", "Level 2", "5x3, 2 mines", "5 x 3 board", "Class of 2025-01-05", "```text"]
)
def test_titles_that_are_partly_cells(title):
    for separator in "", " ", ",":
        assert mines_of(ms.loads(f"{title}\n{spaced(LAYOUT.split(), separator)}")) == LAYOUT


@pytest.mark.parametrize(
    "text",
    [
        "0503 0002 0000 0201",
        "05030002\n00000201",
        "05 03 00\n02 00 00\n02 01",
        "0x05, 0x03, 0x00, 0x02, 0x00, 0x00, 0x02, 0x01",
        "05 03 00 02 02 01 00 00",
    ],
)
def test_hex_as_it_is_pasted(text):
    assert mines_of(ms.loads(text)) == LAYOUT


@pytest.mark.parametrize(
    ("text", "layout"),
    [("1x2x1\n11211", ".*.*. ....."), ("0x00\n0000", ".*.. ...."), ("1010\n0000", "*.*. ....")],
)
def test_rows_that_look_like_another_format(text, layout):
    assert mines_of(ms.loads(text)) == layout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: there is nothing to read"),
        ("\n \n", "line 1: there is nothing to read"),
        ("board.txt", 'line 1: found no row of cells, in "board.txt"'),
        ("*..\n\n..\n...", "line 3: the row has 2 cells, but line 1 has 3"),
        ("Title\r*..\r....", "line 3: the row has 4 cells, but line 2 has 3"),
        ("*..\r\n.o.", 'line 2: cell 2 is "o"'),
        ("*..\n...\nand another\n..*", 'line 3: "and another" is not a row of cells'),
        ("*..\n# and another\n..*", 'line 2: "# and another" is not a row of cells'),
        ("about 0,1,0,0\n0,0,0,1", 'line 1: cell 1 is "about 0"'),
        ("0 1 0 is the row with the mine\n0 0 0", 'line 1: cell 4 is "is"'),
        ("top row: *...\n....", "line 1: "),
        ("0100 is the top row\n0000", "line 1: "),
        ("// saved\n" + fixed(LAYOUT).dumps(), "data is damaged, or is something else"),
        ("''", "line 1: "),
        ("*\n''", "line 2: "),
        ("0,1,0\n0,,1", "line 2: cell 2 is empty"),
        ("0\t1\t0\n0\t\t1", "line 2: cell 2 is empty"),
        (",*,.\n*,.,", "line 2: the rows do not start in one column"),
        ("0 1\n0 0.5", 'line 2: cell 2 is "0.5"'),
        ("0 1 0\n0 2 0", "line 2: cell 2 is '2', but with no *, x or m"),
        ("*1.\n12.", "line 2: cell 2 is '2', but it touches 1 mine"),
        ("*1\n10", "line 2: cell 2 is '0', but it touches 1 mine"),
        ("*..\n.F.", "line 2: cell 2 is 'F', which does not go with a layout's"),
        ("**\n**", "line 1: every cell of the layout is a mine"),
        ("10100000", "line 1: this is ambiguous: the board could be 1x8, or 16x16 if it is MBF"),
        ("*.\n..".encode("utf-16")[:-1], "line 2: the text starts as UTF-16 but is cut short"),
        ("." * 4097 + "\n*", "line 1: a row may have at most 4096 cells"),
        ("*\n" + ".\n" * 4096, "line 4097: a board may have at most 4096 rows"),
        (b"\x05\x03\x00", "byte 3: the MBF header is cut short"),
        (MBF[:-1], "byte 7: an MBF board with 2 mines is 8 bytes long, but it is cut short at 7"),
        (MBF + b"\n", "byte 8: an MBF board with 2 mines is 8 bytes long, but it goes on to 9"),
        (MBF[:-1] + b"\x03", "byte 6: the MBF mine at column 2, row 3 is outside the board"),
        (MBF[:-2] + b"\0\0", "byte 6: the MBF mine at column 0, row 0 is there twice"),
        (b"\x00\x03\x00\x00", "byte 0: the width must be from 1"),
        (b"\x01\x01\x00\x01\x00\x00", "byte 0: every cell of the layout is a mine"),
        ("05 03 00 02\n00 00 02 0", 'line 2: "0" has an odd number of hex digits'),
        ("05 03 00 02\n00 00 02 0g", 'line 2: "0g" is not hex'),
        ("05 03 00 02\n00 00\n05 01", "line 3, byte 6: the MBF mine at column 5, row 1 is outside"),
        ("050300020000", "line 1, byte 6: an MBF board with 2 mines is 8 bytes long"),
        ("1e10000a0b000c00\n0001", "line 2, byte 10: an MBF board with 10 mines"),
        ("05 03 " * 70_000, "line 1: the hex is longer than any MBF board"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_named_with_its_place(text, cause):
    with refused(cause):
        ms.loads(text)


@each_separator
def test_a_slip_in_the_first_row_does_not_make_it_a_title(separator):
    for width in range(1, 7):
        for slip in "o", "7", "_", "é", "nan" if separator else "\u2013":
            for row in [slip] + ["0"] * (width - 1), ["0"] * max(width, 2) + [slip]:
                with refused("line 1"):
                    ms.loads(spaced([row, "1" * width, "0" * width], separator))


@each_separator
@pytest.mark.parametrize("rows", [LAYOUT, NOTATIONS[3], NOTATIONS[-1]])
def test_no_slip_of_the_keys_changes_the_shape(rows, separator):
    """A harmless slip is read, and any other keeps the shape or is refused."""
    text, harmless = spaced(rows.split(), separator), 0

    def cells(text):
        return [line.strip(" \t,;") for line in text.splitlines()]

    for index, typed in itertools.product(range(len(text)), ["", "ab", *"aO9e _,;\t.*0-#'é="]):
        for rest in text[index:], text[index + 1 :]:
            slipped = text[:index] + typed + rest
            if typed in ("", " ") and cells(slipped) == cells(text):
                assert mines_of(ms.loads(slipped)) == LAYOUT
                harmless += slipped != text
            else:
                with contextlib.suppress(ms.FormatError):
                    assert ms.loads(slipped).shape == (3, 5), slipped
    assert harmless >= 6


@pytest.mark.parametrize(
    "text",
    [
        "01.\n12.",
        "0 1 -1\n1 2 -1",
        "01-1\n0-1-1",
        "1H\nHH",
        "1F\n11",
        "1!\n11",
        "..\n..",
        "2x1x1\n1H",
    ],
)
def test_a_position_is_no_layout(text):
    with pytest.raises(ms.FormatError, match=r"line \d: .*this is a position"):
        ms.loads(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"*rmv\x00\x01" + bytes(80), "an RMV replay, which is not yet supported"),
        (b"\x11MineSweeper" + bytes(80), "an MVF replay, which is not yet supported"),
        (b"\x08\x08\x00\x0a" + bytes(range(200)), "an MVF replay, which is not yet supported"),
        (b"4\x9a\x11\xc4\x07\x03" + b"\1\2" * 10 + b"[0|9.1.2026", "an AVF replay, which is not"),
        (b"\x03\xe0\x00\x08\x08\x00\x0a\x10" + bytes(80), "an EVF replay, which is not yet"),
        (b"PK\x03\x04" + bytes(80), "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n" + bytes(80), "MBF is the one binary format that is read"),
    ],
    ids=range(7),
)
def test_other_binary_data_is_named(data, cause):
    for loads in ms.loads, ms.Position.loads:
        with refused(cause):
            loads(data)


def test_the_longest_title():
    for loads, text in (ms.loads, "*."), (ms.loads, MBF.hex()), (ms.Position.loads, "1x1x0\n0"):
        assert loads("A title\n" * 1000 + text).mines == loads(text).mines
        with refused("line 1: found no row of cells"):
            loads("A title\n" * 1001 + text)


def test_every_cut_of_mbf_is_refused():
    data = ms.Minefield.beginner(first_click="any", seed=1).dumps("mbf")
    for whole in data, data.hex(), data.hex(" "):
        for length in range(len(whole)):
            # A lone 0 is a layout of one cell.
            if whole[:length] != "0":
                with pytest.raises(ms.FormatError):
                    ms.loads(whole[:length])


def test_random_layouts_come_back():
    rng = np.random.default_rng(7)
    for _ in range(600):
        layout = random_layout(rng, longest=40)
        field = ms.Minefield.from_mines(layout)
        forms = [field.dumps(format) for format in ("json", "text", "mbf", "mbf-hex")]
        counted = np.where(layout, rng.choice(list("*xXmM")), numbers(layout))
        forms += [spaced(counted, rng.choice(["", " ", ";"])), spaced(layout.astype(int), ",")]
        for index, form in enumerate(forms):
            # What others write of a narrow board may be two boards, but what we write never is.
            shape = layout.shape if index > 3 and min(layout.shape) < 3 else None
            assert describe(ms.loads(form, shape=shape)) == describe(field), form


@pytest.mark.parametrize("shape", [(255, 255), (254, 255), (255, 254), (77, 17), (32, 123)])
@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_mbf_that_starts_like_another_format_comes_back(shape, share):
    layout = np.random.default_rng(1).random(shape) < share
    layout[0, 0] = False
    loaded = ms.loads(ms.Minefield.from_mines(layout).dumps("mbf"))
    np.testing.assert_array_equal(loaded.peek_mines(), layout)


@pytest.mark.parametrize("shape", [(4096, 2), (2, 4096)])
def test_the_longest_sides_come_back(shape):
    field = ms.Minefield(*shape, 500, first_click="any", seed=1)
    np.testing.assert_array_equal(ms.loads(field.dumps("text")).peek_mines(), field.peek_mines())


def test_the_suffix_picks_the_format_and_the_content_is_what_is_read(tmp_path):
    field = fixed(LAYOUT)
    for name, format, content in [
        ("a.TXT", None, field.dumps("text").encode()),
        ("a.mbf", None, MBF),
        ("a.json", "mbf", MBF),
        ("a", "mbf-hex", field.dumps("mbf-hex").encode()),
    ]:
        field.save(tmp_path / name, format)
        assert (tmp_path / name).read_bytes() == content
        assert mines_of(ms.load(tmp_path / name)) == LAYOUT


@pytest.mark.parametrize(
    ("field", "name", "format", "cause"),
    [
        (fixed("*" + "." * 299), "a.mbf", None, "at most 255 rows and 255 columns.* 1x300"),
        (fixed("* " + ". " * 255), "a.txt", "mbf-hex", "at most 255 rows"),
        (ms.Minefield(), "a.txt", None, "not laid"),
        (ms.Minefield(), "a.mbf", None, "not laid"),
        (fixed(LAYOUT), "a.mine", None, "holds a position"),
        (fixed(LAYOUT), "a.rawvf", None, r"end it in \.json, \.txt or \.mbf"),
        (fixed(LAYOUT), "a.txt", "rawvf", '"json" or "text" or "mbf" or "mbf-hex"'),
    ],
)
def test_what_cannot_be_written_leaves_the_file_alone(tmp_path, field, name, format, cause):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(ValueError, match=cause):
        field.save(path, format)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]

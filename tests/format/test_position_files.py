"""Positions as text and as .mine."""

import io

import minesweeper as ms
import numpy as np
import pytest
from support.brute_force import fitting, numbers, random_position, tangled_field
from support.files import (
    each_habit,
    each_separator,
    random_layout,
    refused,
    spaced,
)
from support.helpers import fixed
from support.paths import FIXTURES

COUNTS = [[0, 1, -1, -1], [0, 2, -1, 2], [0, 1, -1, -1]]
POSITION = ms.Position(COUNTS, 2)
MINE = "4x3x2\n01HH\n02H2\n01HH\n"


def with_hidden(symbol):
    return [[symbol if count < 0 else count for count in row] for row in COUNTS]


def test_what_is_written():
    assert POSITION.dumps() == POSITION.dumps("mine") == MINE
    assert POSITION.dumps("text") == "01..\n02.2\n01..\n"


def test_version_1_positions_open():
    assert ms.Position.load(FIXTURES / "position-v1.mine") == POSITION
    assert ms.Position.load(FIXTURES / "position-v1.txt", mines=2) == POSITION


@each_habit
def test_however_it_is_saved(habit):
    assert ms.Position.loads(habit(MINE)) == POSITION
    for hidden in ".", "H", "-1":
        assert ms.Position.loads(habit(spaced(with_hidden(hidden), " ")), 2) == POSITION


@each_separator
def test_however_cells_are_hidden_and_separated(separator):
    for hidden in *".?#HhFf!", "-1":
        text = spaced(with_hidden(hidden), separator)
        assert ms.Position.loads(text, np.int64(2)) == POSITION
        assert ms.Position.loads("4 X 3 X 2\n" + text) == POSITION


def test_a_typeset_minus_sign():
    assert ms.Position.loads(spaced(with_hidden("\u22121"), ";"), 2) == POSITION


def test_mines_that_a_mine_file_shows_are_hidden_cells():
    assert ms.Position.loads("4x3x2\n01Mh\n02h2\n01mh", mines=2) == POSITION


@pytest.mark.parametrize("options", [{}, {"fmt": "%2d"}, {"fmt": "%d", "delimiter": ","}])
@pytest.mark.parametrize("counts", [COUNTS, [[0], [1], [-1], [-1]]])
def test_what_numpy_writes(counts, options):
    np.savetxt(file := io.StringIO(), counts, **options)
    # A lone column of plain digits could start with a label.
    shape = np.shape(counts) if options and len(counts[0]) == 1 else None
    assert ms.Position.loads(file.getvalue(), 2, shape=shape) == ms.Position(counts, 2)


def test_random_games_come_back_as_positions():
    rng = np.random.default_rng(8)
    for _ in range(600):
        layout = random_layout(rng)
        field = ms.Minefield.from_mines(layout)
        for _ in range(rng.integers(8)):
            cell = rng.integers(layout.shape)
            if not field.done:
                (field.flag if rng.random() < 0.4 else field.reveal)(*cell)
        position, mines = field.position, field.mines
        assert ms.Position.loads(position.dumps()) == ms.Position.loads(field.dumps()) == position
        for text in str(field), str(position), position.dumps("text"):
            assert ms.Position.loads(text, mines) == position, text
        assert ms.Position.loads(spaced(field.counts), mines, shape=layout.shape) == position


def test_a_position_that_is_also_hex_is_a_position():
    assert ms.Position.loads("01F10000", 1) == ms.Position([[0, 1, -1, 1, 0, 0, 0, 0]], 1)


def test_a_layout_is_no_position():
    field = fixed("*.... ..*.. .....")
    layout = field.peek_mines()
    forms = [field.dumps(format) for format in ("text", "mbf", "mbf-hex")]
    forms += [field.dumps("mbf").hex(), spaced(layout.astype(int)), "-1*\n-11", "-1*\n---"]
    for form in *forms, spaced(np.where(layout, "x", numbers(layout))):
        with pytest.raises(ms.FormatError, match=r"(line|byte) \d: .*this is a layout"):
            ms.Position.loads(form, 2)


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("1.\n..", None, "line 1: the text does not state how many mines"),
        ("1..\n..", 1, "line 2: the row has 2 cells, but line 1 has 3"),
        ("# #o# #\n# # # #", 1, 'line 1: cell 2 is "#o#"'),
        ("####\n# ##", 1, 'line 2: cell 2 is "##"'),
        ("1..\n.9.", 1, "line 2: cell 2 is '9'"),
        ("1 . .\n. -2 .", 1, "line 2: cell 2 is -2"),
        ("1.-\n...", 1, "line 1: cell 3 is '-', which could be empty or hidden"),
        ("Title\n...\n4..", 4, "line 3: cell 1 is '4', but it touches 3 hidden cells"),
        ("0.\n1.\n0.", 1, "and no layout fits both that and the numbers around it"),
        (MINE, 3, "line 1: this line states 2 mines, but the total given is 3"),
        (fixed("*.").dumps(), 3, "the game has 1 mine, but 3 were given"),
        ("4x3x2", None, "line 1: the header states 3 rows, but they end here, after 0"),
        (MINE[:-5], None, "line 3: the header states 3 rows, but they end here, after 2"),
        (MINE[:-2], None, "line 4: the row has 3 cells, but the header states 4"),
        (MINE + "HHHH", None, "line 5: the header states 3 rows, and this is one more"),
        (MINE + "Good luck", None, 'line 5: "Good luck" is not a row of cells'),
        (MINE.replace("4x3", "3x4"), None, "line 2: the row has 4 cells, but the header states 3"),
        (MINE.replace("x2", "x6"), None, "line 1: mines=6 is too many"),
        (MINE.replace("x2", "x1"), None, "line 1: mines=1 is too few"),
        ("3x3x0\nHHH\nH1H\nHHH", None, "line 1: mines=0 is too few"),
        (MINE.replace("2H2", "2*2"), None, "line 3: cell 3 is '*', which is a layout's mine"),
        ("1000000x1000000x5\nH", None, "line 1: the width must be from 1 to 4096, not 1000000"),
        ("4x0x0", None, "line 1: the height must be from 1 to 4096, not 0"),
        (f"4x3x{10**30}", None, "is too large"),
    ],
)
def test_a_fault_is_named_with_its_place(text, mines, cause):
    with refused(cause):
        ms.Position.loads(text, mines)


def test_every_cut_of_a_mine_file_is_refused():
    for length in range(len(MINE.rstrip())):
        with refused("line "):
            ms.Position.loads(MINE[:length])


def test_just_the_positions_that_no_layout_fits_are_refused():
    rng, impossible = np.random.default_rng(10), 0
    for _ in range(400):
        counts, mines = random_position(rng)
        mines = max(0, mines + rng.integers(-1, 2))
        counts.flat[rng.integers(counts.size)] = rng.integers(-1, 3)
        text = f"{counts.shape[1]}x{counts.shape[0]}x{mines}\n{spaced(counts)}"
        if len(fitting(counts, mines)):
            assert ms.Position.loads(text) == ms.Position(counts, mines)
        else:
            impossible += 1
            with refused("line "):
                ms.Position.loads(text)
    assert 50 < impossible < 350


def test_a_position_beyond_the_solver_still_opens():
    position = tangled_field().position
    assert ms.Position.loads(position.dumps()) == position


def test_a_bad_total_is_not_the_fault_of_the_file():
    with pytest.raises(ms.InconsistentPositionError, match="mines=4 is too many"):
        ms.Position.loads("1.\n..", 4)
    with pytest.raises(ValueError, match="mines must be from 0"):
        ms.Position.loads(MINE, -1)
    with pytest.raises(TypeError, match="mines must be an integer"):
        ms.Position.loads("1.\n..", "1")


def test_saving_and_its_errors(tmp_path):
    for name, format, written in (
        ("a.MINE", None, "mine"),
        ("a.txt", None, "text"),
        ("a", *["text"] * 2),
    ):
        POSITION.save(tmp_path / name, format)
        assert (tmp_path / name).read_bytes() == POSITION.dumps(written).encode()
        assert ms.Position.load(str(tmp_path / name), mines=2) == POSITION
    with pytest.raises(ValueError, match=r"end it in \.mine or \.txt"):
        POSITION.save(tmp_path / "a.mbf")
    with pytest.raises(ValueError, match='"mine" or "text", not "json"'):
        POSITION.save(tmp_path / "b.txt", "json")
    assert len(list(tmp_path.iterdir())) == 3
    with refused("a.txt: line 1: "):
        ms.Position.load(tmp_path / "a.txt")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ms.Position.load(tmp_path / "nowhere")
    with pytest.raises(TypeError, match=r"load\(\) takes a path"):
        ms.Position.loads(tmp_path / "a.txt")


@pytest.mark.parametrize("text", ["2x2x3\n4H\nHH\n", "2x2x1\n2H\nHH\n", "3x1x1\n0H1\n"])
def test_an_impossible_position_in_a_file_is_both_kinds_of_error(text, tmp_path):
    (tmp_path / "board.mine").write_text(text)
    for read in lambda: ms.Position.loads(text), lambda: ms.Position.load(tmp_path / "board.mine"):
        with pytest.raises(ms.FormatError, match=r"line \d") as raised:
            read()
        assert isinstance(raised.value, ms.InconsistentPositionError)


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_a_protected_first_click_is_never_dropped(first_click, tmp_path):
    position = ms.Minefield(first_click=first_click).position
    for name, format in ("a.mine", "mine"), ("a.txt", "text"):
        with pytest.raises(ValueError, match="cannot say that the first click is protected"):
            position.dumps(format)
        with pytest.raises(ValueError, match="cannot say that the first click is protected"):
            position.save(tmp_path / name)
    assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match=r"batch\.resample"):
        position.sample(1)
    unprotected = ms.Position(position.counts, position.mines)
    assert ms.Position.loads(unprotected.dumps()) == unprotected
    assert unprotected.sample(1).sum() == position.mines

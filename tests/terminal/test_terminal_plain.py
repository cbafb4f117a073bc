"""The game of typed moves."""

import re

import numpy as np
import pytest
from support.cli import run


def play(*lines, options="--seed 4"):
    status, out, err = run("play", "--plain", *options.split(), typed="\n".join(lines))
    assert (status, err) == (0, "")
    return out


def last_board(out, rows=9):
    return [line.replace(" ", "") for line in re.findall(r"\d \| (.*)", out)[-rows:]]


def test_a_win_shows_the_mines(field):
    out = play("4 4", *(f"{row} {col}" for row, col in np.argwhere(~field.peek_mines())))
    assert out.endswith("You won!\n")
    assert [[c == "*" for c in row] for row in last_board(out)] == field.peek_mines().tolist()


def test_a_loss_shows_the_mines_and_wrong_flags():
    out = play("4 4", "f 4 0", "f 4 1", "0 2", "8 8")
    assert out.endswith("You lost: row 0, column 2 was a mine.\n")
    board = "".join(last_board(out))
    assert [board.count(symbol) for symbol in "!FX*"] == [1, 1, 1, 8]


@pytest.mark.parametrize("line", ["4,4", " ( 4 , 4 ) ", "[4, 4]", "R 4\t4\r", "Reveal(4;4)"])
def test_punctuation_and_capitals_are_fine(line, field):
    assert last_board(play(line)) == str(field).split()


def test_flags_toggle_and_chords_open(field):
    field.flag(4, 8)
    assert field.chord(4, 7) == 1
    assert last_board(play("4 4", "F(4, 8)", "f8 8", "f 8 8", "C 4 7")) == str(field).split()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("9 0", "off the board: rows go from 0 to 8"),
        ("0 -1", "off the board"),
        ("9" * 30 + " 0", "off the board"),
        ("4 4", "already open"),
        ("f 4 4", "already open"),
        ("8 8", "is flagged"),
        ("c 8 0", "not open"),
        ("c 1 3", "exactly 1 flag around"),
        *((nonsense, "not a move") for nonsense in ["", "44", "1 2 3", "x 1 2", "1.5 2", "é ²"]),
        ("read 9", "off the board: rows go from 0 to 8"),
        ("read -1", "off the board"),
        ("read 0 9", "off the board"),
        ("read", "as in read 3 4"),
        ("help", "puts a flag there"),
    ],
)
def test_a_refused_move_gets_its_own_message_and_a_new_prompt(line, message):
    *_, reply, after = play("4 4", "f 8 8", line, "").split("Your move: ")
    assert message in reply
    assert "|" not in reply
    assert after == "\n"


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (["4 4"], "Row 4, column 4 is empty. 43 cells opened, in rows 0 to 5, columns 0 to 8."),
        (["4 4", "5 2"], "Row 5, column 2 is number 2."),
        (["4 4", "f 4 2"], "Row 4, column 2 is flagged."),
        (["4 4", "f 4 2", "f 4 2"], "Row 4, column 2 is hidden."),
        (["4 4", "f 4 2", "c 4 3"], "Row 5, column 2 is number 2."),
        (["4 4", "f 5 2", "c 4 3"], "Row 4, column 2 is a mine."),
        (["4 4", "0 2"], "Row 0, column 2 is a mine."),
        (["4 4", "f 4 2", "undo"], "The flag at row 4, column 2 is taken back."),
    ],
)
def test_a_move_is_told_in_words_before_the_board(lines, sentence):
    assert f"Your move: {lines[-1]}\n{sentence}\n\n    0 1 2" in play(*lines)


def heard(reply):
    """The cells that a reply tells of, each with its symbol."""
    cells, symbols = {}, {"hidden": ".", "flagged": "F", "empty": "0"}
    for row, parts in re.findall(r"Row (\d+): (.*?)\.", " ".join(reply.split())):
        for first, last, look in re.findall(r"columns? (\d+)(?: to (\d+))?, ([^;]+)", parts):
            for col in range(int(first), int(last or first) + 1):
                cells[int(row), col] = symbols.get(look) or look.removeprefix("number ")
    return cells


def test_the_whole_board_can_be_heard_by_rows_or_around_a_cell(field):
    field.flag(4, 2)
    board = dict(np.ndenumerate([list(row) for row in str(field).split()]))
    assert heard(play("4 4", "f 4 2", *(f"read {row}" for row in range(9)))) == board
    for row, col in (0, 0), (4, 3), (8, 8):
        near = {(r, c): it for (r, c), it in board.items() if max(abs(r - row), abs(c - col)) < 2}
        assert heard(play("4 4", "f 4 2", f"Read ({row}, {col})")) == near


def test_undo_takes_moves_back_to_the_start(field):
    assert last_board(play("4 4", "f 8 8", "8 0", "undo", "U")) == str(field).split()
    *_, first, second, _ = play("4 4", "u", "u").split("Your move: ")
    assert "laid anew" in first
    assert "nothing to undo" in second


def test_the_seed_and_at_the_end_the_clicks_are_shown(field):
    cells = np.argwhere(~field.peek_mines())
    out = play("4 4", *(f"{row} {col}" for row, col in cells))
    clicks = 1 + sum(field.reveal(*cell) > 0 for cell in cells)
    assert "\nSeed: 4\n" in out
    assert f"\n{clicks} clicks, {field.metrics().bbbv / clicks:.0%} efficiency.\n" in out


def test_bytes_that_are_not_text_are_nonsense():
    assert "not a move" in run("--seed", 4, typed=b"\xff\xfe\n").out


def test_labels_line_up_past_nine():
    lines = play("f 11 10", options="--rows 12 --cols 12").splitlines()
    header = next(line for line in lines if line.endswith("10 11"))
    flagged = next(line for line in lines if line.startswith("11 |") and "F" in line)
    assert flagged.index("F") == header.index("10") + 1
    assert {len(line) for line in lines if "|" in line} == {len(header)}


def test_the_menu_comes_back_after_a_game_unless_a_board_was_given():
    out = play("7", "1", "q", "2", "1", options="")
    assert "Type 1 to play" in out
    assert (out.count("2. Exit"), out.count("Your move")) == (2, 1)
    assert "2. Exit" not in play("q", options="--level beginner")

"""RAWVF replays."""

import json
import re

import minesweeper as ms
import numpy as np
import pytest
from support.files import (
    each_habit,
    mines_of,
    moves_of,
    random_layout,
    refused,
    spaced,
)
from support.helpers import describe, picture
from support.paths import FIXTURES

WON = (FIXTURES / "won.rawvf").read_text()
BOARD = "Width: 3\nHeight: 3\nMines: 1\nBoard:\n*00\n000\n000\n"


def events(script):
    """Event lines from a script such as "lc11 lr11": an action, a row and a column each."""
    steps = [(word[:2], int(word[2]), int(word[3])) for word in script.split()]
    return "".join(f"0.5 {action} ({16 * col} {16 * row + 15})\n" for action, row, col in steps)


def test_a_replay_is_a_game_with_the_moves_of_its_player():
    field = ms.load(FIXTURES / "won.rawvf")
    assert moves_of(field) == "reveal:04 flag:12 chord:13 chord:22 reveal:20 reveal:01"
    assert (field.status, picture(field)) == (ms.Status.WON, ".2110 12F10 01110")
    assert ms.Position.loads(WON) == field.position
    field.reset()
    assert (field.status, mines_of(field)) == (ms.Status.READY, "*.... ..*.. .....")


def test_the_first_click_is_protected_unless_the_board_was_played_again():
    def first_verdict(text):
        return ms.review(ms.loads(text)).moves[0].verdict

    saved = ms.loads(WON).dumps()
    assert first_verdict(WON) == first_verdict(saved) == ms.Verdict.SAFE
    assert first_verdict("Mode: upk\n" + WON) == ms.Verdict.FORCED
    assert first_verdict(BOARD + events("lc00 lr00")) == ms.Verdict.FORCED
    with refused('"protected_click": it must be a safe cell'):
        ms.loads(json.dumps(json.loads(saved) | {"protected_click": [0, 0]}))


@each_habit
def test_however_it_is_saved(habit):
    assert describe(ms.loads(habit(WON))) == describe(ms.loads(WON))


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("Events:\n", ""),
        lambda text: text.replace("Board:\n", ""),
        lambda text: re.sub(r" \d \d \(", " (", text),
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(")", ") (lr)"),
        lambda text: text.replace("00*00", "0 0 * 0 0"),
        lambda text: text.replace("Player: x", "Player: Jörg").encode("cp1252"),
        lambda text: text.replace("Player: x", "Player: 玩家").encode("gbk"),
        lambda text: text.replace("BBBV: 5", "BBBV: 0").replace("Time: 2.450", "Time: unknown"),
        lambda text: text.replace("number0 5 1", "Cell opened (Number 0) 5 1\n0.000 Solved 3BV: 1"),
        lambda text: text + events("lc00 lr00 rc00 rr00"),
    ],
)
def test_however_it_is_recorded(edit):
    assert describe(ms.loads(edit(WON))) == describe(ms.loads(WON))


@pytest.mark.parametrize(
    ("options", "script", "moves"),
    [
        ("", "", ""),
        ("", "lc01 mv11 lr11", "reveal:11"),
        ("", "lr11", "reveal:11"),
        ("", "lc00 lr00", "reveal:00"),
        ("", "lc11 lr13 lc11 lr31", ""),
        ("", "rc00 rr00 lc00 lr00 rc00 rr00 rc00", "flag:00 unflag:00 flag:00"),
        ("", "lc00 rc00 rr00 lr00", ""),
        ("", "lr11 rc00 rr00 lc11 rc11 rr11 lr11", "reveal:11 flag:00 chord:11"),
        ("", "lr11 rc00 lc11 lr11 rr11", "reveal:11 flag:00 chord:11"),
        ("", "lr11 rc00 rr00 lc22 rc22 lr22 rr11", "reveal:11 flag:00"),
        ("", "lr11 rc00 rr00 lc22 rc22 rr33 lr22 lc22 lr22", "reveal:11 flag:00 reveal:22"),
        ("", "lr11 rc00 rr00 lc22 rc22 rr22 rc11 rr11 lr11", "reveal:11 flag:00 chord:11"),
        ("", "lr11 rc00 lc22 lr22 lc11 lr11 rr11", "reveal:11 flag:00 chord:11"),
        ("", "lr11 rc00 rr00 mc22 mr11", "reveal:11 flag:00 chord:11"),
        ("", "lr11 rc00 rr00 sc22 lr22 sc11 lr11", "reveal:11 flag:00 chord:11"),
        ("", "lc00 mc00 mr00 lr00 lc11 lr11", "reveal:11"),
        ("", "mc00 lc00 lr00 rc00 rr00 sc00 lr00 lr00 mr00", ""),
        ("", "mc00 lc00 mr00 lr00 rc00", "flag:00"),
        ("", "lc11 mc11 mr11 rc00 lr11 rr11", "flag:00"),
        ("", "lr11 rc00 mc22 mr22 lc01 lr01 rr11", "reveal:11 flag:00 reveal:01"),
        ("", "lr11 rc00 rr00 lc22 rc22 mc22 lr11 rr11", "reveal:11 flag:00"),
        ("", "sc11 lr11 lc01 lr01", "reveal:01"),
        ("", "lr11 rc00 rr00 lc11 lr11", "reveal:11 flag:00"),
        ("SuperClick: On", "lr11 rc00 rr00 lc11 lr11", "reveal:11 flag:00 chord:11"),
        ("Marks: On", "rc00 rr00 " * 3, "flag:00 unflag:00"),
        ("Marks: On", "rc00 rr00 " * 4, "flag:00 unflag:00 flag:00"),
        ("Marks: On", "rc11 rr11 rc11 rr11 lc11 lr11", "flag:11 unflag:11 reveal:11"),
        ("Marks: On", "mt00 " + "rc00 rr00 " * 3, "flag:00 unflag:00 flag:00"),
        ("", "mt00 " + "rc00 rr00 " * 3, "flag:00 unflag:00"),
        ("SquareSize: 32", "lc22 lr22", "reveal:11"),
    ],
)
def test_the_buttons(options, script, moves):
    assert moves_of(ms.loads(f"{options}\n{BOARD}{events(script)}")) == moves


def test_a_release_just_beyond_the_edge_opens_nothing():
    assert ms.loads(BOARD + "0.1 lc 2 1 (20 3)\n0.2 lr 2 1 (20 -1)").moves == ()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Width: 5\n", "", "line 9: no Width is stated above"),
        ("Width: 5", "Width: five", "line 3: Width must be a whole number"),
        ("Width: 5", "Width: 4", "line 11: the row has 5 cells, but the header states 4"),
        ("Width: 5", "Width: 5\nWIDTH: 6", 'line 4: Width is "6" here, but "5" on line 3'),
        ("Width: 5", "Width: 100000", "line 3: the width must be from 1 to 4096, not 100000"),
        ("Height: 3", "Height: 0", "line 4: the height must be from 1 to 4096, not 0"),
        ("Height: 3", "Height: 2", "line 13: the header states 2 rows, and this is one more"),
        ("Height: 3", "Height: 4", "line 13: the header states 4 rows, but they end here, after 3"),
        ("Mines: 2", "Mines: 3", "line 5: the header states 3 mines, but the board has 2"),
        ("BBBV: 5", "BBBV: 9", "line 8: the header states 9 3BV, but the board has 5"),
        ("Marks: Off", "Marks: maybe", "line 6: Marks must be On or Off"),
        ("Marks: Off", "SquareSize: 0", "line 6: SquareSize must be at least 1"),
        ("Marks: Off", "SquareSize: 24", "line 16: pixel (70 8) is not in column 5, row 1"),
        ("Marks: Off", "SuperFlag: on", "line 6: games played with SuperFlag are not supported"),
        ("Status: won", "Status: lost", "line 9: the game is said to be lost, but by its events"),
        ("Board:\n*0000\n00*00\n00000\n", "", "the replay ends with no board"),
        ("00*00", "00*10", "line 12: cell 4 is '1', but a replay's board has only * and 0"),
        ("1.980 lr", "1.980 lx", 'line 29: "1.980 lx 1 3 (8 40)" is cut short or is no known'),
        ("1.980 lr", "1.980 click", "line 29: "),
        ("1.980 lr", "l.980 lr", "line 29: "),
        ("1.980 lr", "lr", "line 29: "),
        ("lr 1 3 (8 40)", "lr 1 3", "line 29: "),
        ("lr 1 3 (8 40)", "lr 1 (8 40)", "line 29: "),
        ("lr 1 3 (8 40)\n", "lr 1 3 (8 40) ", "line 29: "),
        ("2.450 lr 2 1 (24 8)", "", "line 32: the game is said to be won, but its events leave 1 "),
        ("lr 2 1 (24 8)", "lr 1 1 (8 8)", "said to be won, but by its events it is lost"),
        ("\nwon\n", "\nwon\nBoard:\n*0", "line 33: a second board begins here"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, cause):
    assert WON.count(old) == 1
    with refused(cause):
        ms.loads(WON.replace(old, new))


@pytest.mark.parametrize("unstated", ["Status: won\n", "Time: 2.450\n"])
def test_every_cut_is_refused(unstated):
    text = WON.replace(unstated, "").removesuffix("\nwon\n")
    assert ms.loads(text).done
    for length in range(len(text)):
        with refused("line "):
            ms.loads(text[:length])


def test_random_games_come_back():
    rng = np.random.default_rng(9)
    clicks = {
        "reveal": ["lc lr"],
        "flag": ["rc rr"],
        "unflag": ["rc rr"],
        "chord": ["mc mr", "sc lr", "lc rc lr rr", "lc rc rr lr", "rc lc lr rr", "rc lc rr lr"],
    }
    kinds = set()
    for _ in range(300):
        layout = random_layout(rng, longest=10)
        field = ms.Minefield.from_mines(layout)
        for _ in range(60):
            cell = tuple(rng.integers(layout.shape))
            if field.done:
                break
            if field.revealed[cell]:
                field.chord(*cell)
            else:
                (field.toggle_flag if layout[cell] == (rng.random() < 0.95) else field.reveal)(
                    *cell
                )
        script = " ".join(
            f"{action}{row}{col}"
            for kind, row, col in field.moves
            for action in rng.choice(clicks[kind]).split()
        )
        header = f"Width: {field.cols}\nHeight: {field.rows}\nMines: {field.mines}\nBoard:\n"
        text = header + spaced(np.where(layout, "*", "0")) + events(script)
        assert describe(ms.loads(text)) == describe(field), text
        kinds |= {move.kind for move in field.moves}
    assert kinds == set(clicks)

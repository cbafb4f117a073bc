"""Keys and the mouse: how they are decoded, and what presses and releases add up to."""

import sys

import minesweeper as ms
import pytest
from minesweeper._terminal.events import Decoder, Pointer, Release
from support.terminal_player import Player

STREAM = (
    b"a \r\x1b[A\x1bOB\x1b[1;2C\x1b[5~\x1b[[A\x1b[200~\xc3\xa9"
    b"\x1b[<0;300;2M\x1b[<0;300;2m\x1b[<35;1;1M\x1b[<16;1;1M\x1b[<65;1;1M\x1b[<80;1;1M"
    b"\x1b[<128;1;1M\x1b[M\x22\xff\x21\x1b[M\x23\xff\x21\x1b\x1b[D"
)
EVENTS = [
    *("a", "space", "enter", "up", "down", "shift-right", "pageup", "f1"),
    *(Pointer(1, 299, "left"), Release(1, 299), Pointer(0, 0), Pointer(0, 0, "right")),
    *("wheel-down", "wheel-left", Pointer(0, 222, "right"), Release(0, 222), "escape", "left"),
]


def test_input_is_decoded_however_it_is_split():
    for cut in range(len(STREAM)):
        decoder = Decoder()
        assert decoder.feed(STREAM[:cut]) + decoder.feed(STREAM[cut:]) == EVENTS
    assert (decoder.feed(b"\x1b"), decoder.give_up(), decoder.give_up()) == ([], ["escape"], [])


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, ms.Minefield(seed=4)).press("space")


def test_a_cell_is_revealed_on_release_and_flagged_on_press(player):
    assert not player.hold((8, 0)).field.revealed[8, 0]
    assert player.release((8, 0)).field.revealed[8, 0]
    assert player.hold((0, 2), "right").field.flagged[0, 2]
    assert player.release((0, 2)).field.flagged[0, 2]


def test_sliding_off_or_a_key_cancels_a_click(player):
    player.hold((0, 2)).release((0, 7)).release((0, 2))
    player.hold((0, 2)).press("escape enter").release((0, 2))
    assert len(player.field.moves) == 1
    player.app.handle(Pointer(*player.find("q quit"), "left"))
    player.app.handle(Release(0, 0))
    assert player.stack.screens


@pytest.mark.parametrize("buttons", [("left", "right"), ("right", "left")], ids=str)
def test_both_buttons_together_chord_and_never_reveal(buttons, player):
    player.click((4, 8), "right")
    for cell in (4, 7), (0, 2):
        player.hold(cell, buttons[0]).hold(cell, buttons[1]).release(cell).release(cell)
    assert player.field.moves[2] == ("chord", 4, 7)
    assert not player.field.done


def test_a_release_that_never_came_does_not_spoil_the_next_click(player):
    assert player.hold((0, 2), "right").click((8, 0)).field.revealed[8, 0]


@pytest.fixture
def inputs():
    pytest.importorskip("curses")
    from minesweeper._terminal import inputs

    return inputs


@pytest.mark.parametrize(
    ("state", "events"),
    [
        ("BUTTON1_PRESSED", [Pointer(1, 2, "left")]),
        ("BUTTON1_RELEASED BUTTON_CTRL", [Release(1, 2)]),
        ("BUTTON1_PRESSED BUTTON_CTRL", [Pointer(1, 2, "right")]),
        ("BUTTON1_CLICKED BUTTON_ALT", [Pointer(1, 2, "right"), Release(1, 2)]),
        ("BUTTON1_DOUBLE_CLICKED", [Pointer(1, 2, "left"), Release(1, 2)]),
        ("BUTTON3_DOUBLE_CLICKED", [Pointer(1, 2, "right"), Release(1, 2)]),
        ("BUTTON1_PRESSED BUTTON3_PRESSED", [Pointer(1, 2, "left"), Pointer(1, 2, "right")]),
        # PDCurses reports a movement only during a drag, and no modifier key with the wheel.
        ("REPORT_MOUSE_POSITION", [Pointer(1, 2)]),
        ("BUTTON4_PRESSED", ["wheel-up"]),
    ],
)
def test_the_mouse_as_curses_reports_it(state, events, inputs):
    bits = sum(getattr(inputs.curses, name) for name in state.split())
    assert inputs.mouse_events(bits, 1, 2) == events


def test_with_windows_mouse_events_alone_a_wide_board_scrolls_sideways(inputs, tmp_path):
    """There the pointer is never seen to move by itself, and the wheel never turns sideways."""
    player = Player(tmp_path, ms.Minefield(100, 200, 4000))
    rows, cols = player.screen.rows, player.screen.cols
    top, left = rows.start, cols.start

    def report(state, place):
        for event in inputs.mouse_events(getattr(inputs.curses, state), *place):
            player.app.handle(event)

    report("BUTTON4_PRESSED", (5, 5))
    assert (rows.start, cols.start) == (top - 3, left)
    report("BUTTON1_CLICKED", player.find(">"))
    assert (rows.start, cols.start) == (top - 3, left + 3)
    cell = rows.start, cols.visible[-1]
    report("BUTTON3_CLICKED", player.place_of(cell))
    assert (player.game.cursor, player.field.moves) == (cell, (("flag", *cell),))


def test_the_keys_that_only_windows_has(inputs, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    keys = [inputs.key_event(code) for code in (450, 452, 454, 456, 459, 547, 548)]
    assert keys == ["up", "left", "right", "down", "enter", "shift-up", "shift-down"]

"""The cursor that a screen reader follows, and terminals that draw some characters wide."""

import re

import minesweeper as ms
import pytest
from minesweeper._terminal.views.parts import UNICODE
from minesweeper._terminal.widths import is_ambiguous, most_columns
from support.terminal import DOWN, LEFT, RIGHT, UP, EastAsianScreen, Screen, Stream, Terminal


def test_the_cursor_is_on_the_selected_item_of_each_menu(tmp_path):
    with Terminal(tmp_path) as terminal:
        for keys, text in [
            ("", "Play"),
            (DOWN * 2, "Statistics"),
            ("\r", "Level  "),
            ("c", "Clear all the statistics"),
            ("nm" + DOWN * 3 + "\r", "First click"),
            (UP, "ASCII only"),
            ("?", "Open every cell"),
            ("mm\r", "Beginner"),
            (UP + "\r" + DOWN, "Height"),
        ]:
            terminal.send(keys)
            terminal.see_cursor_on(text)
        terminal.point(*terminal.see("Start"))
        terminal.see_cursor_on("Start")
        terminal.resize(5, 20)
        terminal.see_cursor_on("Too small")


@pytest.mark.parametrize("term", ["xterm-256color", "vt100"])
def test_the_cursor_is_on_the_selected_cell(term, tmp_path, field):
    with Terminal(tmp_path, "--seed", 4, TERM=term) as terminal:
        terminal.see("? help")
        terminal.see_cursor_at(*terminal.place_of(4, 4))
        terminal.send(" " + LEFT + DOWN)
        terminal.see_board(str(field))
        place = terminal.place_of(5, 3)
        terminal.see_cursor_at(*place)
        terminal.until(lambda: "0:00" not in terminal.text)
        terminal.see_cursor_at(*place)

        for keys, text in [("p", "Paused"), ("p", "2]"), ("n", "Give up"), ("m", "2]")]:
            terminal.send(keys)
            terminal.see_cursor_on(text)
        terminal.send(LEFT + UP + " ")
        terminal.see("You lost")
        terminal.see_cursor_at(*terminal.place_of(4, 2))
        terminal.send("v" + LEFT)
        terminal.see("1/2")
        terminal.see_cursor_at(*terminal.place_of(4, 4))
        terminal.send(RIGHT * 2)
        terminal.see_cursor_on("Lost: ")


def test_no_symbol_can_be_drawn_wide():
    symbols = "".join("".join(part) for part in UNICODE)
    assert most_columns(symbols) == len(symbols)
    assert most_columns("·●│盤a") == 9


def test_every_screen_is_the_same_where_ambiguous_characters_are_wide(tmp_path):
    with Terminal(tmp_path, size=(16, 50), screen=EastAsianScreen) as terminal:
        usual = Screen(50, 16)
        stream, shown = Stream(usual), 0
        for keys, text in [
            ("", "> Play"),
            ("?", "▾"),
            ("m" + DOWN * 2 + "\r", "c clear"),
            ("m" + DOWN * 3 + "\r", "ASCII only"),
            ("m\r", "Custom"),
            (DOWN * 2 + "\r", "◂"),
            (" x", "◉"),
            ("o", "%"),
            ("p", "Paused"),
        ]:
            terminal.send(keys)
            terminal.see(text)
            stream.feed(terminal.output[shown:])
            shown = len(terminal.output)
            assert terminal.screen.display == usual.display
        assert not is_ambiguous(terminal.output.decode(errors="ignore"))


def test_clicks_hit_their_cells_where_ambiguous_characters_are_wide(tmp_path):
    field = ms.Minefield.expert(seed=4)
    with Terminal(tmp_path, "--level", "expert", "--seed", 4, screen=EastAsianScreen) as terminal:
        terminal.see("? help")
        for kind, *cell in ("reveal", 8, 15), ("flag", 0, 29), ("flag", 15, 0):
            field.play(ms.Move(kind, *cell))
            place = terminal.place_of(*cell, cols=30)
            terminal.click(*place, "left" if kind == "reveal" else "right")
            terminal.see_board(str(field))
            terminal.see_cursor_at(*place)
            assert terminal.style_at(*place).data == (" " if kind == "reveal" else "⚑")


@pytest.mark.parametrize("screen", [Screen, EastAsianScreen])
@pytest.mark.parametrize("word", ["ошибка·é", "盤面が読めない"])
def test_a_message_in_any_language_is_whole_and_leaves_nothing_behind(
    word, screen, tmp_path, field
):
    # Curses sends only what differs, so each error is much like the one before it.
    errors = [f"{word} " * 12 + "first", f"{word} " * 12 + "fires", " ".join(["long" * 11] * 5)]
    source = f"errors = {errors}\ndef act(counts):\n    raise ValueError(errors.pop(0))\n"
    (tmp_path / "broken.py").write_text(source, "utf-8")
    arguments = "--seed", 4, "--start", 4, 4, "--bot", "broken.py:act"
    with Terminal(tmp_path, *arguments, screen=screen) as terminal:

        def without_the_clock():
            return re.sub(r"\d:\d\d", "", terminal.text)

        terminal.see("? help")
        terminal.send(RIGHT)
        terminal.see("(4, 5)")
        terminal.see_cursor_at(*terminal.place_of(4, 5))
        before = without_the_clock()
        for error in errors:
            terminal.send(".")
            terminal.until(lambda error=error: error in " ".join(terminal.text.split()))
            terminal.see_cursor_at(*terminal.place_of(4, 5))
            terminal.see_board(str(field))
        terminal.send("f")
        terminal.until(lambda: without_the_clock() == before)

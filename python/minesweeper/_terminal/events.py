"""Keys and mouse actions, and how a terminal spells them.

ncurses can decode these too, but only as far as the terminal's terminfo entry describes them. For
tmux, screen and macOS, that leaves out the mouse in wide windows, or the wheel.
"""

import re
from typing import Literal, NamedTuple

Button = Literal["left", "middle", "right"]


class Pointer(NamedTuple):
    """The mouse is at this place, and `button` has just gone down there."""

    y: int
    x: int
    button: Button | None = None


class Release(NamedTuple):
    """A button has come up at this place. Not every terminal says which button it was."""

    y: int
    x: int


# A key is its character, or a name such as "up", "enter" or "wheel-down".
Event = str | Pointer | Release

START_MOUSE_REPORTS = "\x1b[?1000h\x1b[?1003h\x1b[?1006h"
STOP_MOUSE_REPORTS = "\x1b[?1006l\x1b[?1003l\x1b[?1000l"

CHARACTERS = {
    " ": "space",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\b": "backspace",
    "\x7f": "backspace",
    "\x1b": "escape",
    "\x03": "interrupt",
    "\x0c": "redraw",
}
# An escape sequence names a key by its last letter, or if that is "~", by its first number.
BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
BY_LETTER |= {"M": "enter", "P": "f1", "Q": "f2", "Z": "backtab"}
BY_NUMBER = {"1": "home", "7": "home", "4": "end", "8": "end", "5": "pageup", "6": "pagedown"}
BY_NUMBER |= {"3": "backspace", "11": "f1", "12": "f2"}

# A mouse report in the new form or the old, a function key of the Linux console, any other escape
# sequence, or a single byte.
TOKEN = re.compile(
    rb"\x1b\[<(?P<mouse>\d{1,5};\d{1,5};\d{1,5})(?P<edge>[Mm])"
    rb"|\x1b\[M(?P<old_mouse>...)"
    rb"|\x1b\[\[(?P<console>[A-E])"
    rb"|\x1b[\[O](?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    rb"|.",
    re.DOTALL,
)
# The start of an escape sequence whose end has yet to arrive.
UNFINISHED = re.compile(rb"\x1b(\[M.{0,2}|\[\[|[\[O][ -?]*)?\Z", re.DOTALL)

BUTTONS: tuple[Button | None, ...] = ("left", "middle", "right", None)
WHEEL = ("wheel-up", "wheel-down", "wheel-left", "wheel-right")
MODIFIER_BITS, MOTION_BIT, WHEEL_BIT, EXTRA_BUTTON_BIT = 4 | 8 | 16, 32, 64, 128


class Decoder:
    """Turns bytes into events, however they are split across reads."""

    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[Event]:
        data, self.pending = self.pending + data, b""
        events = []
        for token in TOKEN.finditer(data):
            if UNFINISHED.match(data, token.start()):
                self.pending = data[token.start() :]
                break
            if (event := event_of(token)) is not None:
                events.append(event)
        return events

    def give_up(self) -> list[Event]:
        """Called when no more bytes have come, so that a lone escape byte was the Escape key."""
        pending, self.pending = self.pending, b""
        return ["escape"] if pending == b"\x1b" else []


def event_of(token: re.Match[bytes]) -> Event | None:
    if token["mouse"]:
        code, x, y = map(int, token["mouse"].split(b";"))
        return mouse_event(code, y - 1, x - 1, is_release=token["edge"] == b"m")
    if token["old_mouse"]:
        code, x, y = (byte - 32 for byte in token["old_mouse"])
        return mouse_event(code, y - 1, x - 1)
    if token["console"]:
        return {b"A": "f1", b"B": "f2"}.get(token["console"])
    if token["final"]:
        number, _, modifier = token["parameters"].decode().partition(";")
        final = token["final"].decode()
        key = BY_NUMBER.get(number) if final == "~" else BY_LETTER.get(final)
        return f"shift-{key}" if modifier and final in "ABCD" else key
    return character_event(token[0].decode("latin-1"))


def character_event(character: str) -> Event | None:
    return CHARACTERS.get(character, character if "!" <= character <= "~" else None)


def mouse_event(code: int, y: int, x: int, *, is_release: bool = False) -> Event | None:
    is_modified = bool(code & MODIFIER_BITS)
    if code < 0 or code & EXTRA_BUTTON_BIT:
        return None
    if code & MOTION_BIT:
        return Pointer(y, x)
    if code & WHEEL_BIT:
        # A modifier key turns the wheel sideways.
        return None if is_release else WHEEL[code & 3 | 2 * is_modified]
    button = BUTTONS[code & 3]
    return Release(y, x) if is_release or button is None else press(y, x, button, is_modified)


def press(y: int, x: int, button: Button, is_modified: bool) -> Pointer:
    """Some terminals keep the right button for their own menu, so a modifier stands in for it."""
    return Pointer(y, x, "right" if button == "left" and is_modified else button)

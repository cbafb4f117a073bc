"""The parts that every view uses: symbols, a frame, and the message and key hints at the foot."""

from typing import NamedTuple

from ..._engine import Cell
from ..canvas import Canvas, Style
from ..screens.base import KeyHint, Message
from ..widths import wrap_to_columns

FAINT, STRONG, SELECTED = Style("faint"), Style("strong"), Style("white", "selected")
MESSAGE_WIDTH = 78
GAP = 2


class Symbols(NamedTuple):
    hidden: str
    flag: str
    wrong_flag: str
    mine: str
    exploded: str
    safe: str
    # Across, down, then the corners in reading order.
    frame: tuple[str, ...]
    # Up, down, left and right.
    arrows: tuple[str, ...]


# Each of these is one column wide in every terminal. The usual solid lines, corners, dots and
# triangles are not; see `widths`.
UNICODE = Symbols("∙", "⚑", "✗", "◉", "✸", "✓", tuple("╌╎╷╷╵╵"), tuple("▴▾◂▸"))
ASCII = Symbols(".", "F", "X", "*", "!", "+", tuple("-|++++"), tuple("^v<>"))


def symbols_of(canvas: Canvas) -> Symbols:
    return ASCII if canvas.is_ascii else UNICODE


def tile(cell: Cell, is_open: bool) -> str:
    """The background of a cell. A faint chequer pattern stands in for grid lines."""
    return ("open" if is_open else "hidden") + ("-odd" if sum(cell) % 2 else "")


class Box(NamedTuple):
    """The inside of a frame."""

    top: int
    left: int
    height: int
    width: int


def draw_frame(canvas: Canvas, box: Box) -> None:
    across, down, *corners = symbols_of(canvas).frame
    top, left, height, width = box
    canvas.put(top - 1, left - 1, corners[0] + across * width + corners[1], FAINT)
    canvas.put(top + height, left - 1, corners[2] + across * width + corners[3], FAINT)
    for y in range(top, top + height):
        canvas.put(y, left - 1, down, FAINT)
        canvas.put(y, left + width, down, FAINT)


def draw_arrows(canvas: Canvas, box: Box, **has_more: bool) -> None:
    """Marks each side of the frame beyond which there is more. A click there scrolls."""
    top, left, height, width = box
    up, down, back, forth = symbols_of(canvas).arrows
    arrows = {
        "up": (top - 1, left + width // 2 - 1, f" {up} "),
        "down": (top + height, left + width // 2 - 1, f" {down} "),
        "left": (top + height // 2, left - 1, back),
        "right": (top + height // 2, left + width, forth),
    }
    for side, is_shown in has_more.items():
        if is_shown:
            canvas.put(*arrows[side], STRONG, f"wheel-{side}")


def lines_of(message: Message, canvas: Canvas) -> list[str]:
    width = min(canvas.width, MESSAGE_WIDTH)
    return [line for part in message.text.splitlines() for line in wrap_to_columns(part, width)]


def draw_foot(canvas: Canvas, top: int, message: Message, hints: list[KeyHint], rows: int) -> None:
    """Draws the message from row `top`, and up to `rows` of key hints at the bottom of the window.

    A message that is too long takes all but one of the hints' rows, and then covers the rows above.
    The message gets the terminal's cursor if it is a question, or if nothing else has the cursor.
    """
    lines = lines_of(message, canvas)
    top = max(min(top, canvas.height - 1 - len(lines)), 0)
    for y, line in enumerate(lines, top):
        canvas.put(y, 0, " " * canvas.width)
        x = canvas.centre(y, line, Style(message.tone))
        if y == top and (message.is_question or canvas.cursor is None):
            canvas.cursor = y, x
    room = min(rows, canvas.height - top - len(lines))
    hint_rows = arrange(hints, canvas.width, room)
    for y, row in enumerate(hint_rows, canvas.height - len(hint_rows)):
        x = (canvas.width - width_of(row)) // 2
        for hint in row:
            key, width = name_of(hint.key), width_of([hint])
            is_lit = canvas.is_under_pointer(y, x, width)
            canvas.put(y, x, f"{key} {hint.action}", SELECTED if is_lit else FAINT, hint.key)
            canvas.put(y, x, key, SELECTED if is_lit else Style("key"))
            x += width + GAP


def arrange(hints: list[KeyHint], width: int, most_rows: int) -> list[list[KeyHint]]:
    """Puts the hints in rows. If some must go, the last one stays, as it leads to the help."""
    while hints:
        rows: list[list[KeyHint]] = []
        for hint in hints:
            if not rows or width_of([*rows[-1], hint]) >= width:
                rows.append([])
            rows[-1].append(hint)
        if len(rows) <= most_rows:
            return rows
        hints = hints[:-2] + hints[-1:] if len(hints) > 1 else []
    return []


def name_of(key: str) -> str:
    return "esc" if key == "escape" else key


def width_of(hints: list[KeyHint]) -> int:
    return sum(len(name_of(key)) + 1 + len(action) + GAP for key, action in hints) - GAP

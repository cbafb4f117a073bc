"""A board, under its counters."""

import minesweeper as ms

from ..canvas import Canvas, Style
from ..rules import Cell
from ..screens.base import Message
from ..screens.board import BoardScreen, Scene
from .parts import (
    FAINT,
    STRONG,
    Box,
    Symbols,
    draw_arrows,
    draw_foot,
    draw_frame,
    symbols_of,
    tile,
)

# The counters and the frame; then the least and the most that the foot takes.
TRIMMINGS = 3
SHORT_FOOT, TALL_FOOT = 2, 5
LEAST_HEADING_WIDTH = 26


def draw(screen: BoardScreen, message: Message, canvas: Canvas) -> None:
    scene = screen.scene()
    field = scene.field
    cell_width = 3 if 3 * field.cols + 2 <= canvas.width else 2
    room = canvas.height - TRIMMINGS
    foot = SHORT_FOOT if field.rows + SHORT_FOOT <= room or canvas.height < 20 else TALL_FOOT
    # Narrow cells have their padding on the right, so the first needs a column on its left.
    gutter = 3 - cell_width
    screen.fit(room - foot, (canvas.width - 2 - gutter) // cell_width, scene.cursor)
    rows, cols = screen.rows, screen.cols
    width = cols.length * cell_width + gutter
    top = 2 + max(room - TALL_FOOT - rows.length, 0) // 2
    box = Box(top, (canvas.width - width) // 2, rows.length, width)

    draw_heading(canvas, box, scene)
    draw_frame(canvas, box)
    if scene.is_covered:
        for y in range(top, top + box.height):
            canvas.put(y, box.left, " " * width, target="p")
        canvas.centre(top + (box.height - 1) // 2, "Paused", STRONG)
    else:
        draw_cells(canvas, box, scene, rows.visible, cols.visible, cell_width)
        draw_arrows(
            canvas,
            box,
            up=rows.start > 0,
            down=rows.visible.stop < rows.total,
            left=cols.start > 0,
            right=cols.visible.stop < cols.total,
        )
    draw_foot(canvas, top + box.height + 1, message, screen.key_hints(), rows=2)


def draw_heading(canvas: Canvas, box: Box, scene: Scene) -> None:
    field, y = scene.field, box.top - 2
    mines_left = f" {0 if field.status is ms.Status.WON else field.mines_left}"
    beside_title = 2 * (max(len(mines_left) + 1, len(scene.counter)) + 1)
    width = min(max(box.width, LEAST_HEADING_WIDTH, len(scene.title) + beside_title), canvas.width)
    left = (canvas.width - width) // 2
    canvas.put(y, left, symbols_of(canvas).flag, Style("bad"))
    canvas.put(y, left + 1, mines_left, STRONG)
    canvas.put(y, left + width - len(scene.counter), scene.counter, STRONG)
    canvas.centre(y, scene.title[: max(width - beside_title, 0)], FAINT)


def draw_cells(
    canvas: Canvas, box: Box, scene: Scene, rows: range, cols: range, cell_width: int
) -> None:
    """Every symbol has a blank on either side, though narrow cells share them."""
    symbols, field = symbols_of(canvas), scene.field
    mines = field.peek_mines() if field.done or scene.shows_mines else None
    for y, row in enumerate(rows, box.top):
        for index, col in enumerate(cols):
            cell, x = (row, col), box.left + index * cell_width
            symbol, style = look_of(
                scene, cell, symbols, None if mines is None else bool(mines[cell])
            )
            if cell_width == 3 or index == 0:
                canvas.put(y, x, f" {symbol} ", style, cell)
            else:
                canvas.put(y, x + 1, f"{symbol} ", style, cell)
            if cell == scene.cursor:
                bracket = Style("white" if style.paper == "exploded" else "black", style.paper)
                canvas.put(y, x, "[", bracket)
                canvas.put(y, x + 2, "]", bracket)


def look_of(scene: Scene, cell: Cell, symbols: Symbols, is_mine: bool | None) -> tuple[str, Style]:
    """`is_mine` is None while that is a secret."""
    field = scene.field
    if cell == field.exploded:
        return symbols.exploded, Style("white", "exploded")
    count = int(field.counts[cell])
    if count >= 0:
        symbol, ink = str(count or " "), str(count or "black")
    elif field.flagged[cell] or field.status is ms.Status.WON:
        symbol, ink = symbols.wrong_flag if is_mine is False else symbols.flag, "flag"
    elif is_mine:
        symbol, ink = symbols.mine, "black"
    elif cell in scene.question_marks:
        symbol, ink = "?", "black"
    else:
        symbol, ink = symbols.hidden, "hidden"
    return symbol, Style(ink, "cursor" if cell == scene.cursor else tile(cell, count >= 0))

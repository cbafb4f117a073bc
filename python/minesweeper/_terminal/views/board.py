"""A board, under its counters."""

import minesweeper as ms

from ..canvas import Canvas, Style
from ..screens.base import Message
from ..screens.board import BoardScreen, Scene
from .cells import draw_cells
from .parts import (
    FAINT,
    STRONG,
    Box,
    draw_arrows,
    draw_foot,
    draw_frame,
    symbols_of,
)

# The counters and the frame; then the least and the most that the foot takes.
TRIMMINGS = 3
SHORT_FOOT, TALL_FOOT = 2, 5
LEAST_HEADING_WIDTH = 26


def lay_out(screen: BoardScreen, scene: Scene, canvas: Canvas) -> tuple[Box, int]:
    """Where the cells go, and how wide each is."""
    field = scene.field
    cell_width = 3 if 3 * field.cols + 2 <= canvas.width else 2
    room = canvas.height - TRIMMINGS
    foot = SHORT_FOOT if field.rows + SHORT_FOOT <= room or canvas.height < 20 else TALL_FOOT
    # Narrow cells have their padding on the right, so the first needs a column on its left.
    gutter = 3 - cell_width
    screen.fit(room - foot, (canvas.width - 2 - gutter) // cell_width, scene.cursor)
    height, width = screen.rows.length, screen.cols.length * cell_width + gutter
    top = 2 + max(room - TALL_FOOT - height, 0) // 2
    return Box(top, (canvas.width - width) // 2, height, width), cell_width


def draw_counters(screen: BoardScreen, canvas: Canvas) -> None:
    scene = screen.scene()
    draw_heading(canvas, lay_out(screen, scene, canvas)[0], scene)


def draw(screen: BoardScreen, message: Message, canvas: Canvas) -> None:
    scene = screen.scene()
    box, cell_width = lay_out(screen, scene, canvas)
    rows, cols, top = screen.rows, screen.cols, box.top
    draw_heading(canvas, box, scene)
    draw_frame(canvas, box)
    if scene.is_covered:
        for y in range(top, top + box.height):
            canvas.put(y, box.left, " " * box.width, target="p")
        canvas.centre(top + (box.height - 1) // 2, "Paused", STRONG)
    else:
        draw_cells(canvas, box, scene, rows.visible, cols.visible, cell_width)
        draw_coordinates(canvas, box, scene)
        draw_arrows(
            canvas,
            box,
            up=rows.start > 0,
            down=rows.visible.stop < rows.total,
            left=cols.start > 0,
            right=cols.visible.stop < cols.total,
        )
    draw_foot(canvas, top + box.height + 1, message, screen.key_hints(), rows=2)


def draw_coordinates(canvas: Canvas, box: Box, scene: Scene) -> None:
    """The cursor's row and column, since hints and replays name cells by them."""
    label = f" {scene.cursor} "
    if scene.cursor and len(label) + 2 <= box.width // 2:
        canvas.put(box.top + box.height, box.left + box.width - len(label), label, FAINT)


def draw_heading(canvas: Canvas, box: Box, scene: Scene) -> None:
    field, y = scene.field, box.top - 2
    mines_left = f" {0 if field.status is ms.Status.WON else field.mines_left}"
    beside_title = 2 * (max(len(mines_left) + 1, len(scene.counter)) + 1)
    width = min(max(box.width, LEAST_HEADING_WIDTH, len(scene.title) + beside_title), canvas.width)
    left = (canvas.width - width) // 2
    canvas.put(y, 0, " " * canvas.width)
    canvas.put(y, left, symbols_of(canvas).flag, Style("bad"))
    canvas.put(y, left + 1, mines_left, STRONG)
    canvas.put(y, left + width - len(scene.counter), scene.counter, STRONG)
    canvas.centre(y, scene.title[: max(width - beside_title, 0)], FAINT)

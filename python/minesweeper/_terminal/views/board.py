"""A board, with its labels and under its counters."""

import minesweeper._engine as ms

from ..canvas import Canvas, Style
from ..screens.base import Message
from ..screens.board import BoardScreen, Scene
from .cells import draw_cells
from .parts import (
    FAINT,
    MESSAGE_WIDTH,
    STRONG,
    Box,
    draw_arrows,
    draw_foot,
    draw_frame,
    lines_of,
    symbols_of,
)

# The rows that the counters and the frame take.
FIXED_ROWS = 3
# The rows kept under the board for the message and the key hints: the least, and the usual.
SHORT_FOOT, TALL_FOOT = 2, 5
LEAST_HEADING_WIDTH = 26


def lay_out(screen: BoardScreen, scene: Scene, canvas: Canvas) -> tuple[Box, int]:
    """Returns the box that the cells go in, and the width of one cell."""
    field = scene.field
    # Odds need wide cells, or they would run together, even if the board must then scroll.
    cell_width = 3 if 3 * field.cols + 2 <= canvas.width or scene.odds is not None else 2
    room = canvas.height - FIXED_ROWS
    foot = SHORT_FOOT if field.rows + SHORT_FOOT <= room or canvas.height < 20 else TALL_FOOT
    if field.done:
        # A long last message makes the board scroll, so that it covers none of the cells.
        foot = max(foot, min(len(lines_of(screen.message, canvas)) + 1, room - 1))
    # Narrow cells have their padding on the right, so the first needs a column on its left.
    gutter = 3 - cell_width
    inside = canvas.width - 2 - gutter
    # The rows' labels are left out only if that lets every column be seen.
    margin = len(str(field.rows - 1))
    if inside - margin < field.cols * cell_width <= inside:
        margin = 0
    screen.fit(room - foot, (inside - margin) // cell_width, scene.cursor)
    height, width = screen.rows.length, screen.cols.length * cell_width + gutter
    top = 2 + min(max(room - TALL_FOOT - height, 0) // 2, room - foot - height)
    return Box(top, max((canvas.width - width) // 2, margin + 1), height, width), cell_width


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
        middle = top + (box.height - 1) // 2
        canvas.cursor = middle, canvas.centre(middle, "Paused", STRONG)
    else:
        draw_cells(canvas, box, scene, rows.visible, cols.visible, cell_width)
        draw_row_labels(canvas, box, scene, rows.visible)
        draw_column_labels(canvas, box, scene, cols.visible, cell_width, has_arrow=rows.start > 0)
        draw_coordinates(canvas, box, scene)
        draw_arrows(
            canvas,
            box,
            up=rows.start > 0,
            down=rows.visible.stop < rows.total,
            left=cols.start > 0,
            right=cols.visible.stop < cols.total,
        )
    foot = top + box.height + 1
    screen.message_room = canvas.height - 1 - foot, min(canvas.width, MESSAGE_WIDTH)
    draw_foot(canvas, foot, message, screen.key_hints(), rows=2)


def draw_row_labels(canvas: Canvas, box: Box, scene: Scene, rows: range) -> None:
    if len(str(rows[-1])) < box.left:
        for y, row in enumerate(rows, box.top):
            style = STRONG if scene.cursor and row == scene.cursor[0] else FAINT
            canvas.put(y, box.left - 1 - len(str(row)), str(row), style)


def draw_column_labels(
    canvas: Canvas, box: Box, scene: Scene, cols: range, cell_width: int, *, has_arrow: bool
) -> None:
    """The labels replace the frame's top edge. Some are left out if they would run together."""
    step = next(step for step in (1, 2, 5) if len(str(cols[-1])) < step * cell_width)
    canvas.put(box.top - 1, box.left, " " * box.width)
    for index, col in enumerate(cols):
        # The last digit stands over the cell's symbol.
        end = index * cell_width + 2
        start = end - len(str(col))
        is_under_arrow = has_arrow and start <= box.width // 2 + 1 and end >= box.width // 2
        if col % step == 0 and start >= 0 and not is_under_arrow:
            style = STRONG if scene.cursor and col == scene.cursor[1] else FAINT
            canvas.put(box.top - 1, box.left + start, str(col), style)


def draw_coordinates(canvas: Canvas, box: Box, scene: Scene) -> None:
    """Shows the cursor's row and column, since hints and replays name cells by them."""
    label = f" {scene.cursor} "
    if scene.cursor and len(label) + 2 <= box.width // 2:
        canvas.put(box.top + box.height, box.left + box.width - len(label), label, FAINT)


def draw_heading(canvas: Canvas, box: Box, scene: Scene) -> None:
    field, y = scene.field, box.top - 2
    mines_left = f" {0 if field.status is ms.Status.WON else field.mines_left}"
    beside_title = 2 * (max(len(mines_left) + 1, len(scene.counter)) + 2)
    title = f"{scene.title}, seed {scene.seed}"
    if scene.seed is None or len(title) + beside_title > canvas.width:
        title = scene.title  # Part of a seed would mislead.
    width = min(max(box.width, LEAST_HEADING_WIDTH, len(title) + beside_title), canvas.width)
    left = (canvas.width - width) // 2
    canvas.put(y, 0, " " * canvas.width)
    canvas.put(y, left, symbols_of(canvas).flag, Style("bad"))
    canvas.put(y, left + 1, mines_left, STRONG)
    canvas.put(y, left + width - len(scene.counter), scene.counter, STRONG)
    canvas.centre(y, title[: max(width - beside_title, 0)], FAINT)

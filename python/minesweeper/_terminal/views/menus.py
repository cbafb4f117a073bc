"""Menus and pages of text."""

import textwrap

from ..canvas import PLAIN, Canvas, Style
from ..screens.base import Message
from ..screens.menus import MainMenu, Menu
from ..screens.pages import Page
from .parts import (
    FAINT,
    SELECTED,
    STRONG,
    Box,
    draw_arrows,
    draw_foot,
    draw_frame,
    symbols_of,
    tile,
)

MENU_WIDTH = 44
# The rows that the title, the frame, a message and the key hints take.
FIXED_ROWS = 5
BANNER = ("..F1  1F.", "..21  12.")


def draw_menu(menu: Menu, message: Message, canvas: Canvas) -> None:
    items = menu.items()
    height, width = min(len(items), canvas.height - FIXED_ROWS), min(MENU_WIDTH, canvas.width - 2)
    menu.fit(height)
    top = 2 + (canvas.height - FIXED_ROWS - height) // 2
    box = Box(top, (canvas.width - width) // 2, height, width)
    if isinstance(menu, MainMenu) and top >= 6:
        draw_banner(canvas, top - 3 - len(BANNER))
    canvas.centre(top - 2, menu.title, STRONG)
    draw_frame(canvas, box)
    draw_arrows(canvas, box, up=menu.top > 0, down=menu.top + height < len(items))
    for y, index in enumerate(range(menu.top, menu.top + height), top):
        item, is_selected = items[index], index == menu.selected
        label = f" {'>' if is_selected else ' '} {item.label}"
        style = SELECTED if is_selected else PLAIN if item.choose else FAINT
        canvas.put(y, box.left, label.ljust(width), style, index)
        if is_selected:
            canvas.cursor = y, box.left + len(label) - len(item.label)
        if len(label) + len(item.detail) + 3 <= width:
            canvas.put(y, box.left + width - 2 - len(item.detail), item.detail, style)
    message = message if message.text else Message(items[menu.selected].note)
    draw_foot(canvas, top + height + 1, message, menu.key_hints(), rows=1)


def draw_banner(canvas: Canvas, top: int) -> None:
    symbols = symbols_of(canvas)
    looks = {".": (symbols.hidden, "hidden"), "F": (symbols.flag, "flag"), " ": (" ", "black")}
    for y, row in enumerate(BANNER, top):
        left = (canvas.width - 3 * len(row)) // 2
        for col, cell in enumerate(row):
            symbol, ink = looks.get(cell, (cell, cell))
            paper = tile((y, col), is_open=cell not in ".F")
            canvas.put(y, left + 3 * col, f" {symbol} ", Style(ink, paper))


def draw_page(page: Page, message: Message, canvas: Canvas) -> None:
    width = min(max(map(len, page.lines)), canvas.width - 4)
    lines = [part for line in page.lines for part in textwrap.wrap(line, width) or [""]]
    height = min(len(lines), canvas.height - FIXED_ROWS)
    page.fit(height, len(lines))
    top = 2 + (canvas.height - FIXED_ROWS - height) // 2
    box = Box(top, (canvas.width - width - 2) // 2, height, width + 2)
    canvas.centre(top - 2, page.title, STRONG)
    draw_frame(canvas, box)
    draw_arrows(canvas, box, up=page.top > 0, down=page.top + height < len(lines))
    for y, line in enumerate(lines[page.top : page.top + height], top):
        canvas.put(y, box.left + 1, line)
    canvas.cursor = top, box.left + 1
    draw_foot(canvas, top + height + 1, message, page.key_hints(), rows=1)

"""Draws each screen on a canvas. All that a view tells a screen is how much room it has."""

import textwrap

from ..canvas import Canvas
from ..screens.base import ScreenStack
from ..screens.board import BoardScreen
from ..screens.menus import Menu
from ..screens.pages import Page
from . import board, menus

LEAST_HEIGHT, LEAST_WIDTH = 10, 28


def fits(height: int, width: int) -> bool:
    return height >= LEAST_HEIGHT and width >= LEAST_WIDTH


def draw(stack: ScreenStack, canvas: Canvas) -> None:
    if not fits(canvas.height, canvas.width):
        notice = f"Too small: the window must be {LEAST_WIDTH}x{LEAST_HEIGHT} or more."
        for y, line in enumerate(textwrap.wrap(notice, max(canvas.width, 1))):
            canvas.put(y, 0, line)
        return
    session, screen = stack.session, stack.screens[-1]
    message = screen.message
    if notices := session.notices[session.notices_seen :]:
        message = message._replace(text=" ".join([message.text, *notices]).strip(), tone="bad")
    if isinstance(screen, BoardScreen):
        board.draw(screen, message, canvas)
    elif isinstance(screen, Menu):
        menus.draw_menu(screen, message, canvas)
    elif isinstance(screen, Page):
        menus.draw_page(screen, message, canvas)


def draw_clock(stack: ScreenStack, canvas: Canvas) -> None:
    """Draws only the line with the clock, which is all that changes while nothing happens."""
    if isinstance(screen := stack.screens[-1], BoardScreen) and fits(canvas.height, canvas.width):
        board.draw_counters(screen, canvas)

"""Takes docs/images/terminal.png from the real program. Needs Pillow and DejaVu Sans Mono.

Run `python -m support.terminal_picture` in tests/.
"""

import tempfile
from pathlib import Path

import minesweeper as ms
from minesweeper._play.hints import advise
from PIL import Image, ImageDraw, ImageFont

from support.paths import ROOT
from support.terminal import Terminal

PICTURE = ROOT / "docs" / "images" / "terminal.png"
SEED = 7
FONT_SIZE, WIDTH, HEIGHT, MARGIN = 25, 15, 29, 16
INK, PAPER = "#d8dee9", "#1b1f27"


def play(terminal):
    """Plays well into the game, and stops at a hint whose second step rests on two numbers."""
    field, cursor = ms.Minefield.expert(seed=SEED), (8, 15)
    field.reveal(*cursor)
    terminal.see("? help")
    terminal.send(" ")
    while len(field.moves) < 80 or not is_telling(advise(field, "hint", cursor)):
        cursor, is_mine, *_ = field.position.hint(field.flagged)
        field.play(ms.Move("flag" if is_mine else "reveal", *cursor))
        terminal.click(*terminal.place_of(*cursor, 30), "right" if is_mine else "left")
        while terminal.read(0.3):
            pass
    terminal.send("tt")
    while terminal.read(0.3):
        pass


def is_telling(steps):
    return len(steps) > 1 and len(steps[1].because) == 2


def paint(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{w}.ttf", FONT_SIZE) for w in ("", "-Bold")]
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    draw = ImageDraw.Draw(image := Image.new("RGB", size, PAPER))
    cells = [
        (MARGIN + col * WIDTH, MARGIN + row * HEIGHT, screen.buffer[row][col])
        for row in range(screen.lines)
        for col in range(screen.columns)
    ]
    for x, y, cell in cells:
        if cell.bg != "default":
            draw.rectangle([x, y, x + WIDTH - 1, y + HEIGHT - 1], f"#{cell.bg}")
    for x, y, cell in cells:
        ink = INK if cell.fg == "default" else f"#{cell.fg}"
        draw.text((x, y), cell.data, ink, fonts[cell.bold])
        if cell.underscore:
            draw.line([x, y + HEIGHT - 3, x + WIDTH - 1, y + HEIGHT - 3], ink, 2)
    return image


if __name__ == "__main__":
    arguments = "--level", "expert", "--seed", SEED
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(Path(home), *arguments, size=(27, 98)) as terminal,
    ):
        play(terminal)
        paint(terminal.screen).save(PICTURE, optimize=True)

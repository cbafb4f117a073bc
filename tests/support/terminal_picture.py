"""Takes docs/images/terminal.png from the real program. Needs Pillow and DejaVu Sans Mono."""

import tempfile
from pathlib import Path

import minesweeper as ms
from PIL import Image, ImageDraw, ImageFont

from support.paths import ROOT
from support.terminal import Terminal

PICTURE = ROOT / "docs" / "images" / "terminal.png"
SEED = 7
FONT_SIZE, WIDTH, HEIGHT, MARGIN = 25, 15, 29, 16
INK, PAPER = "#d8dee9", "#1b1f27"


def play(terminal):
    """Follows the hints until one, well into the game, rests on two numbers."""
    field = ms.Minefield.expert(seed=SEED)
    field.reveal(8, 15)
    terminal.see("? help")
    terminal.send(" ")
    while len((hint := field.position.hint(field.flagged)).because) != 2 or len(field.moves) < 90:
        field.play(ms.Move("flag" if hint.is_mine else "reveal", *hint.cell))
        terminal.click(*terminal.place_of(*hint.cell, 30), "right" if hint.is_mine else "left")
        while terminal.read(0.5):
            pass
    terminal.send("t")
    terminal.see(hint.text[:30])
    while terminal.read(0.2):
        pass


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
        Terminal(Path(home), *arguments, size=(24, 94)) as terminal,
    ):
        play(terminal)
        paint(terminal.screen).save(PICTURE, optimize=True)

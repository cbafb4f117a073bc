"""Takes the pictures of docs/guides/pictures.md. Run it after a change of looks:

PYTHONPATH=tests python tests/integrations/notebooks/screenshots.py
"""

import os
import tempfile
from pathlib import Path

from hosting import chromium
from lab import open_notebook, server
from player import Player
from playwright.sync_api import expect
from support.pages import DOCS, light_python, run_block

IMAGES = DOCS / "images"

# An expert game, played until a hint late in it needs more than one number.
LATE_IN_A_GAME = """
import minesweeper as ms

field = ms.Minefield.expert(seed=5)
field.reveal(8, 15)
while len((hint := field.position.hint(field.flagged)).because) == 1 or field.mines_left > 55:
    (field.flag if hint.is_mine else field.reveal)(*hint.cell)
ms.display.widget(field)
"""
# A beginner game with one lucky click, and one that was not.
LOST_GAME = """
field = ms.Minefield.beginner(seed=4)
for cell in (4, 4), (8, 0), (6, 6):
    field.reveal(*cell)
ms.display.widget(field)
"""


def draw_figures():
    """Runs the guide's examples, which save the pictures that it shows."""
    os.chdir(IMAGES)
    variables = {}
    for block in light_python("guides/pictures.md"):
        run_block(block, variables)


def photograph(player, name):
    page = player.root.page
    page.mouse.move(0, 0)
    box = player.root.bounding_box()
    width = player.root.locator(".ms-frame").bounding_box()["width"]
    clip = {"x": box["x"] - 6, "y": box["y"], "width": width + 12, "height": box["height"]}
    page.screenshot(path=IMAGES / f"widget-{name}.png", clip=clip)


def photograph_widgets(notebook):
    player = Player(notebook.page)
    notebook.run(LATE_IN_A_GAME)
    player.cell(9, 9).click(button="middle")
    player.button("Hint").click()
    for _ in range(4):
        player.button("Next step").click()
    expect(player.progress).to_contain_text("Part 5 of 5")
    photograph(player, "light")

    notebook.run(LOST_GAME)
    expect(player.verdict).to_be_visible()
    photograph(player, "loss")


if __name__ == "__main__":
    draw_figures()
    with (
        tempfile.TemporaryDirectory() as folder,
        server(home := Path(folder)) as url_of,
        chromium() as browser,
        open_notebook(browser, home, url_of, "JupyterLab", device_scale_factor=1.5) as notebook,
    ):
        photograph_widgets(notebook)

"""Takes the pictures of docs/notebooks.md from the real thing. Run it after a change of looks."""

import tempfile
from pathlib import Path

import minesweeper as ms
from hosting import chromium
from lab import open_notebook, server
from playwright.sync_api import expect

IMAGES = Path(__file__).parents[3] / "docs" / "images"

# An expert game, played until a hint late in it needs more than one number.
CELL = """
import minesweeper as ms

field = ms.Minefield.expert(seed=5)
field.reveal(8, 15)
while len((hint := field.position.hint(field.flagged)).because) == 1 or field.mines_left > 55:
    (field.flag if hint.is_mine else field.reveal)(*hint.cell)
ms.display.widget(field)
"""


def draw_svg():
    field = ms.Minefield.beginner(seed=4)
    field.reveal(4, 4)
    markup = ms.display.svg(field, heat=field.position.probabilities(), hint=field.position.hint())
    (IMAGES / "heat-and-hint.svg").write_text(markup + "\n", "utf-8")


def photograph_widget(notebook):
    output = notebook.run(CELL)
    output.get_by_role("gridcell", name="row 9, column 9:").focus()
    output.get_by_role("button", name="Hint").click()
    expect(output.locator(".ms-message")).not_to_be_empty()
    for theme in "light", "dark":
        notebook.set_theme(f"JupyterLab {theme.title()}")
        if theme == "dark":
            output.get_by_role("button", name="Probabilities").click()
            expect(output.locator("[data-tile=hidden]")).to_have_count(0)
        notebook.page.mouse.move(0, 0)
        box = output.locator(".ms-widget").bounding_box()
        width = output.locator(".ms-frame").bounding_box()["width"]
        clip = {"x": box["x"] - 6, "y": box["y"], "width": width + 12, "height": box["height"]}
        notebook.page.screenshot(path=IMAGES / f"widget-{theme}.png", clip=clip)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    draw_svg()
    with (
        tempfile.TemporaryDirectory() as folder,
        server(home := Path(folder)) as url_of,
        chromium() as browser,
        open_notebook(browser, home, url_of, "JupyterLab", device_scale_factor=1.5) as notebook,
    ):
        photograph_widget(notebook)

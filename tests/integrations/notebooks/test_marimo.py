"""Pictures and the widget in a real marimo editor, which has none of IPython's hooks."""

import os
import re
import secrets

import pytest
from hosting import new_page, serving
from player import Player
from playwright.sync_api import expect

NOTEBOOK = """
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    import minesweeper as ms

    field = ms.Minefield.beginner(seed=4)
    ms.display.widget(field)
    return field, mo, ms


@app.cell
def _(mo):
    move = mo.ui.run_button(label="Move from a cell")
    move
    return (move,)


@app.cell
def _(field, move):
    if move.value:
        field.flag(8, 8)
        print("moves:", *(f"{kind} {row} {col};" for kind, row, col in field.moves))
    return
"""
PICTURES = [
    "ms.Minefield(2, 7, 1)",
    "ms.Minefield(3, 7, 1).position",
    "ms.MinefieldBatch(2)",
    "ms.display.svg(ms.Minefield(4, 7, 1))",
]
CELL = "\n\n@app.cell\ndef _(ms):\n    {}\n    return\n"


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    home, token = tmp_path_factory.mktemp("marimo"), secrets.token_hex()
    (home / "play.py").write_text(NOTEBOOK + "".join(map(CELL.format, PICTURES)))
    folders = "HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"
    environment = {**os.environ, **dict.fromkeys(folders, str(home))}
    command = ["marimo", "edit", "play.py", "--headless", "--no-sandbox", "--skip-update-check"]
    command += ["--host=127.0.0.1", f"--token-password={token}"]
    command += ["--config=runtime.auto_instantiate=true"]
    with serving(command, home, environment, ready=token), new_page(browser) as page:
        [port] = re.findall(r"http://\S+:(\d+)", (home / "server.log").read_text())
        page.goto(f"http://127.0.0.1:{port}/?access_token={token}")
        yield page


def test_the_keyboard_plays_and_a_move_from_a_cell_is_drawn(page):
    player = Player(page)
    player.loses_and_undoes_by_keys()
    page.get_by_role("button", name="Move from a cell").click()
    player.sees(8, 8, "flagged")
    expect(page.get_by_text("moves: reveal 4 4; flag 4 8; flag 8 8;")).to_be_attached()
    expect(page.locator(".marimo-cell")).to_have_count(3 + len(PICTURES))


def test_a_board_on_a_cells_last_line_is_a_picture(page):
    for index in range(3, 3 + len(PICTURES)):
        picture = page.locator(".marimo-cell").nth(index).locator("svg[role=img]")
        expect(picture.locator("title")).to_contain_text("Minesweeper")

"""A real marimo editor on loopback, with a notebook whose game can be started over."""

import contextlib
import os
import re
import secrets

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

    again = mo.ui.button(label="Start over")
    move = mo.ui.run_button(label="Move from a cell")
    mo.hstack([again, move])
    return again, move, ms


@app.cell
def _(again, ms):
    again
    field = ms.Minefield.beginner(seed=4)
    ms.display.widget(field)
    return (field,)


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


@contextlib.contextmanager
def open_editor(browser, home):
    token = secrets.token_hex()
    (home / "play.py").write_text(NOTEBOOK + "".join(map(CELL.format, PICTURES)))
    folders = "HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"
    environment = {**os.environ, **dict.fromkeys(folders, str(home))}
    command = ["marimo", "edit", "play.py", "--headless", "--no-sandbox", "--skip-update-check"]
    command += ["--host=127.0.0.1", f"--token-password={token}"]
    command += ["--config=runtime.auto_instantiate=true"]
    with (
        serving(command, home, environment, ready=token),
        new_page(browser, has_touch=True) as page,
    ):
        [port] = re.findall(r"http://\S+:(\d+)", (home / "server.log").read_text())
        page.goto(f"http://127.0.0.1:{port}/?access_token={token}")
        yield page


def start(page):
    """Starts a new widget on the beginner game of seed 4."""
    player = Player(page)
    player.root.evaluate("root => root.classList.add('old')")
    page.get_by_role("button", name="Start over").click()
    expect(page.locator(".ms-widget:not(.old)")).to_be_visible()
    return player

"""Watching a policy in JupyterLab, by real clicks."""

import re

from player import Player
from playwright.sync_api import expect
from support.pages import python_under

CELL = """\
import minesweeper as ms, numpy as np
field = ms.Minefield.intermediate(seed=4, no_guess=True)
field.reveal(8, 8)
def policy(boards, mines):
    assert len(field.moves) != 3, "<b>tired</b>"
    return np.where(boards < 0, ms.probabilities(boards, mines), 2).reshape(1, -1).argmin(axis=1)
ms.display.widget(field, policy, heat=lambda counts: np.indices(counts.shape)[0] + 2)"""


def test_a_policy_steps_fails_plays_on_and_is_taken_over(notebooks):
    notebook = notebooks("JupyterLab")
    notebook.run(CELL)
    player = Player(notebook.page)
    words, play_on = player.root.locator(".ms-policy-words"), player.button("Play on")
    ringed = player.root.locator('[data-mark="next-move"]')
    expect(words).to_contain_text("which is safe. The colours run from 2 to 17.")
    expect(ringed).to_have_accessible_name(re.compile(r"hidden, heat \d+, the next move"))
    player.button("Next move").click()
    expect(player.slider).to_have_value("2")

    play_on.click()
    expect(words).to_contain_text("The policy failed: AssertionError: <b>tired</b>.")
    expect(play_on).to_have_attribute("aria-pressed", "false")
    expect(player.slider).to_have_value("3")

    hidden = player.root.locator('[role=gridcell][aria-label*=": hidden"]').last
    hidden.click(button="right")
    player.button("Next move").click()
    expect(player.slider).to_have_value("5")
    play_on.click()
    expect(play_on).to_have_attribute("aria-pressed", "true")
    hidden.click(button="right")
    expect(play_on).to_have_attribute("aria-pressed", "false")
    expect(player.headline).to_be_empty()
    play_on.click()
    expect(player.headline).to_have_text("You won", timeout=180_000)
    expect(play_on).to_have_attribute("aria-pressed", "false")


def test_the_manuals_widgets(notebooks):
    notebook = notebooks("JupyterLab")
    player = Player(notebook.page)
    [game] = python_under("guides/pictures.md", "Play in a notebook")
    [watched] = python_under("guides/pictures.md", "Watch a policy in a notebook")
    notebook.run(f"import minesweeper as ms\n{game.code}")
    expect(player.root.get_by_role("gridcell")).to_have_count(16 * 30)
    notebook.run(watched.code)
    player.button("Next move").click()
    expect(player.slider).to_have_value("1")

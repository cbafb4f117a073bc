"""Every control in JupyterLab, Notebook 7 and marimo, by real clicks, taps and keys.

Playwright's `fill` and `select_option` send neither clicks nor keys, so no test may use them.
"""

import marimo_host
import pytest
from lab import PATHS
from player import start
from playwright.sync_api import expect


@pytest.fixture(params=[*PATHS, "marimo"])
def player(request):
    if request.param == "marimo":
        return marimo_host.start(request.getfixturevalue("marimo"))
    return start(request.getfixturevalue("notebooks")(request.param))


def test_the_level_list_and_the_size_boxes(player):
    player.pick_level("Intermediate")
    expect(player.cells).to_have_count(256)
    expect(player.cell(0, 0)).to_be_focused()
    player.keyboard.press("h")
    expect(player.message).to_contain_text("first click")
    # Nothing is cut off: the widget ends inside its notebook cell.
    holder = player.root.page.locator(".jp-Cell, .marimo-cell").filter(has=player.root)
    inner, outer = player.root.bounding_box(), holder.bounding_box()
    assert inner["y"] + inner["height"] <= outer["y"] + outer["height"]

    player.pick_level("Custom")
    player.box("Rows").click(click_count=3, position={"x": 8, "y": 8})
    player.press("4", "Tab", "5", "Tab", "5", "0", "Enter")
    expect(player.message).to_contain_text("at most 11")
    expect(player.box("Mines")).to_be_focused()
    player.press("Control+a", "3", "Enter")
    expect(player.cells).to_have_count(20)
    player.press("ArrowDown", "f")
    player.sees(1, 0, "flagged")

    # After a refused size, New game starts a game of the size that is being played.
    player.box("Mines").click(click_count=3, position={"x": 8, "y": 8})
    player.press("9", "9")
    player.button("Start").click()
    expect(player.message).to_contain_text("at most 11")
    player.button("New game").click()
    player.sees(1, 0, "hidden")
    expect(player.message).to_be_empty()
    expect(player.box("Mines")).to_have_value("3")


def test_tab_reaches_every_control_and_a_key_works_each(player):
    def tab_to(control, *keys):
        player.press("Tab")
        expect(control).to_be_focused()
        player.press(*keys)

    player.cell(4, 4).click()
    player.cell(4, 1).click()
    player.sees(4, 1, "3")
    player.press(*["Shift+Tab"] * 5)
    expect(player.level).to_be_focused()
    # Passing through the levels only offers each, and keeps the game.
    player.press("ArrowDown")
    expect(player.box("Rows")).to_have_value("16")
    tab_to(player.rule)
    tab_to(player.button("Undo"), "Enter")
    player.sees(4, 1, "hidden")
    for control in map(player.button, ["New game", "Retry"]):
        tab_to(control)
    for control in *map(player.box, ["Rows", "Columns", "Mines"]), player.button("Start"):
        tab_to(control)
    tab_to(player.cell(4, 1), "Space")
    player.sees(4, 1, "3")
    tab_to(player.slider, "ArrowLeft")
    player.sees(4, 1, "hidden, the next move")
    expect(player.headline).to_have_text("Looking back")
    player.press("End")
    player.sees(4, 1, "3")
    tab_to(player.button("Flag"), "Space")
    expect(player.button("Flag")).to_have_attribute("aria-pressed", "true")
    tab_to(player.button("Hint"), "Enter")
    expect(player.progress).to_contain_text("Step 1 of")
    tab_to(player.button("Explain"))
    tab_to(player.button("Probabilities"), "Space")
    player.sees(0, 8, "hidden, 100% a mine")
    tab_to(player.button("Previous"))
    tab_to(player.button("Next step"), "Enter")
    expect(player.progress).to_contain_text("Step 2 of")
    # An arrow key on a button goes back to the board.
    player.press("ArrowDown")
    expect(player.cell(5, 1)).to_be_focused()
    player.press("Shift+Tab", "Enter")
    expect(player.cells).to_have_count(256)
    expect(player.cell(0, 0)).to_be_focused()


def test_a_proof_a_chord_and_a_loss_by_mouse_and_finger(player, field):
    first, last = field.position.explain((5, 8))
    player.cell(4, 4).click()
    player.button("Explain").click()
    expect(player.message).to_contain_text("Pick a hidden cell")
    expect(player.root.locator(".ms-message.ms-warning")).to_have_count(0)
    player.cell(5, 8).tap()
    player.sees(5, 8, "hidden, to be proved")
    expect(player.message).to_have_text(first.text)
    player.cell(*first.cell).click(button="right")
    player.sees(*first.cell, "flagged, hinted as a mine")
    player.button("Next step").click()
    player.sees(5, 8, "hidden, hinted as safe")
    # One click too many neither starts the proof over nor gives the keys to the notebook.
    player.button("Next step").click(force=True)
    player.press("p")
    player.sees(5, 8, "hidden, 0% a mine, hinted as safe")
    expect(player.message).to_have_text(last.text)
    player.button("Previous").click()
    expect(player.message).to_have_text(first.text)
    player.button("Probabilities").click()

    player.button("Flag").tap()
    player.cell(4, 7).tap()
    player.sees(5, 8, "1")
    player.cell(8, 0).tap()
    player.sees(8, 0, "flagged")
    player.button("Flag").tap()

    player.cell(4, 2).click()
    expect(player.verdict).to_contain_text("a needless risk, a certain mine")
    expect(player.verdict).to_contain_text("no luck")
    player.button("Hint").click()
    expect(player.cell(4, 2)).to_be_focused()
    player.slider.click(position={"x": 3, "y": 10})
    expect(player.verdict).to_have_text("Reveal (4, 4): safe.")
    player.button("Retry").click()
    player.sees(5, 8, "hidden")
    expect(player.verdict).to_be_hidden()

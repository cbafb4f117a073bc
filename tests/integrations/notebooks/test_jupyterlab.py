"""What the widget does alike in every host, and so is tested in JupyterLab alone."""

import numpy as np
import pytest
from player import Player, start
from playwright.sync_api import expect


@pytest.fixture
def notebook(notebooks):
    return notebooks("JupyterLab")


@pytest.fixture
def player(notebook):
    return start(notebook)


@pytest.fixture
def twin(field):
    """The same game after the same first click, to tell the tests where the mines are."""
    return field


def test_a_game_won_by_clicking_is_won_in_the_kernel(player, notebook, twin):
    player.cell(4, 4).click()
    for row, col in np.argwhere(~twin.peek_mines()):
        if twin.reveal(row, col):
            player.cell(row, col).click()
    expect(player.headline).to_have_text("You won")
    expect(player.root.get_by_label("Mines left: 0")).to_have_text("0")
    assert notebook.ask("widget.field is field, field.status.name") == "(True, 'WON')"
    assert notebook.ask("counts.tobytes().hex()") == repr(twin.counts.tobytes().hex())


def test_flags_chords_a_loss_undo_and_retry(player, notebook):
    player.cell(4, 4).click()
    player.cell(4, 8).click(button="right")
    expect(player.root.get_by_label("Mines left: 9")).to_have_text("9")
    player.cell(4, 7).click(button="middle")
    player.sees(5, 8, "1")
    player.cell(5, 2).click(button="right")
    player.cell(4, 3).click()
    expect(player.headline).to_have_text("You lost")
    expect(player.cell(4, 2)).to_have_attribute("data-tile", "exploded")
    expect(player.cell(5, 2)).to_have_attribute("data-tile", "wrong-flag")
    player.button("Undo").click()
    expect(player.cell(4, 2)).to_have_attribute("data-tile", "hidden")
    player.button("Retry").click()
    player.sees(4, 8, "hidden")
    assert notebook.ask("field.seed, len(field.moves)") == "(4, 1)"


def test_no_way_of_flagging_opens_a_cell(player, notebook):
    player.cell(4, 4).click()
    # With this wrong flag, a chord on (4, 3) would lose.
    player.cell(5, 2).click(button="right")
    player.cell(4, 3).click(button="right")
    player.keyboard.press("f")
    player.cell(4, 3).click(modifiers=["Control"])
    # What Safari sends for a Ctrl-click: two on the mine at (4, 2), and one on a safe cell.
    for cell in (4, 2), (4, 2), (4, 1):
        for kind in "mousedown", "contextmenu", "mouseup", "click":
            player.cell(*cell).dispatch_event(kind, {"ctrlKey": True})
    player.cell(8, 8).click(modifiers=["Control"])
    player.sees(8, 8, "flagged")
    assert notebook.ask("' '.join(move.kind for move in field.moves)") == repr(
        "reveal flag flag unflag flag flag"
    )


def test_hints_and_probabilities(player, twin):
    player.cell(4, 4).click()
    player.button("Probabilities").click()
    player.sees(0, 2, "hidden, 100% a mine")
    expect(player.cell(5, 2)).to_have_text("0")
    player.cell(0, 8).click(button="middle")
    player.button("Hint").click()
    first, *rest = proof = twin.position.explain(near=(0, 8))
    expect(player.message).to_have_text(first.text)
    expect(player.root.locator("[data-mark=because]")).to_have_count(len(first.because))
    for step in rest:
        player.button("Next step").click()
        expect(player.message).to_have_text(step.text)
    expect(player.root.get_by_text(f"Step {len(proof)} of {len(proof)}")).to_be_visible()
    player.sees(*first.cell, "hidden, 100% a mine, hinted as a mine")
    player.sees(*proof[-1].cell, "hidden, 0% a mine, hinted as safe")


def test_a_key_and_a_button_explain_a_cell_without_opening_it(player, notebook):
    player.cell(4, 4).click()
    player.cell(0, 2).press("e")
    player.sees(0, 2, "hidden, hinted as a mine")
    player.cell(8, 8).click(button="middle")
    player.button("Explain").click()
    expect(player.message).to_contain_text("Nothing settles (8, 8)")
    player.cell(4, 8).tap()
    expect(player.message).to_contain_text("is a mine")
    assert notebook.ask("len(field.moves)") == "1"
    player.button("Explain").click()
    player.cell(4, 1).click()
    player.sees(4, 1, "3")


def test_a_hint_scrolls_into_sight_and_the_labels_stay(notebook):
    output = notebook.run(
        "import minesweeper as ms, numpy as np\n"
        "mines, revealed = np.zeros((2, 60, 70), bool)\n"
        "mines[0, 0] = revealed[57, 67] = True\n"
        "ms.display.widget(ms.Minefield.from_mines(mines, revealed=revealed, flood=False))"
    )
    output.locator(".ms-hint").click()
    expect(output.locator("[data-mark=hint-safe]")).to_be_in_viewport(ratio=0.99)
    for labels, number in (".ms-row-labels", "57"), (".ms-col-labels", "67"):
        expect(output.locator(labels).get_by_text(number)).to_be_in_viewport(ratio=0.9)
    output.locator(".ms-scroll").hover()
    notebook.page.mouse.wheel(-5000, -5000)
    expect(output.locator("[data-mark=hint-safe]")).not_to_be_in_viewport()
    output.locator(".ms-hint").click()
    expect(output.locator("[data-mark=hint-safe]")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("switch", ["Flag", "Explain"])
def test_a_new_game_begins_with_the_switches_off(player, switch):
    player.button(switch).click()
    player.button("New game").click()
    expect(player.button(switch)).to_have_attribute("aria-pressed", "false")
    player.cell(4, 4).click()
    player.sees(4, 4, "empty")


def test_the_rule_list_deals_a_game_under_that_rule(player, notebook):
    player.pick(player.rule, "No guessing")
    expect(player.message).to_contain_text("a new Minefield")
    assert notebook.ask("widget.field.no_guess, field.no_guess") == "(True, False)"


def test_two_widgets_on_one_game_agree(notebook):
    notebook.run(
        "import minesweeper as ms\n"
        "field = ms.Minefield.beginner(seed=4)\n"
        "display(ms.display.widget(field), ms.display.widget(field))"
    )
    left, right = (Player(notebook.page, index) for index in (0, 1))
    left.cell(4, 4).click()
    expect(right.clock).not_to_have_text("0:00")
    right.cell(4, 2).click()
    for player in left, right:
        expect(player.headline).to_have_text("You lost")
    expect(left.clock).to_have_text(right.clock.inner_text())
    left.button("Retry").click()
    expect(right.cell(4, 2)).to_have_attribute("data-tile", "hidden")
    expect(right.clock).to_have_text("0:00")


def test_start_works_where_forms_are_blocked(player, notebook):
    """VS Code's frame has no `allow-forms`, so that no `submit` is ever sent."""
    notebook.page.evaluate(
        "addEventListener('submit', (e) => (e.preventDefault(), e.stopPropagation()), true)"
    )
    player.pick_level("Custom")
    player.press(*["Tab"] * 5, "5")
    player.button("Start").click()
    expect(player.cells).to_have_count(45)
    expect(player.message).to_contain_text("a new Minefield")
    assert notebook.ask("widget.field.shape, field.shape") == "((5, 9), (9, 9))"


def test_picking_the_level_that_is_being_played_keeps_the_game(player, notebook):
    player.cell(4, 4).click()
    player.pick_level("Custom")
    expect(player.button("Start")).to_be_visible()
    player.pick_level("Beginner")
    expect(player.button("Start")).to_be_hidden()
    player.cell(4, 1).click()
    player.sees(4, 1, "3")
    assert notebook.ask("widget.field is field, field.seed, len(field.moves)") == "(True, 4, 2)"


def test_a_later_cell_moves_the_board_and_the_clock_ticks(player, notebook):
    assert notebook.ask("field.status.name", after="field.reveal(4, 4)") == "'PLAYING'"
    player.sees(3, 1, "2")
    expect(player.clock).not_to_have_text("0:00")
    player.button("New game").click()
    player.sees(3, 1, "hidden")
    expect(player.clock).to_have_text("0:00")


def test_the_controls_follow_the_theme(player, notebook):
    inks = []
    for theme in "JupyterLab Dark", "JupyterLab Light":
        notebook.set_theme(theme)
        inks.append(player.button("Undo").evaluate("button => getComputedStyle(button).color"))
    assert ["(255, 255, 255" in inks[0], "(0, 0, 0" in inks[1]] == [True, True]


def test_a_game_as_a_cells_last_line_is_a_picture_that_the_browser_can_draw(notebook):
    image = notebook.run("import minesweeper as ms\nms.Minefield.expert()").locator("img")
    assert image.evaluate("async image => (await image.decode(), image.naturalWidth)") > 30 * 28

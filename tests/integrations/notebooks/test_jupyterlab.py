"""The widget as a person meets it: in JupyterLab, by mouse, keyboard and touch."""

import minesweeper as ms
import numpy as np
import pytest
from lab import open_notebook
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    with open_notebook(tmp_path_factory.mktemp("lab"), has_touch=True) as notebook:
        yield notebook
        assert notebook.hosts <= {"127.0.0.1", None}


class Player:
    """Starts a widget on the beginner game of seed 4, which the kernel knows as `field`."""

    def __init__(self, notebook):
        self.ask, self.keyboard = notebook.ask, notebook.page.keyboard
        self.root = notebook.run(
            "import minesweeper as ms\n"
            "field = ms.Minefield.beginner(seed=4)\n"
            "counts = field.counts\n"
            "widget = ms.display.widget(field)\n"
            "widget"
        )
        self.headline = self.root.locator(".ms-headline")
        self.message = self.root.locator(".ms-message")
        expect(self.headline).to_have_text("Pick a cell")

    def cell(self, row, col):
        return self.root.get_by_role("gridcell", name=f"row {row}, column {col}:")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def sees(self, row, col, words):
        expect(self.cell(row, col)).to_have_accessible_name(f"row {row}, column {col}: {words}")


@pytest.fixture
def player(notebook):
    return Player(notebook)


@pytest.fixture
def twin():
    """The same game after the same first click, to tell the tests where the mines are."""
    field = ms.Minefield.beginner(seed=4)
    field.reveal(4, 4)
    return field


def test_a_game_won_by_clicking_is_won_in_the_kernel(player, twin):
    player.cell(4, 4).click()
    for row, col in np.argwhere(~twin.peek_mines()):
        if twin.reveal(row, col):
            player.cell(row, col).click()
    expect(player.headline).to_have_text("You won")
    assert player.ask("widget.field is field, field.status.name") == "(True, 'WON')"
    assert player.ask("counts.tobytes().hex()") == repr(twin.counts.tobytes().hex())


def test_flags_chords_a_loss_undo_and_retry(player):
    player.cell(4, 4).click()
    player.cell(4, 8).click(button="right")
    expect(player.root.get_by_label("Mines left: 9")).to_have_text("9")
    player.cell(4, 7).click(button="middle")
    player.sees(5, 8, "1")
    player.cell(5, 2).click(button="right")
    player.cell(4, 3).click()
    expect(player.headline).to_have_text("You lost")
    player.sees(4, 2, "the mine that went off")
    player.sees(5, 2, "wrongly flagged")
    player.button("Undo").click()
    player.sees(4, 2, "hidden")
    player.button("Retry").click()
    player.sees(4, 8, "hidden")
    assert player.ask("field.seed, len(field.moves)") == "(4, 1)"


def test_the_keyboard_plays_and_does_not_reach_the_notebook(player, notebook):
    player.cell(0, 0).focus()
    for key in ["ArrowUp", *["ArrowDown", "ArrowRight"] * 4, "Space", "End", "f", "Home", "Enter"]:
        player.keyboard.press(key)
    expect(player.headline).to_have_text("You lost")
    # In JupyterLab these would add cells, and then delete this one.
    player.keyboard.type("abddu")
    player.sees(4, 0, "hidden")
    assert player.ask("[tuple(move) for move in field.moves]") == (
        "[('reveal', 4, 4), ('flag', 4, 8)]"
    )
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)


def test_the_flag_switch_makes_a_tap_flag(player):
    player.cell(4, 4).tap()
    player.button("Flag").tap()
    player.cell(8, 8).tap()
    player.sees(8, 8, "flagged")
    player.button("Flag").tap()
    player.cell(4, 1).tap()
    player.sees(4, 1, "3")


def test_hints_and_probabilities(player, twin):
    player.cell(4, 4).click()
    player.button("Probabilities").click()
    player.sees(0, 2, "hidden, 100% a mine")
    expect(player.cell(5, 2)).to_have_text("0")
    player.button("Hint").click()
    hint = twin.position.hint()
    expect(player.message).to_have_text(hint.text)
    expect(player.root.locator("[data-mark=because]")).to_have_count(len(hint.because))
    assert "hinted as" in player.cell(*hint.cell).get_attribute("aria-label")


def test_the_slider_looks_back_and_returns(player):
    player.cell(4, 4).click()
    player.cell(4, 1).click()
    player.sees(4, 1, "3")
    slider = player.root.get_by_role("slider")
    slider.press("ArrowLeft")
    player.sees(4, 1, "hidden")
    expect(player.headline).to_have_text("Looking back")
    assert player.ask("len(field.moves)") == "2"
    slider.press("End")
    player.sees(4, 1, "3")


def test_levels_and_custom_sizes(player):
    cells = player.root.get_by_role("gridcell")
    player.root.get_by_label("Level").select_option("Expert")
    expect(cells).to_have_count(480)
    player.root.get_by_label("Level").select_option("Custom")
    for name, value in ("Rows", "4"), ("Columns", "5"), ("Mines", "50"):
        player.root.get_by_role("spinbutton", name=name).fill(value)
    player.button("Start").click()
    expect(player.message).to_contain_text("at most 11")
    player.root.get_by_role("spinbutton", name="Mines").fill("3")
    player.button("Start").click()
    expect(cells).to_have_count(20)
    assert player.ask("widget.field.shape, widget.field.mines") == "((4, 5), 3)"


def test_a_later_cell_moves_the_board_and_the_clock_ticks(player):
    assert player.ask("field.status.name", after="field.reveal(4, 4)") == "'PLAYING'"
    player.sees(3, 1, "2")
    expect(player.root.get_by_role("timer")).not_to_have_text("0:00")
    player.button("New game").click()
    player.sees(3, 1, "hidden")
    expect(player.root.get_by_role("timer")).to_have_text("0:00")


def test_the_controls_follow_the_theme(player, notebook):
    inks = []
    for theme in "JupyterLab Dark", "JupyterLab Light":
        notebook.set_theme(theme)
        inks.append(player.button("Undo").evaluate("button => getComputedStyle(button).color"))
    assert ["(255, 255, 255" in inks[0], "(0, 0, 0" in inks[1]] == [True, True]


def test_a_game_as_a_cells_last_line_is_a_picture_that_the_browser_can_draw(notebook):
    image = notebook.run("import minesweeper as ms\nms.Minefield.expert()").locator("img")
    assert image.evaluate("async image => (await image.decode(), image.naturalWidth)") > 30 * 28

"""What is special to marimo, which has none of IPython's hooks."""

from marimo_host import PICTURES, start
from playwright.sync_api import expect


def test_the_keyboard_plays_and_a_move_from_a_cell_is_drawn(marimo):
    player = start(marimo)
    player.loses_and_undoes_by_keys()
    marimo.get_by_role("button", name="Move from a cell").click()
    player.sees(8, 8, "flagged")
    expect(marimo.get_by_text("moves: reveal 4 4; flag 4 8; flag 8 8;")).to_be_attached()
    expect(marimo.locator(".marimo-cell")).to_have_count(3 + len(PICTURES))


def test_a_board_on_a_cells_last_line_is_a_picture(marimo):
    for index in range(3, 3 + len(PICTURES)):
        picture = marimo.locator(".marimo-cell").nth(index).locator("svg[role=img]")
        expect(picture.locator("title")).to_contain_text("Minesweeper")

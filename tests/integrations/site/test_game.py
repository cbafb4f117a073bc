"""The game's page, as a pupil finds it from the first page."""

import gzip

import minesweeper as ms
import numpy as np
from hosting import new_page
from player import Player
from playwright.sync_api import expect


def open_game(page, host):
    page.goto(host.url)
    page.get_by_role("link", name="Play a game").click()
    expect(page.get_by_text("Python is loading")).to_be_visible()
    expect(page.get_by_text("Python is loading")).to_be_hidden()
    player = Player(page, within=page.frame_locator("iframe"))
    expect(player.headline).to_have_text("Pick a cell")
    return player


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.frame_locator("iframe").get_by_role("button", name="Open a board").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content.encode()})


def test_a_game_is_loaded_advised_on_and_won(browser, host):
    with new_page(browser, has_touch=True) as page:
        player = open_game(page, host)
        files = [path for path in host.fetched if path.is_file()]
        assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 25e6
        player.cell(4, 4).tap()
        player.sees(4, 4, "empty")

        upload(page, "<b>notes.txt", "milk\neggs")
        expect(page.frame_locator("iframe").get_by_text("<b>notes.txt: line 1")).to_be_visible()
        field = ms.Minefield(6, 7, 6, seed=4, no_guess=True)
        field.reveal(2, 2)
        upload(page, "game.json", field.dumps())
        expect(player.cells).to_have_count(42)
        player.button("Hint").click()
        expect(player.message).to_contain_text(field.position.hint().text)

        for row, col in np.argwhere(~field.peek_mines()).tolist():
            if field.reveal(row, col):
                player.cell(row, col).click()
        expect(player.headline).to_have_text("You won")
    assert not host.missing

"""The game's page: what it fetches, keeps, opens and shares."""

import gzip
import json
import shutil

import minesweeper as ms
import numpy as np
import pytest
from game_page import GamePage
from hosting import new_page
from playwright.sync_api import expect
from static_host import SITE
from support.paths import ROOT


@pytest.fixture
def url(host):
    return f"{host.url}game.html"


def test_a_game_is_loaded_advised_on_won_and_saved(page, host):
    page.goto(host.url)
    player = GamePage(page, host.url + page.get_by_text("Play a game").get_attribute("href"))
    files = [path for path in host.fetched if path.is_file()]
    assert 10e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 15e6
    player.press_in_the_bar("Share")
    expect(player.notice).to_contain_text("Open a cell first")

    player.open_file("<b>notes.txt", "milk\neggs")
    expect(player.notice).to_contain_text("<b>notes.txt could not be opened: line 1")
    field = ms.Minefield(6, 7, 6, seed=4, no_guess=True)
    field.reveal(2, 2)
    player.open_game(field)
    expect(player.notice).to_be_hidden()
    expect(player.rule).to_have_value("No guessing")
    player.button("Hint").click()
    expect(player.message).to_contain_text(field.position.hint().text)

    for row, col in np.argwhere(~field.peek_mines()).tolist():
        if field.reveal(row, col):
            player.cell(row, col).click()
    expect(player.headline).to_have_text("You won")
    with page.expect_download() as download:
        player.press_in_the_bar("Save")
    assert download.value.path().read_text() == field.dumps()
    assert not host.missing


def test_a_game_outlasts_a_reload_a_second_tab_and_a_new_deployment(
    page, host, url, field, tmp_path
):
    first = GamePage(page, url)
    first.open_game(field)
    for cell in (4, 8), (4, 2):
        first.cell(*cell).click(button="right")
        field.flag(*cell)
        expect(first.clock).not_to_have_text("0:00")
    first.shows(field)

    second, other = GamePage(page.context.new_page(), url), field.copy()
    second.shows(field)
    assert second.clock.inner_text() != "0:00"
    second.cell(4, 1).click()
    other.reveal(4, 1)
    second.shows(other)
    page.bring_to_front()
    for cell in (0, 2), (0, 8):
        first.cell(*cell).click(button="right")
        field.flag(*cell)
    first.shows(field)
    second.page.bring_to_front()
    second.button("New game").click()
    second.sees(4, 4, "hidden")
    second.page.close()

    newer = shutil.copytree(SITE, tmp_path / "newer")
    [assets] = newer.glob("assets-*")
    assets.rename(newer / "assets-newer")
    game = newer / "game.html"
    game.write_text(game.read_text().replace(assets.name, "assets-newer"))
    host.deploy(newer)
    page.reload()
    first.shows(field)
    assert any("assets-newer" in path.parts for path in host.fetched)
    first.press_in_the_bar("Open")
    page.get_by_role("button", name="Beginner, classic, at move 4").click()
    first.shows(other)


def test_links_deal_the_same_board_to_another_browser(browser, page, url):
    field = ms.Minefield.expert(seed=7, luck=False)
    field.reveal(3, 3)
    start = field.copy()
    field.reveal(*field.position.explain()[-1].cell)
    teacher = GamePage(page, url)
    teacher.open_game(field)
    to_start, to_position = teacher.links()

    with new_page(browser) as elsewhere:
        pupil = GamePage(elsewhere, to_start)
        pupil.shows(start)
        expect(pupil.rule).to_have_value("No luck")
        # A reload must go on with the game, and not open the link again.
        assert elsewhere.evaluate("location.href") == url
        for damaged in to_position[:-30], f"{url}#play=<img src=x>":
            elsewhere.goto(damaged)
            expect(pupil.notice).to_contain_text("This link is damaged")
            pupil.shows(start)
            elsewhere.get_by_role("button", name="OK").click()
        elsewhere.goto(to_position)
        pupil.shows(field)

        # Without luck, a cell that was safe is a mine, since another could be proved safe.
        chances = field.position.probabilities()
        pupil.cell(*np.argwhere((chances > 0) & ~field.peek_mines())[0]).click()
        expect(pupil.verdict).to_contain_text("a needless risk is always a mine")
        expect(pupil.root.locator("[data-mark=goal], [data-mark=hint-safe]")).to_have_count(1)


def test_what_the_first_version_stored_and_shared_still_opens(page, host, url, field):
    stored = json.loads((ROOT / "tests/fixtures/site-game-v1.json").read_text())
    page.goto(host.url)
    page.evaluate("items => Object.assign(localStorage, items) && null", stored["localStorage"])
    player = GamePage(page, url)
    start = field.copy()
    field.flag(4, 8)
    player.shows(field)
    page.goto(url + stored["link"])
    player.shows(start)


def test_a_full_storage_is_reported_and_the_game_goes_on(page, host, url):
    page.goto(host.url)
    page.evaluate(
        """() => {
          for (let size = 1 << 22; size >= 1; size >>= 1)
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }"""
    )
    player = GamePage(page, url)
    player.cell(4, 4).click()
    player.sees(4, 4, "empty")
    expect(player.notice).to_contain_text("Use Save")


@pytest.mark.parametrize("missing", ["game_store.js", "pyodide.mjs", "*.wasm", "numpy*.whl"])
def test_a_failed_download_says_to_reload(page, host, url, missing):
    host.withheld = missing
    page.goto(url)
    expect(page.get_by_role("alert")).to_have_text(
        "The game could not be loaded. Check your connection, and reload the page."
    )

"""On each screen, real clicks or taps reach every corner and every control of each level."""

import itertools

import minesweeper as ms
import numpy as np
from game_page import GamePage
from playwright.sync_api import expect

LAPTOP = 1366, 635
# Each is held both ways up, and is as large as a browser leaves its page.
TABLET = [(768, 950), (1024, 690)]
PHONE = [(375, 630), (800, 350)]
CONTROLS = ["Undo", "New game", "Retry", "Flag", "Hint", "Explain", "Probabilities"]


def with_a_proof(level):
    """A game whose corners are hidden, and whose hint from the last corner has several steps."""
    for seed in itertools.count():
        field = ms.Minefield(**ms.LEVELS[level], seed=seed)
        field.reveal(field.rows // 2, field.cols // 2)
        corners = list(itertools.product([0, field.rows - 1], [0, field.cols - 1]))
        if field.done or any(field.revealed[cell] for cell in corners):
            continue
        if len(field.position.explain(near=corners[-1]) or []) > 1:
            return field, corners


def play_a_level(player, level, press, *, fits_whole):
    field, corners = with_a_proof(level)
    player.open_game(field)
    for control in player.level, player.rule, player.slider, *map(player.button, CONTROLS):
        expect(control).to_be_in_viewport(ratio=0.99)
    if fits_whole:
        for cell in corners:
            expect(player.cell(*cell)).to_be_in_viewport(ratio=0.99)
    frame, words = (player.root.locator(it).bounding_box() for it in (".ms-frame", ".ms-words"))
    right = player.page.viewport_size["width"] - words["x"] - words["width"]
    assert abs(frame["x"] - right) <= 2

    press(player.button("Flag"))
    for cell, words in itertools.product(corners, ["flagged", "hidden"]):
        press(player.cell(*cell))
        player.sees(*cell, words)
    press(player.button("Hint"))
    press(player.button("Next step"))
    expect(player.progress).to_contain_text(" 2 of")
    press(player.button("Previous"))
    expect(player.progress).to_contain_text("Step 1 of")
    expect(player.message).to_be_in_viewport(ratio=0.99)
    expect(player.root.locator("[data-mark^=hint]")).to_be_in_viewport(ratio=0.99)
    press(player.button("Probabilities"))
    expect(player.root.locator("[data-tile=hidden]")).to_have_count(0)
    press(player.button("Undo"))
    expect(player.cell(*corners[-1])).to_have_attribute("data-tile", "flag-on-heat")
    press(player.slider)
    expect(player.headline).to_have_text("Looking back")
    press(player.button("Retry"))
    press(player.button("Probabilities"))
    expect(player.root.locator("[data-tile$=heat]")).to_have_count(0)
    player.shows(field)

    press(player.cell(*np.argwhere(field.peek_mines())[0]))
    expect(player.headline).to_have_text("You lost")
    expect(player.verdict).to_be_in_viewport(ratio=0.99)
    # On a phone, the end of a long proof under a verdict may take scrolling.
    expect(player.message).to_be_in_viewport(ratio=0.99 if fits_whole else 0.25)
    press(player.button("Explain"))
    expect(player.button("Explain")).to_have_attribute("aria-pressed", "true")
    press(player.button("New game"))
    expect(player.headline).to_have_text("Pick a cell")
    expect(player.message).to_be_empty()


def play_on(player, size, press, *, fits_whole):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    for level in ms.LEVELS:
        play_a_level(player, level, press, fits_whole=fits_whole)


def test_a_laptop(page, host):
    player = GamePage(page, f"{host.url}game.html")
    play_on(player, LAPTOP, lambda target: target.click(), fits_whole=True)


def test_tablets_and_phones(touch_page, host):
    player = GamePage(touch_page, f"{host.url}game.html")
    help_text = player.message.evaluate("it => getComputedStyle(it, '::before').content")
    assert "Press and hold" in help_text
    player.touch_and_hold(0, 0, until="flagged")
    player.touch_and_hold(0, 0, until="hidden")
    player.cell(8, 8).tap()
    expect(player.root.locator(".ms-move")).to_have_text("Move 3 of 3")

    for size in TABLET + PHONE:
        play_on(player, size, lambda target: target.tap(), fits_whole=size in TABLET)
    player.pick_level("Beginner")
    expect(player.cells).to_have_count(81)
    expect(player.message).to_be_empty()

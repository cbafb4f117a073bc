"""The Python side of the game's page, without a browser."""

import base64
import json
import runpy
import zlib

import minesweeper as ms
import numpy as np
import pytest
from support.paths import ROOT


@pytest.fixture
def ask():
    table = runpy.run_path(ROOT / "web/assets/game.py")["Table"]()
    return lambda *request: json.loads(table.answer(json.dumps(request)))


def shared(ask, field):
    """The games that the links to a game's start and position open."""
    ask("open_stored", field.dumps(), 0)
    return [ms.loads(ask("open_link", code)["game"]) for code in ask("links").values()]


def test_the_link_to_a_lost_game_leaves_the_last_move_out(ask, field):
    field.reveal(4, 1)
    field.reveal(4, 2)
    start, position = shared(ask, field)
    assert (start.moves, position.moves) == (field.moves[:1], field.moves[:2])
    assert np.array_equal(start.peek_mines(), field.peek_mines())


def test_a_board_that_begins_with_open_cells_is_shared_from_those(ask, field):
    puzzle = ms.Minefield.from_mines(field.peek_mines(), revealed=field.revealed)
    puzzle.reveal(4, 1)
    assert np.array_equal(shared(ask, puzzle)[0].counts, field.counts)


def test_no_cut_or_changed_link_opens_another_game(ask, field):
    ask("open_stored", field.dumps(), 0)
    code = ask("links")["start"]
    assert ask("open_link", f"{code}).")["game"] == field.dumps()
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode()
    damaged = [code[:end] for end in range(len(code))] + ["é", "%3Cb%3E", bomb]
    damaged += [f"{code[:at]}x{code[at + 1 :]}" for at in range(len(code))]
    outcomes = {it.get("problem") or it["game"] for it in (ask("open_link", c) for c in damaged)}
    assert outcomes == {
        field.dumps(),
        "This link is damaged. Ask for it again, and copy all of it.",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "some other kind of file, or it is damaged."),
        (b"0 1\n1 0\n0 1", "could be 3x2, or 2x2 if it has a heading."),
        (b"*1.\n12.", "line 2: cell 2 is '2', but it touches 1 mine."),
        (b'{"format": "minesweeper-game", "version": 99}', "so reload the page."),
        (b"*" + b"." * 100, "sides of up to 100, not 1x101."),
    ],
)
def test_a_bad_file_is_explained_to_a_player_and_the_game_stays(ask, content, cause):
    before = ask("state")["game"]
    assert ask("open_file", "a.txt", list(content))["problem"].endswith(cause)
    assert ask("state")["game"] == before

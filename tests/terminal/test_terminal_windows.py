"""Several windows of the terminal game on one folder."""

import collections
import itertools
import os
import random
import sys
from pathlib import Path
from unittest import mock

import minesweeper as ms
import pytest
from minesweeper._terminal.store import GameTakenError, Store
from support.terminal_player import Player
from support.terminal_window import Window

FULL_DISK = OSError(28, "No space left on device")


@pytest.fixture
def menus(tmp_path):
    """Two windows, whose menus offer the same game."""
    Player(tmp_path, ms.Minefield(seed=4)).press("space q")
    return Player(tmp_path), Player(tmp_path)


def games_counted(folder):
    return sum(tally.games for tally in Store(folder).statistics().values())


def test_a_game_is_continued_as_another_window_left_it(menus, tmp_path):
    first, second = menus
    moves = first.press("enter H f f f f f f").field.moves
    first.press("q")
    second.press("enter q")
    assert len(moves) == 7
    assert [game.field.moves for game in Store(tmp_path).waiting_games()] == [moves]


@pytest.mark.parametrize(("keys", "words"), [("", "is being played"), ("n y", "was ended")])
def test_a_game_that_another_window_has_is_not_continued(keys, words, menus):
    first, second = menus
    first.press(f"enter {keys}")
    assert f"That game {words} in another window." in second.press("enter").text
    assert len(second.stack.screens) == 1


def test_a_game_that_was_only_offered_cannot_be_saved(menus):
    store = menus[0].store
    with pytest.raises(GameTakenError):
        store.keep_game(*store.waiting_games())


def test_a_game_that_could_not_be_saved_stays_with_its_window(menus):
    first, second = menus
    first.press("enter H f")
    with mock.patch.object(os, "fsync", side_effect=FULL_DISK):
        first.press("m")
    assert "is being played" in second.press("enter").text
    assert len(first.press("enter").field.moves) == 2


def test_a_game_that_cannot_be_claimed_is_played_as_a_copy(menus, tmp_path):
    first, second = menus
    with mock.patch.object(Path, "mkdir", side_effect=FULL_DISK):
        assert "This is a copy" in first.press("enter").text
    second.press("enter H f f q")
    first.press("H f m enter").win()
    assert [len(game.field.moves) for game in Store(tmp_path).waiting_games()] == [3]
    assert games_counted(tmp_path) == 0


def test_a_game_whose_file_cannot_be_deleted_counts_once(menus, tmp_path):
    first, second = menus
    with mock.patch.object(Path, "unlink", side_effect=FULL_DISK):
        first.press("enter").win().press("q")
    second.press("enter").win()
    assert games_counted(tmp_path) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_no_saved_move_is_lost_and_no_board_counts_twice(tmp_path):
    rng, new_totals = random.Random(0), itertools.count(100)
    windows = [Window(tmp_path) for _ in range(5)]
    # A board is known by its mine total, under which the statistics count it too. It is in doubt
    # if its window was killed while ending it.
    saved, ended, in_doubt, done = {}, set(), set(), collections.Counter()

    def choose_action(index, window):
        if window.board:
            return rng.choices(["move", "leave", "give up", "lose"], [20, 20, 1, 1])[0]
        if len(saved.keys() - ended - in_doubt) < 3:
            return "start"
        # All the windows but one dawdle, so that their menus go out of date. Help refreshes a menu.
        return rng.choices(["continue", "help", "wait"], [3, 1, 30 if index else 0])[0]

    try:
        for _ in range(150):
            actions = list(itertools.starmap(choose_action, enumerate(windows)))
            for window, action in zip(windows, actions, strict=True):
                number = next(new_totals) if action == "start" else rng.randrange(3)
                window.send(action, number, fuse=rng.randrange(16) if rng.random() < 0.1 else None)
            for index, (window, action) in enumerate(zip(windows, actions, strict=True)):
                board, has_survived = window.board, window.has_survived()
                if action in ("give up", "lose"):
                    (ended if has_survived else in_doubt).add(board)
                if not has_survived:
                    window.kill()
                    windows[index] = Window(tmp_path)
                    done["die"] += 1
                elif window.board:
                    earlier = saved.get(window.board, ())
                    assert window.moves[: len(earlier)] == earlier
                    saved[window.board] = window.moves
                    done[action] += 1
            in_play = [window.board for window in windows if window.board]
            assert len(in_play) == len(set(in_play) - ended)
    finally:
        for window in windows:
            window.kill()

    store = Store(tmp_path)
    waiting = {game.field.mines: game.field.moves for game in store.waiting_games()}
    counted = {level.size.mines: tally.games for level, tally in store.statistics().items()}
    assert set(counted.values()) == {1}
    assert ended <= counted.keys() <= (ended | in_doubt) - waiting.keys()
    for board in saved.keys() - ended - (in_doubt - waiting.keys()):
        assert waiting[board][: len(saved[board])] == saved[board]
    assert min(done["die"], done["continue"], done["move"], len(ended)) >= 5

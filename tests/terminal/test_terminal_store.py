"""What the terminal game stores, and `minesweeper stats`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import minesweeper as ms
import platformdirs
import pytest
from minesweeper._terminal.game import Game
from minesweeper._terminal.rules import LEVELS, Level, Options, Size
from minesweeper._terminal.statistics import BestTime, Tally
from minesweeper._terminal.store import Store
from support.cli import error_of, run
from support.paths import FIXTURES
from support.terminal_player import Player

FILES = {
    "options.json": FIXTURES / "terminal-options-v1.json",
    "statistics.json": FIXTURES / "terminal-statistics-v1.json",
    "unfinished-1.json": FIXTURES / "terminal-unfinished-v1.json",
}
BEGINNER = Level(LEVELS["beginner"])


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Holds a file of each kind, and is the one that the commands use."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    for name, fixture in FILES.items():
        shutil.copy(fixture, tmp_path / name)
    return Store()


def read_all(store):
    return store.options(), store.statistics(), store.waiting_games()


@pytest.mark.parametrize("unfinished", ["v1", "v2"])
def test_the_files_of_each_version_open(unfinished, store):
    fixture = FIXTURES / f"terminal-unfinished-{unfinished}.json"
    shutil.copy(fixture, store.folder / "unfinished-1.json")
    options, statistics, [game] = read_all(store)
    assert options == Options("safe", False, True, True, True, True, 16, 30, 99)
    assert statistics == {
        BEGINNER: Tally(3, 2, 0, 2, [(9.5, 12, "2026-12-24"), (14.25, 20, "2026-12-23")]),
        Level(Size(5, 12, 15), no_guess=True): Tally(games=1, wins=1),
    }
    assert game.field.moves == (("reveal", 4, 4), ("flag", 0, 2))
    assert (game.field.seed, game.level, game.clock.seconds) == (4, BEGINNER, 75.5)
    assert (game.cursor, game.question_marks) == ((0, 2), {(8, 7)})
    assert (game.is_started, game.is_helped, game.is_to_be_counted) == (True, False, True)
    assert store.notices == []


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "damage", [b"", b"\xff\x00", b"[]", b"[" * 100_000, b'{"format": 1}'], ids=len
)
def test_a_damaged_file_is_set_aside(name, damage, store):
    for number in 1, 2:
        (store.folder / name).write_bytes(damage)
        read_all(store)
        assert (store.folder / f"{name}.damaged-{number}").read_bytes() == damage
        assert f"{name}.damaged-{number}" in store.notices[-1]
    assert not (store.folder / name).exists()


@pytest.mark.parametrize("name", FILES)
def test_any_value_of_the_wrong_kind_is_damage(name, store):
    text = FILES[name].read_text()
    values = list(re.finditer(r'(?<=": )("[^"]*"|[\d.]+|true|false)', text))
    for count, value in enumerate(values):
        wrong = ["-1", "[1]", "NaN", "1e999"][count % 4]
        (store.folder / name).write_text(text[: value.start()] + wrong + text[value.end() :])
        read_all(store)
        assert len(store.notices) == count + 1
    assert len(values) > 10


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_a_later_release_is_left_alone(name, store):
    newer = json.dumps(json.loads(FILES[name].read_text()) | {"version": 99})
    (store.folder / name).write_text(newer)
    player = Player(store.folder, ms.Minefield(seed=4)).press("space").win()
    player.session.change_options(bell=False)
    player.session.clear_statistics()
    assert (store.folder / name).read_text() == newer
    assert "upgrade" in player.session.notices[0]


@pytest.mark.parametrize("fault", ["later file", "later game in it", "unreadable"])
def test_a_game_that_cannot_be_read_hides_no_other(fault, store):
    document = json.loads(FILES["unfinished-1.json"].read_text())
    (document if fault == "later file" else document["game"])["version"] = 99
    path = store.folder / "unfinished-2.json"
    path.mkdir() if fault == "unreadable" else path.write_text(json.dumps(document))
    player = Player(store.folder)
    assert player.press("enter m enter").field.seed == 4
    [notice] = player.session.notices
    assert "unfinished-2.json" in notice
    assert ("upgrade" in notice, path.exists()) == (fault != "unreadable", True)


def test_a_failed_write_changes_nothing(store, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        store.count(BEGINNER, Tally.add_loss)
    assert store.statistics()[BEGINNER].games == 3
    assert {path.name for path in store.folder.iterdir()} - {"lock"} == set(FILES)


@pytest.mark.parametrize("answer", [RuntimeError, [Path("~/minesweeper-rs")]])
def test_a_user_with_no_home_can_play(answer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", mock.Mock(side_effect=answer))
    player = Player(None, ms.Minefield(seed=4)).press("space").win()
    assert "You won" in player.text
    assert "The result could not be saved: the home folder is unknown" in player.session.notices
    assert list(tmp_path.iterdir()) == []


def test_games_running_at_once_lose_no_result(tmp_path):
    code = f"""if True:
        from pathlib import Path
        from minesweeper._terminal.store import *
        store = Store(Path({str(tmp_path)!r}))
        print(flush=True), input()
        for _ in range(40):
            store.count(Level(Options().size), Tally.add_loss)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(2)]
    for game in games:
        game.stdout.readline()
    for game in games:
        os.write(game.stdin.fileno(), b"\n")
    for game in games:
        game.communicate(timeout=120)
    assert Store(tmp_path).statistics()[BEGINNER].games == 80


def test_every_unfinished_game_is_kept_and_offered_newest_first(tmp_path):
    store = Store(tmp_path)
    for seed in range(12):
        store.keep_game(game := Game.of(ms.Minefield(seed=seed)))
        store.drop_claim(game.name)
        os.utime(tmp_path / f"unfinished-{game.name}.json", (seed, seed))
    assert [game.field.seed for game in store.waiting_games()] == list(range(11, -1, -1))
    player = Player(tmp_path)
    assert "Unfinished game 2 of 12." in player.press("right").text
    assert player.press("left left enter").field.seed == 0


def test_an_unfinished_game_survives_a_tool_that_reads_numbers_as_doubles(tmp_path):
    Player(tmp_path, ms.Minefield(seed=2**63 - 25)).press("space q")
    (path,) = tmp_path.glob("unfinished-*.json")
    document = json.loads(path.read_text(), parse_int=lambda digits: int(float(digits)))
    path.write_text(json.dumps(document))
    assert Store(tmp_path).waiting_games()[0].field.seed == 2**63 - 25


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids such names")
def test_stored_text_reaches_the_terminal_as_text(store):
    path = store.folder / "statistics.json"
    path.write_text(path.read_text().replace("2026-12-24", r"\u001b[2J\n"))
    assert r"3BV 12    \x1b[2J\n" in run("stats").out
    (store.folder / "unfinished-1.json").unlink()
    (store.folder / "unfinished-\x1b[2J.json").write_text("{")
    player = Player(store.folder)
    assert r"unfinished-\x1b[2J.json" in player.session.notices[0]
    assert r"\x1b[2J\n" in player.press("down down enter").text


def test_the_five_best_times_are_kept():
    tally = Tally()
    for seconds in 7, 3, 9, 5, 8, 4, 6:
        tally.add_win(BestTime(seconds, 1, ""))
    assert [time.seconds for time in tally.best_times] == [3, 4, 5, 6, 7]


def test_stats_prints_the_table(store):
    out = run("stats").out
    assert re.search(r"\nBeginner +3 +2 +67% +0 +2 +9.50 s\n", out)
    assert re.search(r"\nExpert +0 +0 +- +0 +0 +-\n", out)
    assert re.search(r"\n12x5/15, no-guess +1 +1 +100%", out)
    assert re.search(r"2\. +14.25 s +3BV 20 +2026-12-23", out)


@pytest.mark.parametrize(("typed", "is_kept"), [("", True), ("\n", True), (" Y\n", False)])
def test_stats_clears_only_on_confirmation(typed, is_kept, store):
    assert run("stats", "--clear", typed=typed).status == 0
    assert bool(store.statistics()) == is_kept


def test_stats_reports_a_file_that_it_cannot_use(store):
    path = store.folder / "statistics.json"
    path.write_text('{"format": "minesweeper-statistics", "version": 2}')
    assert "statistics.json: it is from a newer release" in error_of("stats")
    path.write_text("{")
    assert "set aside" in run("stats").err

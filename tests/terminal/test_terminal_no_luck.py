"""Games without luck, in the terminal and on the command line."""

import json
import shlex
import shutil

import minesweeper as ms
from minesweeper._terminal.game import started_over
from minesweeper._terminal.rules import LEVELS, Level, Options
from minesweeper._terminal.statistics import Tally
from minesweeper._terminal.store import Store
from support.cli import error_of, run
from support.paths import FIXTURES
from support.terminal import Terminal
from support.terminal_player import Player

BEGINNER = Level(LEVELS["beginner"], luck=False)
TO_OPTIONS, TO_LUCK = "down down down enter", "end up up"


def test_luck_is_an_option_that_no_guess_turns_back_on(tmp_path):
    player = Player(tmp_path).press(f"{TO_OPTIONS} down enter {TO_LUCK} enter")
    assert Store(tmp_path).options() == Options(luck=False)
    playing = Player(tmp_path).press("enter")
    assert "Level, no-luck" in playing.text
    assert not playing.press("enter").field.luck
    assert "Beginner, no-luck" in playing.text
    player.press("home down enter")
    assert Store(tmp_path).options() == Options(no_guess=True)
    assert "luck" not in (tmp_path / "options.json").read_text()


def test_a_needless_risk_loses_with_a_proof_and_counts_apart(tmp_path):
    Player(tmp_path, ms.Minefield(seed=4)).press("space").win()
    ordinary = (tmp_path / "statistics.json").read_text()
    player = Player(tmp_path, ms.Minefield(seed=4, luck=False)).press("space")
    before = player.field.peek_mines()
    player.click((8, 0))
    assert "a needless risk" in player.message
    assert "was safe" in player.message
    assert "get this far" not in player.message
    assert (before[8, 0], player.field.exploded) == (False, (8, 0))
    assert Store(tmp_path).statistics()[BEGINNER] == Tally(games=1)
    assert (tmp_path / "statistics.json").read_text() == ordinary

    command = shlex.split(player.message.splitlines()[-1])
    assert "--no-luck" in command
    assert "was safe" in " ".join(run(*command[1:], "--plain", typed="8 0\n").out.split())
    assert (player.press("u").field.peek_mines() == before).all()
    Store(tmp_path).clear_statistics()
    assert not Store(tmp_path).statistics()


def test_a_retry_keeps_the_rule_even_if_the_first_reveal_won():
    field = ms.Minefield(mines=0, luck=False)
    field.reveal(0, 0)
    again = started_over(field)
    assert (again.luck, again.done) == (False, False)


def test_the_first_stored_files_open(tmp_path):
    shutil.copy(FIXTURES / "terminal-unfinished-v3.json", tmp_path / "unfinished-a.json")
    shutil.copy(
        FIXTURES / "terminal-no-luck-statistics-v1.json", tmp_path / "statistics-no-luck.json"
    )
    (game,) = Store(tmp_path).waiting_games()
    assert (game.level, game.field.luck, len(game.field.moves)) == (BEGINNER, False, 1)
    assert Store(tmp_path).statistics() == {BEGINNER: Tally(games=1)}


def test_the_bot_wins_a_dense_board_in_a_real_terminal(tmp_path):
    with Terminal(
        tmp_path, "--no-luck", "--rows", 4, "--cols", 5, "--mines", 10, "--seed", 1
    ) as terminal:
        terminal.see("5x4/10, no-luck")
        terminal.send("b")
        terminal.see("won in")


def test_the_command_evaluates_without_luck_and_estimates():
    assert "100.00%" in run("evaluate", "fast", "--no-luck", "--mines", 40, "--games", 20).out
    result = json.loads(run("evaluate", "fast", "--estimate", "--games", 50, "--json").out)
    expected = ms.estimate("fast", games=50)
    assert (result["win_rate"], *result["interval"]) == (expected.win_rate, *expected.interval)
    assert "--no-luck cannot go with --no-guess" in error_of("--no-luck", "--no-guess")
    assert "cannot go with --no-guess" in error_of("evaluate", "fast", "--estimate", "--no-guess")
    assert "keeps no games" in error_of("evaluate", "fast", "--estimate", "--save-losses", "lost")

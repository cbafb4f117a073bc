"""The full-screen game, played as a person would: the real program in a pseudo-terminal."""

import os
import re
import signal

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._play.hints import advise
from minesweeper._terminal.rules import LEVELS, Level
from support.helpers import fixed
from support.terminal import DOWN, LEFT, RIGHT, UP, Terminal, store_in

RED = "d70000"


def winning_cells(field):
    while not field.done:
        row, col = map(int, np.argwhere(~field.peek_mines() & ~field.revealed)[0])
        field.reveal(row, col)
        yield row, col


def assert_restored(terminal):
    assert terminal.modes() == terminal.modes_at_start
    assert b"Traceback" not in terminal.output
    assert not terminal.screen.cursor.hidden
    switches = dict(re.findall(rb"\x1b\[\?(1000|1003|1006|1049)([hl])", terminal.output))
    assert switches == dict.fromkeys([b"1000", b"1003", b"1006", b"1049"], b"l")


def test_a_win_by_mouse(tmp_path, field):
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("? help")
        terminal.click(*terminal.place_of(4, 4))
        terminal.see_board(str(field))

        place = terminal.place_of(8, 0)
        unlit = terminal.style_at(*place).bg
        terminal.point(*place)
        terminal.until(lambda: terminal.style_at(*place).bg != unlit)

        for flag, number, button in [((4, 8), (4, 7), "middle"), ((4, 2), (4, 3), "left")]:
            field.flag(*flag)
            assert field.chord(*number)
            terminal.click(*terminal.place_of(*flag), "right")
            terminal.click(*terminal.place_of(*number), button)
            terminal.see_board(str(field))

        for cell in winning_cells(field):
            terminal.click(*terminal.place_of(*cell))
        terminal.see("You won in")
        terminal.see(f"3BV {field.metrics().bbbv}, ")
        terminal.see("With help or a chosen seed, it sets no record.")
        terminal.see_board(str(field).replace(".", "F"))
        assert terminal.output.count(b"\x1b[2J") <= 2, "the screen was cleared in mid-game"

        terminal.see("u undo  m menu  q quit  ? help")
        terminal.click(*terminal.see("m menu"))
        place = terminal.see("Statistics")
        terminal.point(*place)
        terminal.see("> Statistics")
        terminal.click(*place)
        terminal.until(lambda: re.search(r"Beginner +1 +1 +100% +0 +0 +-", terminal.text))
        terminal.click(*terminal.see("esc back"))
        terminal.click(*terminal.see("Quit"))
        assert terminal.exit_status() == 0
        assert_restored(terminal)


def test_sliding_off_cancels_a_click_and_both_buttons_chord(tmp_path, field):
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("? help")
        terminal.click(*terminal.place_of(4, 4))
        terminal.hold(*terminal.place_of(0, 2))
        terminal.release(*terminal.place_of(8, 0))
        terminal.click(*terminal.place_of(4, 8), "right")
        for act in terminal.hold, terminal.release:
            for button in "right", "left":
                act(*terminal.place_of(4, 7), button)
        field.flag(4, 8)
        assert field.chord(4, 7)
        terminal.see_board(str(field))


def test_a_retry_keeps_the_first_reveal_and_so_needs_no_guess(tmp_path):
    field = ms.Minefield.intermediate(seed=9, no_guess=True)
    field.reveal(8, 8)
    with Terminal(tmp_path, "--level", "intermediate", "--no-guess", "--seed", 9) as terminal:
        terminal.see("? help")
        terminal.send(" ry")
        terminal.see("The same mines")
        terminal.see_board(str(field))
        *mines, safe = advise(field, "hint", (8, 8))
        assert safe.probability == 0
        terminal.send("t" * len(mines) + "t ")
        field.reveal(*safe.cell)
        terminal.see_board(str(field))


@pytest.mark.parametrize(
    ("variables", "keys"),
    [
        ({"TERM": "xterm"}, (UP, DOWN, LEFT, RIGHT)),
        ({"TERM": "vt100"}, "kjhl"),
        ({"NO_COLOR": "1", "LANG": "C"}, "wsad"),
    ],
    ids=["8 colours", "vt100", "no colour or Unicode"],
)
def test_a_win_by_keys(variables, keys, tmp_path, field):
    up, down, left, right = keys
    with Terminal(tmp_path, "--seed", 4, **variables) as terminal:
        terminal.see("? help")
        terminal.send("\r")
        terminal.see_board(str(field))
        for row, col in winning_cells(field):
            terminal.send(up * 8 + left * 8 + down * row + right * col + " ")
        terminal.see("You won in")
        terminal.see_board(str(field).replace(".", "F"))
        terminal.send("q")
        assert terminal.exit_status() == 0
        is_plain = variables != {"TERM": "xterm"}
        assert terminal.output.isascii() == is_plain
        assert bool(re.search(rb"\x1b\[[34][0-8][m;]", terminal.output)) != is_plain
    assert store_in(tmp_path).statistics()[Level(LEVELS["beginner"])].wins == 1


def test_a_loss_then_its_moves_then_a_retry(tmp_path, field):
    store_in(tmp_path).change_options(bell=True)
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("? help")
        for cell, button in [((4, 4), "left"), ((4, 1), "right"), ((0, 2), "left")]:
            terminal.click(*terminal.place_of(*cell), button)
        terminal.see("You lost")
        cells = np.where(field.peek_mines(), "*", [list(row) for row in str(field).split()])
        cells[0, 2], cells[4, 1] = "!", "X"
        terminal.see_board("\n".join(map("".join, cells)))
        assert terminal.style_at(*terminal.place_of(0, 2)).bg == RED
        terminal.until(lambda: b"\a" in terminal.output)

        terminal.see("minesweeper play --level beginner --seed 4 --start 4 4")

        terminal.send("v")
        terminal.see("3/3")
        terminal.send(LEFT)
        terminal.see("2/3")
        terminal.see_board(str(field))
        terminal.send("\x1b")
        terminal.see("You lost")

        terminal.send("r")
        terminal.see("The same mines")
        terminal.click(*terminal.place_of(0, 2))
        terminal.see("You lost")


def test_a_hint_and_an_explanation_come_step_by_step(tmp_path):
    is_open = [[col in (0, 2) for col in range(7)]]
    fixed(".*..*..", revealed=is_open).save(tmp_path / "game.json")
    with Terminal(tmp_path, "game.json") as terminal:
        terminal.see("? help")
        terminal.click(*terminal.see("t hint"))
        terminal.see("(0, 1) is a mine.")
        terminal.click(*terminal.see("t next step (2 of 2)"))
        terminal.see("(0, 3) is safe.")
        terminal.send(RIGHT + "i")
        terminal.see("Nothing settles (0, 4).")


def test_a_policy_from_a_file_is_watched_and_its_printing_waits(tmp_path):
    (tmp_path / "agent.py").write_text(
        "def policy(board):\n"
        "    print('thinking')\n"
        "    return (4, 4) if board[9].all() else 1 / 0\n"
        "policy.probabilities = lambda counts: counts * -0.37\n"
    )
    bot = "--bot", "agent.py:policy", "--encoding", "onehot", "--no-batched"
    with Terminal(tmp_path, "--seed", 4, *bot) as terminal:
        terminal.click(*terminal.see(". step"))
        terminal.see("37%37%")
        terminal.send(".")
        terminal.see("agent.py, line 3: ZeroDivisionError")
        assert b"thinking" not in terminal.output
        terminal.send("q")
        assert terminal.exit_status() == 0
        assert terminal.output.count(b"thinking") == 2
    assert len(store_in(tmp_path).waiting_games()) == 1


def test_the_bot_clears_a_no_guess_board(tmp_path):
    with Terminal(tmp_path, "--no-guess", "--seed", 4) as terminal:
        terminal.see("Beginner, no-guess")
        terminal.send(" t")
        terminal.see("The ")
        terminal.send("ob")
        terminal.see("The bot won")
    assert not store_in(tmp_path).options().no_guess


def test_a_file_is_played_and_replayed(tmp_path, field):
    field.save(tmp_path / "game.json")
    with Terminal(tmp_path, "game.json") as terminal:
        terminal.see_board(str(field))
        terminal.click(*terminal.place_of(0, 2))
        terminal.see("a needless risk")
        terminal.send("e")
        terminal.see("Exported to minesweeper-1.json")
    assert store_in(tmp_path).statistics() == {}
    with Terminal(tmp_path, "replay", "minesweeper-1.json") as terminal:
        terminal.see("Reveal (0, 2): a needless risk")
        terminal.click(*terminal.see("t proof"))
        terminal.see("t next step")
        terminal.send(LEFT)
        terminal.see("Reveal (4, 4): safe.")
        terminal.send("\x1b")
        assert terminal.exit_status() == 0
        assert_restored(terminal)


def test_a_start_gives_one_board_whatever_options_are_remembered(tmp_path, field):
    store_in(tmp_path).change_options(first_click="any")
    with Terminal(tmp_path, "play", "--seed", 4, "--start", 4, 4) as terminal:
        terminal.see_board(str(field))
    with Terminal(tmp_path, "play", "--mines", 0, "--start", 4, 4) as terminal:
        terminal.see("You won")


def test_shrinking_to_nothing_and_back(tmp_path):
    field = ms.Minefield.expert(seed=4)
    field.reveal(8, 15)
    with Terminal(tmp_path, "--level", "expert", "--seed", 4) as terminal:
        terminal.see("? help")
        terminal.send(" ")
        terminal.see_board(str(field))
        terminal.resize(5, 20)
        terminal.see("Too small")
        terminal.screen.reset()
        terminal.resize(1, 1)
        terminal.see("T")
        terminal.resize(40, 120)
        terminal.see("╌" * 80)
        terminal.see_board(str(field))


@pytest.mark.parametrize("way_out", ["q", "Ctrl-C", "SIGTERM", "closed terminal"])
def test_every_way_out_keeps_the_game(way_out, tmp_path, field):
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("? help")
        terminal.send(" ")
        terminal.see_board(str(field))
        if way_out == "closed terminal":
            terminal.hang_up()
            assert terminal.process.wait(90) == 0
        else:
            if way_out == "SIGTERM":
                terminal.process.send_signal(signal.SIGTERM)
            else:
                terminal.send("q" if way_out == "q" else "\x03")
            assert terminal.exit_status() == (130 if way_out == "Ctrl-C" else 0)
            assert_restored(terminal)
    assert str(store_in(tmp_path).waiting_games()[0].field) == str(field)


def test_a_killed_game_is_continued(tmp_path, field):
    store = store_in(tmp_path)
    field.flag(4, 0)
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("Beginner, seed 4")
        terminal.send(" ")
        terminal.see("2  1  2")
        terminal.send("Hf")
        terminal.until(
            lambda: any('"flag"' in f.read_text() for f in store.folder.glob("un*.json"))
        )
        assert store.waiting_games() == [], "another window was offered the game in play"
        terminal.process.kill()
    with Terminal(tmp_path) as terminal:
        terminal.see("> Continue")
        terminal.send("\r")
        terminal.see_board(str(field))
        for cell in winning_cells(field):
            terminal.click(*terminal.place_of(*cell))
        terminal.see("sets no record")
    assert {path.name for path in store.folder.iterdir()} <= {"lock", "statistics.json"}


def test_a_game_is_continued_with_its_clock(tmp_path, field):
    with Terminal(tmp_path, "--seed", 4) as terminal:
        terminal.see("0:00")
        terminal.send(" ")
        terminal.until(lambda: re.search(r"\d:(?!00)\d\d", terminal.text))
        terminal.send("q")
        terminal.exit_status()
    with Terminal(tmp_path) as terminal:
        terminal.see("> Continue")
        terminal.send("\r")
        terminal.see_board(str(field))
        assert "0:00" not in terminal.text


def test_suspending_hands_the_terminal_back(tmp_path, field):
    # With no shell to bring it back, the system would ignore the game's request to be stopped.
    stop = "import signal as s; s.raise_signal = lambda _, stop=s.raise_signal: stop(s.SIGSTOP)"
    with Terminal(tmp_path, "--seed", 4, before=stop) as terminal:
        terminal.see("? help")
        terminal.send("\x1a")
        terminal.until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])
        terminal.until(lambda: b"\x1b[?1049l" in terminal.output)
        assert_restored(terminal)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: terminal.output.count(b"\x1b[?1003h") == 2)
        terminal.send(" ")
        terminal.see_board(str(field))


def test_a_home_that_cannot_be_written_still_lets_one_play(tmp_path, field):
    (home := tmp_path / "home").write_text("a file, since permissions do not stop root")
    with Terminal(home, "--seed", 4) as terminal:
        terminal.see("? help")
        terminal.send(" m")
        terminal.see("The game could not be saved")
        terminal.send("\r")
        terminal.see_board(str(field))
        terminal.send("q")
        assert terminal.exit_status() == 0
        assert_restored(terminal)


def test_input_through_curses_as_on_windows(tmp_path, field):
    before = "import minesweeper._terminal.console as c; c.IS_STREAM = False"
    with Terminal(tmp_path, "--seed", 4, before=before) as terminal:
        terminal.see("? help")
        terminal.send("h")
        terminal.see("(4, 3)")
        # PDCurses announces every mouse event. Its stand-in here, ncurses, may announce two that
        # arrive together only once, so the press is seen to arrive before the release is sent.
        terminal.hold(*terminal.place_of(4, 4))
        terminal.see("(4, 4)")
        terminal.release(*terminal.place_of(4, 4))
        terminal.see_board(str(field))
        terminal.send("\x1bOD" * 4 + "f")
        field.flag(4, 0)
        terminal.see_board(str(field))
        terminal.send("\x1b[1;2Cjjf")
        field.flag(6, 5)
        terminal.see_board(str(field))
        terminal.hold(*terminal.place_of(8, 0), "ctrl-left")
        field.flag(8, 0)
        terminal.see_board(str(field))


def test_without_curses_there_is_the_plain_game_and_its_undo(tmp_path):
    with Terminal(
        tmp_path, "--seed", 4, before="import sys; sys.modules['_curses'] = None"
    ) as terminal:
        terminal.see("this Python has no curses")
        terminal.send("4 4\n0 2\n")
        terminal.see("Type undo to take that back")
        terminal.send("undo\n4 0\n")
        terminal.see("You lost: row 4, column 0")
        terminal.send("\n")
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("name", ["dumb", "no-such-terminal"])
def test_a_simple_terminal_gets_the_plain_game(name, tmp_path):
    with Terminal(tmp_path, TERM=name) as terminal:
        terminal.see("Choose 1 or 2")
        terminal.send("\x04")
        assert terminal.exit_status() == 0

"""`minesweeper play`."""

import argparse
import dataclasses

import minesweeper._engine as ms

from .._play.agent import Agent
from .._terminal import launch, plain
from .._terminal.game import Game, started_over
from .._terminal.rules import Options, Size, deal
from .._terminal.screens.base import ScreenStack
from .._terminal.screens.menus import MainMenu
from .._terminal.screens.play import PlayScreen
from .._terminal.session import Session
from .._terminal.store import Store
from .files import Source, add_reading_options
from .options import OPTIONS, RULES, SIZE, add_board_options, board_options, given
from .policy import POLICY_HELP, add_policy_options, find_policy

SUMMARY = "play a game"
DESCRIPTION = """\
Plays a game in the terminal. Press `?` there for the keys. A size, a seed, a start or a FILE skips
the menu. `--first-click`, `--no-guess` and `--no-luck` override the remembered options for one run.
With `--start` the first game ignores the remembered options, so `--seed` with `--start` gives
everyone the same board.

FILE is a saved game, a layout or a replay, in place of the board's options. An unfinished game
goes on, and a finished one starts over. If FILE is a position, a layout is drawn from those that
fit it, with the same cells open; `--seed` repeats the draw, and `--mines` gives a total that the
file lacks.

Besides the keys at the foot of the screen, which can be clicked, `x` is an x-ray that shows the
mines, `m` or Esc opens the menu, F1 the help, and F2 starts a new game. The cursor follows the
pointer, and moves five cells with Shift, or further with Home, End, Page Up and Page Down. The
frame gives its row and column, counted from 0. A left click with Ctrl or Alt flags, and both
buttons together chord. A retry keeps the first reveal if that laid the mines. A hint takes no step
for a mine that is already flagged, and a step that is too long for the screen comes in parts. The
board's symbols, with their ASCII forms, are:

- `∙` or `.` for a hidden cell, and `✓` or `+` for one that is provably safe;
- `⚑` or `F` for a flag, and `✗` or `X` for a wrong one;
- `◉` or `*` for a mine, and `✸` or `!` for the one that went off.

The end of a game gives its clicks: the reveals, chords and flags that changed the board and were
not undone. A win adds the efficiency, which is 3BV over clicks, unless the board began partly open.
After a loss, `t` and `i` answer for the board before the fatal move, and Enter brings the verdict
back. A no-guess or no-luck game gives no luck. The command that deals the same board is left out if
the board has no seed, began partly open or does not flood.

`--bot` names a policy as for `minesweeper evaluate`. If it raises or clicks an open cell, the game
says so and waits as it stood. What it prints is shown when you quit. If it has a method or an
attribute `probabilities`, as a baseline does, its beliefs are drawn over the hidden cells, and `o`
swaps them for the true chances. That function takes one board's counts, and `mines` if it has such
a parameter, and returns each cell's chance of a mine.

The plain game prints the board and reads typed moves. It also runs where there is no terminal, no
curses (as on Windows for Arm) or `TERM=dumb`. It neither reads nor writes the stored files, and the
end of input exits with status 0. Commas, brackets, capitals and spare spaces are ignored in these:

- `3 4` reveals row 3, column 4, counted from 0. `f 3 4` sets or lifts a flag, and `c 3 4` chords.
- `read 3 4` says that cell and its neighbours in words, and `read 3` says a whole row.
- `hint` gives every step to a safe cell near the last move, and `hint 3 4` to one near that cell.
- `why 3 4` gives the proof of that cell, or its chance of a mine.
- `undo` takes the last move back. At a terminal it is offered after a loss too.
- `help` lists the moves, and `q` leaves the game.

The full-screen game uses 256 colours, 8, or none (as under `NO_COLOR`), and ASCII unless the locale
is UTF-8. The least window is 28x10. Expert fits 80x24, but scrolls there while the chances are
shown, since they need wide cells. The wheel and the arrows on the frame scroll a large board, and
Ctrl or Alt turns the wheel sideways. On Windows, the cursor follows only clicks and drags, and the
wheel scrolls sideways only when every row is in view. While the solver is busy with a huge board,
a second Ctrl-C ends the program at once, and keeps the game.
"""

# Any of these options asks for a board, and so skips the menu.
BOARD = ("file", "level", *SIZE, "seed", "start")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a saved game, layout, replay or position"
    )
    parser.add_argument("--plain", action="store_true", help="type each move as a row and a column")
    parser.add_argument(
        "--bot", metavar="POLICY", help=f"the bot that b starts, and . steps: {POLICY_HELP}"
    )
    add_policy_options(parser)
    add_reading_options(parser)
    add_board_options(parser)
    parser.add_argument(
        "--start",
        nargs=2,
        type=int,
        metavar=("ROW", "COL"),
        help="make this first click, so that with --seed two people get one board",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.file is None and given(arguments, "input_format", "hidden"):
        raise ValueError("--from and --hidden say how to read a FILE, and none is given")
    ms.Rules(**given(arguments, *RULES))  # This refuses rules that contradict each other.
    asking = given(arguments, "encoding", "batched")
    if asking and arguments.bot is None:
        raise ValueError("--encoding and --no-batched say how to ask a --bot, and none is given")
    has_board = bool(given(arguments, *BOARD))
    if arguments.plain or not launch.is_possible():
        if arguments.bot is not None:
            raise ValueError("--bot needs the full-screen game, and the plain one has no bot")
        if has_board:
            plain.play(first_game(Options(), arguments).field)
        else:
            plain.offer_games(rules_of(Options(), arguments))
        return

    agent = Agent() if arguments.bot is None else Agent(find_policy(arguments.bot), **asking)
    session = Session(Store())
    session.agent = agent
    session.options = overridden(session.options, arguments)
    stack = ScreenStack(session)
    stack.open(MainMenu(stack))
    if has_board:
        # With --start, the command must give everyone the same board, whatever their options are.
        remembered = Options() if arguments.start else session.options
        stack.open(PlayScreen(stack, first_game(remembered, arguments)))
    launch.run(stack)


def first_game(remembered: Options, arguments: argparse.Namespace) -> Game:
    if arguments.file is None:
        game = Game.of(deal(rules_of(remembered, arguments), arguments.seed))
    else:
        game = Game.of(load(arguments))
        game.is_to_be_counted = False  # Anyone can read the mines in the file.
    game.is_helped = arguments.seed is not None  # The seed may have been played before.
    if arguments.start:
        try:
            game.cursor = divmod(game.field.rules.action(*arguments.start), game.field.cols)
        except IndexError as error:
            raise ValueError(f"--start: {error}") from None
        game.reveal()
    return game


def rules_of(remembered: Options, arguments: argparse.Namespace) -> ms.Rules:
    size = Size(*(board_options(arguments)[name] for name in SIZE))
    return overridden(remembered, arguments).rules(size)


def load(arguments: argparse.Namespace) -> ms.Minefield:
    """An unfinished game goes on, a finished one starts over, and a position is given mines."""
    for name in given(arguments, "level", "rows", "cols", "start", *RULES):
        raise ValueError(f"FILE sets the board, so {OPTIONS[name]} cannot go with it")
    if arguments.file == "-":
        raise ValueError("FILE cannot be standard input, which is needed for the moves")
    source = Source(arguments.file, arguments)
    content = source.game_or_position(arguments.mines)
    if isinstance(content, ms.Position):
        with source.blamed():
            return game_that_fits(content, arguments.seed)
    if arguments.seed is not None:
        raise ValueError("FILE sets the mines, so --seed cannot go with it")
    return started_over(content) if content.done else content


def game_that_fits(position: ms.Position, seed: int | None) -> ms.Minefield:
    field = ms.Minefield.from_mines(position.sample(1, seed)[0], revealed=position.counts >= 0)
    if field.done:
        raise ValueError("every safe cell is open, so there is nothing left to play")
    return field


def overridden(options: Options, arguments: argparse.Namespace) -> Options:
    """The command line's rules hold for this run, and are not remembered."""
    rules = given(arguments, *RULES)
    if arguments.first_click not in (None, "opening") or arguments.luck is False:
        rules["no_guess"] = False
    return dataclasses.replace(options, **rules)

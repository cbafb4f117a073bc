"""A board, times, clicks, errors and the command for a board, as plain text."""

from collections.abc import Callable

import minesweeper._engine as ms

from .._play import tiling
from .._play.playing import rewound
from .._text.board import labelled
from .._text.wording import Argument, plural, spelled
from .._text.wrapping import printable
from .rules import LEVELS, Level

TOO_HARD = "This position is too hard for the solver."
# What a player calls each of the library's arguments.
ARGUMENTS = {
    "rows": "the height",
    "cols": "the width",
    "first_click": "the first click",
    "no_guess": "no-guess",
}
# How a printed board shows each tile but the numbers.
SYMBOLS = {
    tiling.HIDDEN: ".",
    tiling.FLAG: "F",
    tiling.WRONG_FLAG: "X",
    tiling.MINE: "*",
    tiling.EXPLODED: "!",
    tiling.CLEARED_MINE: "*",
    tiling.CLEARED_FLAG: "F",
}


def labelled_game(field: ms.Minefield) -> str:
    tiles = tiling.of_board(field, tiling.whole(field)).tolist()
    return labelled([[SYMBOLS.get(tile, str(tile)) for tile in row] for row in tiles])


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def effort(game: ms.Minefield) -> str:
    """A finished game's clicks and, if they cleared the whole board, its 3BV per click."""
    clicks = len(game.moves)
    if game.status is not ms.Status.WON or rewound(game).status is not ms.Status.READY:
        return plural(clicks, "click")
    return f"{plural(clicks, 'click')}, {game.metrics().bbbv / clicks:.0%} efficiency"


def invitation(game: ms.Minefield) -> str:
    """Two lines that give the command for this finished game's board, if any command deals it."""
    if game.seed is None or not game.flood or rewound(game).status is not ms.Status.READY:
        return ""
    size = Level.of(game).size
    levels = (f"--level {name}" for name in LEVELS if LEVELS[name] == size)
    options = [next(levels, "--rows {} --cols {} --mines {}".format(*size))]
    if game.no_guess:
        options.append("--no-guess")
    if not game.luck:
        options.append("--no-luck")
    if game.first_click != "opening":
        options.append(f"--first-click {game.first_click}")
    options.append(f"--seed {game.seed}")
    first_click = next(move[1:] for move in game.moves if move.kind == "reveal")
    # Only an unprotected first click can lose, and then the seed alone decides the mines.
    if first_click != game.exploded:
        options.append("--start {} {}".format(*first_click))
    return f"To give a friend this board:\nminesweeper play {' '.join(options)}"


def in_players_terms(argument: Argument) -> str:
    name = ARGUMENTS.get(argument.name, argument.name)
    return name if argument.value is None else f'{name} "{argument.value}"'


def cause(error: BaseException, spell: Callable[[Argument], str] = in_players_terms) -> str:
    """What went wrong, on one line, with each argument that it mentions as `spell` writes it."""
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        message = spelled(error, spell).strip() or type(error).__name__
    return printable(message)


def in_words(error: Exception) -> str:
    """An error from the library, as a sentence."""
    message = cause(error)
    return message[:1].upper() + message[1:] + "."

"""Times, clicks and errors as plain text."""

from collections.abc import Callable

import minesweeper as ms

from .._playing import rewound
from .._wording import Argument, plural, spelled
from .._wrapping import printable

ARGUMENTS = {
    "rows": "the height",
    "cols": "the width",
    "first_click": "the first click",
    "no_guess": "no-guess",
}


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def effort(game: ms.Minefield) -> str:
    """The clicks of a finished game and, if they cleared the whole board, its 3BV for each."""
    clicks = len(game.moves)
    if game.status is not ms.Status.WON or rewound(game).status is not ms.Status.READY:
        return plural(clicks, "click")
    return f"{plural(clicks, 'click')}, {game.metrics().bbbv / clicks:.0%} efficiency"


def in_players_terms(argument: Argument) -> str:
    """A player has never seen the library's keywords."""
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

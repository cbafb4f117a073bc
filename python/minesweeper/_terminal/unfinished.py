"""How an unfinished game is stored: a saved game, with its clock, cursor and question marks."""

import json

import minesweeper._engine as ms

from .._engine import Cell
from .._play.playing import Clock
from .documents import Format, Json, NewerVersionError, take
from .game import Game

# The attribute of `Game` that each of these keys holds.
SWITCHES = {"started": "is_started", "helped": "is_helped", "to_be_counted": "is_to_be_counted"}


def encode(game: Game) -> Json:
    def place(cell: Cell) -> Json:
        return {"row": cell[0], "col": cell[1]}

    return {
        "version": 2 if game.field.luck else 3,
        "seconds": game.clock.seconds,
        **{key: getattr(game, name) for key, name in SWITCHES.items()},
        "no_guess": game.level.no_guess,
        "cursor": place(game.cursor),
        "question_marks": [place(cell) for cell in sorted(game.question_marks)],
        "game": json.loads(game.field.dumps()),
    }


def decode_field(saved: Json) -> ms.Minefield:
    try:
        return ms.loads(json.dumps(saved))
    except ms.FormatError:
        # A saved game has a version of its own, and a later one is no damage.
        if take(saved, "version", int) > json.loads(ms.Minefield(luck=False).dumps())["version"]:
            raise NewerVersionError from None
        raise


def decode(document: Json) -> Game:
    field = decode_field(take(document, "game", dict))

    def cell(place: object) -> Cell:
        row, col = take(place, "row", int), take(place, "col", int)
        if row >= field.rows or col >= field.cols:
            raise ValueError(f"({row}, {col}) is off the board")
        return row, col

    game = Game.of(field)
    game.clock = Clock(take(document, "seconds", float))
    for key, name in SWITCHES.items():
        setattr(game, name, take(document, key, bool))
    game.level = game.level._replace(no_guess=take(document, "no_guess", bool))
    game.cursor = cell(take(document, "cursor", dict))
    game.question_marks = set(map(cell, take(document, "question_marks", list)))
    return game


# The versions differ only in the saved game inside, which `ms.loads` reads in any version. Only a
# game without luck has version 3, so that an earlier release leaves it alone and opens the others.
FORMAT = Format("minesweeper-unfinished-game", 3, encode, decode)

"""The verdict on each move of a played game."""

from typing import Any, NamedTuple

import minesweeper._core as _core

from .field import Minefield
from .values import VERDICTS, Cell, Move, Verdict


class ReviewedMove(NamedTuple):
    """A reveal or a chord, judged by what the player could see just before it.

    Attributes:
        move: The move itself.
        verdict: Any `ms.Verdict` but `NO_MOVE`. A chord is safe only if all its cells are.
        risk: The chance of a mine in the cell, or in any of a chord's cells. NaN if the verdict is
            `UNKNOWN`.
        safe_cell: For a needless risk, the nearest cell that one or two numbers at a time prove
            safe, or else the nearest provably safe one. None for any other move, and for a certain
            mine that was opened while no cell was safe.
        was_unavoidable: Whether this is a needless risk where no cell had a higher chance to win.
            That is known of a coin flip that has formed, and wherever `ms.Position.win_chances` can
            tell. It is never true of a chord that risks more than its riskiest cell.
        least_risk: The chance of a mine in the safest hidden cell, or NaN if that is unknown.
        number: Its index in `field.moves`, which has the flags too.
    """

    move: Move
    verdict: Verdict
    risk: float
    safe_cell: Cell | None
    was_unavoidable: bool
    least_risk: float
    number: int


class Review(NamedTuple):
    """What `ms.review` says about a game.

    Attributes:
        moves: An `ms.ReviewedMove` for each of its reveals and chords, oldest first.
        luck: The chance of living through all the moves that were lived through, which leaves a
            fatal move out. It is NaN if the risk of any of them is, and 1 under `luck=False`.
            On a no-guess board it is not the true odds.
    """

    moves: tuple[ReviewedMove, ...]
    luck: float


def review(field: Minefield) -> Review:
    """Judge each reveal and chord of a game, finished or not, by what the player saw.

    The game is left as it is. Its first click counts as safe if `first_click` protects it, if it is
    a UCI world's start cell, or if the game is a replay whose mines were laid after that click. On
    any other fixed layout the first click is a guess.

    >>> field = Minefield(seed=4)
    >>> opened = field.reveal(4, 4), field.reveal(8, 0), field.reveal(0, 2)
    >>> fatal = review(field).moves[-1]
    >>> fatal.verdict.name, fatal.risk, fatal.safe_cell
    ('NEEDLESS', 1.0, (4, 1))
    >>> percent(review(field).luck)
    '91%'
    """
    fields, luck = _core.review(field)
    moves: list[Any] = fields
    # Each plain tuple goes as its named one comes, which keeps the garbage collector at rest.
    for index, move in enumerate(moves):
        moves[index] = ReviewedMove(Move._make(move[0]), VERDICTS[move[1]], *move[2:])
    return Review(tuple(moves), luck)

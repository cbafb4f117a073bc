"""What the game says to the player about a win, a loss and the odds."""

import minesweeper._engine as ms

from ..._engine import percent
from ..._play.playing import Odds
from ..._play.review_wording import describe, luck_of
from .. import text
from ..game import Game
from .base import Message


def on_win(player: str, game: Game, rank: int | None) -> Message:
    seconds, bbbv = round(game.clock.seconds, 3), game.field.metrics().bbbv
    speed = f", {bbbv / seconds:.2f} 3BV/s" if seconds else ""
    if rank:
        standing = "Your best time!" if rank == 1 else f"Number {rank} of your best times."
    else:
        standing = "With help or a chosen seed, it sets no record." if game.is_helped else ""
    result = f"{player} won in {seconds:.2f} s: 3BV {bbbv}{speed}. {text.effort(game.field)}."
    return Message(f"{result}\n" + f"{standing} {text.invitation(game.field)}".strip(), "good")


def on_loss(player: str, field: ms.Minefield, review: ms.Review) -> Message:
    result = f"{player} lost after {text.effort(field)}. {describe(field, review.moves[-1])}"
    closing = f"{luck_of(field, review, player)} {text.invitation(field)}".strip()
    return Message(f"{result}\n{closing}", "bad")


def on_odds(game: Game, odds: Odds) -> Message:
    if game.field.revealed[game.cursor]:
        return Message("Each hidden cell beside a number shows its chance of being a mine.")
    chance = float(odds[game.cursor])
    verdict = {0.0: "safe", 1.0: "a mine"}.get(chance, f"{percent(chance)} to be a mine")
    return Message(f"This cell is {verdict}.")

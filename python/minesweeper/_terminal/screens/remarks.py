"""What the game says to the player about a win, a loss, the odds and a proof."""

import dataclasses
import re

import minesweeper as ms
from minesweeper import Cell, percent

from ..._hints import Advice, claim_of
from ..._playing import Odds
from ..._wrapping import wrap
from .. import text
from ..game import Game
from ..verdicts import Judgement
from .base import Message
from .board import Highlight


def on_win(player: str, game: Game, rank: int | None) -> Message:
    seconds, bbbv = round(game.clock.seconds, 3), game.field.metrics().bbbv
    speed = f", {bbbv / seconds:.2f} 3BV/s" if seconds else ""
    if rank:
        standing = "Your best time!" if rank == 1 else f"Number {rank} of your best times."
    else:
        standing = "With help or a chosen seed, it sets no record." if game.is_helped else ""
    result = f"{player} won in {seconds:.2f} s: 3BV {bbbv}{speed}. {text.effort(game.field)}."
    return Message(f"{result}\n{standing}", "good")


def on_loss(player: str, game: Game, fatal_move: Judgement) -> Message:
    if fatal_move.verdict is ms.Verdict.UNKNOWN:
        reason = "The position was too hard for the solver to say whether a safe move existed."
    elif fatal_move.safe_cell:
        reason = "A safe move existed: the numbers proved the marked cell safe."
    elif fatal_move.least_risk is None:
        reason = "The numbers proved that cell a mine."
    elif fatal_move.verdict is ms.Verdict.NEEDLESS:
        reason = "No safe move existed, but the numbers proved that cell a mine."
    else:
        reason = f"No safe move existed: it was {fatal_move}"
    return Message(f"{player} lost after {text.effort(game.field)}. {reason}", "bad")


def on_odds(game: Game, odds: Odds) -> Message:
    if game.field.revealed[game.cursor]:
        return Message("Each hidden cell beside a number shows its chance of being a mine.")
    chance = float(odds[game.cursor])
    verdict = {0.0: "safe", 1.0: "a mine"}.get(chance, f"{percent(chance)} to be a mine")
    return Message(f"This cell is {verdict}.")


def in_screenfuls(advice: Advice, lines: int, width: int) -> Advice:
    """Parts a long step between its sentences, so that it does not hide the board."""
    steps = []
    for step in advice.steps:
        page, *sentences = re.split(r"(?<=\.) ", step.text)
        for sentence in sentences:
            if len(wrap(f"{page} {sentence}", width)) <= lines:
                page += f" {sentence}"
            else:
                steps.append(step._replace(text=page))
                page = sentence
        steps.append(step._replace(text=page))
    return dataclasses.replace(advice, steps=steps)


def highlights_of(advice: Advice) -> dict[Cell, Highlight]:
    highlights: dict[Cell, Highlight] = dict.fromkeys(advice.step.because, "because")
    for step in advice.marked:
        highlights[step.cell] = claim_of(step)
    return highlights

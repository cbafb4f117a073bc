"""The pieces of a search, each beside the older call that does the nearest thing."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller

import minesweeper as ms
import numpy as np
from chosen_games import microseconds
from timing import Rows, Sampler, medians, rate
from workloads import EXPERT

SIZE = 512


def opened(**options: bool) -> ms.MinefieldBatch:
    batch = ms.MinefieldBatch(SIZE, seed=0, autoreset="disabled", threads=1, **EXPERT, **options)
    batch.step(batch.best_moves("fast"))
    return batch


def positions() -> dict[str, ms.MinefieldBatch]:
    """Games in which the bot has made from 1 to 200 moves, and games that need a guess."""
    playing, stuck = opened(), opened()
    stopped, turns = playing.copy(), np.random.default_rng(0).integers(200, size=SIZE)
    for turn in range(200):
        due = np.flatnonzero((turns == turn) & ~playing.done)
        if len(due):
            stopped[due] = playing[due]
        playing.step(playing.best_moves("fast"))
    stuck.open_safe()
    return {"in play": stopped[~stopped.done], "at a guess": stuck[~stuck.done]}


def on_a_copy(batch: ms.MinefieldBatch, call: Callable[[ms.MinefieldBatch], object]) -> Sampler:
    """A copy, which is not timed, has no memory of the last answers."""
    return lambda: rate(partial(call, batch.copy()), len(batch))()


def outcomes() -> Rows:
    for name, batch in positions().items():
        hidden = batch.action_masks()
        # Most hidden cells touch no number, and can show any of the nine, which is the most work.
        anywhere = np.argmax(hidden * (1 + np.random.default_rng(0).random(hidden.shape)), axis=1)
        for click, actions in ("the bot's", batch.best_moves("fast")), ("a random", anywhere):
            ours, theirs = medians(
                on_a_copy(batch, methodcaller("outcomes", actions)),
                on_a_copy(batch, methodcaller("probabilities")),
            )
            measure = f"`outcomes` of {click} click against `probabilities`, an expert board {name}"
            yield measure, microseconds(ours, theirs), f"{theirs / ours:.2f}x the time"


def open_safe() -> Rows:
    """On no-guess boards both calls open every safe cell, and the bot never guesses."""
    batch = opened(no_guess=True)
    ours, theirs = medians(rate(lambda: batch.copy().open_safe(), SIZE), rate(batch.play_out, SIZE))
    measure = 'a copy and `open_safe` against `play_out("fast")`, an expert no-guess board'
    yield measure, microseconds(ours, theirs), f"{theirs / ours:.2f}x the time"


def collect() -> Rows:
    options = {"games": 2000, "threads": 1, **EXPERT}
    ours, theirs = medians(
        rate(partial(ms.collect, "fast", **options), options["games"]),
        rate(partial(ms.evaluate, "fast", **options), options["games"]),
    )
    measured = f"{ours:,.0f} against {theirs:,.0f} games/s"
    yield '`collect("fast")` against `evaluate`, expert', measured, f"{ours / theirs:.0%}"

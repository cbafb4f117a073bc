"""Judges a policy on seeded games, or on a pool."""

import contextlib
import functools

import numpy as np

import minesweeper._core as _core

from ..keywords import Unpack, shows_keywords
from ..values import Verdict
from .evaluation import Evaluation
from .player import Policy, Score
from .trial import Trial, TrialKeywords, check_no_rewards, game_count

_GAMES_KEPT = 100


@shows_keywords
def evaluate(policy: Policy, **options: Unpack[TrialKeywords]) -> Evaluation:
    """Play exactly `games` seeded games, each to its end, and report how the policy did.

    Args:
        policy: "random", "fast" or "best", or a function from `n` observations to `n` flat
            actions. `n` varies from call to call. If the function has a parameter named
            `mines`, it is given the boards' totals too: an array, or an int unless `batched`.
        games: How many; 10,000 by default.
        seed: Chooses the games, whose own seeds `ms.evaluation_seeds` lists. They come from a
            stream of their own, so training with this seed does not meet them.
        encoding, dtype, channels_last: How the policy is shown the boards, as for `ms.encode`.
        executor: Any `concurrent.futures.Executor` to spread the games over. The result is
            the same, if the policy's move depends on the board alone. Each worker needs this
            package, and is sent the policy and its part of a pool by pickle. At most 128 tasks, of
            up to 1,000 games each, are in flight at a time.
        progress: Whether to show a bar. None shows one in a terminal or a notebook, once
            the run has taken two seconds.
        batched: If False, the policy gets one observation, and returns a `(row, col)` or a
            flat action.
        guesses_only: If True, the engine opens every provably safe cell, and the policy is asked
            only for the first click and the guesses. Only those count as steps.
        threads: How many the engine may use. None uses the available cores, or one for each
            task of an executor.
        options: Besides those, the keywords of `ms.Options`, but for `rewards`. The games of a
            `pool` are played once each and in order, so it takes no `games` or `start`.
            The click at `start` is a game's first step, and a game that it ends counts. One that
            reaches `max_steps` is stalled.

    A policy's answer that is not one action for each board raises `TypeError`, `ValueError` or
    `IndexError`.

    >>> evaluate("fast", games=100, no_guess=True).win_rate
    1.0
    """
    check_no_rewards("evaluate", options)
    trial = Trial(policy, options, is_held_out=True)
    total = Score()
    # Each task is made just before it is sent, so it asks only for the games that are still wanted.
    tasks = (
        functools.partial(
            trial.player.score,
            part,
            lost_games_wanted=_GAMES_KEPT - len(total.lost_games),
            stalled_games_wanted=_GAMES_KEPT - len(total.stalled_games),
        )
        for part in trial.parts()
    )
    with contextlib.closing(trial.run(tasks)) as scores:
        for score in scores:
            total.add(score, _GAMES_KEPT)
    wins = total.won.count(True)
    return Evaluation(
        **trial.conditions,
        wins=wins,
        forced_losses=total.losses[Verdict.FORCED],
        avoidable_losses=total.losses[Verdict.NEEDLESS],
        unclassified_losses=total.losses[Verdict.UNKNOWN],
        stalled=trial.games - wins - total.losses.total(),
        lost_games=tuple(total.lost_games),
        won=np.frombuffer(bytes(total.won), bool),
        stalled_games=tuple(total.stalled_games),
    )


def evaluation_seeds(games: int, seed: int = 0) -> list[int]:
    """The seed of each game that `ms.evaluate` plays, given these `games` and this `seed`."""
    return _core.stream_seeds(_core.given_or_drawn(seed), True, 0, game_count(games))

"""Estimates a policy's win rate, with most of the luck taken out."""

import contextlib
import dataclasses
import functools

import numpy as np
from numpy.typing import NDArray

from ..keywords import Unpack, shows_keywords
from .conditions import Conditions, wilson_interval
from .player import Policy
from .trial import Trial, TrialKeywords, check_no_rewards


@dataclasses.dataclass(frozen=True, kw_only=True)
class Estimate(Conditions):
    """A policy's win rate by `ms.estimate`, and its rules. `str()` gives a report.

    Attributes:
        win_rate: The mean of `chances`.
        interval: Its 95% interval.
        chances: Read-only float64, one for each game in order: the chance of living through all
            its clicks, or 0 if it was lost or stalled all the same.

    The other attributes are the arguments of `ms.estimate`, as they are in an `ms.Evaluation`.
    """

    win_rate: float
    interval: tuple[float, float]
    chances: NDArray[np.float64] = dataclasses.field(repr=False, compare=False)

    def __str__(self) -> str:
        games = f"{self.games:,}, seed {self.seed}: estimated from each game's chance"
        return self._report(self.win_rate, self.interval, games=games)


@shows_keywords
def estimate(policy: Policy, **options: Unpack[TrialKeywords]) -> Estimate:
    """Estimate the win rate that `ms.evaluate` measures, without bias and from fewer games.

    A game does not end on a cell that might have been safe. The hidden mines are drawn again so
    that it is, and the game's chance is multiplied by the chance of that. Where that cannot help,
    the click is simply played: beyond the solver's limit, for a needless risk in a game whose
    chance is already below a tenth, and once a policy has lost all of its first hundred games.

    The arguments are those of `ms.evaluate`. `no_guess` and `pool` raise `ValueError`, because the
    layouts that fit a position are then not equally likely.

    >>> estimate("best", rows=1, cols=4, mines=1, first_click="any", games=100).win_rate
    0.75
    """
    check_no_rewards("estimate", options)
    trial = Trial(policy, options, is_held_out=True, has_pilot=True)
    if trial.rules["no_guess"] or trial.pool_digest:
        cause = "a pool, whose layouts are given" if trial.pool_digest else "no_guess=True"
        raise ValueError(
            f"estimate cannot take {cause}: it needs the layouts that fit a position to be "
            "equally likely; use evaluate"
        )
    chances, done, is_spared = np.empty(trial.games), 0, True
    tasks = (functools.partial(trial.player.estimate, part, is_spared) for part in trial.parts())
    with contextlib.closing(trial.run(tasks)) as parts:
        for part in parts:
            if done == 0:
                # Sparing a policy that wins no game even so would only take longer.
                is_spared = bool(part.any())
            chances[done : done + len(part)] = part
            done += len(part)
    chances.flags.writeable = False
    rate = float(chances.mean())
    return Estimate(
        **trial.conditions, win_rate=rate, interval=_interval(rate, chances), chances=chances
    )


def _interval(rate: float, chances: NDArray[np.float64]) -> tuple[float, float]:
    """Wilson's interval, for as many won or lost games as would give the mean the same variance."""
    games, plain_variance = float(len(chances)), rate * (1 - rate)
    if plain_variance > 0:
        # One plain game's variance is added, so that a few equal chances prove no certainty.
        variance = float(chances.var()) + plain_variance / games
        games = max(games, games * plain_variance / variance)
    return wilson_interval(rate * games, games)

"""Two evaluations or estimates of the same games, set against each other game by game."""

import dataclasses
import math

import numpy as np

from ..rules import Rules
from .conditions import Z_95, wilson_interval
from .estimate import Estimate
from .evaluation import Evaluation

_MUST_AGREE = ("pool", "games", "seed", "start", "max_steps", *Rules().keys())


@dataclasses.dataclass(frozen=True)
class Comparison:
    """How `a` did against `b` in `ms.compare`. `str()` gives a report.

    Attributes:
        difference: `a`'s win rate less `b`'s.
        interval: Its 95% interval, by Newcombe's method for paired proportions.
        p_value: McNemar's exact two-sided test of there being no difference.
        only_a, only_b: How many games each alone won.

    Two estimates have None for `only_a` and `only_b`. Their interval and test take the mean of the
    games' differences to be normal.
    """

    difference: float
    interval: tuple[float, float]
    p_value: float
    only_a: int | None
    only_b: int | None

    def __str__(self) -> str:
        low, high = self.interval
        report = (
            f"{self.difference:+.2%} (95% interval {low:+.2%} to {high:+.2%}), "
            f"p = {self.p_value:.2g}"
        )
        if self.only_a is None:
            return report
        return f"{report}; only a won {self.only_a:,}, only b {self.only_b:,}"


def compare(a: Evaluation | Estimate, b: Evaluation | Estimate) -> Comparison:
    """Pair two evaluations, or two estimates, game by game, to tell them apart with fewer games.

    Raises `ValueError` unless their pool, games, seed, start and rules agree. Mines are laid
    around the first click, so only `start` or a pool makes the boards identical. Either side may
    have `guesses_only`.

    >>> same = {"games": 200, "start": (4, 4)}
    >>> compare(evaluate("fast", **same), evaluate("random", **same)).only_b
    0
    """
    for name, result in ("a", a), ("b", b):
        if not isinstance(result, Evaluation | Estimate):
            raise TypeError(
                f"{name} must be an Evaluation or an Estimate, not {type(result).__name__}"
            )
    for name in _MUST_AGREE:
        # Under a pool, `no_guess` is only a check of games that the digest already names.
        if name == "no_guess" and a.pool:
            continue
        if (ours := getattr(a, name)) != (theirs := getattr(b, name)):
            raise ValueError(
                f"these are not evaluations of the same games: a has {name}={ours!r}, "
                f"and b has {name}={theirs!r}"
            )
    if isinstance(a, Estimate) and isinstance(b, Estimate):
        return _compare_chances(a, b)
    if isinstance(a, Estimate) or isinstance(b, Estimate):
        raise TypeError("an Evaluation cannot be paired with an Estimate; give two of one kind")
    if a.won is None or b.won is None:
        raise ValueError(
            f"{'a' if a.won is None else 'b'} does not say which games it won, as it was "
            "stored by an earlier release; evaluate it again"
        )
    both = int(np.count_nonzero(a.won & b.won))
    only_a, only_b = (int(np.count_nonzero(won)) - both for won in (a.won, b.won))
    interval = _newcombe_interval(both, only_a, only_b, a.games - both - only_a - only_b)
    difference = (only_a - only_b) / a.games
    return Comparison(difference, interval, _mcnemar(only_a, only_b), only_a, only_b)


def _compare_chances(a: Estimate, b: Estimate) -> Comparison:
    differences = a.chances - b.chances
    mean = float(differences.mean())
    # One coin's variance is added, so that a few games that agree prove no certainty.
    error = math.sqrt(a.games * float(differences.var()) + 0.25) / a.games
    interval = max(mean - Z_95 * error, -1.0), min(mean + Z_95 * error, 1.0)
    return Comparison(mean, interval, math.erfc(abs(mean) / error / math.sqrt(2)), None, None)


def _newcombe_interval(both: int, only_a: int, only_b: int, neither: int) -> tuple[float, float]:
    """Combines the two Wilson intervals, allowing for how alike the two players' results are."""
    games, wins_a, wins_b = both + only_a + only_b + neither, both + only_a, both + only_b
    agreement = both * neither - only_a * only_b
    corrected = max(agreement - games / 2, 0) if agreement > 0 else agreement
    margins = wins_a * (games - wins_a) * wins_b * (games - wins_b)
    correlation = corrected / math.sqrt(margins) if margins else 0.0

    def reach(first: float, second: float) -> float:
        return math.sqrt(max(first**2 - 2 * correlation * first * second + second**2, 0))

    rate_a, (low_a, high_a) = wins_a / games, wilson_interval(wins_a, games)
    rate_b, (low_b, high_b) = wins_b / games, wilson_interval(wins_b, games)
    return (
        rate_a - rate_b - reach(rate_a - low_a, high_b - rate_b),
        rate_a - rate_b + reach(high_a - rate_a, rate_b - low_b),
    )


def _mcnemar(only_a: int, only_b: int) -> float:
    """Twice the chance that fair coins split these games at least as unevenly."""
    games, fewer = only_a + only_b, min(only_a, only_b)
    ways = math.lgamma(games + 1) - math.lgamma(fewer + 1) - math.lgamma(games - fewer + 1)
    term, tail = math.exp(ways - games * math.log(2)), 0.0
    # The terms only shrink from here, so the sum can stop when they no longer count.
    while tail + term > tail:
        tail += term
        term *= fewer / (games - fewer + 1)
        fewer -= 1
    return 1.0 if abs(only_a - only_b) <= 1 else min(2 * tail, 1.0)

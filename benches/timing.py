"""How every section takes its samples and reports them."""

import statistics
from collections.abc import Callable, Iterator

ROUNDS = 15

# The measure, what was measured, and the result.
Rows = Iterator[tuple[str, str, str]]


def medians(*samplers: Callable[[], float]) -> list[float]:
    """Takes the samples in turn, so that a slow spell of the machine hits all sides alike."""
    rounds = [[sample() for sample in samplers] for _ in range(ROUNDS)]
    return [statistics.median(samples) for samples in zip(*rounds, strict=True)]


def millions(*rates: float) -> str:
    return " against ".join(f"{rate / 1e6:.3g} M/s" for rate in rates)

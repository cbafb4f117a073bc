"""Records for language models, and the grading of their replies."""

import itertools
import time
from collections.abc import Callable
from functools import partial

from minesweeper import llm
from timing import Rows, medians

RECORDS = 1000


def language() -> Rows:
    """Times are the processor's, summed over all threads, so each rate is for one core."""
    seeds = itertools.count()
    records = llm.dataset(RECORDS)
    replies = [record["solution"] for record in records]
    positions = [record["position"] for record in records]

    def seconds_each(work: Callable[[], object]) -> Callable[[], float]:
        def sample() -> float:
            began = time.process_time()
            work()
            return (time.process_time() - began) / RECORDS

        return sample

    length = sum(map(len, replies)) / RECORDS
    works = {
        "`llm.dataset`, beginner": lambda: llm.dataset(RECORDS, seed=next(seeds)),
        '`llm.dataset(task="all", split="test")`, 12x12/32': lambda: llm.dataset(
            RECORDS, task="all", split="test", rows=12, cols=12, mines=32, seed=next(seeds)
        ),
        f"`llm.reward`, replies of {length:.0f} characters": lambda: llm.reward(
            replies, position=positions
        ),
    }
    for name, seconds in zip(works, medians(*map(seconds_each, works.values())), strict=True):
        yield name, f"{seconds * 1e6:,.0f} µs each", f"{1 / seconds:,.0f}/s"

    small, large = medians(*(partial(seconds_for_total, side) for side in (50, 140)))
    yield (
        '`llm.dataset(task="mines", kind="total")`, 140x140 against 50x50, with 8x the text',
        f"{large * 1e3:.1f} ms against {small * 1e3:.1f} ms",
        f"{large / small:.0f}x",
    )


def seconds_for_total(side: int) -> float:
    """The time for one record whose solution proves nearly every mine of a large board."""
    began = time.process_time()
    llm.dataset(4, task="mines", kind="total", rows=side, cols=side, mines=side * side // 10)
    return (time.process_time() - began) / 4

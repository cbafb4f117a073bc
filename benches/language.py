"""Records for language models, and the grading of their replies."""

import itertools
import time

from minesweeper import llm
from timing import Rows, medians

RECORDS = 1000


def language() -> Rows:
    """By the processor's time over all threads, so that each rate is one core's."""
    seeds = itertools.count()
    records = llm.dataset(RECORDS)
    replies = [record["solution"] for record in records]
    positions = [record["position"] for record in records]

    def make() -> float:
        began = time.process_time()
        llm.dataset(RECORDS, seed=next(seeds))
        return (time.process_time() - began) / RECORDS

    def grade() -> float:
        began = time.process_time()
        llm.reward(replies, position=positions)
        return (time.process_time() - began) / RECORDS

    length = sum(map(len, replies)) / RECORDS
    names = "`llm.dataset`, beginner", f"`llm.reward`, replies of {length:.0f} characters"
    for name, seconds in zip(names, medians(make, grade), strict=True):
        yield name, f"{seconds * 1e6:,.0f} µs each", f"{1 / seconds:,.0f}/s"

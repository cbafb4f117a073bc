"""Puzzles of each kind, and their proofs."""

import itertools
import time

import minesweeper as ms
from timing import Rows, medians

KINDS = ["single", "pair", "group", "total", "guess", "1-1", "1-2", "1-2-1", "1-2-2-1"]


def time_kind(kind: str, count: int) -> list[float]:
    """The processor's seconds for one beginner puzzle, over all threads, and for its proof."""
    seeds = itertools.count()
    batch = ms.puzzles(count, kind=kind)
    positions = [batch[index].position for index in range(count)]

    def make() -> float:
        began = time.process_time()
        ms.puzzles(count, kind=kind, seed=next(seeds))
        return (time.process_time() - began) / count

    def explain() -> float:
        began = time.process_time()
        for position in positions:
            position.explain()
        return (time.process_time() - began) / count

    return medians(make, explain)


def time_deep_puzzles() -> float:
    """The processor's seconds for one group puzzle that takes at least eight numbers."""
    seeds = itertools.count()

    def make() -> float:
        began = time.process_time()
        ms.puzzles(10, kind="group", rows=16, cols=16, mines=50, min_numbers=8, seed=next(seeds))
        return (time.process_time() - began) / 10

    return medians(make)[0]


def puzzles() -> Rows:
    for kind in KINDS:
        make, explain = time_kind(kind, 2000 if kind == "pair" else 100)
        yield (
            f'`puzzles(kind="{kind}")`, beginner, for each core',
            f"{make * 1e6:,.0f} µs, and {explain * 1e6:,.0f} µs to `explain`",
            f"{1 / make:,.0f}/s",
        )
    deep = time_deep_puzzles()
    name = '`puzzles(kind="group", min_numbers=8)`, 16x16/50, for each core'
    yield name, f"{deep * 1e3:,.0f} ms", f"{1 / deep:,.0f}/s"

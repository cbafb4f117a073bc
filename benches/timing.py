"""How every benchmark takes its samples and reports them."""

import contextlib
import os
import platform
import re
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

ROUNDS = 15
# The cores that this process may use. Only Linux tells them, and lets a process choose.
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []

# Takes one sample of a rate: work done per second.
Sampler = Callable[[], float]
# The rows of a table: the measure, what was measured, and the result.
Rows = Iterator[tuple[str, str, str]]


def rate(call: Callable[[], object], work: int = 1, calls: int = 1) -> Sampler:
    """Work per CPU-second, where each `call` does `work` and a sample makes `calls` of them."""

    def sample() -> float:
        began = time.process_time()
        for _ in range(calls):
            call()
        return calls * work / (time.process_time() - began)

    return sample


def medians(*samplers: Sampler, rounds: int = ROUNDS) -> list[float]:
    """Takes the samples in turn, so that a slow spell of the machine hits all sides alike."""
    taken = [[sample() for sample in samplers] for _ in range(rounds)]
    return [statistics.median(samples) for samples in zip(*taken, strict=True)]


def keep_to_cores(count: int) -> None:
    if CORES:
        os.sched_setaffinity(0, CORES[:count])


def processor() -> str:
    with contextlib.suppress(OSError):
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return name[1]
    return platform.processor() or platform.machine()


def millions(*rates: float) -> str:
    return " against ".join(f"{rate / 1e6:.3g} M/s" for rate in rates)


def print_table(rows: Rows) -> None:
    print("| measure | measured | result |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)

"""Measures the speeds in docs/figures.md, and some finer ones, and prints them as a table.

Name sections to run only those: `python benches/run.py vector_env threads`.
"""

import importlib.metadata
import platform
import subprocess
import sys
import time
from pathlib import Path

import workloads
from chosen_games import environments, judged_steps, pools, search
from cliffs import cliffs
from envpool_peer import against_envpool
from jax_env import jax_env
from language import language
from luck import estimates, lent_views, no_luck
from porting import porting
from puzzles import puzzles
from reasoning import bots, clearable, no_guess, probabilities, repair
from search_pieces import collect, open_safe, outcomes
from timing import Rows, keep_to_cores, medians, millions, print_table, processor
from workloads import BOARDS, EXPERT, LEVELS, Recording


def nanoseconds(*rates: float) -> str:
    return " against ".join(f"{1e9 / rate:.3g} ns" for rate in rates)


def against_jumanji() -> Rows:
    # On one core, XLA starts no threads, and Jumanji does about 30% more per CPU-second.
    keep_to_cores(1)
    import peer

    for level, board in LEVELS.items():
        ours = {level: Recording(BOARDS, 1000, **board)}
        if board is EXPERT:
            safe = Recording(BOARDS, 2000, policy=workloads.any_safe, **board)
            ours[f"{level}, safe cells only"] = safe
        samplers = [recording.batch_rate() for recording in ours.values()]
        loop, scan, *rates = medians(*peer.rates(**board), *samplers)
        theirs, way = max((loop, "loop"), (scan, "scan"))
        for work, rate in zip(ours, rates, strict=True):
            yield (
                f"`batch.step` against Jumanji, {work}",
                f"{millions(rate, theirs)} ({way})",
                f"{rate / theirs:.0f}x",
            )


def vector_env() -> Rows:
    for level, board in LEVELS.items():
        recording = Recording(BOARDS, 1000, autoreset="next_step", **board)
        env, batch = medians(recording.vector_env_rate(), recording.batch_rate())
        name = f"vector env against `batch.step`, {level}"
        yield name, millions(env, batch), f"{env / batch:.0%}"


def threads() -> Rows:
    recording = Recording(16_384, 100, **EXPERT)
    two, one = medians(*(recording.batch_rate(count, time.perf_counter) for count in (2, 1)))
    name = "two threads against one, 16,384 expert boards"
    yield name, millions(two, one), f"{two / one:.2f}x"


def reveal() -> Rows:
    ours, empty = medians(*workloads.reveal_rates())
    name = "`field.reveal` of a number against an empty method"
    yield name, nanoseconds(ours, empty), f"{empty / ours:.2f}x"


def memory() -> Rows:
    if sys.platform != "linux":
        return
    script = Path(__file__).with_name("memory.py")
    for rows, cols, mines in (9, 9, 10), (16, 30, 99), (1000, 1, 100):
        command = [sys.executable, script, *map(str, (100_000, rows, cols, mines))]
        taken = float(subprocess.check_output(command))
        name = f"memory for a board in a batch, {rows}x{cols}/{mines}"
        yield name, f"{taken / (rows * cols):.2f} bytes a cell", f"{taken:.0f} B"
    command = [sys.executable, script, *map(str, (100_000, *EXPERT.values())), "pool"]
    taken = float(subprocess.check_output(command))
    yield (
        "memory for a game in a pool, 16x30/99",
        f"{taken / 480:.2f} bytes a cell",
        f"{taken:.0f} B",
    )


def scaling() -> Rows:
    for level, board in LEVELS.items():
        many, few = Recording(10 * BOARDS, 100, **board), Recording(BOARDS, 1000, **board)
        large, small = medians(many.batch_rate(), few.batch_rate())
        name = f"a step at 10,240 boards against 1,024, {level}"
        yield name, nanoseconds(large, small), f"{small / large:.2f}x"
    for kind, winding in ("open", False), ("winding", True):
        large, small = medians(*(workloads.flood_rate(side, winding) for side in (4000, 1265)))
        name = f"a flooded cell at 4000x4000 against 1265x1265, {kind}"
        yield name, nanoseconds(large, small), f"{small / large:.2f}x"


SECTIONS = {
    section.__name__: section
    for section in (
        vector_env,
        threads,
        reveal,
        memory,
        scaling,
        judged_steps,
        cliffs,
        pools,
        search,
        outcomes,
        open_safe,
        collect,
        estimates,
        no_luck,
        lent_views,
        environments,
        porting,
        probabilities,
        no_guess,
        clearable,
        repair,
        puzzles,
        language,
        bots,
        against_envpool,
        against_jumanji,
        jax_env,
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"no section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}")
    packages = ("minesweeper-rs", "numpy", "gymnasium", "jumanji", "jax", "ms-toollib", "envpool")
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in packages)
    print(f"{processor()}, Python {platform.python_version()}, {versions}\n")
    # The sections always run in this order, because the last three confine the process to one core.
    chosen = [section for name, section in SECTIONS.items() if name in names or not names]
    print_table(row for section in chosen for row in section())


if __name__ == "__main__":
    main(sys.argv[1:])

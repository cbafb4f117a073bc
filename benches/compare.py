"""Compares the speed of two builds, on the measures of measures.py.

Each build is a commit, or a folder that holds the installed package. A commit is built once, in the
user's cache folder. Every round starts a fresh process for each build, and the two take turns on
one core, with the same boards and clicks. A ratio above 1 means that the new build is faster. Run
by a Python that has Stable-Baselines3, this measures that adapter too.
"""

import argparse
import collections
import multiprocessing
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import platformdirs
from timing import Sampler, keep_to_cores, processor
from tqdm import tqdm

ROOT = Path(__file__).parents[1]
# In a round, each build has this many turns at a measure, and each turn takes this many seconds.
TURNS, TURN_SECONDS = 5, 0.03

# In a build's own process

samplers: dict[str, Sampler] = {}


def use_build(folder: Path | None) -> None:
    """Makes this process import the package from `folder`, and keep to the other build's core."""
    keep_to_cores(1)
    if folder:
        sys.path.insert(0, str(folder))


def group_names() -> list[str]:
    import measures

    return list(measures.GROUPS)


def prepare(group: str) -> list[str]:
    """Sets up a group's measures, runs each once to warm it up, and returns their names."""
    import measures

    samplers.clear()
    samplers.update(measures.GROUPS[group]())
    for sample in samplers.values():
        sample()
    return list(samplers)


def take_turn(name: str) -> float:
    samples, end = [], time.perf_counter() + TURN_SECONDS
    while not samples or time.perf_counter() < end:
        samples.append(samplers[name]())
    return statistics.median(samples)


# In the process that compares


def folder_of(build: str) -> Path:
    """The folder that holds this build's package. A commit is built if it has not been yet."""
    if Path(build, "minesweeper", "__init__.py").is_file():
        return Path(build).resolve()
    git = ["git", "-C", str(ROOT)]
    command = [*git, "rev-parse", "--verify", "--quiet", f"{build}^{{commit}}"]
    if not (commit := subprocess.run(command, capture_output=True, text=True).stdout.strip()):
        sys.exit(f"{build} is neither a commit nor a folder that holds the package minesweeper")
    folder = platformdirs.user_cache_path("minesweeper-benches", ensure_exists=True) / commit
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as tree:
            subprocess.run([*git, "archive", "--output", Path(tree, "all.zip"), commit], check=True)
            shutil.unpack_archive(Path(tree, "all.zip"), tree)
            maturin = [sys.executable, "-m", "maturin", "build", "--release", "--locked"]
            subprocess.run([*maturin, "-i", sys.executable, "--out", "dist"], cwd=tree, check=True)
            [wheel] = Path(tree, "dist").glob("*.whl")
            shutil.unpack_archive(wheel, Path(tree, "site"), "zip")
            Path(tree, "site").rename(folder)
    return folder


def one_round(folders: list[Path | None], only: list[str]) -> dict[str, list[float]]:
    """The old and the new rate of each measure, from two fresh processes."""
    spawn, rates = multiprocessing.get_context("spawn"), {}
    old, new = (ProcessPoolExecutor(1, spawn, use_build, (folder,)) for folder in folders)
    with old, new:
        groups = new.submit(group_names).result()
        if unknown := set(only) - set(groups):
            sys.exit(f"no group {', '.join(unknown)}; choose from {', '.join(groups)}")
        for group in [group for group in groups if group in only or not only]:
            names = new.submit(prepare, group).result()
            if error := old.submit(prepare, group).exception():
                tqdm.write(f"Left out {group}, which the old build cannot run: {error!r}")
                continue
            for name in names:
                turns: dict[ProcessPoolExecutor, list[float]] = {old: [], new: []}
                for turn in range(TURNS):
                    for build in (old, new) if turn % 2 else (new, old):
                        turns[build].append(build.submit(take_turn, name).result())
                rates[name] = [statistics.median(turns[build]) for build in (old, new)]
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="a commit, or a folder that holds the installed package")
    parser.add_argument("new", nargs="?", help="the same; default: the package that is installed")
    parser.add_argument("--only", action="append", default=[], metavar="GROUP", help="default: all")
    parser.add_argument("--rounds", type=int, default=7, help="default: 7")
    options = parser.parse_args()
    folders = [folder_of(options.old), options.new and folder_of(options.new)]

    rounds = collections.defaultdict(list)
    for _ in tqdm(range(options.rounds), unit="round"):
        for name, rates in one_round(folders, options.only).items():
            rounds[name].append(rates)

    print(f"{processor()}, Python {platform.python_version()}, {options.rounds} rounds\n")
    print(
        f"| a second | {options.old} | {options.new or 'installed'} | ratio | lowest to highest |"
    )
    print("|---|---|---|---|---|")
    for name, rates in rounds.items():
        old, new = map(statistics.median, zip(*rates, strict=True))
        ratios = [after / before for before, after in rates]
        result = f"{statistics.median(ratios):.2f}x | {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| {name} | {old:,.0f} | {new:,.0f} | {result} |")


if __name__ == "__main__":
    main()

"""Puzzles as records, each with its prompt and a worked solution."""

import collections
import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._engine import MinefieldBatch, Position, puzzles
from .._engine.keywords import BoardKeywords, Unpack, shows_keywords
from .._support.conversions import as_integer
from ._boards import Style, check_style, describe
from ._prompts import QUESTIONS, RULES, Task, check_task
from ._solutions import numbers_needed, solution

Split: TypeAlias = Literal["train", "test"] | None
Counts: TypeAlias = NDArray[np.int8]

# The search for the next record ends after so many puzzles in a row have been passed over.
_MOST_PASSED_OVER = 5000


@shows_keywords
def dataset(
    n: int,
    *,
    task: Task = "move",
    kind: str | Sequence[str] = "pair",
    split: Split = "train",
    style: Style = "grid",
    min_numbers: int = 1,
    seed: int | None = 0,
    **options: Unpack[BoardKeywords],
) -> list[dict[str, Any]]:
    """`n` records of plain JSON values. A longer dataset begins with the shorter one.

    Each has `prompt` (chat messages), `task`, `kind`, `position` (as .mine text), `numbers` (how
    many the simplest safe cell takes) and `solution` (a proof in words and then the answer, which
    scores 1). None holds a layout.

    Args:
        task: "move" asks for one cell to open, "mines" for every provable mine, and "all" for
            every provably safe cell as well.
        kind: As for `puzzles`, or a list of kinds to take in turn.
        split: "train" and "test" share no position, for any seeds, rotations and mirrors, and
            repeat none. None gives every puzzle in order.
        style: As for `describe`.
        min_numbers, seed, options: As for `puzzles`.
    """
    check_task(task)
    check_style(style)
    if split not in ("train", "test", None):
        raise ValueError(f'split must be "train", "test" or None, not {split!r}')
    if (n := as_integer("n", n)) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    kinds = list(kind) if isinstance(kind, Sequence) and not isinstance(kind, str) else [kind]
    if not kinds:
        raise ValueError("kind must name at least one kind of puzzle")

    wanted: collections.Counter[str] = collections.Counter()
    for turn, name in enumerate(kinds):
        wanted[name] += (n - turn + len(kinds) - 1) // len(kinds)
    make = partial(puzzles, min_numbers=min_numbers, seed=seed, **options)
    seen: set[bytes] = set()
    positions = {}
    for name, count in wanted.items():
        # The first batch is large enough, as a rule, for what the split passes over.
        size = {None: count, "train": count + count // 4, "test": 9 * count}[split]
        first = make(max(size, 1), kind=name)
        series = _series(partial(make, kind=name), first)
        positions[name] = _selected(series, first[0].mines, task, name, split, seen)
    turns = itertools.islice(itertools.cycle(kinds), n)
    return [_record(next(positions[name]), task, name, style) for name in turns]


def _series(make: Callable[[int], MinefieldBatch], batch: MinefieldBatch) -> Iterator[Counts]:
    """The puzzles of `batch`, and then as many as are wanted of those that follow them."""
    done = 0
    while True:
        yield from batch.counts[done:]
        done = len(batch)
        batch = make(2 * done)


def _selected(
    series: Iterator[Counts], mines: int, task: Task, kind: str, split: Split, seen: set[bytes]
) -> Iterator[Position]:
    """The puzzles that suit the task and belong to the split. `seen` gains their fingerprints."""
    passed_over: collections.Counter[str] = collections.Counter()
    for counts in series:
        fingerprint = _fingerprint(counts) if split else b""
        if split and (fingerprint[0] % 8 == 0) != (split == "test"):
            objection = f'were not in the "{split}" split'
        elif split and fingerprint in seen:
            objection = "were repeats"
        elif not (objection := _objection(position := Position(counts, mines), task, kind)):
            seen.add(fingerprint)
            passed_over.clear()
            yield position
            continue
        passed_over[objection] += 1
        if passed_over.total() == _MOST_PASSED_OVER:
            causes = ", ".join(f"{count} {cause}" for cause, count in passed_over.most_common())
            raise ValueError(
                f'{_MOST_PASSED_OVER} "{kind}" puzzles in a row were passed over ({causes}); '
                "ask for fewer, or try another size or number of mines"
            )


def _fingerprint(counts: Counts) -> bytes:
    """A hash that a position shares with its rotations and mirrors. The split rests on it, so it
    must never change."""
    images = []
    for view in counts, counts[::-1], counts.T, counts.T[::-1]:
        # Reversing the bytes gives the same board half a turn round.
        cells = view.tobytes()
        images += [(len(view), cells), (len(view), cells[::-1])]
    rows, cells = min(images)
    return hashlib.blake2b(b"%d:%b" % (rows, cells), digest_size=16).digest()


def _objection(position: Position, task: Task, kind: str) -> str:
    """Why a task has no use for a puzzle, or "" if it has."""
    if task == "mines" and not (position.probabilities() == 1).any():
        return "had no provable mine"
    if task == "all":
        tiers = position.tiers()
        if kind != "single" and tiers.max() <= 1:
            return "took only single numbers"
        is_open = position.counts >= 0
        for row, col in np.argwhere(tiers == 4).tolist():
            if not is_open[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].any():
                return "settled a cell that touches no number"
    return ""


def _record(position: Position, task: Task, kind: str, style: Style) -> dict[str, Any]:
    prompt = "\n\n".join([RULES, describe(position, style=style), QUESTIONS[task]])
    return {
        "prompt": [{"role": "user", "content": prompt}],
        "task": task,
        "kind": str(kind),
        "position": position.dumps(),
        "numbers": numbers_needed(position, kind),
        "solution": solution(position, task),
    }

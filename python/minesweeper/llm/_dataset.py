"""Puzzles as records, each with its prompt and a worked solution."""

import collections
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from minesweeper import Cell, MinefieldBatch, Position, percent, puzzles

from .._conversions import as_integer
from ._boards import Style, check_style, describe
from ._grading import provable_mines
from ._prompts import QUESTIONS, RULES, Task, check_task

# The search for a puzzle with a provable mine ends after so many in a row without one.
_MOST_PASSED_OVER = 1000


def dataset(
    n: int,
    *,
    task: Task = "move",
    kind: str | Sequence[str] = "pair",
    style: Style = "grid",
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    seed: int | None = 0,
) -> list[dict[str, Any]]:
    """`n` records of plain JSON values. A longer dataset begins with the shorter one.

    Each has `prompt` (chat messages), `task`, `kind`, `position` (as .mine text) and `solution`
    (a proof in words and then the answer, which scores 1). None holds a layout.

    Args:
        task: "move" asks for one cell to open, and "mines" for every provable mine.
        kind: As for `puzzles`, or a list of kinds to take in turn.
        style: As for `describe`.
        rows, cols, mines, seed: As for `puzzles`.
    """
    check_task(task)
    check_style(style)
    if (n := as_integer("n", n)) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    kinds = list(kind) if isinstance(kind, Sequence) and not isinstance(kind, str) else [kind]
    if not kinds:
        raise ValueError("kind must name at least one kind of puzzle")

    wanted: collections.Counter[str] = collections.Counter()
    for turn, name in enumerate(kinds):
        wanted[name] += (n - turn + len(kinds) - 1) // len(kinds)
    positions = {}
    for name, count in wanted.items():
        make = partial(puzzles, kind=name, rows=rows, cols=cols, mines=mines, seed=seed)
        series = _series(make, make(max(count, 1)))
        positions[name] = series if task == "move" else _with_a_provable_mine(series, name)
    turns = itertools.islice(itertools.cycle(kinds), n)
    return [_record(next(positions[name]), task, name, style) for name in turns]


def _series(make: Callable[[int], MinefieldBatch], batch: MinefieldBatch) -> Iterator[Position]:
    """The puzzles of `batch`, and as many as are wanted of those that follow them."""
    done = 0
    while True:
        for counts, mines in zip(batch.counts[done:], batch.mine_totals[done:], strict=True):
            yield Position(counts, mines)
        done = len(batch)
        batch = make(2 * done)


def _with_a_provable_mine(positions: Iterator[Position], kind: str) -> Iterator[Position]:
    while True:
        found = next(filter(provable_mines, itertools.islice(positions, _MOST_PASSED_OVER)), None)
        if found is None:
            raise ValueError(
                f'none of {_MOST_PASSED_OVER} "{kind}" puzzles had a provable mine; '
                "try another size or number of mines"
            )
        yield found


def _record(position: Position, task: Task, kind: str, style: Style) -> dict[str, Any]:
    prompt = "\n\n".join([RULES, describe(position, style=style), QUESTIONS[task]])
    solution = _solve_move(position) if task == "move" else _solve_mines(position)
    return {
        "prompt": [{"role": "user", "content": prompt}],
        "task": task,
        "kind": str(kind),
        "position": position.dumps(),
        "solution": "\n".join(solution),
    }


def _solve_move(position: Position) -> list[str]:
    if proof := position.explain():
        row, col = proof[-1].cell
        reasons = [step.text for step in proof]
    else:
        risks = np.where(position.counts < 0, position.probabilities(), np.inf)
        row, col = divmod(int(risks.argmin()), risks.shape[1])
        reasons = [
            f"No cell is provably safe. The chance of a mine at {row, col} is "
            f"{percent(risks[row, col])}, and no cell's is lower."
        ]
    return [*reasons, f"reveal {row} {col}"]


def _solve_mines(position: Position) -> list[str]:
    """The proofs of all the mines, the easiest first, with no cell proved twice."""
    mines, tiers = provable_mines(position), position.tiers()
    reasons: dict[Cell, str] = {}
    for mine in sorted(mines, key=lambda cell: tiers[cell]):
        if mine not in reasons:
            for step in position.explain(mine):
                reasons.setdefault(step.cell, step.text)
    answer = ", ".join(map(str, mines))
    return [*reasons.values(), "No other cell is provably a mine.", f"mines: {answer}"]

"""Prints what a lookup table of cell patterns scores on each task, with no reasoning at all.

python examples/blind_players.py [ROWS COLS MINES]
"""

import sys
from collections.abc import Sequence
from typing import Any

import minesweeper as ms
import numpy as np
from minesweeper import llm
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Records = Sequence[dict[str, Any]]
KINDS = ["single", "pair", "group", "total", "guess"]
# The side of the square that each table sees around a cell, and whether it sees the numbers.
TABLES = {"3x3 with numbers": (3, True), "5x5 without": (5, False)}
# What a table learns of a cell: whether it is provably safe, provably a mine or neither, and what
# opening it would score.
SAFE, MINE, NEITHER, WORTH = range(4)


def patterns(counts: NDArray[np.int8], side: int, has_numbers: bool) -> NDArray[np.int64]:
    """A code for the square around each hidden cell, which its rotations and mirrors share."""
    symbols, base = (counts + 2, 11) if has_numbers else ((counts >= 0) + 1, 3)
    squares = sliding_window_view(np.pad(symbols, side // 2), (side, side))[counts < 0]
    digits = base ** np.arange(side * side).reshape(side, side)
    turned = [np.rot90(each, turns) for each in (digits, digits.T) for turns in range(4)]
    return np.einsum("cij,tij->ct", squares, turned).min(axis=1)


def facts(position: ms.Position) -> NDArray[np.float64]:
    """A row for each hidden cell, with the columns SAFE, MINE, NEITHER and WORTH."""
    risks = position.probabilities()[position.counts < 0]
    worth = risks == 0 if risks.min() == 0 else (1 - risks) / (1 - risks.min())
    return np.column_stack([risks == 0, risks == 1, (risks > 0) & (risks < 1), worth]).astype(float)


class Table:
    """The mean facts of each pattern. A rare one leans on the 3x3 square without its numbers."""

    def __init__(self, train: Records, side: int, has_numbers: bool) -> None:
        positions = [ms.Position.loads(record["position"]) for record in train]
        known = np.concatenate([facts(position) for position in positions])
        self.overall, self.levels = known.mean(axis=0), []
        for view in (3, False), (side, has_numbers):
            seen = np.concatenate([patterns(position.counts, *view) for position in positions])
            codes, rows, times = np.unique(seen, return_inverse=True, return_counts=True)
            sums = np.column_stack([np.bincount(rows, column) for column in known.T])
            self.levels.append((view, codes, sums, times[:, None]))

    def reply(self, record: dict[str, Any]) -> str:
        counts, belief = ms.Position.loads(record["position"]).counts, self.overall
        for view, codes, sums, times in self.levels:
            seen = patterns(counts, *view)
            rows = np.searchsorted(codes, seen).clip(max=len(codes) - 1)
            is_known = (codes[rows] == seen)[:, None]
            belief = np.where(is_known, (sums[rows] + belief) / (times[rows] + 1), belief)
        cells = np.argwhere(counts < 0)
        if record["task"] == "move":
            return "reveal {} {}".format(*cells[belief[:, WORTH].argmax()])
        verdicts = belief[:, :WORTH].argmax(axis=1)
        safe, mines = (cells[verdicts == verdict].tolist() for verdict in (SAFE, MINE))
        return f"safe: {safe}\nmines: {mines}"


def table_scores(train: Records, test: Records) -> dict[str, float]:
    """The mean score on `test` of each table, fitted on `train`."""
    tables = {name: Table(train, *view) for name, view in TABLES.items()}
    return {
        name: float(np.mean([llm.grade(table.reply(record), record).score for record in test]))
        for name, table in tables.items()
    }


def main(rows: int = 12, cols: int = 12, mines: int = 32) -> None:
    print(f"| task | table | {' | '.join(KINDS)} |\n{'|---' * (2 + len(KINDS))}|")
    for task in "move", "mines", "all":
        scores = []
        for kind in KINDS:
            options = {"task": task, "kind": kind, "rows": rows, "cols": cols, "mines": mines}
            train, test = llm.dataset(3000, **options), llm.dataset(500, split="test", **options)
            scores.append(table_scores(train, test))
        for name in TABLES:
            row = " | ".join(f"{score[name]:.2f}" for score in scores)
            print(f'| `"{task}"` | {name} | {row} |', flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

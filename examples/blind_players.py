"""Prints what a player scores on each kind of puzzle without reading a single number.

python examples/blind_players.py [ROWS COLS MINES]
"""

import sys
from collections.abc import Sequence
from typing import Any

import minesweeper as ms
import numpy as np
from minesweeper import llm

KINDS = ["single", "pair", "group", "total", "guess", "1-1", "1-2", "1-2-1", "1-2-2-1"]
PLAYERS = ["any hidden cell", "beside a number", "touching no number"]


def blind_scores(records: Sequence[dict[str, Any]]) -> dict[str, float]:
    """The expected score of each player, who picks at random among its cells.

    One that has no cell of its sort picks among all the hidden ones.
    """
    expected = []
    for record in records:
        *numbers, (hidden, _) = ms.Position.loads(record["position"]).constraints()
        beside = {cell for cells, _ in numbers for cell in cells}
        score = {cell: llm.grade(f"reveal {cell}", record).score for cell in hidden}
        choices = hidden, beside, set(hidden) - beside
        expected.append([np.mean([score[cell] for cell in cells or hidden]) for cells in choices])
    return dict(zip(PLAYERS, np.mean(expected, axis=0).tolist(), strict=True))


def main(rows: int = 9, cols: int = 9, mines: int = 10) -> None:
    print(f"| kind | {' | '.join(PLAYERS)} |\n|---|---|---|---|")
    for kind in KINDS:
        scores = blind_scores(llm.dataset(2000, kind=kind, rows=rows, cols=cols, mines=mines))
        print(f'| `"{kind}"` | {" | ".join(f"{score:.2f}" for score in scores.values())} |')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

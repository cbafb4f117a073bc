"""Prints how many resident bytes a played batch, or a pool, takes for each game. Linux only.

The batch has been asked for `revealed`, without which it takes a byte a cell less. Once it is asked
for `probabilities`, it takes a byte more for each cell, and 8 for each undecided one by a number.
"""

import os
import sys
from pathlib import Path

import minesweeper as ms


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def played(size: int, rows: int, cols: int, mines: int) -> ms.MinefieldBatch:
    batch = ms.MinefieldBatch(size, rows=rows, cols=cols, mines=mines, seed=0)
    for _ in range(20):
        batch.step((batch.seeds + batch.steps * 37) % (rows * cols))
    assert batch.revealed.any()
    return batch


if __name__ == "__main__":
    size, rows, cols, mines = map(int, sys.argv[1:5])
    games = None
    if sys.argv[5:] == ["pool"]:
        games = ms.MinefieldBatch(size, rows=rows, cols=cols, mines=mines, first_click="any")
    before = resident_bytes()
    kept = played(size, rows, cols, mines) if games is None else ms.MinefieldBatch(1, pool=games)
    print((resident_bytes() - before) / size)

"""Prints how many resident bytes a played batch takes for each board. Linux only."""

import os
import sys
from pathlib import Path

import minesweeper as ms


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


if __name__ == "__main__":
    size, rows, cols, mines = map(int, sys.argv[1:])
    before = resident_bytes()
    batch = ms.MinefieldBatch(size, rows=rows, cols=cols, mines=mines, seed=0)
    for _ in range(20):
        batch.step((batch.seeds + batch.steps * 37) % (rows * cols))
    assert batch.revealed.any()
    print((resident_bytes() - before) / size)

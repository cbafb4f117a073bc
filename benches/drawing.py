"""Prints the time and the size of an expert board's SVG, as in docs/notebooks.md."""

import functools
import statistics
import timeit

import minesweeper as ms
import numpy as np
from minesweeper import display

ROUNDS = 200


def played(share: float) -> ms.Minefield:
    """An expert game with that share of its safe cells open."""
    field = ms.Minefield.expert(seed=0)
    field.reveal(8, 15)
    safe = np.argwhere(~field.peek_mines())
    for row, col in safe:
        if field.revealed.sum() >= share * len(safe):
            break
        field.reveal(row, col)
    return field


def main() -> None:
    heat = np.random.default_rng(0).random((16, 30))
    pictures = {
        "half played": functools.partial(display.svg, played(0.5)),
        "won": functools.partial(display.svg, played(1)),
        "just begun, with a heat map and x-ray": functools.partial(
            display.svg, played(0), heat=heat, xray=True
        ),
    }
    print("| expert board | time | size |\n|---|---|---|")
    for name, draw in pictures.items():
        seconds = statistics.median(timeit.repeat(draw, number=1, repeat=ROUNDS))
        print(f"| {name} | {seconds * 1e3:.2g} ms | {len(draw().encode()) / 1e3:.0f} kB |")


if __name__ == "__main__":
    main()

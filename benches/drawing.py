"""Prints the time and the size of an expert board's pictures, as in docs/figures.md."""

import functools
import statistics
import time
import timeit
from collections.abc import Callable
from typing import Any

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


def batch_frames() -> Callable[[], Any]:
    """Draws 1,024 expert games, of which a second click has lost some."""
    envs = ms.MinesweeperVectorEnv(1024, level="expert", render_mode="rgb_array", threads=1)
    envs.reset(seed=0)
    for action in 255, 0:
        envs.step([action] * 1024)
    return envs.render


def pictures() -> dict[str, Callable[[], Any]]:
    heat = np.random.default_rng(0).random((16, 30))
    return {
        "SVG, half played": functools.partial(display.svg, played(0.5)),
        "SVG, won": functools.partial(display.svg, played(1)),
        "SVG, just begun, with a heat map and x-ray": functools.partial(
            display.svg, played(0), heat=heat, xray=True
        ),
        "pixels, half played": functools.partial(display.pixels, played(0.5)),
        "pixels, just begun, with a heat map": functools.partial(
            display.pixels, played(0), heat=heat
        ),
    }


def main() -> None:
    print("| expert board | time | size |\n|---|---|---|")
    for name, draw in pictures().items():
        times = timeit.repeat(draw, timer=time.process_time, number=1, repeat=ROUNDS)
        picture = draw()
        size = len(picture.encode()) if isinstance(picture, str) else picture.nbytes
        print(f"| {name} | {statistics.median(times) * 1e3:.2g} ms | {size / 1e3:.0f} kB |")


if __name__ == "__main__":
    main()

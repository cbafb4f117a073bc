"""Prints the time to read each format at three sizes, to show that it grows with the file."""

import contextlib
import io
import time
from collections.abc import Callable

import minesweeper as ms
import numpy as np

SIDES = 256, 1024, 4096


def seconds(read: Callable[[bytes], object], data: bytes) -> float:
    """The least processor time of three readings."""
    times = []
    for _ in range(3):
        start = time.process_time()
        read(data)
        times.append(time.process_time() - start)
    return min(times)


def refusal(data: bytes) -> None:
    with contextlib.suppress(ms.FormatError):
        ms.loads(data)
        raise AssertionError("it was read")


def lines(symbols: np.ndarray) -> bytes:
    return np.pad(symbols.astype(np.uint8), [(0, 0), (0, 1)], constant_values=10).tobytes()


def labelled(csv: bytes) -> bytes:
    rows = csv.split()
    heading = b"".join(b",%d" % col for col in range(len(rows)))
    return b"\n".join([heading, *(b"%d,%b" % row for row in enumerate(rows))])


def samples(side: int) -> dict[str, tuple[Callable[[bytes], object], bytes]]:
    """For each format, its reader and a file of a square board."""
    layout = np.random.default_rng(0).random((side, side)) < 0.2
    upper = ~layout & (np.arange(side) < side // 2)[:, None]
    field = ms.Minefield.from_mines(layout, revealed=upper)
    counts = ms.Minefield.from_mines(layout, revealed=~layout).counts
    csv = np.full((side, 2 * side - 1), ord(","))
    csv[:, ::2] = ord("0") + layout
    start = int(layout[0].argmin())
    header = f"Width: {side}\nHeight: {side}\nMines: {field.mines}\nBoard:\n".encode()
    clicks = b"0.5 rc 1 1 (8 8)\n0.6 rr 1 1 (8 8)\n" * (side * side // 32)
    return {
        "layout": (ms.loads, field.dumps("text").encode()),
        "layout with counts": (ms.loads, lines(np.where(layout, ord("*"), ord("0") + counts))),
        "layout as CSV": (ms.loads, lines(csv)),
        "the same by numpy.loadtxt": (
            lambda data: np.loadtxt(io.BytesIO(data), np.int8, delimiter=","),
            lines(csv),
        ),
        "layout with spaces as cells": (ms.loads, lines(np.where(layout, ord("*"), ord(" ")))),
        "layout as labelled CSV": (ms.loads, labelled(lines(csv))),
        "layout as nested lists": (ms.loads, b"[[" + b"],\n[".join(lines(csv).split()) + b"]]"),
        "UCI world": (ms.loads, b"%d %d\n%d %d\n" % (side, side, start + 1, side) + lines(csv)),
        "position with dots as zeros": (
            lambda data: ms.Position.loads(data, field.mines),
            lines(np.where(layout, ord("?"), np.where(counts == 0, ord("."), ord("0") + counts))),
        ),
        ".mine": (ms.Position.loads, field.position.dumps().encode()),
        "RAWVF": (ms.loads, header + lines(np.where(layout, ord("*"), ord("0"))) + clicks),
        "saved game": (ms.loads, field.dumps().encode()),
        "refused: only titles": (refusal, b"A title\n" * (side * side // 8)),
        "refused: only blank lines": (refusal, b"\n" * side * side + b"z"),
        "refused: only rules": (refusal, b"+--+\n" * (side * side // 5)),
        "refused: only brackets": (refusal, b"[" * side * side + b"]"),
        "refused: one endless row": (refusal, b"0" * side * side),
    }


def main() -> None:
    table: dict[str, list[str]] = {}
    for side in SIDES:
        for name, (read, data) in samples(side).items():
            table.setdefault(name, []).append(f"{seconds(read, data) / len(data) * 1e9:.1f}")
    print("| ns a byte |", " | ".join(f"{side}x{side}" for side in SIDES), "|\n|---|---|---|---|")
    for name, figures in table.items():
        print(f"| {name} |", " | ".join(figures), "|")


if __name__ == "__main__":
    main()

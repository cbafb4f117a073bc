"""Samples of each format, and the ways in which people save the same text."""

import re

import minesweeper as ms
import numpy as np
import pytest

from support.paths import REFERENCE

needs_reference = pytest.mark.skipif(
    not REFERENCE.exists(), reason="other programs' boards and replays are not beside this checkout"
)

HABITS = {
    "clean": lambda text: text,
    "no last newline": str.rstrip,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "bytes": str.encode,
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-8 mark in a str": lambda text: "\ufeff" + text,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "indented with tabs": lambda text: re.sub("(?m)^", "\t", text),
    "indented but for the first line": lambda text: text.replace("\n", "\n  "),
    "trailing spaces": lambda text: text.replace("\n", " \u00a0\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "markdown": lambda text: f"```\n{text}```\n",
    "dos ending": lambda text: text + "\x1a",
    "title": lambda text: "Puzzle 12, from Tuesday's class\n\n" + text,
    "two titles": lambda text: "# 2026-01-09\nMy own:\n==========================\n" + text,
    "windows-1252 title": lambda text: ("Übung für März \u2013 leicht\n" + text).encode("cp1252"),
    "gbk title": lambda text: ("扫雷练习\n" + text).encode("gbk"),
    "shift-jis title": lambda text: ("マインスイーパの表\n" + text).encode("shift-jis"),
}
each_habit = pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
each_separator = pytest.mark.parametrize(
    "separator", ["", " ", "   ", "\t", ",", ", ", ";", " ; ", ",\t"], ids=repr
)


def spaced(rows, separator=""):
    """Text from rows of cells."""
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def mines_of(field):
    """The layout as a picture such as "..* ..."."""
    return " ".join(spaced(np.where(field.peek_mines(), "*", ".")).split())


def moves_of(field):
    return " ".join(f"{kind}:{row}{col}" for kind, row, col in field.moves)


def is_our_own(text, loaded):
    """A column such as "1", ".", "." is what `dumps` writes, so its first line is always a row."""
    return isinstance(loaded, ms.Position) and loaded.dumps("text").split() == text.split()


def refused(cause):
    return pytest.raises(ms.FormatError, match=re.escape(cause))


def random_layout(rng, longest=12):
    """Often one row or column, and often with no mine or with just one safe cell."""
    shape = [rng.choice([1, 2, rng.integers(1, longest + 1)], p=[0.2, 0.1, 0.7]) for _ in "rc"]
    layout = rng.random(shape) < rng.choice([0, 0.2, 0.2, 0.5, 1])
    layout.flat[rng.integers(layout.size)] = False
    return layout

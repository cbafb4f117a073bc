"""Breaks messages into lines, for the terminal and for pictures."""

import re
import textwrap


def wrap(text: str, width: int) -> list[str]:
    """Lines that never part a cell's row from its column."""
    glued = re.sub(r"(?<=\d,) (?=\d+\))", "\0", text)
    return [line.replace("\0", " ") for line in textwrap.wrap(glued, width)]

"""Makes text fit to show: on one line of a terminal, or broken into lines of a given width."""

import re
import textwrap
import unicodedata


def printable(text: str) -> str:
    r"""The text with each newline, escape code or other invisible character written out, as `\n`.

    A terminal would obey such characters. Text that is already printable comes back unchanged.
    """

    def shown(letter: str) -> str:
        is_space = unicodedata.category(letter) == "Zs"
        return letter if letter.isprintable() or is_space else ascii(letter)[1:-1]

    return text if text.isprintable() else "".join(map(shown, text))


def wrap(text: str, width: int) -> list[str]:
    """Breaks lines at spaces, but never between the row and the column of a cell."""
    glued = re.sub(r"(?<=\d,) (?=\d+\))", "\0", text)
    lines = textwrap.wrap(glued, width, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]

"""How many columns a text may take, which depends on the terminal.

East Asian terminals draw two columns wide the characters whose width Unicode calls ambiguous, such
as `·`, `│`, `é` and `ж`. Curses cannot tell, and takes them for one. The game's own symbols are
never of that kind, but a message can quote a file's name or an error in any language.
"""

from unicodedata import east_asian_width

from .._text.wrapping import printable, wrap


def is_ambiguous(text: str) -> bool:
    return not text.isascii() and "A" in map(east_asian_width, text)


def most_columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(letter) in ("A", "F", "W") else 1 for letter in text)


def wrap_to_columns(text: str, columns: int) -> list[str]:
    """Lines that fit this many columns in every terminal."""
    text, letters = printable(text), columns
    while True:
        lines = wrap(text, letters)
        if all(most_columns(line) <= columns for line in lines):
            return lines
        letters -= 1

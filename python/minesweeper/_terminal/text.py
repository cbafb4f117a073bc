"""Times and counts as plain text."""

import re

# Until `solve` imports it from its own module.
from .._text_board import labelled as labelled


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def percent(chance: float) -> str:
    """Only a certainty is written as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def cause(error: BaseException) -> str:
    """What went wrong, on one line."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(str(error).splitlines()) or type(error).__name__


def in_words(error: Exception) -> str:
    """An error from the library, for a player who has never seen its keyword arguments."""
    message = re.sub(r'first_click=("\w+")', r"the first click \1", cause(error))
    message = re.sub("^rows", "the height", re.sub("^cols", "the width", message))
    message = message.replace("no_guess=True", "no-guess")
    return message[:1].upper() + message[1:] + "."

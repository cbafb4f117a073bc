"""Wording that the front ends share: a count of things, and an error in their own terms."""

from collections.abc import Callable
from typing import NamedTuple


class Argument(NamedTuple):
    """An argument that an error mentions, with the value if it names one."""

    in_python: str
    name: str
    value: str | None


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def spelled(error: BaseException, spell: Callable[[Argument], str]) -> str:
    """The error's message, with each argument that it mentions as `spell` writes it."""
    parts = getattr(error, "parts", [(str(error), None, None)])
    return "".join(
        text if name is None else spell(Argument(text, name, value)) for text, name, value in parts
    )

"""Versioned JSON files that are replaced whole, and never overwritten unread."""

import dataclasses
import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from .._support.files import write_atomically

T = TypeVar("T")
Json = dict[str, Any]


class NewerVersionError(OSError):
    """A later release wrote the file, so this one must leave it alone."""

    def __init__(self) -> None:
        super().__init__("it is from a newer release, so upgrade minesweeper-rs")


@dataclasses.dataclass(frozen=True)
class Format(Generic[T]):
    name: str
    # The newest version, which is written unless `encode` gives a "version" of its own. `decode`
    # must read every earlier one too.
    version: int
    encode: Callable[[T], Json]
    decode: Callable[[Json], T]

    def loads(self, content: bytes) -> T:
        """Raises ValueError if the content is damaged."""
        try:
            document = json.loads(content)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        if take(document, "format", str) != self.name:
            raise ValueError(f'"format" is not "{self.name}"')
        if take(document, "version", int) > self.version:
            raise NewerVersionError
        return self.decode(document)

    def write(self, path: Path, value: T) -> None:
        document = {"format": self.name, "version": self.version, **self.encode(value)}
        write_atomically(path, f"{json.dumps(document, indent=2)}\n".encode())


def take(document: object, key: str, kind: type[T]) -> T:
    """The value of `key`, which must be of that kind. No stored number is negative or huge."""
    value = document.get(key) if isinstance(document, dict) else None
    if kind is float and type(value) is int and abs(value) < 2**63:
        value = float(value)
    is_out_of_range = isinstance(value, int | float) and not 0 <= value < 2**63
    if type(value) is not kind or is_out_of_range:
        raise ValueError(f'"{key}" is missing or invalid')
    return value


def set_aside(path: Path) -> Path:
    """Gives a damaged file a name that no other has, and returns that name."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))

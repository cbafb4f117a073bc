"""Versioned JSON files that are replaced whole, and never overwritten unread."""

import contextlib
import dataclasses
import itertools
import json
import math
import os
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Json = dict[str, Any]

VERSION = 1


class NewerVersionError(OSError):
    """A later release wrote the file, so this one must leave it alone."""


@dataclasses.dataclass(frozen=True)
class Format(Generic[T]):
    name: str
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
        if take(document, "version", int) > VERSION:
            raise NewerVersionError("it is from a newer release, so upgrade minesweeper-rs")
        return self.decode(document)

    def write(self, path: Path, value: T) -> None:
        document = {"format": self.name, "version": VERSION, **self.encode(value)}
        temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with temporary.open("x", encoding="utf-8") as file:
                file.write(json.dumps(document, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink()


def take(document: object, key: str, kind: type[T]) -> T:
    """The value of `key`, which must be of that kind. No stored number is negative or huge."""
    value = document.get(key) if isinstance(document, dict) else None
    if kind is float and type(value) is int and abs(value) < 2**63:
        value = float(value)
    is_wild = isinstance(value, int | float) and not (0 <= value < 2**63 and math.isfinite(value))
    if type(value) is not kind or is_wild:
        raise ValueError(f'"{key}" is missing or invalid')
    return value


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))

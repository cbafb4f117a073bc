"""Games from files, and what reading and writing a position shares with them."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import minesweeper._core as _core

from .._support.conversions import length, listed
from .values import FormatError

if TYPE_CHECKING:
    from .field import Minefield

InputFormat: TypeAlias = Literal["json", "text", "mbf", "mbf-hex", "rawvf", "uci", "mine"]
Path: TypeAlias = str | os.PathLike[str]

Parsed = TypeVar("Parsed")


def load(
    path: Path, *, format: InputFormat | None = None, shape: tuple[int, int] | None = None
) -> "Minefield":
    """Open a saved game, a layout (text, or MBF in binary or hex), a UCI world or a RAWVF replay.

    They are told apart by content, unless `format` is "json", "text", "mbf", "mbf-hex", "rawvf"
    or "uci". A layout gives a new game on it, a world that game with its start cell revealed,
    and a replay the game as it ended, with the player's moves. Raises `FormatError`, with the
    place and the cause, if the file is none of them, or if it could be two boards. Then
    `shape`, which is `(rows, cols)`, or `format` chooses between them.

    >>> Minefield(seed=7).save("game.json")
    >>> load("game.json").seed
    7
    """
    return parse_file(path, lambda data: loads(data, format=format, shape=shape))


def loads(
    text_or_bytes: str | bytes | bytearray,
    *,
    format: InputFormat | None = None,
    shape: tuple[int, int] | None = None,
) -> "Minefield":
    r"""As `load`, from a str or bytes.

    >>> loads("*..\n...").peek_mines().astype(int)
    array([[1, 0, 0],
           [0, 0, 0]])
    """
    return _core.parse_game(as_bytes(text_or_bytes), format, as_shape(shape))


def parse_file(path: Path, parse: Callable[[bytes], Parsed]) -> Parsed:
    """Gives the file's bytes to `parse`. A `FormatError` gains the file's name."""
    try:
        return parse(_read(path))
    except FormatError as error:
        prefix = f"{os.fsdecode(path)}: "
        error.args = (prefix + str(error),)
        if parts := getattr(error, "parts", None):
            vars(error)["parts"] = [(prefix, None, None), *parts]
        raise


def _read(path: Path) -> bytes:
    with open(os.fspath(path), "rb") as file:
        # A pipe or a device tells no length, and may never end.
        stated, parts, read = os.fstat(file.fileno()).st_size, [], 0
        _core.check_length(stated)
        while part := file.read(max(stated - read, 2**16)):
            _core.check_length(read := read + len(part))
            parts.append(part)
    return b"".join(parts)


def as_bytes(data: object) -> bytes:
    if isinstance(data, str):
        try:
            return str.encode(data)
        except UnicodeError as error:
            raise FormatError(str(error)) from None
    if isinstance(data, bytes | bytearray):
        return bytes(data)
    raise TypeError(
        f"text_or_bytes must be a str or bytes (load() takes a path), not {type(data).__name__}"
    )


def as_shape(shape: Any) -> tuple[int, int] | None:
    if shape is None:
        return None
    if length(shape) != 2:
        raise TypeError(f"shape must be a pair (rows, cols), not {type(shape).__name__}")
    rows, cols = listed("shape", shape)
    return _core.as_int64("rows", rows), _core.as_int64("cols", cols)


def suffix_of(path: Path) -> str:
    return os.path.splitext(os.fsdecode(path))[1].lower()


def format_for(path: Path, formats: Mapping[str, str], subject: str) -> str:
    """The one of `formats` that the file's suffix names."""
    if (suffix := suffix_of(path)) in formats:
        return formats[suffix]
    *others, last = formats
    raise ValueError(
        f'the name "{os.path.basename(os.fsdecode(path))}" gives no format for a {subject}; '
        f"end it in {', '.join(others)} or {last}, or name a format"
    )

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

    A layout gives a new game on it, with no seed. A world gives that game with its start cell
    revealed, and a replay gives the game as it ended, with the player's moves. To open a board
    whose mines are not shown, use `ms.Position.load`. `ms.loads` says how text is read.

    Reading takes time in proportion to the file, except that a saved no-guess game is checked by
    the solver. A file of over 1 GiB is refused unread.

    Args:
        path: The file.
        format: "json", "text", "mbf", "mbf-hex", "rawvf" or "uci". By default the content tells.
            Give it for a grid such as `10100000`, which is also MBF in hex, and for a layout that
            is mostly `-1`, which looks like a game just begun.
        shape: `(rows, cols)`, for a text that could be two boards. That happens where blanks at an
            edge could be cells or a margin; where a blank line could be a row, or part two boards;
            where a line of dashes could be a row or a rule; and where a first line or column could
            be cells, a size or labels. What `ms.Minefield.save` wrote never needs it.

    Raises:
        FormatError: The file is none of these, or could be two boards. The message gives the place
            and the cause, or both boards and the argument that chooses.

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
    r"""Open a game or a layout from a str or bytes. The other arguments are those of `ms.load`.

    Text is UTF-8, or UTF-16 with a byte-order mark, as Notepad, Excel and PowerShell write it. Line
    endings, indentation, letter case, Markdown's fences and blank lines around a grid make no
    difference. A grid, whether of a layout or of a position, may have any of these:

    - Cells that are separated by nothing, spaces, tabs, commas, semicolons or bars. Separated cells
      may be quoted, `True` and `False`, or numbers such as `1.0`, `1,00` and `1.000e+00`. An
      editor's ellipsis is three dots.
    - Blank cells, as spaces or a spreadsheet's empty fields, if nothing else means an empty cell.
    - Brackets, as in a printed array or tensor that is not shortened with `...`, nested lists or
      tuples, a list to a line, or one list with a string for each row.
    - A frame, with bars at the sides, and rules above, below, under the first row or between all
      the rows. A line of dashes is a rule if the rows write an empty cell in another way. In a grid
      of three rows or more, a blank line under every row is passed over too.
    - Labels that number the rows, the columns or both, from 0 or 1. Columns may have names instead,
      and a last column headed `Remarks`, `Notes` or `Comments` is passed over.
    - A size on up to three lines above it, which is checked: the mine total, the two sides in
      either order, or the sides and then the total. After the sides, a last `0 0` is passed over.
    - A title of up to 1,000 lines, each with a word or starting with `#`. A line that is mostly
      cells is a damaged row, and an error; `NA`, `nan` and `None` are not words. The title may be
      in a legacy encoding if the grid is ASCII.
    - A footer of lines that start with `# `, or of any words below labelled rows.

    >>> loads("Lesson 3\n*..\n...").peek_mines().astype(int)
    array([[1, 0, 0],
           [0, 0, 0]])
    >>> loads("*,1,,\n1,1,,\n,,,", shape=(3, 4)).dumps("text")  # It could also be 2x2.
    '*...\n....\n....\n'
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

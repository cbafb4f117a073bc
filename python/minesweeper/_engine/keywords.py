"""The one list of the keywords that make games, with their types and defaults.

`Rules` and `Options` say what each keyword means. A function takes a set of them as
`**options: Unpack[GameKeywords]`, and hands them on whole.
"""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    TypedDict,
    TypeVar,
    Union,
    get_args,
)

from .._core import as_index, as_int64
from .._support.conversions import as_bool, as_cell
from .values import LEVELS, Rewards

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack
if TYPE_CHECKING:
    from .batch import MinefieldBatch
    from .field import Minefield

Encoding: TypeAlias = Literal["counts", "onehot", "onehot_density"]
FirstClick: TypeAlias = Literal["opening", "safe", "any"]
Games: TypeAlias = Union["MinefieldBatch", Sequence["Minefield"]]
Level: TypeAlias = Literal["beginner", "intermediate", "expert"]
Mines: TypeAlias = int | tuple[int, int]
Start: TypeAlias = tuple[int, int] | Literal["random"]

Function = TypeVar("Function", bound=Callable[..., Any])


class Keyword(NamedTuple):
    """A default of None stands for "not given", where a level or a pool may supply the value.

    `convert` turns a value into the exact type that the engine takes, or raises.
    """

    default: Any = None
    convert: Callable[[str, Any], Any] = lambda name, value: value


def _as_rows(name: str, value: Any) -> int:
    if isinstance(value, str) and (level := value.lower()) in LEVELS:
        raise TypeError(
            f'rows must be an integer, not str; for a level, pass level="{level}" or '
            f'**minesweeper.LEVELS["{level}"], or write Minefield.{level}()'
        )
    return as_int64(name, value)


def as_start(name: str, value: Any) -> Start:
    if not isinstance(value, str):
        row, col = as_cell(name, value)
        return as_index("row", row), as_index("col", col)
    if value != "random":
        raise ValueError(f'{name} must be a (row, col) or "random", not {value!r}')
    return "random"


class PlayKeywords(TypedDict, total=False):
    """The rules but for the size. Each is a field of the engine's `StatedRules`."""

    first_click: Annotated[FirstClick, Keyword("opening")]
    flood: Annotated[bool | None, Keyword(None, as_bool)]
    no_guess: Annotated[bool, Keyword(False, as_bool)]
    luck: Annotated[bool, Keyword(True, as_bool)]


class _Sides(TypedDict, total=False):
    rows: Annotated[int | None, Keyword(None, _as_rows)]
    cols: Annotated[int | None, Keyword(None, as_int64)]


class RuleKeywords(PlayKeywords, total=False):
    """The keywords of `Rules`, for a function that takes the size by position."""

    level: Annotated[Level, Keyword("beginner")]


class BoardKeywords(RuleKeywords, _Sides, total=False):
    """All the keywords of `Rules`."""

    mines: Annotated[int | None, Keyword(None, as_int64)]


class StepKeywords(PlayKeywords, total=False):
    """The keywords of `Options` that do not choose the boards."""

    rewards: Annotated[Rewards | Mapping[str, float] | None, Keyword()]
    max_steps: Annotated[int | None, Keyword(None, as_int64)]


class EpisodeKeywords(RuleKeywords, StepKeywords, total=False):
    """The keywords of `Options`, for a function that takes the size by position."""

    pool: Annotated[Games | None, Keyword()]
    start: Annotated[Start | None, Keyword(None, as_start)]


class GameKeywords(EpisodeKeywords, _Sides, total=False):
    """All the keywords of `Options`."""

    mines: Annotated[Mines | None, Keyword()]


def keywords_of(listed: type) -> dict[str, Keyword]:
    return {name: get_args(hint)[1] for name, hint in listed.__annotations__.items()}


def converted(given: Mapping[str, Any], keywords: Mapping[str, Keyword]) -> dict[str, Any]:
    """The options that were given, as exact types. Raises `TypeError` for one that is unknown."""
    options = {}
    for name, value in given.items():
        if (keyword := keywords.get(name)) is None:
            raise TypeError(
                f"unexpected keyword argument {name!r}; the options of a game are "
                + ", ".join(keywords)
            )
        if value is not None or keyword.default is not None:
            options[name] = keyword.convert(name, value)
    return options


def shows_keywords(function: Function) -> Function:
    """Makes `help()` and `inspect` list the keywords that the last parameter stands for."""
    signature = inspect.signature(function)
    *own, options = signature.parameters.values()
    (listed,) = get_args(options.annotation)
    shared = [
        inspect.Parameter(name, options.KEYWORD_ONLY, default=keyword.default, annotation=hint)
        for name, (hint, keyword) in zip(
            listed.__annotations__, map(get_args, listed.__annotations__.values()), strict=True
        )
    ]
    function.__signature__ = signature.replace(parameters=own + shared)  # type: ignore[attr-defined]
    return function

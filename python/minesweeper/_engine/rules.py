"""The rules of one game, as a value."""

import copyreg
from collections.abc import Callable, Mapping
from typing import Any

import minesweeper._core as _core

from .extending import extends_in_place
from .keywords import (
    BoardKeywords,
    FirstClick,
    PlayKeywords,
    RuleKeywords,
    Unpack,
    converted,
    keywords_of,
    shows_keywords,
)
from .values import LEVELS

_KEYWORDS = keywords_of(BoardKeywords)
_DEFAULTS = {name: keyword.default for name, keyword in keywords_of(PlayKeywords).items()}
# Every rule of each level, where nothing else is given.
LEVEL_RULES = {name: {**size, **_DEFAULTS, "flood": True} for name, size in LEVELS.items()}


def level_rules(level: object) -> dict[str, Any]:
    if not isinstance(level, str) or level not in LEVEL_RULES:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    return LEVEL_RULES[level]


def stated_rules(given: Mapping[str, Any]) -> dict[str, Any]:
    """Every rule, as the engine takes them, from the keywords of `Rules`."""
    rules = converted(given, _KEYWORDS)
    return level_rules(rules.pop("level", "beginner")) | rules


def as_arguments(rules: Mapping[str, Any]) -> str:
    """The rules as a call would give them. A switch with a default is shown only if changed."""
    usual = {(name, value) for name, value in _DEFAULTS.items() if isinstance(value, bool)}
    return ", ".join(
        f"{name}={value!r}" for name, value in rules.items() if (name, value) not in usual
    )


class RuleAttributes:
    """The rules but for the size, as attributes of whatever has them."""

    _rules: Callable[[], dict[str, Any]]

    @property
    def first_click(self) -> FirstClick:
        """What protects the first reveal: "opening", "safe" or "any"."""
        rule: FirstClick = self._rules()["first_click"]
        return rule

    @property
    def flood(self) -> bool:
        """Whether revealing a 0 opens its neighbours."""
        return bool(self._rules()["flood"])

    @property
    def no_guess(self) -> bool:
        """Whether logic alone clears a board from its first reveal."""
        return bool(self._rules()["no_guess"])

    @property
    def luck(self) -> bool:
        """Whether the layout decides a guess. If not, a forced one is safe, and any other fatal."""
        return bool(self._rules()["luck"])


@extends_in_place
class Rules(RuleAttributes, _core.Rules):
    """The rules of a game, as one frozen value that is checked when it is made.

    Whatever makes games takes these keywords, so unpack the value there with `**`.

    Args:
        rows, cols: The sides, from 1 to 4096.
        mines: How many, from 0 to the most that leaves room for any first click and one safe cell.
            They are laid at the first reveal.
        level: "beginner", "intermediate" or "expert". It supplies whichever of those three is not
            given, from `ms.LEVELS`.
        first_click: "opening" keeps the first cell and its neighbours free of mines,
            "safe" keeps that cell free, and "any" protects nothing.
        flood: Whether revealing a 0 opens its neighbours, and so on. It does by default.
        no_guess: Whether the board must be one that logic alone clears from the first reveal,
            which must be an "opening". That reveal raises `ValueError` if none is found.
        luck: If False, what the player could see decides each click. A forced guess, or a coin
            flip that has formed, is always safe, and any other risk is a mine. The hidden mines
            move where they must. It cannot go with `no_guess`.

    >>> rules = Rules(level="intermediate", first_click="safe")
    >>> rules
    Rules(rows=16, cols=16, mines=40, first_click='safe', flood=True)
    >>> Minefield(**rules.replace(mines=20), seed=1).mines
    20
    """

    @shows_keywords
    def __new__(
        cls,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        **options: Unpack[RuleKeywords],
    ) -> "Rules":
        return cls._new(stated_rules({"rows": rows, "cols": cols, "mines": mines, **options}))

    @shows_keywords
    def replace(self, **changes: Unpack[BoardKeywords]) -> "Rules":
        """A copy with some rules changed, checked as a new one is. A `level` replaces the size."""
        kept = self._rules()
        if "level" in changes:
            kept = {name: kept[name] for name in _DEFAULTS}
        return self._new(stated_rules({**kept, **changes}))

    def keys(self) -> list[str]:
        """The names of the rules. With `rules[name]`, they let `**` and `dict` unpack the value."""
        return list(self._rules())

    def __getitem__(self, name: str) -> Any:
        return self._rules()[name]

    # Without this, Python would iterate by `__getitem__`, from 0.
    __iter__ = None

    def __repr__(self) -> str:
        return f"Rules({as_arguments(self._rules())})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A release that does not know `luck` can still open the rules of an ordinary game.
        rules = {name: rule for name, rule in self._rules().items() if name != "luck" or not rule}
        return copyreg.__newobj_ex__, (Rules, (), rules)  # type: ignore[attr-defined]

"""Games in progress whose next safe move takes a given kind of reasoning."""

from typing import Literal, TypeAlias

import minesweeper._core as _core

from .batch import MinefieldBatch
from .keywords import BoardKeywords, Unpack, shows_keywords
from .rules import Rules, level_rules, stated_rules

PuzzleKind: TypeAlias = Literal[
    "single", "pair", "group", "total", "guess", "1-1", "1-2", "1-2-1", "1-2-2-1"
]


@shows_keywords
def puzzles(
    n: int,
    *,
    kind: PuzzleKind | str = "pair",
    min_numbers: int = 1,
    split: Literal["train", "test"] | None = None,
    seed: int | None = 0,
    **options: Unpack[BoardKeywords],
) -> MinefieldBatch:
    """A batch of `n` games in progress, each reached by real play, with autoreset disabled.

    Args:
        kind: The weakest reasoning that proves a cell safe: "single", "pair", "group" or
            "total", as in `Position.tiers`; or "guess", where none does. "1-1", "1-2", "1-2-1"
            and "1-2-2-1" give pair puzzles whose `explain()` ends with that pattern.
        min_numbers: No cell can be proved safe from fewer open numbers than this, the mine total
            aside. See `Position.fewest_numbers`.
        split: "train" or "test" gives only the puzzles of that split, and no position twice. The
            two share no position, whatever their seeds, nor two that differ only in a shift, a
            turn, a mirror or mines that single numbers force. None gives every puzzle, and may
            repeat one.
        seed: Puzzle `i` depends on `i` and the arguments other than `n`. None draws a seed.
        options: The keywords of `Rules`. The games are ordinary ones, with floods. On a board
            too full for an opening, their first click is "safe" by default.

    If the board seldom or never has such a position, it raises `ValueError`.

    >>> position = puzzles(1, kind="1-2-1", level="intermediate")[0].position
    >>> position.explain()[-1].pattern
    '1-2-1'
    """
    return _core.puzzles(n, kind, _rules_of_the_games(options), min_numbers, split, seed)


def _rules_of_the_games(options: BoardKeywords) -> Rules:
    rules = stated_rules(options)
    for name, usual in level_rules("beginner").items():
        if isinstance(usual, bool) and rules[name] != usual:
            raise ValueError(
                f"puzzles cannot have {name}={rules[name]}: each is a position that an ordinary "
                f"game comes to, which has {name}={usual}"
            )
    try:
        return Rules._new(rules)
    except ValueError:
        if "first_click" in options:
            raise
    rules["first_click"] = "safe"
    return Rules._new(rules)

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

    Each puzzle is the first position of its kind in a series of games, once a quarter of the safe
    cells are open, or 32 if that is fewer. A game starts at a random cell, and each turn opens
    every safe cell of the lowest tier, or else a random cell that happens to be safe. Apart from
    the patterns, the puzzles are the same in every release.

    Args:
        n: How many. Puzzle `i` depends on `i` and the other arguments alone, so a longer batch
            begins with the shorter one. A large batch is made across threads.
        kind: The weakest reasoning that proves a cell safe: "single", "pair", "group" or
            "total", as in `ms.Position.tiers`; or "guess", where none does. "1-1", "1-2", "1-2-1"
            and "1-2-2-1" give pair puzzles whose `explain()` ends with that pattern.
        min_numbers: From 1 to 64. No cell can be proved safe from fewer open numbers than this; see
            `ms.Position.fewest_numbers`. The mine total is set aside, so every "total" and "guess"
            puzzle qualifies.
        split: "train" or "test" gives only the puzzles of that split, and no position twice. The
            two share no position, whatever their seeds, nor two that differ only in a shift, a
            turn, a mirror or mines that single numbers force. None gives every puzzle, and may
            repeat one, so two slices of such a batch are no training and test sets. "test" has
            about one puzzle in eight, but a small board may give it far more, or none.
        seed: Which series of puzzles to take. None draws a seed.
        options: The keywords of `ms.Rules`. The games are ordinary ones, so `flood`, `no_guess` and
            `luck` cannot be changed. On a board too full for an opening, the first click is "safe"
            by default.

    Raises:
        ValueError: The board seldom or never has such a position. The search for one puzzle looks
            at 2**24 / (rows * cols) positions, or 256 if that is more. A small board can also run
            out of new positions for a split, which is known after 5,000 in a row are passed over.
        SolverLimitError: A position on the way is too hard to solve exactly.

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

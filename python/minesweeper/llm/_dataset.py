"""Rows for a dataset: puzzles with their prompts and worked solutions, and the seeds of games."""

import collections
import contextlib
import itertools
import math
import secrets
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._engine import MinefieldBatch, Position, puzzles
from .._engine.keywords import BoardKeywords, Unpack, shows_keywords
from .._support.conversions import as_integer
from ._boards import Style, check_style, describe
from ._prompts import PLAY_A_GAME, QUESTIONS, RULES, Task, check_task
from ._solutions import numbers_needed, solution

Split: TypeAlias = Literal["train", "test"] | None
Counts: TypeAlias = NDArray[np.int8]
Maker: TypeAlias = Callable[[int], MinefieldBatch]

# The search for the next record ends after so many puzzles in a row have been passed over.
_MOST_PASSED_OVER = 5000
_MIRRORS = (1, 1), (1, -1), (-1, 1), (-1, -1)


@shows_keywords
def dataset(
    n: int,
    *,
    task: Task = "move",
    kind: str | Sequence[str] = "pair",
    split: Split = "train",
    style: Style = "grid",
    min_numbers: int = 1,
    seed: int | None = 0,
    **options: Unpack[BoardKeywords],
) -> list[dict[str, Any]]:
    """A list of `n` puzzles in words, each with a worked solution.

    The records hold only plain JSON values, so they go straight into `datasets.Dataset.from_list`
    or a JSON Lines file. None holds a layout of mines. A longer dataset begins with the shorter
    one. A record has these keys:

    - `prompt` is a list of one chat message, from the user.
    - `task` and `kind` are as below.
    - `position` is the board as `.mine` text, which `ms.Position.loads` reads.
    - `numbers` is the fewest open numbers that prove a cell safe, or 0 if no cell is safe. For the
      kind `"total"` it counts those that the proof of a safe cell cites, which may be more.
    - `solution` is a proof in words and then the answer, which scores 1. Where it says that no
      other cell can be proved, it does not prove that.

    The task decides what is asked, and which puzzles are passed over:

    - `"move"` asks for one cell to open, as in `reveal 0 2`.
    - `"mines"` asks for every provable mine, as in `mines: (1, 2), (3, 2)`. It passes over a
      puzzle that has none.
    - `"all"` asks for a line that begins `safe:` and one that begins `mines:`, with `none` for an
      empty list. It passes over a puzzle that settles a cell which touches no number and, unless
      the kind is `"single"`, one that single numbers answer whole.

    Apart from the kinds that are patterns, the positions and their splits are the same in every
    release. The wording of the prompts and the proofs may change.

    Args:
        n: How many records to make.
        task: `"move"`, `"mines"` or `"all"`.
        kind: A kind of `ms.puzzles`, or a list of kinds to take in turn. In every task it tells
            how hard the easiest safe cell is to prove.
        split: `"train"` or `"test"`, as for `ms.puzzles`. Whatever their seeds, the two share no
            position, and neither repeats one. `None` takes every puzzle in order.
        style: How the board is written, as for `ms.llm.describe`.
        min_numbers: No cell can be proved safe from fewer open numbers, the mine total aside.
            This makes puzzles deeper, where a larger board only makes them longer.
        seed: The same seed gives the same records. `None` draws a new one.
        options: The board, as for `ms.puzzles`. By default it is 9x9 with 10 mines.

    Raises:
        ValueError: If the board runs out of puzzles, as a small one can. The search ends after
            5,000 in a row have been passed over, and the message says why they were.

    >>> from minesweeper import llm
    >>> [record["kind"] for record in llm.dataset(3, task="all", kind=["pair", "group"])]
    ['pair', 'group', 'pair']
    """
    check_task(task)
    check_style(style)
    n = _checked_count(n)
    kinds = list(kind) if isinstance(kind, Sequence) and not isinstance(kind, str) else [kind]
    if not kinds:
        raise ValueError("kind must name at least one kind of puzzle")

    seed = secrets.randbits(63) if seed is None else seed
    make = partial(puzzles, min_numbers=min_numbers, split=split, seed=seed, **options)
    wanted: collections.Counter[str] = collections.Counter()
    for turn, name in enumerate(kinds):
        wanted[name] += (n - turn + len(kinds) - 1) // len(kinds)
    # One position can be a puzzle of two kinds, such as "pair" and "1-2".
    seen: set[bytes] | None = set() if split and len(wanted) > 1 else None
    positions = {}
    for name, count in wanted.items():
        make_kind = partial(make, kind=name)
        # A longer batch makes the earlier puzzles again, so a small one shows how many are needed.
        trial = make_kind(max(min(count, 16 + count // 32, 1000), 1))
        positions[name] = _selected(make_kind, trial, count, task, name, seen)
    turns = itertools.islice(itertools.cycle(kinds), n)
    return [_record(next(positions[name]), task, name, style) for name in turns]


def games(n: int, seed: int | None = 0) -> list[dict[str, Any]]:
    """The `n` rows of a dataset for training with `ms.llm.Game`.

    Each row is a dict with a `prompt`, to which TRL adds the rules and the board, and the `seed` of
    its game. The seeds are those of `ms.MinefieldBatch(n, seed=seed)`, so none is a game that
    `ms.evaluate` or Inspect's task tests on. A longer list begins with the shorter one.

    >>> from minesweeper import llm
    >>> list(llm.games(1)[0])
    ['prompt', 'seed']
    """
    n = _checked_count(n)
    # A batch's seeds do not depend on its board, so the smallest will do.
    batch = MinefieldBatch(max(n, 1), rows=1, cols=1, mines=0, seed=seed)
    return [
        {"prompt": [{"role": "user", "content": PLAY_A_GAME}], "seed": game}
        for game in batch.seeds[:n].tolist()
    ]


def _checked_count(n: int) -> int:
    if (n := as_integer("n", n)) < 0:
        raise ValueError(f"n must be 0 or more, not {n}")
    return n


def _selected(
    make: Maker, batch: MinefieldBatch, count: int, task: Task, kind: str, seen: set[bytes] | None
) -> Iterator[Position]:
    """The puzzles that suit the task and are not in `seen`, from `batch` and longer ones."""
    passed_over: collections.Counter[str] = collections.Counter()
    mines, done, kept = batch[0].mines, 0, 0
    while True:
        for counts in batch.counts[done:]:
            position = Position(counts, mines)
            if not (objection := _objection(position, task, kind) or _repetition(counts, seen)):
                kept += 1
                passed_over.clear()
                yield position
                continue
            passed_over[objection] += 1
            if passed_over.total() == _MOST_PASSED_OVER:
                causes = ", ".join(f"{times} {cause}" for cause, times in passed_over.most_common())
                raise ValueError(
                    f'{_MOST_PASSED_OVER} "{kind}" puzzles in a row were passed over ({causes}); '
                    "ask for fewer, or try another size or number of mines"
                )
        done = len(batch)
        batch = _longer_batch(make, done, kept, count, kind)


def _longer_batch(make: Maker, done: int, kept: int, count: int, kind: str) -> MinefieldBatch:
    """A batch likely to give `count` records, where its first `done` puzzles gave `kept`."""
    least = done + count - kept
    if kept < done:
        # The share that is kept is taken as a standard error below what it has been.
        share = (kept + 1) / (done + 1) / (1 + math.sqrt((1 - kept / done) / (kept + 1)))
        # A board may run out of puzzles before this guess does, and still have enough of them.
        with contextlib.suppress(ValueError):
            return make(max(least, done + math.ceil((count - kept) / share)))
    try:
        return make(least)
    except ValueError as error:
        needs = f'{count} "{kind}" records take at least {least} puzzles'
        raise ValueError(f"{needs}, and that many cannot be made: {error}") from None


def _repetition(counts: Counts, seen: set[bytes] | None) -> str:
    """An objection to a position that is in `seen`, however it is turned. Any other is added."""
    if seen is None:
        return ""
    views = (each[::down, ::across] for each in (counts, counts.T) for down, across in _MIRRORS)
    if (image := min(view.tobytes() for view in views if view.shape == counts.shape)) in seen:
        return "were repeats"
    seen.add(image)
    return ""


def _objection(position: Position, task: Task, kind: str) -> str:
    """Why a task has no use for a puzzle, or "" if it has."""
    if task == "mines" and not (position.probabilities() == 1).any():
        return "had no provable mine"
    if task == "all":
        tiers = position.tiers()
        highest = tiers.max()
        if kind != "single" and highest <= 1:
            return "took only single numbers"
        # Only the mine total, which is tier 4, can settle a cell that touches no number.
        if highest < 4:
            return ""
        is_open = position.counts >= 0
        for row, col in np.argwhere(tiers == 4).tolist():
            if not is_open[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].any():
                return "settled a cell that touches no number"
    return ""


def _record(position: Position, task: Task, kind: str, style: Style) -> dict[str, Any]:
    prompt = "\n\n".join([RULES, describe(position, style=style), QUESTIONS[task]])
    return {
        "prompt": [{"role": "user", "content": prompt}],
        "task": task,
        "kind": str(kind),
        "position": position.dumps(),
        "numbers": numbers_needed(position, kind),
        "solution": solution(position, task),
    }

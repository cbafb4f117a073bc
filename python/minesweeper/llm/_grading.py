"""What a reply is worth, by what the position proves and never by luck."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .._engine import Cell, Move, Position, Verdict
from ._messages import Completion, reply_text
from ._prompts import check_task
from ._replies import parse, parse_lists


@dataclasses.dataclass(frozen=True)
class Grade:
    """What `ms.llm.grade` makes of a reply.

    Attributes:
        score: From 0 to 1.
        outcome: For a move, `"safe"`, `"forced"`, `"needless"`, `"illegal"` or `"unreadable"`.
            For lists of cells, `"right"`, `"wrong"` or `"unreadable"`.
        move: The `ms.Move` that was read, or `None`. It plays no part in equality.
    """

    score: float
    outcome: Literal["safe", "forced", "needless", "illegal", "unreadable", "right", "wrong"]
    move: Move | None = dataclasses.field(default=None, repr=False, compare=False)


def grade(reply: Completion, record: Mapping[str, Any]) -> Grade:
    """Score a reply to a puzzle from 0 to 1, by what the position proves and never by luck.

    The result is an `ms.llm.Grade`. The answer is found by the rules of `ms.llm.parse`, and a
    reply without one is `"unreadable"` and scores 0. For the task `"move"`, the other outcomes are:

    - `"safe"`, which scores 1, for a provably safe cell.
    - `"forced"`, for a guess where no cell is provably safe. It scores its chance of being safe,
      divided by the best such chance.
    - `"needless"`, which scores 0, for a provable mine, or a guess while a cell is provably safe.
    - `"illegal"`, which scores 0, for an open cell, one off the board, or a move that is no reveal.

    For `"mines"` and `"all"`, lists of exactly the provable cells are `"right"` and score 1. Any
    others are `"wrong"` and score 0. There is no partial credit, since naming every cell beside a
    number would earn most of it.

    Args:
        reply: A str, or chat messages. Of those, the assistant's last is read, or all of the
            assistant's from its last tool call on.
        record: A record of `ms.llm.dataset`, as a dict or a row of a data frame. It needs only a
            `position`, and a `task` unless that is `"move"`.

    Raises:
        SolverLimitError: If a position of your own is past the solver's limit.

    >>> from minesweeper import llm
    >>> [record] = llm.dataset(1, task="mines")
    >>> llm.grade(record["solution"], record)
    Grade(score=1.0, outcome='right')
    >>> llm.grade("I give up.", record)
    Grade(score=0.0, outcome='unreadable')
    """
    if not hasattr(record, "get"):
        raise TypeError(f"a record must be a dict, not {type(record).__name__}")
    if _is_missing(record.get("position")):
        raise ValueError('the record has no "position" to grade the reply by')
    task: Any = "move" if _is_missing(record.get("task")) else record["task"]
    check_task(task)
    position, text = Position.loads(record["position"]), reply_text(reply)
    if task == "move":
        return _grade_move(parse(text), position)
    names = ["mine"] if task == "mines" else ["safe", "mine"]
    if None in (named := parse_lists(text, names)):
        return Grade(0.0, "unreadable")
    risks = risks_of(position)
    is_right = named == [_cells_where(risks == (name == "mine")) for name in names]
    return Grade(1.0, "right") if is_right else Grade(0.0, "wrong")


def reward(completions: Sequence[Completion], **columns: Any) -> list[float | None]:
    """The score that `ms.llm.grade` gives each completion, as a reward function for TRL.

    A row with no position gets `None`, so the puzzles can be mixed with other tasks in one dataset.

    Args:
        completions: Each is a str, or chat messages.
        columns: The dataset's columns, as TRL passes them. `position`, and `task` if it is there,
            are lists with an entry for each completion. The rest are ignored.

    >>> from minesweeper import llm
    >>> [record] = llm.dataset(1)
    >>> llm.reward([record["solution"], "4"], position=[record["position"], None])
    [1.0, None]
    """
    if "position" not in columns:
        raise TypeError("reward needs the dataset's position column; do not remove it")
    lists = {name: columns[name] for name in ("position", "task") if name in columns}
    for name, values in [("completions", completions), *lists.items()]:
        if isinstance(values, str):
            raise TypeError(f"{name} must be a list, not one str")
        if len(values) != len(completions):
            raise ValueError(f"{name} has {len(values)} entries for {len(completions)} completions")
    records = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return [
        None if _is_missing(record["position"]) else grade(completion, record).score
        for completion, record in zip(completions, records, strict=True)
    ]


def why_illegal(move: Move, position: Position) -> str | None:
    """A sentence for the model, unless the move reveals a hidden cell."""
    counts = position.counts
    rows, cols = counts.shape
    if move.kind != "reveal":
        return f"You cannot {move.kind} here: the only move is to reveal a cell."
    if not (0 <= move.row < rows and 0 <= move.col < cols):
        return f"That is off the board: rows run from 0 to {rows - 1}, columns to {cols - 1}."
    if counts[move.row, move.col] >= 0:
        return f"{move.row, move.col} is already open."
    return None


def _grade_move(move: Move | None, position: Position) -> Grade:
    if move is None:
        return Grade(0.0, "unreadable")
    if why_illegal(move, position):
        return Grade(0.0, "illegal", move)
    verdict, _ = position.judge(move.row, move.col)
    if verdict is Verdict.SAFE:
        return Grade(1.0, "safe", move)
    if verdict is Verdict.NEEDLESS:
        return Grade(0.0, "needless", move)
    if verdict is Verdict.NO_MOVE:
        return Grade(0.0, "illegal", move)
    # If the verdict is unknown, this raises SolverLimitError, which is better than a made-up score.
    safety = 1 - risks_of(position)
    share = safety[move.row, move.col] / safety.max()
    # The chances of cells that tie may differ in their last bits.
    return Grade(round(float(share), 12), "forced", move)


def risks_of(position: Position) -> NDArray[np.float64]:
    """Each hidden cell's chance of being a mine, and infinity for each open cell."""
    return np.where(position.counts < 0, position.probabilities(), np.inf)


def _cells_where(mask: NDArray[np.bool_]) -> set[Cell]:
    return {(row, col) for row, col in np.argwhere(mask).tolist()}


def _is_missing(value: object) -> bool:
    """Whether a value is how `datasets` or pandas fills a gap in a column."""
    return value is None or (isinstance(value, float) and np.isnan(value))

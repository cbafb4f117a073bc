"""What a reply is worth, by what the position proves and never by luck."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from minesweeper import Cell, Move, Position, Verdict

from ._prompts import check_task
from ._replies import named_mines, parse

Completion: TypeAlias = str | Sequence[Mapping[str, Any]]


@dataclasses.dataclass(frozen=True)
class Grade:
    """What `grade` makes of a reply.

    Attributes:
        score: From 0 to 1.
        outcome: For a move, "safe", "forced", "needless", "illegal" or "unreadable". For mines,
            "right", "wrong" or "unreadable".
    """

    score: float
    outcome: Literal["safe", "forced", "needless", "illegal", "unreadable", "right", "wrong"]


def grade(reply: str, record: Mapping[str, Any]) -> Grade:
    """Grade a reply by a record's `position` and `task`, which is "move" if it has none.

    A provably safe move scores 1. Where there is none, a guess scores its chance of being safe over
    the best such chance. A list of exactly the provable mines scores 1. All else scores 0.
    """
    if not isinstance(record, Mapping):
        raise TypeError(f"a record must be a dict, not {type(record).__name__}")
    if "position" not in record:
        raise ValueError('the record has no "position" to grade the reply by')
    task = record.get("task", "move")
    check_task(task)
    position = Position.loads(record["position"])
    if task == "move":
        return _grade_move(parse(reply), position)
    if (named := named_mines(reply)) is None:
        return Grade(0.0, "unreadable")
    return Grade(1.0, "right") if named == set(provable_mines(position)) else Grade(0.0, "wrong")


def reward(completions: Sequence[Completion], **columns: Any) -> list[float]:
    """The score of each completion, as a reward function for TRL.

    Args:
        completions: Each is a str, or chat messages of which the assistant's last is graded.
        columns: `position` and `task` are lists with an entry for each. The rest are ignored.
    """
    if "position" not in columns:
        raise TypeError("reward needs the dataset's position column; do not remove it")
    lists = {name: columns[name] for name in ("position", "task") if name in columns}
    for name, values in [("completions", completions), *lists.items()]:
        if isinstance(values, str):
            raise TypeError(f"{name} must be a list, not one str")
        if len(values) != len(completions):
            raise ValueError(f"{name} has {len(values)} entries for {len(completions)} completions")
    return [
        grade(_reply(completion), dict(zip(lists, entries, strict=True))).score
        for completion, *entries in zip(completions, *lists.values(), strict=True)
    ]


def provable_mines(position: Position) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(position.probabilities() == 1).tolist()]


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
        return Grade(0.0, "illegal")
    verdict, _ = position.judge(move.row, move.col)
    if verdict is Verdict.SAFE:
        return Grade(1.0, "safe")
    if verdict is Verdict.NEEDLESS:
        return Grade(0.0, "needless")
    if verdict is Verdict.NO_MOVE:
        return Grade(0.0, "illegal")
    # For an unknown verdict this raises SolverLimitError, which is better than a made-up score.
    safety = 1 - position.probabilities()
    share = safety[move.row, move.col] / safety[position.counts < 0].max()
    # Cells that tie may differ in their last bits.
    return Grade(round(float(share), 12), "forced")


def _reply(completion: Any) -> str:
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(m, Mapping) for m in completion):
        raise TypeError("a completion must be a str or a list of chat messages")
    spoken = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = spoken[-1].get("content") if spoken else None
    if isinstance(content, str):
        return content
    # A message that only calls a tool has no content, and a multimodal one has a list of parts.
    return "".join(part["text"] for part in content or () if part.get("type") == "text")

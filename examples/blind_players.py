"""Prints what lookup tables and the simplest rules score, for a model to beat.

Each table recalls 3,000 training puzzles, in any turn or mirror, and each score
is the mean over 500 test puzzles of seed 0. A player opens its most promising
cell, or lists each cell as what it most likely is. The board is 12x12 with 32
mines unless you give another.

- A table of squares knows what the cell at the centre of such a square was.
- The table of cores knows the answer to each core that it has seen (the part of
  a position that decides its split), and passes on any other.
- The table of regions knows the same for each linked set of numbers and
  undecided cells by itself, and passes if it knows none.
- "One number" and "two numbers" know all that follows from the numbers taken
  one at a time, or two.
"""

import argparse
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import minesweeper as ms
import numpy as np
from minesweeper import llm
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

KINDS = ["single", "pair", "group", "total", "guess"]
# What a player believes of a cell: whether it is provably safe, provably a mine or neither, and
# what opening it would score. Beliefs have the shape (rows, cols, 4).
SAFE, MINE, NEITHER, WORTH = range(4)
A_MINE, NO_IDEA = [0, 1, 0, 0], [0, 0, 1, 0.5]

Records = Sequence[dict[str, Any]]
Beliefs = NDArray[np.float64]
Mask = NDArray[np.bool_]


def windows(board: NDArray[Any], side: int = 3) -> NDArray[Any]:
    """The square around each cell, with zeros beyond the board."""
    return sliding_window_view(np.pad(board, side // 2), (side, side))


def images(board: NDArray[Any]) -> list[NDArray[Any]]:
    """The eight turns and mirrors of a board."""
    mirrors = (1, 1), (1, -1), (-1, 1), (-1, -1)
    return [each[::down, ::across] for each in (board, board.T) for down, across in mirrors]


class Puzzle:
    """A record's position, with the truth about each cell for the tables to learn from."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.position = ms.Position.loads(record["position"])
        self.counts, self.tiers = self.position.counts, self.position.tiers()
        self.hidden = self.counts < 0
        risks = np.where(self.hidden, self.position.probabilities(), 1)
        worth = risks == 0 if risks.min() == 0 else (1 - risks) / (1 - risks.min())
        self.truth = np.dstack([risks == 0, risks == 1, (risks > 0) & (risks < 1), worth]) * 1.0
        # The mines that single numbers force are crossed out, and taken off the numbers.
        self.obvious = (self.tiers == 1) & (risks == 1)
        self.undecided = self.hidden & ~self.obvious
        self.symbols = np.where(self.hidden, 9, self.counts - windows(self.obvious).sum((2, 3)))
        self.numbers = ~self.hidden & windows(self.undecided).any((2, 3))


def applies_numbers(puzzle: Puzzle, at_once: int) -> Beliefs:
    """Knows what follows from numbers taken one at a time, or two, and nothing more."""
    is_settled = (puzzle.tiers >= 1) & (puzzle.tiers <= at_once)
    return np.where(is_settled[..., None], puzzle.truth, NO_IDEA)


class SquareTable:
    """Recalls the square around each cell. A rare one leans on the 3x3 without its numbers."""

    def __init__(self, train: Sequence[Puzzle], side: int, has_numbers: bool) -> None:
        known = np.concatenate([puzzle.truth[puzzle.hidden] for puzzle in train])
        self.overall, self.levels = known.mean(axis=0), []
        for view in (3, False), (side, has_numbers):
            seen = np.concatenate([self.codes(puzzle, *view) for puzzle in train])
            codes, rows, times = np.unique(seen, return_inverse=True, return_counts=True)
            sums = np.column_stack([np.bincount(rows, column) for column in known.T])
            self.levels.append((view, codes, sums, times[:, None]))

    @staticmethod
    def codes(puzzle: Puzzle, side: int, has_numbers: bool) -> NDArray[np.int64]:
        """A code for the square around each hidden cell, which its turns and mirrors share."""
        symbols, base = (puzzle.counts + 2, 11) if has_numbers else (2 - puzzle.hidden, 3)
        digits = images(base ** np.arange(side * side).reshape(side, side))
        return np.einsum("cij,tij->ct", windows(symbols, side)[puzzle.hidden], digits).min(axis=1)

    def __call__(self, puzzle: Puzzle) -> Beliefs:
        belief, beliefs = self.overall, np.zeros_like(puzzle.truth)
        for view, codes, sums, times in self.levels:
            seen = self.codes(puzzle, *view)
            rows = np.searchsorted(codes, seen).clip(max=len(codes) - 1)
            is_known = (codes[rows] == seen)[:, None]
            belief = np.where(is_known, (sums[rows] + belief) / (times[rows] + 1), belief)
        beliefs[puzzle.hidden] = belief
        return beliefs


def core(puzzle: Puzzle) -> Iterator[tuple[Mask, int]]:
    """All the undecided cells and the numbers that touch them, with the count of mines left."""
    yield puzzle.undecided | puzzle.numbers, puzzle.position.mines - int(puzzle.obvious.sum())


def regions(puzzle: Puzzle) -> Iterator[tuple[Mask, int]]:
    """Each set of numbers and undecided cells that are linked by touching, by itself."""
    left = set(map(tuple, np.argwhere(puzzle.undecided | puzzle.numbers).tolist()))
    for start in map(tuple, np.argwhere(puzzle.numbers).tolist()):
        if start in left:
            left.remove(start)
            region, mask = [start], np.zeros_like(puzzle.hidden)
            for row, col in region:
                mask[row, col] = True
                around = left & {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)}
                linked = {cell for cell in around if puzzle.hidden[cell] != puzzle.hidden[row, col]}
                left -= linked
                region += linked
            yield mask, 0


class PieceTable:
    """Crosses out the obvious mines, and recalls each piece of the rest, wherever it lay."""

    def __init__(
        self, train: Sequence[Puzzle], pieces: Callable[[Puzzle], Iterator[tuple[Mask, int]]]
    ) -> None:
        self.pieces, self.seen = pieces, {}
        for puzzle in train:
            for key, cells in self.keys(puzzle):
                self.seen.setdefault(key, []).append(puzzle.truth.reshape(-1, 4)[cells])

    def keys(self, puzzle: Puzzle) -> Iterator[tuple[Any, NDArray[np.intp]]]:
        """A key that each piece shares with its turns and mirrors, and its cells in that order."""
        indices = np.arange(puzzle.hidden.size).reshape(puzzle.hidden.shape)
        for mask, mines in self.pieces(puzzle):
            rows, cols = mask.nonzero()
            box = slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)
            pictures = images(np.where(mask, puzzle.symbols, -1)[box])
            keys = [(mines, picture.shape, picture.tobytes()) for picture in pictures]
            least = keys.index(min(keys))
            yield keys[least], images(indices[box])[least][pictures[least] >= 0]

    def __call__(self, puzzle: Puzzle) -> Beliefs | None:
        beliefs = np.where(puzzle.obvious[..., None], A_MINE, NO_IDEA)
        recalled = [(key, cells) for key, cells in self.keys(puzzle) if key in self.seen]
        for key, cells in recalled:
            beliefs.reshape(-1, 4)[cells] = np.mean(self.seen[key], axis=0)
        # With nothing recalled, it has nothing to add to the player that applies one number.
        return beliefs if recalled else None


def reply(task: str, puzzle: Puzzle, beliefs: Beliefs | None) -> str:
    """Opens the most promising cell, or lists each cell as what it most likely is."""
    if beliefs is None:
        return "I pass."
    cells, beliefs = np.argwhere(puzzle.hidden), beliefs[puzzle.hidden]
    if task == "move":
        return "reveal {} {}".format(*cells[beliefs[:, WORTH].argmax()])
    verdicts = beliefs[:, :WORTH].argmax(axis=1)
    safe, mines = (cells[verdicts == verdict].tolist() for verdict in (SAFE, MINE))
    return f"safe: {safe}\nmines: {mines}"


def blind_scores(train: Records, test: Records) -> dict[str, float]:
    """The mean score on `test` of each player. The tables are filled from `train`."""
    known, asked = list(map(Puzzle, train)), list(map(Puzzle, test))
    players = {
        "table of 3x3 squares with numbers": SquareTable(known, 3, has_numbers=True),
        "table of 5x5 squares without": SquareTable(known, 5, has_numbers=False),
        "table of cores": PieceTable(known, core),
        "table of regions": PieceTable(known, regions),
        "one number": functools.partial(applies_numbers, at_once=1),
        "two numbers": functools.partial(applies_numbers, at_once=2),
    }
    scores = dict.fromkeys(players, 0.0)
    for record, puzzle in zip(test, asked, strict=True):
        for name, player in players.items():
            scores[name] += llm.grade(reply(record["task"], puzzle, player(puzzle)), record).score
    return {name: total / len(test) for name, total in scores.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("board", nargs="*", type=int, default=[12, 12, 32], help="rows, columns and mines")
    add("--min-numbers", type=int, default=1, help="as for llm.dataset")
    add("--task", nargs="+", default=["move", "mines", "all"], help="as for llm.dataset")
    arguments = parser.parse_args()
    options = dict(zip(["rows", "cols", "mines"], arguments.board, strict=True))
    dataset = functools.partial(llm.dataset, min_numbers=arguments.min_numbers, **options)

    print(f"| task | player | {' | '.join(KINDS)} |\n{'|---' * (2 + len(KINDS))}|")
    for task in arguments.task:
        scores = []
        for kind in KINDS:
            train = dataset(3000, task=task, kind=kind)
            scores.append(blind_scores(train, dataset(500, task=task, kind=kind, split="test")))
        for name in scores[0]:
            row = " | ".join(f"{score[name]:.2f}" for score in scores)
            print(f'| `"{task}"` | {name} | {row} |', flush=True)


if __name__ == "__main__":
    main()

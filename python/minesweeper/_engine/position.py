"""What a player sees, and what follows from it."""

import copyreg
import itertools
from typing import Any, Literal

from numpy import ndarray
from numpy.typing import ArrayLike

import minesweeper._core as _core

from .._support.conversions import as_array, as_float, length, listed, optional_array
from .._support.files import write_atomically
from .extending import extends_in_place
from .files import InputFormat, Path, as_bytes, as_shape, format_for, parse_file
from .keywords import FirstClick
from .mixins import Pictured
from .reasons import Deduction, Hint, hint_of, proof_of
from .values import VERDICTS, Cell, Verdict

_FORMATS = {".mine": "mine", ".txt": "text"}


def percent(chance: float) -> str:
    """A chance as the hints write it: a whole percentage. Only a certainty is "0%" or "100%".

    >>> percent(0.25), percent(0.999)
    ('25%', '>99%')
    """
    return _core.percent(as_float("chance", chance))


@extends_in_place
class Position(Pictured, _core.Position):
    """What a player sees, which is the open numbers and the mine total, and what follows from it.

    A game's position is `field.position`, and `ms.Position.load` reads one from a file. A position
    never changes. Ask it for `probabilities`, a `hint`, a proof by `explain`, or the `best_move`.
    Every layout of the mines that fits the position counts equally.

    Args:
        counts: 2-D integers: 0 to 8 for an open cell, and -1 for a hidden one.
        mines: How many there are in all.
        first_click: The game's rule, which matters only while nothing is open. Under "safe" or
            "opening", every cell is then safe to click.

    Raises:
        InconsistentPositionError: No layout fits. The constructor checks each number by itself, so
            numbers that contradict each other raise this only when a question is asked.
        SolverLimitError: A question is too hard to answer exactly.

    >>> Position([[1, -1, -1], [-1, -1, -1]], mines=2).probabilities().round(2)
    array([[0.  , 0.33, 0.5 ],
           [0.33, 0.33, 0.5 ]])
    """

    def __new__(
        cls, counts: ArrayLike, mines: int, *, first_click: FirstClick = "any"
    ) -> "Position":
        if type(counts) is not ndarray:
            counts = as_array("counts", counts)
        return cls._new(counts, mines, first_click)

    def judge(self, row: int, col: int) -> tuple[Verdict, float]:
        """The `ms.Verdict` on a click at this cell, and its exact chance of a mine.

        The chance is 0 for `NO_MOVE`. Beyond the solver's limit, a cell that the numbers near it do
        not settle is `UNKNOWN`, with a chance of NaN.

        >>> Position([[1, -1, -1]], mines=1).judge(0, 2)
        (<Verdict.SAFE: 0>, 0.0)
        """
        verdict, risk = self._judge(row, col)
        return VERDICTS[verdict], risk

    def best_move(self, strength: Literal["fast", "best"] = "best") -> Cell:
        """The `(row, col)` that the "fast" or the "best" bot reveals here.

        Both open a provably safe cell whenever there is one, and "best" takes longer over a guess.
        The move depends on the position alone, and may change in another release. The bot moves
        even beyond the solver's limit. If every safe cell is open, it raises `ms.GameOverError`.
        """
        return self._best_move(strength)

    def hint(self, known_mines: ArrayLike | None = None) -> Hint:
        """The safe cell or the mine with the simplest reason, or else a guess.

        The reason is the first of these that exists: one number; two numbers together; a larger
        group of numbers, none of which can be left out; or the mine total, with the numbers that it
        needs. It is one step of a proof, and `explain` gives all the steps to a safe cell.

        If nothing is certain, the hint is a guess, with its risk. It searches for a perfect move,
        one that wins as often as any, for a fixed number of steps: about half a second.
        Only such a move is called "the best guess". Where the search finds none, the hint is what
        `best_move` gives, and is called "the bot's choice". If another cell is safer, the hint
        says what speaks for the guess.

        Args:
            known_mines: Bools of shape `(rows, cols)`, such as `field.flagged`. A marked cell that
                is provably a mine is not pointed out again, and the reason may build on it. Any
                other mark is ignored. So you can play a whole game by flagging or revealing each
                hinted cell, if you take any wrong flag off a cell before revealing it.

        >>> hint = Position([[1, -1, -1]], mines=1).hint()
        >>> hint.cell, hint.is_mine
        ((0, 1), True)
        """
        return hint_of(self._hint(optional_array("known_mines", known_mines)))

    def explain(
        self, cell: Cell | None = None, *, near: Cell | None = None, flags: ArrayLike | None = None
    ) -> tuple[Deduction, ...]:
        """The proof that a `(row, col)` is safe or a mine, with an `ms.Deduction` for each step.

        The last step settles the cell. No step can be left out, and no number that a step uses. The
        proof is short, but not always the shortest, and may change in another release. Where there
        is nothing to prove, the tuple is empty. Beyond the solver's limit, it gives a proof that
        takes one or two numbers at a time if there is one, and otherwise raises
        `ms.SolverLimitError`.

        Args:
            cell: The cell to prove. By default it is an easy safe cell of the lowest tier.
            near: In place of `cell`, a `(row, col)` that this safe cell should be close to.
            flags: Bools of shape `(rows, cols)`, such as `field.flagged`. A flag that is provably
                right needs no step, unless it is on `cell`. Any other flag is ignored.

        >>> [(step.cell, step.is_mine) for step in Position([[1, -1, 1, -1]], mines=1).explain()]
        [((0, 1), True), ((0, 3), False)]
        """
        if cell is not None and near is not None:
            raise ValueError(
                "give cell to prove that very cell, or near to prove a safe cell close by, not both"
            )
        flags = optional_array("flags", flags)
        return proof_of(self._explain(_as_cell("cell", cell), _as_cell("near", near), flags))

    def explain_all(self) -> tuple[Deduction, ...]:
        """One proof of every certain cell, with an `ms.Deduction` for each.

        Every step is of the lowest tier that settles anything by then.
        """
        return proof_of(self._explain_all())

    def fewest_numbers(self) -> tuple[Cell, ...]:
        """A smallest set of open numbers that proves some cell safe.

        The mine total plays no part, so it is empty where the numbers alone prove no cell safe. If
        it would take over 64 numbers, it raises `ms.SolverLimitError`.

        >>> Position([[1, -1, 1, -1]], mines=1).fewest_numbers()
        ((0, 0), (0, 2))
        """
        return tuple(self._fewest_numbers())

    def constraints(self) -> list[tuple[tuple[Cell, ...], int]]:
        """The position as equations: a list of `(cells, mines)`, where `cells` hold `mines` in all.

        There is one for each number that touches a hidden cell, in row order, and last one for
        all the hidden cells and the mine total. They suit a matrix or a SAT solver. Whether they
        can all be met is not checked.

        >>> Position([[1, -1, -1]], mines=2).constraints()
        [(((0, 1),), 1), (((0, 1), (0, 2)), 2)]
        """
        (indices, equations), cols = self._constraints(), self.counts.shape[1]
        cells = (divmod(index, cols) for index in indices.tolist())
        return [(tuple(itertools.islice(cells, size)), mines) for size, mines in equations.tolist()]

    @staticmethod
    def load(
        path: Path,
        mines: int | None = None,
        *,
        format: InputFormat | None = None,
        hidden: str | None = None,
        shape: tuple[int, int] | None = None,
    ) -> "Position":
        """Open a ".mine" file, a grid as text, or the end of a saved game or a replay.

        A grid has digits, and `.`, `?`, `#`, `_`, `x`, `H`, `F`, `!`, `*`, `m` or `-1` for hidden
        cells. `ms.loads` lists what may surround them.

        Args:
            path: The file.
            mines: The mine total. A grid needs it unless its first line states the total, and also
                where that number could be the side of a square grid.
            format: "mine", or as for `ms.load`.
            hidden: The grid's symbols for a hidden cell, which may be any letters or signs, `0`,
                `9`, or a negative number such as `-2`. Any other `.`, `-` or blank is then an open
                0. Give it too where dots could be zeros or hidden cells, and where every `x` or `*`
                could be a layout's mine.
            shape: As for `ms.load`. It also tells an unseparated `-1` from `-` and `1`.

        Raises:
            FormatError: The file is no position, or could be two. The message gives the place and
                the cause.
            InconsistentPositionError: No layout fits. Where the file is to blame, and not `mines`,
                this is an `ms.FormatError` too. The search is brief, so in a large or tangled
                position a contradiction may come out only when a question is asked.
        """
        return parse_file(
            path, lambda data: Position._parse(data, mines, format, hidden, as_shape(shape))
        )

    @staticmethod
    def loads(
        text_or_bytes: str | bytes | bytearray,
        mines: int | None = None,
        *,
        format: InputFormat | None = None,
        hidden: str | None = None,
        shape: tuple[int, int] | None = None,
    ) -> "Position":
        r"""Open a position from a str or bytes, as `ms.Position.load` does from a file.

        >>> Position.loads("1??", mines=1).counts
        array([[ 1, -1, -1]], dtype=int8)
        >>> print(Position.loads("  1U\n  1U", mines=1, hidden="U"))
        001.
        001.
        """
        return Position._parse(as_bytes(text_or_bytes), mines, format, hidden, as_shape(shape))

    def save(self, path: Path, format: Literal["mine", "text"] | None = None) -> None:
        """Write the position to `path`, replacing the file as `ms.Minefield.save` does.

        "mine" holds the mine total too, and "text" only the grid. With no `format`, the name
        must end in ".mine" or ".txt". Neither can say that a first click is protected, so a
        blank position with such a rule raises `ValueError`. Save its game, or pickle it.
        """
        data = self._dump(format_for(path, _FORMATS, "position") if format is None else format)
        write_atomically(path, data)

    def dumps(self, format: Literal["mine", "text"] = "mine") -> str:
        """The text that `save` writes, for `ms.Position.loads`."""
        return self._dump(format).decode()

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is a call of the public constructor, and so needs no version.
        call = Position, (self.counts.tolist(), self.mines), {"first_click": self._first_click()}
        return copyreg.__newobj_ex__, call  # type: ignore[attr-defined]


def _as_cell(name: str, cell: Any) -> Cell | None:
    if cell is None:
        return None
    if length(cell) != 2:
        raise TypeError(f"{name} must be a (row, col) pair, not {type(cell).__name__}")
    row, col = listed(name, cell)
    return _core.as_index("row", row), _core.as_index("col", col)

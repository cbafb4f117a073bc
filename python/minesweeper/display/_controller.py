"""What the widget's controls do to a game, and what the browser is then told to show."""

import contextlib
import weakref
from collections.abc import Mapping
from typing import Any

from .._engine import (
    LEVELS,
    Cell,
    Minefield,
    Review,
    Rules,
    SolverLimitError,
    Status,
    Verdict,
    review,
)
from .._play import tiling
from .._play.hints import Question, advise
from .._play.playing import Clock, odds_of, retry, rewound, undo
from .._play.review_wording import describe, luck_of, proof_for
from .._text.wording import Argument, spelled
from . import _heat
from ._walkthrough import Walkthrough

# Each cell is an element of the page, so a much larger board would make the page slow.
LONGEST_SIDE = 100

# The player's choice of a rule: its label in the list, and the options that it sets.
RULES: dict[str, dict[str, Any]] = {
    "Classic": {"no_guess": False, "luck": True},
    "No guessing": {"no_guess": True, "luck": True, "first_click": "opening"},
    "No luck": {"no_guess": False, "luck": False},
}

# What an error says in place of `first_click=...`.
_FIRST_CLICKS = {
    "opening": "room for an opening at the first click",
    "safe": "a safe first click",
    "any": "one cell left safe",
}


class _GameClock:
    """Times a game by watching its state. All the widgets on a game share one."""

    def __init__(self, field: Minefield) -> None:
        self.clock = Clock()
        self.state = _state_of(field)

    def follow(self, field: Minefield) -> None:
        before, self.state = self.state, _state_of(field)
        if before != self.state:
            if before[0] != field.seed or field.status is Status.READY:
                self.clock = Clock()
            self.clock.run(field.status is Status.PLAYING)


_clocks: weakref.WeakKeyDictionary[Minefield, _GameClock] = weakref.WeakKeyDictionary()


class Controller:
    """Plays a game for one widget. It keeps no list of moves, since other code may play too.

    In a notebook, a new game keeps the object and its options wherever it can, for the code that
    holds it. Elsewhere, each new game is a new object, with only the options that the page shows.
    """

    def __init__(self, field: Minefield, *, in_notebook: bool = True) -> None:
        if not isinstance(field, Minefield):
            raise TypeError(f"expected a Minefield, not {type(field).__name__}")
        _check_size(field.rows, field.cols)
        self._in_notebook = in_notebook
        self._shows_probabilities = False
        self._proof: Walkthrough | None = None
        self._begin(field)

    def handle(self, command: Mapping[str, Any]) -> bool:
        """Carries out a command from the browser, or returns False and tells the player why not."""
        self.catch_up()
        self._remark = self._warning = ""
        try:
            self._carry_out(command)
        except SolverLimitError:
            self._warning = "No hint: this position is beyond the solver's work limit."
        except (ValueError, TypeError, IndexError) as error:
            self._warning = spelled(error, self._spell)
        self.catch_up()
        return not self._warning

    def catch_up(self) -> bool:
        """Takes in any change to the game, whoever made it, and says whether there was one."""
        self._timer.follow(self.field)
        if self._state == self._timer.state:
            return False
        proof = self._proof if self._shown is self.field else None
        self._show_the_present()
        if proof and proof.still_fits(self.field):
            self._proof = proof
        return True

    def time(self) -> dict[str, Any]:
        return {"seconds": self._timer.clock.seconds, "running": self._timer.clock.is_running}

    def set_clock(self, seconds: float) -> None:
        """Goes on from the time that a stored game had taken."""
        self._timer.clock = Clock(seconds)
        self._timer.clock.run(self.field.status is Status.PLAYING)

    def board_in_question(self) -> Minefield:
        """The board that is shown or, after a loss, the one that the last move was made on."""
        shown = self._shown
        return rewound(shown, len(shown.moves) - 1) if shown.status is Status.LOST else shown

    def view(self) -> dict[str, Any]:
        """All that the browser is told, with neither the seed nor, before the end, the mines."""
        field, shown, proof = self.field, self._shown, self._proof
        rows, cols = field.shape
        heat, heat_warning = self._probabilities()
        marks = proof.marks() if proof else {}
        if shown is not field:
            _, row, col = field.moves[len(shown.moves)]
            if marks.get((row, col), "named") == "named":
                marks[row, col] = "next-move"
        warning = self._warning or ("" if proof else heat_warning)
        return {
            "size": {"rows": rows, "cols": cols, "mines": field.mines},
            "levels": {name: dict(size) for name, size in LEVELS.items()},
            "rule": _rule_of(field),
            "rules": list(RULES),
            "longestSide": LONGEST_SIDE,
            "status": shown.status.value,
            "minesLeft": 0 if shown.status is Status.WON else shown.mines_left,
            **self.time(),
            "move": len(shown.moves),
            "moves": len(field.moves),
            "tiles": tiling.names_of(shown),
            "marks": {str(row * cols + col): mark for (row, col), mark in marks.items()},
            "probabilities": self._shows_probabilities,
            "heat": {str(row * cols + col): look for (row, col), look in heat.items()},
            "verdict": self._verdict,
            "proof": proof and proof.view(),
            "message": warning or self._remark,
            "isWarning": bool(warning),
        }

    def _begin(self, field: Minefield) -> None:
        self.field = field
        self._timer = _clocks.setdefault(field, _GameClock(field))
        self._timer.follow(field)
        self._show_the_present()

    def _show_the_present(self) -> None:
        self._state = self._timer.state
        self._review: Review | None = None
        self._show(self.field)

    def _show(self, shown: Minefield) -> None:
        """Shows the game itself or, for the slider, a copy of it with fewer moves."""
        self._shown = shown
        self._proof = None
        self._verdict = self._remark = self._warning = ""
        if shown is not self.field and self.field.done:
            self._judge(len(shown.moves))
        elif shown.status is Status.LOST:
            self._judge(len(shown.moves) - 1)

    def _judge(self, number: int) -> None:
        """Gives the verdict on a finished game's move, and proves a safe cell that it missed."""
        field = self.field
        self._review = self._review or review(field)
        reviewed = next((each for each in self._review.moves if each.number == number), None)
        if reviewed is None:  # The move only put or took a flag.
            return
        self._verdict = describe(field, reviewed)
        if number + 1 == len(field.moves):
            self._verdict = f"{self._verdict} {luck_of(field, self._review)}".strip()
            if not field.luck and reviewed.verdict is Verdict.NEEDLESS and field.exploded:
                self._verdict += " Without luck, a needless risk is always a mine."
        if reviewed.safe_cell and not reviewed.was_unavoidable:
            with contextlib.suppress(SolverLimitError):
                steps, cell = proof_for(field, reviewed), (reviewed.move.row, reviewed.move.col)
                self._proof = Walkthrough(steps, rewound(field, number), "hint", cell)

    def _carry_out(self, command: Mapping[str, Any]) -> None:
        match command:
            case {"do": "open" | "flag" | "chord" | "flag-or-chord" as action, "row": r, "col": c}:
                self._move(action, self._cell(r, c))
            case {"do": "hint" | "explain" as question}:
                self._ask(question, self._cell(command.get("row", 0), command.get("col", 0)))
            case {"do": "next" | "previous" as way}:
                if self._proof:
                    self._proof.turn(1 if way == "next" else -1)
            case {"do": "undo"}:
                self._undo()
            case {"do": "retry"}:
                retry(self.field)
                self._start_over()
            case {"do": "new", "rows": rows, "cols": cols, "mines": mines}:
                self._new(rows, cols, mines, command.get("rule", _rule_of(self.field)))
            case {"do": "review", "move": int(move)}:
                is_earlier = max(move, 0) < len(self.field.moves)
                self._show(rewound(self.field, max(move, 0)) if is_earlier else self.field)
            case {"do": "probabilities"}:
                self._shows_probabilities = not self._shows_probabilities
            case _:
                raise ValueError(f"unknown command {command!r}")

    def _cell(self, row: int, col: int) -> Cell:
        """The cell, once the engine has checked that it is on the board."""
        return divmod(self.field.rules.action(row, col), self.field.cols)

    def _spell(self, argument: Argument) -> str:
        """Names an error's argument as the page does, which has no control for the first click."""
        if argument.name != "first_click":
            return "columns" if argument.name == "cols" else argument.in_python
        rule = self._rules_to_keep().first_click
        return _FIRST_CLICKS[rule] if argument.value == rule else "fewer mines"

    def _rules_to_keep(self) -> Rules:
        if not self._in_notebook:
            return Rules()
        # A fixed layout reports a first click of "any", which its player never chose.
        return Rules(flood=self.field.flood) if self.field.seed is None else self.field.rules

    def _refuse_if_looking_back(self) -> None:
        if self._shown is not self.field:
            raise ValueError("This is an earlier move. Slide to the end to play on.")

    def _move(self, action: str, cell: Cell) -> None:
        self._refuse_if_looking_back()
        field = self.field
        if field.done:
            return
        if field.position.counts[cell] >= 0:
            if action != "flag":
                field.chord(*cell)
        elif action == "open":
            _reveal(field, cell)
        elif action != "chord":
            field.toggle_flag(*cell)

    def _undo(self) -> None:
        self._refuse_if_looking_back()
        remark = undo(self.field)
        self.catch_up()
        self._remark = remark

    def _start_over(self) -> None:
        self._timer.follow(self.field)
        self._timer.clock = Clock()
        self._show_the_present()

    def _new(self, rows: int, cols: int, mines: int, rule: str) -> None:
        field = self.field
        if rule not in RULES:
            raise ValueError(f"unknown rule {rule!r}")
        is_same = (rows, cols, mines, rule) == (*field.shape, field.mines, _rule_of(field))
        if is_same and self._in_notebook:
            field.reset()
            self._start_over()
            return
        _check_size(rows, cols)
        rules = self._rules_to_keep().replace(rows=rows, cols=cols, mines=mines, **RULES[rule])
        self._begin(Minefield(**rules))
        if self._in_notebook:
            self._remark = (
                "A new size or rule is a new Minefield: read it from the widget's .field. "
                "A variable that held the old game still does."
            )

    def _ask(self, question: Question, cursor: Cell) -> None:
        """Starts a proof. Asking again turns its page, and on the last page changes nothing."""
        old = self._proof if self._proof and self._proof.question == question else None
        if old and (old.goes_on(question, cursor) or cursor == old.cursor):
            old.turn(1)
            old.cursor = cursor
            return
        board, self._proof = self.board_in_question(), None
        if board.done:
            return
        if question == "explain" and board.position.counts[cursor] >= 0:
            self._remark = "Pick a hidden cell to see why it is safe or a mine."
            return
        new = Walkthrough(advise(board, question, cursor), board, question, cursor)
        self._proof = old if old and old.goal == new.goal else new

    def _probabilities(self) -> tuple[dict[Cell, _heat.HeatCell], str]:
        """The heat map of each cell's chance of a mine, or a warning of why there is none."""
        if not self._shows_probabilities or (board := self.board_in_question()).done:
            return {}, ""
        if (chances := odds_of(board.position)) is None:
            return {}, "No probabilities: this position is beyond the solver's work limit."
        # A flag on a certain mine stays plain, so that the doubtful ones stand out.
        shown = self._shown.copy()
        settled = shown.revealed | (shown.flagged & (chances == 1))
        if shown.exploded:
            settled[shown.exploded] = True
        heat = _heat.heat_map(chances, ~settled)
        return heat.cells if heat else {}, ""


def _state_of(field: Minefield) -> tuple[object, ...]:
    """A value that changes with every move, undo and reset."""
    return field.seed, field.status, field.moves


def _rule_of(field: Minefield) -> str:
    return "No guessing" if field.no_guess else "Classic" if field.luck else "No luck"


def _reveal(field: Minefield, cell: Cell) -> None:
    try:
        field.reveal(*cell)
    except ValueError as error:
        if field.is_laid or not field.no_guess:
            raise
        # The engine's own words are about its search.
        raise ValueError(
            "No board that needs no guess was found. Try fewer mines, or another size."
        ) from error


def _check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"a board to click on may have sides of up to {LONGEST_SIDE}, not {rows}x{cols}"
        )

"""What the widget's controls do to a game, and what the browser is then told to show."""

import weakref
from collections.abc import Mapping
from typing import Any

from minesweeper import LEVELS, Cell, Minefield, SolverLimitError, Status

from .._hints import Advice, Question, advise
from .._playing import Clock, odds_of, retry, undo
from .._wording import Argument, spelled
from . import _heat, _tiles
from ._svg import hint_marks

# Each cell is an element of the page.
LONGEST_SIDE = 100

_FIRST_CLICKS = {
    "opening": "room for an opening at the first click",
    "safe": "a safe first click",
    "any": "one cell left safe",
}


class _Watch:
    """A game as it was last seen, and its clock. All the widgets on a game share one."""

    def __init__(self, field: Minefield) -> None:
        self.clock = Clock()
        self.seen = _fingerprint(field)

    def follow(self, field: Minefield) -> None:
        before, self.seen = self.seen, _fingerprint(field)
        if before != self.seen:
            if before[0] != field.seed or field.status is Status.READY:
                self.clock = Clock()
            self.clock.run(field.status is Status.PLAYING)


_watches: weakref.WeakKeyDictionary[Minefield, _Watch] = weakref.WeakKeyDictionary()


class Controller:
    """The game is the only record of the moves, since other code may play it too."""

    def __init__(self, field: Minefield) -> None:
        if not isinstance(field, Minefield):
            raise TypeError(f"expected a Minefield, not {type(field).__name__}")
        _check_size(field.rows, field.cols)
        self._shows_probabilities = False
        self._begin(field)

    def _begin(self, field: Minefield) -> None:
        self.field = field
        self._watch = _watches.setdefault(field, _Watch(field))
        self._watch.follow(field)
        self._show_the_present()

    def _show_the_present(self) -> None:
        # The game itself, or while the slider is back, an earlier copy of it.
        self._shown = self.field
        self._seen = self._watch.seen
        self._advice: Advice | None = None
        self._notice = ""

    def handle(self, command: Mapping[str, Any]) -> None:
        """Carries out a command from the browser. If it fails, the player is told why."""
        self.catch_up()
        self._notice = ""
        try:
            match command:
                case {"do": "open" | "flag" | "chord" as action, "row": row, "col": col}:
                    self._move(action, self._cell(row, col))
                case {"do": "undo"}:
                    self._undo()
                case {"do": "retry"}:
                    retry(self.field)
                    self._start_over()
                case {"do": "new", "rows": rows, "cols": cols, "mines": mines}:
                    self._new(rows, cols, mines)
                case {"do": "review", "move": int(move)}:
                    self._review(move)
                case {"do": "hint" | "explain" as question}:
                    self._ask(question, self._cell(command.get("row", 0), command.get("col", 0)))
                case {"do": "probabilities"}:
                    self._shows_probabilities = not self._shows_probabilities
                case _:
                    raise ValueError(f"unknown command {command!r}")
        except SolverLimitError:
            self._notice = "No hint: this position is beyond the solver's work limit."
        except (ValueError, TypeError, IndexError) as error:
            self._notice = spelled(error, self._spell)
        self.catch_up()

    def catch_up(self) -> bool:
        """Takes in any change to the game, whoever made it, and says whether there was one."""
        self._watch.follow(self.field)
        if self._seen == self._watch.seen:
            return False
        self._show_the_present()
        return True

    def time(self) -> dict[str, Any]:
        return {"seconds": self._watch.clock.seconds, "running": self._watch.clock.is_running}

    def view(self) -> dict[str, Any]:
        """All that the browser knows: neither the seed nor, before the end, the mines."""
        field, shown, advice = self.field, self._shown, self._advice
        rows, cols = field.shape
        heat, heat_notice = self._probabilities()
        steps = advice.marked if advice else []
        marks = {cell: art for step in steps for cell, art in hint_marks(step).items()}
        if shown is not field and shown.moves:
            _, row, col = shown.moves[-1]
            marks.setdefault((row, col), "last-move")
        notice = self._notice or ("" if advice else heat_notice)
        return {
            "size": {"rows": rows, "cols": cols, "mines": field.mines},
            "levels": {name: dict(size) for name, size in LEVELS.items()},
            "longestSide": LONGEST_SIDE,
            "status": shown.status.value,
            "minesLeft": shown.mines_left,
            **self.time(),
            "move": len(shown.moves),
            "moves": len(field.moves),
            "tiles": _tiles.names_of(shown),
            "marks": {str(row * cols + col): art for (row, col), art in marks.items()},
            "probabilities": self._shows_probabilities,
            "heat": {str(row * cols + col): patch for (row, col), patch in heat.items()},
            "message": notice or (advice.step.text if advice else ""),
            "isNotice": bool(notice),
            "advice": None if notice or not advice else _progress(advice),
        }

    def _cell(self, row: int, col: int) -> Cell:
        return divmod(self.field.rules.action(row, col), self.field.cols)

    def _spell(self, argument: Argument) -> str:
        """In the page's terms. It has no control for the first click, so that is never advised."""
        if argument.name != "first_click":
            return "columns" if argument.name == "cols" else argument.in_python
        rule = _first_click_to_keep(self.field)
        return _FIRST_CLICKS[rule] if argument.value == rule else "fewer mines"

    def _is_looking_back(self) -> bool:
        """If so, it tells the player: a change would be made to a board that is not shown."""
        if self._shown is not self.field:
            self._notice = "This is an earlier move. Slide to the end to play on."
        return self._shown is not self.field

    def _move(self, action: str, cell: Cell) -> None:
        field = self.field
        if self._is_looking_back() or field.done:
            return
        if action == "flag":
            if not field.revealed[cell]:
                field.toggle_flag(*cell)
        elif action == "chord" or field.revealed[cell]:
            field.chord(*cell)
        else:
            field.reveal(*cell)

    def _undo(self) -> None:
        if self._is_looking_back():
            return
        notice = undo(self.field)
        self.catch_up()
        self._notice = notice

    def _start_over(self) -> None:
        self._watch.follow(self.field)
        self._watch.clock = Clock()
        self._show_the_present()

    def _new(self, rows: int, cols: int, mines: int) -> None:
        field = self.field
        if (rows, cols, mines) == (field.rows, field.cols, field.mines):
            field.reset()
            self._start_over()
            return
        _check_size(rows, cols)
        first_click = _first_click_to_keep(field)
        rules = field.rules.replace(rows=rows, cols=cols, mines=mines, first_click=first_click)
        self._begin(Minefield(**rules))
        self._notice = (
            "A new size is a new Minefield: read it from the widget's .field. "
            "A variable that held the old game still does."
        )

    def _ask(self, question: Question, cursor: Cell) -> None:
        advice, self._advice = self._advice, None
        if advice and advice.goes_on(question, cursor):
            advice.place += 1
            self._advice = advice
        elif self._shown.done:
            return
        elif question == "explain" and self._shown.revealed[cursor]:
            self._notice = f"{cursor} is open. Pick a hidden cell to explain."
        else:
            self._advice = advise(self._shown, question, cursor)

    def _review(self, move: int) -> None:
        later = len(self.field.moves) - max(move, 0)
        self._shown = self.field.copy() if later > 0 else self.field
        for _ in range(later):
            self._shown.undo()
        self._advice = None

    def _probabilities(self) -> tuple[dict[Cell, _heat.Patch], str]:
        """The overlay, or why there is none."""
        if not self._shows_probabilities or self._shown.done:
            return {}, ""
        if (chances := odds_of(self._shown.position)) is None:
            return {}, "No probabilities: this position is beyond the solver's work limit."
        # A flag on a certain mine stays plain, so that the doubtful ones stand out.
        settled = self._shown.revealed | (self._shown.flagged & (chances == 1))
        heat = _heat.heat_map(chances, ~settled, stretch=False)
        return heat.patches if heat else {}, ""


def _fingerprint(field: Minefield) -> tuple[object, ...]:
    return field.seed, field.status, field.moves


def _progress(advice: Advice) -> dict[str, Any]:
    return {
        "question": advice.question,
        "cursor": advice.cursor,
        "cell": advice.step.cell,
        "step": advice.place + 1,
        "steps": len(advice.steps),
    }


def _first_click_to_keep(field: Minefield) -> str:
    # A fixed layout reports "any", which its player never chose.
    return "opening" if field.seed is None else field.first_click


def _check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"the widget plays boards with sides of up to {LONGEST_SIDE}, not {rows}x{cols}"
        )

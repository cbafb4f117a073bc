"""What the widget's controls do to a game, and what the browser is then told to show."""

from collections.abc import Mapping
from typing import Any

from .._core import Minefield
from .._playing import Clock, mines_are_laid, rewound
from .._values import Hint, SolverLimitError, Status
from . import _heat, _tiles
from ._svg import hint_marks

# Each cell is an element of the page.
LONGEST_SIDE = 100

_LEVELS = {
    level.__name__: (level().rows, level().cols, level().mines)
    for level in (Minefield.beginner, Minefield.intermediate, Minefield.expert)
}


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
        # The game itself, or while the slider is back, an earlier copy of it.
        self._shown = field
        self._seen = self._fingerprint()
        self._clock = Clock()
        self._hint: Hint | None = None
        self._notice = ""

    def handle(self, command: Mapping[str, Any]) -> None:
        """Carries out a command from the browser. If it fails, the player is told why."""
        self.catch_up()
        if command["do"] == "redraw":
            return
        self._notice = ""
        try:
            match command:
                case {"do": "open" | "flag" | "chord" as action, "row": row, "col": col}:
                    self._move(action, row, col)
                case {"do": "undo"}:
                    self._undo()
                case {"do": "retry"}:
                    self._retry()
                case {"do": "new", "rows": rows, "cols": cols, "mines": mines}:
                    self._new(rows, cols, mines)
                case {"do": "review", "move": int(move)}:
                    self._review(move)
                case {"do": "hint"}:
                    shown = self._shown
                    self._hint = None if shown.done else shown.position.hint(shown.flagged)
                case {"do": "probabilities"}:
                    self._shows_probabilities = not self._shows_probabilities
                case _:
                    raise ValueError(f"unknown command {command!r}")
        except SolverLimitError:
            self._notice = "No hint: this position is beyond the solver's work limit."
        except (ValueError, TypeError, IndexError) as error:
            self._notice = str(error)
        self.catch_up()

    def catch_up(self) -> bool:
        """Takes in any change to the game, whoever made it, and says whether there was one."""
        seen, self._seen = self._seen, self._fingerprint()
        if seen == self._seen:
            return False
        if seen[0] != self.field.seed or self.field.status is Status.READY:
            self._clock = Clock()
        self._clock.run(self.field.status is Status.PLAYING)
        self._shown, self._hint, self._notice = self.field, None, ""
        return True

    def view(self) -> dict[str, Any]:
        """All that the browser knows: neither the seed nor, before the end, the mines."""
        field, shown = self.field, self._shown
        rows, cols = field.shape
        heat, heat_notice = self._probabilities()
        marks = {} if self._hint is None else hint_marks(self._hint)
        if shown is not field and shown.moves:
            _, row, col = shown.moves[-1]
            marks.setdefault((row, col), "last-move")
        notice = self._notice or ("" if self._hint else heat_notice)
        return {
            "size": {"rows": rows, "cols": cols, "mines": field.mines},
            "levels": _LEVELS,
            "longestSide": LONGEST_SIDE,
            "status": shown.status.value,
            "minesLeft": shown.mines_left,
            "seconds": self._clock.seconds,
            "running": self._clock.is_running,
            "move": len(shown.moves),
            "moves": len(field.moves),
            "tiles": _tiles.of_game(shown, (slice(0, rows), slice(0, cols))).ravel().tolist(),
            "marks": {str(row * cols + col): art for (row, col), art in marks.items()},
            "probabilities": self._shows_probabilities,
            "heat": {str(row * cols + col): patch for (row, col), patch in heat.items()},
            "message": notice or (self._hint.text if self._hint else ""),
            "isNotice": bool(notice),
        }

    def _fingerprint(self) -> tuple[object, ...]:
        return self.field.seed, self.field.status, self.field.moves

    def _move(self, action: str, row: int, col: int) -> None:
        field = self.field
        if self._shown is not field:
            self._notice = "This is an earlier move. Slide to the end to play on."
        elif field.done:
            return
        elif action == "chord" or field.revealed[row, col]:
            field.chord(row, col)
        elif action == "flag":
            field.toggle_flag(row, col)
        else:
            field.reveal(row, col)

    def _undo(self) -> None:
        was_laid = mines_are_laid(self.field)
        self.field.undo()
        self.catch_up()
        if was_laid and not mines_are_laid(self.field):
            self._notice = "The mines will be laid anew around your first click."

    def _retry(self) -> None:
        field = self.field
        kinds = [move.kind for move in field.moves]
        # Where the first reveal laid the mines it has to stay, or the next would lay others.
        keeps_first = "reveal" in kinds and not mines_are_laid(rewound(field))
        for _ in kinds[kinds.index("reveal") + 1 if keeps_first else 0 :]:
            field.undo()
        self._begin(field)

    def _new(self, rows: int, cols: int, mines: int) -> None:
        field = self.field
        _check_size(rows, cols)
        if (rows, cols, mines) == (field.rows, field.cols, field.mines):
            field.reset()
        else:
            # A fixed layout reports "any", which its player never chose.
            rule = "opening" if field.seed is None else field.first_click
            field = Minefield(
                rows, cols, mines, first_click=rule, flood=field.flood, no_guess=field.no_guess
            )
        self._begin(field)

    def _review(self, move: int) -> None:
        later = len(self.field.moves) - max(move, 0)
        self._shown = self.field.copy() if later > 0 else self.field
        for _ in range(later):
            self._shown.undo()
        self._hint = None

    def _probabilities(self) -> tuple[dict[tuple[int, int], _heat.Patch], str]:
        """The overlay, or why there is none."""
        if not self._shows_probabilities or self._shown.done:
            return {}, ""
        try:
            chances = self._shown.position.probabilities()
        except SolverLimitError:
            return {}, "No probabilities: this position is beyond the solver's work limit."
        # A flag on a certain mine stays plain, so that the doubtful ones stand out.
        settled = self._shown.revealed | (self._shown.flagged & (chances == 1))
        heat = _heat.heat_map(chances, ~settled, stretch=False)
        return heat.patches if heat else {}, ""


def _check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"the widget plays boards with sides of up to {LONGEST_SIDE}, not {rows}x{cols}"
        )

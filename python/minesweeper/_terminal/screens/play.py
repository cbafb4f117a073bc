"""The screen on which a game is played."""

import functools
import itertools
from collections.abc import Callable
from pathlib import Path

import minesweeper as ms
from minesweeper import Cell

from ..._hints import Advice, Question, advise
from ..._playing import odds_of
from .. import text, verdicts
from ..autosave import Autosave
from ..bot import Bot
from ..canvas import Target
from ..events import Button
from ..game import Game
from ..rules import deal
from . import remarks
from .base import DIRECTIONS, HELP, QUIT, KeyHint, Message, ScreenStack
from .board import BoardScreen, Scene, clamp
from .pages import help_page
from .replay import ReplayScreen

LEAP = 5
BUTTON_KEYS = {"left": "enter", "middle": "c", "right": "f"}
QUESTIONS: dict[str, Question] = {"t": "hint", "i": "explain"}
MENU = KeyHint("m", "menu")


class PlayScreen(BoardScreen):
    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack, game.field)
        self._autosave = Autosave(self._save)
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.game = game
        self._autosave.is_needed = True
        self.is_paused = False
        self.is_xray = self.shows_odds = False
        self.odds, self.highlights = None, {}
        self._bot: Bot | None = None
        self._advice: Advice | None = None
        self._ending = Message()
        # The key that asked to give the game up, while the player has yet to confirm it.
        self._asking: str | None = None

    def scene(self) -> Scene:
        game = self.game
        return Scene(
            game.field,
            game.level.name,
            text.minutes(game.clock.seconds),
            game.cursor,
            game.question_marks,
            seed=game.field.seed,
            shows_mines=self.is_xray and game.field.is_laid,
            is_covered=self.is_paused,
            odds=self.odds,
            highlights=self.highlights,
        )

    def key_hints(self) -> list[KeyHint]:
        if self._asking:
            return [KeyHint("y", "yes, give up"), KeyHint("escape", "no, play on")]
        if self.is_paused:
            return [KeyHint("p", "play on"), MENU, HELP, QUIT]
        if self._bot:
            return [KeyHint("b", "stop the bot"), QUIT]
        if self.game.field.done:
            keys = {"n": "play again", "r": "retry", "v": "view the moves", "u": "undo"}
            return [*itertools.starmap(KeyHint, keys.items()), MENU, QUIT, HELP]
        keys = {"space": "reveal", "f": "flag", "c": "chord", "u": "undo", "p": "pause", "n": "new"}
        keys |= {"r": "retry", "t": "hint", "i": "why", "o": "odds", "b": "bot", "x": "x-ray"}
        for key, question in QUESTIONS.items():
            if (told := self._advice) and told.goes_on(question, self.game.cursor):
                del keys[key]
                keys = {key: f"next step ({told.place + 2} of {len(told.steps)})"} | keys
        return [*itertools.starmap(KeyHint, keys.items()), MENU, QUIT, HELP]

    def obey(self, key: str) -> None:
        if asking := self._asking:
            self._asking, self.message = None, Message()
            if key in ("y", asking):
                self._start_another(asking, is_confirmed=True)
        elif self.is_paused and key not in ("escape", "?"):
            self.is_paused = key not in ("p", "enter")
        elif key.startswith("wheel-"):
            self.scroll(key)
            row, col = self.game.cursor
            rows, cols = self.rows.visible, self.cols.visible
            self.point((clamp(row, rows[0], rows[-1]), clamp(col, cols[0], cols[-1])))
        elif self._bot and key not in ("o", "x", "p"):
            self._bot, self.message = None, Message("The bot has stopped.")
        elif step := self._step_of(key):
            self._move_to((self.game.cursor[0] + step[0], self.game.cursor[1] + step[1]))
        elif command := self._commands().get(key):
            if not self.game.field.done:
                self.highlights = {}
            if key not in QUESTIONS:
                self._advice = None
            self.message = self._ending
            self._autosave.is_needed = True
            command()

    def point(self, target: Target) -> None:
        # Scrolling now would pull the cell from under the pointer.
        if isinstance(target, tuple) and not self._bot:
            self.game.cursor = target
            if self.odds is not None and not (self.highlights or self._asking):
                self.message = remarks.on_odds(self.game, self.odds)

    def click(self, button: Button) -> None:
        self.obey(BUTTON_KEYS[button])

    def set_visible(self, is_visible: bool) -> None:
        self.game.clock.run(is_visible and self.game.is_under_way and not self.is_paused)
        if not is_visible:
            self._autosave.save_if_needed()

    def seconds_to_tick(self) -> float | None:
        clock = self.game.clock
        waits = (
            self._bot.seconds_to_move if self._bot and not self.is_paused else None,
            1 - clock.seconds % 1 if clock.is_running else None,
            self._autosave.seconds_to_save,
        )
        return min((wait for wait in waits if wait is not None), default=None)

    def tick(self) -> bool:
        has_moved = self._let_the_bot_move()
        self._autosave.save_if_rested()
        return has_moved

    def close(self) -> None:
        self.game.clock.run(False)
        self.session.leave(self.game)

    def _save(self) -> None:
        if self.game.is_under_way:
            self.session.keep_in_play(self.game)

    def _let_the_bot_move(self) -> bool:
        if not self._bot or self.is_paused or self._bot.seconds_to_move:
            return False
        self._autosave.is_needed = True
        self._open(self._bot.move)
        if self._bot:
            self._bot.plan()
            self._follow(self._bot)
        return True

    def _commands(self) -> dict[str, Callable[[], None]]:
        stack = self.stack
        always: dict[str, Callable[[], None]] = {
            "u": self._undo,
            "n": functools.partial(self._start_another, "n"),
            "r": functools.partial(self._start_another, "r"),
            "e": self._export,
            "?": lambda: stack.open(help_page(stack)),
            "escape": stack.go_back,
        }
        if self.game.field.done:
            return always | {"v": self._view}
        return always | {
            "enter": functools.partial(self._open, self.game.reveal),
            "c": functools.partial(self._open, self.game.chord),
            "f": self._mark,
            "p": self._pause,
            "x": self._toggle_xray,
            **{key: functools.partial(self._ask, question) for key, question in QUESTIONS.items()},
            "o": self._toggle_odds,
            "b": self._start_bot,
        }

    def _step_of(self, key: str) -> tuple[int, int] | None:
        if direction := DIRECTIONS.get(key.removeprefix("shift-")):
            distance = LEAP if key.startswith("shift-") else 1
            return direction[0] * distance, direction[1] * distance
        page, row = self.rows.length, self.cols.total
        steps = {"pageup": (-page, 0), "pagedown": (page, 0), "home": (0, -row), "end": (0, row)}
        return steps.get(key)

    def _move_to(self, cell: Cell) -> None:
        field = self.game.field
        self.point((clamp(cell[0], 0, field.rows - 1), clamp(cell[1], 0, field.cols - 1)))
        self.bring_into_view(self.game.cursor)

    def _open(self, move: Callable[[], None]) -> None:
        try:
            move()
        except ValueError as error:  # No no-guess board was found for this first cell.
            self._bot, self.message = None, Message(text.in_words(error), "bad")
            return
        if self.game.field.done:
            self._finish()
        self._update_odds()

    def _finish(self) -> None:
        game, player = self.game, "The bot" if self._bot else "You"
        self._bot = None
        game.clock.run(False)
        rank = self.session.end(game)
        self.session.is_bell_due = self.session.options.bell
        if game.field.exploded:
            fatal_move = verdicts.judge_last_move(game.field)
            self.highlights = {fatal_move.safe_cell: "safe"} if fatal_move.safe_cell else {}
            self._ending = self.message = remarks.on_loss(player, game, fatal_move)
        else:
            self._ending = self.message = remarks.on_win(player, game, rank)

    def _mark(self) -> None:
        if not self.game.cycle_mark(self.session.options):
            self.message = Message("There are as many flags as mines already.")

    def _pause(self) -> None:
        self.is_paused = True

    def _toggle_xray(self) -> None:
        self.is_xray = not self.is_xray
        self.game.is_helped = True
        if self.is_xray:
            is_laid = self.game.field.is_laid
            self.message = Message(
                "X-ray is on." if is_laid else "X-ray is on, but no mine is laid yet."
            )

    def _ask(self, question: Question) -> None:
        game, told, self._advice = self.game, self._advice, None
        if told and told.goes_on(question, game.cursor):
            told.place += 1
        elif question == "explain" and game.field.revealed[game.cursor]:
            self.message = Message("This cell is open. Put the cursor on a hidden one to ask why.")
            return
        else:
            try:
                told = advise(game.field, question, game.cursor)
            except ms.SolverLimitError:
                self.message = Message(verdicts.TOO_HARD, "bad")
                return
            told = remarks.in_screenfuls(told, *self.message_room)
        self._advice, game.is_helped = told, True
        self.highlights = remarks.highlights_of(told)
        self.bring_into_view(told.step.cell)
        self._move_to(told.step.cell if question == "hint" else game.cursor)
        self.message = Message(told.step.text)

    def _toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._update_odds()

    def _update_odds(self) -> None:
        self.odds = None
        if self.shows_odds and not self.game.field.done:
            self.odds = odds_of(self.game.field.position)
            if self.odds is None:
                self.message = Message(verdicts.TOO_HARD, "bad")
            else:
                self.game.is_helped = True
                self.message = remarks.on_odds(self.game, self.odds)

    def _start_bot(self) -> None:
        self.game.is_helped = True
        self._bot = Bot(self.game)
        self._follow(self._bot)

    def _follow(self, bot: Bot) -> None:
        self.bring_into_view(self.game.cursor)
        self.message = Message(f"The bot is playing. {bot.remark}")

    def _undo(self) -> None:
        if self.game.undo():
            self._ending = self.message = Message()
            self.highlights = {}
            self._update_odds()
            self._move_to(self.game.cursor)
        else:
            self.message = Message("There is nothing to undo.")

    def _start_another(self, key: str, *, is_confirmed: bool = False) -> None:
        game = self.game
        if game.is_under_way and not is_confirmed:
            self._asking = key
            cost = " It will count as a loss." if game.is_to_be_counted else ""
            self.message = Message(f"Give up this game?{cost}", "bad")
            return
        try:
            another = (
                game.retried()
                if key == "r"
                else Game.of(deal(self.session.options.rules(game.level.size)))
            )
        except (ValueError, MemoryError) as error:
            self.message = Message(text.in_words(error), "bad")
            return
        if game.is_under_way:
            self.session.end(game)
        self._begin(another)
        self._move_to(another.cursor if key == "r" else game.cursor)
        is_same = key == "r" and game.is_started
        self.message = Message("The same mines, from where you began." if is_same else "")

    def _view(self) -> None:
        self.stack.open(ReplayScreen(self.stack, self.game.field, self.game.level.name))

    def _export(self) -> None:
        paths = (Path(f"minesweeper-{number}.json") for number in itertools.count(1))
        try:
            path = next(path for path in paths if not path.exists())
            self.game.field.save(path)
        except OSError as error:
            self.message = Message(f"The game could not be exported: {text.cause(error)}", "bad")
        else:
            self.message = Message(f"Exported to {path}, in the current folder.")

"""The main menu, the levels, the custom board and the options."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from .. import text
from ..canvas import Target
from ..events import Button
from ..game import Game
from ..rules import FIRST_CLICKS, LEVELS, Size, deal
from ..store import GameTakenError
from .base import BACK, HELP, QUIT, KeyHint, Message, Screen, ScreenStack
from .pages import StatisticsPage, help_page
from .play import PlayScreen


class Item(NamedTuple):
    label: str
    # What choosing the item does, or None if it cannot be chosen now.
    choose: Callable[[], None] | None
    detail: str = ""
    note: str = ""


class Menu(Screen):
    title = ""

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self.selected = 0
        self.top = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def fit(self, height: int) -> None:
        """Scrolls to the selected item, in a window that shows `height` of them."""
        top = max(min(self.top, self.selected), self.selected - height + 1)
        self.top = max(min(top, len(self.items()) - height), 0)

    def obey(self, key: str) -> None:
        items = self.items()
        if key in ("up", "backtab", "wheel-up", "down", "tab", "wheel-down"):
            step = 1 if key in ("down", "tab", "wheel-down") else -1
            self.point((self.selected + step) % len(items))
        elif key in ("home", "end"):
            self.point(0 if key == "home" else len(items) - 1)
        elif key == "enter":
            if choose := items[self.selected].choose:
                choose()
        elif key == "?":
            self.stack.open(help_page(self.stack))
        elif len(self.stack.screens) > 1:
            super().obey(key)

    def point(self, target: Target) -> None:
        if isinstance(target, int) and target != self.selected:
            self.selected, self.message = target, Message()

    def click(self, button: Button) -> None:
        if button == "left":
            self.obey("enter")

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "choose"), BACK, QUIT]

    def start(self, size: Size) -> None:
        try:
            field = deal(self.session.options.rules(size))
        except (ValueError, MemoryError) as error:
            self.message = Message(text.in_words(error), "bad")
            return
        if size != self.session.options.size:
            self.session.change_options(**size._asdict())
        self.stack.go_home()
        self.stack.open(PlayScreen(self.stack, Game.of(field)))


class MainMenu(Menu):
    title = "M I N E S W E E P E R"

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self.refresh()

    def refresh(self) -> None:
        self._unfinished = self.session.games_to_continue()
        # The index of the game that Continue offers.
        self._offered = 0
        self.selected = 1 if self._unfinished else 0

    def obey(self, key: str) -> None:
        if key in ("left", "right") and len(self._unfinished) > 1:
            self._offered = (self._offered + (1 if key == "right" else -1)) % len(self._unfinished)
            self.selected, self.message = 1, Message()
        else:
            super().obey(key)

    def _continue(self) -> None:
        try:
            game = self.session.resume(self._unfinished[self._offered])
        except GameTakenError as error:
            self.refresh()
            self.message = Message(text.in_words(error), "bad")
        else:
            self.message = Message()
            self.stack.open(PlayScreen(self.stack, game))

    def items(self) -> list[Item]:
        stack = self.stack
        resume = Item("Continue", None, note="There is no unfinished game.")
        if games := len(self._unfinished):
            game = self._unfinished[self._offered]
            detail = f"{game.level.name}, {text.minutes(game.clock.seconds)}"
            note = f"Unfinished game {self._offered + 1} of {games}." if games > 1 else ""
            resume = Item("Continue", self._continue, detail, note)
        return [
            Item("Play", lambda: stack.open(LevelMenu(stack))),
            resume,
            Item("Statistics", lambda: stack.open(StatisticsPage(stack))),
            Item("Options", lambda: stack.open(OptionsMenu(stack))),
            Item("Help", lambda: stack.open(help_page(stack))),
            Item("Quit", stack.quit),
        ]

    def key_hints(self) -> list[KeyHint]:
        older = [KeyHint("right", "older game")] if len(self._unfinished) > 1 else []
        return [KeyHint("enter", "choose"), *older, HELP, QUIT]


class LevelMenu(Menu):
    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self.title = f"Level{self.session.options.level(self.session.options.size).suffix}"
        self._statistics = stack.session.statistics()
        self.selected = [*LEVELS.values(), stack.session.options.size].index(
            stack.session.options.size
        )

    def items(self) -> list[Item]:
        custom = Item("Custom", lambda: self.stack.open(CustomForm(self.stack)))
        return [*map(self._item, LEVELS.values()), custom]

    def _item(self, size: Size) -> Item:
        note = ""
        if tally := self._statistics.get(self.session.options.level(size)):
            note = f"Won {tally.wins} of {tally.games}."
            if tally.best_times:
                note += f" Best time: {tally.best_times[0].seconds:.2f} s."
        detail = f"{size.cols} x {size.rows}, {size.mines} mines"
        return Item(size.name, functools.partial(self.start, size), detail, note)


class CustomForm(Menu):
    title = "Custom board"
    LABELS = ("Width", "Height", "Mines")
    MOST_DIGITS = 8

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        rows, cols, mines = stack.session.options.size
        self._entries = [str(cols), str(rows), str(mines)]
        # The first digit typed into an entry replaces what it held.
        self._is_fresh = True
        self._check()

    def items(self) -> list[Item]:
        entries = [
            Item(label, self._next, entry + ("_" if index == self.selected else " "))
            for index, (label, entry) in enumerate(zip(self.LABELS, self._entries, strict=True))
        ]
        return [*entries, Item("Start", self._size and functools.partial(self.start, self._size))]

    def obey(self, key: str) -> None:
        if self.selected < len(self._entries) and (key.isdigit() or key == "backspace"):
            entry = self._entries[self.selected]
            entry = entry[:-1] if key == "backspace" else ("" if self._is_fresh else entry) + key
            self._entries[self.selected] = entry[: self.MOST_DIGITS]
            self._is_fresh = False
            self._check()
        else:
            super().obey(key)

    def point(self, target: Target) -> None:
        if isinstance(target, int) and target != self.selected:
            self.selected, self._is_fresh = target, True

    def click(self, button: Button) -> None:
        if self.selected == len(self._entries):
            super().click(button)

    def _next(self) -> None:
        self.point(self.selected + 1)

    def _check(self) -> None:
        self._size: Size | None = None
        if "" in self._entries:
            self.message = Message(f"Type the {self.LABELS[self._entries.index('')].lower()}.")
            return
        cols, rows, mines = map(int, self._entries)
        try:
            self.session.options.rules(Size(rows, cols, mines))
        except ValueError as error:
            self.message = Message(text.in_words(error), "bad")
        else:
            self._size = Size(rows, cols, mines)
            self.message = Message(f"{mines / (rows * cols):.0%} of the cells are mines.")


class OptionsMenu(Menu):
    title = "Options"

    def items(self) -> list[Item]:
        rule = self.session.options.first_click
        first_click = Item("First click", self._next_rule, rule, FIRST_CLICK_NOTES[rule])
        if self.session.options.no_guess:
            first_click = Item("First click", None, "opening", "No-guess boards need an opening.")
        return [first_click, *(self._switch(*switch) for switch in SWITCHES)]

    def obey(self, key: str) -> None:
        super().obey("enter" if key in ("left", "right") else key)

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("enter", "change"), BACK, QUIT]

    def _next_rule(self) -> None:
        index = FIRST_CLICKS.index(self.session.options.first_click) + 1
        self.session.change_options(first_click=FIRST_CLICKS[index % len(FIRST_CLICKS)])

    def _switch(self, name: str, label: str, note: str) -> Item:
        is_on = getattr(self.session.options, name)
        changes = {name: not is_on, **ALSO_CHANGES.get((name, not is_on), {})}
        toggle = functools.partial(self.session.change_options, **changes)
        return Item(label, toggle, "on" if is_on else "off", note)


FIRST_CLICK_NOTES = {
    "opening": "The first cell and its neighbours are free of mines.",
    "safe": "The first cell is free of mines.",
    "any": "Even the first cell can be a mine.",
}
# A no-guess board's mines must stay where they are, and a game without luck moves them.
ALSO_CHANGES = {("no_guess", True): {"luck": True}, ("luck", False): {"no_guess": False}}
SWITCHES = (
    ("no_guess", "No guessing", "Every board can be cleared by logic alone."),
    ("question_marks", "Question marks", "Flagging goes round: flag, question mark, clear."),
    ("limit_flags", "Limit flags", "No more flags than there are mines."),
    ("luck", "Luck", "With luck off, a forced guess is always safe, and a needless one is a mine."),
    ("bell", "Bell", "The terminal's bell rings when a game ends."),
    ("ascii_only", "ASCII only", "For a font that lacks the flag or the mine."),
)

"""Pages of text that scroll: the help and the statistics."""

from .. import statistics
from .base import BACK, QUIT, KeyHint, Message, Screen, ScreenStack

HELP_TEXT = """\
Open every cell that is not a mine. A number counts the mines around it.
A chord on a number that has all its flags opens its other neighbours.

Mouse  left    reveal, or chord on a number      middle  chord
       right   flag; or left with Ctrl or Alt    wheel   scroll

Keys   arrows, hjkl or wasd   move; five cells with Shift
       space or enter         reveal, or chord on a number
       f  flag            c  chord              u  undo
       n  new game        r  retry this board   p  pause
       t  hint, by steps  i  explain this cell  o  odds of a mine
       b  bot; . by steps x  x-ray              v  review the game
       e  export          m  menu     ?  help   q  quit and keep

Review left, right  one move       up, down   ten moves
       n  the next risky move      home, end  the first, the last
       t  prove a safe cell        i, click   explain a cell

With --seed, undo, retry, x-ray or the solver, no record is set."""


class Page(Screen):
    def __init__(self, stack: ScreenStack, title: str, lines: list[str]) -> None:
        super().__init__(stack)
        self.title, self.lines = title, lines
        self.top = 0
        self._height = self._length = 0

    def fit(self, height: int, length: int) -> None:
        """The text takes `length` lines in this window, of which `height` can be seen."""
        self._height, self._length = height, length
        self.top = max(min(self.top, length - height), 0)

    def obey(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3}
        steps |= {"pageup": -self._height, "pagedown": self._height}
        steps |= {"home": -self._length, "end": self._length}
        if key in steps:
            self.top += steps[key]
            self.fit(self._height, self._length)
        elif key in ("escape", "enter", "?"):
            self.stack.go_back()


def help_page(stack: ScreenStack) -> Page:
    return Page(stack, "Help", HELP_TEXT.splitlines())


class StatisticsPage(Page):
    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack, "Statistics", statistics.report(stack.session.statistics()))
        self._is_asking = False

    def obey(self, key: str) -> None:
        if self._is_asking:
            self._is_asking, self.message = False, Message()
            if key == "y":
                self.session.clear_statistics()
                self.lines = statistics.report(self.session.statistics())
        elif key == "c":
            self._is_asking = True
            self.message = Message("Clear all the statistics, for good?", "bad", is_question=True)
        else:
            super().obey(key)

    def key_hints(self) -> list[KeyHint]:
        if self._is_asking:
            return [KeyHint("y", "yes, clear them"), KeyHint("n", "no")]
        return [KeyHint("c", "clear"), BACK, QUIT]

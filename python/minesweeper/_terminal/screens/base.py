"""What every screen has, and the stack of open screens."""

from typing import Literal, NamedTuple

from ..canvas import Target
from ..events import Button
from ..session import Session

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LETTERS = dict(zip("kjhlwsad", [*DIRECTIONS] * 2, strict=True))
SYNONYMS = (
    LETTERS
    | {letter.upper(): f"shift-{direction}" for letter, direction in LETTERS.items()}
    | {"space": "enter", "m": "escape", "f1": "?", "f2": "n"}
)


Tone = Literal["text", "good", "bad"]


class Message(NamedTuple):
    text: str = ""
    tone: Tone = "text"
    is_question: bool = False


class KeyHint(NamedTuple):
    """A key and what it does, shown at the foot of the screen. A click on it presses the key."""

    key: str
    action: str


BACK, HELP, QUIT = KeyHint("escape", "back"), KeyHint("?", "help"), KeyHint("q", "quit")


class Screen:
    def __init__(self, stack: "ScreenStack") -> None:
        self.stack = stack
        self.session = stack.session
        self.message = Message()

    def press(self, key: str) -> None:
        key = key if key in SYNONYMS else key.lower()
        self.obey(SYNONYMS.get(key, key))

    def obey(self, key: str) -> None:
        """Acts on a key. `press` has already replaced any of the `SYNONYMS` for it."""
        if key == "escape":
            self.stack.go_back()

    def key_hints(self) -> list[KeyHint]:
        return [BACK, QUIT]

    def point(self, target: Target) -> None:
        """The pointer is on `target`."""

    def click(self, button: Button) -> None:
        """A button was clicked on the target last pointed at."""

    def seconds_to_tick(self) -> float | None:
        """How soon the screen will change by itself, or None if it will not."""
        return None

    def tick(self) -> bool:
        """Time has passed. Returns whether more than a clock has changed."""
        return False

    def set_visible(self, is_visible: bool) -> None:
        """Tells the screen whether the player can see it."""

    def refresh(self) -> None:
        """The screen above this one has closed."""

    def close(self) -> None:
        """The screen is leaving the stack."""


class ScreenStack:
    """The screens that are open. The player sees the last."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.screens: list[Screen] = []

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def go_back(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self.screens[-1].refresh()

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.go_back()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

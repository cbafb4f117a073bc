"""The main loop: events go to the top screen, and the screen is drawn."""

from typing import TYPE_CHECKING

from . import views
from .canvas import Canvas, Target
from .events import Button, Event, Pointer, Release
from .screens.base import ScreenStack

if TYPE_CHECKING:
    from .console import Console


class App:
    def __init__(self, stack: ScreenStack, console: "Console") -> None:
        self.stack = stack
        self.session = stack.session
        self.console = console
        self._pointer: tuple[int, int] | None = None
        # The button that is down, and what it went down on.
        self._held: tuple[Button, Target] | None = None
        self._canvas = Canvas(0, 0)
        # Whether the screen has changed since `_canvas`, which clicks are matched to, was drawn.
        self._is_stale = True

    def run(self) -> None:
        """However the loop ends, the screens are closed, which saves a game in progress."""
        screens = self.stack.screens
        try:
            self.show()
            while True:
                events = self.console.wait(
                    screens[-1].seconds_to_tick() if self._has_room else None
                )
                for event in events:
                    self.handle(event)
                    if not screens:
                        return
                if (self._has_room and screens[-1].tick()) or events:
                    self.show()
                else:
                    self._show_clock()
        finally:
            self.stack.quit()

    def show(self) -> None:
        self._draw()
        self.console.show(self._canvas)
        if self.session.is_bell_due:
            self.session.is_bell_due = False
            self.console.ring()

    def handle(self, event: Event) -> None:
        session, screen = self.session, self.stack.screens[-1]
        if event == "interrupt":
            raise KeyboardInterrupt
        if event in ("terminate", "q", "Q"):
            self.stack.quit()
        elif event == "suspend":
            screen.set_visible(False)
            self.console.suspend()
        elif event == "redraw":
            self.console.redraw()
        elif not self._has_room:
            return
        elif isinstance(event, Pointer):
            target = self._point(event)
            if event.button is None:
                return
            self._press(event.button, target)
        elif isinstance(event, Release):
            self._release(self._point(event))
        else:
            self._pointer = self._held = None
            session.notices_seen = len(session.notices)
            screen.press(event)
        self._is_stale = True
        self._update_visibility()

    def _point(self, event: Pointer | Release) -> Target | None:
        if self._is_stale:
            self._draw()
        self._pointer = event.y, event.x
        if (target := self._canvas.target_at(*self._pointer)) is not None:
            self.stack.screens[-1].point(target)
        return target

    def _press(self, button: Button, target: Target | None) -> None:
        """The right button acts at once. The others act on release, so sliding off cancels them."""
        self.session.notices_seen = len(self.session.notices)
        held, self._held = self._held, None
        if target is None:
            return
        if held and held[1] == target and held[0] != button:
            button = "middle"  # Two buttons held together chord, as the middle one does.
        self._held = button, target
        if button == "right":
            self._click(button, target)

    def _release(self, target: Target | None) -> None:
        held, self._held = self._held, None
        if held and held[1] == target and held[0] != "right":
            self._click(*held)

    def _click(self, button: Button, target: Target) -> None:
        if not isinstance(target, str):
            self.stack.screens[-1].click(button)
        elif button == "left":
            self.handle(target)

    @property
    def _has_room(self) -> bool:
        return views.fits(*self.console.size)

    def _update_visibility(self) -> None:
        for screen in self.stack.screens:
            screen.set_visible(self._has_room and screen is self.stack.screens[-1])

    def _draw(self) -> None:
        self._update_visibility()
        self._canvas = self._blank_canvas()
        views.draw(self.stack, self._canvas)
        self._is_stale = False

    def _show_clock(self) -> None:
        """Draws only the clock. Drawing every cell each second would keep the processor busy."""
        patch = self._blank_canvas()
        views.draw_clock(self.stack, patch)
        self.console.patch(patch)

    def _blank_canvas(self) -> Canvas:
        is_ascii = self.session.options.ascii_only or not self.console.has_unicode
        return Canvas(*self.console.size, is_ascii=is_ascii, pointer=self._pointer)

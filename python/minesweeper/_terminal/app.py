"""The main loop: events go to the top screen, and the screen is drawn."""

from typing import TYPE_CHECKING

from . import views
from .canvas import Canvas
from .events import Event, Pointer
from .session import Session

if TYPE_CHECKING:
    from .console import Console


class App:
    def __init__(self, session: Session, console: "Console") -> None:
        self.session = session
        self.console = console
        self._pointer: tuple[int, int] | None = None
        self._canvas = Canvas(0, 0)
        self._is_stale = True

    def run(self) -> None:
        """However it ends, the screens are closed, which keeps a game in progress."""
        screens = self.session.screens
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
            self.session.quit()

    def show(self) -> None:
        self._draw()
        self.console.show(self._canvas)
        if self.session.is_bell_due:
            self.session.is_bell_due = False
            self.console.ring()

    def handle(self, event: Event) -> None:
        session, screen = self.session, self.session.screens[-1]
        if event == "interrupt":
            raise KeyboardInterrupt
        if event in ("terminate", "q", "Q"):
            session.quit()
        elif event == "suspend":
            screen.set_visible(False)
            self.console.suspend()
        elif event == "redraw":
            self.console.redraw()
        elif not self._has_room:
            return
        elif isinstance(event, Pointer):
            self._point(event)
            if event.button is None:
                return
        else:
            self._pointer = None
            session.notices_seen = len(session.notices)
            screen.press(event)
        self._is_stale = True
        self._update_visibility()

    def _point(self, event: Pointer) -> None:
        if self._is_stale:
            self._draw()
        self._pointer = event.y, event.x
        screen, target = self.session.screens[-1], self._canvas.target_at(*self._pointer)
        if target is not None:
            screen.point(target)
        if event.button:
            self.session.notices_seen = len(self.session.notices)
            if isinstance(target, str):
                if event.button == "left":
                    self.handle(target)
            elif target is not None:
                screen.click(event.button)

    @property
    def _has_room(self) -> bool:
        return views.fits(*self.console.size)

    def _update_visibility(self) -> None:
        for screen in self.session.screens:
            screen.set_visible(self._has_room and screen is self.session.screens[-1])

    def _draw(self) -> None:
        self._update_visibility()
        self._canvas = self._blank_canvas()
        views.draw(self.session, self._canvas)
        self._is_stale = False

    def _show_clock(self) -> None:
        """In a large window, drawing every cell each second would keep the processor busy."""
        patch = self._blank_canvas()
        views.draw_clock(self.session, patch)
        self.console.patch(patch)

    def _blank_canvas(self) -> Canvas:
        is_ascii = self.session.options.ascii_only or not self.console.has_unicode
        return Canvas(*self.console.size, is_ascii=is_ascii, pointer=self._pointer)

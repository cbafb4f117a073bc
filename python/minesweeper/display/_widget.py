"""Joins the controller to the page. This is the only module that needs anywidget."""

import threading
import uuid
import weakref
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from .._engine import Minefield
from . import _widget_files
from ._controller import Controller
from ._snapshot import snapshot

# A kernel may handle clicks on one thread while it runs a cell on another.
_lock = threading.Lock()
_widgets: "weakref.WeakSet[MinefieldWidget]" = weakref.WeakSet()


class MinefieldWidget(anywidget.AnyWidget):
    """A board to play in a notebook. `field` is its game."""

    _esm = _widget_files.script()
    _css = _widget_files.style_sheet()
    _view = traitlets.Dict().tag(sync=True)
    # IPython reports each cell and callback that has run. In other hosts the page must poll.
    _must_poll = traitlets.Bool().tag(sync=True)
    # The snapshot is empty until Jupyter has displayed the widget.
    _snapshot = traitlets.Dict().tag(sync=True)
    _snapshot_id = traitlets.Unicode().tag(sync=True)
    _shell: Any = None

    def __init__(self, make_controller: Callable[[], Controller]) -> None:
        with _lock:
            self._controller = make_controller()
            view = self._controller.view()
        self._shell = get_ipython()
        super().__init__(
            _view=view,
            _must_poll=self._shell is None,
            _snapshot_id=f"ms-snapshot-{uuid.uuid4().hex}",
        )
        self.on_msg(self._on_command)
        if self._shell is not None:
            # Unlike "post_run_cell", this event also follows the callbacks of other widgets.
            self._shell.events.register("post_execute", self._follow_the_game)
        with _lock:
            _widgets.add(self)

    @property
    def field(self) -> Minefield:
        """The game being played: the same object until the player changes the size or rule."""
        return self._controller.field

    def close(self) -> None:
        _widgets.discard(self)
        if self._shell is not None:
            self._shell.events.unregister("post_execute", self._follow_the_game)
            self._shell = None
        super().close()

    def _on_command(self, _widget: object, command: dict[str, Any], _buffers: object) -> None:
        self._follow_the_game()
        is_refused = False
        if command["do"] != "redraw":
            with _lock:
                is_refused = not self._controller.handle(command)
                for widget in list(_widgets):
                    if widget.field is self.field:
                        widget._controller.catch_up()
                        widget._redraw()
        # Every command gets an answer, by which the page knows that the kernel is alive.
        self.send({**self._controller.time(), "refused": command if is_refused else None})

    def _follow_the_game(self) -> None:
        with _lock:
            if self._controller.catch_up():
                self._redraw()

    def _redraw(self) -> None:
        self._view = self._controller.view()
        if self._snapshot and self._snapshot != (now := snapshot(self.field, self._snapshot_id)):
            self._publish_snapshot(now, update=True)

    def _publish_snapshot(self, bundle: dict[str, str], *, update: bool) -> None:
        transient = {"display_id": self._snapshot_id}
        self._shell.display_pub.publish(bundle, transient=transient, update=update)
        self._snapshot = bundle

    def _ipython_display_(self) -> None:
        """Shows the widget, and then its snapshot as a second output.

        If they shared an output, each new snapshot would rebuild the widget in the middle of play.
        """
        if self._shell is None or (bundle := self._repr_mimebundle_()) is None:
            return
        self._shell.display_pub.publish(*bundle)
        self._follow_the_game()
        with _lock:
            self._publish_snapshot(snapshot(self.field, self._snapshot_id), update=False)

    def __repr__(self) -> str:
        return f"<Minesweeper widget, {self.field.rows} by {self.field.cols}>"

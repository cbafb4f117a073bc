"""Joins the controller to the page. This is the only module that needs anywidget."""

import importlib.resources
import threading
import urllib.parse
import uuid
import weakref
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from minesweeper import Minefield

from . import _art
from ._controller import Controller
from ._still import still
from ._theme import FONT, SCREEN

# A kernel may handle clicks on one thread while it runs a cell on another.
_turn = threading.Lock()
_widgets: "weakref.WeakSet[MinefieldWidget]" = weakref.WeakSet()


def _read(name: str) -> str:
    return importlib.resources.files("minesweeper.display").joinpath(name).read_text("utf-8")


def _theme_css() -> str:
    """The colours and the tiles of the SVG pictures, for the style sheet."""
    colours = "frame", "label", "caption", "grid", "cleared", "exploded", "because"
    variables = "".join(f"--ms-{name}:{getattr(SCREEN, name)};" for name in colours)
    rules = [f".ms-widget{{{variables}--ms-font:{FONT}}}"]
    box = f"0 0 {_art.SIZE} {_art.SIZE}"
    for name, art in _art.ART.items():
        image = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{art}</svg>'
        url = f'url("data:image/svg+xml,{urllib.parse.quote(image)}")'
        if name in _art.MARKS:
            rules.append(f'.ms-widget [data-mark="{name}"]::after{{background-image:{url}}}')
        else:
            rules.append(f'.ms-widget [data-tile="{name}"]{{background-image:{url}}}')
    return "\n".join(rules)


class MinefieldWidget(anywidget.AnyWidget):
    """A board to play in a notebook. `field` is its game."""

    # anywidget takes one module.
    _esm = "\n".join(map(_read, ["widget_board.js", "widget_kernel.js", "widget.js"]))
    _css = _read("widget.css") + _theme_css()
    _view = traitlets.Dict().tag(sync=True)
    # Only IPython tells of a cell that has run. Elsewhere the page has to keep asking.
    _hears_cells = traitlets.Bool().tag(sync=True)
    _still_id = traitlets.Unicode().tag(sync=True)
    _shell: Any = None

    def __init__(self, field: Minefield) -> None:
        with _turn:
            self._controller = Controller(field)
            view = self._controller.view()
        self._still: dict[str, str] | None = None
        self._shell = get_ipython()
        super().__init__(
            _view=view,
            _hears_cells=self._shell is not None,
            _still_id=f"ms-still-{uuid.uuid4().hex}",
        )
        self.on_msg(self._on_command)
        if self._shell is not None:
            self._shell.events.register("post_run_cell", self._after_cell)
        with _turn:
            _widgets.add(self)

    @property
    def field(self) -> Minefield:
        """The game being played: the same object until the player changes the size."""
        return self._controller.field

    def close(self) -> None:
        _widgets.discard(self)
        if self._shell is not None:
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()

    def _on_command(self, _widget: object, command: dict[str, Any], _buffers: object) -> None:
        with _turn:
            if command["do"] == "redraw":
                self._follow()
            else:
                self._controller.handle(command)
                for widget in list(_widgets):
                    if widget.field is self.field:
                        widget._controller.catch_up()
                        widget._redraw()
            # By this answer the page knows that the kernel is there.
            self.send(self._controller.time())

    def _after_cell(self, _result: object) -> None:
        with _turn:
            self._follow()

    def _follow(self) -> None:
        if self._controller.catch_up():
            self._redraw()

    def _redraw(self) -> None:
        self._view = self._controller.view()
        if self._still is not None and self._still != (now := still(self.field, self._still_id)):
            self._publish_still(now, update=True)

    def _publish_still(self, bundle: dict[str, str], *, update: bool) -> None:
        self._still = bundle
        transient = {"display_id": self._still_id}
        self._shell.display_pub.publish(bundle, transient=transient, update=update)

    def _ipython_display_(self) -> None:
        """Shows the widget and then its still, which is an output of its own.

        Were the still in the widget's output, each update would rebuild the widget under the
        player's hands.
        """
        if self._shell is None or (bundle := self._repr_mimebundle_()) is None:
            return
        self._shell.display_pub.publish(*bundle)
        with _turn:
            self._follow()
            self._publish_still(still(self.field, self._still_id), update=False)

    def __repr__(self) -> str:
        return f"<Minesweeper widget, {self.field.rows} by {self.field.cols}>"

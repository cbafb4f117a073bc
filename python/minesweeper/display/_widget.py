"""Joins the controller to the page. This is the only module that needs anywidget."""

import importlib.resources
import threading
import urllib.parse
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from .._core import Minefield
from . import _theme as theme
from . import _tiles
from ._controller import Controller
from ._svg import svg


def _read(name: str) -> str:
    return importlib.resources.files("minesweeper.display").joinpath(name).read_text("utf-8")


def _theme_css() -> str:
    """The colours and the tiles of the SVG pictures, for the style sheet."""
    colours = "FRAME", "LABEL", "CAPTION", "GRID", "CLEARED", "EXPLODED", "BECAUSE"
    variables = "".join(f"--ms-{name.lower()}:{getattr(theme, name)};" for name in colours)
    rules = [f".ms-widget{{{variables}--ms-font:{theme.FONT}}}"]
    box = f"0 0 {_tiles.SIZE} {_tiles.SIZE}"
    for name, art in _tiles.ART.items():
        image = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{art}</svg>'
        url = f'url("data:image/svg+xml,{urllib.parse.quote(image)}")'
        if name in _tiles.MARKS:
            rules.append(f'.ms-widget [data-mark="{name}"]::after{{background-image:{url}}}')
        else:
            rules.append(f'.ms-widget [data-tile="{name}"]{{background-image:{url}}}')
    return "\n".join(rules)


class MinefieldWidget(anywidget.AnyWidget):
    """A board to play in a notebook. `field` is its game."""

    _esm = _read("widget.js")
    _css = _read("widget.css") + _theme_css()
    _view = traitlets.Dict().tag(sync=True)
    _shell: Any = None

    def __init__(self, field: Minefield) -> None:
        self._controller = Controller(field)
        # A kernel may handle clicks on one thread while it runs a cell on another.
        self._turn = threading.Lock()
        super().__init__(_view=self._controller.view())
        self.on_msg(self._on_command)
        self._shell = get_ipython()
        if self._shell is not None:
            self._shell.events.register("post_run_cell", self._after_cell)

    @property
    def field(self) -> Minefield:
        """The game being played: the same object until the player changes the size."""
        return self._controller.field

    def close(self) -> None:
        if self._shell is not None:
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()

    def _on_command(self, _widget: object, command: dict[str, Any], _buffers: object) -> None:
        with self._turn:
            self._controller.handle(command)
            self._view = self._controller.view()

    def _after_cell(self, _result: object) -> None:
        with self._turn:
            if self._controller.catch_up():
                self._view = self._controller.view()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a still picture, for viewers that have no kernel."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            bundle[0]["image/svg+xml"] = str(svg(self.field))
        return bundle

    def __repr__(self) -> str:
        return f"<Minesweeper widget, {self.field.rows} by {self.field.cols}>"

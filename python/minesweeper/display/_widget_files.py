"""The widget's script and style sheet, for a notebook and for the site's game page."""

import importlib.resources
import urllib.parse

from . import _art
from ._theme import FONT, SCREEN

_SCRIPT_PARTS = "_host", "_board", "_chooser", "_kernel", "_policy", ""


def script() -> str:
    """The scripts, joined into the single module that anywidget takes."""
    return "\n".join(_read(f"widget{part}.js") for part in _SCRIPT_PARTS)


def style_sheet() -> str:
    return _read("widget.css") + _theme_css()


def _read(name: str) -> str:
    return importlib.resources.files("minesweeper.display").joinpath(name).read_text("utf-8")


def _theme_css() -> str:
    """CSS that gives the page the colours and the tiles of the SVG pictures."""
    colours = "frame", "label", "caption", "grid", "cleared", "exploded", "because"
    variables = "".join(f"--ms-{name}:{getattr(SCREEN, name)};" for name in colours)
    rules = [f".ms-widget{{{variables}--ms-font:{FONT}}}"]
    box = f"0 0 {_art.SIZE} {_art.SIZE}"
    for name, art in _art.art(SCREEN).items():
        image = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{art}</svg>'
        url = f'url("data:image/svg+xml,{urllib.parse.quote(image)}")'
        if name in _art.MARKS:
            rules.append(f'.ms-widget [data-mark="{name}"]::after{{background-image:{url}}}')
        else:
            rules.append(f'.ms-widget [data-tile="{name}"]{{background-image:{url}}}')
    return "\n".join(rules)

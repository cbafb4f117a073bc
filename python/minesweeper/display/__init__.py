"""Pictures of boards.

`svg` and `pixels` draw one, `animate` shows a game's moves, and `widget` plays one in a notebook.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .._engine import Minefield
from .._support.extras import require as _require
from ._animation import animate
from ._images import pixels
from ._svg import svg

if _TYPE_CHECKING:
    from . import _widget

__all__ = ["animate", "pixels", "svg", "widget"]


def widget(field: Minefield | None = None) -> "_widget.MinefieldWidget":
    """A board to play in a notebook. It needs `pip install anywidget`, the `notebook` extra.

    The widget plays `field` itself, or a new beginner game, and redraws after any cell or callback
    that changes the game. The game is the widget's `field`, which stays the same object until the
    player changes the size or the rule. A side may be up to 100 cells.
    """
    _require("display.widget", "anywidget")
    from ._widget import MinefieldWidget

    return MinefieldWidget(Minefield.beginner() if field is None else field)

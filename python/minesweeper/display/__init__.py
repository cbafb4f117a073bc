"""Pictures of boards.

`svg` and `pixels` draw one, `animate` shows a game's moves, and `widget` plays one in a notebook.
"""

from collections.abc import Callable as _Callable
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from numpy.typing import DTypeLike as _DTypeLike

from .._engine import Minefield
from .._engine.keywords import Encoding as _Encoding
from .._support.extras import require as _require
from .._support.policies import Policy as _Policy
from ._animation import animate
from ._images import pixels
from ._svg import svg

if _TYPE_CHECKING:
    from . import _widget

__all__ = ["animate", "pixels", "svg", "widget"]


def widget(
    field: Minefield | None = None,
    policy: _Policy | None = None,
    heat: _Callable[..., _Any] | None = None,
    *,
    encoding: _Encoding = "counts",
    dtype: _DTypeLike | None = None,
    channels_last: bool = False,
    batched: bool = True,
) -> "_widget.MinefieldWidget":
    """A board to play in a notebook. It needs `pip install anywidget`, the `notebook` extra.

    The widget plays `field` itself, or a new beginner game, and redraws after any cell or callback
    that changes the game. The game is the widget's `field`, which stays the same object until the
    player changes the size or the rule. A side may be up to 100 cells.

    Args:
        policy: A bot's name or a function, as for `evaluate`, as are the keywords after `heat`.
            Its next move is ringed, and two buttons make that move and play on. You can take over
            at any move. If it raises or clicks an open cell, the widget says so.
        heat: A function from one board's counts, and `mines` if it has such a parameter, to a
            value for each cell, which is drawn as `svg` draws it. The default is the policy's
            `probabilities`, if it has them, as a baseline does.
    """
    _require("display.widget", "anywidget")
    from .._play.agent import Agent
    from ._controller import Controller
    from ._watching import WatchingController
    from ._widget import MinefieldWidget

    game = Minefield.beginner() if field is None else field
    if policy is None and heat is None:
        return MinefieldWidget(lambda: Controller(game))
    agent = None
    if policy is not None:
        agent = Agent(
            policy, encoding=encoding, dtype=dtype, channels_last=channels_last, batched=batched
        )
    return MinefieldWidget(lambda: WatchingController(game, agent, heat))

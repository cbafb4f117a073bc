"""Pictures of boards, and a board to play in a notebook.

`ms.display.svg` draws a figure, `ms.display.pixels` gives an RGB array, `ms.display.animate` makes
a GIF of a game's moves, and `ms.display.widget` plays a game in a notebook. The look and the markup
of the pictures may change between releases.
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
    """A board to play in a notebook. It needs anywidget 0.9.13 or later, the `notebook` extra.

    The widget plays `field` itself, so later cells see your clicks, and it redraws after any cell
    or ipywidgets callback that makes a move. Two widgets on one game show the same board and
    clock. The game is the widget's attribute `field`. Choosing another size, mine count or rule
    puts a new `ms.Minefield` there, with the old one's other options, and leaves the old game as
    it was. The widget loads nothing from the network.

    **Controls.** Tab reaches every control, and from a button the arrows and the letters go back
    to the board.

    - A click, Space or Enter reveals a cell. On a number they chord, as a middle click does. The
      arrows, Home and End move the cursor.
    - A right click, a long press, a Ctrl-click, F, or a click with *Flag* on sets a flag.
    - *Undo* (U) takes a move back, and *Probabilities* (P) shows each cell's chance of a mine.
    - *Hint* (H) proves that a cell near the cursor is safe, whether or not you use flags, or else
      suggests a guess. *Explain* (E) proves the cell that you pick safe or a mine, or else gives
      its chance. A proof comes a step at a time, and a long step a sentence at a time: go through
      it with *Next step* and *Previous*, or by asking again. It stays while you flag its mines.
    - *Retry* plays the same mines again. If the first reveal laid them, that reveal stays; undo it
      to let your next click lay others. *New game* calls `field.reset()`, so a fixed layout starts
      over.
    - The two lists start a game of the level or the rule that you pick. A level that you reach by
      the arrow keys, or a custom size, waits for *Start*.
    - The slider shows the game before an earlier move, and rings that move. Hints and
      probabilities work there too. Slide to the end to play on or to undo.

    **Marks.** A dark ring with a ? is on the cell that a proof is about, until the last step
    settles it. Purple dashes mark a number that the text uses, and a purple outline a hidden cell
    that it names. A green ring with a tick is on a safe cell, a red one with a ! on a mine, and a
    blue one with a ? on a cell that nothing settles.

    **After a loss,** the widget gives the risk that the last move took and, unless the game is
    no-guess or no-luck, your chance of getting that far. If the risk was needless, it proves a
    cell that was safe; a guess that could not be avoided is not blamed. Hints and probabilities
    answer for the board before that move, and the proof stays if you undo it. Once a game is over,
    the slider gives the same verdict and proof for each earlier move.

    **Hosts.** It is tested on Chromium in JupyterLab, Notebook 7 and marimo, and under VS Code's
    widget managers for ipywidgets 7 and 8. It has not been run in Colab or Safari. In marimo, the
    page asks twice a second for the moves that cells have made, and a click runs no cell again.

    **Without a kernel.** The game lives in the kernel, so it survives a reload of the page, and
    only `ms.Minefield.save` keeps it for longer. If the kernel is busy for over 3 seconds, the
    widget says that it is waiting, and plays your clicks later. If the kernel restarts or dies,
    the clock stops within about 8 seconds, and the widget says to run the cell again.

    Jupyter also stores a picture of the board as last played, which is hidden while the widget is
    on the page. A reopened notebook, a viewer or an exporter shows that picture, or the board as
    text if it shows no HTML, and may also report the widget missing. There is no such picture in
    marimo, or of a widget inside another such as an `HBox`, where Jupyter says "model not found".

    Args:
        field: The game, with sides of up to 100 cells. The default is a new beginner game.
        policy: A bot's name or a function, as for `ms.evaluate`. Its next move is ringed, with its
            true risk. *Next move* makes it, *Play on* goes on, and any move of yours takes over.
            If the policy raises or clicks an open cell, the widget says so.
        heat: A function from one board's counts, and `mines` if it has such a parameter, to a
            value for each cell, which is drawn as `ms.display.svg` draws it. The default is the
            policy's `probabilities`, if it has them, as a baseline does. *Probabilities* swaps
            the values for the true chances.
        encoding: How the policy is given its boards. It, `dtype`, `channels_last` and `batched`
            are as for `ms.evaluate`.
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

"""The picture of a game that a saved notebook shows, since the widget needs a running kernel."""

import base64

from .._engine import Minefield
from ._svg import svg

# With no kernel, Jupyter shows "model not found" in the widget's place. This style hides that.
_HIDE_THE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .ms-snapshot):has(.jupyter-widgets):not(:has("
    ".jupyter-widgets *)){display:none}</style>"
)


def snapshot(field: Minefield, name: str) -> dict[str, str]:
    """The picture as a MIME bundle. A live widget hides it by its CSS class, which is `name`."""
    picture = base64.b64encode(svg(field).encode()).decode()
    html = (
        f'{_HIDE_THE_LOST_WIDGET}<div class="ms-snapshot {name}">'
        f'<img src="data:image/svg+xml;base64,{picture}" alt="A Minesweeper board">'
        "<p>This is a picture of the game. Run the cell to play.</p></div>"
    )
    return {"text/html": html, "text/plain": str(field)}

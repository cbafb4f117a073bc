"""The picture that a saved notebook holds in place of the widget, which needs a kernel."""

import base64

from minesweeper import Minefield

from ._svg import svg

# Above the picture, Jupyter would say "model not found" of the widget that it stands in for.
_HIDE_THE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .ms-still):has(.jupyter-widgets):not(:has("
    ".jupyter-widgets *)){display:none}</style>"
)


def still(field: Minefield, name: str) -> dict[str, str]:
    """A MIME bundle. While the widget is on the page, it hides the HTML by the class `name`."""
    picture = base64.b64encode(svg(field).encode()).decode()
    html = (
        f'{_HIDE_THE_LOST_WIDGET}<div class="ms-still {name}">'
        f'<img src="data:image/svg+xml;base64,{picture}" alt="A Minesweeper board">'
        "<p>This is a picture of the game. Run the cell to play.</p></div>"
    )
    return {"text/html": html, "text/plain": str(field)}

"""The colours of a board, for every kind of picture."""

GRID = "#8b97a6"
HIDDEN = "#b4c0cf"
HIDDEN_LIGHT = "#dbe3ec"
HIDDEN_SHADE = "#8f9cad"
OPEN = "#f4f6f8"
EXPLODED = "#e5383b"
MINE = "#1b1f24"
FLAG = "#d00000"

# The numbers 1 to 8, in the hues that players know.
NUMBERS = ("#1d4ed8", "#15803d", "#dc2626", "#1e1b6e", "#7f1d1d", "#0e7490", "#111827", "#6b7280")

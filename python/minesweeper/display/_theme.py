"""The colours of a board, for every kind of picture."""

GRID = "#d3dbe6"
HIDDEN = "#aec2de"
HIDDEN_LIGHT = "#cfdcee"
HIDDEN_SHADE = "#8aa1c4"
OPEN = "#f6f8fb"
EXPLODED = "#e5383b"
CLEARED = "#9fdfb4"
CLEARED_SHADE = "#6bbd88"
MINE = "#1b1f24"
FLAG = "#d00000"

# The numbers 1 to 8, in the hues that players know.
NUMBERS = ("#1d4ed8", "#15803d", "#dc2626", "#1e1b6e", "#7f1d1d", "#0e7490", "#111827", "#6b7280")

# A board brings its own frame, so that its labels read on a light page and on a dark one.
FRAME = "#273246"
LABEL = "#9dabc2"
CAPTION = "#eef2f8"
FONT = "Helvetica Neue,Arial,sans-serif"

# What a hint says of its cell, and the numbers that it rests on.
SAFE = "#12a150"
DANGER = "#e5383b"
GUESS = "#2563eb"
BECAUSE = "#7c3aed"

# From low to high. Each is darker than the last, so the order shows without any sense of hue.
HEAT = ("#fdf3b0", "#fbc572", "#ef8760", "#b8437a", "#4b2178")

"""The cells of a board. Whatever a colour says, a symbol or an underline says too."""

from ..._engine import Cell
from ..._play import tiling
from ..canvas import Canvas, Style
from ..screens.board import Scene
from .parts import Box, Symbols, symbols_of, tile

# A cell has the background of the first bound that its chance of a mine is below.
SHADES = {0.15: "unlikely", 0.4: "guess", 1.0: "likely"}
# A win puts a flag on every mine.
FLAGS = tiling.FLAG, tiling.WRONG_FLAG, tiling.CLEARED_FLAG, tiling.CLEARED_MINE


def draw_cells(
    canvas: Canvas, box: Box, scene: Scene, rows: range, cols: range, cell_width: int
) -> None:
    """Each symbol has a blank on either side. Narrow cells share those with their neighbours."""
    symbols, field = symbols_of(canvas), scene.field
    window = slice(rows.start, rows.stop), slice(cols.start, cols.stop)
    tiles = tiling.choose(field, window, scene.mines).tolist()
    for y, row in enumerate(rows, box.top):
        for index, col in enumerate(cols):
            cell, x = (row, col), box.left + index * cell_width
            symbol, style = look_of(scene, cell, symbols, tiles[row - rows.start][index])
            text = f" {symbol} " if len(symbol) == 1 else f"{symbol}%"
            has_brackets = cell == scene.cursor and scene.odds is None
            if cell == scene.cursor and not has_brackets:
                style = Style("white", "selected")  # Brackets would cover digits.
            elif has_brackets and cell not in (field.exploded, *scene.highlights):
                style = Style(style.ink, "cursor")
            shared = int(cell_width == 2 and index > 0)
            canvas.put(y, x + shared, text[shared:], style, cell)
            if cell == scene.cursor:
                canvas.cursor = y, x + 1
            if has_brackets:
                bracket = Style("white" if cell == field.exploded else "black", style.paper)
                canvas.put(y, x, "[", bracket)
                canvas.put(y, x + 2, "]", bracket)


def look_of(scene: Scene, cell: Cell, symbols: Symbols, shown: int) -> tuple[str, Style]:
    """A symbol, or the two digits of a percentage, for a cell whose tile is `shown`."""
    highlight = scene.highlights.get(cell)
    if shown == tiling.EXPLODED:
        return symbols.exploded, Style("white", "exploded")
    if shown in tiling.NUMBERS:
        paper = highlight or tile(cell, is_open=True)
        return str(shown or " "), Style(str(shown or "black"), paper)

    chance = None if scene.odds is None else float(scene.odds[cell])
    paper = highlight or shade_of(scene, cell, chance) or tile(cell, is_open=False)
    if shown in FLAGS:
        is_wrong = shown == tiling.WRONG_FLAG or paper == "safe"
        return symbols.wrong_flag if is_wrong else symbols.flag, Style("flag", paper)
    if shown == tiling.MINE or paper == "mine":
        return symbols.mine, Style("black", paper)
    if paper == "safe":
        return symbols.safe, Style("black", paper)
    if chance is not None and paper in SHADES.values():
        return f"{min(max(round(100 * chance), 1), 99):02}", Style("black", paper)
    if highlight or cell in scene.question_marks:
        return "?", Style("black", paper)
    return symbols.hidden, Style("hidden", paper)


def shade_of(scene: Scene, cell: Cell, chance: float | None) -> str | None:
    if chance is None or (chance == 1 and scene.field.flagged[cell]):
        return None
    if chance in (0, 1):
        return "mine" if chance else "safe"
    # The solver gives the cells that touch no number one chance, which would drown out the rest.
    row, col = cell
    touches_a_number = scene.field.revealed[
        max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2
    ].any()
    if not (touches_a_number or scene.are_beliefs):
        return None
    return next(shade for bound, shade in SHADES.items() if chance < bound)

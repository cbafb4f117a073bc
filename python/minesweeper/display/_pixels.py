"""Cells as pixels, drawn with numpy alone.

Everything is painted as indices into `PALETTE`, which is small enough for a GIF to hold exactly.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from .._engine import Minefield, MinefieldBatch
from .._play import tiling
from . import _heat
from ._theme import BLACK, SCREEN, WHITE, blend

Pixels = NDArray[np.uint8]

USUAL_SCALE = 24
_LONGEST_SIDE = 4096
# A tile needs this many pixels a side to hold a glyph and its border.
_LEGIBLE_TILE = 10
# A tile needs this many to hold a label of four characters.
_LABELLED_TILE = 24

# The heat scale comes first, so that a step of the scale is its own index in the palette.
_COLOURS = [
    *_heat.SCALE,
    *SCREEN.numbers,
    *(SCREEN.open, SCREEN.grid, SCREEN.hidden, SCREEN.hidden_light, SCREEN.hidden_shade),
    *(SCREEN.exploded, SCREEN.cleared, SCREEN.cleared_shade, SCREEN.mine, SCREEN.flag),
    *(SCREEN.guess, BLACK, WHITE),
]
_INDEX = {colour: index for index, colour in enumerate(_COLOURS)}
# The shades from the frame's colour to the caption's, which smooth the text of an animation's key.
CAPTION_SHADES = range(len(_COLOURS), len(_COLOURS) + 16)
_COLOURS += blend([SCREEN.frame, SCREEN.caption], len(CAPTION_SHADES))
PALETTE = np.array([list(bytes.fromhex(colour[1:])) for colour in _COLOURS], np.uint8)


def _glyphs(art: str) -> list[NDArray[np.bool_]]:
    """Reads bitmaps that are drawn side by side, with # for ink and a space between two."""
    lines = [line.split() for line in art.strip().splitlines()]
    return [np.array([list(row) for row in glyph]) == "#" for glyph in zip(*lines, strict=True)]


_CHARACTERS = """
.###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. ...# #... .... ... .
#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# ..#. .#.. .... ... .
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# .#.. ..#. .##. ... .
#...# ..#.. ..##. .###. #..#. ....# ####. ...#. .###. .#### #... ...# #..# ### .
#...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# .#.. ..#. #### ... .
#...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ...#. ..#. .#.. #... ... .
.###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .##.. ...# #... .### ... #
"""
_FONT = dict(zip("0123456789<>e-.", _glyphs(_CHARACTERS), strict=True))
_MINE, _POLE, _PENNANT, _CROSS = _glyphs("""
...#... #...... .##.... #.....#
.#####. #...... .####.. .#...#.
.#.###. #...... .###### ..#.#..
####### #...... .####.. ...#...
.#####. #...... .##.... ..#.#..
.#####. #...... ....... .#...#.
...#... #...... ....... #.....#
""")


def pixels(field: Minefield) -> Pixels:
    """An environment's frame. Agents may learn from it, so even a lost game hides its mines."""
    board = tiling.unspoiled(field)
    tiles = tiling.choose(board, tiling.whole(board), mines=None)
    return draw_frame(tiles, np.empty(frame_shape(field), np.uint8))


def frame_shape(board: Minefield | MinefieldBatch) -> tuple[int, int, int]:
    scale = fitting_scale(board)
    return board.rows * scale, board.cols * scale, 3


def draw_frame(tiles: tiling.Tiles, frame: Pixels) -> Pixels:
    """Fills the frame from top to bottom, by copying one line of a tile at a time."""
    scale = len(frame) // len(tiles)
    lines = tiles[:, None].astype(np.intp) * scale + np.arange(scale)[:, None]
    # The hidden tile's index is -1, and any mode but "raise" writes straight into `out`.
    _rgb_lines(scale).take(lines, axis=0, out=frame.reshape(*lines.shape, -1), mode="wrap")
    return frame


def fitting_scale(board: Minefield | MinefieldBatch) -> int:
    """The usual scale, or a smaller one if a side of the picture would be too long."""
    return min(USUAL_SCALE, _LONGEST_SIDE // max(board.rows, board.cols))


def paint(
    tiles: tiling.Tiles, scale: int, heat: _heat.HeatMap | None, mark: tuple[int, int] | None
) -> Pixels:
    """The board as `(height, width)` indices into the palette."""
    cells = _draw_tiles(scale)[tiles]
    if heat is not None:
        _paint_heat(cells, tiles, heat)
    if mark is not None:
        draw_ring(cells[mark])
    return _joined(cells)


def _joined(cells: Pixels) -> Pixels:
    """Joins a `(rows, cols)` grid of tiles into one image."""
    rows, cols, scale, _, *channels = cells.shape
    return cells.swapaxes(1, 2).reshape(rows * scale, cols * scale, *channels)


def _paint_heat(cells: Pixels, tiles: tiling.Tiles, heat: _heat.HeatMap) -> None:
    scale = cells.shape[-1]
    is_bare = tiles == tiling.HIDDEN
    face = slice(0, scale - (scale >= _LEGIBLE_TILE))
    # A flag or a mine keeps the middle of its tile, and shows its heat around that.
    middle = slice(scale // 6, face.stop - scale // 6)
    kept = cells[~is_bare & heat.drawn, middle, middle]
    cells[heat.drawn, face, face] = heat.steps[:, None, None]
    cells[~is_bare & heat.drawn, middle, middle] = kept
    if scale >= _LABELLED_TILE:
        for cell, (_, ink, label) in heat.cells.items():
            glyph = _label_glyph(label, scale // _LABELLED_TILE)
            if is_bare[cell] and glyph.shape[1] < scale:
                _centre(cells[cell], glyph, ink)


@functools.lru_cache(256)
def _label_glyph(label: str, zoom: int) -> NDArray[np.bool_]:
    spaced = [np.pad(_FONT[character], ((0, 0), (0, 1))) for character in label]
    return np.hstack(spaced)[:, :-1].repeat(zoom, 0).repeat(zoom, 1)


def draw_ring(cell: Pixels) -> None:
    """The ring is blue with white inside, so that it shows on any colour."""
    width = max(1, len(cell) // 12)
    for colour, depth in (WHITE, width + width // 2), (SCREEN.guess, width):
        cell[:depth] = cell[-depth:] = cell[:, :depth] = cell[:, -depth:] = _INDEX[colour]


@functools.cache
def _rgb_lines(scale: int) -> Pixels:
    """Each line of pixels of each tile."""
    return PALETTE.take(_draw_tiles(scale), axis=0).reshape(-1, 3 * scale)


@functools.lru_cache(8)
def _draw_tiles(scale: int) -> Pixels:
    """The picture of every tile, in the order of `tiling.NAMES`."""
    tiles = np.full((len(tiling.NAMES), scale, scale), _INDEX[SCREEN.open], np.uint8)
    tiles[tiling.EXPLODED] = _INDEX[SCREEN.exploded]
    for tile in tiling.HIDDEN, tiling.FLAG, tiling.WRONG_FLAG, tiling.MINE:
        _bevel(tiles[tile], SCREEN.hidden, SCREEN.hidden_shade)
    for tile in tiling.CLEARED_MINE, tiling.CLEARED_FLAG:
        _bevel(tiles[tile], SCREEN.cleared, SCREEN.cleared_shade)
    if scale >= _LEGIBLE_TILE:
        tiles[:, -1, :] = tiles[:, :, -1] = _INDEX[SCREEN.grid]

    for count, colour in enumerate(SCREEN.numbers, 1):
        _stamp(tiles[count], _FONT[str(count)], colour)
    for tile in tiling.MINE, tiling.EXPLODED, tiling.CLEARED_MINE:
        _stamp(tiles[tile], _MINE, SCREEN.mine)
    for tile in tiling.FLAG, tiling.CLEARED_FLAG:
        _stamp(tiles[tile], _POLE, SCREEN.mine)
        _stamp(tiles[tile], _PENNANT, SCREEN.flag)
    _stamp(tiles[tiling.WRONG_FLAG], _POLE | _PENNANT, SCREEN.hidden_shade)
    _stamp(tiles[tiling.WRONG_FLAG], _CROSS, SCREEN.mine)
    return tiles


def _bevel(tile: Pixels, face: str, shade: str) -> None:
    tile[:] = _INDEX[face]
    if len(tile) >= _LEGIBLE_TILE:
        tile[-2, :] = tile[:, -2] = _INDEX[shade]
        tile[0, :] = tile[:, 0] = _INDEX[SCREEN.hidden_light]


def _stamp(tile: Pixels, glyph: NDArray[np.bool_], colour: str) -> None:
    """Draws the glyph as large as fits, or if there is no room, fills the tile with its colour."""
    if zoom := len(tile) // _LEGIBLE_TILE:
        _centre(tile, glyph.repeat(zoom, 0).repeat(zoom, 1), colour)
    else:
        tile[:] = _INDEX[colour]


def _centre(tile: Pixels, glyph: NDArray[np.bool_], colour: str) -> None:
    top, left = ((len(tile) - 1 - side) // 2 for side in glyph.shape)
    tile[top : top + glyph.shape[0], left : left + glyph.shape[1]][glyph] = _INDEX[colour]

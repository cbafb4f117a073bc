"""A board as an RGB image, drawn with numpy alone."""

import functools

import numpy as np
from numpy.typing import NDArray

from .._core import Minefield
from . import _theme as theme

Image = NDArray[np.uint8]

_TILE = 24
_LONGEST_SIDE = 4096
# The smallest tile that has room for a glyph and its border.
_LEGIBLE_TILE = 10

# Tiles 0 to 8 are the numbers. The hidden tile comes last, where a count of -1 finds it.
_FLAGGED, _EXPLODED, _HIDDEN = 9, 10, 11

_DIGITS = """
..#.. .###. ####. ...#. ##### ..##. ##### .###.
.##.. #...# ....# ..##. #.... .#... ....# #...#
..#.. ....# ....# .#.#. ####. #.... ...#. #...#
..#.. ..##. .###. #..#. ....# ####. ...#. .###.
..#.. .#... ....# ##### ....# #...# ..#.. #...#
..#.. #.... ....# ...#. #...# #...# ..#.. #...#
.###. ##### ####. ...#. .###. .###. ..#.. .###.
"""
_MINE_POLE_AND_PENNANT = """
...#... #...... .##....
.#####. #...... .####..
.#.###. #...... .######
####### #...... .####..
.#####. #...... .##....
.#####. #...... .......
...#... #...... .......
"""


def pixels(field: Minefield) -> Image:
    """What the player sees, as `(height, width, 3)`. A huge board gets smaller tiles."""
    size = min(_TILE, _LONGEST_SIDE // max(field.shape))
    kinds = np.where(field.flagged, np.int8(_FLAGGED), field.counts)
    if field.exploded is not None:
        kinds[field.exploded] = _EXPLODED
    image: Image = _tiles(size)[kinds].swapaxes(1, 2)
    return image.reshape(field.rows * size, field.cols * size, 3)


def _draw_tiles(size: int) -> Image:
    tiles = np.empty((_HIDDEN + 1, size, size, 3), np.uint8)
    tiles[:] = _rgb(theme.OPEN)
    tiles[[_FLAGGED, _HIDDEN]] = _rgb(theme.HIDDEN)
    tiles[_EXPLODED] = _rgb(theme.EXPLODED)
    if size >= _LEGIBLE_TILE:
        for raised in tiles[_FLAGGED], tiles[_HIDDEN]:
            raised[-2, :] = raised[:, -2] = _rgb(theme.HIDDEN_SHADE)
            raised[0, :] = raised[:, 0] = _rgb(theme.HIDDEN_LIGHT)
        tiles[:, -1, :] = tiles[:, :, -1] = _rgb(theme.GRID)

    mine, pole, pennant = _glyphs(_MINE_POLE_AND_PENNANT)
    for tile, digit, colour in zip(tiles[1:9], _glyphs(_DIGITS), theme.NUMBERS, strict=True):
        _stamp(tile, digit, colour)
    _stamp(tiles[_EXPLODED], mine, theme.MINE)
    _stamp(tiles[_FLAGGED], pole, theme.MINE)
    _stamp(tiles[_FLAGGED], pennant, theme.FLAG)
    return tiles


_tiles = functools.cache(_draw_tiles)


def _glyphs(art: str) -> NDArray[np.bool_]:
    lines = [[list(part) for part in line.split()] for line in art.strip().splitlines()]
    inked: NDArray[np.bool_] = np.array(lines).swapaxes(0, 1) == "#"
    return inked


def _stamp(tile: Image, glyph: NDArray[np.bool_], colour: str) -> None:
    """Draws the glyph in the middle, or if there is no room, fills the tile with its colour."""
    scale = len(tile) // _LEGIBLE_TILE
    if scale == 0:
        tile[:] = _rgb(colour)
        return
    glyph = glyph.repeat(scale, 0).repeat(scale, 1)
    top, left = ((len(tile) - 1 - side) // 2 for side in glyph.shape)
    tile[top : top + glyph.shape[0], left : left + glyph.shape[1]][glyph] = _rgb(colour)


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour.removeprefix("#")))

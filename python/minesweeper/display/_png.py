"""Turns one of our SVG pictures into a PNG. resvg does the drawing."""

import io
import struct
import tempfile
from pathlib import Path

import resvg_py
from PIL import ImageFont, PngImagePlugin

# An SVG has 96 units to an inch, and each unit becomes this many pixels.
_ZOOM = 3
_PIXELS_PER_METRE = round(96 * _ZOOM / 0.0254)
# Every PNG starts with a signature and a header, which take this many bytes.
_HEADER = 33


def png(markup: str) -> bytes:
    # resvg leaves out any text for which it has no font, and a server may have no fonts at all.
    # So the font that comes inside Pillow stands for "sans-serif". resvg takes it only as a file.
    font = ImageFont.load_default(10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        font_file = Path(folder, "font.ttf")
        font_file.write_bytes(font.font_bytes)
        drawn = resvg_py.svg_to_bytes(
            markup, zoom=_ZOOM, font_files=[str(font_file)], sans_serif_family=font.getname()[0]
        )
    # resvg records no resolution, which a document needs to give the picture its size on paper.
    file = io.BytesIO()
    PngImagePlugin.putchunk(file, b"pHYs", struct.pack(">IIB", *[_PIXELS_PER_METRE] * 2, 1))
    return drawn[:_HEADER] + file.getvalue() + drawn[_HEADER:]

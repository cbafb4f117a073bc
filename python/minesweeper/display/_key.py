"""The strip under each frame of an animation, which says what the frame's colours mean."""

import numpy as np

from . import _heat
from ._pixels import CAPTION_SHADES, Pixels, draw_ring

# The strip is at least this many times as wide as its font is high, so that its words fit.
_WIDTH_IN_EMS = 10
_SMALLEST_FONT = 10
_BACKGROUND = CAPTION_SHADES[0]


class Key:
    """The key for a board of `board_width` pixels. It is drawn in indices of the palette."""

    def __init__(self, board_width: int, scale: int, has_heat: bool) -> None:
        self._em = max(_SMALLEST_FONT, min(scale // 2, board_width // _WIDTH_IN_EMS))
        self._gap = self._em // 2
        self._line = self._em + self._gap
        self.width = max(board_width, _WIDTH_IN_EMS * self._em)
        self.height = self._gap + self._line * (3 if has_heat else 1)

    def centred(self, board: Pixels) -> Pixels:
        """The board, with margins if it is narrower than the key."""
        if not (spare := self.width - board.shape[1]):
            return board
        margins = (0, 0), (spare // 2, spare - spare // 2)
        return np.pad(board, margins, constant_values=_BACKGROUND)

    def draw(self, scale_labels: tuple[str, str, str] | None, ending: str | None) -> Pixels:
        """Explains the ring or gives the game's `ending`, and under that, explains the heat scale.

        `scale_labels` are the scale's title, and the values at its low and high ends.
        """
        strip = np.full((self.height, self.width), _BACKGROUND, np.uint8)
        em, gap = self._em, self._gap
        if ending is None:
            draw_ring(strip[gap : gap + em, gap : gap + em])
        self._write(strip, 0, gap if ending else 2 * gap + em, ending or "Next move")
        if scale_labels:
            title, low, high = scale_labels
            self._write(strip, 1, gap, title)
            left = self._write(strip, 2, gap, low) + gap
            length = max(0, min(8 * em, self.width - left - 4 * em))
            top = gap + 2 * self._line
            # A step of the heat scale is its own index in the palette.
            strip[top : top + em, left : left + length] = np.linspace(0, _heat.STEPS - 1, length)
            self._write(strip, 2, left + length + gap, high)
        return strip

    def _write(self, strip: Pixels, line: int, left: int, text: str) -> int:
        """Writes on one of the strip's lines, and returns the column at which the text ends."""
        from PIL import Image, ImageDraw, ImageFont

        font, layer = ImageFont.load_default(self._em), Image.new("L", (self.width, self.height))
        middle = self._gap + line * self._line + self._em // 2
        ImageDraw.Draw(layer).text((left, middle), text, 255, font, anchor="lm")
        ink = np.asarray(layer)
        strip[ink > 0] = _BACKGROUND + ink[ink > 0] // (256 // len(CAPTION_SHADES))
        return left + round(font.getlength(text))

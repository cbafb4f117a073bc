"""Paints one of our own SVG pictures with Pillow, so that a PNG has the same art and layout."""

import functools
import io
import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from PIL import Image, ImageColor, ImageDraw, ImageFont

from ._art import SIZE

# Pixels to each of the picture's units, of which there are 96 to an inch.
_ZOOM = 3
# Pillow does not smooth the edges of shapes, so art is painted this much larger, and reduced.
_OVERSAMPLING = 4

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_INHERITED = "fill", "font-size", "text-anchor"

_font = functools.cache(ImageFont.load_default)


class _Axes(NamedTuple):
    """Where a group's origin lies in the image, and how many pixels make its unit."""

    left: float
    top: float
    zoom: float

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.zoom, self.top + y * self.zoom

    def box(self, x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        """Pillow's boxes include their last pixel."""
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return round(left), round(top), round(right) - 1, round(bottom) - 1

    def disc(self, x: float, y: float, radius: float) -> tuple[int, int, int, int]:
        return self.box(x - radius, y - radius, 2 * radius, 2 * radius)


def png(markup: str) -> bytes:
    root = fromstring(markup)
    _title, definitions, *body = root
    art = {f"#{group.get('id')}": _piece_of_art(group) for group in definitions}
    width, height = (int(root.attrib[side]) * _ZOOM for side in ("width", "height"))
    image = Image.new("RGBA", (width, height))
    for element in body:
        _paint(image, element, _Axes(0, 0, _ZOOM), {}, art)
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(96 * _ZOOM,) * 2)
    return file.getvalue()


def _piece_of_art(group: Element) -> Image.Image:
    zoom = _ZOOM * _OVERSAMPLING
    image = Image.new("RGBA", (SIZE * zoom,) * 2)
    _paint(image, group, _Axes(0, 0, zoom), {}, {})
    return image.reduce(_OVERSAMPLING)


def _paint(
    image: Image.Image,
    element: Element,
    axes: _Axes,
    inherited: Mapping[str, str],
    art: Mapping[str, Image.Image],
) -> None:
    style = {**inherited, **element.attrib}

    def number(name: str, default: float = 0) -> float:
        return float(style.get(name, default))

    pen, x, y = ImageDraw.Draw(image), number("x"), number("y")
    stroke, thickness = style.get("stroke"), number("stroke-width")
    fill = None
    if style.get("fill", "none") != "none":
        fill = (*ImageColor.getrgb(style["fill"]), round(255 * number("fill-opacity", 1)))

    match element.tag.rpartition("}")[2]:
        case "g":
            # Always translate(x y), and sometimes scale(factor) after it.
            x, y, *factor = map(float, re.findall(r"[\d.]+", style.get("transform", "0 0")))
            inner = _Axes(*axes.point(x, y), axes.zoom * (factor[0] if factor else 1))
            passed_on = {name: style[name] for name in _INHERITED if name in style}
            for child in element:
                _paint(image, child, inner, passed_on, art)
        case "use":
            image.alpha_composite(art[style["href"]], axes.box(x, y, SIZE, SIZE)[:2])
        case "rect":
            # A stroke straddles the edge in SVG, and lies inside it in Pillow.
            half = thickness / 2
            box = axes.box(
                x - half, y - half, number("width") + 2 * half, number("height") + 2 * half
            )
            radius = round((number("rx") + half) * axes.zoom)
            pen.rounded_rectangle(box, radius, fill, stroke, round(thickness * axes.zoom))
        case "circle":
            pen.ellipse(axes.disc(number("cx"), number("cy"), number("r")), fill)
        case "path":
            for run in style["d"].split("M")[1:]:
                values = [float(value) for value in run.split()]
                points = list(zip(values[::2], values[1::2], strict=True))
                corners = [axes.point(*point) for point in points]
                if fill:
                    pen.polygon(corners, fill)
                pen.line(corners, stroke, round(thickness * axes.zoom))
                for point in points:
                    pen.ellipse(axes.disc(*point, thickness / 2), stroke)
        case "text":
            size = number("font-size") * axes.zoom
            anchor = _ANCHORS[style.get("text-anchor", "start")]
            # Pillow's own font has one weight, which an outline makes bold.
            bold = round(size / 30) if "font-weight" in style else 0
            text = element.text or ""
            pen.text(axes.point(x, y), text, fill, _font(size), anchor, stroke_width=bold)
        case other:
            raise ValueError(f"cannot paint <{other}>")

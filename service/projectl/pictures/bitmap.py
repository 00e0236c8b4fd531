"""A scene as pixels, drawn with Pillow."""

import io
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from .fonts import drawable
from .scene import Blocks, Group, Scene, Shape, Strokes, Text

# Pillow draws shapes with hard edges, so a group is drawn larger and then reduced.
_OVERSAMPLING = 3
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def scene_to_png(scene: Scene, scale: float) -> bytes:
    file = io.BytesIO()
    scene_to_image(scene, scale).save(file, "PNG", compress_level=3)
    return file.getvalue()


def scene_to_image(scene: Scene, scale: float = 1) -> Image.Image:
    image = Image.new("RGB", (round(scene.width * scale), round(scene.height * scale)), scene.background)
    pen = ImageDraw.Draw(image)
    for item in scene.items:
        if isinstance(item, Text):
            _draw(pen, item, 0, 0, scale)
        else:
            tile = _tile(item.at(0, 0, item.scale * scale))
            image.paste(tile, (round(item.x * scale), round(item.y * scale)), tile)
    return image


@lru_cache(maxsize=256)
def _tile(group: Group) -> Image.Image:
    width, height = (ceil(side * group.scale) * _OVERSAMPLING for side in (group.width, group.height))
    large = Image.new("RGBA", (width, height))
    _draw(ImageDraw.Draw(large), group, 0, 0, _OVERSAMPLING)
    return large.reduce(_OVERSAMPLING)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, left: float, top: float, unit: float) -> None:
    """Draw a shape whose origin is at the pixel `left`, `top`, with `unit` pixels to each of its units."""
    match shape:
        case Group(x, y, scale, _, _, shapes):
            for part in shapes:
                _draw(pen, part, left + x * unit, top + y * unit, unit * scale)
        case Blocks(boxes, radius, color):
            for x, y, wide, high in boxes:
                x0, y0 = round(left + x * unit), round(top + y * unit)
                x1, y1 = round(left + (x + wide) * unit) - 1, round(top + (y + high) * unit) - 1
                if (room := min(x1 - x0, y1 - y0)) >= 0:
                    pen.rounded_rectangle((x0, y0, x1, y1), max(0, min(round(radius * unit), room // 2 - 1)), color)
        case Strokes(lines, width, color):
            reach = max(width * unit - 1, 0) / 2
            for line in lines:
                points = [(left + x * unit, top + y * unit) for x, y in line]
                if len(points) > 1:
                    pen.line(points, color, max(1, round(width * unit)))
                for x, y in points:
                    pen.ellipse((x - reach, y - reach, x + reach, y + reach), color)
        case Text(x, y, text, size, color, bold, anchor, fallback):
            text, font = drawable(text, fallback, size * unit, bold)
            pen.text((left + x * unit, top + y * unit), text, color, font, _ANCHORS[anchor])

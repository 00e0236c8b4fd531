"""A scene as SVG. It has no ids, styles or links, so any number of pictures can share a page."""

from html import escape

from .scene import Blocks, Group, Scene, Shape, Strokes, Text


def scene_to_svg(scene: Scene) -> str:
    width, height = scene.width, scene.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'role="img" font-family="Inter, system-ui, sans-serif" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(scene.title, quote=False)}</title>",
        *([f"<desc>{escape(scene.description, quote=False)}</desc>"] if scene.description else []),
        f'<rect width="{width}" height="{height}" fill="{scene.background}"/>',
        *map(_element, scene.items),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _element(shape: Shape) -> str:
    match shape:
        case Group(x, y, scale, _, _, shapes):
            return f'<g transform="translate({_n(x, y)}) scale({_n(scale)})">{"".join(map(_element, shapes))}</g>'
        case Blocks(boxes, radius, color):
            # A round join on a smaller rectangle rounds the corners, so that one path holds them all.
            inner = [(x + radius, y + radius, wide - 2 * radius, high - 2 * radius) for x, y, wide, high in boxes]
            path = "".join(f"M{_n(x, y)}h{_n(wide)}v{_n(high)}H{_n(x)}z" for x, y, wide, high in inner)
            return f'<path d="{path}" fill="{color}" stroke="{color}" stroke-width="{_n(2 * radius)}"/>'
        case Strokes(lines, width, color):
            path = "".join(f"M{' '.join(_n(*point) for point in line)}h0" for line in lines)
            return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{_n(width)}"/>'
        case Text(x, y, text, size, color, bold, anchor):
            look = ' font-weight="700"' * bold + f' text-anchor="{anchor}"' * (anchor != "start")
            place = f'x="{_n(x)}" y="{_n(y)}" font-size="{_n(size)}"'
            return f'<text {place} fill="{color}"{look}>{escape(text, quote=False)}</text>'


def _n(*numbers: float) -> str:
    return " ".join(f"{round(number, 3):g}" for number in numbers)

"""Pictures of a position and of a game, in the look of the browser client.

One layout makes a scene of simple shapes, from which both the SVG and the bitmaps are drawn. Pillow is imported only
when a bitmap is asked for.
"""

from collections.abc import Iterator, Mapping

from ..engine import State, View
from ..engine.lowlevel import checked_view
from ..records import Replay
from .frames import MAX_GIF_BYTES, MAX_GIF_FRAMES, caption
from .layout import position_scene
from .scene import Scene
from .sheet import sheet_scene
from .vector import scene_to_svg

MAX_SCALE = 4

Position = View | Mapping[str, object] | State


def svg(view: Position, caption: str = "") -> str:
    """A public view, the API's Game or a State, with a `caption` below it."""
    return scene_to_svg(_scene(view, caption))


def png(view: Position, caption: str = "", scale: float = 1) -> bytes:
    """The same picture as `svg`, 920 pixels wide at `scale` 1."""
    from .bitmap import scene_to_png

    if not 1 / MAX_SCALE <= scale <= MAX_SCALE:
        raise ValueError(f"The scale goes from {1 / MAX_SCALE} to {MAX_SCALE}, not {scale}.")
    return scene_to_png(_scene(view, caption), scale)


def gif(replay: Replay, last_ply: int | None = None) -> bytes:
    """An animation of a game, up to its `last_ply` or its end."""
    return b"".join(gif_chunks(replay, last_ply))


def gif_chunks(replay: Replay, last_ply: int | None = None) -> Iterator[bytes]:
    """The bytes of `gif`, in parts that each take one frame's work, so that a server can do other things between."""
    from .animation import encode_gif

    return encode_gif(replay, last_ply)


def card_sheet() -> str:
    """An SVG of every card with its id, and of the pieces and cells with their names."""
    return scene_to_svg(sheet_scene())


def _scene(view: Position, caption: str) -> Scene:
    if isinstance(view, Replay):
        raise TypeError("A picture shows one position. For a Replay, give replay.view(ply).")
    return position_scene(checked_view(view), caption)


__all__ = ["MAX_GIF_BYTES", "MAX_GIF_FRAMES", "caption", "card_sheet", "gif", "gif_chunks", "png", "svg"]

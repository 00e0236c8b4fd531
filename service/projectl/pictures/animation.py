"""A game as a GIF, encoded one frame at a time. A frame holds only the pixels that changed."""

from collections.abc import Iterator
from functools import cache

from PIL import GifImagePlugin, Image, ImageChops

from ..records import Replay
from . import theme
from .bitmap import scene_to_image
from .frames import MAX_GIF_BYTES, caption, plies_to_show
from .layout import position_scene

_CAPTION_LINES = 3
_MILLISECONDS, _WITH_A_COMMENT, _AT_THE_END = 800, 3000, 5000
_UNCHANGED = 255
_KEEP_THE_LAST_FRAME = 1
_TRAILER = b";"


def encode_gif(replay: Replay, last_ply: int | None) -> Iterator[bytes]:
    last_ply = len(replay.steps) if last_ply is None else last_ply
    replay.at(last_ply)  # It raises for a ply that the game lacks.
    shown = _frame(replay, 0)
    header = b"".join(GifImagePlugin.getheader(shown.copy(), info={"loop": 0, "optimize": False})[0])
    # A code of 12 bits for every pixel is more than any frame takes.
    largest_frame = 2 * shown.width * shown.height
    chunk = header + _encoded(shown, (0, 0), _duration(replay, 0, last_ply))
    size = len(chunk)
    yield chunk
    for ply in plies_to_show(replay, last_ply)[1:]:
        if ply == last_ply or size + 2 * largest_frame < MAX_GIF_BYTES:
            frame = _frame(replay, ply)
            chunk = _encoded(*_changes(shown, frame), _duration(replay, ply, last_ply))
            shown, size = frame, size + len(chunk)
            yield chunk
    yield _TRAILER


def _frame(replay: Replay, ply: int) -> Image.Image:
    scene = position_scene(replay.view(ply), caption(replay, ply), _CAPTION_LINES)
    return scene_to_image(scene).quantize(palette=_palette(), dither=Image.Dither.NONE)


def _duration(replay: Replay, ply: int, last_ply: int) -> int:
    return _AT_THE_END if ply == last_ply else _WITH_A_COMMENT if ply in replay.comments else _MILLISECONDS


def _changes(shown: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part of the frame that differs, and its offset."""
    difference = ImageChops.difference(shown, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = frame.crop(box)
    distances = Image.frombytes("L", part.size, difference.crop(box).tobytes())
    part.paste(_UNCHANGED, mask=distances.point([255] + [0] * 255, "1"))
    return part, (box[0], box[1])


def _encoded(image: Image.Image, offset: tuple[int, int], milliseconds: int) -> bytes:
    options = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": _KEEP_THE_LAST_FRAME}
    return b"".join(GifImagePlugin.getdata(image, offset, **options))


@cache
def _palette() -> Image.Image:
    """One palette for all frames, so that nothing flickers: the theme's colours, and the blends along their edges."""
    sunk_felt = theme.darker(theme.FELT, 0.15)
    edges = [(theme.PAGE, theme.INK), (theme.PANEL, theme.MUTED), (theme.PANEL, theme.SUNK), (theme.LINE, theme.PAGE)]
    edges += [(theme.FELT, theme.ON_FELT), (theme.GOLD, theme.INK), (sunk_felt, theme.FELT)]
    for card in theme.CARD_STOCKS.values():
        edges += [(card.stock, card.print), (card.edge, card.stock), (card.well, theme.darker(card.well, 0.3))]
        edges += [(card.hollow, card.stud)]
    colors = [theme.mixed(one, other, step / 6) for one, other in edges for step in range(7)]
    for seat in theme.SEATS:
        colors += [theme.mixed(seat, theme.PANEL, share) for share in (0, 0.35, 0.7)]
    for face, side in theme.PIECES.values():
        colors += [face, side, *(theme.darker(face, share) for share in (0.11, 0.22, 0.33, 0.44))]
        colors += [theme.mixed(side, ground, 0.5) for ground in (theme.PANEL, sunk_felt, theme.INK)]
    # The last index means "unchanged". It repeats the first colour, so that no pixel is ever given to it.
    colors = list(dict.fromkeys(colors))
    colors += colors[:1] * (_UNCHANGED + 1 - len(colors))
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex("".join(color[1:] for color in colors)))
    return palette

"""Finding a font that can draw a text, among those that the machine has."""

import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

# Regular and bold files, best first. Pillow looks for them in the system's font folders.
_FAMILIES = (
    ("Inter-Regular.otf", "Inter-Bold.otf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    ("Arial Unicode.ttf", "Arial Unicode.ttf"),
    ("msyh.ttc", "msyhbd.ttc"),
)
_PROBE_SIZE = 16
_IN_NO_FONT = "\U0010fffe"


def drawable(text: str, fallback: str, size: float, bold: bool) -> tuple[str, Font]:
    """The text as well as it can be drawn, and the font for it.

    A letter that the font lacks loses its accent. If most characters are still lacking, the `fallback` is drawn.
    """
    path = _best_font(text, bold)
    text = "".join(char if _can_draw(path, char) else unicodedata.normalize("NFKD", char)[0] for char in text)
    if fallback and 2 * sum(not _can_draw(path, char) for char in text) > len(text):
        return drawable(fallback, "", size, bold)
    return text, _load(path, size)


def _best_font(text: str, bold: bool) -> str | None:
    lacking = {}
    for path in _installed(bold):
        lacking[path] = sum(not _can_draw(path, char) for char in set(text))
        if not lacking[path]:
            break
    return min(lacking, key=lacking.__getitem__)


@cache
def _installed(bold: bool) -> tuple[str | None, ...]:
    """The paths of the fonts. None is Pillow's own, which has little more than ASCII but is always there."""
    paths = []
    for family in _FAMILIES:
        try:
            paths.append(str(ImageFont.truetype(family[bold]).path))
        except OSError:
            continue
    return (*paths, None)


@lru_cache(maxsize=64)
def _load(path: str | None, size: float) -> Font:
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    if not isinstance(font, Font):
        raise RuntimeError("This Pillow was built without FreeType, so it cannot draw text. Install its wheel.")
    return font


@lru_cache(maxsize=4096)
def _can_draw(path: str | None, char: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    font = _load(path, _PROBE_SIZE)
    return char == " " or bytes(font.getmask(char)) != bytes(font.getmask(_IN_NO_FONT))

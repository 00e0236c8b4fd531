"""A game server for Project L. The rules alone are in `projectl.engine`."""

from . import notebook

__version__ = "1.2.0"


def _draw(position: object) -> str:
    from .pictures import svg  # Only now, so that importing the engine needs only the standard library.

    return svg(position)  # type: ignore[arg-type]


notebook.draw = _draw

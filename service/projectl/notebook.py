"""How a notebook shows a `State` or a `Replay`.

`pictures` builds on those two, so they cannot import it. The package's `__init__`, above all three, sets `draw`.
"""

from collections.abc import Callable

draw: Callable[[object], str]
"""The SVG of a position or of its view."""

"""What `render` gives in each mode."""

import numpy as np

from ..engine import draw_position, public_view
from ..pictures.bitmap import scene_to_image
from ..pictures.layout import position_scene
from ..sim.tables import Table
from .history import History

RENDER_MODES = ("ansi", "human", "rgb_array")
RENDER_FPS = 2

# A video needs frames of one size, and its usual codec an even height, which two lines give.
_CAPTION_LINES = 2


def rendered(history: History, mode: str | None) -> Table | str | None:
    """The position after the last whole action, and the steps since. The mode `human` prints it."""
    view, steps = public_view(history.state), history.steps_under_way
    caption = f"Steps of the action under way: {steps}" if steps else ""
    if mode == "rgb_array":
        return np.array(scene_to_image(position_scene(view, caption, _CAPTION_LINES)))
    text = f"{draw_position(view)}\n\n{caption}" if caption else draw_position(view)
    if mode != "human":
        return text
    print(text)
    return None

"""What the search gives, as JSON."""

from typing import Annotated, TypedDict

from ..engine import ActionJson


class Evaluation(TypedDict):
    margin: float
    """The seat's expected final score, less the best rival's. Winning the tie-break counts as half a point."""
    win_chance: float
    """From 0 to 1, if all play on like `champion`. A shared win counts in part."""


class Line(TypedDict):
    """One way to play the rest of a turn. It stops early at an action that turns up unseen cards."""

    actions: Annotated[list[ActionJson], "In order."]
    margin: Annotated[float, "The seat's expected final score, less the best rival's."]
    win_chance: Annotated[float, "From 0 to 1."]

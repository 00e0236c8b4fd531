"""Actions. The engine reads them; these schemas describe what it takes."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields

from ...engine import SHAPES, Action, Malformed, action_from_json
from ...engine.lowlevel import COLORS, one_of, quoted
from .fields import Choice, RequestSchema, by_name, cells, constant, many, ref, text


def _type(name: str) -> fields.String:
    return constant("Which action this is.", name)


def _rewards() -> fields.Dict:
    description = "For each puzzle that this completes, a substitute for a reward that the reserve lacks."
    return by_name(Choice("A shape.", SHAPES, "ShapeName"), description, required=False)


class Placement(RequestSchema):
    puzzle = text("One of the seat's unfinished puzzles.")
    piece = Choice("The shape to lay.", SHAPES, "ShapeName", required=True)
    cells = cells("The cells that it covers, in any order.")


class Take(RequestSchema):
    type = _type("take")
    puzzle = text("A face-up puzzle.")


class TakeBlind(RequestSchema):
    type = _type("take_blind")
    color = Choice("The deck. Solo has one, and names none.", COLORS, "Color", allow_none=True)


class Recycle(RequestSchema):
    type = _type("recycle")
    color = Choice("The row.", COLORS, "Color", required=True)
    order = many(fields.String(), "The row's puzzles, the first to be drawn first.", required=False, allow_none=True)


class Upgrade(RequestSchema):
    type = _type("upgrade")
    take = Choice("The piece received.", SHAPES, "ShapeName", required=True)
    give = Choice("The piece returned, if any.", SHAPES, "ShapeName", allow_none=True)


class Place(Placement):
    type = _type("place")
    rewards = _rewards()


class Master(RequestSchema):
    type = _type("master")
    placements = many(Placement, "At most one for each unfinished puzzle.")
    rewards = _rewards()


class Pass(RequestSchema):
    type = _type("pass")


class Finish(RequestSchema):
    type = _type("finish")
    placements = many(Placement, "The Finishing Touches, at one point each.", required=False)


class Resign(RequestSchema):
    type = _type("resign")


class Timeout(RequestSchema):
    type = _type("timeout")


POSTED: dict[str, type[Schema]] = {
    "take": Take,
    "take_blind": TakeBlind,
    "recycle": Recycle,
    "upgrade": Upgrade,
    "place": Place,
    "master": Master,
    "pass": Pass,
    "finish": Finish,
}
RECORDED = POSTED | {"resign": Resign, "timeout": Timeout}


class Component(fields.Raw):
    """A field that the document describes by a component of its own."""

    def __init__(self, component: str, **options: Any) -> None:
        super().__init__(**options)
        self.component = component


class PostedAction(fields.Raw):
    def __init__(self) -> None:
        as_text = {"type": "string", "description": "In the notation, like `take W11` or `1 on W11 d3`."}
        super().__init__(metadata={"anyOf": [ref("Action"), as_text]})

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any
    ) -> Action | str:
        if isinstance(value, str):  # Only the position can tell what it means.
            return value
        kind = value.get("type") if isinstance(value, dict) else "take"
        if not isinstance(kind, str) or kind not in POSTED:
            advice = " To resign, POST to the game's /resign." if kind == "resign" else ""
            raise ValidationError({"type": [f"Must be {one_of(POSTED)}, not {quoted(kind)}.{advice}"]})
        try:
            return action_from_json(value)
        except Malformed as fault:
            raise ValidationError({fault.path: [fault.detail]}) from None

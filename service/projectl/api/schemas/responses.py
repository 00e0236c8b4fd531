"""The schemas of responses, derived from the TypedDicts that the use cases return.

A field's description is the text in its `Annotated`, and a schema's is its type's docstring.
"""

from copy import copy
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields

from ...domain.clock import ClockJson
from ...domain.events import Deleted, Event, EventFields, Reset
from ...domain.feed import FEED_EVENT_MEANINGS, FeedEvent
from ...engine import ActionJson, Effect, View
from ...engine.lowlevel import CellsJson, FinishJson, LegalJson, PlacementJson, PlayerView, RulesJson
from ...services.catalog import LimitsJson, stated_limits
from ...services.games.serializers import SeatJson
from ...services.players.queries import PlayerJson
from ...settings import DEFAULT_RATE
from .actions import RECORDED, Component, Finish, Placement
from .clock import Clock
from .fields import CELL_ORDER, Fields, ResponseSchema, about, cell
from .rules import Rules
from .unions import Member, OpenUnion

# Any other schema has its type's name, without `Json` or `View`.
_NAMES: dict[type, str] = {
    SeatJson: "Player",
    PlayerJson: "PlayerProfile",
    View: "View",
    PlayerView: "ViewPlayer",
    LegalJson: "ViewLegalActions",
}

_SCALARS: dict[object, type[fields.Field[Any]]] = {
    str: fields.String,
    int: fields.Integer,
    float: fields.Float,
    bool: fields.Boolean,
}


@cache
def schema_of(shape: type) -> type[Schema]:
    name = _NAMES.get(shape) or shape.__name__.removesuffix("Json").removesuffix("View")
    return type(name, (ResponseSchema,), {"__doc__": shape.__doc__, **_fields_of(shape)})


@cache
def effects() -> OpenUnion:
    description = "One thing that followed from an action. Its fields depend on its type."
    return OpenUnion("Effect", description, {}, _members(get_args(Effect), {}))


@cache
def played_actions() -> OpenUnion:
    """The log leaves out a field that has its default, and the enums are open as in any response."""
    shown = _fields_of(ActionJson)
    members = {}
    for kind, posted in RECORDED.items():
        own = {name: copy(shown[name]) for name in posted().fields if name != "type"}
        for name, field in own.items():
            field.required = posted().fields[name].required or name == "placements"
        members[kind] = Member(f"A `{kind}` that has been played.", own)
    description = "An action in the log: any that can be posted, `resign` or `timeout`. Its fields depend on its type."
    return OpenUnion("PlayedAction", description, {}, members)


@cache
def events() -> OpenUnion:
    common = _stamped_fields(EventFields)
    members = _members([*get_args(Event), Reset, Deleted], common)
    return OpenUnion("Event", str(EventFields.__doc__), common, members)


@cache
def feed_events() -> OpenUnion:
    members = {str(kind): Member(meaning, {}) for kind, meaning in FEED_EVENT_MEANINGS.items()}
    return OpenUnion("FeedEvent", str(FeedEvent.__doc__), _stamped_fields(FeedEvent), members)


@cache
def _limits() -> type[Schema]:
    each = {
        name: fields.Integer(required=True, allow_none=stated_limits(None)[name] is None)
        for name in stated_limits(DEFAULT_RATE)
    }
    description = "The most that the server takes of each. Those of one client are null where they are off."
    return type("Limits", (ResponseSchema,), {"__doc__": description, **each})


def _stamped_fields(shape: type) -> Fields:
    """An event gets its version and time as it is stored, so a client always sees them."""
    found = {name: field for name, field in _fields_of(shape).items() if name != "type"}
    found["version"].required = found["at"].required = True
    return found


def _members(shapes: Any, common: Fields) -> dict[str, Member]:
    return {
        get_args(shape.__annotations__["type"])[0]: Member(
            shape.__doc__, {name: field for name, field in _fields_of(shape).items() if name not in ("type", *common)}
        )
        for shape in shapes
    }


def _fields_of(shape: Any) -> Fields:
    hints = get_type_hints(shape, include_extras=True)
    return {name: _field(hint, required=name in shape.__required_keys__) for name, hint in hints.items()}


def _field(hint: Any, **options: Any) -> fields.Field[Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (NotRequired, Required):
        return _field(arguments[0], **options)
    if origin is Annotated:
        description = f"{arguments[1]} {CELL_ORDER}" if arguments[0] == CellsJson else arguments[1]
        return _field(arguments[0], **options, metadata=about(description))
    if schema := _written_schema(hint):
        return fields.Nested(schema, **options)
    if hint == CellsJson:
        return fields.List(cell(), **options)
    if hint == list[ActionJson]:
        return fields.List(Component("Action"), **options)
    if origin is list:
        return fields.List(_field(arguments[0]), **options)
    if origin is Literal:
        return fields.String(**options)  # Not an enum, because a later release may add values.
    if origin in (Union, UnionType):
        return _union_field(arguments, options)
    if origin:
        return fields.Dict(fields.String(), _field(arguments[1]), **options)
    return _SCALARS[hint](**options) if hint in _SCALARS else fields.Nested(schema_of(hint), **options)


def _union_field(arguments: tuple[Any, ...], options: dict[str, Any]) -> fields.Field[Any]:
    if len(arguments) == 2 and arguments[1] is NoneType:
        return _field(arguments[0], **options, allow_none=True)
    names = {bool: "boolean", int: "integer", str: "string", NoneType: "null"}
    options["metadata"]["type"] = [names[each] for each in arguments]
    return fields.Raw(**options)


def _written_schema(hint: object) -> type[Schema] | None:
    """For the types whose schema says more than the type does."""
    for shape, make in ((Effect, effects), (Event, events), (FeedEvent, feed_events), (ActionJson, played_actions)):
        if hint == shape:
            return make().schema
    if hint == LimitsJson:
        return _limits()
    written: dict[object, type[Schema]] = {
        FinishJson: Finish,
        PlacementJson: Placement,
        RulesJson: Rules,
        ClockJson: Clock,
    }
    return written.get(hint)

"""Actions to and from the JSON of the API and of records. Form is checked here, rules are not."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any, Required, TypedDict, TypeVar, cast, get_args

from .actions import Action, Placement, Rewards
from .cards import COLORS
from .errors import Malformed, one_of, quoted
from .shapes import SHAPES, SIDE, Cells

MAX_LIST = 100
MAX_PUZZLE_ID = 16

_Built = TypeVar("_Built")

_TYPES: dict[str, type[Action]] = {kind.type: kind for kind in get_args(Action)}
_DEFAULTS: dict[type, dict[str, object]] = {
    kind: {field.name: field.default for field in fields(kind) if field.init} for kind in (*_TYPES.values(), Placement)
}

CellsJson = list[list[int]]
"""Each is [row, column], from the top left."""


class PlacementJson(TypedDict):
    puzzle: str
    piece: str
    cells: CellsJson


class ActionJson(TypedDict, total=False):
    """Which fields an action has depends on its `type`, as in the classes of `actions`."""

    type: Required[str]
    puzzle: str
    color: str
    order: list[str]
    take: str
    give: str
    piece: str
    cells: CellsJson
    placements: list[PlacementJson]
    rewards: dict[str, str]


def action_to_json(action: Action) -> ActionJson:
    """The action as the API and records have it."""
    document: dict[str, object] = {"type": action.type}
    for name, default in _DEFAULTS[type(action)].items():
        value = getattr(action, name)
        if value != default or name == "placements":
            document[name] = _WRITERS[name](value) if name in _WRITERS else value
    return cast(ActionJson, document)


def placement_to_json(placement: Placement) -> PlacementJson:
    return {"puzzle": placement.puzzle, "piece": placement.piece, "cells": cells_to_json(placement.cells)}


def cells_to_json(cells: Cells) -> CellsJson:
    return [[row, column] for row, column in cells]


_WRITERS: dict[str, Callable[[Any], object]] = {
    "cells": cells_to_json,
    "order": list,
    "rewards": dict,
    "placements": lambda placements: [placement_to_json(each) for each in placements],
}


def action_from_json(document: object) -> Action:
    """The action that the JSON describes. Raises `Malformed`, with the path of the field at fault."""
    if not isinstance(document, dict):
        raise Malformed("", f"An action is an object with a type, not {quoted(document)}.")
    name = document.get("type")
    if not isinstance(name, str) or name not in _TYPES:
        raise Malformed("type", f"Must be {one_of(_TYPES)}, not {quoted(name)}.")
    return _build(_TYPES[name], {key: value for key, value in document.items() if key != "type"})


def _build(kind: type[_Built], document: dict[str, object]) -> _Built:
    defaults = _DEFAULTS[kind]
    values = {}
    for name, value in document.items():
        if name not in defaults:
            known = f"It takes {', '.join(defaults)}." if defaults else "It takes only its type."
            raise Malformed(str(name)[:40], f"Unknown field. {known}")
        if value is None and defaults[name] is None:
            continue
        try:
            values[name] = _READERS[name](value)
        except Malformed as fault:
            raise fault.under(name) from None
    for name, default in defaults.items():
        if default is MISSING and name not in values:
            raise Malformed(name, "This field is required.")
    return kind(**values)


def _choice(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise Malformed("", f"Must be the string {one_of(choices)}, not {quoted(value)}.")
        return value

    return read


_shape = _choice(SHAPES)


def _puzzle(value: object) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_PUZZLE_ID:
        raise Malformed("", f"Must be the id of a puzzle, like W05, not {quoted(value)}.")
    return value


def _cell(value: object) -> tuple[int, int]:
    if isinstance(value, list | tuple) and len(value) == 2:
        row, column = value
        if type(row) is int and type(column) is int and 0 <= row < SIDE and 0 <= column < SIDE:
            return row, column
    raise Malformed("", f"A cell is [row, column], both whole numbers from 0 to {SIDE - 1}.")


def _placement(value: object) -> Placement:
    if not isinstance(value, dict):
        raise Malformed("", "A placement is an object with puzzle, piece and cells.")
    return _build(Placement, value)


def _rewards(value: object) -> Rewards:
    if not isinstance(value, dict) or len(value) > MAX_LIST:
        raise Malformed("", 'Must be an object from puzzles to shapes, like {"W05": "4T"}.')
    return tuple((_puzzle(puzzle), _shape(shape)) for puzzle, shape in value.items())


def _list_of(read_item: Callable[[object], object]) -> Callable[[object], tuple[object, ...]]:
    def read(value: object) -> tuple[object, ...]:
        if not isinstance(value, list | tuple) or len(value) > MAX_LIST:
            raise Malformed("", f"Must be a list of at most {MAX_LIST} items.")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(read_item(item))
            except Malformed as fault:
                raise fault.under(str(index)) from None
        return tuple(items)

    return read


_READERS: dict[str, Callable[[object], object]] = {
    "puzzle": _puzzle,
    "color": _choice(COLORS),
    "order": _list_of(_puzzle),
    "take": _shape,
    "give": _shape,
    "piece": _shape,
    "cells": _list_of(_cell),
    "rewards": _rewards,
    "placements": _list_of(_placement),
}

"""Objects whose fields depend on their `type`, and of which a later release may add types."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from marshmallow import Schema, fields

from .fields import Fields, KeywordString, ResponseSchema, about, constant, ref, text

# Generated types give the member for unknown types this stand-in. With a plain string, no misspelling would be caught.
_ANY_OTHER = "(other)"


class Member(NamedTuple):
    description: str
    own_fields: Fields


class OpenUnion:
    """The document has a member for each type, such as `ActionEvent`, and one for all others, such as `UnknownEvent`.

    The union also lists every member's fields as optional ones, so that a client can read them without narrowing.
    """

    def __init__(self, name: str, description: str, common: Fields, types: dict[str, Member]) -> None:
        self.name = name
        self._description = description
        self._common = common
        self._types = types

    @cached_property
    def schema(self) -> type[Schema]:
        optional: Fields = {}
        for name in dict.fromkeys(name for _, own in self._types.values() for name in own):
            found = {kind: own[name] for kind, (_, own) in self._types.items() if name in own}
            field = optional[name] = copy(next(iter(found.values())))
            field.required, field.allow_none = False, any(each.allow_none for each in found.values())
            field.metadata = about(f"In {', '.join(f'`{kind}`' for kind in found)}.")
        return self._schema(self.name, self._description, text("Later releases may add types."), optional)

    @cached_property
    def members(self) -> dict[str, type[Schema]]:
        """By type. The one for unknown types comes last, because some clients try them in order."""
        members = {}
        for kind, (description, own) in self._types.items():
            tag = constant("Which one this is.", kind)
            members[kind] = self._schema(kind.title().replace("_", "") + self.name, description, tag, own)
        other = KeywordString("Any other type.", {"not": {"enum": list(self._types)}})
        description = "Of a type that a later release has added. Skip it."
        return members | {_ANY_OTHER: self._schema(f"Unknown{self.name}", description, other, {})}

    def _schema(self, name: str, description: str, tag: fields.Field[Any], own: Fields) -> type[Schema]:
        return type(name, (ResponseSchema,), {"__doc__": description, "type": tag, **self._common, **own})


def one_of_types(members: Mapping[str, type[Schema]]) -> dict[str, object]:
    """The JSON Schema keywords that choose among these schemas by `type`."""
    references = {kind: ref(schema.__name__) for kind, schema in members.items()}
    mapping = {kind: reference["$ref"] for kind, reference in references.items()}
    return {"oneOf": list(references.values()), "discriminator": {"propertyName": "type", "mapping": mapping}}

"""Events and effects as classes: one for the union, with every field, and a subclass for each type.

msgspec's tagged unions refuse a tag that they don't know. So an object is read as the union's class, and then takes the
class of its type.
"""

import ast
import re
from typing import NamedTuple

from .document import Schema, name_of

_SPECIALISE = """
def __post_init__(self) -> None:
    if self.__class__ is {name}:
        self.__class__ = {table}.get(self.type, {unknown})
"""
_ALIAS = """
{table}: dict[str, type[{name}]] = {{{entries}}}

if TYPE_CHECKING:
    Any{name}: TypeAlias = {members}
else:
    Any{name} = {name}
"""
# Declared as `str`, it would stay in the union whatever `type` is compared with.
_UNKNOWN_TAG = "if TYPE_CHECKING:\n    type: Literal[{tag!r}]"


class OpenUnion(NamedTuple):
    name: str
    members: dict[str, str]
    """The names of the classes, by type. The last is for unknown types."""

    @property
    def table(self) -> str:
        return re.sub("(?=[A-Z])", "_", self.name).upper() + "_CLASSES"


def open_unions(schemas: Schema) -> list[OpenUnion]:
    return [
        OpenUnion(name, {tag: name_of({"$ref": path}) for tag, path in schema["discriminator"]["mapping"].items()})
        for name, schema in schemas.items()
        if "discriminator" in schema and "properties" in schema
    ]


def flattened(schemas: Schema) -> Schema:
    """Each union as a plain object, and each member with only the fields that it requires and the union does not."""
    result = dict(schemas)
    for union in open_unions(schemas):
        base = schemas[union.name]
        result[union.name] = {key: value for key, value in base.items() if key not in ("oneOf", "discriminator")}
        for name in union.members.values():
            member = schemas[name]
            own = ["type", *(key for key in member["required"] if key not in base["required"])]
            result[name] = member | {"properties": {key: member["properties"][key] for key in own}, "required": own}
    return result


def add_subclasses(module: ast.Module, unions: list[OpenUnion]) -> None:
    """Rewrites the classes that were generated from `flattened` schemas."""
    names = {union.name for union in unions}
    for node in ast.walk(module):
        if isinstance(node, ast.Name) and node.id in names:
            node.id = f"Any{node.id}"
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    for union in unions:
        *known, (_, unknown) = union.members.items()
        words = {"name": union.name, "table": union.table}
        classes[union.name].body += ast.parse(_SPECIALISE.format(**words, unknown=unknown)).body
        for tag, name in union.members.items():
            member = classes[name]
            declared = _UNKNOWN_TAG.format(tag=tag) if name == unknown else f"type: Literal[{tag!r}]"
            member.bases = [ast.Name(union.name)]
            member.body[1:3] = ast.parse(declared).body  # In place of `type` and its description.
            module.body.remove(member)
            module.body.append(member)
        entries = ", ".join(f"{tag!r}: {name}" for tag, name in known)
        module.body += ast.parse(
            _ALIAS.format(**words, entries=entries, members=" | ".join(union.members.values()))
        ).body

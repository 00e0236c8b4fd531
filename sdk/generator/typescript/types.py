"""`models.d.ts`: the document's schemas as TypeScript's types."""

import json
import textwrap
from collections.abc import Iterable

from ..document import Schema, name_of

_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def write_types(document: Schema, more: Schema) -> str:
    """`more` has schemas that the document does not name."""
    codes: Schema = {
        "ErrorCode": {"description": "Later releases may add codes.", "enum": list(document["x-error-codes"])}
    }
    schemas = document["components"]["schemas"]
    named = {name: _closed(name, schema, schemas) for name, schema in schemas.items()} | codes | more
    return "\n".join(
        comment([schema.get("description", "")]) + _declaration(name, schema) for name, schema in named.items()
    )


def type_of(schema: Schema, prefix: str = "") -> str:
    if "$ref" in schema:
        return prefix + name_of(schema)
    if "const" in schema:
        return json.dumps(schema["const"])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return " | ".join(type_of(each, prefix) for each in choices)
    if isinstance(schema["type"], list):
        return " | ".join(type_of({**schema, "type": kind}, prefix) for kind in schema["type"])
    if schema["type"] == "array":
        item = type_of(schema["items"], prefix)
        return f"({item})[]" if " | " in item else f"{item}[]"
    if schema["type"] == "object":
        return f"{{ [key: string]: {type_of(schema['additionalProperties'], prefix)} }}"
    return _SCALARS[schema["type"]]


def comment(paragraphs: Iterable[str], tags: Iterable[str] = (), indent: str = "") -> str:
    texts = [" ".join(each.split()).replace("*/", "*\\/") for each in paragraphs if each]
    lines = [*"\n\n".join(textwrap.fill(text, 112) for text in texts).splitlines(), *tags]
    if len(lines) <= 1:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return "".join(f"{indent}{line.rstrip()}\n" for line in ["/**", *(f" * {line}" for line in lines), " */"])


def _closed(name: str, schema: Schema, schemas: Schema) -> Schema:
    """The member for unknown types gets its stand-in tag. As a `string`, it would keep its union from narrowing."""
    for union in schemas.values():
        for tag, path in union.get("discriminator", {}).get("mapping", {}).items():
            if name_of({"$ref": path}) == name:
                return schema | {"properties": schema["properties"] | {"type": {"const": tag}}}
    return schema


def _declaration(name: str, schema: Schema) -> str:
    if "properties" not in schema or "oneOf" in schema:
        members = type_of(schema).split(" | ")
        return f"export type {name} =" + "".join(f"\n  | {member}" for member in members) + ";\n"
    fields = []
    for key, field in schema["properties"].items():
        label = (key if key.isidentifier() else json.dumps(key)) + "?" * (key not in schema.get("required", ()))
        fields += [comment([field.get("description", "")], indent="  "), f"  {label}: {type_of(field)};\n"]
    return f"export interface {name} {{\n{''.join(fields)}}}\n"

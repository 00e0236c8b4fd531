"""Enums as schemas of their own. Of an enum that is written in place, generators make a new class at each use."""

from typing import Any


def name_enums(node: Any, schemas: dict[str, Any]) -> None:
    """Moves each enum below `node` that has an `x-enum` name into `schemas`, and leaves a reference to it."""
    if isinstance(node, dict) and (name := node.pop("x-enum", None)):
        values = node.pop("enum")
        enum = {"type": "string", "enum": [value for value in values if value is not None]}
        if schemas.setdefault(name, enum) != enum:
            raise ValueError(f"Two different schemas are named {name}.")
        reference = {"$ref": f"#/components/schemas/{name}"}
        node |= {"anyOf": [reference, {"type": "null"}]} if "null" in node.pop("type") else reference
    elif isinstance(node, dict | list):
        for child in list(node.values() if isinstance(node, dict) else node):
            name_enums(child, schemas)

"""Reading the OpenAPI document."""

from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

DOWNLOADS = ("get_tournament_records", "get_league_records", "get_player_records", "get_my_records")
"""Their methods yield one Record for each line, so they take no `format`."""


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def operations_of(document: Schema) -> Iterator[tuple[str, str, Schema]]:
    """Each with its verb and its path."""
    for path, verbs in document["paths"].items():
        for verb, operation in verbs.items():
            is_download = operation["operationId"] in DOWNLOADS
            kept = [each for each in operation["parameters"] if not (is_download and each["name"] == "format")]
            yield verb, path, operation | {"parameters": kept}


def content_of(operation: Schema) -> Schema:
    """That of its successful response, by media type."""
    content: Schema = operation["responses"][min(operation["responses"])].get("content", {})
    return content


def answer_name(operation: Schema) -> str | None:
    json = content_of(operation).get("application/json")
    return name_of(json["schema"].get("items", json["schema"])) if json else None


def listed_items(operation: Schema, schemas: Schema) -> tuple[str, str] | None:
    """For an operation that pages: the field that holds the items, and the name of their schema."""
    if not any(parameter["name"] == "cursor" for parameter in operation["parameters"]):
        return None
    fields = schemas[str(answer_name(operation))]["properties"]
    ((name, field),) = (each for each in fields.items() if each[1]["type"] == "array")
    return name, name_of(field["items"])


def without_enums(document: Schema) -> Schema:
    """With a plain string for each named enum. A client that checked them would refuse what a newer server allows."""
    schemas = document["components"]["schemas"]
    enums = {name for name, schema in schemas.items() if "enum" in schema}

    def opened(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(opened, node))
        if not isinstance(node, dict):
            return node
        if "$ref" in node and name_of(node) in enums:
            return {"type": "string"} | {key: value for key, value in node.items() if key != "$ref"}
        return {key: opened(value) for key, value in node.items()}

    kept = {name: schema for name, schema in schemas.items() if name not in enums}
    result: Schema = opened(document | {"components": {"schemas": kept}})
    return result

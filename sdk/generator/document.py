"""Reading the OpenAPI document."""

from typing import Any

Schema = dict[str, Any]


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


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

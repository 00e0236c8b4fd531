"""From an operation's parameters and body to the arguments of its method."""

from typing import NamedTuple

from .document import Schema, name_of

HEADER_TEXTS = {
    "If-Match": "A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is raised.",
    "If-None-Match": "A version or revision. If the game is still at it, the answer is None.",
    "Idempotency-Key": "By default a new one, kept over this call's retries.",
}

_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_ETAG_HEADERS = {"If-Match", "If-None-Match"}
# A released program may give these by position.
_ONCE_REQUIRED = {("Join", "name")}
# Elsewhere, null means the same as leaving the field out.
_NULL_HAS_A_MEANING = {("Fork", "turn_seconds"), ("Fork", "clock")}


class Argument(NamedTuple):
    """`place` is path, query, header, body, document (the whole body) or token; `key` is its name there."""

    place: str
    key: str
    annotation: str
    description: str
    default: str | None = "None"
    is_positional: bool = False
    """Though it has a default."""

    @property
    def name(self) -> str:
        return self.key.lower().replace("-", "_")

    @property
    def declaration(self) -> str:
        if self.default is None:
            return f"{self.name}: {self.annotation}"
        unset = " | UnsetType" if self.default == "UNSET" else ""
        return f"{self.name}: {self.annotation.removesuffix(' | None')}{unset} | None = {self.default}"

    @property
    def value(self) -> str:
        if self.key in _ETAG_HEADERS:
            return f"etag({self.name})"
        return f"null_or({self.name})" if self.default == "UNSET" else self.name


def arguments_of(operation: Schema, schemas: Schema, spread: set[str]) -> list[Argument]:
    """The path, the body, the query, the token, the headers. Bodies named in `spread` give one for each field."""
    arguments = [_parameter(parameter) for parameter in operation.get("parameters", [])]
    if body := body_name(operation):
        or_text = " | str" if "text/plain" in operation["requestBody"]["content"] else ""
        whole = Argument("document", body.lower(), f"models.{body} | Mapping[str, Any]{or_text}", "", None)
        arguments += _fields(body, schemas[body]) if body in spread else [whole]
    if operation.get("security"):
        arguments.append(Argument("token", "token", "str", "Sent instead of the client's own token."))
    order = ["path", "document", "body", "query", "token", "header"]
    return sorted(arguments, key=lambda each: (each.default is not None, order.index(each.place)))


def body_name(operation: Schema) -> str | None:
    body = operation.get("requestBody")
    return name_of(body["content"]["application/json"]["schema"]) if body else None


def _parameter(parameter: Schema) -> Argument:
    key, description = parameter["name"], parameter.get("description", "")
    annotation = "int | str" if key in (*_ETAG_HEADERS, "Last-Event-ID") else _annotation(parameter["schema"])
    description = HEADER_TEXTS.get(key) or description
    return Argument(parameter["in"], key, annotation, description, None if parameter.get("required") else "None")


def _fields(body: str, schema: Schema) -> list[Argument]:
    def default(key: str) -> str | None:
        if key in schema.get("required", []):
            return None
        return "UNSET" if (body, key) in _NULL_HAS_A_MEANING else "None"

    return [
        Argument(
            "body", key, _annotation(field), field.get("description", ""), default(key), (body, key) in _ONCE_REQUIRED
        )
        for key, field in schema.get("properties", {}).items()
    ]


def _annotation(schema: Schema) -> str:
    if "$ref" in schema:
        return f"models.{name_of(schema)} | Mapping[str, Any]"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_annotation, choices))
    if isinstance(schema["type"], list):
        return " | ".join(_annotation({**schema, "type": kind}) for kind in schema["type"])
    if schema["type"] == "array":
        return f"Sequence[{_annotation(schema['items'])}]"
    if schema["type"] == "object":
        return f"Mapping[str, {_annotation(schema['additionalProperties'])}]"
    return _SCALARS[schema["type"]]

"""Fields and base classes. Request fields take exactly their JSON type: marshmallow's own would take "yes" or 1.0."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from marshmallow import INCLUDE, RAISE, Schema, ValidationError, fields, validate

from ...domain import limits
from ...engine import Malformed
from ...engine.lowlevel import one_of, quoted
from ...records import MAX_TAGS, check_tags
from ...records.names import MAX_NAME_LENGTH, check_name

CELL_ORDER = "Each is [row, column], from the top left."

Fields = dict[str, fields.Field[Any]]


class RequestSchema(Schema):
    """Sent by clients: an unknown field is refused."""

    error_messages: ClassVar[dict[str, str]] = {"type": "Must be a JSON object."}  # type: ignore[misc]

    class Meta:
        unknown = RAISE

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.error_messages["unknown"] = f"Unknown field. Use {one_of(self.fields or ['none'])}."


class ResponseSchema(Schema):
    """Sent by the server: later releases may add fields."""

    class Meta:
        unknown = INCLUDE

    def __deepcopy__(self, memo: object) -> Self:
        """It never changes. flask-smorest copies it for each error of a route, which would slow every start."""
        return self


def about(description: str, **keywords: object) -> dict[str, object]:
    """A field's metadata, which goes into its JSON Schema."""
    return {"description": description, **keywords}


class StrictInt(fields.Integer):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        message = f"Must be a whole number from {least} to {most}."
        options |= {"validate": validate.Range(least, most, error=message), "error_messages": {"invalid": message}}
        super().__init__(strict=True, metadata=about(description), **options)


class QueryInt(StrictInt):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> int:
        if not re.fullmatch("[0-9]{1,18}", value):
            raise self.make_error("invalid")
        return int(value)


class StrictBool(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(f"Must be true or false, not {quoted(value)}.")
        return value


class QueryBool(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> bool:
        if value.lower() not in ("true", "false"):
            raise ValidationError(f"Must be true or false, not {quoted(value)}.")
        return bool(value.lower() == "true")


class Tags(fields.Dict):
    def __init__(self) -> None:
        description = f"Up to {MAX_TAGS} pairs of short strings, such as an event's name or a date."
        super().__init__(fields.String(), fields.String(), metadata=about(description, maxProperties=MAX_TAGS))

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any
    ) -> dict[str, str]:
        try:
            return check_tags(value, "")
        except Malformed as fault:
            raise ValidationError({fault.path.removeprefix("."): [fault.detail]}) from None


class Choice(fields.String):
    """`enum` names the schema of the choices in the document."""

    def __init__(self, description: str, choices: Iterable[str], enum: str, **options: Any) -> None:
        listed = list(choices)
        message = f"Must be {one_of(listed)}."
        options |= {"validate": validate.OneOf(listed, error=message), "error_messages": {"invalid": message}}
        super().__init__(metadata=about(description, **{"x-enum": enum}), **options)


class KeywordString(fields.String):
    """A required string with JSON Schema keywords that apispec would leave out. It checks none of them."""

    def __init__(self, description: str, keywords: Mapping[str, object]) -> None:
        super().__init__(required=True, metadata=about(description))
        self.keywords = keywords


def constant(description: str, value: str) -> KeywordString:
    return KeywordString(description, {"const": value})


class Name(fields.String):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(metadata=about(description, minLength=1, maxLength=MAX_NAME_LENGTH), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        if complaint := check_name(value):
            raise ValidationError(complaint)
        return str(value)


class Seed(fields.Raw):
    def __init__(self, description: str) -> None:
        either = [{"type": "integer"}, {"type": "string", "maxLength": limits.SEED_LENGTH}, {"type": "null"}]
        super().__init__(allow_none=True, metadata=about(description, anyOf=either))

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> Any:
        if type(value) is int or (isinstance(value, str) and len(value) <= limits.SEED_LENGTH):
            return value
        raise ValidationError(
            f"Must be a whole number of up to 64 bits, or a string of up to {limits.SEED_LENGTH} characters."
        )


class Checked(fields.Nested):
    """Described by a schema, but checked by the engine, where the rule is written once."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> Any:  # type: ignore[override]
        return value


def ref(component: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{component}"}


def text(description: str, **options: Any) -> fields.String:
    return fields.String(**{"required": True, **options}, metadata=about(description))


def count(description: str, **options: Any) -> fields.Integer:
    return fields.Integer(**{"required": True, **options}, metadata=about(description))


def many(item: Any, description: str, **options: Any) -> fields.List[Any]:
    inner = fields.Nested(item) if isinstance(item, type) and issubclass(item, Schema) else item
    return fields.List(inner, **{"required": True, **options}, metadata=about(description))


def by_name(value: Any, description: str, **options: Any) -> fields.Dict:
    return fields.Dict(fields.String(), value, **{"required": True, **options}, metadata=about(description))


def nested(schema: type[Schema], **options: Any) -> fields.Nested:
    return fields.Nested(schema, **{"required": True, **options})


def cell() -> fields.List[Any]:
    return fields.List(fields.Integer(validate=validate.Range(0, 4)), validate=validate.Length(equal=2))


def cells(description: str, **options: Any) -> fields.List[Any]:
    return many(cell(), f"{description} {CELL_ORDER}", **options)

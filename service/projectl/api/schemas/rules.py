"""The options, written from the engine's own table of them."""

from typing import Any

from marshmallow import fields, validate

from ...engine.lowlevel import OPTIONS, Option
from .fields import Choice, RequestSchema, ResponseSchema, about


def _field(name: str, option: Option, resolved: bool) -> fields.Field[Any]:
    options: dict[str, Any] = {"required": resolved, "metadata": about(option.description)}
    if option.type == "boolean":
        return fields.Boolean(**options)
    if option.type == "choice":
        enum = f"{name.title().replace('_', '')}Rule"
        return fields.String(**options) if resolved else Choice(option.description, option.choices, enum)
    bounds = None if resolved else validate.Range(option.minimum, option.maximum)
    return fields.Integer(validate=bounds, allow_none=option.nullable, **options)


Rules = type("Rules", (ResponseSchema,), {name: _field(name, option, True) for name, option in OPTIONS.items()})
RuleChanges = type(
    "RuleChanges", (RequestSchema,), {name: _field(name, option, False) for name, option in OPTIONS.items()}
)

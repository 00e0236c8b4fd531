"""The options, written from the engine's own table of them."""

from typing import Any

from marshmallow import fields, validate

from ...engine.lowlevel import OPTIONS, Option
from .fields import RequestSchema, ResponseSchema, about


def _field(option: Option, resolved: bool) -> fields.Field[Any]:
    options: dict[str, Any] = {"required": resolved, "metadata": about(option.description)}
    if option.type == "boolean":
        return fields.Boolean(**options)
    if option.type == "choice":
        return fields.String(validate=None if resolved else validate.OneOf(option.choices), **options)
    bounds = None if resolved else validate.Range(option.minimum, option.maximum)
    return fields.Integer(validate=bounds, allow_none=option.nullable, **options)


Rules = type("Rules", (ResponseSchema,), {name: _field(option, True) for name, option in OPTIONS.items()})
RuleChanges = type("RuleChanges", (RequestSchema,), {name: _field(option, False) for name, option in OPTIONS.items()})

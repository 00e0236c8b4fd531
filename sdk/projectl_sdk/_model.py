"""What all models share."""

from typing import Any, Self

import msgspec

ABSENT: Any = msgspec.UNSET
"""The default of a field that the server always sends, and that an earlier release did not have."""


class Model(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    """Fields that a newer server adds are ignored."""

    def to_dict(self) -> dict[str, Any]:
        """The model as plain JSON data."""
        document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return document

    @classmethod
    def from_dict(cls, document: object) -> Self:
        return msgspec.convert(document, cls)

"""What the models that are stored as JSON have in common."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Stored:
    unknown: dict[str, object] = field(default_factory=dict)
    """Fields that a later release wrote. They are written back unchanged."""

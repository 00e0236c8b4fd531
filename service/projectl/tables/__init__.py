"""The use cases: create, act, undo, join, clocks, tournaments. No HTTP, and no Redis commands."""

__all__: list[str] = []

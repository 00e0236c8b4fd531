UNREADABLE = (ValueError, KeyError, TypeError, IndexError, AttributeError)


class UnavailableError(Exception):
    """Redis is down, slow, full or read-only. If this ends a write, the write may or may not stand."""


class CorruptDataError(Exception):
    """What Redis holds under one game's or tournament's keys cannot be read."""

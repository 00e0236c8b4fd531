"""A game server for Project L. The rules alone are in `projectl.engine`."""

__version__ = "1.0.0"

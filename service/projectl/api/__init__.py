"""The HTTP API."""

from .app import create_app, drain

__all__ = ["create_app", "drain"]

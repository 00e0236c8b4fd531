"""The pages for people: the browser client and the interactive reference."""

from flask import Flask


def serve_pages(app: Flask) -> None:
    """Add `/` and `/docs`."""

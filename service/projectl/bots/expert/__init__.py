"""The `expert` bot."""

from .bot import ExpertBot

__all__ = ["ExpertBot"]

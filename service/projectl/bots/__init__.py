"""Bots: the class to write one from, the built-in ones, and how to run them."""

from .asking import ask, play_turn
from .base import Bot, Chooser
from .catalog import BUILT_IN
from .loading import BotNotLoaded, load_bot

__all__ = ["BUILT_IN", "Bot", "BotNotLoaded", "Chooser", "ask", "load_bot", "play_turn"]

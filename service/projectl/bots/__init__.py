"""Bots: the class to write one from, the built-in ones, and how to run them."""

from .base import Bot, Chooser
from .catalog import BUILT_IN
from .loader import load_bot
from .runner import ask, play_turn
from .spec import BotNotLoaded

__all__ = ["BUILT_IN", "Bot", "BotNotLoaded", "Chooser", "ask", "load_bot", "play_turn"]

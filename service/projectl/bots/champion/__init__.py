"""The `champion` bot. Importing it needs neither NumPy nor Numba, but making one does."""

from .bot import ChampionBot
from .installation import NotInstalled, is_installed, require_simulator

__all__ = ["ChampionBot", "NotInstalled", "is_installed", "require_simulator"]

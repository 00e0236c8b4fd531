"""The ways to play. A new one is a module with a `Mode`, and an entry here."""

from ..state import Mode
from .line_clear import LineClear
from .solo import Solo
from .turns import Turns

MODES: dict[str, Mode] = {mode.name: mode for mode in (Turns(), Solo(), LineClear())}

MAX_PLAYERS = max(mode.seats[-1] for mode in MODES.values())


def default_mode(players: int) -> Mode:
    """The mode made most narrowly for this number of players."""
    return min((mode for mode in MODES.values() if players in mode.seats), key=lambda mode: len(mode.seats))


__all__ = ["MAX_PLAYERS", "MODES", "Mode", "default_mode"]

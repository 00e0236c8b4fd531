"""Backups, which any Redis, Valkey or cluster can take back, under any prefix.

Redis cannot be read at one moment, so a backup of a running server holds each thing as of another. The games are the
truth. `dump` reads what follows from games before it reads them, so that it can be behind them but never ahead, and
reads what they depend on afterwards. `load` then rebuilds the players' lists, and brings the rest up to the games.
"""

from .dump import dump
from .lines import BadBackup, check
from .load import Loaded, load
from .tables import ScratchError

__all__ = ["BadBackup", "Loaded", "ScratchError", "check", "dump", "load"]

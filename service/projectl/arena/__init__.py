"""Pairing and statistics for matches between bots, shared by the command line and server tournaments."""

from .schedule import MAX_ENTRANTS, Pairing, Schedule, number_names
from .tally import Outcome, Standing, Tally

__all__ = ["MAX_ENTRANTS", "Outcome", "Pairing", "Schedule", "Standing", "Tally", "number_names"]

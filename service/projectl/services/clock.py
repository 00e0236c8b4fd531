"""Deadlines."""

from ..domain.deadlines import from_text
from ..domain.events import Journal, seats_on_the_clock
from ..engine import Timeout, apply, score
from ..records import Step

OUTAGE_SECONDS = 10
"""A deadline that is found later than this passed while the server was down, which is no player's fault."""


def enforce_deadline(journal: Journal) -> bool:
    """Write what follows from a deadline that has passed. False if none has."""
    table = journal.table
    if table.deadline is None or (lateness := journal.now - from_text(table.deadline)) < 0:
        return False
    if lateness > OUTAGE_SECONDS:
        journal.record("deadline_renewed", **journal.clock())
        return True
    # If everyone is late, the last one left wins by forfeit: let that be the seat that was ahead.
    for seat in sorted(seats_on_the_clock(table), key=lambda seat: score(table.state, seat)):
        if not table.state.is_over:
            journal.play([Step(seat, Timeout(), *apply(table.state, seat, Timeout()))])
    return True

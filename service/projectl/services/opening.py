"""Laying a new table, for every way that a game can come to be."""

from collections.abc import Iterable
from typing import Any

from ..domain.events import Journal
from ..domain.game import Position, Seat, Table
from ..engine import State
from ..engine.lowlevel import Deal
from ..records import Step


def lay_table(game_id: str, seats: list[Seat], deal: Deal, first: State, **settings: Any) -> Table:
    # Only face-up cards go into the bots' seed: a game can be repeated, and their moves tell no secret.
    settings.setdefault("bot_seed", " ".join(card or "" for row in first.market.rows for card in row))
    return Table(game_id, seats, deal, Position(first), **settings)


def open_game(table: Table, deal_known: bool, steps: Iterable[Step] = ()) -> Journal:
    journal = Journal(table)
    journal.record("created", deal_known=deal_known)
    if table.status == "active":
        journal.record("started", **journal.clock())
    journal.play(steps)
    return journal

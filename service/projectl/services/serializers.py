"""A table as the API's Game: the public view, plus the fields of the table that anyone may see."""

from typing import Any

from ..domain.game import Table

Game = dict[str, Any]


def show_game(table: Table) -> Game:
    view, status = table.position.view, table.status
    return {
        "id": table.id,
        "version": table.version,
        "ply": table.ply,
        "status": status,
        "visibility": table.visibility,
        "undo": table.undo,
        "undo_request": table.undo_request,
        "turn_seconds": table.turn_seconds,
        "deadline": table.deadline,
        "deal_known": table.deal_known,
        **view,
        "to_act": [] if status == "waiting" else view["to_act"],
        "players": [
            {"seat": player["seat"], "name": seat.name, "bot": seat.bot, "open": seat.open, **player}
            for seat, player in zip(table.seats, view["players"], strict=True)
        ],
    }


def show_page(tables: list[Table | None], status: str | None, next_cursor: str | None) -> dict[str, Any]:
    """A page of a listing, without the games that are gone or have changed status since they were picked."""
    listed = [table for table in tables if table and status in (None, table.status)]
    return {
        "games": [show_game(table) | {"created_at": table.created_at} for table in listed],
        "next_cursor": next_cursor,
    }

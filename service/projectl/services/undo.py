"""Undo, its consent, and redo. The log keeps everything: an undo only says how many actions stand."""

from collections.abc import Callable

from ..domain import limits
from ..domain.deadlines import from_text
from ..domain.events import Journal
from ..domain.game import Position, Table
from ..domain.history import History
from ..engine import Malformed, Refusal, State, unseen_cards
from ..engine.lowlevel import starts_a_turn
from ..store import Store
from .actions import require_started
from .auth import acting_seat
from .call import Call
from .transaction import change


def undo(store: Store, game_id: str, call: Call, to_ply: int | None = None, seat: int | None = None) -> Table:
    """The table has an `undo_request` if others must agree first."""

    def decide(journal: Journal, seat: int) -> None:
        table = journal.table
        _check_open_to_undo(table)
        history = History.of(store, table)
        ply = _target(table, history, seat, to_ply)
        earlier = history.state_at(ply)
        others = _seats_to_ask(table, seat)
        if not others:
            _go_back(journal, seat, ply, earlier, table.deadline)
        elif _harms_nobody(journal, history, seat, ply, earlier):
            _go_back(journal, seat, ply, earlier, _turn_deadline(table, history, ply))
        elif table.undo_request and ply < table.undo_request["to_ply"]:
            # An answer that is on its way must not come to mean more than its sender saw.
            raise Refusal("undo_not_allowed", "A smaller undo is being asked for. Answer or withdraw that one first.")
        else:
            journal.record("undo_requested", seat=seat, to_ply=ply, waiting_for=others)

    return _as_seat(store, game_id, call, seat, decide)


def accept_undo(store: Store, game_id: str, call: Call, to_ply: int | None = None, seat: int | None = None) -> Table:
    def decide(journal: Journal, seat: int) -> None:
        table = journal.table
        asker, ply, waiting_for = _pending(table)
        if to_ply not in (None, ply):
            raise Refusal("no_undo_request", f"The request is now for ply {ply}, not {to_ply}. Look at it again.")
        if seat not in waiting_for:
            raise Refusal("no_undo_request", f"The request does not wait for seat {seat}. Wait for the others.")
        earlier = History.of(store, table).state_at(ply) if waiting_for == [seat] else None
        journal.record("undo_accepted", seat=seat, to_ply=ply)
        if earlier is not None:
            _go_back(journal, asker, ply, earlier, None)

    return _as_seat(store, game_id, call, seat, decide)


def decline_undo(store: Store, game_id: str, call: Call, seat: int | None = None) -> Table:
    """The seat that asked withdraws its request this way."""

    def decide(journal: Journal, seat: int) -> None:
        asker, ply, _ = _pending(journal.table)
        if seat != asker and seat not in _seats_to_ask(journal.table, asker):
            raise Refusal("no_undo_request", f"Seat {seat} has left the game, so the request does not wait for it.")
        journal.record("undo_declined", seat=seat, to_ply=ply)

    return _as_seat(store, game_id, call, seat, decide)


def redo(store: Store, game_id: str, call: Call, seat: int | None = None) -> Table:
    def decide(journal: Journal, seat: int) -> None:
        table = journal.table
        _check_open_to_undo(table)
        if table.redo is None:
            raise Refusal("nothing_to_redo", "Nothing has been undone since the last action or redo.")
        if table.undo == "consent" and seat != table.redo["seat"]:
            raise Refusal("undo_not_allowed", f"Only seat {table.redo['seat']}, which asked for the undo, may redo.")
        history, ply = History.of(store, table), table.redo["ply"]
        # A turn that starts again gets its whole time: a late redo must not use up the next seat's.
        same_turn = not _crosses_a_turn(history, table.ply, ply)
        table.position = Position(history.state_at(ply))
        journal.record("redone", seat=seat, ply=ply, **journal.clock(table.deadline if same_turn else None))
        journal.close_if_over()

    return _as_seat(store, game_id, call, seat, decide)


def _as_seat(store: Store, game_id: str, call: Call, seat: int | None, decide: Callable[[Journal, int], None]) -> Table:
    return change(store, game_id, call, lambda table: acting_seat(table, call, seat), decide).table


def _check_open_to_undo(table: Table) -> None:
    if table.undo == "off":
        raise Refusal("undo_not_allowed", "Undo is off in this game. Fork it to try another line.")
    require_started(table)
    if table.position.is_over and table.undo != "free":
        raise Refusal("game_over", "Only a game with undo: free reopens. Fork this one to play on from a ply.")
    if table.version >= limits.EVENTS_FOR_UNDO:
        raise Refusal(
            "limit_reached", f"Undo and redo stop at {limits.EVENTS_FOR_UNDO} events. Play on, or fork the game."
        )


def _target(table: Table, history: History, seat: int, to_ply: int | None) -> int:
    if to_ply is None:
        to_ply = next((ply for ply in reversed(range(table.ply)) if history.moves[ply].seat == seat), None)
        if to_ply is None:
            raise Refusal("nothing_to_undo", f"Seat {seat} has no action that stands. Name a to_ply to undo others'.")
    if to_ply > table.ply:
        raise Malformed("to_ply", f"The game is at ply {table.ply}. Name an earlier one.")
    if to_ply == table.ply:
        raise Refusal("nothing_to_undo", f"The game already stands at ply {to_ply}.")
    return to_ply


def _seats_to_ask(table: Table, asker: int) -> list[int]:
    if table.undo == "free":
        return []
    players = table.state.players
    return [
        index for index, seat in enumerate(table.seats) if index != asker and not seat.bot and not players[index].out
    ]


def _harms_nobody(journal: Journal, history: History, seat: int, ply: int, earlier: State) -> bool:
    table = journal.table
    undone = history.moves[ply : table.ply]
    deadline = _turn_deadline(table, history, ply)
    return (
        all(move.seat == seat and move.event["action"]["type"] not in ("resign", "timeout") for move in undone)
        and not _reveals(earlier, table.state)
        and (table.turn_seconds is None or (deadline is not None and from_text(deadline) > journal.now))
    )


def _turn_deadline(table: Table, history: History, ply: int) -> str | None:
    """The deadline of the turn that an undo goes back into. Getting a later one would gain time."""
    if table.deadline is not None and not _crosses_a_turn(history, ply, table.ply):
        return table.deadline
    return history.moves[ply].deadline


def _crosses_a_turn(history: History, from_ply: int, to_ply: int) -> bool:
    return any(starts_a_turn(move.event["effects"]) for move in history.moves[from_ply:to_ply])


def _reveals(earlier: State, later: State) -> bool:
    """A finished game shows its whole deal, in its record."""
    return later.is_over or unseen_cards(earlier) != unseen_cards(later)


def _go_back(journal: Journal, seat: int, ply: int, earlier: State, deadline: str | None) -> None:
    table = journal.table
    known = {"deal_known": True} if _reveals(earlier, table.state) and not table.deal_known else {}
    table.position = Position(earlier)
    journal.record("undone", seat=seat, ply=ply, **known, **journal.clock(deadline))


def _pending(table: Table) -> tuple[int, int, list[int]]:
    if table.undo_request is None:
        raise Refusal("no_undo_request", "Nobody is asking for an undo. A request lapses at the next action.")
    return table.undo_request["seat"], table.undo_request["to_ply"], table.undo_request["waiting_for"]

"""Undo, its consent, and redo. The log keeps everything: an undo only says how many actions stand."""

from ...domain import limits
from ...domain.clock import Clock
from ...domain.errors import RequestError
from ...domain.events import Undone
from ...domain.game import Game
from ...domain.history import History
from ...domain.progress import UndoRequest
from ...engine import Malformed, State, unseen_cards
from .transaction import GameTransaction, transactional


@transactional
def undo(transaction: GameTransaction, to_ply: int | None = None, seat: int | None = None) -> None:
    """The game then has an `undo_request` if others must agree first."""
    game, seat = transaction.game, transaction.authorize_seat(seat)
    _require_undo_allowed(game)
    history = transaction.history
    ply = _target_ply(game, history, seat, to_ply)
    earlier = history.state_at(ply)
    others = _seats_to_ask(game, history, seat, ply)
    if others and game.settings.undo == "consent" and (clock := _clock_if_harmless(transaction, seat, ply, earlier)):
        _go_back(transaction, seat, ply, earlier, clock)
    elif not (clock := _clock_after_undo(transaction, ply, earlier, not _keeps_the_turn(game, earlier))):
        raise RequestError("undo_not_allowed", "A seat would have no time left, since an undo gives none back.")
    elif not others:
        _go_back(transaction, seat, ply, earlier, clock)
    elif game.progress.undo_request and ply < game.progress.undo_request["to_ply"]:
        # An answer that is on its way must not come to mean more than its sender saw.
        raise RequestError("undo_not_allowed", "A smaller undo is being asked for. Answer or withdraw that one first.")
    else:
        transaction.record({"type": "undo_requested", "seat": seat, "to_ply": ply, "waiting_for": others})


@transactional
def accept_undo(transaction: GameTransaction, to_ply: int | None = None, seat: int | None = None) -> None:
    seat = transaction.authorize_seat(seat)
    request = _pending_request(transaction.game)
    ply = request["to_ply"]
    if to_ply not in (None, ply):
        raise RequestError("no_undo_request", f"The request is now for ply {ply}, not {to_ply}. Look at it again.")
    if seat not in request["waiting_for"]:
        raise RequestError("no_undo_request", f"The request does not wait for seat {seat}. Wait for the others.")
    if request["waiting_for"] != [seat]:
        transaction.record({"type": "undo_accepted", "seat": seat, "to_ply": ply})
        return
    earlier = transaction.history.state_at(ply)
    if clock := _clock_after_undo(transaction, ply, earlier, is_new_turn=True):
        transaction.record({"type": "undo_accepted", "seat": seat, "to_ply": ply})
        _go_back(transaction, request["seat"], ply, earlier, clock)
    else:  # A bank has run too low since the request was made.
        transaction.record({"type": "undo_declined", "seat": seat, "to_ply": ply})


@transactional
def decline_undo(transaction: GameTransaction, seat: int | None = None) -> None:
    """The seat that asked withdraws its request this way."""
    game, seat = transaction.game, transaction.authorize_seat(seat)
    request = _pending_request(game)
    if seat != request["seat"] and seat not in _seats_to_ask(
        game, transaction.history, request["seat"], request["to_ply"]
    ):
        raise RequestError("no_undo_request", f"Seat {seat} has left the game, so the request does not wait for it.")
    transaction.record({"type": "undo_declined", "seat": seat, "to_ply": request["to_ply"]})


@transactional
def redo(transaction: GameTransaction, seat: int | None = None) -> None:
    game, seat = transaction.game, transaction.authorize_seat(seat)
    _require_undo_allowed(game)
    if game.progress.redo is None:
        raise RequestError("nothing_to_redo", "Nothing has been undone since the last action or redo.")
    if game.settings.undo == "consent" and seat != game.progress.redo["seat"]:
        raise RequestError(
            "undo_not_allowed", f"Only seat {game.progress.redo['seat']}, which asked for the undo, may redo."
        )
    history, ply = transaction.history, game.progress.redo["ply"]
    if game.settings.undo == "consent" and (leavers := _leavers(history, game.ply, ply) - {seat}):
        raise RequestError("undo_not_allowed", f"A redo would put seat {min(leavers)} out of the game again. Play on.")
    # A turn that starts again gets its whole time: a late redo must not use up the next seat's.
    later, is_new_turn = history.state_at(ply), _crosses_a_turn(history, game.ply, ply)
    clock = transaction.excused(game.clock).at_turns_of(history.clock_after(ply), transaction.now)
    clock = transaction.set_running(clock, later, is_new_turn)
    transaction.record({"type": "redone", "seat": seat, "ply": ply}, later, clock=clock)
    transaction.finish_if_over()


def _require_undo_allowed(game: Game) -> None:
    if game.settings.undo == "off":
        raise RequestError("undo_not_allowed", "Undo is off in this game. Fork it to try another line.")
    game.require_started()
    if game.position.is_over and game.settings.undo != "free":
        raise RequestError("game_over", "Only a game with undo: free reopens. Fork this one to play on from a ply.")
    if game.version >= limits.EVENTS_FOR_UNDO:
        detail = f"Undo and redo stop at {limits.EVENTS_FOR_UNDO} events. Play on, or fork the game."
        raise RequestError("limit_reached", detail)


def _target_ply(game: Game, history: History, seat: int, to_ply: int | None) -> int:
    if to_ply is None:
        to_ply = next((ply for ply in reversed(range(game.ply)) if history.moves[ply].seat == seat), None)
        if to_ply is None:
            detail = f"Seat {seat} has no action that stands. Name a to_ply to undo others'."
            raise RequestError("nothing_to_undo", detail)
    if to_ply > game.ply:
        raise Malformed("to_ply", f"The game is at ply {game.ply}. Name an earlier one.")
    if to_ply == game.ply:
        raise RequestError("nothing_to_undo", f"The game already stands at ply {to_ply}.")
    return to_ply


def _seats_to_ask(game: Game, history: History, asker: int, ply: int) -> list[int]:
    """Whatever the policy, a seat that has left is never brought back without its consent."""
    asked = _leavers(history, ply, game.ply)
    if game.settings.undo != "free":
        asked.update(seat for seat, player in enumerate(game.state.players) if not player.out)
    return sorted(seat for seat in asked if seat != asker and not game.seats[seat].bot)


def _leavers(history: History, from_ply: int, to_ply: int) -> set[int]:
    return {move.seat for move in history.moves[from_ply:to_ply] if move.kind in ("resign", "timeout")}


def _keeps_the_turn(game: Game, earlier: State) -> bool:
    """If not, a seat that was not on the clock is now, and must not inherit another's deadline."""
    return all(game.seats[seat].bot or seat in game.state.to_act for seat in earlier.to_act)


def _clock_after_undo(transaction: GameTransaction, ply: int, earlier: State, is_new_turn: bool) -> Clock | None:
    """None if a seat that plays on would have an empty bank."""
    clock = transaction.excused(transaction.game.clock)
    clock = clock.at_turns_of(transaction.history.moves[ply].clock, transaction.now)
    if clock.has_an_empty_bank([seat for seat, player in enumerate(earlier.players) if not player.out]):
        return None
    return transaction.set_running(clock, earlier, is_new_turn)


def _clock_if_harmless(transaction: GameTransaction, seat: int, ply: int, earlier: State) -> Clock | None:
    """If the undo harms nobody: the clock of the turn that it goes back into, as if that had run on."""
    game, history = transaction.game, transaction.history
    is_own = all(move.seat == seat for move in history.moves[ply : game.ply])
    if not is_own or _leavers(history, ply, game.ply) or _reveals(earlier, game.state):
        return None
    has_run_on = game.clock.deadline and not game.clock.banks and not _crosses_a_turn(history, ply, game.ply)
    clock = game.clock if has_run_on else transaction.excused(history.moves[ply].clock)
    if not clock.has_time_left(transaction.now):
        return None
    return transaction.set_running(clock, earlier, is_new_turn=False)


def _crosses_a_turn(history: History, from_ply: int, to_ply: int) -> bool:
    return any(move.starts_a_turn for move in history.moves[from_ply:to_ply])


def _reveals(earlier: State, later: State) -> bool:
    """A finished game shows its whole deal, in its record."""
    return later.is_over or unseen_cards(earlier) != unseen_cards(later)


def _go_back(transaction: GameTransaction, seat: int, ply: int, earlier: State, clock: Clock) -> None:
    game = transaction.game
    event: Undone = {"type": "undone", "seat": seat, "ply": ply}
    if _reveals(earlier, game.state) and not game.progress.deal_known:
        event["deal_known"] = True
    transaction.record(event, earlier, clock=clock)


def _pending_request(game: Game) -> UndoRequest:
    if game.progress.undo_request is None:
        raise RequestError("no_undo_request", "Nobody is asking for an undo. A request lapses at the next action.")
    return game.progress.undo_request

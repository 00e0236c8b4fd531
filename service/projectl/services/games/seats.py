"""Who sits where before a game starts: joining, leaving, declining an invitation, and the rematch."""

from hashlib import sha256
from typing import cast

from ...domain import limits
from ...domain.errors import RequestError
from ...domain.events import Declined, Joined, Left
from ...domain.game import Game, GameSettings, new_game
from ...domain.offers import Departure, ends_challenge, is_deserted
from ...domain.seat import Holder, Seat
from ...engine import Malformed, Resign
from ...engine.lowlevel import make_deal
from ...store import Store
from ..auth import (
    Caller,
    acting_seat,
    is_owner,
    own_seat,
    require_game_token,
    require_invitation,
    require_seat_exists,
)
from ..tokens import check_token, derive_token, hash_token
from .lifecycle import charge_invitation, expiry_after, random_seed, with_an_end
from .serializers import JoinedJson, game_json
from .transaction import Committed, GameTransaction, transactional

# A game from seeks has no owner who could clear up an offer that has been left.
_OWNERLESS_OFFER_SECONDS = 3600


def join(
    store: Store,
    game_id: str,
    caller: Caller,
    name: str | None = None,
    seat: int | None = None,
    invite_token: str | None = None,
) -> JoinedJson:
    if invite_token:
        check_token(store, invite_token, hash_token(invite_token))
        caller.invite_token = invite_token
    if name is None and caller.player is None:
        raise Malformed("name", "This field is required, unless a player's token is sent.")
    game, (joined, *_), tokens, _ = _join(store, game_id, caller, name, seat)
    assert tokens and joined["type"] == "joined"
    return {"game": game_json(game), "seat": joined["seat"], "token": tokens.token("joined")}


@transactional
def _join(transaction: GameTransaction, name: str | None, wanted: int | None) -> None:
    game, player = transaction.game, transaction.caller.player
    require_invitation(game, transaction.caller)
    transaction.caller.require_version(game)
    own = own_seat(game, transaction.caller) if player else None
    seat = _open_seat(game, wanted) if own is None else _invited_seat(game, own, wanted)
    if player and own is None:
        _require_welcome(transaction.store, game, player.id)
    token_hash = transaction.issue_tokens().hashed("joined")
    if player:
        _sit_down(transaction, seat, player.name, Holder(token_hash, player.name, player.id))
    elif game.settings.rated:
        raise RequestError("forbidden", "Only a player can join a rated game. Send a player's token.")
    else:
        _sit_down(transaction, seat, str(name), Holder(token_hash))


@transactional
def leave(transaction: GameTransaction, seat: int | None = None, delete_if_last: bool = False) -> None:
    free_seat(transaction, seat, delete_if_last)


def free_seat(transaction: GameTransaction, named: int | None, delete_if_last: bool = False) -> None:
    """The caller's own seat, or any that the owner names."""
    game, caller = transaction.game, transaction.caller
    if named is not None and is_owner(game, caller):
        require_seat_exists(game, named)
        seat = named
    else:
        seat = acting_seat(game, caller, named, may_be_invited=True)
    transaction.caller.require_version(game)
    _require_waiting(game)
    if game.seats[seat].open and not game.seats[seat].reserved:
        raise RequestError("seat_open", f"Seat {seat} is open already.")
    if game.version >= limits.EVENTS_FOR_UNDO:
        raise RequestError("limit_reached", f"Seats are not freed after {limits.EVENTS_FOR_UNDO} events.")
    if own_seat(game, caller) == seat:
        depart(transaction, seat, delete_if_last)
    else:
        # An owner who frees someone else's seat wants it filled again, so that never ends the game.
        _record_left(transaction, seat)


def withdraw(transaction: GameTransaction, seat: int) -> None:
    """Give up the seat, or resign it."""
    game = transaction.game
    if game.status == "waiting":
        depart(transaction, seat, delete_if_last=True)
    elif game.status == "active" and not game.state.players[seat].out:
        transaction.play(seat, Resign())


def depart(transaction: GameTransaction, seat: int, delete_if_last: bool = False, guest: str | None = None) -> None:
    """The seat's holder leaves or declines. A seat that is kept for a guest has no name, so `guest` gives it."""
    game, held = transaction.game, transaction.game.seats[seat]
    if held.reserved:
        transaction.record({"type": "declined", "seat": seat, "name": held.name, "bot": held.bot})
    else:
        _record_left(transaction, seat)
    event = cast(Left | Declined, transaction.events[-1])
    changes = [*transaction.history.seat_events, event]
    if ends_challenge(game, changes) or (delete_if_last and is_deserted(game, changes)):
        transaction.called_off_by = Departure(event, str(held.name or held.player or guest))


def _record_left(transaction: GameTransaction, seat: int) -> None:
    held = transaction.game.seats[seat]
    transaction.record({"type": "left", "seat": seat, "name": held.name, "bot": held.bot})


@transactional
def decline(transaction: GameTransaction) -> None:
    game, caller = transaction.game, transaction.caller
    seat = own_seat(game, caller)
    if seat is None:
        require_game_token(game, caller, "Send the invited player's token")
    if seat is None or not game.seats[seat].reserved:
        raise _no_invitation()
    transaction.caller.require_version(game)
    _require_waiting(game)
    depart(transaction, seat)


def rematch(
    store: Store,
    game_id: str,
    caller: Caller,
    seat: int | None = None,
    expires_in: int | None = None,
    offer: str | None = None,
) -> JoinedJson:
    """The first seat to ask creates the next game and announces it, and each seat sits down. No step counts twice.

    The new seat's token follows from the caller's, so a client that lost the response gets it by asking again.
    """
    old = store.games.get(game_id)
    old_seat = acting_seat(old, caller, seat)
    if old.settings.is_automatic:
        raise RequestError("forbidden", "A tournament's or a league's game has no rematch. Fork it to play on.")
    if old.status != "finished":
        raise RequestError("game_not_over", "A rematch follows the end. Finish this game, or resign.")
    anonymous, new_seat = Caller(), _next_seat(old, old_seat)
    before, game = old.seats[old_seat], None

    def token_for(new_id: str) -> str:
        return derive_token(str(caller.token), f"rematch {new_id} {new_seat}", caller.grantor)

    if old.progress.rematch and offer in (None, old.progress.rematch) and store.games.find(old.progress.rematch):
        new_id = old.progress.rematch
    elif offer is not None:
        raise _offer_ended()
    else:
        inviter_id = before.player_id or old.settings.creator_id
        settings = old.settings._replace(
            visibility=old.visibility,
            client=caller.client,
            inviter_id=inviter_id,
            from_seeks=False,
            challenge=True,
            expires_at=expiry_after(expires_in or (None if old.secrets.owner_hash else _OWNERLESS_OFFER_SECONDS)),
        )
        new = _next_game(old, new_seat, with_an_end(settings) if settings.rated else settings)
        for invited_id in filter(None, (each.player_id for each in new.seats)):
            charge_invitation(store, caller, inviter_id, invited_id)
        caller.charge("games", 1)
        new_id = new.id
        # It sits down in the same commit, because a quick refusal would leave it no game to sit down in.
        transaction = GameTransaction.create(store, new, deal_known=False)
        _take_place(transaction, new_seat, before, hash_token(token_for(new_id)))
        game = new if transaction.commit() else None
        _announce_rematch(store, game_id, anonymous, old_seat, new_id)
    token = token_for(new_id)
    game = game or transactional(_take_place)(store, new_id, anonymous, new_seat, before, hash_token(token)).game
    return {"game": game_json(game), "seat": new_seat, "token": token}


def decline_rematch(store: Store, game_id: str, caller: Caller, offer: str, seat: int | None = None) -> Committed:
    """By way of the finished game, because a guest holds no token of the next one."""
    old = store.games.get(game_id)
    old_seat = acting_seat(old, caller, seat)
    try:
        return _decline_place(store, offer, caller, old, old_seat)
    except RequestError as error:
        raise (_offer_ended() if error.code == "not_found" else error) from None


@transactional
def _decline_place(transaction: GameTransaction, old: Game, old_seat: int) -> None:
    seat = _next_seat(old, old_seat)
    if transaction.game.id != old.progress.rematch:
        raise _offer_ended()
    if not transaction.game.seats[seat].reserved:
        raise _no_invitation()
    depart(transaction, seat, guest=old.seats[old_seat].name)


def _offer_ended() -> RequestError:
    return RequestError("no_invitation", "That rematch is not on offer. It may have been withdrawn or declined.")


def _no_invitation() -> RequestError:
    return RequestError("no_invitation", "No seat of this game waits for you. To give up a seat, leave it.")


def _next_seat(old: Game, seat: int) -> int:
    return (seat - 1) % len(old.seats)


def _next_game(old: Game, offering_seat: int, settings: GameSettings) -> Game:
    """Every seat moves up one place, so that the next one starts."""
    seats = [
        Seat(seat.name, seat.bot)
        if seat.bot
        else Seat(
            None, open=True, reserved=bool(seat.token_hash or seat.player), player=seat.player, player_id=seat.player_id
        )
        for seat in old.seats[1:] + old.seats[:1]
    ]
    seats[offering_seat] = Seat(None, open=True, reserved=True)  # Nobody invites themselves.
    setup, owner_hash = old.state.setup, old.secrets.owner_hash
    return new_game(
        sha256(f"rematch {owner_hash} {old.id} {old.progress.rematch}".encode()).hexdigest()[:32],
        setup,
        make_deal(setup, random_seed()),
        seats,
        settings,
        owner_hash=owner_hash,
        invite_hash=old.secrets.invite_hash,
        token_secret=old.secrets.token_secret,
    )


@transactional
def _announce_rematch(transaction: GameTransaction, seat: int, new_id: str) -> None:
    if transaction.game.progress.rematch != new_id:
        transaction.record({"type": "rematch_offered", "seat": seat, "game_id": new_id})


def _take_place(transaction: GameTransaction, seat: int, before: Seat, token_hash: str) -> None:
    place = transaction.game.seats[seat]
    if place.token_hash == token_hash:
        return
    if not place.open or place.player_id not in (None, before.player_id):
        advice = "Use the token that it got then. If that has been revoked, the game's creator can get a new one."
        raise RequestError("seat_taken", f"Your place in the rematch has been taken. {advice}")
    if (
        before.player_id
        and not place.player_id
        and any(each.player_id == before.player_id for each in transaction.game.seats)
    ):
        raise RequestError("seat_taken", "You have another seat in the rematch.")
    if transaction.game.settings.rated and not before.player_id:
        raise RequestError("forbidden", "Only a player can join a rated game.")
    _sit_down(transaction, seat, str(before.name), Holder(token_hash, before.player, before.player_id, before.owned))


def _sit_down(transaction: GameTransaction, seat: int, name: str, holder: Holder) -> None:
    event: Joined = {"type": "joined", "seat": seat, "name": name}
    if transaction.game.seats[seat].reserved:
        event["invited"] = True
    transaction.record(event, holder=holder)
    transaction.start_if_full()


def _require_welcome(store: Store, game: Game, player_id: str) -> None:
    seated = [seat.player_id for seat in game.seats if seat.player_id and not seat.open]
    if seated and any(blocked == player_id for _, blocked in store.blocks.among([player_id, *seated])):
        raise RequestError("blocked", "A player at this table has blocked you. Join another game.")


def _require_waiting(game: Game) -> None:
    if game.status != "waiting":
        raise RequestError("game_started", "The game has started, so its seats stay as they are. A seat can resign.")


def _invited_seat(game: Game, own: int, wanted: int | None) -> int:
    if not game.seats[own].open or wanted not in (None, own):
        raise RequestError("seat_taken", f"Seat {own} is yours, and a player has only one seat in a game.")
    return own


def _open_seat(game: Game, wanted: int | None) -> int:
    free = [index for index, seat in enumerate(game.seats) if seat.open and not seat.reserved]
    if not free:
        raise RequestError("seat_taken", "Every seat is taken or reserved. Watch this game, or join another.")
    if game.position.is_over:
        raise RequestError("game_over", "The game is over. Join another.")
    if wanted is not None and wanted not in free:
        raise RequestError("seat_taken", f"Seat {wanted} is not open. Take seat {free[0]}, or name none.")
    return free[0] if wanted is None else wanted

"""Who may do what."""

from ..domain.game import Table
from ..engine import Malformed, Refusal
from ..store import Store
from .call import Call


def no_such_game() -> Refusal:
    return Refusal("not_found", "No game has this id. Check it; the game may also have been deleted.")


def load_game(store: Store, game_id: str) -> Table:
    table, _ = store.games.load(game_id)
    if table is None:
        raise no_such_game()
    return table


def load_readable(store: Store, game_id: str, call: Call) -> Table:
    table = load_game(store, game_id)
    if table.visibility == "private":
        require_known_token(table, call, "This game is private. Send any of its tokens")
    return table


def require_seat_exists(table: Table, seat: int) -> None:
    if seat >= len(table.seats):
        raise Malformed("seat", f"This game has the seats 0 to {len(table.seats) - 1}.")


def own_seat(table: Table, call: Call) -> int | None:
    """The seat whose token the caller has sent."""
    if call.token_hash is not None:
        for index, seat in enumerate(table.seats):
            if seat.token_hash == call.token_hash:
                return index
    return None


def acting_seat(table: Table, call: Call, named: int | None) -> int:
    """The seat that the caller speaks for: its own, or for the owner the one that it names."""
    if named is not None:
        require_seat_exists(table, named)
    if (own := own_seat(table, call)) is not None:
        if named not in (None, own):
            raise Refusal("forbidden", f"This is the token of seat {own}. Send that of seat {named}.")
        return own
    require_known_token(table, call, "Send the seat's token")
    if call.token_hash != table.owner_hash:
        raise Refusal("forbidden", "The invite token cannot play. Join with it, and use the token that you get.")
    if named is None:
        raise Malformed("seat", "With the owner token, name the seat to act for.")
    if not table.seats[named].owned:
        raise Refusal("forbidden", f"The owner acts only for seats that got a token at creation, not seat {named}.")
    return named


def require_owner(table: Table, call: Call) -> None:
    require_known_token(table, call, "Send the owner token")
    if call.token_hash != table.owner_hash:
        raise Refusal("forbidden", "Only the owner may do this. Send the owner token.")


def require_invitation(table: Table, call: Call) -> None:
    if table.visibility != "public":
        require_known_token(table, call, "Send the invite token")
        if call.token_hash != table.invite_hash:
            raise Refusal("forbidden", "Only the invite token joins this game. Send that one.")


def require_known_token(table: Table, call: Call, advice: str) -> None:
    require_token_in([table.owner_hash, table.invite_hash, *(seat.token_hash for seat in table.seats)], call, advice)


def require_token_in(hashes: list[str | None], call: Call, advice: str) -> None:
    if call.token_hash is None:
        raise Refusal("unauthorized", f"{advice} in the header Authorization: Bearer <token>.")
    if call.token_hash not in hashes:
        raise Refusal("unauthorized", f"This token was not issued here. {advice}.")

"""Who may do what with a league."""

from typing import Literal

from ...domain.errors import RequestError
from ...domain.league import League, LeagueSpec
from ...store import Store
from ..auth import Caller, holds_token, require_token_in


def readable_league(store: Store, league_id: str, caller: Caller) -> League:
    league = store.leagues.get(league_id)
    require_access(league, caller)
    return league


def require_access(league: League, caller: Caller) -> None:
    """To read the league and to enter it."""
    if league.spec.visibility == "private" and not _is_inside(league, caller):
        _refuse(caller, "This league is private. Send its invite token")


def is_owner(spec: LeagueSpec, caller: Caller) -> bool:
    return caller.player.id == spec.creator_id if caller.player else _holds(spec, caller.token, "owner")


def require_owner(spec: LeagueSpec, caller: Caller) -> None:
    if _holds(spec, caller.token, "invite"):
        raise RequestError("forbidden", "Only the owner may do this. Send the owner token.")
    if not is_owner(spec, caller):
        _refuse(caller, "Send the league's owner token")


def _is_inside(league: League, caller: Caller) -> bool:
    has_entered = caller.player and any(entry["player_id"] == caller.player.id for entry in league.entries)
    is_invited = any(_holds(league.spec, token, "invite") for token in (caller.token, caller.invite_token))
    return has_entered or is_invited or is_owner(league.spec, caller)


def _holds(spec: LeagueSpec, token: str | None, role: Literal["owner", "invite"]) -> bool:
    first = spec.owner_hash if role == "owner" else spec.invite_hash
    return holds_token(token, first, spec.creator_id, spec.secret, role)


def _refuse(caller: Caller, advice: str) -> None:
    if caller.player:
        raise RequestError("forbidden", f"This player has no right to that. {advice}.")
    require_token_in([], caller, advice)

"""What clients do with a league: create it, enter it, leave it, and cancel it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, TypedDict, TypeVar

from ...domain import limits
from ...domain.clock import ClockJson, TimeControl
from ...domain.errors import RequestError, UnavailableError
from ...domain.game import Visibility
from ...domain.league import League, LeagueSpec
from ...domain.player import fold_name
from ...domain.times import format_time, parse_time
from ...engine import Malformed
from ...engine.lowlevel import MODES, make_setup
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ..auth import Caller, require_player
from ..extras import require_bots_installed
from ..games.lifecycle import random_seed
from ..idempotency import create_once, creation_of, remember, stored_key
from ..tokens import TokenFactory, check_token, derive_token, hash_token
from .access import require_access, require_owner
from .progress import players_of
from .queries import LeagueJson, get_league, league_json

_ATTEMPTS = 50

T = TypeVar("T")


class CreatedLeagueJson(TypedDict):
    league: LeagueJson
    owner_token: Annotated[str, "Cancels the league, and retires any entry."]
    invite_token: Annotated[str, "Reads a private league and its games, and lets a player enter it."]


class LeagueEntryJson(TypedDict):
    entry: Annotated[int, "Its number in the standings."]
    player: Annotated[str, "The player's name."]
    version: Annotated[str | None, "As given."]
    games_at_once: Annotated[int, "How many games it is given at once."]


def create_league(
    store: Store,
    caller: Caller,
    *,
    name: str,
    players: int | None = None,
    bots: Sequence[str] = (),
    visibility: Visibility = "public",
    turn_seconds: int | None = None,
    clock: ClockJson | None = None,
    mode: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, object] | None = None,
    tags: dict[str, str] | None = None,
) -> CreatedLeagueJson:
    def create(tokens: TokenFactory) -> CreatedLeagueJson | None:
        if len(set(bots)) < len(bots):
            raise Malformed("bots", "Name each built-in bot once. It plays many games at a time.")
        if mode == "solo":
            raise Malformed("mode", "A league's games have two seats or more.")
        require_bots_installed(bots)
        setup = make_setup(players or MODES[mode or "turns"].seats[0], mode=mode, preset=preset, rules=rules)
        spec = LeagueSpec(
            id=new_id(stored_key(caller)),
            name=name,
            created_at=format_time(server_time.now()),
            visibility=visibility,
            creator_id=caller.player.id if caller.player else None,
            owner_hash=tokens.hashed("owner"),
            invite_hash=tokens.hashed("invite"),
            secret=random_seed(),
            players=setup.players,
            mode=setup.mode.name,
            rules=setup.rules._asdict(),
            rules_version=setup.rules_version,
            time_control=TimeControl.of(turn_seconds, clock).or_turns_of(limits.BOT_TURN_SECONDS),
            tags=tags or {},
            client=caller.client,
        )
        caller.charge("leagues", 1)
        stored = store.leagues.create(new_league(spec), creation_of(caller, spec.id, 0, tokens))
        return respond(spec, tokens) if stored else None

    def new_league(spec: LeagueSpec) -> League:
        league, now = League(spec), parse_time(spec.created_at)
        league.pool["changed_at"] = now
        for bot in bots:
            league.enter(bot, None, None, limits.LEAGUE_GAMES_AT_ONCE, now)
        return league

    def respond(spec: LeagueSpec, tokens: TokenFactory) -> CreatedLeagueJson:
        league = league_json(new_league(spec), {})
        return {"league": league, "owner_token": tokens.token("owner"), "invite_token": tokens.token("invite")}

    return create_once(store, caller, create, lambda made, tokens: respond(store.leagues.get(made.id).spec, tokens))


def get_league_tokens(store: Store, league_id: str, caller: Caller) -> CreatedLeagueJson:
    """For the player who created the league, whose first ones may have ended with a revoked token."""
    league = store.leagues.get(league_id)
    require_player(caller)
    require_owner(league.spec, caller)
    owner, invite = (derive_token(league.spec.secret, role, caller.grantor) for role in ("owner", "invite"))
    return {"league": get_league(store, league), "owner_token": owner, "invite_token": invite}


def cancel_league(store: Store, league_id: str, caller: Caller) -> None:
    spec = store.leagues.get(league_id).spec
    require_owner(spec, caller)
    store.leagues.cancel(spec)


def enter_league(
    store: Store,
    league_id: str,
    caller: Caller,
    version: str | None = None,
    games_at_once: int = 1,
    invite_token: str | None = None,
) -> LeagueEntryJson:
    player = require_player(caller)
    if invite_token:
        check_token(store, invite_token, hash_token(invite_token))
        caller.invite_token = invite_token

    def enter(league: League) -> int:
        require_access(league, caller)
        _require_running(league)
        now = server_time.now()
        if not league.has_room_for(player.id):
            league.make_room({key: each.online_until for key, each in players_of(store, league).items()}, now)
        entry = league.enter(player.name, player.id, version, games_at_once, now, caller.client)
        if caller.grantor:
            entry["token_id"] = caller.grantor.token_id
        return entry["number"]

    def create(tokens: TokenFactory) -> LeagueEntryJson:
        number = _change(store, league_id, enter)
        remember(store, caller, league_id, tokens, version=number)
        return respond(number)

    def respond(number: int) -> LeagueEntryJson:
        return {"entry": number, "player": player.name, "version": version, "games_at_once": games_at_once}

    def respond_again(creation: Creation, _: TokenFactory) -> LeagueEntryJson:
        return respond(creation.version)

    return create_once(store, caller, create, respond_again)


def retire_entry(store: Store, league_id: str, name: str, caller: Caller) -> None:
    """A player's own, or for the owner anyone's. Its games under way still count."""
    named = store.players.find_by_name(name)

    def retire(league: League) -> None:
        if not (named and caller.player and caller.player.id == named.profile.id):
            require_owner(league.spec, caller)
        require_access(league, caller)
        _require_running(league)
        holder = named.profile.id if named else fold_name(name)
        entries = [entry for entry in league.entries if (entry["player_id"] or entry["name"]) == holder]
        if not entries:
            raise RequestError("not_found", "Nobody of this name has entered the league.")
        for entry in entries:
            league.retire(entry, server_time.now())

    _change(store, league_id, retire)


def rename_entries(store: Store, league_id: str, player_id: str, name: str) -> None:
    _change(store, league_id, lambda league: league.rename(player_id, name))


def _change(store: Store, league_id: str, change: Callable[[League], T]) -> T:
    for _ in range(_ATTEMPTS):
        league = store.leagues.get(league_id)
        outcome = change(league)
        if store.leagues.save(league, next_look=server_time.now()):
            return outcome
    raise UnavailableError("Too many requests are changing this league at once.")


def _require_running(league: League) -> None:
    if league.status != "running":
        raise RequestError("league_cancelled", "The league has been cancelled. Its standings can still be read.")

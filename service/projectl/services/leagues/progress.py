"""Running a league: counting its games, pairing its entries, and fitting their ratings.

Every step may be run twice, or cut off and run again.
"""

import time
from contextlib import suppress
from functools import cache, partial

from ...domain.errors import CorruptDataError
from ...domain.league import League, OpenGame
from ...domain.player import Player
from ...store import Store, server_time
from ...store.keys import new_id
from ...store.leagues import Point
from ...store.schedule import LEASE_SECONDS, Due
from ..allowances import charging_storage, storage_returns_at
from ..games.matched import start_matched_game

# Nothing tells a league that a player has come online, so it looks: the longer it has been idle, the less often.
_IDLE_LOOK_SECONDS = (1, 60)
_IDLE_LOOK_SHARE = 0.05

# A large league's ratings wait this many times as long as it takes to fit them.
_FIT_REST = 20
_FIT_LEASE_SECONDS = 30
# An entry's history has a point each time its games have grown by this factor, so it stays short.
_HISTORY_STEP = 1.1


def advance(store: Store, league_id: str) -> None:
    league = store.leagues.find(league_id)
    if league is None or league.status != "running":
        store.schedule.forget(Due.LEAGUE, league_id)
        return
    now, players = server_time.now(), players_of(store, league)
    online_until = {player_id: player.online_until for player_id, player in players.items()}
    for entry in league.active:
        if entry["player_id"] and (entry["player_id"] not in players or players[entry["player_id"]].is_banned):
            league.retire(entry, now)
    _retire_the_revoked(store, league, now)
    opened = list(league.pool["games"])
    for each, game in zip(opened, store.games.find_many([each["id"] for each in opened]), strict=True):
        if game and game.position.is_over:
            store.games.confirm(game.id)  # On a cluster, its node could lose the finish while the count stays.
            league.close(each, game, online_until, now)
        elif game is None and not _start_missing_game(store, league, each):
            league.close(each, None, online_until, now)
    is_held_up = cache(partial(storage_returns_at, store))
    for entry in league.active:  # A client that has stored all that it may counts as offline.
        if online_until.get(entry["player_id"] or "", 0) > now and is_held_up(entry["client"]):
            online_until[str(entry["player_id"])] = 0
    paired = league.pair(online_until, now, new_id)
    if store.leagues.save(league, _next_look(league, now)):
        for each in paired:
            _start_game(store, league, each)


def _retire_the_revoked(store: Store, league: League, now: float) -> None:
    """An entry ends with the token that made it."""
    entries = [entry for entry in league.active if entry.get("token_id")]
    held = store.tokens.are_held([(str(entry["player_id"]), entry["token_id"]) for entry in entries])
    for entry, is_held in zip(entries, held, strict=True):
        if not is_held:
            league.retire(entry, now)


def _next_look(league: League, now: float) -> float | None:
    """None if only a new entry could lead to a game."""
    if league.pool["games"]:
        return now + LEASE_SECONDS
    if not league.may_pair_later:
        return None
    soonest, latest = _IDLE_LOOK_SECONDS
    return now + min(latest, max(soonest, _IDLE_LOOK_SHARE * (now - league.pool["changed_at"])))


def players_of(store: Store, league: League) -> dict[str, Player]:
    """Those that have an entry and still exist."""
    found = store.players.find_many(list({entry["player_id"] for entry in league.entries if entry["player_id"]}))
    return {player.profile.id: player for player in found if player and not player.is_deleted}


def fit_ratings(store: Store, league_id: str) -> None:
    store.schedule.postpone(Due.STANDINGS, {league_id: server_time.now() + _FIT_LEASE_SECONDS})
    began = time.perf_counter()
    if not (found := store.leagues.with_duels(league_id)):
        store.schedule.forget(Due.STANDINGS, league_id)
        return
    league, duels = found
    ratings, history = league.fit_ratings(duels), store.leagues.history(league_id)
    points = {
        number: Point(league.pool["played"], games, rating.value)
        for number, rating in ratings.items()
        if (games := league.entry(number)["games"]) >= _HISTORY_STEP * history.get(number, [Point(0, 0, 0)])[-1].games
    }
    numbers = {entry["number"] for entry in league.entries}
    unused = [duel for duel in duels if not {duel.one, duel.other} <= numbers]
    next_fit = server_time.now() + _FIT_REST * (time.perf_counter() - began)
    store.leagues.save_ratings(league, ratings, points, unused, next_fit)


def _start_game(store: Store, league: League, opened: OpenGame) -> None:
    spec = league.spec
    secrets = {"owner_hash": spec.owner_hash, "invite_hash": spec.invite_hash, "token_secret": spec.secret}
    settings = spec.settings(league.client_for(opened))
    with charging_storage(store, settings.client):
        start_matched_game(store, opened["id"], spec.setup, league.seats(opened), settings, **secrets)


def _start_missing_game(store: Store, league: League, opened: OpenGame) -> bool:
    """False if it is there and cannot be read, so that it would hold its entries for ever."""
    store.leagues.confirm(league.spec.id)
    with suppress(CorruptDataError):
        _start_game(store, league, opened)
        return store.games.find(opened["id"]) is not None
    return False

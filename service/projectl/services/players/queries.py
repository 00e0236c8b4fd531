"""What can be read of players: profiles, the leaderboard, their games and their feed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Annotated, NotRequired, TypedDict

from ...bots import BUILT_IN
from ...compute.pacing import pause
from ...domain import limits
from ...domain.errors import RequestError, UnavailableError
from ...domain.game import Game
from ...domain.player import Player, Profile, bot_id, built_in_player
from ...domain.progress import Status
from ...domain.times import parse_time
from ...store import Store, server_time
from ...store.listings import id_in
from ...store.players import LEADERBOARD, rank_entry
from ..auth import Caller, require_player
from ..event_stream import HEARTBEAT_SECONDS, Source
from ..games.queries import bad_cursor, list_public, page_of_games
from ..games.serializers import GameListJson
from ..tokens import banned, dead_token

# A player counts as online for this long after it was last known to be reading its feed.
ONLINE_SECONDS = HEARTBEAT_SECONDS + 5
_RENEW_SECONDS = 10

# A filtered page may come short, with a cursor, so that one request never reads the whole leaderboard.
_MOST_PLAYERS_EXAMINED = 2_000

# A game keeps its players busy if it has changed this lately, unless it gives hours for a turn.
_BUSY_SECONDS = 300
_SLOW_TURN_SECONDS = 3600
_GAMES_EXAMINED_FOR_BUSY = 20

_noted_online: dict[str, float] = {}


class PlayerJson(TypedDict):
    """A player or a built-in bot. (`Player` is a seat of a Game.)"""

    id: Annotated[str, "It never changes. A deleted player's name can be taken again, but not its id."]
    name: Annotated[str, "Plain text."]
    bot: Annotated[bool, "The player is a program."]
    built_in: Annotated[bool, "The server plays it, and its rating is fixed."]
    online: Annotated[bool, "The player is reading its feed or waiting for a seek, or was within the last half minute."]
    created_at: Annotated[str, "When it was created. RFC 3339, in UTC."]
    rating: Annotated[float, "On the Elo scale. A new player has 1500."]
    rating_deviation: Annotated[float, "How uncertain the rating is, as a standard deviation."]
    rated_games: Annotated[int, "How many the player has finished."]
    provisional: Annotated[bool, "The rating does not yet rest on enough games against enough different opponents."]
    banned: Annotated[bool, "The operator has banned the player."]
    playing: NotRequired[
        Annotated[bool, "With `include=playing`: the player is online, and in the middle of a game that is not slow."]
    ]


class BotListJson(TypedDict):
    players: Annotated[list[PlayerJson], "Best first."]


class LeaderboardJson(BotListJson):
    next_cursor: Annotated[str | None, "Gives the next page; null on the last."]


def player_json(player: Player) -> PlayerJson:
    profile = player.profile
    return {
        "id": profile.id,
        "name": profile.name,
        "bot": profile.bot,
        "built_in": profile.name in BUILT_IN,
        "online": player.online_until > server_time.now() and not player.is_banned,
        "created_at": profile.created_at,
        "rating": round(player.rating.mean, 1),
        "rating_deviation": round(player.rating.deviation, 1),
        "rated_games": player.rating.games,
        "provisional": player.rating.is_provisional,
        "banned": player.is_banned,
    }


def get_player(store: Store, name: str) -> Player:
    player = built_in_player(name) or store.players.find_by_name(name)
    if player is None:
        raise RequestError("not_found", "No player has this name.")
    return player


def get_profile(store: Store, name: str, include: str | None = None) -> PlayerJson:
    player = get_player(store, name)
    shown = player_json(player)
    if include != "playing":
        return shown
    return {**shown, "playing": shown["online"] and _is_playing(store, player.profile.id)}


def _is_playing(store: Store, player_id: str) -> bool:
    def keeps_busy(game: Game) -> bool:
        is_in = any(
            seat.player_id == player_id and not player.out
            for seat, player in zip(game.seats, game.state.players, strict=True)
        )
        control = game.settings.time_control
        is_slow = not control.clock and (control.turn_seconds or 0) >= _SLOW_TURN_SECONDS
        return is_in and not is_slow and parse_time(game.progress.updated_at) > server_time.now() - _BUSY_SECONDS

    entries = store.players.games(player_id, "active", None, _GAMES_EXAMINED_FOR_BUSY)
    return any(game and keeps_busy(game) for game in store.games.find_many([id_in(entry) for entry in entries]))


def get_me(store: Store, caller: Caller) -> PlayerJson:
    player = store.players.find(require_player(caller).id)
    if player is None:
        raise RequestError("unauthorized", "This token's player has been deleted.")
    return player_json(player)


def leaderboard(store: Store, cursor: str | None, limit: int, provisional: bool = True) -> LeaderboardJson:
    """The built-in bots, and every player who has finished a rated game."""
    if cursor is not None and not re.fullmatch("[0-9]{8}-[0-9a-f]{32}", cursor):
        raise bad_cursor()
    found: list[PlayerJson] = []
    next_cursor = None
    for player, after in islice(_ranked_players(store, cursor, limit), _MOST_PLAYERS_EXAMINED):
        next_cursor = after
        if player and not player.is_gone and (provisional or not player.rating.is_provisional):
            found.append(player_json(player))
            if len(found) == limit:
                break
    return {"players": found, "next_cursor": next_cursor}


def _ranked_players(store: Store, cursor: str | None, count: int) -> Iterator[tuple[Player | None, str | None]]:
    """Each player, with the cursor for those below it. The last has none."""
    while True:
        bots = {rank_entry(bot): bot for bot in _built_in_players() if cursor is None or rank_entry(bot) < cursor}
        entries = sorted([*store.listings.highest(LEADERBOARD, cursor, count + 1), *bots], reverse=True)
        stored = store.players.find_many([id_in(entry) for entry in entries[:count]])
        for entry, player in zip(entries, stored, strict=False):
            yield bots.get(entry) or player, None if entry == entries[-1] else entry
        if len(entries) <= count:
            return
        cursor, count = entries[count - 1], limits.GAMES_PER_PAGE
        pause()


def online_bots(store: Store) -> BotListJson:
    outside = store.players.find_many(store.players.online_bots(limits.GAMES_PER_PAGE))
    bots = [*(player for player in outside if player and not player.is_gone), *_built_in_players()]
    return {"players": [player_json(bot) for bot in sorted(bots, key=rank_entry, reverse=True)]}


def public_games(store: Store, name: str, status: Status | None, cursor: str | None, limit: int) -> GameListJson:
    profile = get_player(store, name).profile
    if profile.name in BUILT_IN:
        return list_public(store, status, cursor, limit, bot=profile.name)

    def matches(game: Game) -> bool:
        sits = any(seat.player_id == profile.id and not seat.open for seat in game.seats)
        return sits and game.visibility == "public" and status in (None, game.status)

    listing = status if status in ("waiting", "active") else "public"
    return page_of_games(store, partial(store.players.games, profile.id, str(listing)), matches, cursor, limit)


def my_games(
    store: Store,
    caller: Caller,
    limit: int,
    status: Status | None = None,
    to_act: bool | None = None,
    asked_to_undo: bool | None = None,
    opponent: str | None = None,
    cursor: str | None = None,
) -> GameListJson:
    me = require_player(caller).id
    rival = get_player(store, opponent).profile.id if opponent else None

    def matches(game: Game) -> bool:
        ids = [seat.player_id or (seat.bot and bot_id(seat.bot)) for seat in game.seats]
        if me not in ids or status not in (None, game.status) or (rival and (rival == me or rival not in ids)):
            return False
        if asked_to_undo not in (None, game.is_asked_to_undo(ids.index(me))):
            return False
        return to_act in (None, game.status == "active" and ids.index(me) in game.position.view["to_act"])

    # The shortest list that holds them all. Finished games are the many.
    if asked_to_undo:
        listing = "undo"
    elif to_act or status in ("waiting", "active"):
        listing = "active" if to_act else str(status)
    else:
        listing = f"vs:{rival}" if rival else status or "all"
    return page_of_games(store, partial(store.players.games, me, listing), matches, cursor, limit)


def feed(store: Store, caller: Caller) -> Source:
    player_id, token_hash = require_player(caller).id, str(caller.token_hash)
    return Source(player_id, partial(store.players.read_feed, player_id, token_hash), token_hash)


def why_the_feed_ended(store: Store, caller: Caller) -> RequestError:
    player = store.players.find(require_player(caller).id)
    return banned() if player and player.is_banned else dead_token()


def note_online(store: Store, profile: Profile, seconds: float = 0) -> None:
    """The player is reading its feed, and will be for `seconds` more."""
    until = server_time.now() + seconds + ONLINE_SECONDS
    if _noted_online.get(profile.id, 0) >= until:
        return
    if len(_noted_online) >= limits.STREAMS_PER_PROCESS:
        _noted_online.clear()
    until += _RENEW_SECONDS
    with suppress(UnavailableError):
        store.players.note_online(profile, until)
        _noted_online[profile.id] = until


def _built_in_players() -> list[Player]:
    return [player for name in BUILT_IN if (player := built_in_player(name))]

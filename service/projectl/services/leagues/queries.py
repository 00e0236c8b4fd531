"""What can be read of a league: its standings, its ratings' history, its games and their records."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, TypedDict

from ...compute.pacing import paced, pause
from ...domain.clock import ClockJson
from ...domain.game import Visibility
from ...domain.league import UNKNOWN_RATING, Entry, League, LeagueStatus
from ...domain.player import Player
from ...domain.progress import Status
from ...engine.lowlevel import RulesJson
from ...store import Store, server_time
from ...store.leagues import PUBLIC_LEAGUES, Point
from ...store.listings import ENTRY, id_in
from ..games.queries import bad_cursor, record_json
from ..games.serializers import GameListJson, game_list_json
from .progress import players_of

_RECORDS_A_READ = 100


class LeagueStandingJson(TypedDict):
    entry: Annotated[int, "Its number, in the order of entering."]
    player: Annotated[str | None, "The player's name; null for a built-in bot."]
    bot: Annotated[str | None, "The built-in bot; null for a player."]
    version: Annotated[str | None, "As the player gave it."]
    retired: Annotated[bool, "It gets no more games."]
    online: Annotated[bool, "It has not retired, and its player is online."]
    games: Annotated[int, "Games counted so far."]
    wins: Annotated[float, "A shared win is split."]
    no_shows: Annotated[int, "Games that it left before it had finished a turn. They count for nobody."]
    rating: Annotated[float, "On the Elo scale, around 0. It follows the games after a moment."]
    rating_low: Annotated[float, "The 95% interval."]
    rating_high: Annotated[float, "The 95% interval."]


class LeagueSummaryJson(TypedDict):
    id: Annotated[str, "Unguessable: whoever has it may read and enter a league that is not private."]
    name: Annotated[str, "Plain text."]
    status: Annotated[LeagueStatus, "`running` or `cancelled`."]
    visibility: Annotated[Visibility, "`public`, `unlisted` or `private`."]
    entries: Annotated[int, "How many have not retired."]
    played: Annotated[int, "Games counted so far."]
    players: Annotated[int, "Seats in each game."]
    mode: Annotated[str, "Of each game."]
    rules: RulesJson
    turn_seconds: Annotated[int | None, "The time for a turn."]
    clock: ClockJson | None
    created_at: Annotated[str, "When it was made. RFC 3339, in UTC."]
    tags: Annotated[dict[str, str], "As given at creation. Each of its games has them too."]


class LeagueJson(LeagueSummaryJson):
    standings: Annotated[list[LeagueStandingJson], "Best first."]


class LeagueListJson(TypedDict):
    leagues: Annotated[list[LeagueSummaryJson], "Newest first."]
    next_cursor: Annotated[str | None, "Gives the next page; null on the last."]


class RatingPointJson(TypedDict):
    played: Annotated[int, "How many games the league had counted."]
    games: Annotated[int, "How many of them the entry had played."]
    rating: Annotated[float, "The entry's rating then."]


class RatingHistoryJson(TypedDict):
    entry: Annotated[int, "Its number in the standings."]
    points: Annotated[list[RatingPointJson], "Oldest first, further apart as the entry ages. The last is the present."]


class LeagueHistoryJson(TypedDict):
    histories: Annotated[list[RatingHistoryJson], "For each entry that has a rating."]


def get_league(store: Store, league: League) -> LeagueJson:
    return league_json(league, players_of(store, league))


def league_json(league: League, players: Mapping[str, Player]) -> LeagueJson:
    rows = [_standing_json(league, entry, players.get(entry["player_id"] or "")) for entry in paced(league.entries)]
    return {**_summary_json(league), "standings": sorted(rows, key=lambda row: (-row["rating"], -row["wins"]))}


def list_leagues(store: Store, cursor: str | None, limit: int) -> LeagueListJson:
    if cursor is not None and not ENTRY.fullmatch(cursor):
        raise bad_cursor()
    entries = store.listings.highest(PUBLIC_LEAGUES, cursor, limit + 1)
    return {
        "leagues": list(map(_summary_json, store.leagues.find_many([id_in(entry) for entry in entries[:limit]]))),
        "next_cursor": entries[limit - 1] if len(entries) > limit else None,
    }


def history_json(store: Store, league: League) -> LeagueHistoryJson:
    stored, histories = store.leagues.history(league.spec.id), list[RatingHistoryJson]()
    for entry in paced(league.entries):
        if rating := league.ratings.get(entry["number"]):
            present = Point(league.pool["played"], entry["games"], rating.value)
            points = [*(each for each in stored.get(entry["number"], []) if each.played < present.played), present]
            shown = [RatingPointJson(played=played, games=games, rating=value) for played, games, value in points]
            histories.append({"entry": entry["number"], "points": shown})
    return {"histories": histories}


def list_games(store: Store, league: League, status: Status | None, cursor: str | None, limit: int) -> GameListJson:
    """The games under way, and then those that have counted, the latest first in both.

    A cursor is the place of the last counted game shown, or for a game under way its start and a part of its id.
    """
    if cursor is not None and not re.fullmatch("[0-9]{1,12}|[0-9]{13}-[0-9a-f]{8}", cursor):
        raise bad_cursor()
    listed: list[tuple[str, str]] = []
    is_past_the_open = cursor is not None and cursor.isdecimal()
    if status in (None, "active") and league.status == "running" and not is_past_the_open:
        opened = [(f"{each['started_at'] * 1000:013.0f}-{each['id'][:8]}", each["id"]) for each in league.pool["games"]]
        listed += sorted((each for each in opened if cursor is None or each[0] < cursor), reverse=True)
    if status in (None, "finished"):
        before = int(cursor) if cursor and is_past_the_open else league.pool["played"] + 1
        counted = store.leagues.counted_games(league.spec.id, before, 0, limit + 1)
        listed += [(str(place), game_id) for place, game_id in counted]
    games = store.games.find_many([game_id for _, game_id in listed[:limit]])
    shown = [game for game in games if game and status in (None, game.status)]
    return game_list_json(shown, listed[limit - 1][0] if len(listed) > limit else None)


def records_of(store: Store, league: League) -> Iterator[bytes]:
    """The JSON of the games that the league had counted when it was read, in that order."""
    for game_id in counted_ids(store, league.spec.id, league.pool["played"] + 1):
        pause()
        (game,) = store.games.find_many([game_id])
        if game:
            yield record_json(store, game)


def counted_ids(store: Store, league_id: str, before: float = math.inf) -> Iterator[str]:
    place = 0
    while page := store.leagues.counted_games(league_id, place, before, _RECORDS_A_READ):
        yield from (game_id for _, game_id in page)
        place = page[-1][0]


def _summary_json(league: League) -> LeagueSummaryJson:
    spec = league.spec
    return {
        "id": spec.id,
        "name": spec.name,
        "status": league.status,
        "visibility": spec.visibility,
        "entries": len(league.active),
        "played": league.pool["played"],
        "players": spec.players,
        "mode": spec.mode,
        "rules": spec.rules,
        "turn_seconds": spec.time_control.turn_seconds,
        "clock": spec.time_control.clock,
        "created_at": spec.created_at,
        "tags": spec.tags,
    }


def _standing_json(league: League, entry: Entry, player: Player | None) -> LeagueStandingJson:
    rating = league.ratings.get(entry["number"], UNKNOWN_RATING)
    is_online = player.online_until > server_time.now() and not player.is_banned if player else not entry["player_id"]
    return {
        "entry": entry["number"],
        "player": player.profile.name if player else entry["name"] if entry["player_id"] else None,
        "bot": None if entry["player_id"] else entry["name"],
        "version": entry["version"],
        "retired": entry["retired"],
        "online": is_online and not entry["retired"],
        "games": entry["games"],
        "wins": round(entry["wins"], 3),
        "no_shows": entry["no_shows"],
        "rating": rating.value,
        "rating_low": rating.low,
        "rating_high": rating.high,
    }

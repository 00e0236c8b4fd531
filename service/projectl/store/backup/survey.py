"""Reading a backup before anything is written, to learn how its games, players and tournaments fit together."""

import math
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import orjson

from ...domain.errors import UNREADABLE, CorruptDataError, NewerFormatError
from ...domain.events import Event
from ...domain.feed import Delivery, memberships
from ...domain.game import Game
from ...domain.player import Profile
from ...domain.rating import RatingChange
from ...domain.seat import Seat
from ...domain.times import parse_time
from ..codec import decode
from ..compression import decompress_lines
from ..games import decode_game
from ..idempotency import Creation
from ..outbox import Mark, Parcel
from ..players import name_hash
from .lines import Entry, read
from .places import Place, place_in
from .tables import Table

# A game that changed this long before a backup began may still have been news. It allows for clocks that differ.
_RECENT_SECONDS = 3600


class GameFacts(NamedTuple):
    is_readable: bool = False
    is_left_out: bool = False
    ending: int | None = None
    """The `finished_version` of a finished game."""


class UncountedResult(NamedTuple):
    """A rated game that has finished, and that some of its players' ratings lack."""

    at: str
    game_id: str
    seats: tuple[Seat, ...]
    ranks: list[int]
    changes: dict[str, RatingChange | None]
    """For each such player: the change that was on its way, if the outbox still held it."""


class Survey:
    """Reads the lines twice, since the games come before some of what they are compared with. Raises `BadBackup`."""

    def __init__(self, database: sqlite3.Connection, lines: Iterable[bytes]) -> None:
        self.players = Table[Entry](database, "players")
        self.standings = Table[Entry](database, "standings")
        self.name_holders = Table[str](database, "name_holders")
        self.places = Table[Place](database, "places")
        self.tournaments = Table[Entry](database, "tournaments")
        self.results = Table[bytes](database, "results")
        self.leagues = Table[Entry](database, "leagues")
        self.seeks = Table[Entry](database, "seeks")
        self.games = Table[GameFacts](database, "games")
        self.uncounted: list[UncountedResult] = []
        self.voided: list[tuple[str, float, float]] = []
        """Each player whose rating still holds a game that has been voided, with what that did to it."""
        self._marks = Table[bytes](database, "marks")
        self._on_the_way = Table[Delivery](database, "on_the_way")

        self.header, entries = read(lines)
        for entry in entries:
            self._note(entry)
        for entry in read(lines)[1]:
            # Of a game that was read twice, the first copy is written.
            if entry.kind == "game" and not self.games.get(entry.id):
                self.games.put(entry.id, self._note_game(entry))

    def fits_its_game(self, entry: Entry) -> bool:
        """For a review or receipts, which may be of an ending that came after the game was read."""
        ending = (self.games.get(entry.id) or GameFacts()).ending
        if ending is None:
            return False
        return entry.kind == "receipts" or entry.fields(entry.kind).get(b"ending") == b"%d" % ending

    def was_missed(self, creation: Entry) -> bool:
        """Whether it made something too late for the backup. The request, sent again, must then make it anew."""
        with suppress(CorruptDataError, NewerFormatError):
            if creation.is_new:
                made = decode(creation.parts["creation"][0], Creation).id
                tables = (self.games, self.tournaments, self.leagues, self.seeks, self.players)
                return not any(table.get(made) for table in tables)
        return False

    def _note(self, entry: Entry) -> None:
        match entry.kind:
            case "received" | "results":
                table = self._marks if entry.kind == "received" else self.results
                for field, value in entry.fields(entry.kind).items():
                    table.put(entry.id, value, key=field.decode())
            case "standing":
                self.standings.put(entry.id, entry)
            case "tournament":
                self.tournaments.put(entry.id, entry)
            case "league" | "seek":
                (self.leagues if entry.kind == "league" else self.seeks).put(entry.id, entry)
            case "player":
                self.players.put(entry.id, entry)
                # Of two players with one name, the first was deleted before the second was read.
                if b"deleted" not in entry.fields("player") and (profile := profile_in(entry)):
                    self.name_holders.put(name_hash(profile.name), entry.id)
            case "outbox":
                with suppress(*UNREADABLE):
                    self._note_parcels(entry.id, map(orjson.loads, entry.parts["outbox"][::2]))

    def _note_parcels(self, game_id: str, parcels: Iterable[Parcel]) -> None:
        for delivery in (delivery for parcel in parcels for delivery in parcel["deliveries"]):
            if delivery["rating"] or not self._on_the_way.get(delivery["player"], game_id):
                self._on_the_way.put(delivery["player"], delivery, key=game_id)

    def _note_game(self, entry: Entry) -> GameFacts:
        game = game_in(entry)
        if game is None:
            return GameFacts()
        if self._is_ahead_of_its_tournament(game):
            return GameFacts(is_left_out=True)
        final, changes = game.position.view["result"], {}
        for player_id, member in memberships(game).items():
            on_the_way = self._on_the_way.get(player_id, game.id)
            mark, change = self._mark(game, player_id, bool(on_the_way)), on_the_way and on_the_way["rating"]
            is_news = change or mark.version < game.progress.finished_version
            if game.moves_ratings and is_news and not mark.rating:
                changes[player_id], mark = RatingChange(*change) if change else None, mark._replace(rating="rated")
            elif game.progress.is_voided and mark.counted:
                self.voided.append((player_id, *mark.counted))
                mark = mark._replace(rating="voided")
            log = [] if mark.version == game.version else _log_in(entry)
            self.places.put(player_id, place_in(game, player_id, member, mark, log), key=game.id)
        if final and changes:
            self.uncounted.append(
                UncountedResult(game.progress.updated_at, game.id, game.seats, final["ranks"], changes)
            )
        return GameFacts(is_readable=True, ending=game.progress.finished_version if final else None)

    def _is_ahead_of_its_tournament(self, game: Game) -> bool:
        """The tournament will start such a game again. Until then nobody would be called to it, and its clock runs."""
        if not (slot := game.settings.tournament):
            return False
        tournament = self.tournaments.get(slot["id"])
        return tournament is None or slot["index"] >= opened_in(tournament)

    def _mark(self, game: Game, player_id: str, has_news_on_the_way: bool) -> Mark:
        with suppress(ValueError):
            if stored := self._marks.get(player_id, game.id):
                return Mark.decode(stored)
        if has_news_on_the_way or parse_time(game.progress.updated_at) > self.header.began - _RECENT_SECONDS:
            return Mark(0, "")
        # An old game has no mark if it was deleted and then restored beside its players. It has counted already.
        return Mark(game.version, game.progress.updated_at)


def game_in(entry: Entry) -> Game | None:
    fields = entry.fields("game")
    with suppress(CorruptDataError, NewerFormatError):
        return decode_game(fields.get(b"snapshot"), fields.get(b"packed"))
    return None


def profile_in(entry: Entry) -> Profile | None:
    with suppress(CorruptDataError, NewerFormatError):
        return decode(entry.fields("player").get(b"profile", b""), Profile)
    return None


def opened_in(tournament: Entry) -> float:
    """How many games it had started. If that cannot be read, none of its games or results is doubted."""
    opened = tournament.fields("tournament").get(b"opened", b"")
    return int(opened) if opened.isdigit() else math.inf


def _log_in(entry: Entry) -> list[Event]:
    packed = entry.fields("game").get(b"packed_log")
    with suppress(CorruptDataError, ValueError):
        return [orjson.loads(line) for line in (decompress_lines(packed) if packed else entry.parts["log"])]
    return []

"""A league: a pool of entries that play each other for as long as they are present."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import inf, sqrt
from random import Random
from typing import Literal, NamedTuple, NotRequired, TypedDict

from ..arena.ladder import Candidate, tables
from ..arena.rating import DealResult, Evidence, Rating, rate
from ..compute.pacing import paced
from ..engine.lowlevel import RulesJson, Setup, make_setup
from . import limits
from .clock import TimeControl
from .errors import RequestError
from .game import Game, GameSettings, Visibility
from .seat import Seat
from .stored import Stored

LeagueStatus = Literal["running", "cancelled"]

UNKNOWN_RATING = Rating(0.0, -1000.0, 1000.0)

# An entry with fewer games is drawn more often, and a built-in bot with fewer seeks games itself.
PLACEMENT_GAMES = 20
_LEAST_PATIENCE_SECONDS = 3
_RECENT_GAMES = 10
# From its second no-show in a row, an entry rests: for the first of these, and then twice as long each time.
_REST_SECONDS = (60, 3600)
# A full league makes room by retiring an entry that has been offline for this long.
_ABSENT_SECONDS = 3600


@dataclass(frozen=True)
class LeagueSpec(Stored):
    """What never changes. Tokens that can be asked for again follow from `secret`."""

    id: str
    name: str
    created_at: str
    visibility: Visibility
    creator_id: str | None
    owner_hash: str
    invite_hash: str
    secret: str
    players: int
    mode: str
    rules: RulesJson
    rules_version: int
    time_control: TimeControl
    tags: dict[str, str] = field(default_factory=dict)
    client: str = ""

    @property
    def setup(self) -> Setup:
        return replace(make_setup(self.players, mode=self.mode, rules=self.rules), rules_version=self.rules_version)

    def settings(self, client: str) -> GameSettings:
        """Of a game that this client is charged for."""
        return GameSettings(
            visibility="private" if self.visibility == "private" else "unlisted",
            undo="off",
            time_control=self.time_control,
            tags=self.tags,
            creator_id=self.creator_id,
            client=client,
            league=self.id,
        )


class Entry(TypedDict):
    """One version of a player's bot, or a built-in bot. It is a seek that stands again after each game."""

    number: int
    name: str
    player_id: str | None
    version: str | None
    games_at_once: int
    client: str
    """Who is charged for its games."""
    token_id: NotRequired[str]
    """Of the player's token that entered it."""
    retired: bool
    games: int
    wins: float
    no_shows: int
    started: int
    """Games in all, whether or not they have counted."""
    waiting_since: float
    """In the future while it rests."""
    missed_at: float
    """The player's `online_until` when it last missed a turn. It is paired again once it has been seen since."""
    no_shows_in_a_row: int


class OpenGame(TypedDict):
    """A game that has been paired and not yet counted, with the entry in each seat."""

    id: str
    entries: list[int]
    started_at: float


class Pool(TypedDict):
    """The part of a league that changes with each game. Its size does not depend on how many have been played."""

    entries: list[Entry]
    games: list[OpenGame]
    played: int
    entered: int
    game_seconds: float
    """How long the recent games took."""
    changed_at: float


class Duel(NamedTuple):
    """Two entries that were in one game, the lower number first, and its half points: 2 for a win, 1 for a tie."""

    one: int
    other: int
    half_points: int


class League:
    def __init__(
        self,
        spec: LeagueSpec,
        pool: Pool | None = None,
        status: LeagueStatus = "running",
        ratings: Mapping[int, Rating] = {},
        version: int = 0,
    ) -> None:
        self.spec, self.status, self.ratings = spec, status, ratings
        self.pool = pool or Pool(entries=[], games=[], played=0, entered=0, game_seconds=0, changed_at=0)
        self.version = version
        """Counts the changes of the pool that have been stored."""
        self.is_changed = False
        self.counted: list[str] = []
        self.duels: list[Duel] = []
        """Those of the games that have been `counted` since the league was loaded."""

    @property
    def entries(self) -> list[Entry]:
        return self.pool["entries"]

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry["retired"]]

    @property
    def may_pair_later(self) -> bool:
        """Without any new entry. Even built-in bots may have to wait, if another process's clock was ahead."""
        active = self.active
        has_new_bot = len(active) >= self.spec.players and any(each["started"] < PLACEMENT_GAMES for each in active)
        return has_new_bot or any(each["player_id"] for each in active)

    def entry(self, number: int) -> Entry:
        return next(entry for entry in self.entries if entry["number"] == number)

    def make_room(self, online_until: Mapping[str, float], now: float) -> None:
        """For a newcomer to a full league."""
        seen = {
            entry["number"]: max(online_until.get(entry["player_id"], 0), entry["waiting_since"])
            for entry in self.active
            if entry["player_id"]
        }
        longest_gone = min(seen, key=seen.__getitem__)
        if seen[longest_gone] > now - _ABSENT_SECONDS:
            raise RequestError("limit_reached", f"A league has at most {limits.LEAGUE_ENTRIES} entries at once.")
        self.retire(self.entry(longest_gone), now)

    def has_room_for(self, player_id: str) -> bool:
        return sum(entry["player_id"] != player_id for entry in self.active) < limits.LEAGUE_ENTRIES

    def enter(
        self, name: str, player_id: str | None, version: str | None, games_at_once: int, now: float, client: str = ""
    ) -> Entry:
        """A version that has a row takes it up again. Any other of the player's retires."""
        own = [entry for entry in self.entries if player_id and entry["player_id"] == player_id]
        for each in own:
            each["retired"] = True
        entry = next((each for each in own if each["version"] == version), None) or self._new_entry(
            name, player_id, now
        )
        entry.update({"version": version, "games_at_once": games_at_once, "client": client, "retired": False})
        entry.update({"name": name, "missed_at": 0, "waiting_since": now})
        self._touch(now)
        return entry

    def rename(self, player_id: str, name: str) -> None:
        for entry in self.entries:
            if entry["player_id"] == player_id:
                entry["name"], self.is_changed = name, True

    def retire(self, entry: Entry, now: float) -> None:
        entry["retired"] = True
        self._touch(now)

    def client_for(self, game: OpenGame) -> str:
        """The first player's seat is drawn by lot, so the players share the cost of their games."""
        players = (entry["client"] for entry in map(self.entry, game["entries"]) if entry["player_id"])
        return next(players, self.spec.client)

    def seats(self, game: OpenGame) -> list[Seat]:
        return [
            Seat(entry["name"], player=entry["name"], player_id=entry["player_id"])
            if entry["player_id"]
            else Seat(entry["name"], entry["name"])
            for entry in map(self.entry, game["entries"])
        ]

    def close(self, opened: OpenGame, game: Game | None, online_until: Mapping[str, float], now: float) -> None:
        """Count a finished game for the entries that were seated in it. None stands for one that is lost."""
        pool, entries = self.pool, list(map(self.entry, opened["entries"]))
        pool["games"].remove(opened)
        self._touch(now)
        for entry in entries:
            entry["waiting_since"] = max(now, entry["waiting_since"])
        if game is None or (result := game.position.view["result"]) is None:
            return
        for seat, (entry, player) in enumerate(zip(entries, game.position.view["players"], strict=True)):
            is_no_show = seat in game.progress.no_shows
            entry["no_shows"] += is_no_show
            if is_no_show or not game.progress.no_shows:
                entry["no_shows_in_a_row"] = (entry["no_shows_in_a_row"] + 1) * is_no_show
            if is_no_show or player["out"] == "timeout":
                entry["missed_at"] = online_until.get(entry["player_id"] or "", 0)
            if is_no_show and entry["no_shows_in_a_row"] > 1:
                first, longest = _REST_SECONDS
                entry["waiting_since"] += min(longest, first << min(entry["no_shows_in_a_row"] - 2, 10))
        if not game.unrated_because:
            self.count(opened, result["ranks"], now)

    def count(self, game: OpenGame, ranks: Sequence[int], now: float) -> None:
        pool = self.pool
        for entry, rank in zip(map(self.entry, game["entries"]), ranks, strict=True):
            entry["games"] += 1
            entry["wins"] += (rank == 1) / max(1, ranks.count(1))
        for (one, mine), (other, theirs) in combinations(sorted(zip(game["entries"], ranks, strict=True)), 2):
            self.duels.append(Duel(one, other, (mine < theirs) + (mine <= theirs)))
        pool["played"] += 1
        pool["game_seconds"] += (now - game["started_at"] - pool["game_seconds"]) / min(pool["played"], _RECENT_GAMES)
        self.counted.append(game["id"])

    def pair(self, online_until: Mapping[str, float], now: float, new_id: Callable[[], str]) -> list[OpenGame]:
        """Open as many games as there are entries for."""
        pool, already = self.pool, len(self.pool["games"])
        patient_since = now - max(_LEAST_PATIENCE_SECONDS, 2 * pool["game_seconds"])
        while found := list(tables(self._candidates(online_until, now), self.spec.players, patient_since)):
            if (room := limits.LEAGUE_GAMES_AT_ONCE - len(pool["games"])) <= 0:
                break
            for table in found[:room]:
                game_id = new_id()
                pool["games"].append(
                    {"id": game_id, "entries": Random(game_id).sample(table, len(table)), "started_at": now}
                )
                for entry in map(self.entry, table):
                    entry["started"] += 1
                    entry["waiting_since"] = now
                self._touch(now)
        return pool["games"][already:]

    def fit_ratings(self, duels: Mapping[Duel, int]) -> dict[int, Rating]:
        """For each entry that has played, from all results so far. The work depends on the number of entries alone."""
        places = {
            number: place for place, number in enumerate(each["number"] for each in self.entries if each["games"])
        }
        if len(places) < 2:
            return {}
        evidence = Evidence(len(places))
        for (one, other, points), times in paced(duels.items()):
            if one in places and other in places:
                evidence.add(DealResult((places[one], places[other]), 1, (points, 2 - points)), times)
        fitted = rate(evidence, [self.ratings.get(number, UNKNOWN_RATING).value for number in places])
        # The duels of one game are not independent, so they tell less than their number suggests.
        widening = sqrt((self.spec.players + 1) / 3)

        def widened(offset: float) -> float:
            """An entry that has only won or only lost has next to no bound."""
            return min(max(widening * offset, UNKNOWN_RATING.low), UNKNOWN_RATING.high)

        return {
            number: Rating(*(round(value + widened(each - value), 1) + 0.0 for each in (value, low, high)))
            for number, (value, low, high) in zip(places, fitted, strict=True)
        }

    def _candidates(self, online_until: Mapping[str, float], now: float) -> list[Candidate]:
        holders = {entry["number"]: entry["player_id"] or entry["name"] for entry in self.entries}
        playing = Counter(holders[number] for game in self.pool["games"] for number in game["entries"])
        # Until a new version has a rating, it is taken to be as strong as the one before.
        latest = {holders[number]: self.ratings[number].value for number in holders if number in self.ratings}
        found = []
        for entry in self.active:
            number, holder, is_new = entry["number"], holders[entry["number"]], entry["started"] < PLACEMENT_GAMES
            is_present = online_until.get(holder, 0 if entry["player_id"] else inf) > max(now, entry["missed_at"])
            if not is_present or entry["waiting_since"] > now:
                continue
            # Left to themselves, built-in bots would play for ever.
            seeks = entry["player_id"] or (is_new and not playing[holder])
            rating = self.ratings[number].value if number in self.ratings else latest.get(holder, 0)
            room, draw = entry["games_at_once"] - playing[holder], f"{self.spec.secret} {number} {entry['started']}"
            found.append(Candidate(number, rating, room, entry["waiting_since"] if seeks else None, is_new, draw))
        return found

    def _new_entry(self, name: str, player_id: str | None, now: float) -> Entry:
        if len(self.entries) >= limits.LEAGUE_ROWS:
            playing = {number for game in self.pool["games"] for number in game["entries"]}
            unused = [each for each in self.entries if each["retired"] and each["number"] not in playing]
            if not unused:
                raise RequestError("limit_reached", "The league has no row free until some of its games have ended.")
            self.entries.remove(min(unused, key=lambda each: each["games"] > 0))
        entry = Entry(
            number=self.pool["entered"],
            name=name,
            player_id=player_id,
            version=None,
            games_at_once=1,
            client="",
            retired=False,
            games=0,
            wins=0,
            no_shows=0,
            started=0,
            waiting_since=now,
            missed_at=0,
            no_shows_in_a_row=0,
        )
        self.pool["entered"] += 1
        self.entries.append(entry)
        return entry

    def _touch(self, now: float) -> None:
        self.pool["changed_at"], self.is_changed = now, True

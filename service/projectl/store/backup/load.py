"""Writing a backup to a store, whose server may be running.

Each player, tournament, league and game appears in one step, complete, and only if the store lacks it. What is written
depends on the file alone, so a restore that was cut off is finished by running it again.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import islice
from typing import NamedTuple

from ...domain.errors import CorruptDataError, NewerFormatError
from ...domain.limits import TURN_SECONDS
from ...domain.times import parse_time
from ...settings import Settings
from .. import server_time
from ..idempotency import KEY_SECONDS
from ..keys import tag_of
from ..leagues import LEAGUE_FIELDS, PUBLIC_LEAGUES, decode_league, entry_of
from ..players import LEADERBOARD
from ..redis.connection import Script
from ..schedule import Due
from ..seeks import decode_seek, places_of
from ..store import Store
from .lines import Entry, flatten, read, type_of
from .players import RestoredPlayer, Roster
from .survey import Survey, game_in, opened_in
from .tables import scratch_database

_GAMES_A_WRITE = 500

# The first `guards` keys must not exist. For each of the others, ARGV has a command, a count, and that many values.
_WRITE = Script("""#!lua
local guards, at = tonumber(ARGV[1]), 2
if guards > 0 and redis.call('EXISTS', unpack(KEYS, 1, guards)) > 0 then return 0 end
for i = guards + 1, #KEYS do
    local command, last = ARGV[at], at + 1 + ARGV[at + 1]
    for from = at + 2, last, 1000 do redis.call(command, KEYS[i], unpack(ARGV, from, math.min(from + 999, last))) end
    at = last + 1
end
return 1
""")
_WRITERS = {"hash": "HSET", "list": "RPUSH", "set": "SADD", "string": "SET"}


class _Write(NamedTuple):
    command: str
    key: str
    values: Sequence[str | bytes]


class Loaded(NamedTuple):
    """Numbers of games, tournaments, leagues and players."""

    restored: int
    skipped: int
    """The store had them, or their names."""
    left_out: int
    """Games that their tournament started after it had been read."""


def load(settings: Settings, lines: Iterable[bytes], opened: AbstractContextManager[None] | None = None) -> Loaded:
    """Reads `lines` three times, so it must not be an iterator. The store is `opened` only once they proved sound."""
    with scratch_database() as database:
        survey = Survey(database, lines)
        with opened or nullcontext():
            return _Loader(Store(settings), survey).load(read(lines)[1])


class _Loader:
    def __init__(self, store: Store, survey: Survey) -> None:
        self._store, self._keys, self._survey = store, store.keys, survey

    def load(self, entries: Iterable[Entry]) -> Loaded:
        roster, written = Roster(self._survey), Counter[bool | None]()
        # A game may be played as soon as it is there, and its players and its tournament must hear of that.
        updating = []
        for player in roster.living():
            written[self._player(player)] += 1
            updating += [player.id] * (b"updating" in player.fields)
        written.update(map(self._tournament, self._survey.tournaments.values()))
        for entry in entries:
            if entry.kind == "game":
                written[self._game(entry)] += 1
            else:
                self._remainder(entry)
        # Any earlier, the sweeper would start open games afresh, and find no games of a deleted player.
        for tournament in self._survey.tournaments.values():
            if tournament.fields("tournament").get(b"status") == b"running":
                self._write([], [self._due(Due.TOURNAMENT, tournament.id)])
        written.update(map(self._league, self._survey.leagues.values()))
        for seek in self._survey.seeks.values():
            self._seek(seek)
        for player_id in updating:
            self._write([], [self._due(Due.CHANGED_PLAYER, player_id)])
        for player in roster.deleted():
            is_written = self._player(player)
            written[is_written] += bool(self._survey.players.get(player.id))
        return Loaded(written[True], written[False], written[None])

    def _player(self, player: RestoredPlayer) -> bool:
        own, lists, marks, feed = (self._keys.of(part, player.id) for part in ("player", "games", "received", "feed"))
        if self._store.redis.call("EXISTS", own):
            return False
        if player.name and not self._store.players.claim_name(player.name, player.id):
            return False
        places = self._survey.places.items_of(player.id)
        while some := list(islice(places, _GAMES_A_WRITE)):
            members = [each for _, place in some for name in place.lists for each in ("0", f"{name} {place.entry}")]
            marked = [each for game_id, place in some for each in (game_id, place.mark.encode())]
            if not self._write([own], [_Write("ZADD", lists, members), _Write("HSET", marks, marked)]):
                return False
        writes = [_Write("HSET", own, flatten(player.fields)), _Write("RPUSH", feed, player.feed)]
        if (rank := player.fields.get(b"rank")) and b"banned" not in player.fields:
            writes.append(_Write("ZADD", self._keys.per_tag(LEADERBOARD, tag_of(player.id)), ["0", rank]))
        if b"deleted" in player.fields:
            writes.append(self._due(Due.DELETED_PLAYER, player.id))
        return self._write([own], writes)

    def _tournament(self, entry: Entry) -> bool:
        opened, still_open = opened_in(entry), {index.decode() for index in entry.parts["open"]}
        counted = {
            index.encode(): result
            for index, result in self._survey.results.items_of(entry.id)
            if index.isdecimal() and int(index) < opened and index not in still_open
        }
        return self._as_it_was(entry, _Write("HSET", self._keys.of("results", entry.id), flatten(counted)))

    def _league(self, entry: Entry) -> bool:
        writes = [self._due(Due.LEAGUE, entry.id), self._due(Due.STANDINGS, entry.id)]
        with suppress(CorruptDataError, NewerFormatError):
            league = decode_league([entry.fields("league").get(name.encode()) for name in LEAGUE_FIELDS])
            if league.status == "running" and (listed := entry_of(league.spec)):
                writes.append(_Write("ZADD", self._keys.per_tag(PUBLIC_LEAGUES, tag_of(entry.id)), ["0", listed]))
        return self._as_it_was(entry, *writes)

    def _seek(self, entry: Entry) -> None:
        """One that was matched too late for the backup to have its game has ended."""
        fields, key = entry.fields("seek"), self._keys.of("seek", entry.id)
        with suppress(CorruptDataError, NewerFormatError, KeyError):
            seek = decode_seek(fields[b"spec"], fields[b"status"], fields.get(b"match"))
            if seek.is_open:
                places = [each for place in places_of(seek.spec) for each in ("0", place)]
                self._as_it_was(
                    entry, _Write("ZADD", self._store.seeks.lists_key, places), self._due(Due.SEEK, entry.id)
                )
                return
            has_game = seek.match and self._survey.games.get(seek.match["game_id"])
            writes = [_Write("HSET", key, ["status", "matched"])]
            if not has_game:
                writes = [_Write("HSET", key, ["status", "ended"]), _Write("HDEL", key, ["match"])]
            self._as_it_was(entry, *writes, _Write("EXPIRE", key, [str(KEY_SECONDS)]))

    def _game(self, entry: Entry) -> bool | None:
        """None if it is left out."""
        if (facts := self._survey.games.get(entry.id)) and facts.is_left_out:
            return None
        commands = self._store.games.index_commands(game) if (game := game_in(entry)) else []
        writes = [_Write(command, key, values) for command, key, *values in commands]
        if game and game.clock.deadline:  # The store's own server may have been up all the while.
            began, now = self._survey.header.began, server_time.now()
            absence = f"{began if began < now else parse_time(game.progress.updated_at)} {now}"
            writes.append(_Write("SET", self._keys.of("absence", entry.id), [absence, "EX", str(TURN_SECONDS)]))
        # The sweeper works out what, if anything, is really due.
        if entry.fields("game").get(b"status") == b"active" or (game and game.expires_at):
            writes.append(self._due(Due.BOT_TURN, entry.id))
        return self._as_it_was(entry, *writes)

    def _remainder(self, entry: Entry) -> None:
        """An outbox is not written, since the players have been given its news."""
        expiry = _Write("EXPIRE", self._keys.of(entry.kind, entry.id), [str(KEY_SECONDS)])
        match entry.kind:
            case "analysis" if self._survey.fits_its_game(entry):
                self._as_it_was(entry, self._due(Due.REVIEW, entry.id))
            case "receipts" if self._survey.fits_its_game(entry):
                self._as_it_was(entry, expiry)
            case "league_games" | "admin_log":
                scored = [each for member, score in entry.fields(entry.kind).items() for each in (score, member)]
                guards = [self._keys.of("league", entry.id)] if entry.kind == "league_games" else []
                self._write(guards, [_Write("ZADD", self._keys.of(entry.kind, entry.id), scored)])
            case "creation" if not self._survey.was_missed(entry):
                self._as_it_was(entry, expiry)

    def _as_it_was(self, entry: Entry, *more: _Write) -> bool:
        own = [
            _Write(_WRITERS[type_of(part)], self._keys.of(part, entry.id), each) for part, each in entry.parts.items()
        ]
        return self._write([own[0].key], [*own, *more])

    def _due(self, kind: Due, hex_id: str) -> _Write:
        return _Write("ZADD", self._keys.due(tag_of(hex_id)), ["0", kind.member(hex_id)])

    def _write(self, guards: Sequence[str], writes: Sequence[_Write]) -> bool:
        arguments = [each for command, _, values in writes for each in (command, len(values), *values)]
        return bool(self._store.redis.write(_WRITE, [*guards, *(each.key for each in writes)], len(guards), *arguments))

"""A backup as JSON lines, which any Redis, Valkey or cluster can take back, under any prefix.

A header, then a line for each tournament, game, player and remembered request, then a line that counts them.
Each line is read and written in one step, so a backup may be taken while games are played.
"""

import time
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from ..domain.errors import CorruptDataError, NewerFormatError
from ..domain.player import Profile
from ..settings import Settings
from .codec import FORMAT_VERSION, Document, decode
from .games import decode_game
from .idempotency import KEY_SECONDS
from .keys import REVIEW, is_id, tag_of
from .players import LEADERBOARD, name_hash
from .redis.connection import Script
from .schedule import Due
from .store import Store

_FORMAT = "projectl-backup"

# Tournaments come first, so that every game that one has counted is in the backup too. Players follow the games and
# their outboxes, so that the result of every finished game has either reached them or is still on its way.
_PARTS = {
    "tournament": ("tournament", "open", "results"),
    "game": ("game", "log"),
    REVIEW: (REVIEW,),
    "outbox": ("outbox",),
    "player": ("player", "games", "feed", "received"),
    "creation": ("creation",),
    "receipts": ("receipts",),
}
_TYPES = {"open": "set", "log": "list", "feed": "list", "outbox": "zset", "games": "zset", "creation": "string"}
_COUNTED = ("tournament", "game", "player")

# Compressed fields, which a backup holds in Base64.
_BINARY_FIELDS = (b"packed", b"packed_log")

_READ = Script("""#!lua flags=no-writes
local parts = {}
for i, key in ipairs(KEYS) do
    if ARGV[i] == 'hash' then parts[i] = redis.call('HGETALL', key)
    elseif ARGV[i] == 'list' then parts[i] = redis.call('LRANGE', key, 0, -1)
    elseif ARGV[i] == 'set' then parts[i] = redis.call('SMEMBERS', key)
    elseif ARGV[i] == 'zset' then parts[i] = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    else parts[i] = {redis.call('GET', key) or nil} end
end
return parts
""")

# For each key, ARGV has a command, a count, and that many values to follow the key. The first `guards` must be new.
_WRITE = Script("""#!lua
local guards, at = tonumber(ARGV[1]), 2
if redis.call('EXISTS', unpack(KEYS, 1, guards)) > 0 then return 0 end
for _, key in ipairs(KEYS) do
    local command, last = ARGV[at], at + 1 + ARGV[at + 1]
    for from = at + 2, last, 1000 do redis.call(command, key, unpack(ARGV, from, math.min(from + 999, last))) end
    at = last + 1
end
return 1
""")
_WRITERS = {"hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD", "string": "SET"}

_Write = tuple[str, str, Sequence[str | bytes]]
"""A command, its key and its values."""


class BadBackup(Exception):
    """The file is no backup, or not a whole one."""


class Loaded(NamedTuple):
    """Games, tournaments and players written, and those left alone because the store had them or their names."""

    restored: int
    skipped: int


def dump(settings: Settings) -> Iterator[bytes]:
    store, count = Store(settings), 0
    yield _line({"format": _FORMAT, "format_version": FORMAT_VERSION})
    for kind, parts in _PARTS.items():
        for hex_id in store.scan(kind):
            try:
                keys = [store.keys.of(part, hex_id) for part in parts]
                values = store.redis.run(_READ, keys, *map(_type_of, parts))
            except CorruptDataError:  # A key of another type holds no game.
                continue
            if values[0]:
                texts = [_as_text(part, _type_of(name)) for name, part in zip(parts, values, strict=True)]
                yield _line({"kind": kind, "id": hex_id, **dict(zip(parts, texts, strict=True))})
                count += 1
    yield _line({"kind": "end", "entries": count})


def check(lines: Iterable[bytes]) -> int:
    """The number of games, tournaments and players in a backup. Raises `BadBackup`."""
    return sum(entry["kind"] in _COUNTED for entry in _entries(lines))


def load(settings: Settings, lines: Iterable[bytes]) -> Loaded:
    store, restored, skipped = Store(settings), 0, 0
    for entry in _entries(lines):
        guards, writes = _writes(store, entry)
        arguments = [each for command, _, values in writes for each in (command, len(values), *values)]
        written = store.redis.write(_WRITE, [key for _, key, _ in writes], guards, *arguments)
        if entry["kind"] in _COUNTED:
            restored, skipped = restored + written, skipped + (not written)
    return Loaded(restored, skipped)


def _writes(store: Store, entry: Document) -> tuple[int, list[_Write]]:
    """The entry's own keys, then its places in the indexes. The first so many keys must not exist yet."""
    kind, hex_id, keys = entry["kind"], entry["id"], store.keys
    parts = {part: _as_stored(entry[part], _type_of(part)) for part in _PARTS[kind]}
    writes: list[_Write] = [(_WRITERS[_type_of(part)], keys.of(part, hex_id), values) for part, values in parts.items()]
    own_key, fields = keys.of(kind, hex_id), dict(zip(parts[kind][::2], parts[kind][1::2], strict=False))
    if kind in ("creation", "receipts"):
        writes.append(("EXPIRE", own_key, [str(KEY_SECONDS)]))
    if kind in ("outbox", REVIEW) or fields.get(b"status") in (b"active", b"running") or fields.get(b"deleted"):
        # The sweeper works out what, if anything, is really due.
        writes.append(("ZADD", keys.due(tag_of(hex_id)), [str(time.time()), Due(kind).member(hex_id)]))
    with suppress(CorruptDataError, NewerFormatError):
        if kind == "game" and (game := decode_game(fields.get(b"snapshot"), fields.get(b"packed"))):
            writes += [(command, key, values) for command, key, *values in store.games.index_commands(game)]
        if kind == "player":
            name = decode(fields.get(b"profile", b""), Profile).name
            if b"rank" in fields:
                writes.append(("ZADD", keys.per_tag(LEADERBOARD, tag_of(hex_id)), ["0", fields[b"rank"]]))
            return 2, [("SET", keys.of("name", name_hash(name)), [hex_id]), *writes]
    return 1, writes


def _type_of(part: str) -> str:
    return _TYPES.get(part, "hash")


def _as_text(values: list[bytes], kind: str) -> list[str]:
    return [
        b64encode(value).decode() if _is_binary(values, index, kind) else value.decode(errors="replace")
        for index, value in enumerate(values)
    ]


def _as_stored(texts: list[str], kind: str) -> list[bytes]:
    values = [text.encode() for text in texts]
    if kind == "zset":  # Redis gives a member and then its score, and takes them the other way round.
        return values[::-1]
    return [
        b64decode(value, validate=True) if _is_binary(values, index, kind) else value
        for index, value in enumerate(values)
    ]


def _is_binary(values: list[bytes], index: int, kind: str) -> bool:
    return kind == "hash" and index % 2 == 1 and values[index - 1] in _BINARY_FIELDS


def _entries(lines: Iterable[bytes]) -> Iterator[Document]:
    documents = ((number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip())
    _, header = next(documents, (0, {}))
    if header.get("format") != _FORMAT:
        raise BadBackup("This is not a backup. Give a file that `projectl backup` wrote.")
    if header.get("format_version") not in range(1, FORMAT_VERSION + 1):
        raise BadBackup("A newer release wrote this backup. Upgrade projectl to restore it.")
    for count, (number, entry) in enumerate(documents):
        if entry.get("kind") == "end":
            if entry.get("entries") != count or next(documents, None):
                raise BadBackup(f"The backup's last line counts {entry.get('entries')} entries, and it has others.")
            return
        if not _is_entry(entry):
            raise BadBackup(f"Line {number} of the backup is damaged or cut off.")
        yield entry
    raise BadBackup("The backup is cut off: its last line is missing.")


def _is_entry(entry: Document) -> bool:
    parts = _PARTS.get(str(entry.get("kind")))
    if not parts or not is_id(str(entry.get("id"))):
        return False
    try:
        return all(
            isinstance(values := entry.get(part), list)
            and all(isinstance(value, str) for value in values)
            and (len(_as_stored(values, _type_of(part))) % 2 == 0 or _type_of(part) not in ("hash", "zset"))
            for part in parts
        )
    except ValueError:  # Broken Base64.
        return False


def _parse(line: bytes) -> Document:
    try:
        document = orjson.loads(line)
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}


def _line(document: Document) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)

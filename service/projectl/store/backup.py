"""A backup as JSON lines, which any Redis, Valkey or cluster can take back, under any prefix.

A header, then a line for each game, tournament and remembered creation, then a line that counts them.
Each line is read and written in one step, so a backup may be taken while games are played.
"""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from ..domain.errors import CorruptDataError
from ..domain.game import Game
from ..settings import Settings
from .codec import FORMAT_VERSION, Document, decode
from .connection import Script
from .idempotency import CREATION_SECONDS
from .keys import is_id, tag_of
from .public_list import entry_of
from .store import Store

_FORMAT = "projectl-backup"

# Tournaments come first, so that every game that one has counted is in the backup too.
_PARTS = {"tournament": ("tournament", "open", "results"), "game": ("game", "log"), "creation": ("creation",)}
_TYPES = {"tournament": "hash", "open": "set", "results": "hash", "game": "hash", "log": "list", "creation": "string"}

_READ = Script("""#!lua flags=no-writes
local parts = {}
for i, key in ipairs(KEYS) do
    if ARGV[i] == 'hash' then parts[i] = redis.call('HGETALL', key)
    elseif ARGV[i] == 'list' then parts[i] = redis.call('LRANGE', key, 0, -1)
    elseif ARGV[i] == 'set' then parts[i] = redis.call('SMEMBERS', key)
    else parts[i] = {redis.call('GET', key) or nil} end
end
return parts
""")

# ARGV[1] lists a command for each key, with the values that follow the key.
_WRITE = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
for i, write in ipairs(cjson.decode(ARGV[1])) do
    for from = 2, #write, 1000 do redis.call(write[1], KEYS[i], unpack(write, from, math.min(from + 999, #write))) end
end
return 1
""")
_WRITERS = {"hash": "HSET", "list": "RPUSH", "set": "SADD", "string": "SET"}


class BadBackup(Exception):
    """The file is no backup, or not a whole one."""


class Loaded(NamedTuple):
    """Games and tournaments written, and those left alone because the store already had them."""

    restored: int
    skipped: int


def dump(settings: Settings) -> Iterator[bytes]:
    store, count = Store(settings), 0
    yield _line({"format": _FORMAT, "format_version": FORMAT_VERSION})
    for kind, parts in _PARTS.items():
        for hex_id in store.scan(kind):
            try:
                keys = [store.keys.of(part, hex_id) for part in parts]
                values = store.redis.run(_READ, keys, *(_TYPES[part] for part in parts))
            except CorruptDataError:  # A key of another type holds no game.
                continue
            if values[0]:
                texts = [[value.decode(errors="replace") for value in part] for part in values]
                yield _line({"kind": kind, "id": hex_id, **dict(zip(parts, texts, strict=True))})
                count += 1
    yield _line({"kind": "end", "entries": count})


def check(lines: Iterable[bytes]) -> int:
    """The number of games and tournaments in a backup. Raises `BadBackup`."""
    return sum(entry["kind"] != "creation" for entry in _entries(lines))


def load(settings: Settings, lines: Iterable[bytes]) -> Loaded:
    store, restored, skipped = Store(settings), 0, 0
    for entry in _entries(lines):
        writes = _writes(store, entry)
        written = store.redis.run(_WRITE, list(writes), orjson.dumps(list(writes.values())))
        if entry["kind"] != "creation":
            restored, skipped = restored + written, skipped + (not written)
    return Loaded(restored, skipped)


def _writes(store: Store, entry: Document) -> dict[str, list[str]]:
    kind, hex_id, keys = entry["kind"], entry["id"], store.keys
    writes = {keys.of(part, hex_id): [_WRITERS[_TYPES[part]], *entry[part]] for part in _PARTS[kind]}
    if kind == "creation":
        writes[keys.of(kind, hex_id)] += ["EX", str(CREATION_SECONDS)]
        return writes
    fields = dict(zip(entry[kind][::2], entry[kind][1::2], strict=True))
    if fields.get("status") in ("active", "running"):
        # The sweeper works out what, if anything, is really due.
        writes[keys.due(tag_of(hex_id))] = ["ZADD", str(time.time()), f"{kind}:{hex_id}"]
    if kind == "game":
        try:
            game = decode(fields.get("snapshot", "").encode(), Game)
        except CorruptDataError:
            return writes
        for status in (None, game.status) if game.visibility == "public" else ():
            writes[keys.public(tag_of(hex_id), status)] = ["ZADD", "0", entry_of(game)]
    return writes


def _entries(lines: Iterable[bytes]) -> Iterator[Document]:
    documents = ((number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip())
    _, header = next(documents, (0, {}))
    if header.get("format") != _FORMAT:
        raise BadBackup("This is not a backup. Give a file that `projectl backup` wrote.")
    if header.get("format_version") != FORMAT_VERSION:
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
    return all(
        isinstance(values := entry.get(part), list)
        and all(isinstance(value, str) for value in values)
        and (_TYPES[part] != "hash" or len(values) % 2 == 0)
        for part in parts
    )


def _parse(line: bytes) -> Document:
    try:
        document = orjson.loads(line.removeprefix(b"\xef\xbb\xbf"))
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}


def _line(document: Document) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)

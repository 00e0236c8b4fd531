"""The backup as a file of JSON lines: a header, a line for each entry, and a last line that vouches for the others."""

import math
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, cast

import orjson

from ..codec import FORMAT_VERSION
from ..keys import is_id

BACKUP_FORMAT = 3
"""Of the file. Since 3, the header names the format of the stored data apart from this."""

_NAME = "projectl-backup"

Kind = Literal[
    "received",
    "standing",
    "results",
    "tournament",
    "league_games",
    "league",
    "game",
    "analysis",
    "outbox",
    "receipts",
    "player",
    "seek",
    "admin_log",
    "creation",
]

# The parts of an entry are named after their keys. `received`, `results` and `league_games` come a page to a line.
PARTS: dict[Kind, tuple[str, ...]] = {
    "received": ("received",),
    "standing": ("player", "feed"),
    "results": ("results",),
    "tournament": ("tournament", "open"),
    "league_games": ("league_games",),
    "league": ("league", "duels", "history"),
    "game": ("game", "log"),
    "analysis": ("analysis",),
    "outbox": ("outbox",),
    "receipts": ("receipts",),
    "player": ("player",),
    "seek": ("seek",),
    "admin_log": ("admin_log",),
    "creation": ("creation",),
}
COUNTED: tuple[Kind, ...] = ("tournament", "league", "game", "player")

# Formats 1 and 2 have one line where format 3 has several. A player's lists, which that line holds too, are rebuilt.
_JOINED_BEFORE_3: dict[Kind, tuple[Kind, ...]] = {
    "tournament": ("results", "tournament"),
    "player": ("received", "standing", "player"),
}

KeyType = Literal["hash", "list", "set", "zset", "string"]
_TYPES: dict[str, KeyType] = {
    "open": "set",
    "log": "list",
    "feed": "list",
    "outbox": "zset",
    "league_games": "zset",
    "admin_log": "zset",
    "creation": "string",
}

# Compressed fields, which a backup holds in Base64.
_BINARY_FIELDS = (b"packed", b"packed_log")

_Json = Mapping[str, object]


class BadBackup(Exception):
    """The file is no backup, or not a whole one."""


class Header(NamedTuple):
    format: int
    began: float
    """A Unix time. Formats 1 and 2 have infinity, since nothing that they hold of a player is older than a game."""


class Entry(NamedTuple):
    """What was read in one step. Each part is flat, as Redis gives it: a hash is a field, its value, and so on."""

    kind: Kind
    id: str
    parts: Mapping[str, list[bytes]]
    is_new: bool = False
    """For a creation: its request came after the backup had begun."""

    def fields(self, part: str) -> dict[bytes, bytes]:
        return fields_of(self.parts[part])


def fields_of(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def flatten(fields: Mapping[bytes, bytes]) -> list[bytes]:
    return [each for pair in fields.items() for each in pair]


def type_of(part: str) -> KeyType:
    return _TYPES.get(part, "hash")


def write(began: float, entries: Iterable[Entry]) -> Iterator[bytes]:
    line = orjson.dumps(
        {"format": _NAME, "format_version": BACKUP_FORMAT, "data_format": FORMAT_VERSION, "began": round(began)}
    )
    count, checksum = 0, zlib.crc32(line)
    yield line + b"\n"
    for kind, hex_id, parts, is_new in entries:
        texts = {part: _as_text(part, values) for part, values in parts.items()}
        line = orjson.dumps({"kind": kind, "id": hex_id, **texts, **({"new": True} if is_new else {})})
        count, checksum = count + 1, zlib.crc32(line, checksum)
        yield line + b"\n"
    yield orjson.dumps({"kind": "end", "entries": count, "crc32": f"{checksum:08x}"}) + b"\n"


def read(lines: Iterable[bytes]) -> tuple[Header, Iterator[Entry]]:
    """The entries of any format as those of the present one. They raise `BadBackup`, at the latest at their end."""
    numbered = ((number, text) for number, line in enumerate(lines, 1) if (text := line.strip()))
    _, first = next(numbered, (0, b""))
    header = _header(_parse(first))
    return header, _entries(header, numbered, zlib.crc32(first))


def check(lines: Iterable[bytes]) -> int:
    """The number of games, tournaments, leagues and players in a backup. Raises `BadBackup`."""
    return sum(entry.kind in COUNTED for entry in read(lines)[1])


def _header(document: _Json) -> Header:
    if document.get("format") != _NAME:
        raise BadBackup("This is not a backup. Give a file that `projectl backup` wrote.")
    version, data, began = document.get("format_version"), document.get("data_format", 1), document.get("began")
    if version not in range(1, BACKUP_FORMAT + 1) or data not in range(1, FORMAT_VERSION + 1):
        raise BadBackup("A newer release wrote this backup. Upgrade projectl to restore it.")
    return Header(cast(int, version), began if isinstance(began, int) else math.inf)


def _entries(header: Header, numbered: Iterator[tuple[int, bytes]], checksum: int) -> Iterator[Entry]:
    for count, (number, line) in enumerate(numbered):
        document = _parse(line)
        if document.get("kind") == "end":
            if document.get("entries") != count or next(numbered, None):
                raise BadBackup(f"The backup's last line counts {document.get('entries')} entries, and it has others.")
            if document.get("crc32") != (f"{checksum:08x}" if header.format >= 3 else None):
                raise BadBackup("The backup is damaged: it does not match the checksum in its last line.")
            return
        checksum = zlib.crc32(line, checksum)
        try:
            entries = _entries_in(document, header)
        except ValueError:
            raise BadBackup(f"Line {number} of the backup is damaged or cut off.") from None
        yield from entries
    raise BadBackup("The backup is cut off: its last line is missing.")


def _entries_in(document: _Json, header: Header) -> list[Entry]:
    kind, hex_id = cast(Kind, str(document.get("kind"))), str(document.get("id"))
    if kind not in PARTS or not is_id(hex_id):
        raise ValueError("no such entry")
    return [
        Entry(each, hex_id, {part: _as_stored(part, document.get(part)) for part in PARTS[each]}, "new" in document)
        for each in (_JOINED_BEFORE_3.get(kind, (kind,)) if header.format < 3 else (kind,))
    ]


def _as_text(part: str, values: list[bytes]) -> list[str]:
    texts = [value.decode(errors="replace") for value in values]
    for index in _binary_places(part, values):
        texts[index] = b64encode(values[index]).decode()
    return texts


def _as_stored(part: str, texts: object) -> list[bytes]:
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise ValueError("not a list of texts")
    if len(texts) % 2 and type_of(part) in ("hash", "zset"):
        raise ValueError("not a list of pairs")
    values = [text.encode() for text in texts]
    for index in _binary_places(part, values):
        values[index] = b64decode(values[index], validate=True)
    return values


def _binary_places(part: str, values: list[bytes]) -> list[int]:
    if type_of(part) != "hash":
        return []
    return [index for index in range(1, len(values), 2) if values[index - 1] in _BINARY_FIELDS]


def _parse(line: bytes) -> _Json:
    try:
        document = orjson.loads(line)
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}

"""The compressed form of a finished game's snapshot and log: zlib, with a preset dictionary."""

import zlib
from collections.abc import Sequence

from ..compute.pacing import paced
from ..domain.errors import CorruptDataError

_CHUNK_BYTES = 2048
_CHUNK_LINES = 100

# Text that every game repeats. It is part of the stored format: a change would make packed games unreadable.
_DICTIONARY = (
    b'{"format":2,"unknown":"id":"seats":[{"name":"seat 0","bot":"greedy","open":false,"token_hash":null,"owned":true,'
    b'"recorded_bot":null,"reserved":false,"player":null,"player_id":null},"deal":{"white":["W01","black":["B01",'
    b'"position":{"view":{"mode":"turns","difficulty":null,"rules":{"pieces_per_shape":15,"recycle":true,'
    b'"blind_take":true,"may_pass":false,"upgrade":"any_lower","refill":"immediate","final_round":true,'
    b'"black_limit":true,"finishing_touches":"supply","unfinished_penalty":true,"black_cards":null,"max_rounds":100},'
    b'"rules_version":1,"phase":"over","round":"last_round":"to_act":[],"rows":{"white":["decks":{"white":'
    b'"recycled":{"white":[],"black":[]},"reserve":{"1":15,"2":15,"3I":15,"3L":15,"4I":15,"4O":15,"4L":15,"4S":15,'
    b'"4T":15},"players":[{"seat":0,"out":null,"actions_left":0,"master_used":false,"may_take_black":true,"supply":{'
    b'"completed":["points":"touches":0,"puzzles":[{"id":"placed":[{"piece":"free":[[]}],"unseen":{"white":['
    b'"bot_seed":"visibility":"unlisted","undo":"consent","turn_seconds":null,"owner_hash":"invite_hash":null,'
    b'"tournament":{"id":"index":"rated":false,"hints":false,"tags":{},"creator_id":null,"client":"version":"ply":'
    b'"created_at":"updated_at":"deadline":null,"deal_known":false,"undo_request":null,"redo":null,"renewed_at":null,'
    b'"rematch":null}"type":"created","type":"started","type":"finished","result":{"reason":"deck_empty","scores":['
    b'"ranks":[1,2],"winners":[0],"parts":[{"completed":"unfinished":0,"touches":0,"puzzles":"pieces":'
    b'"opponent_score":null}{"type":"end_triggered"},"phase":"last_rounds"}]}"phase":"finishing_touches"}]}'
    b'{"type":"finish","placements":[]}{"type":"recycle","color":"black","order":[{"type":"take_blind","color":"white"}'
    b'{"type":"drawn","puzzle":{"type":"upgrade","take":"3L","give":"2"},"effects":[]}\n{"type":"master","placements":['
    b'{"type":"take","puzzle":"W"},"effects":[{"type":"dealt","row":"white","slot":0,"puzzle":"W"}]}\n{"version":1,'
    b'"type":"action","at":"2026-01-01T00:00:00.000Z","seat":1,"ply":1,"action":{"type":"place","puzzle":"B01","piece":'
    b'"4L","cells":[[1,1],[1,2],[2,1],[2,2],[2,3],[3,2],[3,3]]},"effects":[{"type":"completed","puzzle":"W01","reward":'
    b'"1"},{"type":"turn_started","to_act":[0],"round":1,"phase":"main"}]}\n'
)


def compress_lines(lines: Sequence[bytes]) -> bytes:
    packer = zlib.compressobj(zdict=_DICTIONARY)
    chunks = (b"\n".join(lines[start : start + _CHUNK_LINES]) + b"\n" for start in range(0, len(lines), _CHUNK_LINES))
    return b"".join([*map(packer.compress, paced(chunks)), packer.flush()])


def decompress_lines(data: bytes) -> list[bytes]:
    unpacker, rest = zlib.decompressobj(zdict=_DICTIONARY), b""
    lines: list[bytes] = []
    try:
        for start in paced(range(0, len(data), _CHUNK_BYTES)):
            *whole, rest = (rest + unpacker.decompress(data[start : start + _CHUNK_BYTES])).split(b"\n")
            lines += whole
    except zlib.error as fault:
        raise CorruptDataError(f"Unreadable packed data: {fault}") from fault
    if not (unpacker.eof and lines):
        raise CorruptDataError("The packed data is cut off.")
    return lines

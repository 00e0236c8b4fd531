"""A record that a client sends, in another format or as a picture. None of it is stored or cached."""

import orjson

from ..engine import Malformed
from ..pictures import caption
from ..records import read_record
from . import offload
from .games.pictures import Format


def as_json(record: object) -> bytes:
    return orjson.dumps(read_record(record).record())


def as_text(record: object, client: str) -> bytes:
    # A child cannot refuse a record, so it gets only one that has been refereed here.
    return offload.run("text", read_record(record).record(), None, client)


def as_picture(record: object, kind: Format, ply: int | None, client: str) -> bytes:
    replay = read_record(record)
    if ply is not None and ply > len(replay.steps):
        raise Malformed("ply", f"The record has no such ply. Ask for 0 to {len(replay.steps)}.")
    if kind == "gif":
        return offload.run(kind, replay.record(), ply, client)
    return offload.run(kind, [replay.view(ply), caption(replay, ply)], None, client)

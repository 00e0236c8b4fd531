"""What a file of records holds, from a glance at each and without playing any."""

import io
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, TypedDict

from ..compute.pacing import paced
from ..engine.lowlevel import MAX_PLAYERS
from .files import Entry, entries
from .format import InvalidRecord
from .names import MAX_NAME_LENGTH
from .notation.header import Header
from .notation.lines import kind_of
from .notation.scanner import Scanner
from .reader import parse_record

MOST_RECORDS = 1_000


class ListedRecordJson(TypedDict):
    """One record of a file. It has not been checked."""

    line: Annotated[int, "Its first line in the file. Give this as `first_line` when you import it."]
    text: Annotated[str, "The record, as JSON or in the notation."]
    seats: Annotated[list[str | None], "The names, or none if they cannot be read."]
    result: Annotated[str | None, "The scores as the record gives them."]


class RecordListJson(TypedDict):
    records: Annotated[list[ListedRecordJson], "In the file's order."]
    next_line: Annotated[int | None, "Where the next record begins, if the file has more than were listed."]


def list_records(data: bytes, first_line: int = 1) -> RecordListJson:
    if data.startswith(b"\x1f\x8b"):  # It could hold a thousand times its size.
        raise InvalidRecord("The file is gzipped. Unpack it first.")
    found = list(islice(entries(io.BytesIO(data), first_line), MOST_RECORDS + 1))
    if found[0].is_foreign:
        found[0].read()
    return {
        "records": list(map(_listed, paced(found[:MOST_RECORDS]))),
        "next_line": found[MOST_RECORDS].line if len(found) > MOST_RECORDS else None,
    }


def _listed(entry: Entry) -> ListedRecordJson:
    listed = ListedRecordJson(line=entry.line, text=entry.text.decode(), seats=[], result=None)
    with suppress(InvalidRecord, LookupError, TypeError):
        (_note_header if entry.is_notation else _note_json)(entry, listed)
    return listed


def _note_header(entry: Entry, listed: ListedRecordJson) -> None:
    header = Header()
    for text in paced(listed["text"].split("\n")):
        if kind_of(line := Scanner(text[:1_000], 0)) in ("seats", "closing"):
            header.add(line)
    listed["seats"] = [seat.name for seat in header.seats()]
    listed["result"] = header.fields["result"].rest()


def _note_json(entry: Entry, listed: ListedRecordJson) -> None:
    record: Any = parse_record(entry.text, entry.line, notation=False)
    names = (seat["name"] for seat in record["seats"][:MAX_PLAYERS])
    listed["seats"] = [name[:MAX_NAME_LENGTH] if isinstance(name, str) else None for name in names]
    listed["result"] = ", ".join(str(score)[:9] for score in record["result"]["scores"][:MAX_PLAYERS])

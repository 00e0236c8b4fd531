"""Whatever the reader is given, it answers with a game or with one of its own errors."""

import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projectl.engine import CARDS, SHAPES, public_view
from projectl.engine.render import draw_position
from projectl.records import InvalidRecord, read_record
from projectl.records.files import entries
from projectl.records.json_text import BadJson, parse_json
from projectl.records.narration import narrate
from tests.support.shared import REPO

pytestmark = pytest.mark.slow

TEXTS = [path.read_bytes() for path in sorted((REPO / "tests/fixtures/records").glob("*.json"))]
WORDS = [
    *CARDS,
    *SHAPES,
    "white",
    "black",
    "solo",
    "line_clear",
    "resign",
    "finish",
    "type",
    "rewards",
    "order",
    "seat",
]

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=400)
strings = st.sampled_from(WORDS) | st.text(st.characters(), max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.integers() | st.floats() | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=5,
)


def keys_of(part):
    return list(range(len(part)) if isinstance(part, list) else part)


def places_in(part):
    """Each container within a document, with each of its keys."""
    for key in keys_of(part):
        yield part, key
        if isinstance(part[key], list | dict):
            yield from places_in(part[key])


def read(document):
    try:
        replay = read_record(document)
    except InvalidRecord as error:
        assert error.detail.isprintable() and error.detail.endswith(".") and len(error.detail) < 500
    else:
        assert all(map(narrate, replay.steps))
        assert draw_position(public_view(replay.state))


@seeded
@given(st.sampled_from(TEXTS), st.integers(0, 10**6), st.sampled_from(["set", "drop", "add", "swap"]), values, strings)
def test_a_record_with_any_part_changed(text, where, change, value, name):
    record = json.loads(text)
    places = list(places_in(record))
    part, key = places[where % len(places)]
    if change == "drop":
        del part[key]
    elif change == "swap":
        other = keys_of(part)[0]
        part[key], part[other] = part[other], part[key]
    else:
        part[name if change == "add" and isinstance(part, dict) else key] = value
    read(record)


@seeded
@given(st.sampled_from(TEXTS), st.sampled_from(list(json.loads(TEXTS[0]))), values)
def test_a_record_with_any_value_in_a_top_field(text, field, value):
    read(json.loads(text) | {field: value})


@seeded
@given(
    st.sampled_from(TEXTS),
    st.sampled_from(["utf-8", "utf-16", "utf-32-be"]),
    st.booleans(),
    st.integers(0, 10**6),
    st.sampled_from([0, 1, 3, 10**6]),
    st.binary(max_size=6),
)
def test_a_file_with_any_bytes_changed(text, encoding, zipped, where, removed, inserted):
    data = text.decode().encode(encoding)
    data = gzip.compress(data, mtime=0) if zipped else data
    where %= len(data)
    data = data[:where] + inserted + data[where + removed :]
    with suppress(BadJson):
        read(parse_json(data))
    read(data)
    with suppress(InvalidRecord):
        for entry in entries(io.BytesIO(data)):
            read(entry.text)

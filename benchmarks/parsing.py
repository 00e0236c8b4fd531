"""Parsers on their worst inputs, against a tenth of each. A linear parser gives at most 10, and a quadratic one 100."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from time import process_time
from typing import Any, NamedTuple

import orjson

from projectl.api.context import tags_in
from projectl.domain.player import fold_name
from projectl.records import MAX_COMMENT_LENGTH, MAX_RECORD_BYTES, InvalidRecord, read_record, record_to_text
from projectl.records.files import entries
from tests.support.fuzzing import pump
from tests.support.games import long_record

from .figures import FULL, Figure, Size
from .rounds import median_ratio, take_turns

# Large inputs leave the processor's caches, so even copying one takes more than ten times as long.
MOST = 15

_LINE = 19_000
_FILE = MAX_RECORD_BYTES - 1_000
_FUZZED_A_ROUND = 100
_SUSPECTS = 10

_HEAD = "Seats: a, b\nDeal: W11 W03 W22 W08 B13 B02 B17 B09\n"
_JSON_HEAD = '{"format": "projectl-record", "format_version": 1, "rules_version": 1, "seats": [], "deal": {}, '


class Kind(NamedTuple):
    label: str
    make: Callable[[int], object]
    largest: int
    parse: Callable[[Any], object] = read_record


def _marks(length: int) -> str:
    """Each of the second half belongs before all of the first."""
    return "a" + "\u0301" * (length // 2) + "\u0316" * (length // 2)


def _fields(count: int) -> str:
    return _JSON_HEAD + "".join(f'"{number}": 0, ' for number in range(count)) + '"actions": []}'


def _nested_tags(values: int) -> str:
    return f'{_JSON_HEAD}"actions": [], "tags": {[[[0] * 100] * 100] * max(1, values // 10_000)}}}'


def _split(data: bytes) -> int:
    return sum(1 for _ in entries(io.BytesIO(data)))


KINDS = [
    Kind("A game in the notation", lambda n: record_to_text(long_record(n)), 3_000),
    Kind("A game in JSON", lambda n: orjson.dumps(long_record(n)), 3_000),
    Kind("Combining marks before a turn", lambda n: f"{_HEAD}{_marks(n)}: get 1", _LINE),
    Kind("Comments on one action", lambda n: f"{_HEAD}get 1 {'{}' * n}", MAX_COMMENT_LENGTH),
    Kind("Escapes in open quotes", lambda n: _HEAD + '"' + '\\"' * (n // 2), _LINE),
    Kind("Repeats in a header line", lambda n: f"{_HEAD}Decks: {'20 white ' * (n // 9)}", _LINE),
    Kind("Lines without an action", lambda n: _HEAD + "1. a:\n" * n, 99_000),
    Kind("Stray bytes in UTF-8", lambda n: b"\xe9" * n, _FILE),
    Kind("Broken UTF-16", lambda n: b"\xff\xfe" + b"\x00\xdc" * (n // 2), _FILE),
    Kind("Escapes in JSON", lambda n: '{"format": "' + "\\\\" * (n // 2) + '"}', _FILE),
    Kind("Unknown fields in JSON", _fields, 500_000),
    Kind("Nested lists in JSON", _nested_tags, 900_000),
    Kind("A file of open brackets", lambda n: b"{\n" * n, 400_000, _split),
    Kind("Combining marks in a player's name", _marks, 4_000, fold_name),
    Kind("Commas in If-Match", lambda n: "," * n, 32_000, tags_in),
]


def parsing(size: Size) -> Iterator[Figure]:
    for kind in KINDS:
        yield from _figures(kind._replace(largest=kind.largest * size.actions // FULL.actions), size)
    rng = Random(0)
    fuzzed = [Kind("The fuzzer's worst", pump(rng).text, _LINE) for _ in range(_FUZZED_A_ROUND * size.rounds)]
    # A single timing is noisy, so it only picks the inputs that are then measured with care.
    suspects = sorted(fuzzed, key=_excess_seconds)[-_SUSPECTS:]
    yield Figure("Fuzzed inputs", len(fuzzed))
    yield from max((_figures(kind, size) for kind in suspects), key=lambda figures: figures[0].value)


def _figures(kind: Kind, size: Size) -> list[Figure]:
    slow, fast = take_turns(_sides(kind), size.rounds, size.seconds / 8)
    return [
        Figure(f"{kind.label}: ten times the size", median_ratio(slow, fast), "x", at_most=MOST),
        Figure(f"{kind.label}: the larger input", 1000 * min(slow), "ms"),
    ]


def _excess_seconds(kind: Kind) -> float:
    """How much longer the larger input takes than ten of the smaller."""
    slow, fast = (min(side(), side()) for side in _sides(kind))
    return slow - 10 * fast


def _sides(kind: Kind) -> list[Callable[[], float]]:
    return [partial(_cpu_seconds, kind.parse, kind.make(length)) for length in (kind.largest, kind.largest // 10)]


def _cpu_seconds(parse: Callable[[Any], object], given: object) -> float:
    began = process_time()
    with suppress(InvalidRecord):
        parse(given)
    return process_time() - began


BENCHMARKS = {"parsing": parsing}

"""Records that went through a data tool read like the originals."""

import json

import pytest

from projectl.records import InvalidRecord, read_file, read_record
from tests.support.games import random_game

RECORDS = [random_game(seed).record(None if seed % 4 else 5) for seed in range(24)]
RECORDS[0]["tags"], RECORDS[1]["tags"] = {"event": "Club night", "date": "2026-03-01"}, {"round": "3"}
RECORDS[1]["actions"][0]["comment"] = "Only here."


def test_records_that_duckdb_copied(tmp_path):
    duckdb = pytest.importorskip("duckdb")
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in RECORDS))
    duckdb.sql(f"COPY (FROM '{tmp_path}/in.jsonl') TO '{tmp_path}/out.jsonl'")
    assert '"give":null' in (tmp_path / "out.jsonl").read_text()
    assert [replay.record() for replay in read_file(tmp_path / "out.jsonl")] == RECORDS


def test_whole_numbers_that_were_saved_as_floats():
    for record in RECORDS:
        read = read_record(json.loads(json.dumps(record), parse_int=float)).record()
        assert json.dumps(read) == json.dumps(record)


def test_a_fraction_and_a_null_in_a_required_field_are_still_refused():
    for move, path in [({"seat": 0.5}, "seat"), ({"action": {"type": "take", "puzzle": None}}, "action.puzzle")]:
        with pytest.raises(InvalidRecord) as caught:
            read_record(RECORDS[0] | {"actions": [RECORDS[0]["actions"][0] | move]})
        assert caught.value.path == f"actions.0.{path}"

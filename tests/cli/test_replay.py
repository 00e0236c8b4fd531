import gzip
import json
import os
import subprocess
import sys
import tracemalloc

import pytest
from click.testing import CliRunner

from projectl.cli.replay import replay
from projectl.engine import public_view
from projectl.records import MAX_RECORD_BYTES
from tests.support.games import random_game
from tests.support.shared import REPO

FIXTURES = REPO / "tests/fixtures/records"
GAME = random_game(1, leaving=0, players=2, rules={"max_rounds": 3})
RECORD = GAME.record() | {"seats": [{"name": "é左 {[\u202e", "bot": None}, {"name": "greedy", "bot": "greedy"}]}
LINE = json.dumps(RECORD, ensure_ascii=False) + "\n"
INDENTED = json.dumps(RECORD, ensure_ascii=False, indent=4, sort_keys=True) + "\n"
COMMAND = [sys.executable, "-m", "projectl", "replay"]


def run(data, *flags):
    return CliRunner().invoke(replay, ["-", *flags], input=data, catch_exceptions=False)


def complaint(data, *flags):
    result = run(data, *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def test_a_game_is_printed_move_by_move_and_then_drawn():
    result = CliRunner().invoke(replay, [str(FIXTURES / "v1-running.json")])
    assert result.exit_code == 0
    assert result.stdout.startswith("Record 1 is valid: 30 plies, still running.\n\nRound 1\n")
    assert "Round 2\n    7  left (0) places a 1 on W12; completes W12 and gets a 2\n" in result.stdout
    assert "After ply 30: Turns, round 6\n" in result.stdout
    assert "Seat 1 (greedy): 7 points" in result.stdout


def test_ply_draws_that_position_alone():
    output = run(LINE, "--ply", "0").stdout
    assert "After ply 0: Turns, round 1\n" in output and "Round 1" not in output


def test_boards_draws_the_position_after_each_turn():
    drawn = [line.split(":")[0] for line in run(LINE, "--boards").stdout.splitlines() if line.startswith("After")]
    assert drawn == [f"After ply {ply}" for ply in (3, 6, 9, 12, 15, 18, 20)]


def test_json_prints_the_position_with_its_names():
    expected = public_view(GAME.states[4]) | {"ply": 4}
    for player, seat in zip(expected["players"], RECORD["seats"], strict=True):
        player.update(seat, open=False)
    assert json.loads(run(LINE, "--json", "--ply", "4").stdout) == expected


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(LINE.rstrip().encode(), id="no newline"),
        pytest.param(LINE.encode("utf-8-sig"), id="BOM"),
        pytest.param(f"\n\n{INDENTED}\n \n".encode(), id="indented and sorted"),
        pytest.param(json.dumps(RECORD, indent=0).encode(), id="not indented"),
        pytest.param(INDENTED.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(INDENTED.encode("utf-16-be"), id="UTF-16 without a BOM"),
        pytest.param(LINE.encode("utf-32"), id="UTF-32"),
        pytest.param(gzip.compress(INDENTED.encode("utf-16"), mtime=0), id="gzip"),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(data):
    result = run(data)
    assert (result.exit_code, result.output) == (0, run(LINE).output)


def test_files_of_records_can_be_joined():
    result = run(LINE.encode("utf-8-sig") * 2 + b"\r\n" + INDENTED.encode() * 2, "--json")
    assert (result.exit_code, result.stdout) == (0, run(LINE, "--json").stdout * 4)


def test_bad_records_among_many_are_named_and_the_rest_are_read():
    result = run(LINE + LINE[:300] + "\n" + LINE + LINE.replace('"seat": 1', '"seat": 0', 1) + LINE, "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 3)
    cut_off, illegal = result.stderr.splitlines()
    assert "Record 2, from line 2" in cut_off and "cut off" in cut_off
    assert "Record 4, from line 4" in illegal and "ply 4" in illegal


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (LINE.encode()[:500], "cut off"),
        (INDENTED.encode()[:1500], "cut off"),
        (INDENTED.encode("utf-16")[:1501], "cut off"),
        (gzip.compress(LINE.encode(), mtime=0)[:200], "gzip file is cut off"),
        (b"\x1f\x8bnonsense, and more", "gzip file is damaged"),
        (b"# A title\n\nSome text.\n", "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
        (json.dumps(public_view(GAME.first), indent=2), "looks like a Game"),
        (f"[\n{LINE},\n{LINE}]", "It is a list"),
        (json.dumps(RECORD | {"format_version": 2}), "newer"),
        (json.dumps(RECORD | {"\x1b[2J\n": 2}), "\\x1b[2J\\n: Unknown field"),
        (b" " * (MAX_RECORD_BYTES + 2), "8 MiB"),
        (b"\n" * 600_000, "500,000 lines"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and value[0].isalpha() else "",
)
def test_a_bad_file_gets_one_line_with_the_cause(data, words):
    assert words in complaint(data)


def test_a_ply_past_the_end_is_told_the_range():
    assert "from 0 to 20" in complaint(LINE, "--ply", "21")


@pytest.mark.parametrize(("name", "words"), [("no\x1bne.json", "no\\x1bne.json: Cannot read it"), ("", "directory")])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, words):
    result = CliRunner().invoke(replay, [str(tmp_path / name)])
    assert result.exit_code == 1 and words in result.stderr


def test_endless_faults_stop_the_run():
    assert run("{}\n" * 5000).stderr.endswith("Stopped after 100 faults.\n")


def test_a_gzip_bomb_is_refused_without_being_unpacked():
    bomb = gzip.compress(b"0" * (1 << 20)) * 1000
    tracemalloc.start()
    try:
        assert "8 MiB" in complaint(bomb)
        assert tracemalloc.get_traced_memory()[1] < 8 * MAX_RECORD_BYTES
    finally:
        tracemalloc.stop()


def test_a_terminal_without_unicode_gets_escapes_and_no_server_is_imported():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONVERBOSE": "1"}
    done = subprocess.run([*COMMAND, "-"], input=LINE.encode(), capture_output=True, env=env, check=True)
    assert b"Seat 0 (\\xe9\\u5de6 {[\\u202e)" in done.stdout
    assert b"import 'orjson'" in done.stderr
    assert not any(f"import '{name}'".encode() in done.stderr for name in ("flask", "redis", "rq", "requests"))


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    (tmp_path / "many.jsonl").write_bytes(LINE.encode() * 300)
    with subprocess.Popen(
        [*COMMAND, tmp_path / "many.jsonl"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().startswith(b"Record 1 is valid")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_game_picks_one_record_and_skips_the_faults_of_the_others():
    data = "{}\n" + json.dumps(GAME.record(2)) + "\n" + LINE
    result = run(data, "--game", "2")
    assert result.exit_code == 0 and result.stdout.startswith("Record 2 is valid: 2 plies")
    assert result.stdout.count("is valid") == 1
    assert "from 1 to 3" in complaint(data, "--game", "4")


def test_the_notation_is_read_and_its_tags_and_comments_are_printed():
    output = run((FIXTURES / "v1-typed.plg").read_bytes()).stdout
    assert "\nevent: Club night\n" in output and "gets a 2\n         A quick first point.\n" in output


def test_a_deck_of_only_the_cards_seen_is_valid_but_gets_a_warning():
    record = GAME.record(0)
    assert run(json.dumps(record)).stderr == ""
    record["deal"]["black"] = GAME.deal["black"][:5]
    result = run(json.dumps(record), "--json")
    assert (result.exit_code, json.loads(result.stdout)["decks"]["black"]) == (0, 1)
    assert result.stderr.startswith("Warning: ") and "5 black cards where this game has 12" in result.stderr
    assert run(json.dumps(record | {"rules": {"black_cards": 5}})).stderr == ""


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF89a")])
def test_picture_writes_the_format_that_its_name_says(tmp_path, name, start):
    result = run(LINE * 2, "--game", "2", "--ply", "2", "--picture", str(tmp_path / name))
    data = (tmp_path / name).read_bytes()
    assert (result.exit_code, result.output) == (0, "") and data.startswith(start)
    assert name != "a.svg" or b">Move 2<" in data


@pytest.mark.parametrize(
    ("data", "name", "words"), [(LINE * 2, "a.svg", "--game"), (LINE, "a.jpg", ".svg, .png")], ids=["many", "jpg"]
)
def test_a_picture_that_cannot_be_made_says_why(tmp_path, data, name, words):
    result = run(data, "--picture", str(tmp_path / name))
    assert result.exit_code == 2 and words in result.stderr and not list(tmp_path.iterdir())

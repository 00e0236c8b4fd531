"""`cmd:` bots, as real processes."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from projectl import engine
from projectl.bots.running import drivers
from projectl.bots.running.faults import BotFault
from projectl.records import read_record
from projectl_sdk import Client
from tests.support.matches import SHORT, arena, records_in, report
from tests.support.processes import need

EXAMPLE = Path(__file__).parents[2] / "examples" / "bots" / "bot.mjs"
PROGRAM = """
import json, os, signal, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "choose":
        answer = json.dumps(message["legal"]["actions"][0])
        if (message["seat"], message["view"]["round"]) == (0, 2):
            print("last words", file=sys.stderr, flush=True)
            exec(sys.argv[1])
        print(answer, flush=True)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(source, *arguments):
    Path("my bot.py").write_text(source)
    return "cmd:" + shlex.join([sys.executable, "-S", "my bot.py", *arguments])


def row_of(result, entrant=0):
    return next(row for row in result["standings"] if row["entrant"] == entrant)


def test_the_javascript_example_beats_random_and_plays_the_same_games_again():
    bot = f"cmd:{shlex.join([need('node'), str(EXAMPLE)])},pieces=6,name=js"
    for file, jobs in (("one", "1"), ("two", "2")):
        row = row_of(report(bot, "random", "--games", "4", "--seed", "1", "--records", file, "--jobs", jobs))
        assert (row["name"], row["wins"], row["forfeits"]) == ("js", 4, 0)
    assert records_in("one") == records_in("two")
    assert any(text.startswith("covers") for text in read_record(records_in("one")[0]).comments.values())


def test_the_messages_are_those_of_the_manual(server):
    logger = PROGRAM.replace("    if message[", "    open('log', 'a').write(line)\n    if message[", 1)
    report(program(logger, "") + ",depth=3", "random", "--games", "2", "--records", "out", *SHORT)
    start, choose, *others = map(json.loads, Path("log").read_text().splitlines())
    assert start == {"type": "start", "seat": 0, "parameters": {"depth": 3}, "turn_seconds": 60}
    assert others[-1] == {"type": "end", "result": records_in("out")[1]["result"]}
    seeds = [message["seed"] for message in (choose, *others) if "seed" in message]
    assert len(set(seeds)) == len(seeds)
    client = Client(server.url)
    created = client.create_game(
        [{"name": "a"}, {"name": "b"}], deal=records_in("out")[0]["deal"], rules={"max_rounds": 3}
    )
    for message in (choose, *others[:2]):
        legal = client.get_legal_actions(created.game.id).to_dict()
        assert message["legal"] == {name: value for name, value in legal.items() if name != "version"}
        assert message["view"]["rows"] == client.get_game(created.game.id).rows
        client.with_token(created.seat_tokens[0]).act(created.game.id, message["legal"]["actions"][:1])
    assert message["legal"]["placements"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("sys.exit(3)", "ended its process (exit code 3)"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "ended its process (exit code 137, SIGKILL)"),
        ("os.close(1); time.sleep(600)", "ended its process"),
        ("while True: os.write(1, b'x' * 999)", "flooded its output"),
        ("while True: os.write(1, b'\\n' * 999)", "flooded its output"),
        ("answer += '\\n' + answer", "printed more than one line"),
        ("answer = 'thinking\\x1b[2J'", "printed 'thinking\\x1b[2J', which is no action"),
        ("answer = '[' * 9999", "which is no action"),
        ("""answer = '{"type": "dance"}'""", "illegal action: type: Must be"),
        ("""answer = '{"type": "pass"}'""", "illegal action: action_not_allowed"),
    ],
)
def test_a_fault_forfeits_that_game_alone_and_standard_error_is_shown(fault, cause, capfd):
    row = row_of(report(program(PROGRAM, fault), "random", "--games", "2", *SHORT))
    assert (row["games"], row["forfeits"]) == (2, 1)
    assert cause in row["forfeit_causes"][0]["cause"]
    assert "last words" in capfd.readouterr().err


@pytest.mark.parametrize(
    "source",
    [
        "import time; time.sleep(600)",
        "import os\nwhile True: os.write(2, b'noise' * 999)",
    ],
)
def test_a_program_that_never_answers_runs_out_of_time_and_its_noise_is_cut(source, capfd):
    row = row_of(report(program(source), "--games", "1", "--turn-seconds", "0.1", "--start-seconds", "0.5", *SHORT))
    assert row["forfeit_causes"][0]["cause"] == "gave no first answer in 0.5 s to start and 0.1 s to play"
    assert len(capfd.readouterr().err) < 1.1 * 2**20


def test_a_mute_program_gets_the_whole_allowance_only_once(monkeypatch):
    monkeypatch.setattr(drivers, "_START_SECONDS_IF_MUTE", 0.05)
    bot = drivers.open_driver(program("import time; time.sleep(600)"), 0.1, start_seconds=0.3)
    for allowance in ("0.3", "0.05"):
        with pytest.raises(BotFault, match=f"no first answer in {allowance} s to start"):
            bot.choose(engine.public_view(engine.new_game()), 0, "seed")
        bot.end_game(None)


def test_a_slow_start_is_not_charged_to_the_turn_and_what_is_left_of_its_allowance_lapses():
    source = """
import sys, time
sys.stdin.readline(), sys.stdin.readline()
time.sleep(0.3)
print("get 1", flush=True)
time.sleep(600)
"""
    limits = ("--turn-seconds", "0.1", "--start-seconds", "600")
    row = row_of(report(program(source), "--games", "2", "--records", "out", *limits, *SHORT))
    assert [(each["cause"], each["games"]) for each in row["forfeit_causes"]] == [("took more than 0.1 s", 2)]
    for record in records_in("out"):
        assert [move["action"]["type"] for move in record["actions"]] == ["upgrade", "resign"]


def test_a_program_that_cannot_start_forfeits_with_the_cause():
    Path("plain").write_text("no program")
    Path("odd").write_bytes(b"\0\1")
    Path("odd").chmod(0o755)
    bots = ("cmd:no-such-program", "cmd:./plain", "cmd:odd", "cmd:./odd", "random")
    text = arena(*bots, "--mode", "turns", "--games", "5", *SHORT).output
    for cause in ("there is no such program", "it is not executable", "Write ./odd", "Exec format error"):
        assert cause in text


def test_line_ends_blank_lines_a_byte_order_mark_and_exiting_after_a_game_are_no_faults():
    source = PROGRAM.replace("print(answer, flush=True)", "os.write(1, f'\\n\\ufeff{answer}\\r\\n\\n'.encode())")
    source += "    if message['type'] == 'end':\n        time.sleep(0.05)\n        break\n"
    assert row_of(report(program(source, ""), "random", "--games", "4", *SHORT))["forfeits"] == 0

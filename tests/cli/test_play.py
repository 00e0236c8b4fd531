import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from projectl.cli import main
from projectl_sdk import Client
from tests.support.processes import need
from tests.support.retrying_client import AGAINST_A_BOT, SHORT

BOTS = """
from projectl.bots import BUILT_IN

class Talks(BUILT_IN["greedy"]):
    def choose(self, view, seat):
        print("thinking")
        return super().choose(view, seat)

class FailsInFirstSeat(BUILT_IN["random"]):
    def choose(self, view, seat):
        return super().choose(view, seat) if seat else {"type": "pass"}
"""


@pytest.fixture
def play(server, tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    def run(bot, *arguments, token=None):
        spec = f"{tmp_path}/mine.py:{bot}" if bot[0].isupper() else bot
        variables = {"PROJECTL_URL": server.url, "PROJECTL_TOKEN": token}
        return CliRunner().invoke(main, ["play", spec, *arguments], env=variables, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("arguments", "mode", "bots"),
    [
        ([], "turns", [None, "greedy"]),
        (["--difficulty", "hard"], "solo", [None]),
        (["--against", "random"] * 4, "line_clear", [None] + ["random"] * 4),
    ],
)
def test_a_bot_plays_a_new_game_and_its_prints_leave_the_json_clean(play, arguments, mode, bots):
    result = play("Talks", "--rule", "max_rounds=2", "--json", *arguments)
    game = json.loads(result.stdout)
    assert (game["mode"], game["result"]["reason"]) == (mode, "round_limit")
    assert [player["bot"] for player in game["players"]] == bots
    assert "thinking" in result.stderr


def test_a_program_plays_under_its_name(play):
    example = Path(__file__).parents[2] / "examples" / "bots" / "bot.mjs"
    result = play(f"cmd:{shlex.join([need('node'), str(example)])},name=js", "--rule", "max_rounds=3")
    assert (result.exit_code, result.stdout[:11]) == (0, "Seat 0, js:")


PROGRAM = """
import json, os, sys, time
for message in map(json.loads, sys.stdin):
    if message["type"] != "choose":
        os.write(2, f"{message['type']} in {os.getpid()};".encode())
    elif sys.argv[1:] == ["hangs"] and message["view"]["players"][message["seat"]]["actions_left"] < 3:
        time.sleep(600)
    else:
        print(json.dumps(message["legal"]["actions"][0]), flush=True)
"""


def program(*arguments):
    return "cmd:" + shlex.join([sys.executable, "-c", PROGRAM, *arguments])


def test_a_program_that_hangs_fails_with_the_cause(play):
    result = play(program("hangs"), "--turn-seconds", "0.1")
    assert result.exit_code == 1 and "at ply 1: took more than 0.1 s" in result.stderr


def test_in_a_tournament_a_process_plays_one_game_at_a_time_and_is_used_again(play, server):
    made = Client(server.url).create_tournament([{"name": "mine"}, "random"], games=12, rules={"max_rounds": 1})
    result = play(program(), "--tournament", made.tournament.id, "--games-at-once", "3", token=made.entrant_tokens[0])
    heard = {}
    for kind, pid in re.findall(r"(start|end)\s+in\s+(\d+)", result.stderr):
        heard.setdefault(pid, []).append(kind)
    assert all(kinds == ["start", "end"] * (len(kinds) // 2) for kinds in heard.values())
    assert sum(map(len, heard.values())) == 24 and 1 < len(heard) < 12


def test_a_bot_finds_its_seat_from_its_token(play, server):
    table = Client(server.url).create_game([{"bot": "random"}, {"name": "you"}], rules=SHORT, visibility="private")
    result = play("greedy", "--game", table.game.id, token=table.seat_tokens[1])
    assert re.fullmatch(r"Seat 0, random: -?\d+.*\nSeat 1, you: \d+.*\n", result.stdout)


def test_a_bot_joins_by_invitation(play, server):
    table = Client(server.url).create_game([{"bot": "random"}, {"open": True}], rules=SHORT)
    result = play("random", "--game", table.game.id, "--join", "--name", "guest", token=table.invite_token)
    assert (result.exit_code, "Seat 1, guest" in result.stdout) == (0, True)


def test_after_a_fault_the_game_can_be_played_on(play):
    failed = play("FailsInFirstSeat", "--rule", "max_rounds=2")
    assert failed.exit_code == 1 and "at ply 0: illegal action: action_not_allowed" in failed.stderr
    resumed = play("random", *re.search("--game .*", failed.stderr)[0].split(), "--json")
    assert json.loads(resumed.stdout)["result"]["reason"] == "round_limit"


def test_in_a_tournament_a_fault_costs_one_game(play, server):
    client = Client(server.url)
    made = client.create_tournament([{"name": "mine"}, "random"], games=2, rules={"max_rounds": 1})
    result = play("FailsInFirstSeat", "--tournament", made.tournament.id, token=made.entrant_tokens[0])
    assert result.stdout.startswith("Tournament finished after 2 games\n")
    assert result.stderr.count("it resigns that game") == 1
    reasons = {game.result.reason for game in client.iter_tournament_games(made.tournament.id)}
    assert reasons == {"forfeit", "round_limit"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gredy", "is no bot"),
        ("random --against gredy", "Must be random, novice"),
        ("random --game {id}", "Give the token"),
        ("random --game {id} --token wrong", "unauthorized"),
        ("random --game none --token wrong", "No game has this id"),
        ("random --game {id} --against greedy", "Choose one"),
        ("cmd:no-such-program", "there is no such program"),
        ("random --accept", "Give a player's token"),
        ("random --accept --token wrong", "Send a player's token"),
        ("random --accept --game {id} --token wrong", "Choose one"),
        ("random --games-at-once 2", "needs --tournament, --accept"),
        ("random --join", "need --game"),
        ("random --url nowhere", "must look like"),
    ],
)
def test_bad_input_gets_one_line(play, server, arguments, cause):
    game = Client(server.url).create_game(AGAINST_A_BOT).game
    result = play(*arguments.format(id=game.id).split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_a_person_plays_in_the_terminal_and_is_asked_again_after_a_mistake(server):
    typed = "help\nget 4T\nget 1, get 1\nBlind White\nresign\n"
    result = CliRunner().invoke(main, ["play", "human", "--url", server.url], input=typed, catch_exceptions=False)
    assert result.stdout.startswith("Seat 0, human: ") and "(resign)" in result.stdout
    shown = [
        "Legal for seat 0",
        "take a piece, or trade one",
        "Legal here: get 1",
        "Seat 1 (greedy) played: ",
        "Result",
    ]
    assert re.search(".*".join(map(re.escape, shown)), result.stderr, re.DOTALL)


@pytest.mark.parametrize("answer", ['"get 1"', "get 1 {Plenty of time.}"])
def test_a_program_may_answer_with_text(play, tmp_path, answer):
    (tmp_path / "texts.py").write_text(
        "import json, sys\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if 'legal' in message:\n"
        f"        print('finish' if message['legal']['best_finish'] else {answer!r}, flush=True)\n"
    )
    result = play(f"cmd:{shlex.join([sys.executable, str(tmp_path / 'texts.py')])}", "--rule", "max_rounds=1", "--json")
    assert json.loads(result.stdout)["players"][0]["supply"]["1"] == 4

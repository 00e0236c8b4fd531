import json
import re

import pytest
from click.testing import CliRunner

from projectl.cli import main
from projectl_sdk import Client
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
        ("random --join", "need --game"),
        ("random --url nowhere", "must look like"),
    ],
)
def test_bad_input_gets_one_line(play, server, arguments, cause):
    game = Client(server.url).create_game(AGAINST_A_BOT).game
    result = play(*arguments.format(id=game.id).split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1

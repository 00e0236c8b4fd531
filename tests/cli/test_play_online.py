"""`projectl play --accept`, as a process of its own."""

import json
import secrets
import shlex
import signal
import time

import pytest

from projectl_sdk import Client, models
from tests.support.processes import PROJECTL, REPO, Process, need, wait_until
from tests.support.retrying_client import TAKE_A_PIECE

TURN = [TAKE_A_PIECE] * 3

FAILS_ONCE = """
class Bot:
    games = 0

    def __init__(self):
        Bot.games += 1

    def choose(self, view, seat):
        return {"type": "upgrade", "take": "1"} if Bot.games > 1 else 1 / 0
"""


class OnlineBot(Process):
    def __init__(self, folder, bot, url, token, *flags):
        super().__init__(folder, [*PROJECTL, "play", bot, "--accept", "--url", url, *flags], {"PROJECTL_TOKEN": token})

    def is_ready(self):
        return "is online" in self.log


class Ladder:
    """A bot's player, and a person who challenges it."""

    def __init__(self, url):
        guest = Client(url, retry_seconds=60)
        self.bot, person = (
            guest.create_player(secrets.token_hex(8), bot=True),
            guest.create_player(secrets.token_hex(8)),
        )
        self.person = guest.with_token(person.token)
        self._seats = [{"player": self.bot.player.name}, {"player": person.player.name}]

    def challenge(self, **options):
        return self.person.create_game(self._seats, **options).game.id

    def wait_for(self, game_id, **fields):
        wait_until(lambda: fields.items() <= self.person.get_game(game_id).to_dict().items(), fields, pause=0.1)


def test_a_program_accepts_challenges_up_to_its_limit_through_restarts_of_either_side(serve, start):
    server = serve("--bot-workers", 0, "--workers", 1)
    ladder = Ladder(server.url)
    person, name = ladder.person, ladder.bot.player.name
    first = ladder.challenge(rated=True)
    program = f"cmd:{shlex.join([need('node'), str(REPO / 'examples/bots/bot.mjs')])}"
    bot = start(OnlineBot, program, server.url, ladder.bot.token, "--games-at-once", 2)
    assert name in [player.name for player in person.get_online_bots().players]
    second, withdrawn, third = (ladder.challenge(rules={"max_rounds": 2}) for _ in range(3))
    ladder.wait_for(second, ply=3)
    person.delete_game(withdrawn)

    server.restart()
    person.act(first, TURN)
    ladder.wait_for(first, ply=9)

    bot.kill()
    person.act(first, TURN)
    bot.start()
    ladder.wait_for(first, ply=15)
    assert person.get_game(third).status == "waiting"

    finished = person.play(second, lambda game, seat: game.legal_actions.actions[0], seat=1)
    ladder.wait_for(third, ply=3)
    assert finished.result.reason == "round_limit" and f"Game {second}: Seat 0, {name}: " in bot.log
    person.resign(first)
    rematch = person.rematch(first).game.id
    ladder.wait_for(rematch, status="active")
    assert person.get_player(name).rated_games == 1
    assert bot.stop(signal.SIGINT) == 0 and "Traceback" not in bot.log


@pytest.fixture
def ladder(server):
    return Ladder(server.url)


def test_a_fault_costs_one_game_undo_is_answered_and_a_revoked_token_ends_the_bot(server, ladder, start, tmp_path):
    (tmp_path / "mine.py").write_text(FAILS_ONCE)
    bot = start(OnlineBot, f"{tmp_path}/mine.py:Bot", server.url, ladder.bot.token, "--accept-undo", "--json")
    lost, played = ladder.challenge(), ladder.challenge()
    ladder.wait_for(played, ply=3)
    (printed,) = (json.loads(line) for line in bot.log.splitlines() if line.startswith("{"))
    assert (printed["id"], printed["players"][0]["out"]) == (lost, "resign") and "ZeroDivisionError" in bot.log

    ladder.person.act(played, [models.TakeBlind(color="white")])
    assert ladder.person.undo(played).game.undo_request
    ladder.wait_for(played, ply=3)

    Client(server.url).delete_me(token=ladder.bot.token)
    assert bot.popen.wait(60) == 1 and "unauthorized" in bot.log.splitlines()[-1]


def test_a_rival_who_walks_away_does_not_block_the_bot(server, ladder, start):
    abandoned = ladder.challenge()
    start(OnlineBot, "greedy", server.url, ladder.bot.token, "--idle-seconds", 1)
    ladder.wait_for(abandoned, ply=3)
    time.sleep(1.1)
    ladder.wait_for(ladder.challenge(), ply=3)
    ladder.person.act(abandoned, TURN)
    ladder.wait_for(abandoned, ply=9)

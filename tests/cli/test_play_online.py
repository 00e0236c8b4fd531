"""`projectl play` with `--accept`, `--seek` and `--league`, as a process of its own."""

import json
import re
import secrets
import shlex
import signal
import sys
import threading
import time
from itertools import repeat

import pytest

from projectl.cli.game_sources import StandingSeek
from projectl_sdk import ApiError, Client, ConnectionFailed, models, seconds_left
from tests.support.processes import PROJECTL, REPO, Process, need, run_projectl, wait_until
from tests.support.proxy import DROP, Canned, Proxy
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

THINKS_FOR_EVER = """
import time

class Bot:
    def choose(self, view, seat):
        print("Thinking", flush=True)
        time.sleep(600)
"""


class OnlineBot(Process):
    def __init__(self, folder, bot, url, token, *flags, mode=("--accept",)):
        super().__init__(folder, [*PROJECTL, "play", bot, *mode, "--url", url, *flags], {"PROJECTL_TOKEN": token})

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

    def bots_seeks(self):
        return [seek for seek in self.person.iter_seeks() if seek.player == self.bot.player.name]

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
    yield (ladder := Ladder(server.url))
    for seek in ladder.bots_seeks():  # Other tests share the server.
        ladder.person.delete_seek(seek.id, token=ladder.bot.token)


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


def test_a_game_that_has_not_started_takes_no_place_and_a_short_clock_is_declined(server, ladder, start):
    person, name = ladder.person, ladder.bot.player.name
    stuck = person.create_game([{"player": name}, {"open": True}]).game.id
    rushed = [ladder.challenge(turn_seconds=9), ladder.challenge(clock={"initial_seconds": 60, "increment_seconds": 5})]
    start(OnlineBot, "greedy", server.url, ladder.bot.token, "--min-turn-seconds", 10)
    ladder.wait_for(ladder.challenge(clock={"initial_seconds": 600}), ply=3)
    assert [person.get_game(each).players[0].player for each in (stuck, *rushed)] == [name, None, None]


SHOWS_ITS_TIME = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "choose":
        view = message["view"]
        print("bank", view["players"][message["seat"]]["time_left"], "left", view["seconds_left"], file=sys.stderr)
        print(json.dumps({"type": "upgrade", "take": "1"}), flush=True)
"""


def test_a_bot_seeks_one_game_after_another_and_sees_its_time(server, ladder, start, tmp_path):
    (tmp_path / "bot.py").write_text(SHOWS_ITS_TIME)
    program, person = f"cmd:{shlex.join([sys.executable, str(tmp_path / 'bot.py')])}", ladder.person
    bot = start(OnlineBot, program, server.url, ladder.bot.token, mode=("--seek", "--rated", "--clock", "777+7"))
    for _ in range(2):
        (seek,) = wait_until(ladder.bots_seeks, "a seek")
        game = person.get_game(person.accept_seek(seek.id).game_id)
        seat = next(each.seat for each in game.players if each.player != seek.player)
        ladder.wait_for(game.id, to_act=[seat])
        assert 0 < seconds_left(person.get_game(game.id), seat) <= 60 and ladder.bots_seeks() == []
        person.act(game.id, TURN)
        ladder.wait_for(game.id, to_act=[seat])
        assert person.resign(game.id).game.rated
    assert 0 < float(re.search(r"bank 777.0 left (\S+)", bot.log)[1]) <= 60
    wait_until(ladder.bots_seeks, "a seek")
    assert bot.stop(signal.SIGINT) == 0 and ladder.bots_seeks() == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_stopped_bot_withdraws_a_seek_whose_response_is_still_on_its_way(server, ladder, start, how):
    has_stopped = threading.Event()

    def hold_a_seek(body):
        if b'"rating_range"' in body and b'"seeks"' not in body:
            has_stopped.wait(60)
        return body

    with Proxy(server.url) as proxy:
        proxy.rewrite = hold_a_seek
        bot = start(OnlineBot, "greedy", proxy.url, ladder.bot.token, mode=("--seek", "--clock", f"778+{how:d}"))
        wait_until(ladder.bots_seeks, "a seek")
        status = bot.stop(how)
        has_stopped.set()
    assert (status, ladder.bots_seeks()) == (0, []) and "Stopped." in bot.log


def test_a_bot_that_is_stopped_in_its_first_turn_counts_that_game(server, ladder, start, tmp_path):
    (tmp_path / "slow.py").write_text(THINKS_FOR_EVER)
    game_id = ladder.challenge()
    ladder.person.join_game(game_id, token=ladder.bot.token)
    bot = start(OnlineBot, f"{tmp_path}/slow.py:Bot", server.url, ladder.bot.token)
    wait_until(lambda: "Thinking" in bot.log, "the bot's turn")
    assert bot.stop() == 0 and f"Playing game {game_id}" in bot.log and "Unfinished games: 1." in bot.log


def test_a_seek_that_the_server_will_never_take_ends_the_command(server, ladder):
    result = run_projectl(
        "play", "greedy", "--seek", "--clock", 10**8, "--url", server.url, f"--token={ladder.bot.token}"
    )
    assert result.returncode == 1 and "initial_seconds" in result.stderr.splitlines()[-1]


def test_a_refused_seek_leaves_the_players_other_seeks_alone(server, ladder):
    with Proxy(server.url) as proxy, Client(proxy.url, token=ladder.bot.token, retry_seconds=0) as client:
        standing = StandingSeek(client, turn_seconds=780)
        standing.withdraw()
        other = client.create_seek(turn_seconds=781)
        proxy.fail(Canned(429))
        with pytest.raises(ApiError):
            standing.keep()
        standing.keep()
        standing.withdraw()
    assert [seek.id for seek in ladder.bots_seeks()] == [other.id]


def test_a_bot_that_is_stopped_in_an_outage_tries_only_once_to_withdraw_its_seek(server, ladder, start):
    with Proxy(server.url) as proxy:
        bot = start(OnlineBot, "greedy", proxy.url, ladder.bot.token, mode=("--seek", "--clock", "782"))
        (seek,) = wait_until(ladder.bots_seeks, "a seek")
        wait_until(lambda: any(seek.id in path for _, path, _ in proxy.requests), "the bot to look at its seek")
        proxy.faults = repeat(Canned(503))
        assert bot.stop() == 0 and "could not be withdrawn" in bot.log
        assert [method for method, _, _ in proxy.requests].count("DELETE") == 1


def test_a_seek_of_an_earlier_run_or_with_a_lost_response_does_not_stand_beside_the_next(server, ladder):
    with Proxy(server.url) as proxy, Client(proxy.url, token=ladder.bot.token, retry_seconds=0) as client:
        client.create_seek(turn_seconds=778)
        standing = StandingSeek(client, turn_seconds=779)
        standing.keep()
        assert [seek.turn_seconds for seek in ladder.bots_seeks()] == [779]

        standing.withdraw()
        proxy.fail(DROP)
        with pytest.raises(ConnectionFailed):
            standing.keep()
        assert len(ladder.bots_seeks()) == 1
        standing.keep()
        assert len(ladder.bots_seeks()) == 1
        standing.withdraw()
    assert ladder.bots_seeks() == []


def test_three_bots_in_a_league_end_in_the_order_of_their_strength(serve, start):
    server = serve("--bot-workers", 0, "--workers", 1)
    guest = Client(server.url, retry_seconds=60)
    created = guest.create_league("club", turn_seconds=60, rules={"max_rounds": 8})
    league, tokens = created.league.id, {name: guest.create_player(name, bot=True).token for name in "abc"}
    program = f"cmd:{shlex.join([need('node'), str(REPO / 'examples/bots/bot.mjs')])}"

    def enter(name, bot, version):
        return start(OnlineBot, bot, server.url, tokens[name], mode=("--league", league, "--version", version))

    def rows():
        return {(row.player, row.version): row for row in guest.get_league(league).standings}

    bots = [enter("a", "random", "v1"), enter("b", program, "v1"), enter("c", "random", "v1")]
    wait_until(lambda: rows()["a", "v1"].games, "a first result", 120)
    bots[0].kill()
    bots[0] = enter("a", "greedy", "v2")
    server.restart()

    def is_in_order():
        active = [row for row in rows().values() if not row.retired]
        return min(row.games for row in active) >= 4 and [row.player for row in active] == ["a", "b", "c"]

    wait_until(is_in_order, "the standings to settle", 180, pause=0.3)
    assert rows()["a", "v1"].retired
    guest.leave_league(league, "c", token=created.owner_token)
    wait_until(lambda: any("has been retired" in bot.log for bot in bots), "the retired bot to say so")
    guest.cancel_league(league, token=created.owner_token)
    assert not any("Traceback" in bot.log for bot in bots)

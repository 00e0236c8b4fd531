import itertools
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from projectl_sdk import errors
from tests.support.processes import wait_until
from tests.support.proxy import CUT, DROP, Canned

ONE_ROUND = {"max_rounds": 1}


def choose(game, seat):
    return game.legal_actions.best_finish or "get 1"


@pytest.fixture
def bot(other):
    return other.create_player(secrets.token_hex(8), bot=True)


def start_game(other, bot, *rivals):
    return other.create_game([{"player": bot.player.name}, *rivals], rules=ONE_ROUND, token=bot.token).game.id


def test_old_and_new_games_are_played_through_lost_replies_and_each_is_reported_once(proxied, proxy, other, bot):
    games, finished = [start_game(other, bot, {"bot": "random"}), start_game(other, bot)], []
    proxy.faults = itertools.cycle([*[None] * 6, DROP, *[None] * 6, CUT, *[None] * 6, Canned(429)])

    def report(game):
        finished.append(game.id)
        if len(finished) == 1:
            games.append(start_game(other, bot))

    proxied.host(choose, token=bot.token, on_finished=report, until=lambda _: len(finished) >= 3)
    assert sorted(finished) == sorted(games)


def test_invitations_are_accepted_declined_or_left(client, other, bot):
    rival, finished, asked = other.with_token(other.create_player(secrets.token_hex(8)).token), [], set()
    seats = [{"player": bot.player.name}, {"bot": "random"}]
    answers = {rival.create_game(seats, rules=ONE_ROUND).game.id: answer for answer in (False, None, True)}
    declined, left, accepted = answers

    def accept(game, seat):
        asked.add(game.id)
        return answers[game.id]

    client.host(choose, token=bot.token, accept=accept, on_finished=finished.append, until=lambda _: bool(finished))
    assert [game.id for game in finished] == [accepted] and asked == set(answers)
    assert [other.get_game(each).players[0].reserved for each in (declined, left)] == [False, True]


def test_a_deleted_game_stops_nothing_and_an_illegal_choice_is_raised(client, other, bot):
    doomed, finished = start_game(other, bot), []
    start_game(other, bot)

    def deleting(game, seat):
        if game.id == doomed:
            other.delete_game(doomed, token=bot.token)
        return choose(game, seat)

    client.host(deleting, token=bot.token, on_finished=finished.append, until=lambda unfinished: not unfinished)
    assert len(finished) == 1
    start_game(other, bot)
    with pytest.raises(errors.ActionNotAllowed, match="Legal here: take"):
        client.host(lambda *_: "pass", token=bot.token)
    with pytest.raises(errors.NotYourTurn):
        client.host(lambda *_: "get 1, get 1, get 1, get 1", token=bot.token)
    with pytest.raises(errors.NotFound):
        client.host(lambda *_: other.get_game("0" * 32), token=bot.token)


@pytest.mark.slow
def test_hosting_outlasts_a_restart_and_ends_with_its_token(connect, serve):
    server = serve()
    client, finished = connect(server.url, retry_seconds=0), []
    bot = client.create_player("bot", bot=True)
    with ThreadPoolExecutor() as pool:
        hosting = pool.submit(client.host, choose, token=bot.token, on_finished=finished.append)
        wait_until(lambda: client.get_player("bot").online)
        start_game(client, bot)
        wait_until(lambda: finished)
        server.kill()
        server.start()
        client = connect(server.url)
        start_game(client, bot)
        wait_until(lambda: len(finished) == 2)
        client.delete_me(token=bot.token)
        with pytest.raises(errors.Unauthorized):
            hosting.result()

import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from projectl_sdk import errors, models
from tests.support.processes import REPO, wait_until
from tests.support.proxy import CUT, DROP
from tests.support.retrying_client import AGAINST_A_BOT, BOTS, PEOPLE, SHORT, TAKE_A_PIECE


def take_a_piece(game, seat):
    return models.Finish() if game.phase == "finishing_touches" else TAKE_A_PIECE


def test_the_quickstart_plays_a_whole_game(server):
    script = (REPO / "examples/quickstart.py").read_text().replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    scores = {name: int(score) for name, score in map(str.split, done.stdout.splitlines())}
    assert list(scores) == ["you", "greedy"] and scores["greedy"] > 0


def test_a_seat_is_played_to_the_end_through_lost_replies_and_asked_once_an_action(proxied, proxy):
    table, asked = proxied.create_game(AGAINST_A_BOT, rules=SHORT), []
    proxy.faults = itertools.cycle([None, DROP, None, CUT])

    def choose(game, seat):
        asked.append(game.ply)
        return take_a_piece(game, seat)

    game = proxied.play(table.game.id, choose, seat=0, token=table.seat_tokens[0])
    assert game.status == "finished"
    assert asked == [ply for ply, move in enumerate(proxied.get_record(game.id).actions) if move.seat == 0]


def test_a_seat_waits_for_the_game_to_start_and_may_send_batches_or_resign(client):
    table = client.create_game([{"name": "left"}, {"open": True}])
    with ThreadPoolExecutor() as pool:
        left = pool.submit(client.play, table.game.id, lambda *_: [TAKE_A_PIECE] * 3, seat=0, token=table.owner_token)
        joined = client.join_game(table.game.id, "right", token=table.invite_token)
        game = client.play(table.game.id, lambda *_: models.Resign(), seat=joined.seat, token=joined.token)
    assert left.result() == game
    assert (game.ply, game.players[1].out) == (4, "resign")


def test_an_illegal_choice_is_raised_unless_the_game_moved_on(client):
    table = client.create_game(PEOPLE)
    left = client.with_token(table.seat_tokens[0])
    with pytest.raises(errors.ActionNotAllowed):
        left.play(table.game.id, lambda *_: models.Pass(), seat=0)
    with pytest.raises(ValueError, match="seats 0 to 1"):
        left.play(table.game.id, take_a_piece, seat=2)

    def overtaken(game, seat):
        client.resign(game.id, token=table.seat_tokens[1])
        return TAKE_A_PIECE

    assert left.play(table.game.id, overtaken, seat=0).result.winners == [0]


def test_following_gives_each_event_once_through_lost_replies_and_ends(proxied, proxy):
    game_id = proxied.create_game(BOTS, rules=SHORT).game.id
    proxy.faults = itertools.cycle([DROP, None, CUT, None])
    events = list(proxied.follow(game_id))
    proxy.fail()
    assert [event.version for event in events] == list(range(1, proxied.get_game(game_id).version + 1))
    assert events[-1].type == "finished"
    assert list(proxied.follow(game_id, after=5)) == events[5:]
    assert list(proxied.follow(game_id, after=len(events))) == []


def test_following_goes_on_past_an_end_that_was_undone(client):
    table = client.create_game(PEOPLE, undo="free")
    left = client.with_token(table.seat_tokens[0])
    left.resign(table.game.id)
    reopened = left.undo(table.game.id).game
    follower = client.follow(table.game.id)
    assert [event.type for event in itertools.islice(follower, reopened.version)][-2:] == ["finished", "undone"]
    left.resign(table.game.id)
    assert [event.type for event in follower] == ["action", "finished"]


def test_an_entrant_plays_all_its_games_through_lost_replies(proxied, proxy):
    made = proxied.create_tournament([{"name": "mine"}, "random"], games=4, rules={"max_rounds": 1})
    proxy.faults = itertools.cycle([None, None, None, DROP])
    tournament = proxied.play_tournament(made.tournament.id, take_a_piece, token=made.entrant_tokens[0])
    games = list(proxied.iter_tournament_games(tournament.id, limit=3))
    assert (tournament.status, tournament.played) == ("finished", 4)
    assert [game.result.reason for game in games] == ["round_limit"] * 4


def test_an_entrant_stops_when_the_tournament_is_cancelled(client):
    made = client.create_tournament([{"name": "left"}, {"name": "right"}])
    with ThreadPoolExecutor() as pool:
        ended = pool.submit(client.play_tournament, made.tournament.id, take_a_piece, token=made.entrant_tokens[0])
        client.cancel_tournament(made.tournament.id, token=made.owner_token)
    assert ended.result().status == "cancelled"


def test_a_download_of_records_that_breaks_off_gives_each_once(client, proxied, proxy):
    tournament_id = client.create_tournament(["random", "random"], games=6, rules=SHORT).tournament.id
    wait_until(lambda: client.get_tournament(tournament_id).status == "finished")
    records = list(client.get_tournament_records(tournament_id))
    proxy.fail(CUT, DROP, CUT)
    assert list(proxied.get_tournament_records(tournament_id)) == records
    assert (len(records), len(proxy.requests)) == (6, 4)

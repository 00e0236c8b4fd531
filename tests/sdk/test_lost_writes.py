"""Following and playing when Redis comes back without its last writes."""

import itertools
import secrets

import pytest
import redis

from projectl_sdk import models, revision_of
from tests.support.processes import wait_until
from tests.support.retrying_client import PEOPLE, TAKE_A_PIECE

ANOTHER = {"type": "upgrade", "give": "2", "take": "3L"}


@pytest.fixture
def snapshot(server):
    """`snapshot(id)` gives a function that puts a game or player back, as a replica that lags would have it."""

    def snapshot(of_id):
        dumps = {key: store.dump(key) for key in store.scan_iter(f"*:{of_id}", count=10_000)}

        def roll_back():
            with store.pipeline() as pipeline:
                for key, dump in dumps.items():
                    pipeline.restore(key, 0, dump, replace=True)
                pipeline.execute()

        return roll_back

    with redis.Redis.from_url(server.embedded_url) as store:
        yield snapshot


@pytest.mark.parametrize(("after", "kept"), [(0, 2), (2, 0)])
def test_a_follower_is_told_which_events_were_lost_and_gets_those_that_replace_them(client, snapshot, after, kept):
    table = client.create_game(PEOPLE)
    game_id, left = table.game.id, client.with_token(table.seat_tokens[0])
    roll_back, follower = snapshot(game_id), client.follow(game_id, after=after)
    left.act(game_id, [TAKE_A_PIECE] * 2)
    seen = list(itertools.islice(follower, 4 - after))
    roll_back()
    assert left.resign(game_id).game.version == seen[-1].version
    reset, *rest = follower
    assert (type(reset), reset.version) == (models.ResetEvent, kept)
    assert seen[:kept] + rest == client.get_events(game_id).events
    assert [event.version for event in client.follow(game_id, after=revision_of(seen[-1]))] == [0, 1, 2, 3, 4]
    assert list(client.follow(game_id, after=revision_of(rest[-1]))) == []


def test_a_move_chosen_for_a_lost_position_is_chosen_again(client, other, snapshot):
    table, asked = client.create_game(PEOPLE), []
    roll_back, left = snapshot(table.game.id), other.with_token(table.seat_tokens[0])
    left.act(table.game.id, [TAKE_A_PIECE] * 3)

    def choose(game, seat):
        asked.append((game.version, "3L" in game.players[0].supply))
        if len(asked) > 1:
            return models.Resign()
        roll_back()
        left.act(game.id, [TAKE_A_PIECE, TAKE_A_PIECE, ANOTHER])
        return TAKE_A_PIECE

    assert client.play(table.game.id, choose, seat=1, token=table.seat_tokens[1]).ply == 4
    assert asked == [(5, False), (5, True)]


def test_a_seat_plays_again_when_its_acknowledged_move_was_lost(proxied, proxy, other, snapshot):
    table = other.create_game(PEOPLE)
    roll_back, moves = snapshot(table.game.id), iter([[TAKE_A_PIECE] * 3, models.Resign()])

    def lose_the_move(body):
        if proxy.requests[-1][1].partition("?")[0].endswith("/actions"):
            roll_back()
        return body

    proxy.rewrite = lose_the_move
    game = proxied.play(table.game.id, lambda *_: next(moves), seat=0, token=table.seat_tokens[0])
    assert (game.ply, game.players[0].out) == (1, "resign")


def test_a_feed_that_lost_events_starts_again_with_a_reset(client, snapshot):
    created = client.create_player(secrets.token_hex(8))
    me, seats = client.with_token(created.token), [{"player": created.player.name}]
    me.create_game(seats)
    wait_until(lambda: me.get_my_events().version == 2)
    roll_back = snapshot(created.player.id)
    me.create_game(seats)
    wait_until(lambda: me.get_my_events().version == 4)
    feed = me.follow_feed()
    assert next(feed).version == 4
    roll_back()
    me.create_game(seats)
    wait_until(lambda: me.get_my_events().version == 4)
    assert next(feed).type == "reset"
    game = me.create_game(seats).game
    assert next(feed).game_id == game.id

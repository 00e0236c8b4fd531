import itertools
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from projectl_sdk import ApiError, Client, ConnectionFailed, errors
from projectl_sdk._retries import read_retry_after
from tests.support.processes import free_port
from tests.support.proxy import CUT, DROP, STALL, Canned
from tests.support.retrying_client import PEOPLE, TAKE_A_PIECE

LIMITED = b'{"code": "rate_limited", "detail": "Slow down."}'


def test_an_action_applies_once_however_its_replies_are_lost(proxied, proxy):
    table = proxied.create_game(PEOPLE)
    proxy.fail(DROP, CUT, Canned(502))
    acted = proxied.act(table.game.id, [TAKE_A_PIECE], token=table.seat_tokens[0], if_match=table.game.version)
    assert len(proxy.requests) == 4
    assert acted.game.ply == proxied.get_game(table.game.id).ply == 1


def test_a_create_whose_reply_never_comes_is_retried_with_its_key(connect, proxy):
    proxy.fail(STALL)
    client = connect(proxy.url, timeout=1)
    table = client.create_game(PEOPLE)
    keys = [headers["Idempotency-Key"] for _, _, headers in proxy.requests]
    assert len(keys) > len(set(keys)) == 1
    assert client.act(table.game.id, [TAKE_A_PIECE], token=table.seat_tokens[0]).game.ply == 1


def test_a_long_poll_may_outlast_the_timeout(connect, server):
    game = Client(server.url).create_game(PEOPLE).game
    patient_enough = connect(server.url, timeout=1, retry_seconds=0)
    assert patient_enough.get_events(game.id, after=game.version, wait=1.1).events == []


def test_a_retried_delete_that_finds_nothing_has_succeeded(proxied, proxy):
    table = proxied.create_game(PEOPLE)
    proxy.fail(DROP)
    proxied.delete_game(table.game.id, token=table.owner_token)
    proxy.fail(Canned(429, LIMITED))
    with pytest.raises(errors.NotFound):
        proxied.delete_game(table.game.id, token=table.owner_token)
    player = proxied.create_player(secrets.token_hex(8))
    proxy.fail(DROP)
    proxied.delete_me(token=player.token)
    with pytest.raises(errors.Unauthorized):
        proxied.delete_me(token=player.token)


def test_retry_after_is_waited_out_unless_it_is_too_long(proxied, proxy):
    proxy.fail(Canned(503, headers=[("Retry-After", "1")]))
    began = time.monotonic()
    proxied.get_health()
    assert time.monotonic() - began >= 1
    proxy.fail(Canned(429, LIMITED, [("Retry-After", "3600")]))
    with pytest.raises(errors.RateLimited) as refusal:
        proxied.get_health()
    assert (refusal.value.retry_after, len(proxy.requests)) == (3600, 1)


def test_retry_after_may_be_a_date_or_nonsense():
    assert read_retry_after(formatdate(time.time() + 1000, usegmt=True)) == pytest.approx(1000, abs=60)
    assert read_retry_after("soon") is None


def test_retries_end_and_a_definite_answer_gets_none(connect, proxied, proxy):
    proxy.faults = itertools.repeat(Canned(504))
    with pytest.raises(ApiError, match="504"):
        connect(proxy.url, retry_seconds=0.2).get_health()
    proxy.fail(Canned(500))
    with pytest.raises(ApiError, match="500"):
        proxied.get_health()


def test_an_absent_server_is_named_without_its_password(connect):
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(
        ConnectionFailed, match=f"^No answer from http://{address}: .*(refused|Connect call failed|ECONNREFUSED)"
    ):
        connect(f"http://name:secret@{address}", retry_seconds=0).get_health()


@pytest.mark.slow
def test_a_call_and_a_follower_ride_out_a_restart(connect, serve):
    server = serve()
    client = connect(server.url, retry_seconds=120)
    table = client.create_game(PEOPLE)
    follower = client.follow(table.game.id)
    first = next(follower)
    server.kill()
    with ThreadPoolExecutor() as pool:
        rest = pool.submit(list, follower)
        resigned = pool.submit(client.resign, table.game.id, token=table.seat_tokens[1])
        server.start()
    assert resigned.result().game.result.winners == [0]
    assert [first, *rest.result()] == client.get_events(table.game.id).events

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.api import TAKE_A_1, Api
from tests.support.processes import ForkedServe


@pytest.fixture(scope="module")
def race(server, tmp_path_factory):
    """Sends requests at the same instant, through two API processes on one Redis."""
    flags = ("--redis-url", server.embedded_url, "--bot-workers", 0, "--workers", 1)
    with ForkedServe(tmp_path_factory.mktemp("second"), *flags) as second:
        clients = [Api((server, second)[index % 2].url) for index in range(16)]

        def run(send, count=16):
            start = Barrier(count)

            def one(index):
                clients[index].get("/healthz")
                start.wait()
                return send(clients[index], index)

            with ThreadPoolExecutor(count) as pool:
                return list(pool.map(one, range(count)))

        yield run


def act(table, client, seat, **options):
    return client.post(f"{table.path}/actions", {"actions": [TAKE_A_1]}, table.tokens[seat], **options)


def statuses(responses):
    return Counter(response.status_code for response in responses)


def test_sixteen_clients_get_exactly_three_actions_into_a_turn(api, race):
    for table in (api.create() for _ in range(3)):
        responses = race(lambda client, _, table=table: act(table, client, 0))
        assert statuses(responses) == {200: 3, 409: 13}
        assert sorted(each.json()["game"]["ply"] for each in responses if each.ok) == [1, 2, 3]
        assert table.read()["players"][0]["supply"] == {"1": 4, "2": 1}


def test_one_of_sixteen_clients_with_the_same_if_match_wins(table, race):
    assert statuses(race(lambda client, _: act(table, client, 0, headers={"If-Match": '"2"'}))) == {200: 1, 412: 15}


def test_one_request_sent_sixteen_times_applies_once(table, race):
    responses = race(lambda client, _: act(table, client, 0, key="once", headers={"If-Match": '"2"'}))
    assert statuses(responses) == {200: 16}
    assert len({response.content for response in responses}) == 1
    assert table.read()["ply"] == 1


@pytest.mark.parametrize(
    ("path", "body"), [("/v1/games", {"seats": [{}, {}]}), ("/v1/tournaments", {"bots": ["random", {"name": "mine"}]})]
)
def test_one_create_sent_sixteen_times_makes_one(race, path, body):
    key = secrets.token_hex(16)
    responses = race(lambda client, _: client.post(path, body, key=key))
    assert responses[0].ok and len({response.content for response in responses}) == 1


def test_sixteen_guests_get_the_two_open_seats(api, race):
    table = api.create([{}, {"open": True}, {"open": True}])
    responses = race(lambda client, index: client.post(f"{table.path}/join", {"name": f"guest {index}"}, table.invite))
    assert statuses(responses) == {200: 2, 409: 14}
    assert sorted(each.json()["seat"] for each in responses if each.ok) == [1, 2]


def test_two_line_clear_seats_acting_at_the_same_instant_both_succeed(api, race):
    table = api.create(5)
    assert statuses(race(lambda client, index: act(table, client, (0, 2)[index % 2]), count=6)) == {200: 6}
    assert table.read()["to_act"] == [1, 3]

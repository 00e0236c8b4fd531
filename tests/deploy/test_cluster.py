"""Games on three real Redis Cluster nodes, with the queue on a plain Redis."""

from contextlib import ExitStack

import pytest

from tests.support.processes import Redis, Serve, free_port, refusal, run_projectl, wait_until
from tests.support.retrying_client import AGAINST_A_BOT, SHORT, Patient

CLUSTERED = ["--cluster-enabled", "yes", "--cluster-require-full-coverage", "no"]


def is_whole(nodes):
    return all(node.client().execute_command("CLUSTER INFO")["cluster_state"] == "ok" for node in nodes)


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    buses, ranges = [free_port() for _ in range(3)], [(0, 5460), (5461, 10922), (10923, 16383)]
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(Redis(tmp_path_factory.mktemp("node"), *CLUSTERED, "--cluster-port", bus, durable=True))
            for bus in buses
        ]
        for node, slots in zip(nodes, ranges, strict=True):
            node.client().execute_command("CLUSTER ADDSLOTSRANGE", *slots)
        for node in nodes[1:]:
            node.client().execute_command("CLUSTER MEET", "127.0.0.1", nodes[0].port, buses[0])
        wait_until(lambda: is_whole(nodes), "the cluster to form")
        yield nodes


@pytest.fixture(scope="module")
def flags(nodes, redis_url):
    return ["--redis-url", nodes[0].url, "--redis-cluster", "--queue-url", redis_url, "--key-prefix", "clustered"]


@pytest.fixture(scope="module")
def client(tmp_path_factory, flags):
    with Serve(tmp_path_factory.mktemp("api"), *flags, "--workers", 2) as api:
        yield Patient(api.url)


def test_games_spread_over_the_nodes_and_list_newest_first(client, nodes):
    paths = [client.create(visibility="public")[0] for _ in range(45)]
    listed = [f"/v1/games/{game['id']}" for game in client.listing("/v1/games", limit=7)]
    assert listed == paths[::-1]
    assert all(node.client().keys("clustered:*:game:*") for node in nodes)


def test_games_against_a_bot_stream_from_any_node(client):
    for _ in range(4):
        path, tokens = client.create(AGAINST_A_BOT, rules=SHORT)
        stream = Patient(*client.urls).stream(path)
        client.play_out(path, tokens)
        assert list(stream) == client.log(path)


def test_a_tournament_finishes(client):
    path = client.start_tournament(20)
    assert client.finished(path)["played"] == len(client.listing(f"{path}/games")) == 20
    assert len(client.send("GET", f"{path}/records").text.splitlines()) == 20


def test_a_dead_node_stops_only_its_own_games_and_play_goes_on_after_all_restart(client, nodes):
    games = {}
    while len(games) < len(nodes):
        path, tokens = client.create(AGAINST_A_BOT, rules={"max_rounds": 1})
        games[next(node for node in nodes if node.client().keys(f"*:game:{path[-32:]}"))] = path, tokens

    nodes[0].kill()
    assert [client.once("GET", games[node][0]).status_code for node in nodes] == [503, 200, 200]
    assert client.play_out(*games[nodes[1]])["result"]

    for node in nodes:
        node.restart()
    assert all(client.play_out(*game)["result"] for game in games.values())


def test_a_backup_moves_games_from_a_cluster_to_one_redis_and_back(client, flags, redis_url):
    client.create()
    plain, other = ["--redis-url", redis_url, "--key-prefix", "declustered"], [*flags, "--key-prefix", "reclustered"]
    backups = [run_projectl("backup", "-", *flags).stdout]
    for store in (plain, other):
        assert run_projectl("restore", "-", *store, input=backups[-1]).returncode == 0
        backups.append(run_projectl("backup", "-", *store).stdout)
    assert len({len(backup) for backup in backups}) == 1 and '"kind":"game"' in backups[-1]


def test_a_node_without_the_flag_is_refused(nodes):
    assert "--redis-cluster" in refusal("serve", "--port", 0, "--redis-url", nodes[0].url)

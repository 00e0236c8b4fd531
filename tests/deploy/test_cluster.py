"""Games on three real Redis Cluster nodes, with the queue on a plain Redis."""

import json
import time
from collections import Counter
from dataclasses import replace

import pytest

from projectl.services.games import undo
from projectl.store import Store, UnavailableError, inspect_redis
from projectl.store.keys import TAGS, Keys, tag_of
from projectl.store.redis.cluster import slot_of
from projectl.store.redis.connection import Connection, Script
from projectl.store.slots import balanced_ranges
from tests.support.processes import ForkedServe, free_port, refusal, run_projectl, wait_until
from tests.support.replication import ClusterGroup
from tests.support.retrying_client import AGAINST_A_BOT, SHORT, Patient
from tests.support.stores import create, end_turn


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ClusterGroup(tmp_path_factory.mktemp("cluster"), replicas=0) as group:
        yield group.settle()


@pytest.fixture
def nodes(cluster):
    return cluster.settle().nodes


@pytest.fixture(scope="module")
def flags(cluster):
    return [*cluster.flags(), "--key-prefix", "clustered"]


@pytest.fixture(scope="module")
def client(tmp_path_factory, flags):
    with ForkedServe(tmp_path_factory.mktemp("api"), *flags, "--workers", 2) as api:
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


def test_the_operator_renames_and_bans_across_the_nodes_and_a_backup_keeps_that(client, flags):
    names = [f"player {number}" for number in range(3)]
    tokens = [client.post("/v1/players", {"name": name})["token"] for name in names]
    game = client.post("/v1/games", {"seats": [{"player": names[0]}, {"bot": "random"}], "rated": True}, tokens[0])[
        "game"
    ]
    acts = [*(("rename", name, f"new {name}") for name in names[:2]), ("void", game["id"]), ("ban", "new player 0")]
    for act in acts:
        assert run_projectl("admin", *act, *flags).stderr == ""
    after = client.get(f"/v1/games/{game['id']}")
    assert (after["players"][0]["player"], after["players"][0]["out"]) == ("new player 0", "resign")
    assert client.once("GET", "/v1/me", token=tokens[0]).json()["code"] == "banned"
    copy = [*flags, "--key-prefix", "operated"]
    assert run_projectl("restore", "-", *copy, input=run_projectl("backup", "-", *flags).stdout).returncode == 0
    restored = json.loads(run_projectl("admin", "players", "--json", *copy).stdout)
    assert {each["name"]: each["banned"] for each in restored} == {
        "new player 0": True,
        "new player 1": False,
        "player 2": False,
    }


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


@pytest.mark.parametrize("outage", ["dead", "frozen"])
def test_the_sweep_reaches_the_other_nodes_while_one_is_out(cluster, nodes, outage):
    keys = [Keys("swept").due(tag) for tag in range(TAGS)]
    connection = Connection(cluster.settings())
    connection.call_many([("SET", key, "here") for key in keys])
    gone = {key.decode() for key in nodes[0].client().keys("swept:*")}
    expected, began = [None if key in gone else b"here" for key in keys], time.time()

    def sweep():
        return connection.call_many([("GET", key) for key in keys], partial=True)

    with nodes[0].frozen():
        if outage == "dead":
            nodes[0].kill()
        wait_until(lambda: sweep() == expected, "the other nodes' replies")
        with pytest.raises(UnavailableError):
            connection.call_many([("GET", key) for key in keys])
        if outage == "frozen":
            with pytest.raises(UnavailableError, match="has stopped answering"):
                connection.call("GET", min(gone))
        assert {key for key in keys if connection.last_failure(key) > began} == gone
        connection.check_ready()
    if outage == "dead":
        nodes[0].start()
    wait_until(lambda: sweep() == [b"here"] * TAGS, "the node to be back")


def test_clocks_run_on_the_other_nodes_while_one_is_frozen(cluster, nodes, serve):
    """The sweep also looks after the tournaments, and each of them has games on the frozen node."""
    api = serve(*cluster.flags(), "--key-prefix", "clocks", "--bot-workers", 0)
    client = Patient(api.url, keys=False)  # An idempotency key would tie a new game to one node.
    for _ in range(24):
        client.start_tournament(8)
    with nodes[0].frozen():
        wait_until(lambda: client.once("GET", "/v1/games").status_code == 503, "the node to be missed")
        for _ in range(2):
            path, _ = client.create(turn_seconds=1)
            assert client.finished(path)["status"] == "finished"


def test_keys_are_found_while_their_slot_moves_and_afterwards(cluster, nodes):
    connection, append = Connection(cluster.settings()), Script("#!lua\nreturn redis.call('APPEND', KEYS[1], 'x')")
    key = "{moving}"
    connection.run(append, [key])
    with cluster.moving(slot_of(key)) as move_keys:
        while move_keys():
            pass
        assert (connection.run(append, [key]), connection.call_many([("GET", key)])) == (2, [b"xx"])
    assert (connection.call_many([("GET", key)]), connection.run(append, [key])) == ([b"xx"], 3)


@pytest.mark.parametrize("moved_first", [False, True], ids=["on the old node", "on the new node"])
def test_a_commit_while_its_slot_moves_is_applied_whole_or_not_at_all(cluster, nodes, monkeypatch, moved_first):
    """The undo takes the schedule's last member out, and then puts the deadline in."""
    monkeypatch.setattr(Connection._send, "__defaults__", (False, 0.1))
    store = Store(cluster.settings(key_prefix=f"moving{moved_first}"))
    game, (ann, _) = create(store, {}, {"bot": "greedy"}, turn_seconds=1000)
    version, due = end_turn(store, game, ann).version, store.keys.due(tag_of(game))
    with cluster.moving(slot_of(due)) as move_keys:
        while moved_first and move_keys():
            pass
        with pytest.raises(UnavailableError, match="being moved"):
            undo.undo(store, game, ann)
        assert store.games.get(game).version == version
    undo.undo(store, game, ann)
    assert store.redis.call("ZRANGE", due, 0, -1) == [f"clock:{game}".encode()]


def test_one_named_node_that_answers_is_enough_to_start(cluster, nodes):
    settings = replace(cluster.settings(), redis_url=f"redis://127.0.0.1:{free_port()},127.0.0.1:{nodes[1].port}")
    assert inspect_redis(settings) == []
    assert Connection(settings).call("GET", "nothing") is None


def test_a_cluster_that_shares_the_tags_unevenly_gets_a_warning(tmp_path):
    with ClusterGroup(tmp_path, replicas=0, ranges=[(0, 99), (100, 199), (200, 16383)]) as uneven:
        (warning,) = inspect_redis(uneven.settle().settings())
    assert "python -m projectl.store.slots 3" in warning


def test_the_balanced_ranges_cover_all_slots_and_share_the_tags_evenly():
    for primaries in range(1, TAGS + 1):
        owners = [
            number for number, (first, last) in enumerate(balanced_ranges(primaries)) for _ in range(first, last + 1)
        ]
        shares = Counter(owners[slot_of(Keys("any").due(tag))] for tag in range(TAGS)).values()
        assert (len(owners), len(shares)) == (16384, primaries) and max(shares) - min(shares) <= 1


def test_a_backup_moves_games_from_a_cluster_to_one_redis_and_back(client, nodes, flags, redis_url):
    client.create()
    plain, other = ["--redis-url", redis_url, "--key-prefix", "declustered"], [*flags, "--key-prefix", "reclustered"]
    backups = [run_projectl("backup", "-", *flags).stdout]
    for store in (plain, other):
        assert run_projectl("restore", "-", *store, input=backups[-1]).returncode == 0
        backups.append(run_projectl("backup", "-", *store).stdout)
    mark = '"updating","restored"'  # A restore puts it on a banned player, whose games it must then check.
    assert (
        len({len(backup) - backup.count(mark) * (len(mark) + 1) for backup in backups}) == 1
        and '"kind":"game"' in backups[-1]
    )


def test_a_node_without_the_flag_is_refused(nodes):
    assert "--redis-cluster" in refusal("serve", "--port", 0, "--redis-url", nodes[0].url)

import pickle
import subprocess
import sys
import threading
from functools import partial
from unittest.mock import patch

import pytest

from projectl.settings import Settings
from tests.faults import faults
from tests.faults.chaos import Chaos
from tests.faults.checker import violations
from tests.faults.history import History, Told
from tests.faults.lossy import LossyProxy
from tests.faults.players import RULES, Pace, ask, play_games
from tests.support import network
from tests.support.processes import REPO, ForkedServe, Redis
from tests.support.retrying_client import SHORT, TAKE_A_PIECE, Patient


@pytest.fixture(scope="module", autouse=True)
def short_games():
    """Every game is played out after the last fault, which tests little."""
    with patch.dict(RULES, max_rounds=2):
        yield


@pytest.fixture(scope="module")
def chaos(tmp_path_factory):
    return Chaos(tmp_path_factory.mktemp("chaos"), seed=1, pause=0.05).run(faults.ANYWHERE)


def copy_of(history):
    return pickle.loads(pickle.dumps(history))  # Several times as fast as deepcopy.


def kinds(history):
    return {sentence.partition(":")[0] for sentence in violations(history)}


def test_kills_freezes_and_cut_connections_lose_nothing_repeat_nothing_and_stall_nothing(chaos):
    assert violations(chaos.history) == []
    figures = chaos.figures()
    assert figures["backups taken, and restored"] == (1, 1)
    assert all(
        figures[name]
        for name in (
            "dropped HTTP replies",
            "acknowledged",
            "refused",
            "tournaments",
            "rated games",
            "leagues",
            "seeks",
        )
    )


@pytest.mark.parametrize(
    ("store", "struck"),
    [
        ("sentinel", [faults.fail_over_from_a_frozen_primary]),
        ("cluster", [faults.fail_over_to_a_lagging_replica, faults.move_a_slot]),
    ],
    ids=["sentinel", "cluster"],
)
def test_with_one_replica_required_a_failover_loses_nothing(tmp_path, monkeypatch, store, struck):
    monkeypatch.setattr("tests.faults.chaos.Serve", ForkedServe)  # These faults strike only Redis.
    chaos = Chaos(tmp_path, seed=1, store=store, min_replicas=1, pause=0.1, leagues=False).run(
        [*struck, faults.cut_replication]
    )
    assert violations(chaos.history) == []


def test_the_command_partitions_a_primary_and_reports_the_longest_gap():
    if not network.is_permitted():
        pytest.skip("this user cannot make a network namespace")
    flags = ["--store", "sentinel", "--faults", "1", "--failovers", "1", "--pause", "0.05", "--turn-seconds", "600"]
    run = subprocess.run([sys.executable, "-m", "tests.faults", *flags], cwd=REPO, capture_output=True, text=True)
    assert run.returncode == 0 and "violations: 0" in run.stdout, run.stdout + run.stderr
    assert "only_clients_reach" in run.stdout and "longest gap" in run.stdout


def test_a_players_failure_gets_out_while_its_watcher_is_still_on_the_stream(server, monkeypatch):
    def refused(*_):
        raise AssertionError("404")

    monkeypatch.setattr("tests.faults.players.ask", refused)
    history, over = History(), threading.Event()
    with LossyProxy(int(server.url.rpartition(":")[2]), loss=0, seed=0) as proxy:
        new_client = partial(Patient, f"http://127.0.0.1:{proxy.port}", seconds=3600, abandoned=over)
        try:
            with pytest.raises(AssertionError, match="404"):
                play_games(new_client, history, "0/2", Pace(0, over))
        finally:
            over.set()
            proxy.cut()


def acknowledged(told):
    return next(answer for answer in told.answers if answer.status == 200 and answer.actions)


TAMPERINGS = {
    "a refused action stands": ("unacknowledged", lambda told, held, cup: setattr(acknowledged(told), "status", 409)),
    "two requests share a version": ("lost", lambda told, held, cup: told.answers.append(acknowledged(told))),
    "an event is missing": ("gap", lambda told, held, cup: held.log.pop(0)),
    "the snapshot drifted": ("replay", lambda told, held, cup: held.snapshot["view"].update(round=99)),
    "an answer was wrong": ("replay", lambda told, held, cup: acknowledged(told).body["game"].update(round=99)),
    "a stream repeats": ("stream", lambda told, held, cup: told.streamed.append(told.streamed[-1])),
    "a seat loses on time": ("clock", lambda told, held, cup: held.game["players"][0].update(out="timeout")),
    "time goes back": ("clock", lambda told, held, cup: held.log[0].update(at="3000")),
    "a game never ends": ("stuck", lambda told, held, cup: held.game.update(status="active")),
    "a tournament never ends": ("stuck", lambda told, held, cup: cup.update(status="running")),
    "a win counts twice": ("count", lambda told, held, cup: cup["standings"][0].update(wins=cup["games"] + 1)),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_the_checker_catches_a_tampered_history(chaos, fault):
    history, (kind, tamper) = copy_of(chaos.history), TAMPERINGS[fault]
    game_id = next(game_id for game_id, told in history.told.items() if told.answers)
    tamper(history.told[game_id], history.held[game_id], next(iter(history.tournaments.values()))[0])
    assert kind in kinds(history)


@pytest.mark.parametrize(
    ("kind", "tamper"),
    [
        ("seek", lambda history, seek: history.seeks.append(seek)),
        ("seek", lambda history, seek: seek.update(status="ended")),
        ("seek", lambda history, seek: seek.update(game_id="0" * 32)),
        ("count", lambda history, seek: next(iter(history.leagues.values()))[0].update(played=99)),
    ],
    ids=["matched with its own player", "a game without its seek", "a seek without its game", "a league counts twice"],
)
def test_the_checker_catches_a_tampered_seek_or_league(chaos, kind, tamper):
    history = copy_of(chaos.history)
    tamper(history, next(seek for seek in history.seeks if seek["game_id"]))
    assert kinds(history) == {kind}


def renumbered(account):
    """The server's own numbers hide the fault, and the reader got the same."""
    account.followed = account.feed = [event | {"version": number} for number, event in enumerate(account.feed, 1)]


def turn_in(account):
    return next(place for place, event in enumerate(account.feed) if event["type"] == "your_turn")


ACCOUNT_TAMPERINGS = {
    "a reader misses an event": ("feed", lambda account: account.followed.pop(1)),
    "a reader gets an event twice": ("feed", lambda account: account.followed.append(account.followed[-1])),
    "an event is never delivered": ("feed", lambda account: (account.feed.pop(turn_in(account)), renumbered(account))),
    "an event is delivered twice": (
        "feed",
        lambda account: (account.feed.append(account.feed[-1]), renumbered(account)),
    ),
    "a game is not listed": ("list", lambda account: account.game_ids.pop()),
    "a game is rated twice": (
        "rating",
        lambda account: account.profile.update(rated_games=account.profile["rated_games"] + 1),
    ),
    "an old rank stays": ("rating", lambda account: setattr(account, "places", 2)),
    "a game is never rated": (
        "rating",
        lambda account: account.profile.update(rated_games=account.profile["rated_games"] - 1),
    ),
}


@pytest.mark.parametrize("fault", ACCOUNT_TAMPERINGS)
def test_the_checker_catches_a_tampered_feed_or_rating(chaos, fault):
    history, (kind, tamper) = copy_of(chaos.history), ACCOUNT_TAMPERINGS[fault]
    tamper(max(history.accounts.values(), key=lambda account: len(account.feed)))
    assert kinds(history) == {kind}


def test_the_checker_catches_a_redis_that_forgets_an_acknowledged_write(start, serve):
    redis = start(Redis)
    client = Patient(serve("--redis-url", redis.url, "--bot-workers", 0).url)
    path, tokens = client.create(rules=SHORT)
    redis.client().save()
    told = Told([ask(client, path, tokens, 0, [TAKE_A_PIECE])])
    redis.restart()
    assert "lost" in kinds(History({path.rpartition("/")[2]: told}).gather(client, Settings(redis.url)))


@pytest.mark.parametrize(("keys", "found"), [(False, {"stuck", "unacknowledged"}), (True, {"stuck"})])
def test_the_checker_catches_a_retry_without_its_key(server, keys, found):
    direct = Patient(server.url)
    path, tokens = direct.create()
    game_id = path.rpartition("/")[2]
    with LossyProxy(int(server.url.rpartition(":")[2]), loss=0, seed=0) as proxy:
        proxy.drops_reply = partial(next, iter([True]), False)  # Only the first.
        answer = ask(Patient(f"http://127.0.0.1:{proxy.port}", keys=keys), path, tokens, 0, [TAKE_A_PIECE])
    history = History({game_id: Told([answer])}).gather(direct, Settings(server.embedded_url), only=[game_id])
    assert kinds(history) == found  # It is "stuck" because nobody plays it out.

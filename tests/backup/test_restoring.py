"""What a restore makes of a quiet store, of the last release's backups, and of a store that is not empty."""

import json
import time
from itertools import count

import pytest

from projectl.domain.errors import UnavailableError
from projectl.services.auth import Caller
from projectl.services.background.retention import delete_older_than
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, seats, undo
from projectl.services.games import lifecycle as games
from projectl.services.players import accounts
from projectl.services.tournaments.lifecycle import create_tournament
from projectl.store import backup
from projectl.store.redis.connection import Connection
from tests.support.backups import (
    feed,
    format_2_file,
    format_2_lines,
    invite,
    listed,
    rating,
    sign_up,
    start_game,
    start_rated_game,
)
from tests.support.processes import run_projectl
from tests.support.stores import end_turn, fresh_store, load


def contents(store, *kinds):
    entries = format_2_lines(store, *kinds)
    for entry in entries:
        for part in entry.keys() & {"tournament", "results", "game", "player", "received"}:
            entry[part] = dict(zip(entry[part][::2], entry[part][1::2], strict=True))
        entry["open"] = sorted(entry.get("open", ()))
    return {entry["id"]: entry for entry in entries}


@pytest.fixture
def players(store):
    """With games in every state."""
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    invite(store, ann, bob, visibility="public")
    games.delete_game(store, start_game(store, bob, ann), bob)
    games.create_game(store, ann, seats=[{"player": "ann"}, {"bot": "greedy"}], visibility="public", rated=True)
    crowded = games.create_game(store, ann, seats=[{"player": "ann"}, *[{}] * 4], mode="line_clear")
    end_turn(store, crowded["game"]["id"], ann)
    end_turn(store, asked := start_game(store, ann, bob, visibility="private"), ann)
    undo.undo(store, asked, ann)
    actions.resign(store, over := start_rated_game(store, ann, bob), ann)
    seats.rematch(store, over, bob)
    create_tournament(store, Caller(), bots=["random"] * 2, games=2)
    return ann, bob


@pytest.mark.parametrize("number", [2, 3])
def test_a_quiet_store_comes_back_as_it_was(backups, store, players, number):
    # Fields of a later release.
    for kind in ("game", "player"):
        store.redis.call("HSET", store.keys.of(kind, next(store.scan(kind))), "later", "kept")
    kinds = ("tournament", "game", "outbox", "player")
    restored = backups.restore(backups.dump(store) if number == 3 else format_2_file(format_2_lines(store, *kinds)))
    assert contents(restored, "tournament", "game", "player") == contents(store, "tournament", "game", "player")


def test_a_restore_that_is_cut_off_anywhere_is_finished_by_the_next(backups, store, players, redis_url, monkeypatch):
    lines, write = list(backups.dump(store)), Connection.write
    for allowed in count():
        restored, left = fresh_store(redis_url), iter(range(allowed))

        def write_or_fail(*arguments, left=left):
            if next(left, None) is None:
                raise UnavailableError
            return write(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Connection, "write", write_or_fail)
            try:
                backups.restore(lines, restored)
                break
            except UnavailableError:
                pass
        backups.restore(lines, restored)
        assert contents(restored, "tournament", "game", "player") == contents(store, "tournament", "game", "player")


def test_a_running_server_may_play_each_game_as_soon_as_it_is_there(backups, store, redis_url, monkeypatch):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    game = start_rated_game(store, ann, bob)
    create_tournament(store, Caller(), bots=["random"] * 2, games=2)
    lines, restored, write = list(backups.dump(store)), fresh_store(redis_url), Connection.write

    def write_and_play(connection, *arguments, **options):
        reply = write(connection, *arguments, **options)
        if connection is not restored.redis:
            sweep(restored)
            if (found := load(restored, game)) and found.status == "active":
                actions.resign(restored, game, ann)
        return reply

    monkeypatch.setattr(Connection, "write", write_and_play)
    backups.restore(lines, restored)
    assert backups.loaded == (6, 0, 0)
    assert [(rating(restored, each)[2], listed(restored, each, "finished")) for each in (ann, bob)] == [(1, [game])] * 2


def test_results_of_deleted_games_go_on_counting_once(backups, store, monkeypatch):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    actions.resign(store, start_rated_game(store, ann, bob), ann)
    lines, expected, later = list(backups.dump(store)), rating(store, ann), time.time() + 9 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    for each in (ann, bob):
        store.players.raise_time(each.player.id, "active_at", later)
    assert delete_older_than(store, 7) == 1
    sweep(store)
    assert rating(backups.restore(backups.dump(store)), ann) == expected
    backups.restore(lines, store)
    assert backups.loaded == (1, 2, 0) and rating(backups.restore(backups.dump(store)), ann) == expected


def test_a_damaged_game_travels_as_it_is_and_spoils_no_other(backups, store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    sound, unreadable, mistyped = (start_game(store, ann, bob) for _ in range(3))
    store.redis.call("HSET", store.keys.of("game", unreadable), "snapshot", "{")
    store.redis.call("SET", store.keys.of("game", mistyped), "x")
    restored = backups.restore(backups.dump(store))
    assert listed(restored, ann) == [sound] and set(restored.scan("game")) == {sound, unreadable}


def test_in_format_2_a_player_is_ahead_of_its_games(backups, store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    running, waiting = start_rated_game(store, ann, bob), invite(store, bob, ann)
    end_turn(store, running, bob)
    early = format_2_lines(store, "game")
    actions.resign(store, running, ann)
    seats.join(store, waiting, ann)
    start_game(store, ann, bob)
    restored = backups.restore(format_2_file(early + format_2_lines(store, "outbox", "player")))
    sweep(restored)
    for each in (ann, bob):
        assert [listed(restored, each, status) for status in ("waiting", "active")] == [[waiting], [running]]
    assert sorted(feed(restored, ann)[len(feed(store, ann)) :]) == ["deleted", "invited", "your_turn"]
    actions.resign(restored, running, ann)
    assert [rating(restored, each) for each in (ann, bob)] == [rating(store, each) for each in (ann, bob)]
    assert listed(restored, bob, "finished") == [running] and feed(restored, bob)[-1] == "finished"


def test_of_two_players_with_one_name_the_later_has_it(backups, store, redis_url):
    ann, bob, later = sign_up(store, "ann"), sign_up(store, "bob"), fresh_store(redis_url)
    game, heir = start_game(store, ann, bob), sign_up(later, "Ann")
    entries = format_2_lines(store, "game", "player") + format_2_lines(later, "player")
    restored = backups.restore(format_2_file(entries))
    while restored.players.find(ann.player.id):
        accounts.finish_deletion(restored, ann.player.id)
    assert restored.players.find_by_name("ann").profile == heir.player and listed(restored, bob, "finished") == [game]


def test_a_line_of_format_2_may_have_any_length(backups, store, redis_url, tmp_path):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    game, entries = start_game(store, ann, bob), format_2_lines(store, "game", "player")
    entries[-1]["games"] += ["x" * 65_000_000, "0"]
    (tmp_path / "file").write_bytes(b"".join(format_2_file(entries)))
    restored = fresh_store(redis_url)
    result = run_projectl("restore", tmp_path / "file", "--redis-url", redis_url, "--key-prefix", restored.keys.prefix)
    assert result.returncode == 0, result
    assert listed(restored, ann) == listed(restored, bob) == [game]


def test_no_line_grows_with_a_player_or_a_tournament(backups, store):
    ann, size = sign_up(store, "ann"), 6000
    tournament = create_tournament(store, Caller(), bots=[{"name": "a"}, "random"], games=size)["tournament"]["id"]
    store.redis.call("HSET", store.keys.of("tournament", tournament), "opened", size)
    store.redis.call("HSET", store.keys.of("results", tournament), *(x for n in range(size) for x in (n, "{}")))
    ids = [f"{number:032x}" for number in range(size)]
    store.redis.call("HSET", store.keys.of("received", ann.player.id), *(x for each in ids for x in (each, "1 x ")))
    store.redis.call("ZADD", store.keys.of("games", ann.player.id), *(x for each in ids for x in (0, f"all {each}")))
    lines = list(backups.dump(store))
    assert max(len(part) for line in lines for part in json.loads(line).values() if isinstance(part, list)) < 1200
    assert backups.restore(lines).tournaments.get(tournament).played == size


def test_every_changed_byte_is_noticed(backups, store):
    start_game(store, sign_up(store, "ann"), sign_up(store, "bob"))
    data = b"".join(backups.dump(store))
    for index in range(len(data)):
        with pytest.raises(backup.BadBackup):
            backup.check((data[:index] + bytes([data[index] ^ 2]) + data[index + 1 :]).split(b"\n"))


@pytest.mark.parametrize("field", ["format_version", "data_format"])
def test_a_newer_backup_is_named_as_such(backups, store, field):
    header, *rest = backups.dump(store)
    newer = json.loads(header)
    newer[field] += 1
    with pytest.raises(backup.BadBackup, match="newer release"):
        backup.check([json.dumps(newer).encode(), *rest])

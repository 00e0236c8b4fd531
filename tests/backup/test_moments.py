"""Whichever line a backup has reached when something changes, the restored store agrees with itself."""

from dataclasses import replace

import pytest

from projectl.domain import limits
from projectl.domain.errors import UnavailableError
from projectl.engine import Upgrade
from projectl.services.auth import Caller
from projectl.services.background.bot_turns import advance_game
from projectl.services.background.packing import pack_due_games
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, seats, undo
from projectl.services.games import lifecycle as games
from projectl.services.players import accounts, queries
from projectl.services.tokens import hash_token
from projectl.services.tournaments import lifecycle as tournaments
from tests.support.backups import feed, invite, listed, rating, sign_up, start_game, start_rated_game
from tests.support.stores import create, end_turn, load


@pytest.fixture(autouse=True)
def no_waiting_for_other_processes(monkeypatch):
    monkeypatch.setattr(accounts, "TRUST_SECONDS", 0)


def board(store):
    return [each["name"] for each in queries.leaderboard(store, None, 99)["players"] if not each["bot"]]


@pytest.mark.parametrize("outbox", ["emptied", "delivered", "undelivered"])
def test_a_rated_game_ends(backups, outbox, monkeypatch):
    def die(*_):
        raise UnavailableError

    def story(store):
        ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
        game = start_rated_game(store, ann, bob)
        sweep(store)
        yield
        with monkeypatch.context() as patch:
            if outbox == "undelivered":
                patch.setattr(store.outbox, "_deliver_one", die)
            actions.resign(store, game, ann)
        if outbox == "emptied":
            sweep(store)
        restored = yield
        store.outbox.recover(game)
        if load(restored, game).status == "active":
            for each in (ann, bob):
                assert (listed(restored, each, "active"), rating(restored, each)) == ([game], (1500, 300, 0))
            assert board(restored) == []
            actions.resign(restored, game, ann)
        for each in (ann, bob):
            assert (listed(restored, each, "active"), listed(restored, each, "finished")) == ([], [game])
            assert (rating(restored, each), feed(restored, each)) == (rating(store, each), feed(store, each))
        assert board(restored) == ["bob", "ann"]

    backups.at_every_moment(story)


def test_a_player_signs_up_and_plays(backups):
    def story(store):
        ann = sign_up(store, "ann")
        create(store, {}, {})
        yield
        bob = sign_up(store, "bob")
        played = [start_rated_game(store, ann, bob) for _ in range(2)]
        # A scan that is under way may find any number of the new games.
        ratings_after = [{"ann": (1500, 300, 0), "bob": (1500, 300, 0)}]
        for game in played:
            actions.resign(store, game, ann)
            ratings_after.append({"ann": rating(store, ann), "bob": rating(store, bob)})
        sweep(store)
        restored = yield
        kept = {game for game in played if load(restored, game)}
        for each in (ann, bob) if kept or restored.players.find_by_name("bob") else (ann,):
            assert set(listed(restored, each)) == kept
            assert rating(restored, each) == ratings_after[len(kept)][each.player.name]
            assert feed(restored, each).count("finished") == feed(restored, each).count("started") == len(kept)

    backups.at_every_moment(story)


def test_of_two_results_the_backup_holds_one(backups, store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    played, lines = {start_rated_game(store, ann, bob) for _ in range(2)}, []
    for line in backups.dump(store):
        lines.append(line)
        if line.startswith(b'{"kind":"game"') and load(store, min(played)).status == "active":
            (unread,) = (game for game in played if game.encode() not in line)
            actions.resign(store, unread, ann)
            expected = rating(store, ann), rating(store, bob)
            actions.resign(store, *played - {unread}, ann)
            sweep(store)
    restored = backups.restore(lines)
    assert (rating(restored, ann), rating(restored, bob)) == expected


@pytest.mark.parametrize("is_slow", [False, True], ids=["quick", "so slow that the feed overflows"])
def test_results_arrive_while_a_long_history_is_read(backups, store, is_slow):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    running = [start_rated_game(store, ann, bob) for _ in range(12)]
    old = [each for number in range(3000) for each in (f"{number:032x}", "9 2026-01-01T00:00:00.000Z ")]
    store.redis.call("HSET", store.keys.of("received", ann.player.id), *old)
    lines, pages = [], 0
    for line in backups.dump(store):
        lines.append(line)
        pages += line.startswith(b'{"kind":"received","id":"%b' % ann.player.id.encode())
        while pages == 4 and running:
            actions.resign(store, running.pop(), ann)
            if is_slow:
                store.redis.call("LTRIM", store.keys.of("feed", ann.player.id), -1, -1)
    restored = backups.restore(lines)
    assert not running and [rating(restored, each)[2] for each in (ann, bob)] == [12, 12]


def test_games_are_deleted_and_declined(backups):
    def story(store):
        ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
        deleted, declined = start_game(store, ann, bob, visibility="public"), invite(store, ann, bob)
        yield
        games.delete_game(store, deleted, ann)
        seats.decline(store, declined, bob)
        restored = yield
        is_there, is_invited = bool(load(restored, deleted)), load(restored, declined).seats[1].reserved
        assert len(restored.players.games(bob.player.id, "all", None, 9)) == is_there + is_invited
        told = feed(restored, bob)
        assert (told.count("deleted"), told.count("left") + told.count("declined")) == (not is_there, not is_invited)
        assert len(restored.listings.highest("public:all", None, 9)) == is_there

    backups.at_every_moment(story)


def test_a_player_is_deleted_and_another_takes_its_name(backups):
    def story(store):
        ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
        game = start_rated_game(store, ann, bob)
        yield
        accounts.delete_player(store, ann)
        while store.players.find(ann.player.id):
            accounts.finish_deletion(store, ann.player.id)
        sign_up(store, "ANN")
        restored = yield
        while (found := restored.players.find(ann.player.id)) and found.is_deleted:
            sweep(restored)
        if found:
            assert restored.players.find_by_name("ann") == found and listed(restored, ann, "active") == [game]
        else:
            assert load(restored, game).seats[0].player_id is None
            assert rating(restored, bob) == rating(store, bob) and board(restored) == ["bob"]

    backups.at_every_moment(story)


def test_a_rematch_begins(backups):
    def story(store):
        ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
        game = start_rated_game(store, ann, bob)
        actions.resign(store, game, ann)
        yield
        seats.rematch(store, game, ann)
        restored = yield
        (rematch,) = {seats.rematch(restored, game, each)["game"]["id"] for each in (bob, ann)}
        assert listed(restored, ann, "active") == listed(restored, bob, "active") == [rematch]

    backups.at_every_moment(story)


def test_a_game_ends_and_its_review_is_asked_for(backups):
    def story(store):
        game, callers = create(store, {}, {}, undo="free")
        actions.resign(store, game, callers[0])
        store.reviews.request(load(store, game), "first")
        yield
        undo.undo(store, game, callers[0])
        actions.resign(store, game, callers[1])
        store.reviews.request(load(store, game), "second")
        restored = yield
        assert list(restored.scan("analysis")) == [game] * bool(restored.reviews.find(load(restored, game)))

    backups.at_every_moment(story)


def test_a_request_creates_a_game(backups):
    def story(store):
        def send(store, key):
            return games.create_game(store, Caller(idempotency_key=key * 16), seats=[{}, {}])["game"]["id"]

        first = send(store, "a")
        yield
        send(store, "b")
        restored = yield
        assert send(restored, "a") == first and load(restored, send(restored, "b"))
        assert len(list(restored.scan("game"))) == 2

    backups.at_every_moment(story)


def test_a_tournament_plays_on_and_its_games_are_packed(backups, monkeypatch):
    monkeypatch.setattr("projectl.compute.time_slice._SLICE_SECONDS", 0)

    def play(store, spec, results):
        while (tournament := store.tournaments.get(spec.id)).played < results:
            advance_game(store, spec.game_id(tournament.open[0]))

    def story(store):
        made = tournaments.create_tournament(store, Caller(), bots=["random"] * 2, games=8, rules={"max_rounds": 1})
        spec = store.tournaments.get(made["tournament"]["id"]).spec
        play(store, spec, 1)
        yield
        play(store, spec, 8)
        pack_due_games(store)
        restored = yield
        tournament = restored.tournaments.get(spec.id)
        assert set(restored.scan("game")) == {spec.game_id(index) for index in range(tournament.opened)}
        assert tournament.played == tournament.opened - len(tournament.open)
        play(restored, spec, 8)
        assert restored.tournaments.outcomes(spec.id, range(8)) == store.tournaments.outcomes(spec.id, range(8))

    backups.at_every_moment(story)


def test_an_outside_bot_finishes_a_game_and_is_given_the_next(backups):
    def story(store):
        def pending(store, caller):
            return [each["game_id"] for each in tournaments.pending_games(store, tournament, caller)["pending"]]

        made = tournaments.create_tournament(store, Caller(), bots=[{"name": "a"}, {"name": "b"}], games=4)
        tournament, callers = made["tournament"]["id"], [Caller(hash_token(each)) for each in made["entrant_tokens"]]
        pending(store, callers[1])  # Play starts once both have asked.
        ((game, caller),) = [(game, each) for each in callers for game in pending(store, each)]
        repeated = replace(caller, idempotency_key="k")
        yield
        actions.act(store, game, repeated, [Upgrade("1")])
        actions.resign(store, game, caller)
        advance_game(store, game)
        pack_due_games(store)
        restored = yield
        running = [each for each in restored.scan("game") if load(restored, each).status == "active"]
        assert running == [each for caller in callers for each in pending(restored, caller)]
        assert list(restored.scan("receipts")) == [game] * (game not in running)
        assert actions.act(restored, game, repeated, [Upgrade("1")]).game.ply == 1

    backups.at_every_moment(story)


def test_a_full_feed_keeps_its_length_and_counts_on(backups, store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    game, key = start_game(store, ann, bob), store.keys.of("feed", bob.player.id)
    store.redis.call("RPUSH", key, *[store.redis.call("LINDEX", key, -1)] * (limits.FEED_EVENTS - 2))
    store.redis.call("HSET", store.keys.of("player", bob.player.id), "feed", limits.FEED_EVENTS)
    lines = []
    for line in backups.dump(store):
        lines.append(line)
        if line.startswith(b'{"kind":"standing","id":"%b' % bob.player.id.encode()):
            end_turn(store, game, ann)
    pages = [queries.feed(each, bob).read(limits.FEED_EVENTS, 9) for each in (store, backups.restore(lines))]
    assert pages[0] == pages[1] and pages[0].dropped == 1


def test_a_player_takes_a_seat_that_another_has_left(backups):
    def story(store):
        ann, bob, cai = (sign_up(store, name) for name in ("ann", "bob", "cai"))
        game = invite(store, ann, bob, visibility="public")
        yield
        seats.decline(store, game, bob)
        seats.join(store, game, cai)
        restored = yield
        assert feed(restored, cai) == ["started"] * (load(restored, game).status == "active")

    backups.at_every_moment(story)


def test_a_tournament_counts_games_while_its_results_are_read(backups, store):
    made = tournaments.create_tournament(store, Caller(), bots=["random"] * 2, games=2000)
    spec, lines = store.tournaments.get(made["tournament"]["id"]).spec, []

    def count(indexes):
        for index in indexes:
            store.tournaments.advance(spec, 4, spec.games, (index, {"padding": "x" * 64}))

    count(range(600))
    for line in backups.dump(store):
        lines.append(line)
        if len(lines) == 2:
            count(range(600, 800))
    assert backups.restore(lines).tournaments.get(spec.id).played == 600

"""Seeks, leagues and expiry when processes die, time passes, and backups are taken."""

import time
from dataclasses import replace

import pytest

from projectl.domain import limits
from projectl.domain.errors import RequestError, UnavailableError
from projectl.services.auth import Caller
from projectl.services.background import bot_turns
from projectl.services.background.retention import delete_older_than
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, seats
from projectl.services.games.lifecycle import create_game, delete_game
from projectl.services.leagues import lifecycle as leagues
from projectl.services.leagues import progress
from projectl.services.leagues import queries as league_queries
from projectl.services.players.queries import get_me, note_online
from projectl.services.seeks import lifecycle as seeks
from projectl.services.seeks.queries import get_seek, list_seeks
from projectl.store.queues import BULK, queue_of
from tests.support.backups import Backups, feed, invite, listed, sign_up, start_game
from tests.support.stores import end_turn, load

DAY = 86400


def status(store, seek):
    return get_seek(store, seek["id"], Caller())["status"]


def die(*_, **__):
    raise UnavailableError


@pytest.mark.parametrize("step", ["seeks.claim", "games.commit", "seeks.mark_matched"])
def test_seeks_become_one_game_wherever_their_process_dies(store, monkeypatch, skip_ahead, step):
    ann, bob, cai = (sign_up(store, name) for name in ("ann", "bob", "cai"))
    first = seeks.create_seek(store, ann)
    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(getattr(store, step.partition(".")[0]), step.partition(".")[2], die)
        seeks.create_seek(store, bob)
    assert status(store, first) == "waiting"
    skip_ahead(4)
    sweep(store)
    game = get_seek(store, first["id"], Caller())["game_id"]
    assert listed(store, ann) == listed(store, bob) == [game] and seeks.create_seek(store, cai)["status"] == "waiting"


def test_a_seek_ends_soon_after_its_player_has_gone_and_is_not_matched_meanwhile(store, skip_ahead):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    seek = seeks.create_seek(store, ann)
    for _ in range(4):
        skip_ahead(20)
        get_seek(store, seek["id"], ann)
        sweep(store)
    skip_ahead(31)
    assert status(store, seek) == seeks.create_seek(store, bob)["status"] == "waiting"
    sweep(store)
    assert status(store, seek) == "ended" and len(list_seeks(store, None, 9)["seeks"]) == 1


def test_a_seek_outlasts_an_outage(store, skip_ahead):
    ann = sign_up(store, "ann")
    seek = seeks.create_seek(store, ann)
    skip_ahead(100, api="back")
    sweep(store)
    assert status(store, seek) == "waiting"
    skip_ahead(30)
    sweep(store)
    assert status(store, seek) == "ended"


def test_a_player_who_kept_failing_to_show_may_seek_again_after_a_while(store, skip_ahead):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    for _ in range(3):
        start_game(store, ann, bob, rated=True, clock={"initial_seconds": 600})
    skip_ahead(limits.FIRST_TURN_SECONDS + 1)
    sweep(store)
    with pytest.raises(RequestError, match="too_many_no_shows"):
        seeks.create_seek(store, ann)
    seeks.create_seek(store, bob, players=3)
    skip_ahead(1800)
    assert seeks.create_seek(store, ann)["status"] == "waiting" and get_me(store, ann)["rating"] == 1500


def test_a_game_in_which_a_simpler_bot_stood_in_moves_no_rating(store):
    ann = sign_up(store, "ann")
    game = create_game(store, ann, seats=[{"player": "ann"}, {"bot": "expert"}], rated=True)["game"]["id"]
    end_turn(store, game, ann)
    store.redis.call("HSET", store.keys.of("game", game), "tries", bot_turns.TRIES)
    bot_turns.advance_game(store, game)
    assert actions.resign(store, game, ann).game.unrated_because == "stand_in"
    assert get_me(store, ann)["rated_games"] == 0


def test_a_player_of_an_earlier_release_keeps_its_rating_and_is_established_by_its_games_alone(store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    store.redis.call("HSET", store.keys.of("player", ann.player.id), "mean", 2260, "deviation", 90, "rated_games", 20)
    game = start_game(store, bob, ann, rated=True)
    end_turn(store, game, bob)
    actions.resign(store, game, bob)
    me = get_me(store, ann)
    assert (me["rating"], me["rated_games"], me["provisional"]) == (2260, 21, False)


def test_wins_that_end_at_once_keep_to_the_ceiling(store, monkeypatch):
    ann, others = sign_up(store, "ann"), [sign_up(store, f"other {number}") for number in range(6)]
    games = [start_game(store, other, ann, rated=True) for other in others]
    with monkeypatch.context() as patch:
        patch.setattr(store.outbox, "_deliver_one", die)
        for game, other in zip(games, others, strict=True):
            end_turn(store, game, other)
            actions.resign(store, game, other)
    for game in games:
        store.outbox.recover(game)
    assert (get_me(store, ann)["rating"], get_me(store, ann)["rated_games"]) == (1900, 6)


@pytest.mark.parametrize("found_by", ["sweeper", "join", "restore"])
def test_a_challenge_expires_unless_it_has_started(store, skip_ahead, redis_url, found_by):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    unanswered, started = invite(store, ann, bob, expires_in=300), start_game(store, ann, bob, expires_in=300)
    assert load(store, unanswered).expires_at and not load(store, started).expires_at
    if found_by == "restore":
        store = Backups(redis_url).restore(Backups(redis_url).dump(store))
    skip_ahead(290)
    sweep(store)
    skip_ahead(11)
    if found_by == "join":
        with pytest.raises(RequestError, match="not_found"):
            seats.join(store, unanswered, bob)
    else:
        sweep(store)
    assert listed(store, bob) == [started] and feed(store, bob)[-1] == "deleted"


def test_a_rematch_offer_expires_and_can_be_made_again(store, skip_ahead):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    game = start_game(store, ann, bob, expires_in=5)
    actions.resign(store, game, ann)
    offer = seats.rematch(store, game, ann, expires_in=60)["game"]["id"]
    skip_ahead(61)
    sweep(store)
    again = seats.rematch(store, game, bob)["game"]
    assert load(store, offer) is None and (again["status"], again["expires_at"]) == ("waiting", None)


def test_a_rematch_counts_as_an_invitation(store):
    ann, bob, charged = sign_up(store, "ann"), sign_up(store, "bob"), []
    game = start_game(store, ann, bob)
    actions.resign(store, game, ann)
    bob.charge = lambda *what: charged.append(what)
    offer = seats.rematch(store, game, bob)["game"]["id"]
    assert ("invitations", 1, ann.player.id) in charged
    assert [each[-32:] for each in store.players.games(ann.player.id, f"from:{bob.player.id}", None, 9)] == [offer]


def test_a_rematch_offer_after_a_seek_can_be_withdrawn_and_expires_by_itself(store):
    ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
    seeks.create_seek(store, ann)
    game = seeks.create_seek(store, bob)["game_id"]
    actions.resign(store, game, ann)
    offer = seats.rematch(store, game, bob)["game"]
    assert offer["expires_at"] and not load(store, offer["id"]).settings.from_seeks
    with pytest.raises(RequestError, match="forbidden"):
        delete_game(store, offer["id"], ann)
    delete_game(store, offer["id"], bob)
    assert listed(store, ann) == [game]


class Club:
    """A league of two players, who are online."""

    def __init__(self, store, **choices):
        self.people = [sign_up(store, name) for name in ("ann", "bob")]
        self.id = leagues.create_league(store, Caller(), name="club", turn_seconds=1000, **choices)["league"]["id"]
        for person in self.people:
            leagues.enter_league(store, self.id, person)
            note_online(store, person.player, 100)

    def finish_game(self, store):
        (opened,) = store.leagues.get(self.id).pool["games"]
        first = self.people[opened["entries"][0]]
        end_turn(store, opened["id"], first)
        actions.resign(store, opened["id"], first)
        return opened["id"]

    def play(self, store, games):
        for _ in range(games):
            progress.advance(store, self.id)
            self.finish_game(store)
        progress.advance(store, self.id)

    def counted(self, store):
        """The number that the league, its rows, its list and its duels agree on."""
        league, duels = store.leagues.with_duels(self.id)
        listing = league_queries.list_games(store, league, "finished", None, 100)["games"]
        (count,) = {
            league.pool["played"],
            sum(duels.values()),
            len(listing),
            *(each["games"] for each in league.entries),
        }
        return count


@pytest.mark.parametrize("step", ["leagues.save", "games.commit"])
def test_a_leagues_game_counts_once_wherever_its_process_dies(store, monkeypatch, skip_ahead, step):
    club = Club(store)
    sweep(store)
    first = club.finish_game(store)
    with monkeypatch.context() as patch:
        patch.setattr(getattr(store, step.partition(".")[0]), step.partition(".")[2], die)
        sweep(store)
    for _ in range(2):
        skip_ahead(4)
        sweep(store)
    (second,) = listed(store, club.people[0], "active")
    assert club.counted(store) == 1 and second != first and queue_of(load(store, second)) == BULK
    assert len(store.leagues.get(club.id).ratings) == 2


def test_an_entry_that_missed_a_turn_is_paired_again_only_once_it_has_been_seen(store, skip_ahead):
    club = Club(store)
    for person in club.people:
        note_online(store, person.player, 5000)
    sweep(store)
    skip_ahead(1001)
    for _ in range(3):
        sweep(store)
        skip_ahead(2)
    assert store.leagues.get(club.id).pool["games"] == []
    for person in club.people:
        note_online(store, person.player, 5000)
    sweep(store)
    assert len(store.leagues.get(club.id).pool["games"]) == 1


def test_an_entry_that_is_online_and_never_shows_rests_longer_each_time(store, skip_ahead):
    club, began = Club(store), time.time()
    while time.time() < began + 600:
        for person in club.people:
            note_online(store, person.player)
        progress.advance(store, club.id)
        for game in listed(store, club.people[0], "active"):
            actions.resign(store, game, club.people[0])
        skip_ahead(10)
    assert 4 <= store.leagues.get(club.id).entries[0]["no_shows"] <= 5


def test_a_leagues_games_are_charged_to_their_players_and_an_empty_league_is_not_looked_at(store, skip_ahead):
    league = leagues.create_league(store, Caller(client="ip-owner"), name="club")["league"]["id"]
    sweep(store)
    skip_ahead(1000)
    assert sweep(store) == 0
    people = [replace(sign_up(store, name), client=f"ip-{name}") for name in ("ann", "bob", "cai")]
    store.rate_counters.add("storage:ip-cai", limits.STORED_BYTES_PER_HOUR, 3600)
    for person in reversed(people):
        leagues.enter_league(store, league, person)
        note_online(store, person.player)
    sweep(store)
    charged = {name for name in ("owner", "ann", "bob") if store.rate_counters.total(f"storage:ip-{name}", 3600)}
    assert charged in ({"ann"}, {"bob"}) and [len(listed(store, person)) for person in people] == [1, 1, 0]


def test_a_deleted_player_retires_and_a_damaged_game_holds_nobody(store):
    club = Club(store)
    progress.advance(store, club.id)
    (damaged,) = store.leagues.get(club.id).pool["games"]
    store.redis.call("HSET", store.keys.of("game", damaged["id"]), "snapshot", "{")
    store.players.mark_deleted(club.people[0].player.id, time.time() + DAY)
    progress.advance(store, club.id)
    league = store.leagues.get(club.id)
    assert (league.pool["games"], [entry["retired"] for entry in league.entries]) == ([], [True, False])


def test_a_league_restores_whole_whenever_its_backup_is_taken(redis_url):
    def story(store):
        club = Club(store)
        club.play(store, 2)
        yield
        club.play(store, 2)
        restored = yield
        sweep(restored)
        before = club.counted(restored)
        club.play(restored, 1)
        assert before >= 2 and club.counted(restored) == before + 1
        assert [each["id"] for each in league_queries.list_leagues(restored, None, 9)["leagues"]] == [club.id]

    Backups(redis_url).at_every_moment(story)


def test_a_seek_is_matched_at_most_once_whenever_its_backup_is_taken(redis_url):
    def story(store):
        ann, bob, cai = (sign_up(store, name) for name in ("ann", "bob", "cai"))
        first = seeks.create_seek(store, ann)
        yield
        seeks.create_seek(store, bob)
        restored = yield
        sweep(restored)
        seeks.create_seek(restored, cai)
        game = get_seek(restored, first["id"], Caller())["game_id"]
        assert listed(restored, ann) == ([game] if game else []) and status(restored, first) != "waiting"

    Backups(redis_url).at_every_moment(story)


def test_retention_takes_a_leagues_old_games_and_then_the_idle_league(store, skip_ahead):
    club = Club(store)
    club.play(store, 2)
    skip_ahead(8 * DAY)
    for _ in range(2):  # The open game ends on time, and the league sees to it.
        sweep(store)
        skip_ahead(1001)
    sweep(store)
    assert delete_older_than(store, 7) >= 2
    assert list(league_queries.counted_ids(store, club.id)) == [] and store.leagues.get(club.id).pool["played"] == 2
    skip_ahead(8 * DAY)
    delete_older_than(store, 7)
    assert [list(store.scan(kind)) for kind in ("league", "duels", "history", "league_games")] == [[]] * 4
    assert league_queries.list_leagues(store, None, 9)["leagues"] == []


def test_built_in_bots_are_paired_though_another_clock_was_ahead(store, skip_ahead):
    league_id = leagues.create_league(store, Caller(), name="x", bots=["random", "greedy"])["league"]["id"]
    league = store.leagues.get(league_id)
    league.is_changed = True
    for entry in league.entries:
        entry["waiting_since"] += 60
    store.leagues.save(league, time.time())
    sweep(store)
    assert not store.leagues.get(league_id).pool["games"]
    skip_ahead(120)
    sweep(store)
    assert store.leagues.get(league_id).pool["games"]

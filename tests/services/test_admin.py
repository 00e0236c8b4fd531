"""The operator's acts, with the features that they meet."""

import time
from contextlib import suppress

import pytest

from projectl.domain.errors import RequestError, UnavailableError
from projectl.services import tokens as checking
from projectl.services.admin import acts, queries
from projectl.services.admin.acts import Operator
from projectl.services.auth import Caller
from projectl.services.background.packing import pack_due_games
from projectl.services.background.sweeper import sweep
from projectl.services.games import actions, lifecycle, seats
from projectl.services.games.queries import list_public
from projectl.services.leagues import lifecycle as leagues
from projectl.services.leagues.queries import get_league
from projectl.services.players import accounts, blocks, tokens
from projectl.services.players.queries import get_player, leaderboard, public_games
from projectl.services.seeks import lifecycle as seeks
from projectl.services.tokens import check_token, hash_token
from tests.support.backups import Backups, feed, invite, listed, rating, sign_up, start_game, start_rated_game
from tests.support.stores import load


@pytest.fixture(autouse=True)
def no_trust(monkeypatch):
    for module in (acts, accounts, tokens, checking):
        monkeypatch.setattr(module, "TRUST_SECONDS", 0)


@pytest.fixture
def people(store):
    return sign_up(store, "ann"), sign_up(store, "bob")


def board(store):
    return [each["name"] for each in leaderboard(store, None, 99)["players"] if not each["bot"]]


def lose(store, loser, winner):
    game = start_rated_game(store, loser, winner)
    actions.resign(store, game, loser)
    return game


def holder(store, token, scope=None):
    return check_token(store, token, hash_token(token), scope)


def die(*_, **__):
    raise UnavailableError


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_ban_ends_all_that_a_player_is_doing_and_an_unban_gives_back_its_rank(
    store, people, monkeypatch, skip_ahead, is_cut_off
):
    ann, bob = people
    lose(store, bob, ann)
    running, sent, got = start_rated_game(store, ann, bob), invite(store, ann, bob), invite(store, bob, ann)
    seek, league = seeks.create_seek(store, ann), leagues.create_league(store, Caller(), name="x")["league"]["id"]
    leagues.enter_league(store, league, ann)
    with monkeypatch.context() as patch, suppress(UnavailableError):
        patch.setattr(acts, "update_games", die if is_cut_off else acts.update_games)
        Operator(store, "spam").ban("ANN")
    skip_ahead(5)
    sweep(store)
    with pytest.raises(RequestError, match="banned"):
        holder(store, ann.token)
    assert load(store, running).state.players[0].out == "resign" and load(store, sent) is None
    assert load(store, got).seats[1].player is None and store.seeks.find(seek["id"]).status == "ended"
    assert board(store) == ["bob"] and get_league(store, store.leagues.get(league))["standings"][0]["retired"]
    with pytest.raises(ValueError, match="banned"):
        invite(store, bob, ann)
    Operator(store).unban("ann")
    assert holder(store, ann.token).name == "ann" and sorted(board(store)) == ["ann", "bob"]
    assert [(each["act"], each["target"], each["reason"]) for each in store.admin_log.last(None)] == [
        ("ban", "ann", "spam"),
        ("unban", "ann", None),
    ]


def test_a_new_name_reaches_every_game_and_frees_the_old_one(store, people, skip_ahead):
    ann, bob = people
    games = [lose(store, ann, bob) for _ in range(60)]
    league = leagues.create_league(store, Caller(), name="x")["league"]["id"]
    leagues.enter_league(store, league, ann)
    blocks.block(store, sign_up(store, "cai"), "ann")
    skip_ahead(2 * 86400)
    while pack_due_games(store):
        pass
    running, invited = start_game(store, ann, bob), invite(store, bob, ann)
    Operator(store).rename("ann", "Anna")
    assert {(load(store, each).seats[0].name, load(store, each).seats[0].player) for each in (*games, running)} == {
        ("Anna", "Anna")
    }
    assert (load(store, invited).seats[1].name, load(store, invited).seats[1].player) == (None, "Anna")
    assert get_league(store, store.leagues.get(league))["standings"][0]["player"] == "Anna"
    assert (holder(store, ann.token).name, board(store)) == ("Anna", ["bob", "Anna"])
    assert sign_up(store, "ann").player.id != ann.player.id == get_player(store, "anna").profile.id
    accounts.delete_player(store, ann)
    while store.players.find(ann.player.id):
        accounts.finish_deletion(store, ann.player.id)
    assert sign_up(store, "Anna") and get_player(store, "ann")


def test_voiding_gives_back_one_games_changes_exactly_once(store, people, monkeypatch, skip_ahead):
    ann, bob = people
    first = lose(store, ann, bob)
    after_first = rating(store, ann), rating(store, bob)
    second = lose(store, bob, ann)
    with monkeypatch.context() as patch:
        patch.setattr(store.outbox, "_deliver_one", die)
        Operator(store).void(second)
    for _ in range(2):
        skip_ahead(4)
        sweep(store)
    with pytest.raises(RequestError, match="already"):
        Operator(store).void(second)
    assert (rating(store, ann), rating(store, bob)) == after_first and feed(store, ann)[-1] == "voided"
    Operator(store).void(first)
    assert (
        rating(store, ann) == (1500, 300, 0) and board(store) == [] and load(store, first).unrated_because == "voided"
    )


def test_a_running_game_that_is_voided_never_counts(store, people):
    game = start_rated_game(store, *people)
    Operator(store).void(game)
    actions.resign(store, game, people[0])
    assert rating(store, people[1]) == (1500, 300, 0)


def test_a_hidden_game_leaves_every_public_list_and_so_does_its_rematch(store, people):
    ann, bob = people
    game = start_game(store, ann, bob, visibility="public", tags={"a": "b"})
    actions.resign(store, game, ann)
    Operator(store).hide(game)
    assert seats.rematch(store, game, ann)["game"]["visibility"] == "unlisted"
    pages = [
        list_public(store, None, None, 9),
        list_public(store, None, None, 9, "a"),
        public_games(store, "ann", None, None, 9),
    ]
    assert [page["games"] for page in pages] == [[]] * 3 and game in listed(store, bob)


def test_a_lost_key_is_replaced_and_a_stolen_one_revoked(store, people):
    ann, _ = people
    thief = tokens.create_token(store, ann)["token"]
    _, spare = Operator(store).token("ann")
    assert holder(store, spare, "account") == holder(store, thief)
    _, new = Operator(store).token("ann", revokes_others=True)
    assert [each.token.hash for each in store.tokens.of_player(ann.player.id)] == [hash_token(new)]
    assert new not in str(store.admin_log.last(None))


@pytest.mark.parametrize(
    ("act", "says"),
    [
        (lambda operator, game: operator.ban("nobody"), "No player"),
        (lambda operator, game: operator.ban("greedy"), "built-in"),
        (lambda operator, game: operator.unban("ann"), "not banned"),
        (lambda operator, game: operator.rename("ann", "BOB"), "Another player"),
        (lambda operator, game: operator.rename("ann", "Expert"), "Another player"),
        (lambda operator, game: operator.rename("ann", "ann"), "already"),
        (lambda operator, game: operator.rename("ann", "a\x1b[2J"), "control character"),
        (lambda operator, game: operator.create("bob"), "Another player"),
        (lambda operator, game: operator.hide(game), "unlisted"),
        (lambda operator, game: operator.hide("nonsense"), "No game"),
        (lambda operator, game: operator.void(game), "earlier release"),
    ],
)
def test_a_bad_act_says_why_and_changes_nothing(store, people, redis_url, act, says):
    game = lose(store, *people)
    store.redis.call("HSET", store.keys.of("received", people[0].player.id), game, "99 2026-01-01T00:00:00.000Z rated")
    before = sorted(list(Backups(redis_url).dump(store))[1:-1])
    with pytest.raises(RequestError, match=says):
        act(Operator(store), game)
    assert sorted(list(Backups(redis_url).dump(store))[1:-1]) == before


def test_the_lists_hold_what_is_not_public(store, people):
    private = start_game(store, *people, visibility="private")
    waiting = invite(store, *people)
    Operator(store).ban(sign_up(store, "Spammer").player.name)
    assert [each["name"] for each in queries.players(store, "SPAM")] == [
        each["name"] for each in queries.players(store, only_banned=True)
    ]
    assert len(queries.players(store)) == 3 and {each["id"] for each in queries.games(store, 9)} == {private, waiting}
    assert [each["id"] for each in queries.games(store, 9, "bob", "active")] == [private]


def test_the_operators_acts_restore_whole_whenever_the_backup_is_taken(redis_url):
    def story(store):
        ann, bob = sign_up(store, "ann"), sign_up(store, "bob")
        blocks.block(store, sign_up(store, "cai"), "ann")
        voided, running = lose(store, ann, bob), start_game(store, bob, ann)
        sweep(store)
        yield
        later = lose(store, bob, ann)
        Operator(store).void(voided)
        Operator(store).rename("ann", "anna")
        Operator(store).ban("bob")
        restored = yield
        sweep(restored)
        name, is_banned = restored.players.find(ann.player.id).profile.name, get_player(restored, "bob").is_banned
        assert (
            get_player(restored, name).profile.id == ann.player.id and load(restored, running).seats[1].player == name
        )
        assert not is_banned or (load(restored, running).status == "finished" and "bob" not in board(restored))
        assert len(restored.blocks.of_player(get_player(restored, "cai").profile.id)) == 1
        for game in filter(None, (load(restored, voided), load(restored, later))):
            if not game.unrated_because:
                Operator(restored).void(game.id)
        assert rating(restored, ann)[::2] == (1500, 0) and "void" in [
            each["act"] for each in restored.admin_log.last(9)
        ]

    Backups(redis_url).at_every_moment(story)


def test_a_token_and_all_that_it_obtained_end_when_it_expires(store, people, skip_ahead):
    ann, _ = people
    short = tokens.create_token(store, ann, expires_in=100)
    caller = Caller(hash_token(short["token"]), short["token"], ann.player)
    child = tokens.create_token(store, caller, expires_in=10_000)
    game = invite(store, *reversed(people))
    seat = seats.join(store, game, caller)["token"]
    seek = seeks.create_seek(store, caller)
    assert child["expires_at"] == short["expires_at"] and holder(store, seat, "play") is None
    store.players.raise_time(ann.player.id, "online_until", time.time() + 101)
    skip_ahead(101)
    for token in (short["token"], child["token"], seat):
        with pytest.raises(RequestError, match="unauthorized"):
            holder(store, token)
    sweep(store)
    assert store.players.read_feed(ann.player.id, caller.token_hash, 0, 9) is None
    assert store.seeks.find(seek["id"]).status == "ended" and len(tokens.list_tokens(store, ann)["tokens"]) == 1
    assert len([tokens.create_token(store, ann) for _ in range(31)]) == 31


def test_an_apps_code_works_only_for_a_minute(store, people, skip_ahead):
    asked = {"app": "a", "scopes": ["read"], "client_id": "a", "redirect_uri": "a:/", "code_challenge": "x"}
    for code in ("prompt", "late"):
        tokens.allow_app(store, people[0], code, **asked)
    skip_ahead(50)
    assert tokens.take_consent(store, "prompt")
    skip_ahead(11)
    assert tokens.take_consent(store, "late") is None


def test_a_ban_ends_what_the_player_created_without_a_seat_of_its_own(store, people):
    ann, bob = people
    lost = lose(store, ann, bob)
    made = [
        lifecycle.create_game(store, ann, seats=[{"name": "rude"}, other], visibility="public")["game"]["id"]
        for other in ({"player": "bob"}, {"open": True}, {"player": "bob"})
    ]
    seats.join(store, made[2], bob)
    league = leagues.create_league(store, ann, name="rude")["league"]["id"]
    Operator(store).ban("ann")
    assert [load(store, each) for each in made[:2]] == [None, None]
    assert (load(store, made[2]).state.players[0].out, store.leagues.get(league).status) == ("resign", "cancelled")
    with pytest.raises(RequestError, match="banned"):
        seats.rematch(store, lost, bob)


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_league_keeps_the_new_name_of_a_player_who_is_then_deleted(store, people, is_cancelled):
    ann, _ = people
    league = leagues.create_league(store, Caller(), name="x")["league"]["id"]
    leagues.enter_league(store, league, ann)
    if is_cancelled:
        Operator(store).hide(league)
    Operator(store).rename("ann", "p1")
    accounts.delete_player(store, ann)
    assert get_league(store, store.leagues.get(league))["standings"][0]["player"] == "p1"


def test_a_league_entry_ends_with_the_token_that_made_it(store, people, skip_ahead):
    ann, bob = people
    made, league = tokens.create_token(store, ann), leagues.create_league(store, Caller(), name="x")["league"]["id"]
    leagues.enter_league(store, league, Caller(hash_token(made["token"]), made["token"], ann.player))
    leagues.enter_league(store, league, bob)
    tokens.delete_token(store, ann, made["id"])
    skip_ahead(5)
    sweep(store)
    assert [entry["name"] for entry in store.leagues.get(league).active] == ["bob"]


def test_a_name_that_changes_hands_during_a_backup_costs_neither_player(redis_url):
    def story(store):
        people = sign_up(store, "ann"), sign_up(store, "bob")
        yield
        for old, new in (("ann", "spare"), ("bob", "ann"), ("spare", "bob")):
            Operator(store).rename(old, new)
        restored = yield
        sweep(restored)
        names = [holder(restored, each.token).name for each in people]
        assert [get_player(restored, name).profile.id for name in names] == [each.player.id for each in people]

    Backups(redis_url).at_every_moment(story)

import pytest

from projectl.domain.errors import RequestError, UnavailableError
from projectl.services.auth import Caller
from projectl.services.games import lifecycle
from projectl.services.players import accounts, queries, tokens
from projectl.services.tokens import hash_token
from tests.support.stores import fresh_store


def sign_up(store):
    return accounts.create_player(store, Caller(idempotency_key="create-player-ann-1", fingerprint="f"), "ann")


def test_a_players_token_does_not_follow_from_its_request(store, redis_url):
    assert sign_up(store) == sign_up(store)
    assert sign_up(store)["token"][-32:] != sign_up(fresh_store(redis_url))["token"][-32:]


def test_a_sign_up_that_was_cut_off_gives_a_working_token_when_it_is_sent_again(store, monkeypatch):
    def fail(creation):
        raise UnavailableError

    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(store.creations, "save", fail)
        sign_up(store)
    created = sign_up(store)
    assert store.tokens.find(created["player"]["id"], hash_token(created["token"]))


def test_a_token_that_is_revoked_during_its_request_creates_no_other(store, monkeypatch):
    token = sign_up(store)["token"]
    caller, add_token = Caller(hash_token(token), token), store.tokens.add
    caller.authenticate(store)

    def revoke_first(player_id, new):
        store.tokens.remove(player_id, *[caller.grantor.token_id] * 2)
        return add_token(player_id, new)

    monkeypatch.setattr(store.tokens, "add", revoke_first)
    with pytest.raises(RequestError, match="unauthorized"):
        tokens.create_token(store, caller)
    assert store.tokens.of_player(caller.player.id) == []


def test_no_cursor_tells_the_id_of_a_game_that_is_not_shown(store, monkeypatch):
    monkeypatch.setattr("projectl.services.games.queries._MOST_GAMES_EXAMINED", 2)
    token = sign_up(store)["token"]
    ann = Caller(hash_token(token), token)
    ann.authenticate(store)
    games = [
        lifecycle.create_game(store, ann, seats=[{"player": "ann"}], visibility=visibility)["game"]["id"]
        for visibility in ("public", "unlisted", "unlisted", "unlisted") * 3
    ]
    shown, cursor = [], None
    while True:
        page = queries.public_games(store, "ann", "active", cursor, 5)
        shown, cursor = shown + [game["id"] for game in page["games"]], page["next_cursor"]
        if cursor is None:
            break
        assert not any(game[:9] in cursor for game in games)
        guesses = [queries.public_games(store, "ann", "active", cursor + digit * 24, 5) for digit in "0f"]
        assert guesses[0] == guesses[1]
    assert sorted(shown) == sorted(games[::4])

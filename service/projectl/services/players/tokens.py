"""A player's tokens: listing, creating and revoking them, and handing one to an app that signs the player in."""

import time
from collections.abc import Sequence
from typing import Annotated, TypedDict

from ...domain import limits
from ...domain.errors import RequestError
from ...domain.times import format_time
from ...domain.token import Consent, PlayerToken, Scope, token_id
from ...records.names import MAX_NAME_LENGTH
from ...store import Store, server_time
from ...store.tokens import HeldToken
from ..auth import Caller, require_player
from ..idempotency import create_once, remember, repeatable_tokens
from ..tokens import TRUST_SECONDS, TokenFactory, dead_token, hash_token, lacking_scope, new_nonce

APP_TOKEN_SECONDS = 365 * 24 * 3600
_TOKENS_PER_APP = 5


class TokenJson(TypedDict):
    id: Annotated[str, "For revoking it."]
    name: Annotated[str | None, "Which device or program it is for. An app chooses its own, so trust only `app`."]
    created_at: Annotated[str, "When it was created. RFC 3339, in UTC."]
    created_by: Annotated[str | None, "The id of the token that created it. Revoking that one revokes this one too."]
    scopes: Annotated[list[Scope], "Any of `read`, `play` and `account`."]
    app: Annotated[
        str | None,
        "For an app's token, and any that it has made: the app's host, or its own scheme.",
    ]
    expires_at: Annotated[str | None, "When it ends by itself. RFC 3339, in UTC."]
    last_used_at: Annotated[str | None, "When it or a token that it obtained was last used, to about a minute."]
    current: Annotated[bool, "It is the token that this request was sent with."]


class CreatedTokenJson(TokenJson):
    token: Annotated[str, "Acts for the player, within its scopes."]


class TokenListJson(TypedDict):
    tokens: Annotated[list[TokenJson], "Oldest first."]


def token_json(held: HeldToken, is_current: bool = False) -> TokenJson:
    token = held.token
    return {
        "id": token.id,
        "name": token.name,
        "created_at": token.created_at,
        "created_by": token.ancestors[-1] if token.ancestors else None,
        "scopes": list(token.scopes),
        "app": token.app,
        "expires_at": token.expires_at,
        "last_used_at": format_time(held.used_at) if held.used_at else None,
        "current": is_current,
    }


def list_tokens(store: Store, caller: Caller) -> TokenListJson:
    held = store.tokens.of_player(require_player(caller).id)
    return {"tokens": [token_json(each, each.token.hash == caller.token_hash) for each in held]}


def create_token(
    store: Store,
    caller: Caller,
    name: str | None = None,
    scopes: Sequence[Scope] | None = None,
    expires_in: int | None = None,
) -> CreatedTokenJson:
    player_id = require_player(caller).id

    def create(_: TokenFactory) -> CreatedTokenJson:
        tokens = repeatable_tokens(store, caller)
        if not store.tokens.add(
            player_id, _child(store, caller, tokens.player_token(player_id), name, scopes, expires_in)
        ):
            _line_of(store, caller)  # It raises if the cause is that the caller's token has just been revoked.
            raise too_many_tokens()
        remember(store, caller, player_id, tokens)
        return respond(tokens)

    def respond(tokens: TokenFactory) -> CreatedTokenJson:
        token = tokens.player_token(player_id)
        if found := store.tokens.find(player_id, hash_token(token)):
            return {**token_json(HeldToken(found[1].token, 0)), "token": token}
        raise RequestError("not_found", "The token that this Idempotency-Key created has ended. Use a new key.")

    return create_once(store, caller, create, lambda _, tokens: respond(tokens))


def delete_token(store: Store, caller: Caller, revoked_id: str) -> None:
    player_id = require_player(caller).id
    # An app could otherwise outlive its revocation, by replacing its token with one that it has made.
    spared = "" if _line_of(store, caller)[0].app else token_id(str(caller.token_hash))
    if not store.tokens.remove(player_id, revoked_id, spared):
        raise RequestError("not_found", "You have no token with this id. GET /v1/me/tokens lists them.")
    time.sleep(TRUST_SECONDS)


def allow_app(
    store: Store,
    caller: Caller,
    code: str,
    *,
    app: str,
    scopes: Sequence[Scope],
    client_id: str,
    redirect_uri: str,
    code_challenge: str,
) -> None:
    """The token is settled now, so that a second use of the code can revoke it. It works only once it is fetched."""
    player_id, nonce = require_player(caller).id, new_nonce()
    if _line_of(store, caller)[0].app:
        raise RequestError("forbidden", "An app cannot let another app in. Sign in with your own key.")
    held = [each.token for each in store.tokens.of_player(player_id)]
    if len(held) >= limits.TOKENS_PER_PLAYER and not any(each.app == app for each in held):
        raise too_many_tokens()
    secret = TokenFactory(code, nonce).player_token(player_id)
    token = _child(store, caller, secret, client_id[:MAX_NAME_LENGTH], scopes, APP_TOKEN_SECONDS, app)
    store.tokens.save_consent(
        hash_token(code), Consent(player_id, token, nonce, client_id, redirect_uri, code_challenge)
    )


def take_consent(store: Store, code: str) -> Consent | None:
    """A code that comes a second time may have been stolen, so the token that it gave is revoked."""
    taken = store.tokens.take_consent(hash_token(code))
    if taken and not taken.is_first_use and store.tokens.remove(taken.consent.player_id, taken.consent.token.id):
        time.sleep(TRUST_SECONDS)
    return taken.consent if taken and taken.is_first_use and taken.is_in_time else None


def issue_app_token(store: Store, consent: Consent, code: str) -> str | None:
    """None if the token that gave the consent has ended meanwhile. It may replace the app's least used one."""
    player_id, token = consent.player_id, consent.token
    if not ((parent := store.tokens.find(player_id, token.ancestors[-1])) and not parent[0].is_banned):
        return None
    held = store.tokens.of_player(player_id)
    earlier = [each for each in held if each.token.app == token.app]
    if len(earlier) >= _TOKENS_PER_APP or (earlier and len(held) >= limits.TOKENS_PER_PLAYER):
        store.tokens.remove(player_id, min(earlier, key=lambda each: each.used_at).token.id, token.ancestors[-1])
    return TokenFactory(code, consent.nonce).player_token(player_id) if store.tokens.add(player_id, token) else None


def too_many_tokens() -> RequestError:
    return RequestError("limit_reached", f"A player has at most {limits.TOKENS_PER_PLAYER} tokens. Revoke one.")


def _child(
    store: Store,
    caller: Caller,
    secret: str,
    name: str | None,
    scopes: Sequence[Scope] | None,
    expires_in: int | None,
    app: str | None = None,
) -> PlayerToken:
    """A token with no more rights and no longer a life than the caller's."""
    (parent, ancestors), now = _line_of(store, caller), server_time.now()
    for scope in scopes or ():
        if not parent.allows(scope):
            raise lacking_scope(scope)
    ends = filter(None, [parent.expires_at, format_time(now + expires_in) if expires_in else None])
    scopes = list(dict.fromkeys(scopes or parent.scopes))
    end = min(ends, default=None)
    return PlayerToken(hash_token(secret), name, format_time(now), ancestors, scopes, end, app or parent.app)


def _line_of(store: Store, caller: Caller) -> tuple[PlayerToken, list[str]]:
    """The caller's token, and the ids of it and its ancestors that are left, oldest first. Raises if it is gone."""
    tokens = {each.token.id: each.token for each in store.tokens.of_player(require_player(caller).id)}
    own = tokens.get(token_id(str(caller.token_hash)))
    if own is None:
        raise dead_token()
    return own, [*(each for each in own.ancestors if each in tokens), own.id]

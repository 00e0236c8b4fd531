"""Applying a request once, however often it is sent with the same `Idempotency-Key`."""

from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from ..domain.errors import RequestError, UnavailableError
from ..store import Store
from ..store.idempotency import Creation
from .auth import Caller
from .tokens import TokenFactory, new_nonce

Created = TypeVar("Created")


def stored_key(caller: Caller) -> str | None:
    """The idempotency key as it is stored: hashed, and apart from the keys of every other token."""
    return caller.idempotency_key and sha256(f"{caller.token_hash} {caller.idempotency_key}".encode()).hexdigest()[:32]


def require_same_request(caller: Caller, fingerprint: str) -> None:
    if fingerprint != caller.fingerprint:
        detail = "This Idempotency-Key came with another request before. Use a new key."
        raise RequestError("idempotency_key_reused", detail)


def create_once(
    store: Store,
    caller: Caller,
    create: Callable[[TokenFactory], Created | None],
    respond_again: Callable[[Creation, TokenFactory], Created],
) -> Created:
    """`create` gives None if it stored nothing, because a request with the same key came first."""
    earlier = _earlier_creation(store, caller)
    if earlier is None:
        if created := create(caller.new_tokens()):
            return created
        earlier = _earlier_creation(store, caller)
    if earlier is None:
        raise UnavailableError("What the request created could not be stored.")
    return respond_again(earlier, TokenFactory(caller.idempotency_key, earlier.nonce))


def creation_of(caller: Caller, created_id: str, version: int, tokens: TokenFactory) -> Creation | None:
    key = stored_key(caller)
    return Creation(key, caller.fingerprint, created_id, version, tokens.nonce) if key else None


def remember(store: Store, caller: Caller, created_id: str, tokens: TokenFactory, version: int = 0) -> None:
    """For what lives under another hash tag than its creation, and so cannot be stored with it."""
    if creation := creation_of(caller, created_id, version, tokens):
        store.creations.save(creation)


def repeatable_tokens(store: Store, caller: Caller) -> TokenFactory:
    """For a request that ends in `remember`. Its nonce is stored first, so that a second try makes the same tokens."""
    key, nonce = stored_key(caller), new_nonce()
    if key:
        nonce = store.creations.reserve_nonce(key, caller.fingerprint, nonce)
    return TokenFactory(caller.idempotency_key, nonce)


def _earlier_creation(store: Store, caller: Caller) -> Creation | None:
    key = stored_key(caller)
    creation = store.creations.find(key) if key else None
    if creation:
        require_same_request(caller, creation.fingerprint)
    return creation

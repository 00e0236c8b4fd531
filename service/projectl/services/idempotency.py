"""Making a game or a tournament once, however often its request is sent."""

from collections.abc import Callable
from typing import Any

from ..store import Store, UnavailableError
from ..store.idempotency import Creation
from .call import Call
from .tokens import TokenFactory

Created = dict[str, Any]


def create_once(
    store: Store,
    call: Call,
    what: str,
    create: Callable[[TokenFactory], Created | None],
    answer_again: Callable[[Creation, TokenFactory], Created],
) -> Created:
    """`create` gives None if it stored nothing, because a request with the same key came first."""
    earlier = _earlier_creation(store, call)
    if earlier is None:
        if created := create(TokenFactory(call.key)):
            return created
        earlier = _earlier_creation(store, call)
    if earlier is None:
        raise UnavailableError(f"The {what} could not be stored.")
    return answer_again(earlier, TokenFactory(call.key, earlier.nonce))


def creation_of(call: Call, made_id: str, version: int, tokens: TokenFactory) -> Creation | None:
    return Creation(call.receipt_key, call.fingerprint, made_id, version, tokens.nonce) if call.receipt_key else None


def _earlier_creation(store: Store, call: Call) -> Creation | None:
    """What this caller has already made with this idempotency key."""
    creation = store.find_creation(call.receipt_key) if call.receipt_key else None
    if creation:
        call.check_repeats(creation.fingerprint)
    return creation

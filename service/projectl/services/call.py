"""What a use case needs to know of a request, besides its content."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from hashlib import sha256

from ..engine import Refusal


@dataclass(slots=True)
class Call:
    token_hash: str | None = None
    key: str | None = None
    """The idempotency key."""
    fingerprint: str = ""
    """Tells one request from another that comes with the same key."""
    if_match: Container[str] | None = None
    """The versions that the caller will accept."""
    charge: Callable[[int], None] = lambda games: None
    """Counts new games against the caller's allowance, or raises."""

    @property
    def receipt_key(self) -> str | None:
        """The key as it is stored: hashed, and each caller's apart from every other's."""
        return self.key and sha256(f"{self.token_hash} {self.key}".encode()).hexdigest()[:32]

    def check_repeats(self, fingerprint: str) -> None:
        if fingerprint != self.fingerprint:
            raise Refusal(
                "idempotency_key_reused", "This Idempotency-Key came with another request before. Use a new key."
            )

"""What is kept of a request that had an idempotency key: enough to rebuild its response, and no token."""

from dataclasses import dataclass
from typing import NamedTuple

from ..domain.game import Stored

KEY_SECONDS = 25 * 3600
"""How long an idempotency key is kept at least: the promised day, and a margin."""


class Receipt(NamedTuple):
    """A request that wrote the events after version `base`, up to `version`. It lasts until the game is packed."""

    key: str
    fingerprint: str
    base: int
    version: int
    nonce: str = ""

    def encode(self) -> str:
        return f"{self.fingerprint} {self.base} {self.version} {self.nonce}"

    @classmethod
    def decode(cls, key: str, data: bytes) -> "Receipt":
        fingerprint, base, version, nonce, *_ = data.decode().split(" ")
        return cls(key, fingerprint, int(base), int(version), nonce)


@dataclass
class Creation(Stored):
    """A request that made the game, tournament, player or token `id`, and left it at `version`."""

    key: str
    fingerprint: str
    id: str
    version: int
    nonce: str

"""What is kept of a request that had an idempotency key: enough to rebuild its answer, and no token."""

from typing import NamedTuple

from . import codec
from .connection import Connection
from .keys import Keys

CREATION_SECONDS = 25 * 3600


class Receipt(NamedTuple):
    """A request that wrote the events after version `base`, up to `version`. It lasts as long as the game."""

    key: str
    fingerprint: str
    base: int
    version: int
    nonce: str = ""

    def encode(self) -> str:
        return f"{self.fingerprint} {self.base} {self.version} {self.nonce}"

    @classmethod
    def decode(cls, key: str, data: bytes) -> "Receipt":
        fingerprint, base, version, nonce = data.decode().split(" ")
        return cls(key, fingerprint, int(base), int(version), nonce)


class Creation(NamedTuple):
    """A request that made the game or tournament `id`, and left it at `version`."""

    key: str
    fingerprint: str
    id: str
    version: int
    nonce: str

    def encode(self) -> bytes:
        return codec.encode(self._asdict())


def find_creation(redis: Connection, keys: Keys, key: str) -> Creation | None:
    data = redis.call("GET", keys.of("creation", key))
    return None if data is None else codec.decode(data, lambda document: Creation(**document))

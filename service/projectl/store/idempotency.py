"""What is kept of a request that had an idempotency key: enough to rebuild its response, and no token."""

from dataclasses import dataclass
from typing import NamedTuple

from ..domain.stored import Stored
from . import codec
from .keys import Keys
from .redis.connection import Connection, Script

KEY_SECONDS = 25 * 3600
"""How long an idempotency key is kept at least: the promised day, and a margin."""

_SAVE = Script(f"""#!lua
redis.call('SET', KEYS[1], ARGV[1], 'NX', 'EX', {KEY_SECONDS})
""")

_RESERVE = Script(f"""#!lua
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET', 'EX', {KEY_SECONDS}) or ARGV[1]
""")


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


@dataclass(frozen=True)
class Creation(Stored):
    """A request that made the game, tournament, player or token `id`, and left it at `version`."""

    key: str
    fingerprint: str
    id: str
    version: int
    nonce: str


class CreationRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def find(self, key: str) -> Creation | None:
        data = self._redis.call("GET", self._keys.of("creation", key))
        if data is None:
            return None
        self._redis.confirm(self._keys.of("creation", key))
        return codec.decode(data, Creation)

    def reserve_nonce(self, key: str, fingerprint: str, nonce: str) -> str:
        """The nonce of a request that `save` ends: this one, or that of an earlier try which was cut off."""
        keys = [f"{self._keys.of('nonce', key)}:{fingerprint}"]
        return bytes(self._redis.write(_RESERVE, keys, nonce)).decode()

    def save(self, creation: Creation) -> None:
        self._redis.write(_SAVE, [self._keys.of("creation", creation.key)], codec.encode(creation))

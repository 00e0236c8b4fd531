"""The format of a store as a whole: that of the newest release that has run on it."""

from . import codec
from .keys import Keys
from .redis.connection import Connection, Script

_RAISE = Script("""#!lua
if (tonumber(redis.call('GET', KEYS[1])) or 0) < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
""")


class StoreFormat:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._key = keys.plain("format")

    def require_known(self) -> None:
        """Raises `NewerFormatError`."""
        codec.require_known_format(self._read())

    def is_upgraded(self) -> bool:
        """Whether the games of earlier formats have been given their places in the present indexes."""
        return self._read() >= codec.FORMAT_VERSION

    def mark_upgraded(self) -> None:
        self._redis.run(_RAISE, [self._key], codec.FORMAT_VERSION)

    def _read(self) -> int:
        return int(self._redis.call("GET", self._key) or 1)

"""The parts of the store, wired together."""

from collections.abc import Iterator

from ..settings import Settings
from . import codec
from .connection import Connection, translated
from .games import GameRepository
from .idempotency import Creation
from .keys import Keys, is_id
from .metrics import Metrics
from .public_list import PublicList
from .pubsub import PubSub
from .queues import JobQueues
from .rate_limit import RateCounters
from .schedule import Schedule
from .tournaments import TournamentRepository


class Store:
    def __init__(self, settings: Settings) -> None:
        self.redis = redis = Connection(settings)
        self.keys = keys = Keys(settings.key_prefix)
        self.games = GameRepository(redis, keys)
        self.public_list = PublicList(redis, keys)
        self.tournaments = TournamentRepository(redis, keys)
        self.schedule = Schedule(redis, keys)
        self.pubsub = PubSub(redis, keys)
        self.rate_counters = RateCounters(redis, keys)
        self.metrics = Metrics(redis, keys)
        self.queues = JobQueues(settings.queue_url or settings.redis_url, settings.key_prefix)

    def ping(self) -> None:
        self.redis.check_ready()

    def find_creation(self, key: str) -> Creation | None:
        data = self.redis.call("GET", self.keys.of("creation", key))
        if data is None:
            return None
        self.redis.confirm(self.keys.of("creation", key))
        return codec.decode(data, Creation)

    def scan(self, kind: str) -> Iterator[str]:
        """The id of every `game`, `tournament` or `creation`, in no order. One may come twice."""
        with translated():
            for key in self.redis.client.scan_iter(match=self.keys.pattern(kind), count=1000):
                if is_id(hex_id := key.decode(errors="replace").rpartition(":")[2]):
                    yield hex_id

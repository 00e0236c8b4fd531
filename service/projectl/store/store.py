"""The parts of the store, wired together."""

from collections.abc import Iterator

from ..settings import Settings
from . import codec
from .games import GameRepository
from .idempotency import KEY_SECONDS, Creation
from .keys import Keys, is_id
from .listings import Listings
from .logs import LogRepository
from .metrics import Metrics
from .outbox import Outbox
from .packing import Packer
from .players import PlayerRepository
from .queues import JobQueues
from .rate_limit import RateCounters
from .redis.connection import Connection, Script, translated
from .redis.pubsub import PubSub
from .reviews import ReviewRepository
from .schedule import Schedule
from .tournaments import TournamentRepository
from .uptime import UptimeLog

_SAVE_CREATION = Script(f"""#!lua
redis.call('SET', KEYS[1], ARGV[1], 'NX', 'EX', {KEY_SECONDS})
""")


class Store:
    def __init__(self, settings: Settings) -> None:
        self.redis = redis = Connection(settings)
        self.keys = keys = Keys(settings.key_prefix)
        self.packer = Packer(redis, keys)
        self.outbox = Outbox(redis, keys)
        self.games = GameRepository(redis, keys, self.packer, self.outbox)
        self.logs = LogRepository(redis, keys)
        self.listings = Listings(redis, keys)
        self.players = PlayerRepository(redis, keys)
        self.reviews = ReviewRepository(redis, keys)
        self.tournaments = TournamentRepository(redis, keys)
        self.schedule = Schedule(redis, keys)
        self.uptime = UptimeLog(redis, keys, settings.redis_cluster)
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

    def save_creation(self, creation: Creation) -> None:
        """For what lives under another hash tag than its creation, and so cannot be stored with it."""
        self.redis.write(_SAVE_CREATION, [self.keys.of("creation", creation.key)], codec.encode(creation))

    def is_upgraded(self) -> bool:
        """Whether the games of earlier formats have been given their places in the present indexes."""
        return int(self.redis.call("GET", self.keys.plain("format")) or 1) >= codec.FORMAT_VERSION

    def mark_upgraded(self) -> None:
        self.redis.call("SET", self.keys.plain("format"), codec.FORMAT_VERSION)

    def scan(self, kind: str) -> Iterator[str]:
        """The id of every key of a kind, such as `game`, in no order. One may come twice."""
        with translated():
            for key in self.redis.client.scan_iter(match=self.keys.pattern(kind), count=1000):
                if is_id(hex_id := key.decode(errors="replace").rpartition(":")[2]):
                    yield hex_id

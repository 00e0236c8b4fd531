"""The parts of the store, wired together."""

from collections.abc import Iterator

from ..settings import Settings
from .admin_log import AdminLog
from .blocks import BlockRepository
from .format import StoreFormat
from .games import GameRepository
from .idempotency import CreationRepository
from .keys import Keys, is_id
from .leagues import LeagueRepository
from .listings import Listings
from .logs import LogRepository
from .metrics import Metrics
from .outbox import Outbox
from .packing import Packer
from .players import PlayerRepository
from .queues import JobQueues
from .rate_limit import RateCounters
from .redis.connection import Connection, translated
from .redis.pubsub import PubSub
from .reviews import ReviewRepository
from .schedule import Schedule
from .seeks import SeekRepository
from .tokens import TokenRepository
from .tournaments import TournamentRepository
from .uptime import UptimeLog


class Store:
    def __init__(self, settings: Settings) -> None:
        self.redis = redis = Connection(settings)
        self.keys = keys = Keys(settings.key_prefix)
        self.packer = Packer(redis, keys)
        self.outbox = Outbox(redis, keys)
        self.games = GameRepository(redis, keys, self.packer, self.outbox)
        self.creations = CreationRepository(redis, keys)
        self.format = StoreFormat(redis, keys)
        self.logs = LogRepository(redis, keys)
        self.listings = Listings(redis, keys)
        self.players = PlayerRepository(redis, keys)
        self.tokens = TokenRepository(redis, keys)
        self.blocks = BlockRepository(redis, keys)
        self.admin_log = AdminLog(redis, keys)
        self.reviews = ReviewRepository(redis, keys)
        self.tournaments = TournamentRepository(redis, keys)
        self.seeks = SeekRepository(redis, keys)
        self.leagues = LeagueRepository(redis, keys)
        self.schedule = Schedule(redis, keys)
        self.uptime = UptimeLog(redis, keys, settings.redis_cluster)
        self.pubsub = PubSub(redis, keys)
        self.rate_counters = RateCounters(redis, keys)
        self.metrics = Metrics(redis, keys)
        self.queues = JobQueues(settings.queue_url or settings.redis_url, settings.key_prefix)

    def ping(self) -> None:
        self.redis.check_ready()

    def scan(self, kind: str) -> Iterator[str]:
        """The id of every key of a kind, such as `game`, in no order. One may come twice."""
        with translated():
            for key in self.redis.client.scan_iter(match=self.keys.pattern(kind), count=1000):
                if is_id(hex_id := key.decode(errors="replace").rpartition(":")[2]):
                    yield hex_id

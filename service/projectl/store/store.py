"""The parts of the store, wired together."""

from collections.abc import Iterator

from ..settings import Settings
from .allowances import Allowances
from .due import DueIndex
from .games import Games
from .jobs import Jobs
from .keys import Keys, is_id
from .link import Link, translated
from .metrics import Metrics
from .public_list import PublicList
from .receipts import Creation, find_creation
from .tournaments import Tournaments
from .wakeups import Wakeups


class Store:
    def __init__(self, settings: Settings) -> None:
        self.link = link = Link(settings.redis_url, settings.redis_cluster)
        self.keys = keys = Keys(settings.key_prefix)
        self.games = Games(link, keys)
        self.public_list = PublicList(link, keys)
        self.tournaments = Tournaments(link, keys)
        self.due = DueIndex(link, keys)
        self.wakeups = Wakeups(link, keys)
        self.allowances = Allowances(link, keys)
        self.metrics = Metrics(link, keys)
        self.jobs = Jobs(settings.queue_url or settings.redis_url, settings.key_prefix)

    def ping(self) -> None:
        self.link.call("PING")

    def find_creation(self, key: str) -> Creation | None:
        return find_creation(self.link, self.keys, key)

    def scan(self, kind: str) -> Iterator[str]:
        """The id of every `game`, `tournament` or `creation`, in no order. One may come twice."""
        with translated():
            for key in self.link.client.scan_iter(match=self.keys.pattern(kind), count=1000):
                if is_id(hex_id := key.decode(errors="replace").rpartition(":")[2]):
                    yield hex_id

"""The RQ queues. A job only names a game, so losing one or running one twice does no harm."""

import secrets
import time

from redis import Redis
from rq import Queue, Worker
from rq.serializers import JSONSerializer

from ..domain.game import Game
from .connection import plain_client, translated

# Workers empty them in this order, so that no tournament holds up a person's game.
LIVE, BULK = QUEUES = ("live", "bulk")

JOB_SECONDS = 10

_JOB = "projectl.worker.jobs.advance_game"


def queue_of(game: Game) -> str:
    return BULK if game.tournament or game.only_bots_remain else LIVE


class JobQueues:
    def __init__(self, url: str, prefix: str) -> None:
        self._url = url
        self._prefix = prefix
        self._redis = plain_client(url, connections=2)
        self._queues = dict(zip(QUEUES, self._queues_on(self._redis), strict=True))
        self._workers, self._count_again_at = 0, 0.0

    def enqueue(self, queue: str, game_id: str) -> None:
        with translated(), self._redis.pipeline() as pipeline:
            self._queues[queue].enqueue_call(
                _JOB,
                args=(game_id,),
                job_id=f"{game_id}-{secrets.token_hex(4)}",
                timeout=JOB_SECONDS,
                result_ttl=0,
                failure_ttl=3600,
                pipeline=pipeline,
            )
            pipeline.execute()

    def queued_games(self) -> set[str]:
        with translated():
            return {job_id.partition("-")[0] for queue in self._queues.values() for job_id in queue.get_job_ids()}

    def depth(self, queue: str) -> int:
        with translated():
            return self._queues[queue].count

    def depths(self) -> dict[str, int]:
        return {queue: self.depth(queue) for queue in QUEUES}

    def workers(self) -> int:
        """As of the last second. RQ counts a killed worker until its registration expires."""
        if time.monotonic() >= self._count_again_at:
            with translated():
                self._workers = Worker.count(queue=self._queues[BULK])
            self._count_again_at = time.monotonic() + 1
        return self._workers

    def queues_for_worker(self) -> list[Queue]:
        """On a pool of their own, since an RQ worker lengthens the timeout of the pool that it is given."""
        return self._queues_on(plain_client(self._url))

    def _queues_on(self, redis: Redis) -> list[Queue]:
        return [Queue(f"{self._prefix}-{name}", connection=redis, serializer=JSONSerializer) for name in QUEUES]

"""The RQ queues. A job only names a game, so losing one or running one twice does no harm.

Workers serve clients in turn. A client's games go into a lane, which has at most one job waiting in a queue. The others
wait in the lane's backlog, and the next joins the end of the queue when a worker takes that job.
"""

import secrets
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from redis import Redis
from rq import Queue, Worker
from rq.serializers import JSONSerializer

from ..domain.errors import UnavailableError
from ..domain.game import Game
from . import server_time
from .redis.connection import plain_client, translated

# Workers empty them in this order, so that no tournament holds up a person's game.
LIVE, BULK = QUEUES = ("live", "bulk")

JOB_SECONDS = 10

ADVANCE_GAME = "projectl.worker.jobs.advance_game"
REVIEW_GAME = "projectl.worker.jobs.review_game"

# A lane whose job has not been seen in a queue for this long has lost it.
_LOST_SECONDS = 3

# KEYS: the lanes that have a job waiting, this lane's backlog, all backlogged tasks. True if the job may be queued.
_ADMIT = """
local lane, task, now = unpack(ARGV)
if redis.call('ZADD', KEYS[1], 'NX', now, lane) == 1 then return 1 end
redis.call('ZADD', KEYS[2], 'NX', now, task)
redis.call('SADD', KEYS[3], task)
return 0
"""

# The lane's next task, which takes over the lane's place in the queue.
_PROMOTE = """
local task = redis.call('ZPOPMIN', KEYS[2])[1]
if not task then
    redis.call('ZREM', KEYS[1], ARGV[1])
    return false
end
redis.call('SREM', KEYS[3], task)
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
return task
"""


class Lane(NamedTuple):
    """One client's work of one kind. The kinds keep a client's slow bots from holding up its own quick ones."""

    queue: str
    kind: str
    client: str

    def __str__(self) -> str:
        return "_".join(self)


def queue_of(game: Game) -> str:
    return BULK if game.settings.is_automatic or game.only_bots_remain else LIVE


def lane_of(game: Game) -> Lane:
    speed = "slow" if any(bot.is_slow for bot in game.bots) else "quick"
    return Lane(queue_of(game), speed + "tournament" * game.settings.is_automatic, game.settings.client)


class JobQueues:
    def __init__(self, url: str, prefix: str) -> None:
        self._url = url
        self._prefix = prefix
        self._redis: Any = plain_client(url, connections=2)
        self._queues = dict(zip(QUEUES, self._queues_on(self._redis), strict=True))
        self._admit, self._promote = map(self._redis.register_script, (_ADMIT, _PROMOTE))
        self._lanes, self._backlogged = f"{prefix}:lanes", f"{prefix}:backlogged"
        self._workers, self._count_again_at = 0, 0.0

    def enqueue(self, lane: Lane, game_id: str, function: str = ADVANCE_GAME) -> None:
        task = f"{function} {game_id}"
        with translated():
            if self._admit(self._keys_of(lane), [str(lane), task, server_time.now()]):
                self._push(lane.queue, lane, task)

    def note_taken(self, job_id: str) -> None:
        """A worker has taken this job, so its lane may queue the next. The first release's jobs name no lane."""
        if lane := _lane_in(job_id):
            self._queue_next(lane)

    def restart_stalled_lanes(self) -> None:
        """For those whose job went with a killed process."""
        with translated():
            stale = self._redis.zrangebyscore(self._lanes, "-inf", server_time.now() - _LOST_SECONDS)
            waiting = {_lane_in(job_id) for job_id in self._job_ids()} if stale else set()
        for lane in {Lane(*name.decode().split("_")) for name in stale} - waiting:
            self._queue_next(lane)

    def queued_games(self) -> set[str]:
        """Those with a job in a queue, which leaves out the backlogs."""
        with translated():
            return {job_id.partition("-")[0] for job_id in self._job_ids()}

    def backlogged(self, game_ids: Sequence[str], function: str = ADVANCE_GAME) -> tuple[set[str], int]:
        """Which of these games wait in a backlog, and how many tasks do in all."""
        with translated():
            found = self._redis.smismember(self._backlogged, [f"{function} {each}" for each in game_ids])
            return {each for each, flag in zip(game_ids, found, strict=True) if flag}, self._redis.scard(
                self._backlogged
            )

    def depth(self, queue: str) -> int:
        """Without the backlogs."""
        with translated():
            return self._queues[queue].count

    def has_live_jobs(self) -> bool:
        """Whether a person's game waits for a worker, as far as can be told."""
        try:
            return self.depth(LIVE) > 0
        except UnavailableError:
            return False

    def depths(self) -> dict[str, int]:
        depths = {queue: self.depth(queue) for queue in QUEUES}
        with translated():
            for lane in [Lane(*name.decode().split("_")) for name in self._redis.zrange(self._lanes, 0, -1)]:
                depths[lane.queue] += self._redis.zcard(self._keys_of(lane)[1])
        return depths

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

    def _queue_next(self, lane: Lane) -> None:
        with translated():
            if task := self._promote(self._keys_of(lane), [str(lane), server_time.now()]):
                # A client that keeps slow bots busy without a break must not starve the `bulk` queue.
                self._push(BULK if lane.kind == "slow" else lane.queue, lane, task.decode())

    def _push(self, queue: str, lane: Lane, task: str) -> None:
        function, game_id = task.split()
        with self._redis.pipeline() as pipeline:
            self._queues[queue].enqueue_call(
                function,
                args=(game_id,),
                job_id=f"{game_id}-{secrets.token_hex(4)}-{lane}",
                timeout=JOB_SECONDS,
                result_ttl=0,
                failure_ttl=3600,
                pipeline=pipeline,
            )
            pipeline.execute()

    def _job_ids(self) -> list[str]:
        return [job_id for queue in self._queues.values() for job_id in queue.get_job_ids()]

    def _keys_of(self, lane: Lane) -> list[str]:
        return [self._lanes, f"{self._prefix}:backlog:{lane}", self._backlogged]

    def _queues_on(self, redis: Redis) -> list[Queue]:
        return [Queue(f"{self._prefix}-{name}", connection=redis, serializer=JSONSerializer) for name in QUEUES]


def _lane_in(job_id: str) -> Lane | None:
    parts = job_id.split("-")
    return Lane(*parts[2].split("_")) if len(parts) == 3 else None

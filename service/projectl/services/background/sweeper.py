"""The sweeper sees to whatever has come due: deadlines, lost jobs, and what a killed process left half done."""

import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...compute.pacing import paced
from ...domain.errors import NewerFormatError, UnavailableError
from ...store import Store, server_time
from ...store.queues import ADVANCE_GAME, REVIEW_GAME
from ...store.schedule import LEASE_SECONDS, Due
from ..analysis.reviews import queue_review
from ..games.timeouts import check_clock
from ..leagues import progress as leagues
from ..players.accounts import finish_deletion
from ..players.updates import update_games
from ..seeks.matching import check_seek
from ..tournaments.progress import recover
from .bot_turns import requeue

PERIOD_SECONDS = 0.5
_CORRUPT_RETRY_SECONDS = 60

# The rest come due again. A whole lost queue at once would keep the next pass from its clocks.
_MOST_JOBS_A_PASS = 200

# Games in a backlog are looked at about this often in all, so a long backlog costs no more than a short one.
_BACKLOG_CHECKS_A_SECOND = 20

_log = logging.getLogger("projectl.sweeper")


class Handler(NamedTuple):
    """`run` gets the id. It may run twice, and comes due again until a commit moves it or it is forgotten."""

    run: Callable[[Store, str], object]
    job: str | None = None
    """The job that does the work. While one waits in a queue, nothing is needed."""
    seconds: float = math.inf
    """A pass starts no more of them after this long, so that the next is in time for its clocks."""


# In the order of a pass, the most pressing first.
HANDLERS = {
    Due.CLOCK: Handler(check_clock),
    Due.OUTBOX: Handler(lambda store, game_id: store.outbox.recover(game_id)),
    Due.SEEK: Handler(check_seek, seconds=0.25),
    Due.TOURNAMENT: Handler(recover),
    Due.DELETED_PLAYER: Handler(finish_deletion),
    Due.CHANGED_PLAYER: Handler(update_games, seconds=1),
    Due.BOT_TURN: Handler(requeue, ADVANCE_GAME),
    Due.REVIEW: Handler(queue_review, REVIEW_GAME),
    Due.LEAGUE: Handler(leagues.advance, seconds=1),
    Due.STANDINGS: Handler(leagues.fit_ratings, seconds=0.25),
}


def sweep(store: Store) -> int:
    """One pass over the schedule. Gives the number of things that were overdue."""
    store.outbox.remove_delivered()
    overdue: defaultdict[Due, list[str]] = defaultdict(list)
    for tag in store.schedule.earliest.overdue_tags(server_time.now()):
        with suppress(UnavailableError):  # One node of a cluster must not stop the clocks on the others.
            for kind, hex_id in store.schedule.claim(tag, server_time.now()):
                overdue[kind].append(hex_id)
    for kind, handler in HANDLERS.items():
        ids = overdue[kind]
        if ids and handler.job:
            ids = _without_a_job(store, kind, handler.job, ids)[:_MOST_JOBS_A_PASS]
        if handler.seconds < math.inf:  # Or the same ones would always be left.
            random.shuffle(ids)
        end = time.monotonic() + handler.seconds
        for hex_id in paced(ids):
            _handle(store, kind, hex_id)
            if time.monotonic() > end:
                break
    return sum(map(len, overdue.values()))


def _without_a_job(store: Store, kind: Due, function: str, game_ids: list[str]) -> list[str]:
    store.queues.restart_stalled_lanes()
    backlogged, backlog = store.queues.backlogged(game_ids, function)
    longest = 2 * backlog / _BACKLOG_CHECKS_A_SECOND
    if backlogged and longest > LEASE_SECONDS:
        store.schedule.postpone(
            kind, {each: server_time.now() + random.uniform(LEASE_SECONDS, longest) for each in backlogged}
        )
    waiting = backlogged | store.queues.queued_games()
    return [each for each in game_ids if each not in waiting]


def _handle(store: Store, kind: Due, hex_id: str) -> None:
    try:
        HANDLERS[kind].run(store, hex_id)
    except (UnavailableError, NewerFormatError):
        # Neither must stop the other clocks. The lease brings this one back, perhaps to a process that can read it.
        return
    except Exception:
        _log.exception("Cannot see to a %s", kind, extra={"fields": {"id": hex_id}})
        with suppress(UnavailableError):
            store.schedule.postpone(kind, {hex_id: server_time.now() + _CORRUPT_RETRY_SECONDS})

"""The background work that no request sets off: deadlines, lost bot jobs, and whatever was left half done."""

import logging
import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from ...compute.pacing import Pacer, paced
from ...domain.deadlines import parse_time
from ...domain.errors import UnavailableError
from ...store import Store
from ...store.queues import ADVANCE_GAME, REVIEW_GAME
from ...store.schedule import LEASE_SECONDS
from ...store.uptime import BEAT_SECONDS
from ..analysis.reviews import queue_review
from ..games.transaction import GameTransaction, request_job
from ..players.accounts import finish_deletion
from ..tournaments.progress import recover

_SWEEP_SECONDS = 0.5
_CORRUPT_RETRY_SECONDS = 60

# The rest come due again. A whole lost queue at once would keep the next pass from its clocks.
_MOST_JOBS_A_PASS = 200

# Games in a backlog are looked at about this often in all, so a long backlog costs no more than a short one.
_BACKLOG_CHECKS_A_SECOND = 20

_log = logging.getLogger("projectl.sweeper")


def start_sweeper(store: Store, stop: threading.Event, is_paced: bool = False) -> None:
    """Every process sweeps, so that clocks need no worker."""
    run_periodically(lambda: sweep(store), _SWEEP_SECONDS, stop, is_paced)


def start_heartbeat(store: Store, stop: threading.Event) -> None:
    """Only API processes have one: while none is up, no move can be made, whatever the workers do."""
    run_periodically(store.uptime.beat, BEAT_SECONDS, stop)


def run_periodically(task: Callable[[], object], seconds: float, stop: threading.Event, is_paced: bool = False) -> None:
    def loop() -> None:
        if is_paced:
            Pacer()
        failing = False
        while not stop.is_set():
            try:
                task()
                failing = False
            except Exception as fault:
                if not failing:
                    trace = not isinstance(fault, UnavailableError)
                    _log.warning("Cannot sweep", exc_info=trace, extra={"fields": {"cause": str(fault)}})
                failing = True
            stop.wait(seconds)

    threading.Thread(target=loop, daemon=True).start()


def sweep(store: Store) -> int:
    """One pass over the schedule, clocks first. Gives the number of things that were overdue."""
    store.outbox.remove_delivered()
    overdue: defaultdict[str, list[str]] = defaultdict(list)
    for tag in store.schedule.overdue_tags(time.time()):
        with suppress(UnavailableError):  # One node of a cluster must not stop the clocks on the others.
            for kind, hex_id in store.schedule.claim(tag, time.time()):
                overdue[kind].append(hex_id)
    _handle(store, "clock", overdue["clock"], _check_clock)
    _handle(store, "outbox", overdue["outbox"], lambda store, game_id: store.outbox.recover(game_id))
    _handle(store, "tournament", overdue["tournament"], recover)
    _handle(store, "player", overdue["player"], finish_deletion)
    for kind, function, requeue in (("game", ADVANCE_GAME, _requeue), ("analysis", REVIEW_GAME, queue_review)):
        if overdue[kind]:
            _handle(store, kind, _without_a_job(store, kind, function, overdue[kind])[:_MOST_JOBS_A_PASS], requeue)
    return sum(map(len, overdue.values()))


def _without_a_job(store: Store, kind: str, function: str, game_ids: list[str]) -> list[str]:
    store.queues.restart_stalled_lanes()
    backlogged, backlog = store.queues.backlogged(game_ids, function)
    longest = 2 * backlog / _BACKLOG_CHECKS_A_SECOND
    if backlogged and longest > LEASE_SECONDS:
        store.schedule.postpone(
            kind, {each: time.time() + random.uniform(LEASE_SECONDS, longest) for each in backlogged}
        )
    waiting = backlogged | store.queues.queued_games()
    return [each for each in game_ids if each not in waiting]


def _handle(store: Store, kind: str, ids: list[str], handler: Callable[[Store, str], None]) -> None:
    for hex_id in paced(ids):
        try:
            handler(store, hex_id)
        except UnavailableError:  # The queue being down must not stop the other clocks. The lease brings this one back.
            continue
        except Exception:
            _log.exception("Cannot see to a %s", kind, extra={"fields": {"id": hex_id}})
            with suppress(UnavailableError):
                store.schedule.postpone(kind, {hex_id: time.time() + _CORRUPT_RETRY_SECONDS})


def _check_clock(store: Store, game_id: str) -> None:
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget("clock", game_id)
        return
    transaction = GameTransaction(store, game)
    if transaction.is_overdue and not transaction.enforce_deadline():
        # An API process that is up shows it with its next heartbeat. Otherwise the lease brings this back.
        if transaction.now - parse_time(str(game.deadline)) < LEASE_SECONDS:
            store.schedule.postpone("clock", {game_id: transaction.now})
        return
    # If nothing was due, as after a restore, a commit without events sets the right times.
    transaction.commit()


def _requeue(store: Store, game_id: str) -> None:
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget("game", game_id)
    elif game.bot_to_act is not None:
        store.metrics.count("jobs_requeued")
        request_job(store, game)
    else:
        GameTransaction(store, game).commit()

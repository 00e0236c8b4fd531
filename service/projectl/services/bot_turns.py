"""Built-in bots taking their turns. Each action goes through the referee, like anyone's."""

import logging
import time
from contextlib import suppress

from ..bots import BUILT_IN, play_turn
from ..domain.deadlines import from_text
from ..domain.events import Journal
from ..records import Step
from ..store import Store, UnavailableError
from ..store.queues import LIVE
from .saving import bot_to_act, bots_alone, call_worker, commit, queue_of
from .tournaments.progress import count_game

TRIES = 3

# Bots among themselves play several turns a job, but leave the worker soon to any person who waits.
_SLICE_SECONDS = 0.4
_LOOK_SECONDS = 0.03

_log = logging.getLogger("projectl.bots")


class _Slice:
    """A job's share of the worker. It ends early when a person's game is in the queue."""

    def __init__(self, store: Store) -> None:
        self._jobs = store.queues
        self._looked = time.monotonic()
        self._end = self._looked + _SLICE_SECONDS

    def is_over(self) -> bool:
        now = time.monotonic()
        if self._looked + _LOOK_SECONDS < now < self._end:
            self._looked = now
            with suppress(UnavailableError):
                if self._jobs.depth(LIVE):
                    self._end = now
        return now >= self._end


def advance_game(store: Store, game_id: str) -> None:
    """Do what the game needs as it stands now, which may be nothing."""
    table, attempt = store.games.load_for_bot(game_id)
    if table is None:
        return
    share = _Slice(store)
    journal: Journal | None = Journal(table)
    if bot_to_act(table) is not None:
        store.metrics.observe("bot_wait", queue_of(table), max(0, time.time() - from_text(table.updated_at)))
    # A job costs RQ about as much as a game costs greedy, so it goes on to the tournament's next game.
    while journal and _play_and_save(store, journal, attempt, share):
        journal, attempt = count_game(store, journal.table, take_next=not share.is_over()), 1


def _play_and_save(store: Store, journal: Journal, attempt: int, share: _Slice) -> bool:
    """True if the game is over, and stored so."""
    table = journal.table
    if bot_to_act(table) is not None:
        _play_turns(store, journal, attempt, share)
        # Whoever changed the game meanwhile has called a worker for the new position.
        if journal.events and not commit(store, journal):
            return False
        if not table.position.is_over and (journal.events or attempt <= 3 * TRIES):
            call_worker(store, table)
    return table.position.is_over


def _play_turns(store: Store, journal: Journal, attempt: int, share: _Slice) -> None:
    table = journal.table
    while (seat := bot_to_act(table)) is not None:
        name = own = str(table.seats[seat].bot)
        context = {"game": table.id, "seat": seat, "ply": table.ply, "bot": own, "try": attempt}
        if attempt > TRIES:
            name = "greedy" if own == "expert" and attempt <= 2 * TRIES else "random"
            _log.warning("A simpler bot takes this turn", extra={"fields": context | {"stand_in": name}})
            store.metrics.count("bot_stand_ins", own)
        try:
            turn = play_turn(BUILT_IN[name](), table.state, seat, table.bot_seed)
        except Exception:  # RQ's timeout arrives as an exception too.
            _log.exception("A bot failed", extra={"fields": context})
            store.metrics.count("bot_failures", own)
            return
        journal.restamp()
        journal.play(Step(seat, *step) for step in turn)
        if attempt > 1 or not bots_alone(table) or share.is_over():
            return

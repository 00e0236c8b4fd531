"""Built-in bots taking their turns. Each action goes through the referee, like anyone's."""

import logging
import time
from contextlib import suppress

from ...bots import BUILT_IN, play_turn
from ...domain.deadlines import parse_time
from ...records import Step
from ...store import Store, UnavailableError
from ...store.queues import LIVE, SLOW_BOTS, queue_of
from .. import extras
from ..games.transaction import GameTransaction, request_job
from ..tournaments.progress import count_game

TRIES = 3

# Bots among themselves play several turns a job, but leave the worker soon to any person who waits.
_SLICE_SECONDS = 0.4
_LOOK_SECONDS = 0.03

_log = logging.getLogger("projectl.bots")


class JobSlice:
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
    game, attempt = store.games.find_for_job(game_id)
    if game is None:
        return
    share = JobSlice(store)
    transaction: GameTransaction | None = GameTransaction(store, game)
    if game.bot_to_act is not None:
        store.metrics.observe("bot_wait", queue_of(game), max(0, time.time() - parse_time(game.updated_at)))
    # A job costs RQ about as much as a game costs greedy, so it goes on to the tournament's next game.
    while transaction and _play_and_commit(store, transaction, attempt, share):
        transaction, attempt = count_game(store, transaction.game, take_next=not share.is_over()), 1


def _play_and_commit(store: Store, transaction: GameTransaction, attempt: int, share: JobSlice) -> bool:
    """True if the game is over, and stored so."""
    game = transaction.game
    if game.bot_to_act is not None:
        is_compiled = any(seat.bot in extras.COMPILED_BOTS for seat in game.seats)
        if is_compiled and not extras.are_loaded(game.id, lambda: request_job(store, game)):
            transaction.commit(in_job=True)  # It stores a tournament's new game, and takes back this try.
            return False
        _play_turns(store, transaction, attempt, share)
        # Whoever changed the game meanwhile has called a worker for the new position.
        if transaction.events and not transaction.commit(in_job=True):
            return False
        if not game.position.is_over and (transaction.events or attempt <= 3 * TRIES):
            request_job(store, game)
    return game.position.is_over


def _play_turns(store: Store, transaction: GameTransaction, attempt: int, share: JobSlice) -> None:
    game = transaction.game
    while (seat := game.bot_to_act) is not None:
        name = own = str(game.seats[seat].bot)
        context = {"game": game.id, "seat": seat, "ply": game.ply, "bot": own, "try": attempt}
        if attempt > TRIES:
            name = "greedy" if own in SLOW_BOTS and attempt <= 2 * TRIES else "random"
            _log.warning("A simpler bot takes this turn", extra={"fields": context | {"stand_in": name}})
            store.metrics.count("bot_stand_ins", own)
        try:
            turn = play_turn(BUILT_IN[name](), game.state, seat, game.bot_seed)
        except Exception:  # RQ's timeout arrives as an exception too.
            _log.exception("A bot failed", extra={"fields": context})
            store.metrics.count("bot_failures", own)
            return
        transaction.read_clock()  # The time that the bot took is not the next seat's.
        transaction.record_steps(Step(seat, *step) for step in turn)
        if attempt > 1 or not game.only_bots_remain or share.is_over():
            return

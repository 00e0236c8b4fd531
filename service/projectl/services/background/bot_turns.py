"""Built-in bots taking their turns. Each action goes through the referee, like anyone's."""

import logging

from ...bots import BUILT_IN, play_turn
from ...bots.catalog import BOT_INFO
from ...compute.time_slice import TimeSlice
from ...domain.times import parse_time
from ...records import Step
from ...store import Store, server_time
from ...store.queues import queue_of
from ...store.schedule import Due
from .. import extras
from ..allowances import charging_storage, storage_returns_at
from ..games.transaction import GameTransaction, request_job
from ..tournaments.progress import count_game

TRIES = 3

_log = logging.getLogger("projectl.bots")


def advance_game(store: Store, game_id: str) -> None:
    """Do what the game needs as it stands now, which may be nothing."""
    game, attempt = store.games.find_for_job(game_id)
    if game is None:
        return
    client = game.settings.client
    if game.bot_to_act is not None and game.only_bots_remain and (later := storage_returns_at(store, client)):
        GameTransaction(store, game).commit(in_job=True)  # It takes back this try.
        store.schedule.postpone(Due.BOT_TURN, {game_id: later})
        return
    # Bots among themselves play several turns a job, but leave the worker soon to any person who waits.
    share = TimeSlice(store.queues.has_live_jobs)
    transaction: GameTransaction | None = GameTransaction(store, game)
    if game.bot_to_act is not None:
        store.metrics.observe(
            "bot_wait", queue_of(game), max(0, server_time.now() - parse_time(game.progress.updated_at))
        )
    # A job costs RQ about as much as a game costs greedy, so it goes on to the tournament's next game.
    with charging_storage(store, client):
        while transaction and _play_and_commit(store, transaction, attempt, share):
            transaction, attempt = count_game(store, transaction.game, take_next=not share.is_over()), 1


def _play_and_commit(store: Store, transaction: GameTransaction, attempt: int, share: TimeSlice) -> bool:
    """True if the game is over, and stored so."""
    game = transaction.game
    if game.bot_to_act is not None:
        is_compiled = any(bot.is_compiled for bot in game.bots)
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


def _play_turns(store: Store, transaction: GameTransaction, attempt: int, share: TimeSlice) -> None:
    game = transaction.game
    while (seat := game.bot_to_act) is not None:
        name = own = str(game.seats[seat].bot)
        context = {"game": game.id, "seat": seat, "ply": game.ply, "bot": own, "try": attempt}
        if attempt > TRIES:
            name = "greedy" if own in BOT_INFO and BOT_INFO[own].is_slow and attempt <= 2 * TRIES else "random"
            _log.warning("A simpler bot takes this turn", extra={"fields": context | {"stand_in": name}})
            store.metrics.count("bot_stand_ins", own)
        try:
            turn = play_turn(BUILT_IN[name](), game.state, seat, game.secrets.bot_seed)
        except Exception:  # RQ's timeout arrives as an exception too.
            _log.exception("A bot failed", extra={"fields": context})
            store.metrics.count("bot_failures", own)
            return
        transaction.set_time(server_time.now())  # The time that the bot took is not the next seat's.
        transaction.record_steps((Step(seat, *step) for step in turn), by_stand_in=name != own)
        if attempt > 1 or not game.only_bots_remain or share.is_over():
            return


def requeue(store: Store, game_id: str) -> None:
    """For a game whose bot should have played by now, and that has no job."""
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget(Due.BOT_TURN, game_id)
    elif game.bot_to_act is not None:
        store.metrics.count("jobs_requeued")
        request_job(store, game)
    else:
        GameTransaction(store, game).commit()

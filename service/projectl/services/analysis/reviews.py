"""Reviews, which workers make a few turns at a time."""

import logging
from contextlib import suppress
from typing import Annotated

from ... import analysis
from ...analysis import Review
from ...analysis.format import ReviewStatus
from ...compute.cache import SizedCache
from ...compute.time_slice import TimeSlice
from ...domain import limits
from ...domain.errors import RequestError, UnavailableError
from ...domain.game import Game
from ...records import Replay, read_record
from ...store import Store, server_time
from ...store.queues import BULK, REVIEW_GAME, Lane
from ...store.reviews import StoredReview
from ...store.schedule import LEASE_SECONDS, Due
from .. import extras
from ..auth import Caller, readable_game
from ..event_stream import wait_for
from ..games.queries import record_json

TRIES = 3

# A replay holds a position for each action.
_REPLAY_BYTES_AN_ACTION = 2_000

_replays = SizedCache[Replay](32 << 20)
_log = logging.getLogger("projectl.worker")


class ReviewJson(Review):
    total_turns: Annotated[int | None, "How many turns the game has; null until a worker has begun."]


def request_review(store: Store, game_id: str, caller: Caller) -> ReviewJson:
    game = readable_game(store, game_id, caller)
    if game.status != "finished":
        raise RequestError("game_not_over", "Only a finished game is reviewed.")
    if (review := store.reviews.find(game)) and not review.has_failed:
        return _review_json(game, review)
    extras.require_installed("A review")
    if game.ply > limits.REVIEW_ACTIONS:
        advice = "Export its record, and run `projectl analyse` on that."
        raise RequestError(
            "limit_reached", f"The server reviews games of up to {limits.REVIEW_ACTIONS} actions. {advice}"
        )
    caller.charge("games", 1 + game.ply // limits.REVIEWED_ACTIONS_COUNTED_AS_A_GAME)
    if store.reviews.request(game, caller.client):
        _queue(store, game_id, caller.client)
    return _review_json(game, StoredReview(caller.client, [], None))


def get_review(store: Store, game_id: str, caller: Caller, wait: float = 0, after: int | None = None) -> ReviewJson:
    """Waits until the review has finished or failed, or has more than `after` turns."""

    def read() -> ReviewJson:
        game = readable_game(store, game_id, caller)
        if review := store.reviews.find(game):
            return _review_json(game, review)
        extras.require_installed("A review")
        raise RequestError("not_found", "Nobody has asked for a review of this game. POST to this route first.")

    def found(review: ReviewJson) -> bool:
        return review["status"] in ("finished", "failed") or (after is not None and len(review["turns"]) > after)

    return wait_for(store, game_id, wait, read, found, ("review", caller.token_hash))


def review_some_turns(store: Store, game_id: str) -> None:
    """The job: go on from the stored turns for one slice of the worker's time."""
    pending = _pending_review(store, game_id)
    if pending is None or not extras.are_loaded(f"review {game_id}", lambda: queue_review(store, game_id)):
        return
    (game, review), share = pending, TimeSlice(store.queues.has_live_jobs)
    if not store.reviews.count_try(game, TRIES):  # Beforehand, so that a try which kills its worker counts too.
        return
    judged = review.turns.copy()
    try:
        replay = _replay_of(store, game)
        turns = analysis.turns_of(replay)
        for turn in turns[len(judged) :]:
            judged.append(analysis.review_turn(replay, turn))
            if share.is_over():
                break
    except UnavailableError:
        raise
    except Exception:
        _log.exception("A review failed", extra={"fields": {"game": game_id}})
        store.schedule.postpone(Due.REVIEW, {game_id: server_time.now() + LEASE_SECONDS})
        return
    if store.reviews.save(game, len(review.turns), judged, len(turns)) and len(judged) < len(turns):
        _queue(store, game_id, review.client)


def queue_review(store: Store, game_id: str) -> None:
    """For a review whose job has been lost."""
    if pending := _pending_review(store, game_id):
        _queue(store, game_id, pending[1].client)


def _pending_review(store: Store, game_id: str) -> tuple[Game, StoredReview] | None:
    game = store.games.find(game_id)
    review = game and store.reviews.find(game)
    if game and review and not (review.is_finished or review.has_failed):
        return game, review
    store.schedule.forget(Due.REVIEW, game_id)
    return None


def _queue(store: Store, game_id: str, client: str) -> None:
    # The request stands either way, and the sweeper makes up for a job that is missing.
    with suppress(UnavailableError):
        store.queues.enqueue(Lane(BULK, "review", client), game_id, REVIEW_GAME)


def _replay_of(store: Store, game: Game) -> Replay:
    if replay := _replays.get(key := (game.id, game.revision)):
        return replay
    record = record_json(store, game)
    return _replays.put(key, read_record(record), len(record) + _REPLAY_BYTES_AN_ACTION * game.ply)


def _review_json(game: Game, review: StoredReview) -> ReviewJson:
    status: ReviewStatus = "finished" if review.is_finished else "queued" if review.total is None else "running"
    return {
        "status": "failed" if review.has_failed else status,
        "turns": review.turns,
        "seats": analysis.summarise(review.turns, len(game.seats)),
        "total_turns": review.total,
    }

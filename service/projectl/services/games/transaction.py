"""Changing a game: record events on a loaded game, then commit them all or none.

Commits are optimistic. One that finds the log changed writes nothing, and its use case runs again.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, wraps
from typing import Concatenate, NamedTuple, ParamSpec, Self

from ...domain.clock import Clock, Outage
from ...domain.errors import CorruptDataError, RequestError, UnavailableError, no_such_game
from ...domain.events import Event
from ...domain.feed import (
    Delivery,
    deliveries_for_calling_off,
    deliveries_for_commit,
    deliveries_for_deletion,
    memberships,
)
from ...domain.game import Game
from ...domain.history import History
from ...domain.offers import Departure
from ...domain.rating import Rating, RatingChange, bot_rating, rating_changes
from ...domain.recording import Recording
from ...domain.times import format_time
from ...engine.lowlevel import ACTIONS_PER_TURN
from ...store import Store, server_time
from ...store.games import CalledOff, Change
from ...store.idempotency import Creation, Receipt
from ...store.listings import listings_of
from ...store.queues import lane_of
from ...store.schedule import Due
from ..auth import Caller, acting_seat
from ..idempotency import require_same_request, stored_key
from ..tokens import TokenFactory

# Each lost race means that another request got through, so only a flood on one game uses these up.
_ATTEMPTS = 50

Arguments = ParamSpec("Arguments")


class GameTransaction(Recording):
    def __init__(self, store: Store, game: Game, caller: Caller | None = None) -> None:
        super().__init__(game, server_time.now())
        self.store = store
        self.caller = caller or Caller()
        self.tokens: TokenFactory | None = None
        self.called_off_by: Departure | None = None
        """With such a departure, the commit deletes the game."""
        self._before = game.progress
        self._listed_before = listings_of(game) if game.version else []
        self._members_before = memberships(game) if game.version else {}
        self._outages: dict[float, list[Outage]] = {}

    @classmethod
    def create(cls, store: Store, game: Game, deal_known: bool) -> Self:
        """The transaction that stores a new game."""
        transaction = cls(store, game)
        transaction.open(deal_known)
        return transaction

    @cached_property
    def history(self) -> History:
        """Up to the game as it was loaded."""
        return self.store.logs.history(self._as_loaded)

    @property
    def _as_loaded(self) -> Game:
        return replace(self.game, progress=self._before)

    def authorize_seat(self, named: int | None) -> int:
        """The seat that the caller acts for, once the token and `If-Match` have been checked."""
        seat = acting_seat(self.game, self.caller, named)
        self.caller.require_version(self.game)
        return seat

    def issue_tokens(self) -> TokenFactory:
        self.tokens = self.tokens or self.caller.new_tokens()
        return self.tokens

    @property
    def is_overdue(self) -> bool:
        return self.game.clock.is_overdue(self.now)

    @property
    def has_expired(self) -> bool:
        return self.game.expires_at is not None and self.game.expires_at <= format_time(self.now)

    def excused(self, clock: Clock) -> Clock:
        """A bank gets an outage's time back as soon as it changes. A turn's time gets it only at the deadline."""
        if not (clock.banks and clock.deadline):
            return clock
        if (since := clock.running_since) not in self._outages:
            self._outages[since] = self.store.uptime.outages(self.game.id, since, self.now)
        return clock.excusing(self._outages[since], self.now)

    def is_no_show(self, seat: int) -> bool:
        game = self.game
        if not (game.settings.counts or game.settings.from_seeks) or game.state.turn.round > 1:
            return False
        moves = self.history.moves[: self._before.ply]
        return sum(move.seat == seat for move in moves) < ACTIONS_PER_TURN

    def enforce_deadline(self) -> bool:
        """For an overdue game. False if no API process has been up since the deadline: it is too early to tell."""
        uptime = self.store.uptime.since(self.game.id, self.game.clock.running_since)
        if not self.game.clock.is_overdue(uptime.last_heartbeat):
            return False
        self.time_out(uptime.outages)
        return True

    def commit(self, receipt: Receipt | None = None, creation: Creation | None = None, in_job: bool = False) -> bool:
        """False if another commit came first. A worker's job queues no other job, but carries on by itself.

        Everything that follows from a change, such as a game's finishing or reopening, is decided here from the game
        before and after, and written in the same step: its listings, its packing, its players' news and ratings.
        """
        if self.called_off_by:
            stored, last = self._as_loaded, CalledOff(self.game, self.events, receipt)
            return self.store.games.delete(stored, deliveries_for_calling_off(stored, self.called_off_by), last)
        game = self.game
        change = Change(
            self.events, self._listed_before, self._deliveries(), receipt, creation, self._before.updated_at
        )
        written = self.store.games.commit(game, change)
        if not written:
            self.store.metrics.count("conflicts")
        elif self.events and game.settings.league and game.position.is_over:
            with suppress(UnavailableError):  # The league looks at its games every few seconds anyway.
                self.store.schedule.postpone(Due.LEAGUE, {game.settings.league: self.now})
        elif self.events and not in_job:
            request_job(self.store, game)
        return written

    def _deliveries(self) -> list[Delivery]:
        game = self.game
        if not (self._members_before or any(seat.player_id for seat in game.seats)):
            return []
        counts = game.moves_ratings and not self._before.position.is_over
        return deliveries_for_commit(game, self._members_before, self.events, self._rating_changes() if counts else {})

    def _rating_changes(self) -> dict[str, RatingChange]:
        seats, final = self.game.seats, self.game.position.view["result"]
        assert final
        ids = [seat.player_id for seat in seats if seat.player_id]
        stored = {player.profile.id: player.rating for player in self.store.players.find_many(ids) if player}
        # A player who has been deleted counts as a new one.
        ratings = [bot_rating(seat.bot) if seat.bot else stored.get(seat.player_id or "", Rating()) for seat in seats]
        changes = zip(seats, rating_changes([seat.holder for seat in seats], ratings, final["ranks"]), strict=True)
        return {seat.player_id: change for seat, change in changes if seat.player_id}


def request_job(store: Store, game: Game) -> None:
    """Queue a job if a bot is to act, or if a tournament has to count this game."""
    if game.bot_to_act is not None or (game.settings.tournament and game.position.is_over):
        # The commit stands either way, and the sweeper makes up for a job that is missing.
        with suppress(UnavailableError):
            store.queues.enqueue(lane_of(game), game.id)


def remove_game(store: Store, game: Game) -> bool:
    """False if the game has changed since it was loaded."""
    return store.games.delete(game, deliveries_for_deletion(game, format_time(server_time.now())))


class Committed(NamedTuple):
    """The game right after a request, with the events and the tokens that the request made."""

    game: Game
    events: list[Event]
    tokens: TokenFactory | None
    is_deleted: bool = False


def transactional(
    use_case: Callable[Concatenate[GameTransaction, Arguments], None],
) -> Callable[Concatenate[Store, str, Caller, Arguments], Committed]:
    """Run a use case on the stored game, and commit what it records. A repeated request gets its first result."""

    @wraps(use_case)
    def run(
        store: Store, game_id: str, caller: Caller, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Committed:
        key, tried = stored_key(caller), None
        for _ in range(_ATTEMPTS):
            try:
                game, receipt = store.games.get_with_receipt(game_id, key)
            except RequestError:
                if not (key and (last := store.games.find_called_off(game_id, key)) and last.receipt):
                    raise
                require_same_request(caller, last.receipt.fingerprint)
                return Committed(last.game, last.events, None, is_deleted=True)
            if receipt:
                return _first_result(store, game, caller, receipt)
            if game.revision == tried:
                raise CorruptDataError("The snapshot and the log are at different versions.")
            base, tried, transaction = game.version, game.revision, GameTransaction(store, game, caller)
            if transaction.has_expired and remove_game(store, game):
                raise no_such_game()
            if transaction.is_overdue:
                store.uptime.beat_for(game_id)
                if transaction.enforce_deadline():
                    transaction.commit()
                    continue
            use_case(transaction, *args, **kwargs)
            tokens = transaction.tokens
            receipt = (
                Receipt(key, caller.fingerprint, base, game.version, tokens.nonce if tokens else "") if key else None
            )
            if transaction.commit(receipt):
                return Committed(game, transaction.events, tokens, transaction.called_off_by is not None)
        raise UnavailableError("Too many requests are changing this game at once.")

    return run


def _first_result(store: Store, game: Game, caller: Caller, receipt: Receipt) -> Committed:
    require_same_request(caller, receipt.fingerprint)
    history = store.logs.history(game)
    tokens = TokenFactory(caller.idempotency_key, receipt.nonce) if receipt.nonce else None
    return Committed(history.game_at(receipt.version), history.events(receipt.base, receipt.version), tokens)

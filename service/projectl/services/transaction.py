"""Changing a game: record events on a loaded game, then commit them all or none.

Commits are optimistic. One that finds the log longer than it was writes nothing, and its use case runs again.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, wraps
from typing import Concatenate, NamedTuple, ParamSpec, Self, cast

from ..domain.deadlines import OUTAGE_SECONDS, format_time, next_deadline, parse_time, timeout_order
from ..domain.errors import CorruptDataError, RequestError, UnavailableError
from ..domain.events import Event, apply_event
from ..domain.game import Game, Position
from ..domain.history import History
from ..engine import Action, Timeout, action_to_json, apply, result
from ..engine.lowlevel import starts_a_turn
from ..records import Step
from ..store import Store
from ..store.idempotency import Creation, Receipt
from ..store.queues import queue_of
from ..store.schedule import LEASE_SECONDS
from .auth import Caller, TokenFactory, acting_seat
from .idempotency import require_same_request, stored_key

# Each lost race means that another request got through, so only a flood on one game uses these up.
_ATTEMPTS = 50

Arguments = ParamSpec("Arguments")


class GameTransaction:
    def __init__(self, store: Store, game: Game, caller: Caller | None = None) -> None:
        self.store = store
        self.game = game
        self.caller = caller or Caller()
        self.events: list[Event] = []
        self.tokens: TokenFactory | None = None
        self._status_before = game.status if game.version else None
        self.read_clock()

    @classmethod
    def create(cls, store: Store, game: Game, deal_known: bool) -> Self:
        """The transaction that stores a new game."""
        transaction = cls(store, game)
        transaction.record({"type": "created", "deal_known": deal_known})
        transaction.start_if_full()
        return transaction

    @cached_property
    def history(self) -> History:
        return self.store.games.history(self.game)

    def read_clock(self) -> None:
        self.now = time.time()
        self._at = format_time(self.now)

    def authorize_seat(self, named: int | None) -> int:
        """The seat that the caller acts for, once the token and `If-Match` have been checked."""
        seat = acting_seat(self.game, self.caller, named)
        self.require_version()
        return seat

    def require_version(self) -> None:
        accepted, version = self.caller.if_match, self.game.version
        if accepted is not None and str(version) not in accepted:
            raise RequestError("stale_version", f"The game is at version {version}. Fetch it again, then decide anew.")

    def issue_tokens(self) -> TokenFactory:
        self.tokens = self.tokens or TokenFactory(self.caller.idempotency_key)
        return self.tokens

    def record(self, event: Event) -> None:
        stamped = cast(Event, {"version": self.game.version + 1, "type": event["type"], "at": self._at, **event})
        self.events.append(stamped)
        apply_event(self.game, stamped)

    def record_with_clock(self, event: Event, keep: str | None = None) -> None:
        """Record an event after which the deadline is `keep`, or else a whole turn from now."""
        if (deadline := next_deadline(self.game, self.now, keep)) != self.game.deadline:
            event["deadline"] = deadline
        self.record(event)

    def start_if_full(self) -> None:
        if self.game.status == "active":
            self.record_with_clock({"type": "started"})

    def play(self, seat: int, action: Action) -> None:
        self.record_steps([Step(seat, action, *apply(self.game.state, seat, action))])

    def record_steps(self, steps: Iterable[Step]) -> None:
        """Record actions that the engine has accepted."""
        game = self.game
        for step in steps:
            game.position = Position(step.state)
            action, effects = action_to_json(step.action), step.effects
            self.record_with_clock(
                {"type": "action", "seat": step.seat, "ply": game.ply + 1, "action": action, "effects": effects},
                keep=None if starts_a_turn(effects) else game.deadline,
            )
            self.finish_if_over()

    def finish_if_over(self) -> None:
        if final := result(self.game.state):
            self.record({"type": "finished", "result": final})

    def enforce_deadline(self) -> bool:
        """Record what follows from a deadline that has passed. False if none has."""
        game = self.game
        if game.deadline is None or (lateness := self.now - parse_time(game.deadline)) < 0:
            return False
        if lateness > OUTAGE_SECONDS:
            self.record_with_clock({"type": "deadline_renewed"})
            return True
        for seat in timeout_order(game):
            if not game.state.is_over:
                self.play(seat, Timeout())
        return True

    def commit(self, receipt: Receipt | None = None, creation: Creation | None = None, in_job: bool = False) -> bool:
        """False if another commit came first. A worker's job queues no other job, but carries on by itself."""
        game = self.game
        written = self.store.games.commit(
            game,
            self.events,
            status_before=self._status_before,
            bot_due=None if game.bot_to_act is None else self.now + LEASE_SECONDS,
            deadline=parse_time(game.deadline) if game.deadline else None,
            receipt=receipt,
            creation=creation,
        )
        if not written:
            self.store.metrics.count("conflicts")
        elif self.events and not in_job:
            request_job(self.store, game)
        return written


def request_job(store: Store, game: Game) -> None:
    """Queue a job if a bot is to act, or if a tournament has to count this game."""
    if game.bot_to_act is not None or (game.tournament and game.position.is_over):
        # The commit stands either way, and the sweeper makes up for a job that is missing.
        with suppress(UnavailableError):
            store.queues.enqueue(queue_of(game), game.id)


class Committed(NamedTuple):
    """The game right after a request, with the events and the tokens that the request made."""

    game: Game
    events: list[Event]
    tokens: TokenFactory | None


def transactional(
    use_case: Callable[Concatenate[GameTransaction, Arguments], None],
) -> Callable[Concatenate[Store, str, Caller, Arguments], Committed]:
    """Run a use case on the stored game, and commit what it records. A repeated request gets its first result."""

    @wraps(use_case)
    def run(
        store: Store, game_id: str, caller: Caller, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Committed:
        key, base = stored_key(caller), None
        for _ in range(_ATTEMPTS):
            game, receipt = store.games.get_with_receipt(game_id, key)
            if receipt:
                return _first_result(store, game, caller, receipt)
            if game.version == base:
                raise CorruptDataError("The snapshot and the log are at different versions.")
            base, transaction = game.version, GameTransaction(store, game, caller)
            if transaction.enforce_deadline():
                transaction.commit()
                continue
            use_case(transaction, *args, **kwargs)
            tokens = transaction.tokens
            receipt = (
                Receipt(key, caller.fingerprint, base, game.version, tokens.nonce if tokens else "") if key else None
            )
            if transaction.commit(receipt):
                return Committed(game, transaction.events, tokens)
        raise UnavailableError("Too many requests are changing this game at once.")

    return run


def _first_result(store: Store, game: Game, caller: Caller, receipt: Receipt) -> Committed:
    require_same_request(caller, receipt.fingerprint)
    history = store.games.history(game)
    tokens = TokenFactory(caller.idempotency_key, receipt.nonce) if receipt.nonce else None
    return Committed(history.game_at(receipt.version), history.events[receipt.base : receipt.version], tokens)

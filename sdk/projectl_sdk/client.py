"""The client: the generated operations, and following and playing on top of them."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Self, TypeVar

from ._failures import ApiError
from ._flows import Callback, Emit, Flow, HoldOn, Operation, Run, Step, Together
from ._following import follow_feed, follow_game
from ._http import Settings
from ._operations import Operations
from ._playing import Choice, Move, Seat, play_tournament
from ._transport import Transport, new_session
from .models import AnyEvent, AnyFeedEvent, Game, ResetEvent, Tournament

__all__ = ["Choice", "Chooser", "Client", "UndoPolicy"]

T = TypeVar("T")

Chooser = Callable[[Game, int], Move]
"""From the game and a seat to that seat's next action, a batch of them, or `Resign()`."""

UndoPolicy = bool | Callable[[Game, int], bool] | None
"""Whether to accept an undo request, or a function of the game and the seat that says so. None gives no answer."""


class Client(Operations):
    """A Project L server. Threads may share one client.

    Args:
        base_url: Like `http://127.0.0.1:8000`. A `user:password@` in it is sent only with calls that have no token.
        token: Sent with every call that is not given one.
        timeout: Seconds to wait for an answer, on top of a call's own `wait`.
        retry_seconds: How long a call is tried again after a lost connection, 429, 502, 503 or 504; 0 for never.
            Once `follow`, `follow_feed`, `play` or `play_tournament` has reached the server, it holds on for at
            least ten minutes.
    """

    def __init__(
        self, base_url: str, *, token: str | None = None, timeout: float = 30, retry_seconds: float = 20
    ) -> None:
        settings = Settings.checked(base_url, token, timeout, retry_seconds)
        self._transport = Transport(settings, new_session(settings.base_url))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.session.close()

    def with_token(self, token: str | None) -> Self:
        """A client that sends this token, and shares this one's connections."""
        return self._with(replace(self._transport.settings, token=token))

    def follow(self, game_id: str, *, after: int | str = 0, token: str | None = None) -> Iterator[AnyEvent]:
        """Each event above the version or revision `after`, once and in order, until the game's last.

        If the server loses events that were given, a `ResetEvent` comes: discard those above its `version`.
        """
        return self._as(token)._iterate(follow_game(game_id, after))

    def follow_feed(
        self, *, after: int | str | None = None, token: str | None = None
    ) -> "Iterator[AnyFeedEvent | ResetEvent]":
        """Each event of the player's feed above the version or revision `after`, without end.

        A `ResetEvent` says that events were missed: list the player's games. Without `after`, one comes first, and
        then everything from now on.
        """
        return self._as(token)._iterate(follow_feed(after))

    def play(
        self,
        game_id: str,
        choose: Chooser,
        *,
        seat: int,
        token: str | None = None,
        accept_undo: UndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Calls `choose(game, seat)` whenever the seat is to act, posts what it returns, and gives the finished game.

        If the position is undone or lost while `choose` thinks, it is asked again. An illegal choice raises its
        `ApiError`, unless the game changed meanwhile.

        Args:
            accept_undo: The answer to undo requests, or a function like `choose` that gives it. None gives no answer.
            legal_actions: Whether `choose` needs `game.legal_actions`. They take no request of their own.
        """
        return self._as(token)._run(Seat(game_id, seat, choose, accept_undo, legal_actions).play_game())

    def play_turn(
        self,
        game_id: str,
        choose: Chooser,
        *,
        seat: int,
        token: str | None = None,
        accept_undo: UndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Like `play`, without waiting: it answers an undo request, plays the seat's turn if it is due, and returns."""
        return self._as(token)._run(Seat(game_id, seat, choose, accept_undo, legal_actions).play_turn())

    def play_tournament(
        self,
        tournament_id: str,
        choose: Chooser,
        *,
        token: str | None = None,
        games_at_once: int = 1,
        legal_actions: bool = True,
    ) -> Tournament:
        """Like `play`, for every game of the entrant whose token this is, until the tournament has ended.

        Args:
            games_at_once: How many games the entrant has open. All their clocks run while it takes one turn.
        """
        return self._as(token)._run(play_tournament(tournament_id, choose, games_at_once, legal_actions))

    def _run(self, flow: Flow[T]) -> T:
        client, run = self, Run(flow)
        for step in run:
            client = client._perform(run, step)
        return run.result

    def _iterate(self, flow: Flow[None]) -> Iterator[Any]:
        client, run = self, Run(flow)
        for step in run:
            if isinstance(step, Emit):
                yield step.item
            client = client._perform(run, step)

    def _perform(self, run: Run[T], step: Step) -> Self:
        """Gives the client for the next step."""
        try:
            match step:
                case Operation(name, args, kwargs):
                    run.reply = getattr(self, name)(*args, **kwargs)
                case Callback(function):
                    run.reply = function()
                case Together(flows):
                    for flow in flows:
                        self._run(flow)
                case HoldOn():
                    return self._with(self._transport.settings.patient())
        except ApiError as error:
            run.error = error
        return self

    def _as(self, token: str | None) -> Self:
        return self if token is None else self.with_token(token)

    def _with(self, settings: Settings) -> Self:
        twin = copy.copy(self)
        twin._transport = self._transport._replace(settings=settings)
        return twin

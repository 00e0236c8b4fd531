"""The client: the generated operations, and following and playing on top of them."""

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from . import _sign_in
from ._failures import ProjectLError
from ._flows import Callback, Emit, Flow, HoldOn, Operation, Run, Step, Together
from ._following import follow_feed, follow_game
from ._hosting import SECONDS_AFTER_AN_ERROR, Host, News
from ._http import Settings
from ._operations import Operations
from ._playing import Choice, Move, play_game, play_tournament, play_turn
from ._sign_in import SignIn
from ._transport import Connections, Transport
from .models import AnyEvent, AnyFeedEvent, Game, ResetEvent, Tournament

__all__ = ["Choice", "Chooser", "Client", "UndoPolicy"]

T = TypeVar("T")

Chooser = Callable[[Game, int], Move]
"""From the game and a seat to that seat's next action or its text, a batch of them, or `Resign()`."""

UndoPolicy = bool | Callable[[Game, int], bool] | None
"""Whether to accept an undo request, or a function of the game and the seat that says so. None gives no answer."""


class Client(Operations):
    """A Project L server. Threads may share one client, and a forked process may go on using it.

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
        self._transport = Transport(settings, Connections(settings.base_url))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.connections.session().close()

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
        seat: int | None = None,
        token: str | None = None,
        accept_undo: UndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Calls `choose(game, seat)` whenever the seat is to act, posts what it returns, and gives the finished game.

        If the position is undone or lost while `choose` thinks, it is asked again. An illegal choice raises its
        `ApiError`, unless the game changed meanwhile.

        Args:
            seat: By default the token's.
            accept_undo: The answer to undo requests, or a function like `choose` that gives it. None gives no answer.
            legal_actions: Whether `choose` needs `game.legal_actions`. They take no request of their own.
        """
        return self._as(token)._run(play_game(game_id, seat, choose, accept_undo, legal_actions))

    def play_turn(
        self,
        game_id: str,
        choose: Chooser,
        *,
        seat: int | None = None,
        token: str | None = None,
        accept_undo: UndoPolicy = False,
        legal_actions: bool = True,
    ) -> Game:
        """Like `play`, without waiting: it answers an undo request, plays the seat's turn if it is due, and returns."""
        return self._as(token)._run(play_turn(game_id, seat, choose, accept_undo, legal_actions))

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

    def host(
        self,
        choose: Chooser,
        *,
        token: str | None = None,
        accept: bool | Callable[[Game, int], bool | None] | None = None,
        accept_undo: UndoPolicy = False,
        legal_actions: bool = True,
        on_finished: Callable[[Game], object] | None = None,
        until: Callable[[list[Game]], object] | None = None,
    ) -> None:
        """Like `play`, for all the games of the token's player, one turn at a time. The player is online meanwhile.

        It waits out any outage. It raises if the token ends, if `choose` fails, or if a choice is illegal.

        Args:
            accept: The answer to invitations and rematches, or a function like `choose` that gives it. None gives no
                answer, and a function is then asked again.
            on_finished: Called once with each game that finishes.
            until: Called between turns, and at least every ten seconds, with the player's unfinished games.
                `host` returns as soon as this returns true.
        """
        self._as(token)._host(Host(choose, accept, accept_undo, legal_actions, on_finished, until))

    def start_sign_in(self, redirect_uri: str, scopes: Sequence[str] = ("play",), *, app: str = "An app") -> SignIn:
        """Send the person to its `url`. They come back to `redirect_uri`, and find `app` among their tokens."""
        return _sign_in.start(self._transport.settings.base_url, redirect_uri, scopes, app)

    def finish_sign_in(self, sign_in: SignIn, returned_to: str) -> str:
        """The player's token, from the address that the person came back to. A refusal has the code `access_denied`."""
        return self._transport.json(_sign_in.token_call(sign_in, returned_to), _sign_in.Grant).access_token

    def _host(self, host: Host) -> None:
        inbox, has_ended = SimpleQueue[News | Exception](), threading.Event()

        def listen() -> None:
            try:
                while not has_ended.is_set():
                    if (news := self._run(host.listen())) is None:
                        has_ended.wait(SECONDS_AFTER_AN_ERROR)
                    elif news:
                        inbox.put(news)
            except Exception as error:
                inbox.put(error)

        host.note(self._run(host.start()))
        threading.Thread(target=listen, daemon=True).start()
        try:
            while True:
                for game_id in self._run(host.plan()):
                    self._run(host.visit(game_id))
                if self._run(host.settle()):
                    return
                with suppress(Empty):
                    while not isinstance(news := inbox.get(timeout=host.seconds_to_wait()), Exception):
                        host.note(news)
                    raise news
        finally:
            has_ended.set()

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
        except ProjectLError as error:
            run.error = error
        return self

    def _as(self, token: str | None) -> Self:
        return self if token is None else self.with_token(token)

    def _with(self, settings: Settings) -> Self:
        twin = copy.copy(self)
        twin._transport = self._transport._replace(settings=settings)
        return twin

"""The client: the generated operations, and following and playing on top of them."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from ._failures import ApiError
from ._operations import Operations
from ._transport import Transport, check_url, new_session
from .errors import NotFound
from .models import Action, Event, Game, Resign, Tournament

Choice = Action | Mapping[str, Any]
Chooser = Callable[[Game, int], Choice | Sequence[Choice] | Resign]
"""From the game and a seat to that seat's next action, a batch of them, or `Resign()`."""

_WAIT_SECONDS = 25
_OUTAGE_SECONDS = 600
_REFUSED_BY_THE_RULES = (409, 422)


class Client(Operations):
    """A Project L server. Threads may share one client.

    Args:
        base_url: Like `http://127.0.0.1:8000`.
        token: Sent with every call that is not given one.
        timeout: Seconds to wait for an answer, on top of a call's own `wait`.
        retry_seconds: How long a call is tried again after a lost connection, 429, 502, 503 or 504; 0 for never.
            Once `follow`, `play` or `play_tournament` has reached the server, it holds on for ten minutes.
    """

    def __init__(
        self, base_url: str, *, token: str | None = None, timeout: float = 30, retry_seconds: float = 20
    ) -> None:
        if not timeout > 0 or not retry_seconds >= 0:
            raise ValueError("The timeout must be above 0, and retry_seconds at least 0.")
        url = check_url(base_url)
        self._transport = Transport(url, new_session(url), token, timeout, retry_seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.session.close()

    def with_token(self, token: str | None) -> Self:
        """A client that sends this token, and shares this one's connections."""
        return self._with(token=token)

    def follow(self, game_id: str, *, after: int = 0, token: str | None = None) -> Iterator[Event]:
        """Each event above the version `after`, once and in order, as it happens. Ends after the game's last."""
        client = self._as(token)
        game: Game | None = client.get_game(game_id)
        client = client._patient()
        while not (game and game.status == "finished" and game.version <= after):
            page = client.get_events(game_id, after=after, wait=_WAIT_SECONDS)
            yield from page.events
            after = page.events[-1].version if page.events else after
            # The action that ends a game is followed by `finished`, so most events need no second look.
            goes_on = page.has_more or (page.events and page.events[-1].type == "action")
            game = None if goes_on else client.get_game(game_id)

    def play(self, game_id: str, choose: Chooser, *, seat: int, token: str | None = None) -> Game:
        """Calls `choose(game, seat)` whenever the seat is to act, posts what it returns, and gives the finished game.

        An illegal choice raises its `ApiError`, unless the game changed meanwhile: then `choose` is asked again.
        """
        client = self._as(token)
        game = client.get_game(game_id)
        if not 0 <= seat < len(game.players):
            raise ValueError(f"This game has the seats 0 to {len(game.players) - 1}, not {seat}.")
        client = client._patient()
        while game.status != "finished":
            if _is_to_act(game, seat):
                game = client._act_once(game, seat, choose)
            else:
                client.get_events(game_id, after=game.version, limit=1, wait=_WAIT_SECONDS)
                game = client.get_game(game_id)
        return game

    def play_tournament(self, tournament_id: str, choose: Chooser, *, token: str | None = None) -> Tournament:
        """Like `play`, for every game of the entrant whose token this is, until the tournament has ended."""
        client = self._as(token)
        awaiting = client.get_pending_games(tournament_id)
        client = client._patient()
        while awaiting.status not in ("finished", "cancelled"):
            for entry in awaiting.pending:
                with suppress(NotFound):  # The game was deleted after it was listed.
                    client._take_turn(entry.game_id, entry.seat, choose)
            awaiting = client.get_pending_games(tournament_id, wait=_WAIT_SECONDS)
        return client.get_tournament(tournament_id)

    def _take_turn(self, game_id: str, seat: int, choose: Chooser) -> None:
        """One turn only, even where the next is the seat's own too: the clocks of its other games are running."""
        game = self.get_game(game_id)
        began = game.round
        while _is_to_act(game, seat) and game.round == began:
            game = self._act_once(game, seat, choose)

    def _act_once(self, game: Game, seat: int, choose: Chooser) -> Game:
        choice = choose(game, seat)
        try:
            if isinstance(choice, Resign) or choice == {"type": "resign"}:
                return self.resign(game.id, seat=seat).game
            return self.act(game.id, choice if isinstance(choice, Sequence) else [choice], seat=seat).game
        except ApiError as error:
            if error.status in _REFUSED_BY_THE_RULES and (newer := self.get_game(game.id, if_none_match=game.version)):
                return newer
            raise

    def _as(self, token: str | None) -> Self:
        return self if token is None else self.with_token(token)

    def _patient(self) -> Self:
        seconds = self._transport.retry_seconds
        return self._with(retry_seconds=max(seconds, _OUTAGE_SECONDS)) if seconds else self

    def _with(self, **changes: Any) -> Self:
        twin = copy.copy(self)
        twin._transport = replace(self._transport, **changes)
        return twin


def _is_to_act(game: Game, seat: int) -> bool:
    return game.status == "active" and seat in game.to_act

"""The tools of `projectl mcp`. Their docstrings are what the language model reads."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from projectl_sdk import Client, seconds_left
from projectl_sdk.errors import Forbidden, NotFound, NoUndoRequest, Unauthorized
from projectl_sdk.models import Game

from ..analysis import Review
from ..bots import BUILT_IN
from ..engine.lowlevel import printable
from ..records import read_record
from .commentary import Commentary
from .review_text import review_lines

# MCP clients give up on a call after about a minute.
_WAIT_SECONDS = 25


class ModelTools:
    """A guest's seat tokens stay here, so that they never enter a conversation."""

    def __init__(self, client: Client, is_player: bool) -> None:
        self._client, self._is_player = client, is_player
        self._tokens: dict[str, str | None] = {}
        self._owner_tokens: dict[str, str] = {}
        self._commentary = Commentary(client)

    def create_game(self, opponents: Sequence[str] = ("greedy",), name: str = "model", preset: str = "standard") -> str:
        """Start a game in which you play first.

        Each opponent is a built-in bot (random, novice, greedy, expert or champion, from weakest to strongest), "open"
        for a public seat that anyone may take, or "@name" to invite a player. With no opponents it is a solo game.
        `name` is yours, if you are a guest. The preset "quick" gives a shorter game.
        """
        if not self._is_player and any(each.startswith("@") for each in opponents):
            raise ValueError('A guest cannot invite a player. Use "open", and let them join.')
        own = {"player": self._client.get_me().name} if self._is_player else {"name": name}
        visibility = "public" if "open" in opponents else None
        created = self._client.create_game([own, *map(_seat, opponents)], preset=preset, visibility=visibility)
        self._tokens[created.game.id] = created.seat_tokens[0]
        self._owner_tokens[created.game.id] = created.owner_token
        return self._shown(created.game.id, wait=False)

    def list_games(self) -> str:
        """List your unfinished games and invitations, and the public games that have an open seat."""
        if self._is_player:
            own = [game for each in ("active", "waiting") for game in self._client.list_my_games(status=each).games]
        else:
            own = []
            for game_id, token in list(self._tokens.items())[-20:]:
                with suppress(NotFound, Forbidden, Unauthorized):  # It was deleted, or the seat was freed.
                    own.append(self._client.get_game(game_id, token=token))
        lists = {"Yours": own, "Open": self._client.list_games(status="waiting").games}
        return "\n".join(
            f"{title}:" + ("".join(f"\n{_summary(game)}" for game in games if game.status != "finished") or " none")
            for title, games in lists.items()
        )

    def join_game(self, game_id: str, name: str = "model", invite_token: str | None = None) -> str:
        """Take an open seat, or accept an invitation. A game that is not public needs its invite token."""
        try:
            if self._is_player:
                self._client.join_game(game_id, invite_token=invite_token)
            else:
                self._tokens[game_id] = self._client.join_game(game_id, name, token=invite_token).token
        except (Unauthorized, Forbidden):
            if invite_token:
                raise
            raise ValueError("This game is not public. Give its `invite_token`.") from None
        return self._shown(game_id, wait=False)

    def read_game(self, game_id: str, wait: bool = True) -> str:
        """Show the position and your legal actions. With `wait`, it first waits up to 25 seconds for your turn."""
        return self._shown(game_id, wait)

    def play(self, game_id: str, actions: str) -> str:
        """Play one to three actions with commas between them, such as "take W11, 2 on W11 c3d3", or "resign".

        All are played or none. It then waits for your next turn, and shows the position and your legal actions.
        """
        if not self._is_player and game_id not in self._tokens:
            raise ValueError("You have no seat in this game. Call join_game first.")
        if actions.strip().lower() == "resign":
            if self._client.resign(game_id, token=self._tokens.get(game_id)).game.status == "waiting":
                return self._left(game_id)
        else:
            self._client.act(game_id, [actions], token=self._tokens.get(game_id))
        return self._shown(game_id, wait=True)

    def review_game(self, game_id: str) -> str:
        """Review a finished game: the points that each turn lost, the better turns, and the win chances."""
        token = self._tokens.get(game_id)
        self._client.request_analysis(game_id, token=token)
        review = self._client.get_analysis(game_id, wait=_WAIT_SECONDS, token=token)
        if review.status != "finished":
            return f"The review is {review.status}, with {len(review.turns)} turns done. Call review_game again."
        replay = read_record(self._client.get_record(game_id, token=token).to_dict())
        return "\n".join(review_lines(replay, cast(Review, review.to_dict())))

    def _left(self, game_id: str) -> str:
        """A table that the model opened goes with it."""
        self._tokens.pop(game_id, None)
        if owner_token := self._owner_tokens.pop(game_id, None):
            self._client.delete_game(game_id, token=owner_token)
        return "You have left the game before it started."

    def _shown(self, game_id: str, wait: bool) -> str:
        token, end = self._tokens.get(game_id), time.monotonic() + _WAIT_SECONDS * wait
        while True:
            game = self._client.get_game(game_id, include="you", token=token)
            seat = game.you.seats[0] if game.you and game.you.seats else None
            if game.undo_request and seat in game.undo_request.waiting_for:
                with suppress(NoUndoRequest):
                    self._client.decline_undo(game_id, token=token)
            if (
                game.status == "finished"
                or seat is None
                or seat in game.to_act
                or (left := end - time.monotonic()) <= 0
            ):
                break
            self._client.get_events(game_id, revision=game.revision, wait=left, token=token)
        news = self._commentary.news(game, seat, token)
        position = self._client.get_text(game_id, seat=seat, token=token)
        return "\n".join([f"Game {game_id}. {_standing(game, seat)}", *news, "", position])


def _seat(opponent: str) -> dict[str, object]:
    if opponent.startswith("@"):
        return {"player": opponent[1:]}
    if opponent != "open" and opponent not in BUILT_IN:
        raise ValueError(f'An opponent is "open", "@" with a player\'s name, or one of {", ".join(BUILT_IN)}.')
    return {"open": True} if opponent == "open" else {"bot": opponent}


def _summary(game: Game) -> str:
    seats = (f"open for {each.player or 'anyone'}" if each.open else str(each.name) for each in game.players)
    return printable(f"{game.id} ({game.status}): {', '.join(seats)}")


def _standing(game: Game, seat: int | None) -> str:
    if seat is None:
        return "You have no seat in it." + (" Call join_game to take one." if game.status == "waiting" else "")
    if game.status == "finished":
        return f"You had seat {seat}. The game is over."
    if seat not in game.to_act:
        return f"You have seat {seat}. It is not your turn, so call read_game to wait for it."
    left = seconds_left(game, seat)
    return f"You have seat {seat}. It is your turn{'' if left is None else f', with {left:.0f} seconds left'}."

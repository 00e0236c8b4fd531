"""What the other seats have played since a person or a language model last looked."""

from collections.abc import Iterator
from itertools import groupby

from projectl_sdk import Client
from projectl_sdk.models import Game

from ..engine import action_from_json
from ..engine.lowlevel import printable
from ..records.notation.terms import action_text

_MOST_EVENTS = 18


class Commentary:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._told: dict[str, int] = {}

    def news(self, game: Game, seat: int | None, token: str | None = None) -> Iterator[str]:
        after = max(self._told.get(game.id, 0), game.version - _MOST_EVENTS)
        self._told[game.id] = game.version
        if after >= game.version:
            return
        events = self._client.get_events(game.id, after=after, limit=game.version - after, token=token).events
        moves = [event for event in events if event.type == "action" and event.seat != seat]
        for mover, played in groupby(moves, lambda event: event.seat):
            texts = (action_text(None, mover, action_from_json(event.action.to_dict())) for event in played)
            yield printable(f"Seat {mover} ({game.players[mover].name}) played: {', '.join(texts)}")
        if any(event.type == "undone" for event in events):
            yield "Actions were taken back."

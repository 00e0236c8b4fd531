"""What a game in a backup means for one of its players, who was read at another moment."""

from collections.abc import Sequence
from typing import NamedTuple

from ...domain.events import Event
from ...domain.feed import FeedEvent, Membership, deliveries_for_commit
from ...domain.game import Game
from ..listings import entry_of
from ..outbox import Mark


class Place(NamedTuple):
    """All that a restored player gets of one game."""

    name: str
    """The player's, as the game has it."""
    entry: str
    lists: list[str]
    mark: Mark
    news: list[FeedEvent]
    """What the player's feed lacks."""


def place_in(game: Game, player_id: str, member: Membership, mark: Mark, log: Sequence[Event]) -> Place:
    """`log` may be empty if the mark is at the game's version."""
    if mark.version <= game.version:
        news = _news(game, player_id, member, log[mark.version :])
    else:
        # In formats 1 and 2 a player can be ahead. Its feed cannot be taken back, so it is called to the game again.
        news = [each for each in _news(game, player_id, member, log) if each["type"] in ("invited", "your_turn")]
    if news or mark.version > game.version:
        mark = mark._replace(version=game.version, at=game.progress.updated_at)
    return Place(str(game.seats[member.seat].player), entry_of(game), sorted(member.lists), mark, news)


def _news(game: Game, player_id: str, member: Membership, events: Sequence[Event]) -> list[FeedEvent]:
    """As if one commit had made all the events since the player came to its seat."""
    since_seated: list[Event] = []
    for event in events:
        since_seated.append(event)
        if (event["type"] == "left" or event["type"] == "declined") and event["seat"] == member.seat:
            since_seated.clear()
    deliveries = deliveries_for_commit(game, {player_id: member}, since_seated, {}) if since_seated else []
    return [event for delivery in deliveries if delivery["player"] == player_id for event in delivery["events"]]

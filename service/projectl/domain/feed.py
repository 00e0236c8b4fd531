"""What a change to a game means for its players: events for their feeds, and changes to their lists of games."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

from ..engine.lowlevel import starts_a_turn
from .events import Event
from .game import Game
from .offers import Departure
from .player import bot_id
from .rating import RatingChange

FeedEventType = Literal[
    "invited",
    "declined",
    "left",
    "started",
    "your_turn",
    "undo_requested",
    "finished",
    "rematch_offered",
    "voided",
    "deleted",
]

FEED_EVENT_MEANINGS: dict[FeedEventType, str] = {
    "invited": "A seat waits for the player to join or decline.",
    "declined": "An invitation to the game was declined.",
    "left": "The player's seat was given up or freed before the start.",
    "started": "The game has started.",
    "your_turn": "The player is to act.",
    "undo_requested": "An undo request waits for the player's answer.",
    "finished": "The game is over.",
    "rematch_offered": "Another seat has created the next game.",
    "voided": "The operator ruled that the game moves no rating, and what it did to the player's has been given back.",
    "deleted": "The game was deleted, or called off before its start.",
}


class FeedEvent(TypedDict):
    """Something that happened in one of the player's games. Fetch the Game for the rest."""

    type: FeedEventType
    # The feed adds this.
    version: NotRequired[Annotated[int, "Its place in the feed, from 1."]]
    at: Annotated[str, "When it happened. RFC 3339, in UTC."]
    game_id: Annotated[str, "The game."]
    seat: Annotated[int, "The player's own seat in it."]
    declined_by: NotRequired[Annotated[str, "On `deleted`: the name of whoever called the game off by declining."]]
    left_by: NotRequired[Annotated[str, "On `deleted`: the name of whoever called the game off by leaving."]]


class Membership(NamedTuple):
    """A player's seat in a game, and the names of the player's lists that hold the game."""

    seat: int
    lists: frozenset[str]


class Delivery(TypedDict):
    """All that one commit has for one player."""

    player: str
    events: list[FeedEvent]
    enter: list[str]
    leave: list[str]
    rating: list[Any] | None
    """The fields of a `RatingChange`."""
    no_show: NotRequired[bool]


def memberships(game: Game) -> dict[str, Membership]:
    """By the player's id. The lists are `all`, the status, `public`, `vs:ID`, `undo` and an invitation's `from:ID`."""
    found = {}
    for index, seat in enumerate(game.seats):
        if seat.player_id:
            rivals = (other.player_id or (other.bot and bot_id(other.bot)) for other in game.seats if other is not seat)
            lists = {"all", game.status, *(f"vs:{rival}" for rival in rivals if rival)}
            if seat.open:
                lists.add(f"from:{game.settings.inviter_id or game.settings.creator_id}")
            elif game.visibility == "public":
                lists.add("public")
            if game.is_asked_to_undo(index):
                lists.add("undo")
            found[seat.player_id] = Membership(index, frozenset(lists))
    return found


def deliveries_for_commit(
    game: Game, before: Mapping[str, Membership], events: Sequence[Event], ratings: Mapping[str, RatingChange]
) -> list[Delivery]:
    after, deliveries = memberships(game), []
    for player, (seat, _) in {**before, **after}.items():
        old, new = (each[player].lists if player in each else frozenset[str]() for each in (before, after))
        told = [_feed_event(kind, game, seat, game.progress.updated_at) for kind in _kinds(game, seat, events)]
        no_show = seat in game.progress.no_shows and _let_others_down(game, seat, events)
        if told or old != new or no_show:
            rating = list(ratings[player]) if player in ratings else None
            delivery = Delivery(player=player, events=told, enter=[*new - old], leave=[*old - new], rating=rating)
            deliveries.append(delivery | {"no_show": True} if no_show else delivery)
    return deliveries


def deliveries_for_deletion(game: Game, at: str) -> list[Delivery]:
    return [
        Delivery(player=player, events=[_feed_event("deleted", game, seat, at)], enter=[], leave=[*lists], rating=None)
        for player, (seat, lists) in memberships(game).items()
    ]


def deliveries_for_calling_off(before: Game, departure: Departure) -> list[Delivery]:
    """The game's log goes with it, so only the feed can say why it has ended."""
    event, at = departure.event, departure.event["at"]
    deliveries = deliveries_for_deletion(before, at)
    for delivery in deliveries:
        (deleted,) = delivery["events"]
        deleted["declined_by" if event["type"] == "declined" else "left_by"] = departure.name
        seat = deleted["seat"]
        delivery["events"][:0] = [_feed_event(kind, before, seat, at) for kind in _kinds(before, seat, [event])]
    return deliveries


def _let_others_down(game: Game, seat: int, events: Sequence[Event]) -> bool:
    """A league has its own way with an entry that does not show."""
    if game.settings.league or sum(not each.bot for each in game.seats) < 2:
        return False
    return any(event["type"] == "action" and "no_show" in event and event["seat"] == seat for event in events)


def _kinds(game: Game, seat: int, events: Sequence[Event]) -> Iterator[FeedEventType]:
    turn_changed = False
    for event in events:
        match event["type"]:
            case "created" if game.seats[seat].open:
                yield "invited"
            case "declined":
                yield "declined"
            case "left" if event["seat"] == seat:
                yield "left"
            case "started":
                turn_changed = True
                yield "started"
            case "action":
                turn_changed |= starts_a_turn(event["effects"])
            case "undone" | "redone":
                turn_changed = True
            case "undo_requested" if seat in event["waiting_for"]:
                yield "undo_requested"
            case "finished":
                yield "finished"
            case "voided":
                yield "voided"
            case "rematch_offered" if event["seat"] != seat:
                yield "rematch_offered"
    if turn_changed and game.status == "active" and seat in game.state.to_act:
        yield "your_turn"


def _feed_event(kind: FeedEventType, game: Game, seat: int, at: str) -> FeedEvent:
    return {"type": kind, "at": at, "game_id": game.id, "seat": seat}

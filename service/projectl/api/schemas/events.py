"""Events and their effects: a schema for each type. Clients skip the types that they don't know."""

from typing import Any

from marshmallow import fields

from .actions import PlayedAction
from .fields import ResponseSchema, count, flag, many, moment, nested, text
from .game import GameAnswer, LegalActions, Result
from .unions import OpenUnion

EFFECTS = OpenUnion("Effect", "One thing that followed from an action. Its fields depend on its type.")
EFFECTS.add(
    "dealt",
    "A card was turned up.",
    row=text("A key of the game's `rows`."),
    slot=count("Its place in that row."),
    puzzle=text("The card."),
)
EFFECTS.add("drawn", "The seat took the top card of a deck.", puzzle=text("The card."))
EFFECTS.add(
    "completed",
    "The seat completed a puzzle.",
    puzzle=text("The card."),
    reward=text("The piece received, if any.", allow_none=True),
)
EFFECTS.add(
    "opponent_moved",
    "The solo opponent had its turn.",
    puzzle=text("The card that it took, if any.", allow_none=True),
    locks=many(fields.Integer(), "Above each column of the grid."),
    supply=count("Locks in the opponent's hand."),
)
EFFECTS.add("end_triggered", "The end of the game is triggered.")
EFFECTS.add(
    "turn_started",
    "A turn began.",
    to_act=many(fields.Integer(), "The seats that may act now."),
    round=count("From 1."),
    phase=text("As in the Game."),
)
Effect = EFFECTS.schema()

_SEAT = count("Who did it.")
_PLY = count("The game's ply after it.")
_TO_PLY = count("Where the game would go back to.")
_VACATED: dict[str, fields.Field[Any]] = {
    "seat": count("The seat, which is open again."),
    "name": text("Who had it; null if it was only reserved.", allow_none=True),
    "bot": text("The built-in bot that had it.", allow_none=True),
}

EVENTS = OpenUnion(
    "Event",
    "One entry of a game's log. Its fields depend on its type.",
    version=count("Its place in the log, from 1."),
    at=moment("When it happened."),
    deadline=moment("On any event that changes the game's deadline.", required=False, allow_none=True),
    deal_known=flag("On `created`, and on an `undone` that sets it.", required=False),
)
EVENTS.add("created", "The game was created.")
EVENTS.add(
    "joined",
    "Someone took a seat.",
    seat=_SEAT,
    name=text("Plain text."),
    invited=flag("The seat was reserved for whoever took it.", required=False),
)
EVENTS.add("left", "A seat was given up or freed before the start.", **_VACATED)
EVENTS.add("declined", "An invitation was declined.", **_VACATED)
EVENTS.add(
    "started",
    "Every seat is taken, and play begins.",
    to_act=many(fields.Integer(), "The seats that act first. Logs of release 1.0 lack it.", required=False),
)
EVENTS.add(
    "action",
    "A seat acted, resigned or ran out of time.",
    seat=_SEAT,
    ply=_PLY,
    action=nested(PlayedAction),
    effects=many(Effect, "What followed, in order."),
    comment=text("From an imported record.", required=False),
)
EVENTS.add(
    "undo_requested",
    "A seat asks for an undo.",
    seat=_SEAT,
    to_ply=_TO_PLY,
    waiting_for=many(fields.Integer(), "The seats that must accept."),
)
EVENTS.add("undo_accepted", "A seat agreed to the undo.", seat=_SEAT, to_ply=_TO_PLY)
EVENTS.add("undo_declined", "The undo request was declined or withdrawn.", seat=_SEAT, to_ply=_TO_PLY)
EVENTS.add("undone", "Actions were taken back. Fetch the Game again.", seat=_SEAT, ply=_PLY)
EVENTS.add("redone", "The undone actions stand again. Fetch the Game again.", seat=_SEAT, ply=_PLY)
EVENTS.add("deadline_renewed", "The time that an outage took from a turn was given back.")
EVENTS.add("finished", "The game is over.", result=nested(Result))
EVENTS.add("rematch_offered", "A seat created the next game.", seat=_SEAT, game_id=text("The next game."))
EVENTS.add("unlinked", "A seat's player was deleted.", seat=count("The seat."))
EVENTS.add(
    "reset", "Never in the log. It tells a follower that it must read the state again, and go on from `version`."
)
EVENTS.add("deleted", "Never in the log. It ends the stream of a game that was deleted.")
Event = EVENTS.schema()


class LogPage(ResponseSchema):
    version = count("That of the newest event.")
    has_more = flag("More events follow these.")
    reset = flag(
        "Present if the log cannot go on from the client's last event, because a failover lost it or a feed no longer "
        "keeps it. Fetch the state again, and go on from `version`.",
        required=False,
    )


class EventPage(LogPage):
    events = many(Event, "In order, without gaps.")


class Acted(GameAnswer):
    events = many(Event, "What this request added to the log.")
    legal_actions = nested(LegalActions, required=False)

"""Events and their effects. Clients skip the types that they don't know."""

from marshmallow import fields

from .actions import PlayedAction
from .fields import ResponseSchema, count, flag, many, moment, nested, text
from .game import GameAnswer, LegalActions, Result


class Effect(ResponseSchema):
    """One thing that followed from an action. Its fields depend on its type."""

    type = text("`dealt`, `drawn`, `completed`, `opponent_moved`, `end_triggered` or `turn_started`.")
    row = text("dealt: a key of the game's `rows`.", required=False)
    slot = count("dealt.", required=False)
    puzzle = text("dealt, drawn, completed; opponent_moved, where null is no take.", required=False, allow_none=True)
    reward = text("completed: the piece received, if any.", required=False, allow_none=True)
    locks = many(fields.Integer(), "opponent_moved.", required=False)
    supply = count("opponent_moved.", required=False)
    to_act = many(fields.Integer(), "turn_started.", required=False)
    round = count("turn_started.", required=False)
    phase = text("turn_started.", required=False)


class Event(ResponseSchema):
    """One entry of a game's log. Its fields depend on its type."""

    version = count("Its place in the log, from 1.")
    type = text(
        "`created`, `joined`, `left`, `declined`, `started`, `action`, `undo_requested`, `undo_accepted`, "
        "`undo_declined`, `undone`, `redone`, `deadline_renewed`, `finished`, `rematch_offered` or `unlinked` "
        "(the seat's player was deleted). After `undone` and `redone`, fetch the Game again."
    )
    at = moment("When it happened.")
    seat = count("Who did it.", required=False)
    name = text(
        "joined; left and declined, where null is a seat that was only reserved.", required=False, allow_none=True
    )
    bot = text("left, declined: the built-in bot that had the seat.", required=False, allow_none=True)
    invited = flag("joined: the seat was reserved for whoever took it.", required=False)
    to_act = many(fields.Integer(), "started: the seats that act first.", required=False)
    game_id = text("rematch_offered: the next game.", required=False)
    comment = text("action: from an imported record.", required=False)
    ply = count("action, undone, redone: the game's ply after it.", required=False)
    action = nested(PlayedAction, required=False)
    effects = many(Effect, "action: what followed, in order.", required=False)
    to_ply = count("undo_requested, undo_accepted, undo_declined.", required=False)
    waiting_for = many(fields.Integer(), "undo_requested: the seats that must accept.", required=False)
    result = nested(Result, required=False)
    deadline = moment("On any event that changes the game's deadline.", required=False, allow_none=True)
    deal_known = flag("On `created`, and on an `undone` that sets it.", required=False)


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

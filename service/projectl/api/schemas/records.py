"""The record format. `projectl.records` reads and writes it; this is its published JSON Schema."""

from typing import Any

from marshmallow import RAISE, fields, validate

from ...engine import Result
from ...engine.lowlevel import MAX_PLAYERS, MODES
from ...records import FORMAT, FORMAT_VERSION, MAX_RECORD_ACTIONS
from .actions import Component
from .fields import Choice, Name, RequestSchema, StrictInt, Tags, about, constant, count, many, nested, text
from .responses import schema_of
from .rules import RuleChanges


class Deal(RequestSchema):
    """Cards in draw order. null stands for a card not otherwise listed. Solo stacks `white` on `black`."""

    white = many(fields.String(allow_none=True), "Puzzle ids.")
    black = many(fields.String(allow_none=True), "Puzzle ids.")


class RecordFile(RequestSchema):
    """A file of records. Send its bytes as `text/plain` to have the server find their encoding."""

    text = fields.String(required=True, metadata=about("JSON or the notation."))


class RecordSeat(RequestSchema):
    name = Name("null for a seat that was still open.", required=True, allow_none=True)
    bot = text("The bot that played it.", required=False, allow_none=True)


class RecordedMove(RequestSchema):
    seat = StrictInt("Who acted.", 0, MAX_PLAYERS - 1, required=True)
    action = Component("RecordedAction", required=True)
    comment = text("Any text.", required=False)


class RecordedResult(schema_of(Result)):  # type: ignore[misc]
    """As in a Game. On import each field is optional, and is checked if it is given."""

    class Meta:
        unknown = RAISE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = False


class Record(RequestSchema):
    """A whole game, which replays without a random generator. While it runs, unseen cards are null."""

    format = constant("Names the file.", FORMAT)
    format_version = StrictInt("Of this layout.", 1, FORMAT_VERSION, required=True)
    rules_version = count("The edition of the referee under which the game was played.")
    mode = Choice("By default it follows from the seats.", MODES, "ModeName", allow_none=True)
    difficulty = text("In solo.", required=False, allow_none=True)
    tags = Tags()
    rules = nested(RuleChanges, required=False)
    seats = many(RecordSeat, "By seat.", validate=validate.Length(1, MAX_PLAYERS))
    deal = nested(Deal)
    actions = many(RecordedMove, "The actions that stand.", validate=validate.Length(max=MAX_RECORD_ACTIONS))
    result = nested(RecordedResult, required=False, allow_none=True)

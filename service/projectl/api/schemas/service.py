"""The catalog, health and errors."""

from marshmallow import fields

from ...services.catalog import stated_limits
from ...settings import DEFAULT_RATE
from .fields import ResponseSchema, about, by_name, cell, cells, count, flag, many, nested, text
from .rules import Rules


class Shape(ResponseSchema):
    id = text("Its name in actions.")
    level = count("Its number of cells.")
    cells = cells("Its first orientation.")
    orientations = many(fields.List(cell()), "Every way to turn and flip it, moved to the top left.")


class Card(ResponseSchema):
    id = text("Its name in games and actions.")
    color = text("`white` or `black`.")
    points = count("For completing it.")
    reward = text("The shape that completing it earns.")
    grid = many(fields.String(), "Five rows, where `.` is the recess.")
    recess = cells("The cells to cover.")


class Mode(ResponseSchema):
    name = text("The value of `mode`.")
    description = text("For people.")
    min_seats = count("The fewest seats.")
    max_seats = count("The most seats.")
    difficulties = many(fields.String(), "The values of `difficulty`, the default first.")


class Option(ResponseSchema):
    """Enough to draw a field of a form."""

    name = text("Its key in `rules`.")
    title = text("A label.")
    description = text("For people.")
    type = text("`boolean`, `integer` or `choice`.")
    choices = many(fields.String(), "For a choice.")
    minimum = count("For an integer.", allow_none=True)
    maximum = count("For an integer.", allow_none=True)
    nullable = flag("It may be null.")
    default = fields.Raw(
        required=True, metadata=about("In the standard preset.", type=["boolean", "integer", "string", "null"])
    )


class BuiltInBot(ResponseSchema):
    name = text("The value of a seat's `bot`.")
    available = flag("False if it needs an optional package that the server lacks.")
    description = text("For people.")


Limits = type(
    "Limits",
    (ResponseSchema,),
    {
        "__doc__": "The most that the server takes of each. Those of one client are null where they are off.",
        **{
            name: fields.Integer(required=True, allow_none=stated_limits(None)[name] is None)
            for name in stated_limits(DEFAULT_RATE)
        },
    },
)


class Catalog(ResponseSchema):
    shapes = by_name(fields.Nested(Shape), "By name, from the smallest.")
    puzzles = many(Card, "Every card. B21 to B24 are second copies, for six players.")
    modes = many(Mode, "The ways to play.")
    presets = by_name(fields.Nested(Rules), "The options that each preset sets.")
    options = many(Option, "What `rules` takes.")
    bots = many(BuiltInBot, "From the weakest.")
    analysis = flag("The server offers reviews and hints.")
    limits = nested(Limits)


class Health(ResponseSchema):
    status = text("`ok`.")


class Problem(ResponseSchema):
    """An error, as RFC 9457 has it."""

    type = text("A URI for the code.")
    title = text("The code in words.")
    status = count("The HTTP status.")
    detail = text("A sentence that tells a person what to change.")
    code = text("Stable: branch on this. Later releases may add codes.")
    errors = by_name(fields.List(fields.String()), "Messages by field path, like `seats.0.name`.", required=False)
    action_index = count("Which action of a batch is at fault, from 0.", required=False)
    ply = count("Which action of a record is at fault, from 1.", required=False)

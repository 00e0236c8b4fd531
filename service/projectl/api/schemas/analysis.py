"""Reviews and hints."""

from marshmallow import fields

from ...domain import limits
from .actions import Component
from .fields import QueryInt, ResponseSchema, count, many, number, text
from .requests import WaitQuery


class ReviewQuery(WaitQuery):
    after = QueryInt(
        "Wait only until the review has more turns than this, to show progress. By default, until it has finished.",
        0,
        limits.REVIEW_ACTIONS,
    )


class Line(ResponseSchema):
    """One way to play the rest of a turn. It stops early at an action that turns up unseen cards."""

    actions = many(Component("Action"), "In order.")
    margin = number("The seat's expected final score, less the best rival's.")
    win_chance = number("From 0 to 1.")


class TurnReview(ResponseSchema):
    seat = count("Whose turn it was.")
    from_ply = count("The position before the turn.")
    to_ply = count("The position after it.")
    loss = number("The expected points lost against the best turn found. At least 0.")
    mark = text("`inaccuracy`, `mistake` or `blunder`.", allow_none=True)
    best = many(Component("Action"), "The best turn found. Empty if the seat only resigned or ran out of time.")
    win_chances = many(fields.Float(), "By seat, at `to_ply`.")


class SeatSummary(ResponseSchema):
    seat = count("From 0.")
    turns = count("How many of its turns were judged.")
    mean_loss = number("Over those turns.")
    inaccuracies = count("Turns with this mark.")
    mistakes = count("Turns with this mark.")
    blunders = count("Turns with this mark.")
    worst_turn = count("The index in `turns` of its greatest loss; null if it lost nothing.", allow_none=True)


class Review(ResponseSchema):
    status = text("`queued`, `running` or `finished`.")
    turns = many(TurnReview, "Those judged so far, in order.")
    seats = many(SeatSummary, "By seat, over those turns.")
    total_turns = count("How many turns the game has; null until a worker has begun.", allow_none=True)

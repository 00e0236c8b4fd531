"""What the server says of a tournament."""

from marshmallow import fields

from .fields import ResponseSchema, by_name, count, many, moment, nested, number, text
from .game import Game, LegalActions
from .rules import Rules


class ForfeitCause(ResponseSchema):
    cause = text("`timeout` or `resign`.")
    count = count("In how many games.")


class Standing(ResponseSchema):
    entrant = count("Its place in the request's `bots`.")
    name = text("Numbered if it was entered twice.")
    bot = text("The built-in bot; null for an outside one.", allow_none=True)
    games = count("Games counted so far.")
    wins = number("A shared win is split.")
    mean_score = number("Over those games.")
    rating = number("On the Elo scale, around 0.")
    rating_low = number("The 95% interval, computed over deals.")
    rating_high = number("The 95% interval, computed over deals.")
    forfeits = count("Games that it left before their end.")
    forfeit_causes = many(ForfeitCause, "Why.")


class Tournament(ResponseSchema):
    id = text("Unguessable: whoever has it may read the tournament.")
    status = text("`waiting`, `running`, `finished` or `cancelled`.")
    games = count("Games in all.")
    played = count("Games counted so far.")
    players = count("Seats in each game.")
    mode = text("Of each game.")
    difficulty = text("In solo.", allow_none=True)
    rules = nested(Rules)
    turn_seconds = count("The clock of outside bots.", allow_none=True)
    created_at = moment("When it was made.")
    tags = by_name(fields.String(), "As given at creation. Each of its games has them too.")
    standings = many(Standing, "Best first.")


class CreatedTournament(ResponseSchema):
    tournament = nested(Tournament)
    owner_token = text("Cancels the tournament.")
    entrant_tokens = many(fields.String(allow_none=True), "Indexed like `bots`; null for built-in ones.")


class PendingGame(ResponseSchema):
    game_id = text("A game in which the entrant is to act.")
    seat = count("Its seat there.")
    game = nested(Game, required=False)
    legal_actions = nested(LegalActions, required=False)


class Pending(ResponseSchema):
    pending = many(PendingGame, "The nearest deadline first.")
    status = text("The tournament's. Stop asking at `finished` or `cancelled`.")

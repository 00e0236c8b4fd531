"""A Game, and the answers that carry one."""

from marshmallow import fields

from .actions import Component, Placement
from .fields import ResponseSchema, by_name, cells, count, flag, many, moment, nested, text
from .rules import Rules


class PlacedPiece(ResponseSchema):
    piece = text("Its shape.")
    cells = cells("The cells that it covers.")


class Puzzle(ResponseSchema):
    id = text("The card, whose face is in the catalog.")
    placed = many(PlacedPiece, "In the order in which they were laid.")
    free = cells("The cells still to cover.")


class Player(ResponseSchema):
    seat = count("From 0.")
    name = text("Plain text; null while the seat is open.", allow_none=True)
    bot = text("The built-in bot that plays the seat.", allow_none=True)
    open = flag("The seat waits for someone to join.")
    reserved = flag("The seat is open to one person only: an invited player, or the same guest in a rematch.")
    player = text("The player who has the seat or is invited to it; null for a guest.", allow_none=True)
    out = text("`resign` or `timeout`, once the seat has left.", allow_none=True)
    actions_left = count("In this turn; 0 for a seat that is not to act.")
    master_used = flag("In this turn.")
    may_take_black = flag("False once the seat has had its one black puzzle of a last turn.")
    supply = by_name(fields.Integer(), "The count of each shape, leaving out those with none.")
    completed = many(fields.String(), "Completed puzzles, in order.")
    points = count("The sum of the completed puzzles.")
    touches = count("Pieces laid as Finishing Touches.")
    puzzles = many(Puzzle, "Unfinished puzzles.")


class Opponent(ResponseSchema):
    locks = many(fields.Integer(), "Above each column of the grid.")
    supply = count("Locks in the opponent's hand.")
    completed = many(fields.String(), "The puzzles that it has scored.")
    points = count("Their sum.")


class Markers(ResponseSchema):
    white = count("The seat that takes from the left rows.")
    black = count("The seat that takes from the right rows.")


class ScoreParts(ResponseSchema):
    completed = count("Points of completed puzzles.")
    unfinished = count("Points lost for unfinished puzzles.")
    touches = count("Points lost for Finishing Touches.")
    puzzles = count("The number of completed puzzles, which breaks a tie first.")
    pieces = count("The number of pieces in the supply, which breaks it next.")


class Result(ResponseSchema):
    reason = text("`deck_empty`, `round_limit` or `forfeit`.")
    scores = many(fields.Integer(), "By seat.")
    ranks = many(fields.Integer(), "By seat, from 1. Ties share a rank.")
    winners = many(fields.Integer(), "Seats. Empty in a lost solo game.")
    parts = many(ScoreParts, "By seat. A score is completed - unfinished - touches.")
    opponent_score = count("In solo.", allow_none=True)


class UndoRequest(ResponseSchema):
    seat = count("Who asks.")
    to_ply = count("Where the game would go back to.")
    waiting_for = many(fields.Integer(), "The seats that have yet to accept.")


class LegalActions(ResponseSchema):
    version = count("The game's version, for which all this holds.")
    seat = count("The seat asked about.")
    actions = many(Component("Action"), "Each can be posted as it is. Empty exactly when the seat cannot act.")
    master_available = flag("A Master can be built from `placements`.")
    placements = many(Placement, "Each piece that could be laid, for building a Master or Finishing Touches.")
    reward_options = by_name(fields.List(fields.String()), "Substitutes, for each puzzle whose reward is missing.")


class Game(ResponseSchema):
    """The same for every caller. It changes only with `version`."""

    id = text("Unguessable: whoever has it may read a game that is not private.")
    version = count("The number of events in the log. It only grows, and is the ETag.")
    revision = text(
        "The version, a dot, and the digits of its event's time. Unlike a version, it is never reused "
        "after a failover that loses writes. `If-Match` and `If-None-Match` take it too."
    )
    ply = count("The number of actions that stand. Undo lowers it.")
    status = text("`waiting`, `active` or `finished`.")
    visibility = text("`unlisted`, `public` or `private`.")
    undo = text("`off`, `consent` or `free`.")
    undo_request = nested(UndoRequest, allow_none=True)
    turn_seconds = count("The time for a turn.", allow_none=True)
    deadline = moment("When the seats in `to_act` time out.", allow_none=True)
    deal_known = flag("Someone may know cards to come.")
    rated = flag("It counts for the ratings.")
    hints = flag("Any seat may ask for a hint.")
    tags = by_name(fields.String(), "As given at creation.")
    rematch = text("The id of the next game, once a seat has asked for it.", allow_none=True)
    mode = text("`turns`, `solo` or `line_clear`.")
    difficulty = text("In solo.", allow_none=True)
    rules = nested(Rules)
    rules_version = count("The edition of the referee under which the game is played.")
    phase = text("`main`, `last_rounds`, `finishing_touches` or `over`.")
    round = count("From 1.")
    last_round = count("Known once the end is triggered.", allow_none=True)
    to_act = many(fields.Integer(), "The seats that may act now. Empty until the game starts.")
    rows = by_name(
        fields.List(fields.String(allow_none=True)),
        "Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; "
        "in solo only `grid`.",
    )
    decks = by_name(fields.Integer(), "Cards left in `white` and `black`, or in `solo`.")
    recycled = by_name(
        fields.List(fields.String()), "The cards known to lie at the bottom of each deck, in draw order."
    )
    reserve = by_name(fields.Integer(), "The count of each shape.")
    players = many(Player, "By seat.")
    result = nested(Result, allow_none=True)
    opponent = nested(Opponent, required=False)
    whites_on_top = count("Solo only: white cards left on top of the deck's black ones.", required=False)
    markers = nested(Markers, required=False)
    turns_left = count(
        "Line Clear only: turns after this one, once the end is triggered.", required=False, allow_none=True
    )
    created_at = moment("In listings only.", required=False)
    legal_actions = nested(LegalActions, required=False)


class GameAnswer(ResponseSchema):
    game = nested(Game)


class CreatedGame(GameAnswer):
    owner_token = text("Deletes the game, and acts for any seat that got a token here.")
    invite_token = text("Joins an open seat, and reads a private game.")
    watch_token = text("Reads a private game, and nothing more.")
    seat_tokens = many(fields.String(allow_none=True), "By seat; null for bots, players and open seats.")


class WatchToken(ResponseSchema):
    watch_token = text("Reads a private game, and nothing more.")


class Joined(GameAnswer):
    seat = count("The seat taken.")
    token = text("Its token.")


class GameList(ResponseSchema):
    games = many(Game, "Newest first.")
    next_cursor = text("Gives the next page; null on the last.", allow_none=True)

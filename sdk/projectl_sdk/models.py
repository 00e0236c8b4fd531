# Generated from openapi/openapi.json by sdk/generate.py. Do not edit.
"""The API's objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from ._model import ABSENT, Model


class Take(Model, kw_only=True, tag_field="type", tag="take"):
    type: ClassVar[str] = "take"
    puzzle: str
    """A face-up puzzle."""


class TakeBlind(Model, kw_only=True, tag_field="type", tag="take_blind"):
    type: ClassVar[str] = "take_blind"
    color: str | None = None
    """The deck. Solo has one, and names none."""


class Recycle(Model, kw_only=True, tag_field="type", tag="recycle"):
    type: ClassVar[str] = "recycle"
    color: str
    """The row."""
    order: list[str] | None = None
    """The row's puzzles, the first to be drawn first."""


class Upgrade(Model, kw_only=True, tag_field="type", tag="upgrade"):
    type: ClassVar[str] = "upgrade"
    take: str
    """The piece received."""
    give: str | None = None
    """The piece returned, if any."""


class Place(Model, kw_only=True, tag_field="type", tag="place"):
    type: ClassVar[str] = "place"
    puzzle: str
    """One of the seat's unfinished puzzles."""
    piece: str
    """The shape to lay."""
    cells: list[list[int]]
    """The cells that it covers, in any order. Each is [row, column], from the top left."""
    rewards: dict[str, str] | None = None
    """For each puzzle that this completes, a substitute for a reward that the reserve lacks."""


class Placement(Model, kw_only=True):
    puzzle: str
    """One of the seat's unfinished puzzles."""
    piece: str
    """The shape to lay."""
    cells: list[list[int]]
    """The cells that it covers, in any order. Each is [row, column], from the top left."""


class Master(Model, kw_only=True, tag_field="type", tag="master"):
    type: ClassVar[str] = "master"
    placements: list[Placement]
    """At most one for each unfinished puzzle."""
    rewards: dict[str, str] | None = None
    """For each puzzle that this completes, a substitute for a reward that the reserve lacks."""


class Pass(Model, kw_only=True, tag_field="type", tag="pass"):
    type: ClassVar[str] = "pass"


class Finish(Model, kw_only=True, tag_field="type", tag="finish"):
    type: ClassVar[str] = "finish"
    placements: list[Placement] | None = None
    """The Finishing Touches, at one point each."""


class Resign(Model, kw_only=True, tag_field="type", tag="resign"):
    type: ClassVar[str] = "resign"


class Timeout(Model, kw_only=True, tag_field="type", tag="timeout"):
    type: ClassVar[str] = "timeout"


class Bank(Model, kw_only=True):
    """A seat's time. While it runs, the bank holds `time_left` less the time that has passed since `running_since`."""

    time_left: float
    """The seconds in the bank when it last started or stopped."""
    running_since: str | None
    """Null while it stands. An outage moves it on. RFC 3339, in UTC."""
    deadline: str | None
    """When the seat times out; null unless it is to act."""
    turns: int
    """How many increments the bank has had."""
    first_turn: bool
    """The seat's next or present turn is its first, with an allowance in place of the bank."""


class PlayedAction(Model, kw_only=True):
    """An action in the log: any that can be posted, `resign` or `timeout`. Its fields depend on its type."""

    type: str
    """Later releases may add types."""
    puzzle: str | None = None
    """In `take`, `place`."""
    color: str | None = None
    """In `take_blind`, `recycle`."""
    order: list[str] | None = None
    """In `recycle`."""
    take: str | None = None
    """In `upgrade`."""
    give: str | None = None
    """In `upgrade`."""
    piece: str | None = None
    """In `place`."""
    cells: list[list[int]] | None = None
    """In `place`."""
    rewards: dict[str, str] | None = None
    """In `place`, `master`."""
    placements: list[Placement] | None = None
    """In `master`, `finish`."""

    def __post_init__(self) -> None:
        if self.__class__ is PlayedAction:
            self.__class__ = _PLAYED_ACTION_CLASSES.get(self.type, UnknownPlayedAction)


class Effect(Model, kw_only=True):
    """One thing that followed from an action. Its fields depend on its type."""

    type: str
    """Later releases may add types."""
    row: str | None = None
    """In `dealt`."""
    slot: int | None = None
    """In `dealt`."""
    puzzle: str | UnsetType | None = UNSET
    """In `dealt`, `drawn`, `completed`, `opponent_moved`."""
    reward: str | UnsetType | None = UNSET
    """In `completed`."""
    locks: list[int] | None = None
    """In `opponent_moved`."""
    supply: int | None = None
    """In `opponent_moved`."""
    to_act: list[int] | None = None
    """In `turn_started`."""
    round: int | None = None
    """In `turn_started`."""
    phase: str | None = None
    """In `turn_started`."""

    def __post_init__(self) -> None:
        if self.__class__ is Effect:
            self.__class__ = _EFFECT_CLASSES.get(self.type, UnknownEffect)


class ScoreParts(Model, kw_only=True):
    completed: int
    """Points of completed puzzles."""
    unfinished: int
    """Points lost for unfinished puzzles."""
    touches: int
    """Points lost for Finishing Touches."""
    puzzles: int
    """The number of completed puzzles, which breaks a tie first."""
    pieces: int
    """The number of pieces in the supply, which breaks it next."""


class Result(Model, kw_only=True):
    """How a game ended."""

    reason: str
    """`deck_empty`, `round_limit` or `forfeit`."""
    scores: list[int]
    """By seat."""
    ranks: list[int]
    """By seat, from 1. Ties share a rank."""
    winners: list[int]
    """Seats. Empty in a lost solo game."""
    parts: list[ScoreParts]
    """By seat. A score is completed - unfinished - touches."""
    opponent_score: int | None
    """In solo."""


class OutsideBot(Model, kw_only=True):
    """A bot that plays through the API, with a token of its own."""

    name: str
    """Shown in the standings."""


Action: TypeAlias = Take | TakeBlind | Recycle | Upgrade | Place | Master | Pass | Finish
RecordedAction: TypeAlias = Take | TakeBlind | Recycle | Upgrade | Place | Master | Pass | Finish | Resign | Timeout


class SeatChoice(Model, kw_only=True):
    """A person or an outside program (`name`), a built-in `bot`, a `player`, or a seat left `open`."""

    name: str | UnsetType | None = UNSET
    """Shown to everyone."""
    bot: str | UnsetType | None = UNSET
    """A built-in bot."""
    open: bool | None = None
    """The game waits until someone joins."""
    player: str | UnsetType | None = UNSET
    """A player's name. It needs a player's token, and invites anyone but the caller."""


class RuleChanges(Model, kw_only=True):
    pieces_per_shape: int | None = None
    """How many pieces of each shape the game has: at least one for each player."""
    recycle: bool | None = None
    """A player may put a row under its deck and deal it anew. Never in solo."""
    blind_take: bool | None = None
    """A player may take the top puzzle of a deck unseen."""
    may_pass: bool | None = None
    """A player may pass an action even when another one is legal."""
    upgrade: str | None = None
    """What a returned piece buys. any_lower: any level up to one higher. adjacent: one lower, the same or one
    higher. same_or_next: the same or one higher. next: one higher."""
    refill: str | None = None
    """When an empty slot gets a new puzzle: at once, after the turn or after the round."""
    final_round: bool | None = None
    """One more round follows the round that triggers the end."""
    black_limit: bool | None = None
    """Once the end is triggered, a player takes at most one black puzzle a turn."""
    finishing_touches: str | None = None
    """Where the pieces for Finishing Touches come from; none skips them."""
    unfinished_penalty: bool | None = None
    """An unfinished puzzle costs its points at the end."""
    black_cards: int | UnsetType | None = UNSET
    """How many black puzzles are in the game: from 5 (7 in Line Clear, 1 in solo) to 20 (24 with six players). null
    goes by the number of players."""
    max_rounds: int | None = None
    """After this many rounds play moves to Finishing Touches."""


class Clock(Model, kw_only=True):
    """A bank of time for each seat. It runs while the seat is to act, and grows after each of its turns."""

    initial_seconds: int
    """What a bank holds at the start."""
    increment_seconds: int | None = None
    """What each turn adds to it; 0 by default."""


class Deal(Model, kw_only=True):
    """Cards in draw order. null stands for a card not otherwise listed. Solo stacks `white` on `black`."""

    white: list[str | None]
    """Puzzle ids."""
    black: list[str | None]
    """Puzzle ids."""


class Opponent(Model, kw_only=True):
    locks: list[int]
    """Above each column of the grid."""
    supply: int
    """Locks in the opponent's hand."""
    completed: list[str]
    """The puzzles that it has scored."""
    points: int
    """Their sum."""


class Markers(Model, kw_only=True):
    white: int
    """The seat that takes from the left rows."""
    black: int
    """The seat that takes from the right rows."""


class Rules(Model, kw_only=True):
    pieces_per_shape: int
    """How many pieces of each shape the game has: at least one for each player."""
    recycle: bool
    """A player may put a row under its deck and deal it anew. Never in solo."""
    blind_take: bool
    """A player may take the top puzzle of a deck unseen."""
    may_pass: bool
    """A player may pass an action even when another one is legal."""
    upgrade: str
    """What a returned piece buys. any_lower: any level up to one higher. adjacent: one lower, the same or one
    higher. same_or_next: the same or one higher. next: one higher."""
    refill: str
    """When an empty slot gets a new puzzle: at once, after the turn or after the round."""
    final_round: bool
    """One more round follows the round that triggers the end."""
    black_limit: bool
    """Once the end is triggered, a player takes at most one black puzzle a turn."""
    finishing_touches: str
    """Where the pieces for Finishing Touches come from; none skips them."""
    unfinished_penalty: bool
    """An unfinished puzzle costs its points at the end."""
    black_cards: int | None
    """How many black puzzles are in the game: from 5 (7 in Line Clear, 1 in solo) to 20 (24 with six players). null
    goes by the number of players."""
    max_rounds: int
    """After this many rounds play moves to Finishing Touches."""


class LegalActions(Model, kw_only=True):
    seat: int
    """The seat asked about."""
    actions: list[Action]
    """Each can be posted as it is. Empty exactly when the seat cannot act."""
    master_available: bool
    """A Master can be built from `placements`."""
    placements: list[Placement]
    """Each piece that could be laid, for building a Master or Finishing Touches."""
    reward_options: dict[str, list[str]]
    """Substitutes, for each puzzle whose reward is missing."""
    best_finish: Finish | None = ABSENT
    """During the seat's Finishing Touches, the `finish` that scores most. Otherwise null."""
    version: int
    """The game's version, for which all this holds."""


class You(Model, kw_only=True):
    """What the request's token may do in this game."""

    seats: list[int]
    """The seats that it acts for. The owner token may have several."""
    owner: bool
    """It has the owner's rights."""


class UndoRequest(Model, kw_only=True):
    seat: int
    """Who asks."""
    to_ply: int
    """Where the game would go back to."""
    waiting_for: list[int]
    """The seats that have yet to accept."""


class PlacedPiece(Model, kw_only=True):
    piece: str
    """Its shape."""
    cells: list[list[int]]
    """The cells that it covers. Each is [row, column], from the top left."""


class Puzzle(Model, kw_only=True):
    id: str
    """The card, whose face is in the catalog."""
    placed: list[PlacedPiece]
    """In the order in which they were laid."""
    free: list[list[int]]
    """The cells still to cover. Each is [row, column], from the top left."""


class Player(Model, kw_only=True):
    seat: int
    """From 0."""
    out: str | None
    """`resign` or `timeout`, once the seat has left."""
    actions_left: int
    """In this turn; 0 for a seat that is not to act."""
    master_used: bool
    """In this turn."""
    may_take_black: bool
    """False once the seat has had its one black puzzle of a last turn."""
    supply: dict[str, int]
    """The count of each shape, leaving out those with none."""
    completed: list[str]
    """Completed puzzles, in order."""
    points: int
    """The sum of the completed puzzles."""
    touches: int
    """Pieces laid as Finishing Touches."""
    puzzles: list[Puzzle]
    """Unfinished puzzles."""
    name: str | None
    """Plain text; null while the seat is open."""
    bot: str | None
    """The built-in bot that plays the seat."""
    open: bool
    """The seat waits for someone to join."""
    reserved: bool = ABSENT
    """The seat is open to one person only: an invited player, or the same guest in a rematch."""
    player: str | None = ABSENT
    """The player who has the seat or is invited to it; null for a guest."""
    time_left: float | None = ABSENT
    """The seconds in its bank when its clock last started or stopped. Null without `clock`, and for a built-in
    bot."""
    bank: Bank | None = None


class Game(Model, kw_only=True):
    """The same for every caller, but for what `include` adds. It changes only with `version`."""

    mode: str
    """`turns`, `solo` or `line_clear`."""
    difficulty: str | None
    """In solo."""
    rules: Rules
    rules_version: int
    """The edition of the referee under which the game is played."""
    phase: str
    """`main`, `last_rounds`, `finishing_touches` or `over`."""
    round: int
    """From 1."""
    last_round: int | None
    """Known once the end is triggered."""
    to_act: list[int]
    """The seats that may act now. Empty until the game starts."""
    rows: dict[str, list[str | None]]
    """Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; in solo
    only `grid`."""
    decks: dict[str, int]
    """Cards left in `white` and `black`, or in `solo`."""
    recycled: dict[str, list[str]]
    """The cards known to lie at the bottom of each deck, in draw order."""
    reserve: dict[str, int]
    """The count of each shape."""
    result: Result | None
    id: str
    """Unguessable: whoever has it may read a game that is not private."""
    version: int
    """The number of events in the log. It only grows, and is the ETag."""
    revision: str = ABSENT
    """The version, a dot, and the digits of its event's time. Unlike a version, it is never reused after a failover
    that loses writes. `If-Match` and `If-None-Match` take it too."""
    ply: int
    """The number of actions that stand. Undo lowers it."""
    status: str
    """`waiting`, `active` or `finished`."""
    visibility: str
    """`unlisted`, `public` or `private`."""
    undo: str
    """`off`, `consent` or `free`."""
    undo_request: UndoRequest | None
    turn_seconds: int | None
    """The time for a turn."""
    clock: Clock | None = ABSENT
    deadline: str | None
    """The earliest moment at which a seat in `to_act` times out. RFC 3339, in UTC."""
    expires_at: str | None = ABSENT
    """When it is deleted, if it is still waiting then. RFC 3339, in UTC."""
    deal_known: bool
    """Someone may know cards to come."""
    rated: bool = ABSENT
    """It counts for the ratings."""
    unrated_because: str | None = ABSENT
    """Why a rated or league game moves no rating: `no_show` (a seat went out before it had finished a turn),
    `stand_in` (a simpler bot played a turn) or `voided` (by the operator)."""
    challenge: bool = ABSENT
    """It is deleted if someone declines or leaves before the start."""
    league: str | None = ABSENT
    """The id of the league that started it."""
    hints: bool = ABSENT
    """Any seat may ask for a hint."""
    tags: dict[str, str] = ABSENT
    """As given at creation."""
    rematch: str | None = ABSENT
    """The id of the next game, once a seat has asked for it."""
    players: list[Player]
    """By seat."""
    created_at: str = ABSENT
    """When it was created. RFC 3339, in UTC."""
    opponent: Opponent | None = None
    whites_on_top: int | None = None
    """Solo only: white cards left on top of the deck's black ones."""
    markers: Markers | None = None
    turns_left: int | UnsetType | None = UNSET
    """Line Clear only: turns after this one, once the end is triggered."""
    legal_actions: LegalActions | None = None
    you: You | None = None


class CreatedGame(Model, kw_only=True):
    game: Game
    watch_token: str = ABSENT
    """Reads a private game, and nothing more."""
    owner_token: str
    """Deletes the game, and acts for any seat that got a token here."""
    invite_token: str
    """Joins an open seat, and reads a private game."""
    seat_tokens: list[str | None]
    """By seat; null for bots, players and open seats."""


class Problem(Model, kw_only=True):
    """An error, as RFC 9457 has it."""

    type: str
    """A URI for the code."""
    title: str
    """The code in words."""
    status: int
    """The HTTP status."""
    detail: str
    """A sentence that tells a person what to change."""
    code: str
    """Stable: branch on this. Later releases may add codes."""
    errors: dict[str, list[str]] | None = None
    """Messages by field path, like `seats.0.name`."""
    action_index: int | None = None
    """Which action of a batch is at fault, from 0."""
    ply: int | None = None
    """Which action of a record is at fault, from 1."""


class GameList(Model, kw_only=True):
    games: list[Game]
    """Newest first."""
    next_cursor: str | None
    """Gives the next page; null on the last."""


class WatchToken(Model, kw_only=True):
    watch_token: str
    """Reads a private game, and nothing more."""


class Joined(Model, kw_only=True):
    game: Game
    seat: int
    """The seat taken."""
    token: str
    """Its token."""


class Event(Model, kw_only=True):
    """One entry of a game's log. Its fields depend on its type."""

    type: str
    """Later releases may add types."""
    version: int
    """Its place in the log, from 1."""
    at: str
    """When it happened. RFC 3339, in UTC."""
    deadline: str | UnsetType | None = UNSET
    """On any event that changes the game's deadline. RFC 3339, in UTC."""
    banks: list[Bank | None] | None = None
    """On any event that changes a bank: all of them, by seat. A bot has none."""
    deal_known: bool | None = None
    """On `created`, and on an `undone` that sets it."""
    seat: int | None = None
    """In `joined`, `left`, `declined`, `action`, `undo_requested`, `undo_accepted`, `undo_declined`, `undone`,
    `redone`, `rematch_offered`, `unlinked`, `renamed`."""
    name: str | UnsetType | None = UNSET
    """In `joined`, `left`, `declined`, `renamed`."""
    invited: bool | None = None
    """In `joined`."""
    bot: str | UnsetType | None = UNSET
    """In `left`, `declined`."""
    to_act: list[int] | None = None
    """In `started`."""
    ply: int | None = None
    """In `action`, `undone`, `redone`."""
    action: AnyPlayedAction | None = None
    """In `action`."""
    effects: list[AnyEffect] | None = None
    """In `action`."""
    comment: str | None = None
    """In `action`."""
    no_show: bool | None = None
    """In `action`."""
    stand_in: bool | None = None
    """In `action`."""
    to_ply: int | None = None
    """In `undo_requested`, `undo_accepted`, `undo_declined`."""
    waiting_for: list[int] | None = None
    """In `undo_requested`."""
    result: Result | None = None
    """In `finished`."""
    game_id: str | None = None
    """In `rematch_offered`."""

    def __post_init__(self) -> None:
        if self.__class__ is Event:
            self.__class__ = _EVENT_CLASSES.get(self.type, UnknownEvent)


class Acted(Model, kw_only=True):
    game: Game
    events: list[AnyEvent]
    """What this request added to the log."""
    legal_actions: LegalActions | None = None
    you: You | None = None
    deleted: bool | None = None
    """Declining or leaving has called the game off. `game` is its last state."""


class EventPage(Model, kw_only=True):
    version: int
    """That of the newest event."""
    has_more: bool
    """More events follow these."""
    events: list[AnyEvent]
    """In order, without gaps."""
    reset: bool | None = None
    """Present if the log cannot go on from the client's last event, because a failover lost it or a feed no longer
    keeps it. Fetch the state again, and go on from `version`."""


class GameAnswer(Model, kw_only=True):
    game: Game


class RecordSeat(Model, kw_only=True):
    name: str | None
    """null for a seat that was still open."""
    bot: str | UnsetType | None = UNSET
    """The bot that played it."""


class RecordedMove(Model, kw_only=True):
    seat: int
    """Who acted."""
    action: RecordedAction
    comment: str | None = None
    """Any text."""


class RecordedResult(Model, kw_only=True):
    """As in a Game. On import each field is optional, and is checked if it is given."""

    reason: str | None = None
    """`deck_empty`, `round_limit` or `forfeit`."""
    scores: list[int] | None = None
    """By seat."""
    ranks: list[int] | None = None
    """By seat, from 1. Ties share a rank."""
    winners: list[int] | None = None
    """Seats. Empty in a lost solo game."""
    parts: list[ScoreParts] | None = None
    """By seat. A score is completed - unfinished - touches."""
    opponent_score: int | UnsetType | None = UNSET
    """In solo."""


class Record(Model, kw_only=True):
    """A whole game, which replays without a random generator. While it runs, unseen cards are null."""

    format: str
    """Names the file."""
    format_version: int
    """Of this layout."""
    rules_version: int
    """The edition of the referee under which the game was played."""
    seats: list[RecordSeat]
    """By seat."""
    deal: Deal
    actions: list[RecordedMove]
    """The actions that stand."""
    mode: str | UnsetType | None = UNSET
    """By default it follows from the seats."""
    difficulty: str | UnsetType | None = UNSET
    """In solo."""
    tags: dict[str, str] | None = None
    """Up to 32 pairs of short strings, such as an event's name or a date."""
    rules: RuleChanges | None = None
    result: RecordedResult | UnsetType | None = UNSET


class ListedRecord(Model, kw_only=True):
    """One record of a file. It has not been checked."""

    line: int
    """Its first line in the file. Give this as `first_line` when you import it."""
    text: str
    """The record, as JSON or in the notation."""
    seats: list[str | None]
    """The names, or none if they cannot be read."""
    result: str | None
    """The scores as the record gives them."""


class RecordList(Model, kw_only=True):
    records: list[ListedRecord]
    """In the file's order."""
    next_line: int | None
    """Where the next record begins, if the file has more than were listed."""


class Better(Model, kw_only=True):
    """The better way to go on at the turn's costliest decision."""

    from_ply: int
    """The position of that decision. The actions name only cards that had been seen there."""
    actions: list[Action]
    """In order. They stop early at one that turns up unseen cards."""
    cause: str
    """What it gains most plainly: `penalty`, `completion`, `puzzle`, `placement`, `pieces`, `ending`, `touches` or
    `position`."""


class TurnReview(Model, kw_only=True):
    """In a review that a release before 1.2 stored, the fields from `win_loss` on are null."""

    seat: int
    """Whose turn it was."""
    from_ply: int
    """The position before the turn."""
    to_ply: int
    """The position after it."""
    loss: float
    """The expected points lost against the best turn found, less `unpunished`. At least 0."""
    mark: str | None
    """`inaccuracy`, `mistake` or `blunder`, by the worse of `loss` and `win_loss`."""
    best: list[Action]
    """The best turn found, as far as it names only cards that had been seen at `from_ply`. Empty if the seat only
    resigned or ran out of time."""
    win_chances: list[float]
    """By seat, at `to_ply`."""
    win_loss: float | None = ABSENT
    """The win chance lost against the best turn found, from 0 to 1."""
    unpunished: float | None = ABSENT
    """The further points that it would have lost, had a rival not passed over the same puzzle."""
    luck: float | None = ABSENT
    """The points by which the cards that it turned up were better for its seat than their average."""
    luck_by_seat: list[float] | None = ABSENT
    """What those cards gave each seat."""
    better: Better | None = ABSENT
    reason: str | None = ABSENT
    """One sentence on what the better turn gains. Null if none was found."""


class SeatSummary(Model, kw_only=True):
    seat: int
    """From 0."""
    turns: int
    """How many of its turns were judged."""
    mean_loss: float
    """Over those turns."""
    inaccuracies: int
    """Turns with this mark."""
    mistakes: int
    """Turns with this mark."""
    blunders: int
    """Turns with this mark."""
    worst_turn: int | None
    """The index in `turns` of its worst turn, by points or win chance; null if it lost nothing."""
    luck: float | None = ABSENT
    """What all the turned-up cards gave it, in points. Null in a review from before 1.2."""


class Review(Model, kw_only=True):
    status: str
    """`queued`, `running`, `finished` or `failed`."""
    turns: list[TurnReview]
    """Those judged so far, in order."""
    seats: list[SeatSummary]
    """By seat, over those turns."""
    total_turns: int | None
    """How many turns the game has; null until a worker has begun."""


class ExploredStep(Model, kw_only=True):
    seat: int
    """Who acted."""
    action: AnyPlayedAction
    effects: list[AnyEffect]
    """What followed from it."""


class ViewPlayer(Model, kw_only=True):
    seat: int
    """From 0."""
    out: str | None
    """`resign` or `timeout`, once the seat has left."""
    actions_left: int
    """In this turn; 0 for a seat that is not to act."""
    master_used: bool
    """In this turn."""
    may_take_black: bool
    """False once the seat has had its one black puzzle of a last turn."""
    supply: dict[str, int]
    """The count of each shape, leaving out those with none."""
    completed: list[str]
    """Completed puzzles, in order."""
    points: int
    """The sum of the completed puzzles."""
    touches: int
    """Pieces laid as Finishing Touches."""
    puzzles: list[Puzzle]
    """Unfinished puzzles."""


class View(Model, kw_only=True):
    """A position as JSON, without the unseen cards. Every seat gets the same one."""

    mode: str
    """`turns`, `solo` or `line_clear`."""
    difficulty: str | None
    """In solo."""
    rules: Rules
    rules_version: int
    """The edition of the referee under which the game is played."""
    phase: str
    """`main`, `last_rounds`, `finishing_touches` or `over`."""
    round: int
    """From 1."""
    last_round: int | None
    """Known once the end is triggered."""
    to_act: list[int]
    """The seats that may act now. Empty until the game starts."""
    rows: dict[str, list[str | None]]
    """Face-up puzzles by slot: `white` and `black`; in Line Clear also `white_right` and `black_right`; in solo
    only `grid`."""
    decks: dict[str, int]
    """Cards left in `white` and `black`, or in `solo`."""
    recycled: dict[str, list[str]]
    """The cards known to lie at the bottom of each deck, in draw order."""
    reserve: dict[str, int]
    """The count of each shape."""
    result: Result | None
    players: list[ViewPlayer]
    opponent: Opponent | None = None
    whites_on_top: int | None = None
    """Solo only: white cards left on top of the deck's black ones."""
    markers: Markers | None = None
    turns_left: int | UnsetType | None = UNSET
    """Line Clear only: turns after this one, once the end is triggered."""


class ViewLegalActions(Model, kw_only=True):
    seat: int
    """The seat asked about."""
    actions: list[Action]
    """Each can be posted as it is. Empty exactly when the seat cannot act."""
    master_available: bool
    """A Master can be built from `placements`."""
    placements: list[Placement]
    """Each piece that could be laid, for building a Master or Finishing Touches."""
    reward_options: dict[str, list[str]]
    """Substitutes, for each puzzle whose reward is missing."""
    best_finish: Finish | None
    """During the seat's Finishing Touches, the `finish` that scores most. Otherwise null."""


class Line(Model, kw_only=True):
    """One way to play the rest of a turn. It stops early at an action that turns up unseen cards."""

    actions: list[Action]
    """In order."""
    margin: float
    """The seat's expected final score, less the best rival's."""
    win_chance: float
    """From 0 to 1."""


class Verdict(Model, kw_only=True):
    """What a review would say of a line's first turn, as far as it goes."""

    loss: float
    """The expected points lost against the best turn found."""
    win_loss: float
    """The win chance lost, from 0 to 1."""
    mark: str | None
    """`inaccuracy`, `mistake` or `blunder`."""


class Explored(Model, kw_only=True):
    """The end of a line that was tried."""

    steps: list[ExploredStep]
    """The line as it was played."""
    view: View
    legal_actions: ViewLegalActions
    lines: list[Line]
    """The best ways to go on, best first. Empty unless the seat is to act."""
    win_chances: list[float] | None
    """By seat. Null if the search was left out."""
    verdict: Verdict | None = ABSENT
    """Null without `judge`, and for a line without actions."""


class PlayerProfile(Model, kw_only=True):
    """A player or a built-in bot. (`Player` is a seat of a Game.)"""

    id: str
    """It never changes. A deleted player's name can be taken again, but not its id."""
    name: str
    """Plain text."""
    bot: bool
    """The player is a program."""
    built_in: bool
    """The server plays it, and its rating is fixed."""
    online: bool
    """The player is reading its feed or waiting for a seek, or was within the last half minute."""
    created_at: str
    """When it was created. RFC 3339, in UTC."""
    rating: float
    """On the Elo scale. A new player has 1500."""
    rating_deviation: float
    """How uncertain the rating is, as a standard deviation."""
    rated_games: int
    """How many the player has finished."""
    provisional: bool = ABSENT
    """The rating does not yet rest on enough games against enough different opponents."""
    banned: bool = ABSENT
    """The operator has banned the player."""
    playing: bool | None = None
    """With `include=playing`: the player is online, and in the middle of a game that is not slow."""


class CreatedPlayer(Model, kw_only=True):
    player: PlayerProfile
    token: str
    """Acts for the player in every game."""


class Leaderboard(Model, kw_only=True):
    players: list[PlayerProfile]
    """Best first."""
    next_cursor: str | None
    """Gives the next page; null on the last."""


class BotList(Model, kw_only=True):
    players: list[PlayerProfile]
    """Best first."""


class Token(Model, kw_only=True):
    id: str
    """For revoking it."""
    name: str | None
    """Which device or program it is for. An app chooses its own, so trust only `app`."""
    created_at: str
    """When it was created. RFC 3339, in UTC."""
    created_by: str | None = ABSENT
    """The id of the token that created it. Revoking that one revokes this one too."""
    scopes: list[str] = ABSENT
    """Any of `read`, `play` and `account`."""
    app: str | None = ABSENT
    """For an app's token, and any that it has made: the app's host, or its own scheme."""
    expires_at: str | None = ABSENT
    """When it ends by itself. RFC 3339, in UTC."""
    last_used_at: str | None = ABSENT
    """When it or a token that it obtained was last used, to about a minute."""
    current: bool = ABSENT
    """It is the token that this request was sent with."""


class TokenList(Model, kw_only=True):
    tokens: list[Token]
    """Oldest first."""


class CreatedToken(Model, kw_only=True):
    id: str
    """For revoking it."""
    name: str | None
    """Which device or program it is for. An app chooses its own, so trust only `app`."""
    created_at: str
    """When it was created. RFC 3339, in UTC."""
    created_by: str | None = ABSENT
    """The id of the token that created it. Revoking that one revokes this one too."""
    scopes: list[str] = ABSENT
    """Any of `read`, `play` and `account`."""
    app: str | None = ABSENT
    """For an app's token, and any that it has made: the app's host, or its own scheme."""
    expires_at: str | None = ABSENT
    """When it ends by itself. RFC 3339, in UTC."""
    last_used_at: str | None = ABSENT
    """When it or a token that it obtained was last used, to about a minute."""
    current: bool = ABSENT
    """It is the token that this request was sent with."""
    token: str
    """Acts for the player, within its scopes."""


class Block(Model, kw_only=True):
    name: str
    """The blocked player's present name."""
    created_at: str
    """When it was blocked. RFC 3339, in UTC."""


class BlockList(Model, kw_only=True):
    blocks: list[Block]
    """Newest first."""
    next_cursor: str | None
    """Gives the next page; null on the last."""


class FeedEvent(Model, kw_only=True):
    """Something that happened in one of the player's games. Fetch the Game for the rest."""

    type: str
    """Later releases may add types."""
    version: int
    """Its place in the feed, from 1."""
    at: str
    """When it happened. RFC 3339, in UTC."""
    game_id: str
    """The game."""
    seat: int
    """The player's own seat in it."""
    declined_by: str | None = None
    """On `deleted`: the name of whoever called the game off by declining."""
    left_by: str | None = None
    """On `deleted`: the name of whoever called the game off by leaving."""

    def __post_init__(self) -> None:
        if self.__class__ is FeedEvent:
            self.__class__ = _FEED_EVENT_CLASSES.get(self.type, UnknownFeedEvent)


class FeedPage(Model, kw_only=True):
    version: int
    """That of the newest event."""
    has_more: bool
    """More events follow these."""
    events: list[AnyFeedEvent]
    """In order, without gaps."""
    reset: bool | None = None
    """Present if the log cannot go on from the client's last event, because a failover lost it or a feed no longer
    keeps it. Fetch the state again, and go on from `version`."""


class Seek(Model, kw_only=True):
    """A player's wish for a game. Seeks that suit each other become one started game."""

    id: str
    """It is public. The seek can be read for a day after it has stopped waiting."""
    player: str
    """The name of the player who seeks."""
    bot: bool
    """That player is a program."""
    rating: float
    """That player's, when the seek was made."""
    provisional: bool
    """That rating was provisional."""
    players: int
    """Seats in the game."""
    rated: bool
    """The game counts for the ratings."""
    turn_seconds: int | None
    """The time for a turn."""
    clock: Clock | None
    rating_range: list[int] | None
    """The lowest and the highest rating that an opponent may have."""
    status: str
    """`waiting`, `matched` or `ended`."""
    game_id: str | None
    """The game, once the seek is matched."""
    created_at: str
    """When it was made. RFC 3339, in UTC."""


class SeekList(Model, kw_only=True):
    seeks: list[Seek]
    """Newest first."""
    next_cursor: str | None
    """Gives the next page; null on the last."""


class ForfeitCause(Model, kw_only=True):
    cause: str
    """`timeout` or `resign`."""
    count: int
    """In how many games."""


class Standing(Model, kw_only=True):
    entrant: int
    """Its place in the request's `bots`."""
    name: str
    """Numbered if it was entered twice."""
    bot: str | None
    """The built-in bot; null for an outside one."""
    games: int
    """Games counted so far."""
    wins: float
    """A shared win is split."""
    mean_score: float
    """Over those games."""
    rating: float
    """On the Elo scale, around 0."""
    rating_low: float
    """The 95% interval, computed over deals."""
    rating_high: float
    """The 95% interval, computed over deals."""
    forfeits: int = ABSENT
    """Games that it left before their end."""
    forfeit_causes: list[ForfeitCause] = ABSENT
    """Why."""


class Tournament(Model, kw_only=True):
    id: str
    """Unguessable: whoever has it may read the tournament."""
    status: str
    """`waiting`, `running`, `finished` or `cancelled`."""
    played: int
    """Games counted so far."""
    games: int
    """Games in all."""
    players: int
    """Seats in each game."""
    mode: str
    """Of each game."""
    difficulty: str | None
    """In solo."""
    rules: Rules
    turn_seconds: int | None
    """The clock of outside bots."""
    clock: Clock | None = ABSENT
    created_at: str
    """When it was made. RFC 3339, in UTC."""
    tags: dict[str, str] = ABSENT
    """As given at creation. Each of its games has them too."""
    standings: list[Standing]
    """Best first."""


class CreatedTournament(Model, kw_only=True):
    tournament: Tournament
    owner_token: str
    """Cancels the tournament."""
    entrant_tokens: list[str | None]
    """Indexed like `bots`; null for built-in ones."""


class PendingGame(Model, kw_only=True):
    game_id: str
    """A game in which the entrant is to act."""
    seat: int
    """Its seat there."""
    legal_actions: LegalActions | None = None
    you: You | None = None
    game: Game | None = None


class Pending(Model, kw_only=True):
    pending: list[PendingGame]
    """The nearest deadline first."""
    status: str
    """The tournament's. Stop asking at `finished` or `cancelled`."""


class LeagueStanding(Model, kw_only=True):
    entry: int
    """Its number, in the order of entering."""
    player: str | None
    """The player's name; null for a built-in bot."""
    bot: str | None
    """The built-in bot; null for a player."""
    version: str | None
    """As the player gave it."""
    retired: bool
    """It gets no more games."""
    online: bool
    """It has not retired, and its player is online."""
    games: int
    """Games counted so far."""
    wins: float
    """A shared win is split."""
    no_shows: int
    """Games that it left before it had finished a turn. They count for nobody."""
    rating: float
    """On the Elo scale, around 0. It follows the games after a moment."""
    rating_low: float
    """The 95% interval."""
    rating_high: float
    """The 95% interval."""


class League(Model, kw_only=True):
    id: str
    """Unguessable: whoever has it may read and enter a league that is not private."""
    name: str
    """Plain text."""
    status: str
    """`running` or `cancelled`."""
    visibility: str
    """`public`, `unlisted` or `private`."""
    entries: int
    """How many have not retired."""
    played: int
    """Games counted so far."""
    players: int
    """Seats in each game."""
    mode: str
    """Of each game."""
    rules: Rules
    turn_seconds: int | None
    """The time for a turn."""
    clock: Clock | None
    created_at: str
    """When it was made. RFC 3339, in UTC."""
    tags: dict[str, str]
    """As given at creation. Each of its games has them too."""
    standings: list[LeagueStanding]
    """Best first."""


class CreatedLeague(Model, kw_only=True):
    league: League
    owner_token: str
    """Cancels the league, and retires any entry."""
    invite_token: str
    """Reads a private league and its games, and lets a player enter it."""


class LeagueSummary(Model, kw_only=True):
    id: str
    """Unguessable: whoever has it may read and enter a league that is not private."""
    name: str
    """Plain text."""
    status: str
    """`running` or `cancelled`."""
    visibility: str
    """`public`, `unlisted` or `private`."""
    entries: int
    """How many have not retired."""
    played: int
    """Games counted so far."""
    players: int
    """Seats in each game."""
    mode: str
    """Of each game."""
    rules: Rules
    turn_seconds: int | None
    """The time for a turn."""
    clock: Clock | None
    created_at: str
    """When it was made. RFC 3339, in UTC."""
    tags: dict[str, str]
    """As given at creation. Each of its games has them too."""


class LeagueList(Model, kw_only=True):
    leagues: list[LeagueSummary]
    """Newest first."""
    next_cursor: str | None
    """Gives the next page; null on the last."""


class LeagueEntry(Model, kw_only=True):
    entry: int
    """Its number in the standings."""
    player: str
    """The player's name."""
    version: str | None
    """As given."""
    games_at_once: int
    """How many games it is given at once."""


class RatingPoint(Model, kw_only=True):
    played: int
    """How many games the league had counted."""
    games: int
    """How many of them the entry had played."""
    rating: float
    """The entry's rating then."""


class RatingHistory(Model, kw_only=True):
    entry: int
    """Its number in the standings."""
    points: list[RatingPoint]
    """Oldest first, further apart as the entry ages. The last is the present."""


class LeagueHistory(Model, kw_only=True):
    histories: list[RatingHistory]
    """For each entry that has a rating."""


class Shape(Model, kw_only=True):
    id: str
    """Its name in actions."""
    level: int
    """Its number of cells."""
    cells: list[list[int]]
    """Its first orientation. Each is [row, column], from the top left."""
    orientations: list[list[list[int]]]
    """Every way to turn and flip it, moved to the top left."""


class Card(Model, kw_only=True):
    id: str
    """Its name in games and actions."""
    color: str
    """`white` or `black`."""
    points: int
    """For completing it."""
    reward: str
    """The shape that completing it earns."""
    grid: list[str]
    """Five rows, where `.` is the recess."""
    recess: list[list[int]]
    """The cells to cover. Each is [row, column], from the top left."""


class Mode(Model, kw_only=True):
    name: str
    """The value of `mode`."""
    description: str
    """For people."""
    min_seats: int
    """The fewest seats."""
    max_seats: int
    """The most seats."""
    difficulties: list[str]
    """The values of `difficulty`, the default first."""


class Option(Model, kw_only=True):
    """Enough to draw a field of a form."""

    name: str
    """Its key in `rules`."""
    title: str
    """A label."""
    description: str
    """For people."""
    type: str
    """`boolean`, `integer` or `choice`."""
    choices: list[str]
    """For a choice."""
    minimum: int | None
    """For an integer."""
    maximum: int | None
    """For an integer."""
    nullable: bool
    """It may be null."""
    default: bool | int | str | None
    """In the standard preset."""


class BuiltInBot(Model, kw_only=True):
    name: str
    """The value of a seat's `bot`."""
    available: bool = ABSENT
    """False if it needs an optional package that the server lacks."""
    description: str
    """For people."""


class Limits(Model, kw_only=True):
    """The most that the server takes of each. Those of one client are null where they are off."""

    seats: int
    batch_actions: int
    unfinished_puzzles: int
    body_bytes: int
    nesting_depth: int
    name_length: int
    seed_length: int
    idempotency_key_length: int
    turn_seconds: int
    increment_seconds: int = ABSENT
    first_turn_seconds: int = ABSENT
    expiry_seconds: int = ABSENT
    events_for_undo: int
    record_bytes: int
    record_actions: int
    wait_seconds: int
    events_per_page: int
    event_page_bytes: int = ABSENT
    games_per_page: int
    tournament_games: int
    tournament_entrants: int
    tournament_games_at_once: int = ABSENT
    review_actions: int = ABSENT
    tags: int = ABSENT
    tag_value_length: int = ABSENT
    comment_length: int = ABSENT
    tokens_per_player: int = ABSENT
    explored_actions: int = ABSENT
    blocks_per_player: int = ABSENT
    open_invitations: int = ABSENT
    feed_events: int = ABSENT
    seeks_per_player: int = ABSENT
    league_entries: int = ABSENT
    league_rows: int = ABSENT
    league_games_at_once: int = ABSENT
    entry_games_at_once: int = ABSENT
    leagues_per_hour: int | None = ABSENT
    players_per_hour: int | None = ABSENT
    invitations_per_hour: int | None = ABSENT
    requests_at_once: int | None = ABSENT
    streams_per_client: int | None
    games_per_hour: int | None
    stored_bytes_per_hour: int | None = ABSENT
    work_milliseconds: int | None = ABSENT
    requests: int | None
    requests_window_seconds: int | None


class Catalog(Model, kw_only=True):
    shapes: dict[str, Shape]
    """By name, from the smallest."""
    puzzles: list[Card]
    """Every card. B21 to B24 are second copies, for six players."""
    modes: list[Mode]
    """The ways to play."""
    presets: dict[str, Rules]
    """The options that each preset sets."""
    options: list[Option]
    """What `rules` takes."""
    bots: list[BuiltInBot]
    """From the weakest."""
    analysis: bool = ABSENT
    """The server offers reviews and hints."""
    sign_up: bool = ABSENT
    """Anyone may create a player."""
    limits: Limits


class Health(Model, kw_only=True):
    status: str
    """`ok`."""


class TakePlayedAction(PlayedAction, kw_only=True):
    """A `take` that has been played."""

    type: Literal["take"]
    puzzle: str


class TakeBlindPlayedAction(PlayedAction, kw_only=True):
    """A `take_blind` that has been played."""

    type: Literal["take_blind"]


class RecyclePlayedAction(PlayedAction, kw_only=True):
    """A `recycle` that has been played."""

    type: Literal["recycle"]
    color: str


class UpgradePlayedAction(PlayedAction, kw_only=True):
    """A `upgrade` that has been played."""

    type: Literal["upgrade"]
    take: str


class PlacePlayedAction(PlayedAction, kw_only=True):
    """A `place` that has been played."""

    type: Literal["place"]
    cells: list[list[int]]
    piece: str
    puzzle: str


class MasterPlayedAction(PlayedAction, kw_only=True):
    """A `master` that has been played."""

    type: Literal["master"]
    placements: list[Placement]


class PassPlayedAction(PlayedAction, kw_only=True):
    """A `pass` that has been played."""

    type: Literal["pass"]


class FinishPlayedAction(PlayedAction, kw_only=True):
    """A `finish` that has been played."""

    type: Literal["finish"]
    placements: list[Placement]


class ResignPlayedAction(PlayedAction, kw_only=True):
    """A `resign` that has been played."""

    type: Literal["resign"]


class TimeoutPlayedAction(PlayedAction, kw_only=True):
    """A `timeout` that has been played."""

    type: Literal["timeout"]


class UnknownPlayedAction(PlayedAction, kw_only=True):
    """Of a type that a later release has added. Skip it."""

    if TYPE_CHECKING:
        type: Literal["(other)"]


_PLAYED_ACTION_CLASSES: dict[str, type[PlayedAction]] = {
    "take": TakePlayedAction,
    "take_blind": TakeBlindPlayedAction,
    "recycle": RecyclePlayedAction,
    "upgrade": UpgradePlayedAction,
    "place": PlacePlayedAction,
    "master": MasterPlayedAction,
    "pass": PassPlayedAction,
    "finish": FinishPlayedAction,
    "resign": ResignPlayedAction,
    "timeout": TimeoutPlayedAction,
}
if TYPE_CHECKING:
    AnyPlayedAction: TypeAlias = (
        TakePlayedAction
        | TakeBlindPlayedAction
        | RecyclePlayedAction
        | UpgradePlayedAction
        | PlacePlayedAction
        | MasterPlayedAction
        | PassPlayedAction
        | FinishPlayedAction
        | ResignPlayedAction
        | TimeoutPlayedAction
        | UnknownPlayedAction
    )
else:
    AnyPlayedAction = PlayedAction


class DealtEffect(Effect, kw_only=True):
    """A card was turned up."""

    type: Literal["dealt"]
    puzzle: str
    """The card."""
    row: str
    """A key of the game's `rows`."""
    slot: int
    """Its place in that row."""


class DrawnEffect(Effect, kw_only=True):
    """The seat took the top card of a deck."""

    type: Literal["drawn"]
    puzzle: str
    """The card."""


class CompletedEffect(Effect, kw_only=True):
    """The seat completed a puzzle."""

    type: Literal["completed"]
    puzzle: str
    """The card."""
    reward: str | None
    """The piece received, if any."""


class OpponentMovedEffect(Effect, kw_only=True):
    """The solo opponent had its turn."""

    type: Literal["opponent_moved"]
    locks: list[int]
    """Above each column of the grid."""
    puzzle: str | None
    """The card that it took, if any."""
    supply: int
    """Locks in the opponent's hand."""


class EndTriggeredEffect(Effect, kw_only=True):
    """The end of the game is triggered."""

    type: Literal["end_triggered"]


class TurnStartedEffect(Effect, kw_only=True):
    """A turn began."""

    type: Literal["turn_started"]
    phase: str
    """As in the Game."""
    round: int
    """From 1."""
    to_act: list[int]
    """The seats that may act now."""


class UnknownEffect(Effect, kw_only=True):
    """Of a type that a later release has added. Skip it."""

    if TYPE_CHECKING:
        type: Literal["(other)"]


_EFFECT_CLASSES: dict[str, type[Effect]] = {
    "dealt": DealtEffect,
    "drawn": DrawnEffect,
    "completed": CompletedEffect,
    "opponent_moved": OpponentMovedEffect,
    "end_triggered": EndTriggeredEffect,
    "turn_started": TurnStartedEffect,
}
if TYPE_CHECKING:
    AnyEffect: TypeAlias = (
        DealtEffect
        | DrawnEffect
        | CompletedEffect
        | OpponentMovedEffect
        | EndTriggeredEffect
        | TurnStartedEffect
        | UnknownEffect
    )
else:
    AnyEffect = Effect


class CreatedEvent(Event, kw_only=True):
    """The game was created."""

    type: Literal["created"]


class JoinedEvent(Event, kw_only=True):
    """Someone took a seat."""

    type: Literal["joined"]
    name: str
    """Plain text."""
    seat: int
    """Who did it."""


class LeftEvent(Event, kw_only=True):
    """A seat was given up or freed before the start."""

    type: Literal["left"]
    bot: str | None
    """The built-in bot that had it."""
    name: str | None
    """Who had it; null if it was only reserved."""
    seat: int
    """The seat, which is open again."""


class DeclinedEvent(Event, kw_only=True):
    """An invitation was declined."""

    type: Literal["declined"]
    bot: str | None
    """The built-in bot that had it."""
    name: str | None
    """Who had it; null if it was only reserved."""
    seat: int
    """The seat, which is open again."""


class StartedEvent(Event, kw_only=True):
    """Every seat is taken, and play begins."""

    type: Literal["started"]


class ActionEvent(Event, kw_only=True):
    """A seat acted, resigned or ran out of time."""

    type: Literal["action"]
    action: AnyPlayedAction
    effects: list[AnyEffect]
    """What followed, in order."""
    ply: int
    """The game's ply after it."""
    seat: int
    """Who did it."""


class UndoRequestedEvent(Event, kw_only=True):
    """A seat asks for an undo."""

    type: Literal["undo_requested"]
    seat: int
    """Who did it."""
    to_ply: int
    """Where the game would go back to."""
    waiting_for: list[int]
    """The seats that must accept."""


class UndoAcceptedEvent(Event, kw_only=True):
    """A seat agreed to the undo."""

    type: Literal["undo_accepted"]
    seat: int
    """Who did it."""
    to_ply: int
    """Where the game would go back to."""


class UndoDeclinedEvent(Event, kw_only=True):
    """The undo request was declined or withdrawn."""

    type: Literal["undo_declined"]
    seat: int
    """Who did it."""
    to_ply: int
    """Where the game would go back to."""


class UndoneEvent(Event, kw_only=True):
    """Actions were taken back. Fetch the Game again."""

    type: Literal["undone"]
    ply: int
    """The game's ply after it."""
    seat: int
    """Who did it."""


class RedoneEvent(Event, kw_only=True):
    """The undone actions stand again. Fetch the Game again."""

    type: Literal["redone"]
    ply: int
    """The game's ply after it."""
    seat: int
    """Who did it."""


class DeadlineRenewedEvent(Event, kw_only=True):
    """The time that an outage took from a turn was given back."""

    type: Literal["deadline_renewed"]


class FinishedEvent(Event, kw_only=True):
    """The game is over."""

    type: Literal["finished"]
    result: Result


class RematchOfferedEvent(Event, kw_only=True):
    """A seat created the next game."""

    type: Literal["rematch_offered"]
    game_id: str
    """The next game."""
    seat: int
    """Who did it."""


class UnlinkedEvent(Event, kw_only=True):
    """A seat's player was deleted."""

    type: Literal["unlinked"]
    seat: int
    """The seat."""


class RenamedEvent(Event, kw_only=True):
    """The operator renamed a seat's player."""

    type: Literal["renamed"]
    name: str
    """Plain text."""
    seat: int
    """The seat."""


class HiddenEvent(Event, kw_only=True):
    """The operator took the game out of the public lists."""

    type: Literal["hidden"]


class VoidedEvent(Event, kw_only=True):
    """The operator ruled that the game moves no rating."""

    type: Literal["voided"]


class ResetEvent(Event, kw_only=True):
    """Never in the log. It tells a follower that it must read the state again, and go on from `version`."""

    type: Literal["reset"]


class DeletedEvent(Event, kw_only=True):
    """Never in the log. It ends the stream of a game that was deleted."""

    type: Literal["deleted"]


class UnknownEvent(Event, kw_only=True):
    """Of a type that a later release has added. Skip it."""

    if TYPE_CHECKING:
        type: Literal["(other)"]


_EVENT_CLASSES: dict[str, type[Event]] = {
    "created": CreatedEvent,
    "joined": JoinedEvent,
    "left": LeftEvent,
    "declined": DeclinedEvent,
    "started": StartedEvent,
    "action": ActionEvent,
    "undo_requested": UndoRequestedEvent,
    "undo_accepted": UndoAcceptedEvent,
    "undo_declined": UndoDeclinedEvent,
    "undone": UndoneEvent,
    "redone": RedoneEvent,
    "deadline_renewed": DeadlineRenewedEvent,
    "finished": FinishedEvent,
    "rematch_offered": RematchOfferedEvent,
    "unlinked": UnlinkedEvent,
    "renamed": RenamedEvent,
    "hidden": HiddenEvent,
    "voided": VoidedEvent,
    "reset": ResetEvent,
    "deleted": DeletedEvent,
}
if TYPE_CHECKING:
    AnyEvent: TypeAlias = (
        CreatedEvent
        | JoinedEvent
        | LeftEvent
        | DeclinedEvent
        | StartedEvent
        | ActionEvent
        | UndoRequestedEvent
        | UndoAcceptedEvent
        | UndoDeclinedEvent
        | UndoneEvent
        | RedoneEvent
        | DeadlineRenewedEvent
        | FinishedEvent
        | RematchOfferedEvent
        | UnlinkedEvent
        | RenamedEvent
        | HiddenEvent
        | VoidedEvent
        | ResetEvent
        | DeletedEvent
        | UnknownEvent
    )
else:
    AnyEvent = Event


class InvitedFeedEvent(FeedEvent, kw_only=True):
    """A seat waits for the player to join or decline."""

    type: Literal["invited"]


class DeclinedFeedEvent(FeedEvent, kw_only=True):
    """An invitation to the game was declined."""

    type: Literal["declined"]


class LeftFeedEvent(FeedEvent, kw_only=True):
    """The player's seat was given up or freed before the start."""

    type: Literal["left"]


class StartedFeedEvent(FeedEvent, kw_only=True):
    """The game has started."""

    type: Literal["started"]


class YourTurnFeedEvent(FeedEvent, kw_only=True):
    """The player is to act."""

    type: Literal["your_turn"]


class UndoRequestedFeedEvent(FeedEvent, kw_only=True):
    """An undo request waits for the player's answer."""

    type: Literal["undo_requested"]


class FinishedFeedEvent(FeedEvent, kw_only=True):
    """The game is over."""

    type: Literal["finished"]


class RematchOfferedFeedEvent(FeedEvent, kw_only=True):
    """Another seat has created the next game."""

    type: Literal["rematch_offered"]


class VoidedFeedEvent(FeedEvent, kw_only=True):
    """The operator ruled that the game moves no rating, and what it did to the player's has been given back."""

    type: Literal["voided"]


class DeletedFeedEvent(FeedEvent, kw_only=True):
    """The game was deleted, or called off before its start."""

    type: Literal["deleted"]


class UnknownFeedEvent(FeedEvent, kw_only=True):
    """Of a type that a later release has added. Skip it."""

    if TYPE_CHECKING:
        type: Literal["(other)"]


_FEED_EVENT_CLASSES: dict[str, type[FeedEvent]] = {
    "invited": InvitedFeedEvent,
    "declined": DeclinedFeedEvent,
    "left": LeftFeedEvent,
    "started": StartedFeedEvent,
    "your_turn": YourTurnFeedEvent,
    "undo_requested": UndoRequestedFeedEvent,
    "finished": FinishedFeedEvent,
    "rematch_offered": RematchOfferedFeedEvent,
    "voided": VoidedFeedEvent,
    "deleted": DeletedFeedEvent,
}
if TYPE_CHECKING:
    AnyFeedEvent: TypeAlias = (
        InvitedFeedEvent
        | DeclinedFeedEvent
        | LeftFeedEvent
        | StartedFeedEvent
        | YourTurnFeedEvent
        | UndoRequestedFeedEvent
        | FinishedFeedEvent
        | RematchOfferedFeedEvent
        | VoidedFeedEvent
        | DeletedFeedEvent
        | UnknownFeedEvent
    )
else:
    AnyFeedEvent = FeedEvent

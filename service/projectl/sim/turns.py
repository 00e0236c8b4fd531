"""Whose turn it is, in each mode: spending actions, passing the turn on, leaving the game and ending it."""

from .bits import bit_count, lowest_bit
from .compiler import inline, kernel
from .layout import (
    ACTIONS_LEFT,
    ACTIONS_PER_TURN,
    ACTOR,
    BETWEEN_ACTIONS,
    BLACK_MARKER,
    COLUMNS,
    END_OF_ROUND,
    END_OF_TURN,
    FACE_UP,
    FINISHING_TOUCHES,
    IMMEDIATE,
    LAST_ROUND,
    LOCKS,
    MASTER_USED,
    MAX_ROUNDS,
    MAY_TAKE_BLACK,
    MODE,
    NO_TOUCHES,
    OPPONENT_CARDS,
    OPPONENT_POINTS,
    OPPONENT_SUPPLY,
    OUT,
    OVER,
    PHASE,
    PLAYERS,
    ROUND,
    SOLO,
    STAGE,
    TO_ACT,
    TOUCH_SOURCE,
    TURNS,
    TURNS_LEFT,
    WHITE_MARKER,
    Position,
    player_at,
)
from .market import refill
from .tables import CARD_POINTS, NO_CARD, SLOT_COUNT

NOBODY = -1


@inline
def is_over(position: Position) -> bool:
    return bool(position[PHASE] == OVER)


@inline
def may_step(position: Position, seat: int) -> bool:
    return bool(position[TO_ACT] >> seat & 1) and bool(position[STAGE] == BETWEEN_ACTIONS or position[ACTOR] == seat)


@inline
def next_seat(position: Position) -> int:
    """The first seat that may step, or NOBODY once the game is over."""
    if position[STAGE] != BETWEEN_ACTIONS:
        return int(position[ACTOR])
    return lowest_bit(position[TO_ACT]) if position[TO_ACT] else NOBODY


@inline
def spend_action(position: Position, seat: int) -> None:
    if position[player_at(seat) + ACTIONS_LEFT] > 1:
        position[player_at(seat) + ACTIONS_LEFT] -= 1
    else:
        _seat_is_done(position, seat)


@kernel
def leave(position: Position, seat: int) -> None:
    position[player_at(seat) + OUT] = True
    if bit_count(_seats_in_play(position)) < 2:
        _end(position)
    elif position[TO_ACT] >> seat & 1:
        _seat_is_done(position, seat)


@inline
def _seat_is_done(position: Position, seat: int) -> None:
    _rest(position, seat)
    position[TO_ACT] &= ~(1 << seat)
    if position[TO_ACT]:
        return
    if position[PHASE] == FINISHING_TOUCHES:
        _end(position)
        return
    refill(position, END_OF_TURN)
    if position[MODE] == TURNS:
        seats = _next_in_turn(position, seat)
    elif position[MODE] == SOLO:
        _move_opponent(position)
        seats = 1 if _next_round(position) else 0
    else:
        seats = _pass_markers(position)
    if seats:
        _start_turn(position, seats, ACTIONS_PER_TURN)
    elif position[TOUCH_SOURCE] == NO_TOUCHES:
        _end(position)
    else:
        position[PHASE] = FINISHING_TOUCHES
        _start_turn(position, _seats_in_play(position), 1)


@inline
def _start_turn(position: Position, seats: int, actions: int) -> None:
    position[TO_ACT] = seats
    while seats:
        position[player_at(lowest_bit(seats)) + ACTIONS_LEFT] = actions
        seats &= seats - 1


@inline
def _rest(position: Position, seat: int) -> None:
    player = player_at(seat)
    position[player + ACTIONS_LEFT] = 0
    position[player + MASTER_USED] = False
    position[player + MAY_TAKE_BLACK] = True


@kernel
def _end(position: Position) -> None:
    for seat in range(position[PLAYERS]):
        _rest(position, seat)
    position[PHASE], position[TO_ACT] = OVER, 0


@kernel
def _seats_in_play(position: Position) -> int:
    seats = 0
    for seat in range(position[PLAYERS]):
        seats |= (1 - position[player_at(seat) + OUT]) << seat
    return seats


@inline
def _next_round(position: Position) -> bool:
    """Close the round, and open another unless it was the last."""
    refill(position, END_OF_ROUND)
    if position[ROUND] == position[LAST_ROUND] or position[ROUND] >= position[MAX_ROUNDS]:
        return False
    position[ROUND] += 1
    return True


@inline
def _next_in_turn(position: Position, seat: int) -> int:
    """Plain turns: the next seat that is still in the game, as a bit, or 0 after the last turn."""
    while True:
        seat += 1
        if seat == position[PLAYERS]:
            if not _next_round(position):
                return 0
            seat = 0
        if not position[player_at(seat) + OUT]:
            return 1 << seat


@kernel
def _pass_markers(position: Position) -> int:
    """Line Clear: the seats that hold the markers next, or 0 after the last turn."""
    players = position[PLAYERS]
    while True:
        lap_ends = position[WHITE_MARKER] == players - 1
        if (lap_ends and not _next_round(position)) or position[TURNS_LEFT] == 0:
            return 0
        position[WHITE_MARKER] = (position[WHITE_MARKER] + 1) % players
        position[BLACK_MARKER] = (position[BLACK_MARKER] + 1) % players
        position[TURNS_LEFT] -= position[TURNS_LEFT] > 0
        seats: int = (1 << position[WHITE_MARKER] | 1 << position[BLACK_MARKER]) & _seats_in_play(position)
        if seats:
            return seats


@kernel
def _move_opponent(position: Position) -> None:
    """Solo: the opponent loosens each lock, and takes the best puzzle of the columns that had none."""
    best, most = -1, -1
    for slot in range(SLOT_COUNT[SOLO]):
        card = position[FACE_UP + slot]
        if card != NO_CARD and not position[LOCKS + slot % COLUMNS] and CARD_POINTS[card] > most:
            best, most = slot, CARD_POINTS[card]
    gathered = position[OPPONENT_SUPPLY]
    for column in range(COLUMNS):
        if position[LOCKS + column]:
            position[LOCKS + column] -= 1
            gathered += 1
    if best >= 0:
        position[LOCKS + best % COLUMNS], position[OPPONENT_SUPPLY] = gathered, 0
        position[OPPONENT_CARDS] |= 1 << position[FACE_UP + best]
        position[OPPONENT_POINTS] += most
        position[FACE_UP + best] = NO_CARD
    # The take is the opponent's whole turn, so both moments have come.
    refill(position, IMMEDIATE)
    refill(position, END_OF_TURN)

"""Whose turn it is: spending actions, passing the turn on, leaving the game and ending it."""

from .market import refill
from .placing import touch_source
from .state import ACTIONS_PER_TURN, FINISHING_TOUCHES, OVER, Draft, Player, Turn, build


def spend_action(draft: Draft, seat: int) -> None:
    pieces, puzzles, completed, actions_left, master_used, may_take_black, touches, out = draft.players[seat]
    if actions_left > 1:
        draft.players[seat] = build(
            Player, (pieces, puzzles, completed, actions_left - 1, master_used, may_take_black, touches, out)
        )
    else:
        draft.players[seat] = build(Player, (pieces, puzzles, completed, 0, False, True, touches, out))
        _seat_is_done(draft, seat)


def leave(draft: Draft, seat: int, reason: str) -> None:
    draft.players[seat] = _at_rest(draft.players[seat])._replace(out=reason)
    if is_forfeited(draft.players, draft.setup.mode.fewest_seats_in_play):
        _end(draft)
    elif seat in draft.turn.to_act:
        _seat_is_done(draft, seat)


def is_forfeited(players: list[Player] | tuple[Player, ...], fewest: int) -> bool:
    return sum(not player.out for player in players) < fewest


def start_turn(draft: Draft, seats: tuple[int, ...], phase: str, actions: int = ACTIONS_PER_TURN) -> None:
    _, round_number, last_round, _, extra = draft.turn
    draft.turn = build(Turn, (phase, round_number, last_round, seats, extra))
    for seat in seats:
        pieces, puzzles, completed, _, _, _, touches, out = draft.players[seat]
        draft.players[seat] = build(Player, (pieces, puzzles, completed, actions, False, True, touches, out))
    draft.effects.append({"type": "turn_started", "to_act": [*seats], "round": round_number, "phase": phase})


def _seat_is_done(draft: Draft, seat: int) -> None:
    turn = draft.turn
    if len(turn.to_act) > 1:
        draft.turn = turn._replace(to_act=tuple(other for other in turn.to_act if other != seat))
    elif turn.phase == FINISHING_TOUCHES:
        _end(draft)
    else:
        refill(draft, "end_of_turn")
        seats = draft.setup.mode.next_turn(draft)
        if seats:
            start_turn(draft, seats, draft.turn.phase)
        elif touch_source(draft.setup) is None:
            _end(draft)
        else:
            staying = tuple(other for other, player in enumerate(draft.players) if not player.out)
            start_turn(draft, staying, FINISHING_TOUCHES, actions=1)


def _at_rest(player: Player) -> Player:
    return player._replace(actions_left=0, master_used=False, may_take_black=True)


def _end(draft: Draft) -> None:
    draft.players = [_at_rest(player) for player in draft.players]
    draft.turn = draft.turn._replace(phase=OVER, to_act=())

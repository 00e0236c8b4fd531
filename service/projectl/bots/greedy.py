"""The `greedy` bot: a few rules of thumb, and no search."""

from ..engine import CARDS, Action, Master, Place, State, Take, Upgrade, View, legal_actions
from ..engine.lowlevel import (
    ACTIONS_PER_TURN,
    FINISHING_TOUCHES,
    LEVEL,
    ONE,
    Bag,
    Tiling,
    as_tiling,
    counts_of,
    layouts,
    sets_from,
    size_of,
)
from .base import Bot
from .position import area_of, owned_area, plain_finish, position_of, turns_after

# Until its pieces cover this many cells, it counts a reward as well as the points.
_AMPLE_AREA = 36
_POINTS_PER_REWARD_CELL = 1.0
_TURNS_AHEAD = 3


class GreedyBot(Bot):
    description = "Takes the best puzzle that it can tile, fills its puzzles by Master and avoids the final penalty."

    def choose(self, view: View, seat: int) -> Action:
        return greedy_action(position_of(view), seat)


def greedy_action(state: State, seat: int) -> Action:
    if state.phase == FINISHING_TOUCHES:
        return plain_finish(state, seat)
    me, legal = state.players[seat], legal_actions(state, seat)
    tilings, spare = _shortest_tilings(state, seat)
    take = _best_take(state, seat, legal, tilings, spare)
    can_master = len(tilings) > 1 and not me.master_used
    # A puzzle taken before the Master gets a piece from it too.
    if take and not (can_master and me.actions_left == 1):
        return take
    if can_master:
        return Master(tuple(tiling[0] for tiling in tilings))
    if tilings:
        first = min(tilings, key=len)[0]
        return Place(first.puzzle, first.piece, first.cells)
    return max(legal, key=lambda action: _use_when_idle(state, seat, action))


def _shortest_tilings(state: State, seat: int) -> tuple[list[Tiling], Bag]:
    """The shortest tiling of each puzzle that the supply can fill, oldest first, and the pieces left over."""
    tilings, spare = [], state.players[seat].pieces
    for card, free, _ in state.players[seat].puzzles:
        if wanted := _fewest(free, spare):
            tilings.append(as_tiling(card, next(layouts(free, wanted))))
            spare -= wanted
    return tilings, spare


def _fewest(free: int, bag: Bag) -> Bag:
    """The fewest pieces of the bag that fill the cells; none if it cannot."""
    return next(sets_from(free, bag), 0) if area_of(bag) >= free.bit_count() else 0


def _best_take(state: State, seat: int, legal: list[Action], tilings: list[Tiling], spare: Bag) -> Take | None:
    """The puzzle worth most for each action, of those that the spare pieces fill before the game ends."""
    me, turns = state.players[seat], turns_after(state, seat, _TURNS_AHEAD)
    if len(tilings) < len(me.puzzles):
        return None
    hunger = max(0.1, 1 - owned_area(me) / _AMPLE_AREA) if turns == _TURNS_AHEAD else 0
    best, most = None, 0.0
    for action in legal:
        if isinstance(action, Take) and (wanted := _fewest(CARDS[action.puzzle].recess, spare)):
            card, pieces = CARDS[action.puzzle], size_of(wanted)
            late = _late_pieces(state, seat, [*map(len, tilings), pieces], turns)
            if late and state.setup.rules.finishing_touches == "none":
                continue
            worth = (card.points + hunger * _POINTS_PER_REWARD_CELL * LEVEL[card.reward] - late) / (pieces + 1)
            if worth > most:
                best, most = action, worth
    return best


def _late_pieces(state: State, seat: int, needs: list[int], turns: int) -> int:
    """How many pieces would be left to Finishing Touches, after a take and with one Master a turn."""
    me = state.players[seat]
    actions = me.actions_left - 1 + ACTIONS_PER_TURN * turns
    masters = min(turns + (me.actions_left > 1 and not me.master_used), max(needs))
    return max(0, sum(max(0, need - masters) for need in needs) - (actions - masters))


def _use_when_idle(state: State, seat: int, action: Action) -> tuple[int, ...]:
    """With nothing to place or take: get pieces that fill a puzzle, or else bigger ones, or else a new shape."""
    if not isinstance(action, Upgrade):
        # Any other action could add to the penalty, or tie up a piece.
        return (0 if action.type in ("pass", "recycle") else -1,)
    me = state.players[seat]
    bag = me.pieces + ONE[action.take] - ONE.get(action.give or "", 0)
    targets = [puzzle.free for puzzle in me.puzzles] or [
        CARDS[card].recess for row in state.market.rows for card in row if card
    ]
    fewest = min((size_of(wanted) for free in targets if (wanted := _fewest(free, bag))), default=None)
    return 1, fewest is not None, area_of(bag), -(fewest or 0), -counts_of(bag)[action.take]

"""The `novice` bot: an opponent for a person's first games."""

from ..engine import CARDS, Action, Place, Player, Take, Upgrade, View, legal_actions, tilings
from ..engine.lowlevel import FINISHING_TOUCHES, LEVEL, MAIN, sets_from
from .base import Bot
from .position import owned_pieces, plain_finish, position_of

_PUZZLES_HELD = 2
_TAKES_CONSIDERED = 2


class NoviceBot(Bot):
    description = "Fills one puzzle at a time and never uses Master. A fair opponent for your first games."

    def choose(self, view: View, seat: int) -> Action:
        state = position_of(view)
        if state.phase == FINISHING_TOUCHES:
            return plain_finish(state, seat)
        me, legal = state.players[seat], legal_actions(state, seat)
        if state.phase == MAIN and len(me.puzzles) < _PUZZLES_HELD and (takes := _fillable_takes(me, legal)):
            return self.random.choice(takes[:_TAKES_CONSIDERED])
        if me.puzzles and (tiling := next(tilings(me.puzzles[0], me.supply), None)):
            return Place(tiling[0].puzzle, tiling[0].piece, tiling[0].cells)
        harmless = [action for action in legal if action.type in ("upgrade", "recycle", "pass")]
        return self.random.choice([action for action in harmless if _gains_a_cell(action)] or harmless or legal)


def _fillable_takes(me: Player, legal: list[Action]) -> list[Take]:
    """The takes of puzzles that the player's pieces can fill, those of most points first."""
    owned = owned_pieces(me)
    takes = [each for each in legal if isinstance(each, Take) and any(sets_from(CARDS[each.puzzle].recess, owned))]
    return sorted(takes, key=lambda take: -CARDS[take.puzzle].points)


def _gains_a_cell(action: Action) -> bool:
    return isinstance(action, Upgrade) and LEVEL[action.take] > LEVEL.get(action.give or "", 0)

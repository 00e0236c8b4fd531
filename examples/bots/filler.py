"""A first bot: one puzzle at a time, filled by its shortest tiling.

projectl arena examples/bots/filler.py:Filler random
"""

from projectl import engine
from projectl.bots import Bot
from projectl.engine import CARDS, Action, Place, Take, Upgrade, View


class Filler(Bot):
    def choose(self, view: View, seat: int) -> Action:
        state = engine.sample_state(view)
        if state.phase == "finishing_touches":
            return engine.best_finish(state, seat)
        me, legal = state.players[seat], engine.legal_actions(state, seat)

        for puzzle in me.puzzles:
            for first, *_ in engine.tilings(puzzle, me.supply):
                return Place(first.puzzle, first.piece, first.cells)

        takes = [
            action for action in legal if isinstance(action, Take) and any(engine.tilings(action.puzzle, me.supply))
        ]
        if takes:
            return max(takes, key=lambda take: CARDS[take.puzzle].points)
        return self.random.choice([action for action in legal if isinstance(action, Upgrade)] or legal)

"""One way that the cards may fall. The engine moves them, so every mode and option holds here too."""

from collections.abc import Collection
from functools import cached_property

from ...engine import Action, State, Take, apply, legal_actions
from ...engine.lowlevel import ACTIONS_PER_TURN, FINISHING_TOUCHES, Draft, spend_action, with_item
from ..greedy import greedy_action
from .evaluator import Evaluator, Outlook


class Scenario:
    """The rows, the decks and the clock within the seat's turn. A node may take only the `visible` cards."""

    def __init__(self, state: State, evaluator: Evaluator, visible: Collection[str | None] | None = None) -> None:
        # With empty hands and a whole turn ahead, the engine allows whatever the rows allow.
        me = state.players[evaluator.seat]._replace(pieces=0, puzzles=(), actions_left=ACTIONS_PER_TURN)
        self.state = state._replace(players=with_item(state.players, evaluator.seat, me))
        self.evaluator = evaluator
        self._visible = {card for row in state.market.rows for card in row} if visible is None else visible
        self._next: dict[str, Scenario] = {}

    @cached_property
    def offers(self) -> list[str]:
        actions = legal_actions(self.state, self.evaluator.seat)
        return [each.puzzle for each in actions if isinstance(each, Take) and each.puzzle in self._visible]

    @cached_property
    def outlook(self) -> Outlook:
        return self.evaluator.outlook(self.after_turn())

    def after_take(self, card: str) -> "Scenario":
        if card not in self._next:
            state, _ = apply(self.state, self.evaluator.seat, Take(card))
            self._next[card] = Scenario(state, self.evaluator, self._visible)
        return self._next[card]

    def after_reveal(self, action: Action) -> tuple["Scenario", str | None]:
        """The scenario after a blind take or a Recycle, with the new cards in view, and the card drawn."""
        state, _ = apply(self.state, self.evaluator.seat, action)
        drawn = state.players[self.evaluator.seat].puzzles
        return Scenario(state, self.evaluator), drawn[0].id if drawn else None

    @cached_property
    def next_turn(self) -> "Scenario | None":
        """The scenario when the seat is next to act, if the rivals play like `greedy`; None if it has no more turns."""
        state = self.after_turn()
        while not state.is_over and state.phase != FINISHING_TOUCHES:
            if self.evaluator.seat in state.to_act:
                return Scenario(state, self.evaluator)
            rival = state.to_act[0]
            state, _ = apply(state, rival, greedy_action(state, rival))
        return None

    def after_turn(self) -> State:
        seat, draft = self.evaluator.seat, Draft(self.state)
        draft.players[seat] = draft.players[seat]._replace(actions_left=1)
        draft.turn = draft.turn._replace(to_act=(seat,))
        spend_action(draft, seat)
        return draft.freeze()

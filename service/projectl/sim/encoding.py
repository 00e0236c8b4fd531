"""The engine's actions as steps of the action space, and back."""

from collections.abc import Iterable, Sequence
from functools import cache

from ..engine import (
    CARDS,
    SHAPES,
    Action,
    Finish,
    Master,
    Pass,
    Place,
    Placement,
    Recycle,
    Resign,
    State,
    Take,
    TakeBlind,
    Timeout,
    Upgrade,
    apply,
)
from ..engine.lowlevel import COLORS, FINISHING_TOUCHES, ONE, cells_of, default_reward, kinds, reward_offer
from . import actions as space
from .checked import step
from .conversion import from_state
from .layout import BETWEEN_ACTIONS, STAGE
from .tables import PLACEMENT_AT, PLACEMENT_COUNT, PLACEMENT_MASK, PLACEMENT_SHAPE, SHAPE_COUNT


def encode(state: State, seat: int, action: Action) -> list[int]:
    """The steps of a legal action. An illegal one raises the engine's `Refusal`."""
    apply(state, seat, action)
    match action:
        case Take():
            return [space.TAKE + _face_up(state).index(action.puzzle)]
        case TakeBlind():
            return [space.TAKE_BLIND + (action.color == "black")]
        case Recycle(color, None):
            return [space.RECYCLE + COLORS.index(color)]
        case Recycle(color, order):
            row = COLORS.index(color)
            slots = map(state.market.rows[row].index, order or ())
            return [space.RECYCLE_IN_ORDER + row, *(space.PUT_UNDER + slot for slot in slots)]
        case Upgrade(take, give):
            return [space.UPGRADE + SHAPE_COUNT * (None, *SHAPES).index(give) + SHAPES.index(take)]
        case Place():
            return _places(state, seat, [action]) + _rewards(state, seat, [action], dict(action.rewards))
        case Master(placements, rewards):
            chosen = _rewards(state, seat, placements, dict(rewards))
            return [space.MASTER, *_places(state, seat, placements), space.DONE, *chosen]
        case Finish(placements):
            return [*_places(state, seat, placements), space.DONE]
    return [{Pass: space.PASS, Resign: space.RESIGN, Timeout: space.TIMEOUT}[type(action)]]


def decode(state: State, seat: int, indices: Iterable[int]) -> Action:
    """The action that these steps make up. Raises `ValueError` unless they are legal, and exactly one action."""
    position, steps = from_state(state), list(indices)
    for done, index in enumerate(steps):
        if done and position[STAGE] == BETWEEN_ACTIONS:
            raise ValueError(f"The action is complete after {done} of these {len(steps)} steps. Decode one at a time.")
        step(position, seat, index)
    if not steps or position[STAGE] != BETWEEN_ACTIONS:
        raise ValueError("These steps are not a whole action yet. Go on until in_action(position) is false.")
    return action_of(state, seat, [int(index) for index in steps])


def action_of(state: State, seat: int, steps: list[int]) -> Action:
    """`decode`, for steps that are known to be one legal action."""
    first = steps[0]
    if first in (space.RESIGN, space.TIMEOUT, space.PASS):
        return Pass() if first == space.PASS else Resign() if first == space.RESIGN else Timeout()
    if first < space.TAKE_BLIND:
        return Take(str(_face_up(state)[first - space.TAKE]))
    if first < space.RECYCLE:
        return TakeBlind(COLORS[first - space.TAKE_BLIND] if len(state.market.decks) > 1 else None)
    if first < space.RECYCLE_IN_ORDER:
        return Recycle(COLORS[first - space.RECYCLE])
    if first < space.PUT_UNDER:
        row = first - space.RECYCLE_IN_ORDER
        return Recycle(COLORS[row], tuple(str(state.market.rows[row][each - space.PUT_UNDER]) for each in steps[1:]))
    if first < space.PASS:
        give, take = divmod(first - space.UPGRADE, SHAPE_COUNT)
        return Upgrade(SHAPES[take], (None, *SHAPES)[give])
    placements = tuple(_placement(state, seat, index) for index in steps if index >= space.PLACE)
    if state.phase == FINISHING_TOUCHES:
        return Finish(placements)
    chosen = [SHAPES[index - space.REWARD] for index in steps if space.REWARD <= index < space.PLACE]
    rewards = _named_rewards(state, seat, placements, chosen)
    if first == space.MASTER:
        return Master(placements, rewards)
    return Place(placements[0].puzzle, placements[0].piece, placements[0].cells, rewards)


def _face_up(state: State) -> list[str | None]:
    return [card for row in state.market.rows for card in row]


def _places(state: State, seat: int, placements: Sequence[Placement]) -> list[int]:
    cards = [puzzle.id for puzzle in state.players[seat].puzzles]
    return [space.PLACE + PLACEMENT_COUNT * cards.index(each.puzzle) + PLACEMENT_AT[each.mask] for each in placements]


def _placement(state: State, seat: int, index: int) -> Placement:
    slot, placement = divmod(index - space.PLACE, PLACEMENT_COUNT)
    return _placement_on(state.players[seat].puzzles[slot].id, placement)


@cache
def _placement_on(card: str, placement: int) -> Placement:
    return Placement(card, SHAPES[PLACEMENT_SHAPE[placement]], cells_of(int(PLACEMENT_MASK[placement])))


def _completed(state: State, seat: int, placements: Sequence[Placement]) -> list[str]:
    free = {puzzle.id: puzzle.free for puzzle in state.players[seat].puzzles}
    return [each.puzzle for each in placements if each.mask == free[each.puzzle]]


def _rewards(state: State, seat: int, placements: Sequence[Placement], named: dict[str, str]) -> list[int]:
    """A step for each reward that is a choice, whether the action names it or takes the default."""
    steps, stock = [], state.stock
    for card in _completed(state, seat, placements):
        offer = reward_offer(CARDS[card].reward, kinds(stock))
        if reward := named.get(card) or default_reward(offer):
            stock -= ONE[reward]
            steps += [space.REWARD + SHAPES.index(reward)] * (len(offer) > 1)
    return steps


def _named_rewards(
    state: State, seat: int, placements: Sequence[Placement], chosen: list[str]
) -> tuple[tuple[str, str], ...]:
    """The chosen rewards that differ from the default, each with its puzzle."""
    named, stock, choices = [], state.stock, iter(chosen)
    for card in _completed(state, seat, placements):
        offer = reward_offer(CARDS[card].reward, kinds(stock))
        if reward := next(choices) if len(offer) > 1 else default_reward(offer):
            stock -= ONE[reward]
            named += [(card, reward)] * (reward != default_reward(offer))
    return tuple(named)

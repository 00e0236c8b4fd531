"""What the reserve offers for a reward or an upgrade, also when it lacks a shape. Offers are kinds."""

from .bags import kinds_in, one
from .bits import highest_bit, lowest_bit
from .compiler import inline, kernel
from .layout import ADJACENT, ANY_LOWER, RESERVE, SAME_OR_NEXT, SUPPLY, Position
from .tables import KINDS_UP_TO_LEVEL, MAX_LEVEL, SHAPE_LEVEL

NOTHING = -1


@inline
def offer_at(level: int, stocked: int) -> int:
    """The shapes of the level; without any, those of the next level in stock and all below it."""
    below, up_to = KINDS_UP_TO_LEVEL[level - 1], KINDS_UP_TO_LEVEL[level]
    if stocked & up_to & ~below:
        return int(stocked & up_to & ~below)
    if stocked & ~up_to:
        return int(stocked & KINDS_UP_TO_LEVEL[SHAPE_LEVEL[lowest_bit(stocked & ~up_to)]])
    return stocked


@inline
def reward_offer(position: Position, reward: int) -> int:
    """The reward itself, or its substitutes, or nothing from an empty reserve."""
    stocked = kinds_in(position[RESERVE])
    return 1 << reward if stocked >> reward & 1 else offer_at(SHAPE_LEVEL[reward], stocked)


@inline
def default_reward(offer: int) -> int:
    """The first of the biggest shapes of an offer that is not empty."""
    return lowest_bit(offer & ~KINDS_UP_TO_LEVEL[SHAPE_LEVEL[highest_bit(offer)] - 1])


@kernel
def upgrade_offer(give: int, stocked: int, rule: int) -> int:
    """The shapes that one may take for the shape `give`, or for NOTHING."""
    if give == NOTHING:
        return offer_at(1, stocked)
    level = SHAPE_LEVEL[give]
    lowest = 1 if rule == ANY_LOWER else max(level - 1, 1) if rule == ADJACENT else level + (rule != SAME_OR_NEXT)
    offer = 0
    for each in range(lowest, min(level + 1, MAX_LEVEL) + 1):
        offer |= offer_at(each, stocked | 1 << give)
    return offer & ~(1 << give)


@inline
def upgrade(position: Position, player: int, give: int, take: int) -> None:
    gain = one(take) - (0 if give == NOTHING else one(give))
    position[RESERVE] -= gain
    position[player + SUPPLY] += gain

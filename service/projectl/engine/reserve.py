"""What the reserve offers for a reward or an upgrade, also when it lacks a shape."""

from functools import cache

from .bag import SLOT, Kinds, shapes_in
from .shapes import LEVEL, SHAPES

# For each value of the `upgrade` option: the levels on offer, relative to the piece given.
UPGRADE_STEPS = {
    "any_lower": range(-3, 2),
    "adjacent": range(-1, 2),
    "same_or_next": range(2),
    "next": range(1, 2),
}
_LEVELS = frozenset(LEVEL.values())


@cache
def _offer_at(level: int, stocked: Kinds) -> tuple[str, ...]:
    shapes = shapes_in(stocked)
    if same := tuple(shape for shape in shapes if LEVEL[shape] == level):
        return same
    next_higher = min((LEVEL[shape] for shape in shapes if LEVEL[shape] > level), default=level)
    return tuple(shape for shape in shapes if LEVEL[shape] <= next_higher)


def reward_offer(reward: str, stocked: Kinds) -> tuple[str, ...]:
    """The reward itself, or its substitutes, or nothing from an empty reserve."""
    return (reward,) if stocked & SLOT[reward] else _offer_at(LEVEL[reward], stocked)


def default_reward(offer: tuple[str, ...]) -> str | None:
    return max(offer, key=LEVEL.__getitem__, default=None)


@cache
def upgrade_offer(give: str | None, stocked: Kinds, option: str) -> tuple[str, ...]:
    """The shapes that one may take for `give`, or for nothing, under this value of the `upgrade` option."""
    if give is None:
        return _offer_at(1, stocked)
    stocked |= SLOT[give]
    levels = _LEVELS.intersection(LEVEL[give] + step for step in UPGRADE_STEPS[option])
    offered = {shape for level in levels for shape in _offer_at(level, stocked)}
    return tuple(shape for shape in SHAPES if shape in offered and shape != give)

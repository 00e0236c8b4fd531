"""The facts that the evaluation weighs. Each function gives its numbers in the order of the names above it."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from ...engine import CARDS, SHAPES, State
from ...engine.lowlevel import GUARD, ONE, Bag, Opponent, size_of
from ..position import area_of, owned_area
from .goals import Goal

_READY_AREA = 32

GOAL_FEATURES = """
    goals no_goal four_goals points rewards big_rewards pieces pieces_squared pieces_x_points pieces_x_reward
    waiting waiting_x_points upgrades upgrades_squared upgrades_x_points blocked
    one_away one_away_points one_away_rewards two_away two_away_points
    master_width master_width_squared beyond_next_turn longest free_cells spare_to_4 spare_to_8 spare_to_16 spare_pieces
""".split()  # noqa: SIM905


def goal_features(supply: Bag, goals: Sequence[Goal]) -> tuple[int, ...]:
    """Share the supply out among the goals, smallest first. One that misses out waits for pieces to come back."""
    points = rewards = big_rewards = total = squared = x_points = x_reward = waiting = waiting_points = 0
    upgrading = upgrading_squared = upgrading_points = blocked = width = longest = cells = 0
    one_away = one_points = one_rewards = two_away = two_points = 0
    spare = later = supply
    for goal in goals:
        worth, level = goal.points, goal.level
        pieces, upgrades, recipe = goal.cost(spare)
        if upgrades:
            blocked += 1
            if later != spare and (cost_later := goal.cost(later))[1] < upgrades:
                pieces, upgrades, recipe = cost_later
                waiting += 1
                waiting_points += worth
            upgrades = min(upgrades, 6)
            upgrading += upgrades
            upgrading_squared += upgrades * upgrades
            upgrading_points += upgrades * worth
            left = without(spare, recipe)
            width += left != spare
            spare = left
        else:
            spare -= recipe
            width += 1
            if pieces == 1:
                one_away += 1
                one_points += worth
                one_rewards += level
            elif pieces == 2:
                two_away += 1
                two_points += worth
        later += goal.placed + ONE[goal.reward]
        points += worth
        rewards += level
        big_rewards += level == 4
        total += pieces
        squared += pieces * pieces
        x_points += pieces * worth
        x_reward += pieces * level
        cells += goal.area
        if pieces > longest:
            longest = pieces
    count, beyond = len(goals), total + upgrading - width - 2
    return (
        *(count, count == 0, count == 4, points, rewards, big_rewards, total, squared, x_points, x_reward),
        *(waiting, waiting_points, upgrading, upgrading_squared, upgrading_points, blocked),
        *(one_away, one_points, one_rewards, two_away, two_points),
        *(width, width * width, beyond if beyond > 0 else 0, longest, cells, *_spare_features(spare)),
    )


def without(bag: Bag, recipe: Bag) -> Bag:
    """The bag less the recipe, stopping at zero for each shape."""
    left = (bag | GUARD) - recipe
    enough = left & GUARD
    return left & enough - (enough >> 7)


@lru_cache(maxsize=1 << 13)
def _spare_features(spare: Bag) -> tuple[int, ...]:
    area = area_of(spare)
    return min(area, 4), min(area, 8), min(area, 16), min(size_of(spare), 4)


PIECE_FEATURES = """
    constant area area_to_8 area_to_16 area_to_26 area_to_38 count_to_4 count_to_7 count_to_11
    has_1 ones_to_2 ones_to_4 has_2 twos_to_3 has_3I has_3L threes_to_4 has_4I has_4O has_4L has_4S has_4T fours_to_6
""".split()  # noqa: SIM905


@lru_cache(maxsize=1 << 13)
def piece_features(owned: Bag) -> tuple[int, ...]:
    """All of a seat's pieces, placed or not. The caps let each further piece be worth less."""
    ones, twos, straight, bent, *fours = owned.to_bytes(len(SHAPES), "little")
    area, count = area_of(owned), size_of(owned)
    return (
        *(1, *(min(area, cap) for cap in (60, 8, 16, 26, 38)), *(min(count, cap) for cap in (4, 7, 11))),
        *(min(ones, 1), min(ones, 2), min(ones, 4), min(twos, 1), min(twos, 3)),
        *(min(straight, 1), min(bent, 1), min(straight + bent, 4), *(min(n, 1) for n in fours), min(sum(fours), 6)),
    )


POSITION_FEATURES = """
    just_moved early_seat
    locks lock_supply fewest_locks middle_locks all_locked open_columns threat threat_behind_one_lock
    second_threat open_points locked_points blacks white_reward_cells deck
""".split()  # noqa: SIM905


def position_features(state: State, seat: int) -> tuple[int, ...]:
    """Against rivals, the place in the round. In solo, what the opponent can reach and what is locked away."""
    opponent = state.turn.extra
    if not isinstance(opponent, Opponent):
        return 1, seat < len(state.players) / 2, *(0,) * (len(POSITION_FEATURES) - 2)
    locks = opponent.locks
    grid = [(CARDS[card], locks[slot % len(locks)]) for slot, card in enumerate(state.market.rows[0]) if card]
    in_reach = [*sorted((card.points for card, count in grid if not count), reverse=True), 0, 0]
    fewest, middle, _ = sorted(locks)
    return (
        *(0, 0, sum(locks), opponent.supply, min(fewest, 3), min(middle, 4), fewest > 0, locks.count(0), in_reach[0]),
        max((card.points for card, count in grid if count <= 1), default=0),
        *(in_reach[1], sum(in_reach), sum(card.points for card, count in grid if count)),
        sum(card.color == "black" for card, _ in grid),
        sum(area_of(ONE[card.reward]) for card, _ in grid if card.color == "white"),
        state.market.decks[0].size,
    )


PACE_FEATURES = ["constant", "cards", "root_of_cards", "rivals_lack", "rivals_lack_x_root", "seats_to_come"]


def pace_features(state: State, seat: int) -> tuple[float, ...]:
    """What tells how long a game has to run: the cards left for each seat, and how ready the rivals are for them."""
    rivals = [player for other, player in enumerate(state.players) if other != seat and not player.out]
    cards = state.market.decks[-1].size / (len(rivals) + 1)
    lack = sum(max(0, _READY_AREA - owned_area(rival)) for rival in rivals) / _READY_AREA / max(1, len(rivals))
    return 1, cards, sqrt(cards), lack, lack * sqrt(cards), 1 - (seat + 1) / len(state.players)

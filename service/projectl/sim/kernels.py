"""What compiled code can call. Nothing here checks its arguments, and Python can call only the `new_...` functions."""

from .bags import area_of, by_level, count_of, kinds_in, one, size_of
from .bits import bit_count, highest_bit, lowest_bit, scratch
from .chance import Rng, new_deal, new_rng, random_below, random_float, redeal, seed_rng
from .greedy import greedy_steps, turns_after
from .layout import Indices, Position, copy_position, deck_at, player_at, puzzle_at
from .legality import is_legal, list_legal, new_indices
from .market import card_in_deck
from .observation import write_observation
from .placing import source_of_pieces
from .policies import GREEDY, NO_LIMIT, RANDOM, play_out, policy_steps
from .referee import step
from .reserve import NOTHING, default_reward, reward_offer, upgrade_offer
from .scoring import margin, rank, score
from .taking import slots_open_to
from .tiling import IMPOSSIBLE, fewest_pieces
from .turns import NOBODY, is_over, may_step, next_seat

__all__ = [
    "GREEDY",
    "IMPOSSIBLE",
    "NOBODY",
    "NOTHING",
    "NO_LIMIT",
    "RANDOM",
    "Indices",
    "Position",
    "Rng",
    "area_of",
    "bit_count",
    "by_level",
    "card_in_deck",
    "copy_position",
    "count_of",
    "deck_at",
    "default_reward",
    "fewest_pieces",
    "greedy_steps",
    "highest_bit",
    "is_legal",
    "is_over",
    "kinds_in",
    "list_legal",
    "lowest_bit",
    "margin",
    "may_step",
    "new_deal",
    "new_indices",
    "new_rng",
    "next_seat",
    "one",
    "play_out",
    "player_at",
    "policy_steps",
    "puzzle_at",
    "random_below",
    "random_float",
    "rank",
    "redeal",
    "reward_offer",
    "score",
    "scratch",
    "seed_rng",
    "size_of",
    "slots_open_to",
    "source_of_pieces",
    "step",
    "turns_after",
    "upgrade_offer",
    "write_observation",
]

"""The engine's inner parts, as the rest of this project may use them. Unlike `engine.__all__`, they may change."""

from .action_json import CellsJson, PlacementJson, cells_to_json
from .bag import ONE, SLOT, Bag, Kinds, bag_of, counts_of, kinds, shapes_in, size_of
from .batch import puzzles_named, turn_is_over
from .cards import COLORS, Card, box
from .checking import checked_view
from .choices import most_gain, paced_best_finish
from .deal import Deal, PartialDeal, cards_kept, hide_unseen, make_deal, seen_cards
from .effects import starts_a_turn
from .errors import one_of, quoted
from .legal import passes_freely
from .legal_json import FinishJson, LegalJson, legal_json
from .modes import MAX_PLAYERS, MODES, default_mode
from .modes.line_clear import Markers
from .modes.solo import Opponent
from .options import OPTIONS, PRESETS, Option, Rules, RulesJson
from .placing import pieces_to_place, touch_source
from .referee import out_of_turn
from .render import COLUMNS, printable
from .reserve import default_reward, reward_offer, upgrade_offer
from .scoring import points_of
from .shapes import LEVEL, ORIENTATIONS, POSITIONS, SHAPE_AT, SIDE, Cells, cells_of, fits, mask_of
from .shuffle import Seed, shuffled
from .start import make_setup, start
from .state import (
    ACTIONS_PER_TURN,
    FINISHING_TOUCHES,
    LAST_ROUNDS,
    MAIN,
    MAX_PUZZLES,
    OVER,
    RULES_VERSION,
    Deck,
    Draft,
    Market,
    Mode,
    OpponentView,
    Setup,
    Turn,
    build,
    with_item,
)
from .tiling import GUARD, Tiling, as_tiling, layouts, piece_sets, sets_from
from .turns import spend_action
from .view import PlayerView, PuzzleView, TableView, Viewable

__all__ = [
    "ACTIONS_PER_TURN",
    "COLORS",
    "COLUMNS",
    "FINISHING_TOUCHES",
    "GUARD",
    "LAST_ROUNDS",
    "LEVEL",
    "MAIN",
    "MAX_PLAYERS",
    "MAX_PUZZLES",
    "MODES",
    "ONE",
    "OPTIONS",
    "ORIENTATIONS",
    "OVER",
    "POSITIONS",
    "PRESETS",
    "RULES_VERSION",
    "SHAPE_AT",
    "SIDE",
    "SLOT",
    "Bag",
    "Card",
    "Cells",
    "CellsJson",
    "Deal",
    "Deck",
    "Draft",
    "FinishJson",
    "Kinds",
    "LegalJson",
    "Markers",
    "Market",
    "Mode",
    "Opponent",
    "OpponentView",
    "Option",
    "PartialDeal",
    "PlacementJson",
    "PlayerView",
    "PuzzleView",
    "Rules",
    "RulesJson",
    "Seed",
    "Setup",
    "TableView",
    "Tiling",
    "Turn",
    "Viewable",
    "as_tiling",
    "bag_of",
    "box",
    "build",
    "cards_kept",
    "cells_of",
    "cells_to_json",
    "checked_view",
    "counts_of",
    "default_mode",
    "default_reward",
    "fits",
    "hide_unseen",
    "kinds",
    "layouts",
    "legal_json",
    "make_deal",
    "make_setup",
    "mask_of",
    "most_gain",
    "one_of",
    "out_of_turn",
    "paced_best_finish",
    "passes_freely",
    "piece_sets",
    "pieces_to_place",
    "points_of",
    "printable",
    "puzzles_named",
    "quoted",
    "reward_offer",
    "seen_cards",
    "sets_from",
    "shapes_in",
    "shuffled",
    "size_of",
    "spend_action",
    "start",
    "starts_a_turn",
    "touch_source",
    "turn_is_over",
    "upgrade_offer",
    "with_item",
]

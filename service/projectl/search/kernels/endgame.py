"""The part of a seat's result that can be counted: its turns to come, its points, and its Finishing Touches."""

from ...sim import Position, inline, kernel
from ...sim import layout as field
from ...sim.compiler import entry
from ...sim.kernels import bit_count, lowest_bit, player_at, puzzle_at, score, scratch, size_of, turns_after
from ...sim.layout import MAX_PUZZLES
from ...sim.tables import CARD_POINTS, FIRST_BLACK
from .recipes import FIRST_RECIPE, RECIPE_BAG, RECIPE_SIZE, RECIPE_WORDS, Memo, capped, recipes_at, without

POINT = 1024
"""Values are whole numbers, this many to a point."""

TIE_BREAK = POINT // 2
"""What winning the tie-break adds to a lead. It decides a game as often as one point does, against losing it."""

# A seat's standing is its score in POINTs, plus what breaks ties: this for each completed puzzle, and 1 for each piece.
PUZZLE = 32
_MOST_PIECES = 24

MANY_TURNS = 7
_RECIPES_TRIED = 32
_ALL_CHOICES = MAX_PUZZLES * _RECIPES_TRIED
_USUAL_WHITE_POINTS, _USUAL_BLACK_POINTS = 1, 4


@entry
def turns_to_come(position: Position, seat: int) -> int:
    """The seat's turns that have not begun, up to MANY_TURNS, if nobody were to take another card."""
    if position[field.PHASE] >= field.FINISHING_TOUCHES:
        return 0
    later_this_round = position[field.MODE] == field.TURNS and seat > lowest_bit(position[field.TO_ACT])
    return int(min(turns_after(position, seat, MANY_TURNS) + later_this_round, MANY_TURNS))


@inline
def banked(position: Position, seat: int) -> int:
    """The seat's standing without its unfinished puzzles."""
    player = player_at(seat)
    pieces = min(size_of(owned_pieces(position, seat)), _MOST_PIECES)
    return int(
        POINT * position[player + field.POINTS] + PUZZLE * bit_count(position[player + field.COMPLETED]) + pieces
    )


@inline
def tie_breaks(standing: int) -> int:
    return standing & POINT - 1


@inline
def owned_pieces(position: Position, seat: int) -> int:
    """The seat's pieces, placed or not."""
    owned: int = position[player_at(seat) + field.SUPPLY]
    for slot in range(MAX_PUZZLES):
        owned += position[puzzle_at(player_at(seat), slot) + field.PLACED]
    return owned


@kernel
def final_score(memo: Memo, position: Position, seat: int, hidden: int) -> int:
    """The standing of a seat with no turn left, after its best Finishing Touches. A `hidden` card is never filled."""
    player, penalty = player_at(seat), position[field.UNFINISHED_PENALTY]
    total: int = POINT * score(position, seat) + PUZZLE * bit_count(position[player + field.COMPLETED])
    total += min(size_of(position[player + field.SUPPLY]), _MOST_PIECES)
    has_finished = position[field.PHASE] >= field.FINISHING_TOUCHES and not position[field.TO_ACT] >> seat & 1
    may_touch = not has_finished and position[field.TOUCH_SOURCE] != field.NO_TOUCHES
    bag = capped(
        position[field.RESERVE if position[field.TOUCH_SOURCE] == field.FROM_RESERVE else player + field.SUPPLY]
    )
    # Each puzzle's choices, best first. The last is to leave it unfinished.
    gains, bags = scratch(_ALL_CHOICES), scratch(_ALL_CHOICES)
    puzzles = position[player + field.PUZZLE_COUNT]
    for slot in range(puzzles):
        card, free = position[puzzle_at(player, slot) + field.CARD], position[puzzle_at(player, slot) + field.FREE]
        end = slot * _RECIPES_TRIED
        if hidden >> card & 1:
            usual = _USUAL_BLACK_POINTS if card >= FIRST_BLACK else _USUAL_WHITE_POINTS
            total += POINT * penalty * (CARD_POINTS[card] - usual)
        elif may_touch:
            returned = size_of(position[puzzle_at(player, slot) + field.PLACED])
            end = _list_touches(memo, free, bag, CARD_POINTS[card] * (1 + penalty), returned, gains, bags, end)
        gains[end] = bags[end] = 0
    return total + _most_gain(gains, bags, puzzles, bag)


@inline
def _list_touches(
    memo: Memo, free: int, bag: int, worth: int, returned: int, gains: Memo, bags: Memo, first: int
) -> int:
    at, area, end = recipes_at(memo, free), bit_count(free), first
    for word in range(RECIPE_WORDS[area]):
        recipes = memo[at + word]
        while recipes:
            recipe = FIRST_RECIPE[area] + 64 * word + lowest_bit(recipes)
            recipes &= recipes - 1
            if RECIPE_SIZE[recipe] > worth or end - first == _RECIPES_TRIED - 1:
                return end
            if not without(RECIPE_BAG[recipe], bag):
                gains[end], bags[end] = POINT * (worth - RECIPE_SIZE[recipe]) + PUZZLE + returned, RECIPE_BAG[recipe]
                end += 1
    return end


@inline
def _most_gain(gains: Memo, bags: Memo, puzzles: int, bag: int) -> int:
    """A depth-first search for one choice for each puzzle, which the bag pays for together."""
    chosen, most_after = scratch(MAX_PUZZLES), scratch(MAX_PUZZLES)
    bound = 0
    for slot in range(puzzles - 1, -1, -1):
        most_after[slot] = bound
        bound += gains[slot * _RECIPES_TRIED]
    best, gain, slot, choice = 0, 0, 0, 0
    while bound:
        is_past_last = choice > slot * _RECIPES_TRIED and not gains[choice - 1]
        if is_past_last or gain + gains[choice] + most_after[slot] <= best:
            if not slot:
                break
            slot -= 1
            gain, bag, choice = gain - gains[chosen[slot]], bag + bags[chosen[slot]], chosen[slot] + 1
        elif without(bags[choice], bag):
            choice += 1
        elif slot == puzzles - 1:
            best, choice = gain + gains[choice], choice + 1
        else:
            chosen[slot], gain, bag = choice, gain + gains[choice], bag - bags[choice]
            slot += 1
            choice = slot * _RECIPES_TRIED
    return best

"""What a seat may do now. The lists are joined from cached parts, which is what makes them fast."""

from functools import cache, lru_cache

from .actions import Action, Finish, Pass, Place, Placement, Recycle, Take, TakeBlind, Upgrade
from .bag import Kinds, kinds, shapes_in
from .cards import CARDS, COLORS
from .options import Rules
from .placing import pieces_to_place
from .reserve import reward_offer, upgrade_offer
from .shapes import cells_of, fits
from .state import FINISHING_TOUCHES, MAX_PUZZLES, Access, State, require_state
from .taking import DECK_OF, blind_colors, recycle_colors

_TAKE = {card: Take(card) for card in CARDS}
_TAKE_BLIND = {color: TakeBlind(color) for color in (*COLORS, None)}
_RECYCLE = {color: Recycle(color) for color in COLORS}
_PASS = Pass()


def legal_actions(state: State, seat: int) -> list[Action]:
    """Every legal take, blind take, upgrade, place and pass, and one Recycle a row.

    Master and Finishing Touches have too many combinations to list: only the empty `Finish` is here.
    The list is empty exactly when the seat is not to act.
    """
    require_state(state)
    turn = state.turn
    if seat not in turn.to_act:
        return []
    if turn.phase == FINISHING_TOUCHES:
        return [Finish()]
    player, rows, rules = state.players[seat], state.market.rows, state.setup.rules
    access = state.setup.mode.access(turn, seat)
    actions = _takes(state, access, player.may_take_black) if len(player.puzzles) < MAX_PUZZLES else []
    for color in recycle_colors(rules, access):
        if any(rows[DECK_OF[color]]):
            actions.append(_RECYCLE[color])
    held = kinds(player.pieces)
    actions += _upgrades(held, kinds(state.stock), rules.upgrade)
    if held:
        for puzzle in player.puzzles:
            actions += _places(puzzle.id, puzzle.free, held)
    if not actions or passes_freely(rules):
        actions.append(_PASS)
    return actions


def passes_freely(rules: Rules) -> bool:
    return rules.may_pass


def placements(state: State, seat: int) -> list[Placement]:
    """Each single piece that the seat could lay now: the parts of a Master or of Finishing Touches."""
    require_state(state)
    if seat not in state.turn.to_act:
        return []
    held = kinds(pieces_to_place(state, seat))
    return [
        _placement(card, shape, mask)
        for card, free, _ in state.players[seat].puzzles
        for shape in shapes_in(held)
        for mask in fits(shape, free)
    ]


def master_available(state: State, seat: int) -> bool:
    """Whether the seat has a legal Master now."""
    require_state(state)
    if state.turn.phase == FINISHING_TOUCHES or state.players[seat].master_used:
        return False
    return bool(placements(state, seat))


def reward_options(state: State, seat: int) -> dict[str, list[str]]:
    """The substitutes for each of the seat's puzzles whose reward the reserve lacks."""
    require_state(state)
    if state.turn.phase == FINISHING_TOUCHES or state.is_over:
        return {}
    stocked = kinds(state.stock)
    return {
        card: list(reward_offer(CARDS[card].reward, stocked))
        for card, _, _ in state.players[seat].puzzles
        if CARDS[card].reward not in shapes_in(stocked)
    }


def _takes(state: State, access: Access, may_take_black: bool) -> list[Action]:
    rows, decks = state.market
    takes: list[Action] = []
    for row in access.rows:
        for card in rows[row]:
            if card and (may_take_black or CARDS[card].color != "black"):
                takes.append(_TAKE[card])
    for color in blind_colors(state.setup.rules, access):
        if any(decks[DECK_OF[color]]):
            takes.append(_TAKE_BLIND[color])
    return takes


@lru_cache(maxsize=1 << 12)
def _upgrades(held: Kinds, stocked: Kinds, option: str) -> tuple[Upgrade, ...]:
    return tuple(
        _upgrade(take, give) for give in (None, *shapes_in(held)) for take in upgrade_offer(give, stocked, option)
    )


@lru_cache(maxsize=1 << 15)
def _places(card: str, free: int, held: Kinds) -> tuple[Place, ...]:
    places: tuple[Place, ...] = ()
    for shape in shapes_in(held):
        places += _places_of_shape(card, free, shape)
    return places


@lru_cache(maxsize=1 << 15)
def _places_of_shape(card: str, free: int, shape: str) -> tuple[Place, ...]:
    return tuple([place for mask, place in _places_when_empty(card, shape) if mask & free == mask])


@cache
def _places_when_empty(card: str, shape: str) -> tuple[tuple[int, Place], ...]:
    return tuple((mask, Place(card, shape, cells_of(mask))) for mask in fits(shape, CARDS[card].recess))


@cache
def _placement(card: str, shape: str, mask: int) -> Placement:
    return Placement(card, shape, cells_of(mask))


_upgrade = lru_cache(maxsize=None)(Upgrade)

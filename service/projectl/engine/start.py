"""Setting a game up."""

from collections.abc import Mapping
from typing import Any

from .bag import ONE, ONE_OF_EACH
from .cards import box
from .deal import Deal, PartialDeal, cards_kept, leaves_a_card, make_deal
from .errors import Malformed, one_of, quoted
from .market import deal_to_empty_slots
from .modes import MAX_PLAYERS, MODES, Mode, default_mode
from .options import resolve_rules
from .shuffle import Seed
from .state import Deck, Draft, Market, Player, Setup, State
from .turns import start_turn

_FIRST_PIECES = ONE["1"] + ONE["2"]


def new_game(
    players: int = 2,
    *,
    seed: Seed = 0,
    deal: PartialDeal | None = None,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, Any] | None = None,
) -> State:
    """The first position of a game. The engine has no randomness of its own: vary the `seed`."""
    setup = make_setup(players, mode=mode, difficulty=difficulty, preset=preset, rules=rules)
    return start(setup, make_deal(setup, seed, deal))


def make_setup(
    players: int,
    *,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, Any] | None = None,
) -> Setup:
    """Check and resolve the choices for a game. Raises `Malformed`."""
    if type(players) is not int or not 1 <= players <= MAX_PLAYERS:
        raise Malformed("seats", f"A game has 1 to {MAX_PLAYERS} seats, not {quoted(players)}.")
    chosen = _choose_mode(mode, players)
    resolved = resolve_rules(preset, {} if rules is None else rules)
    setup = Setup(players, chosen, _choose_difficulty(difficulty, chosen), resolved)
    if resolved.pieces_per_shape < players:
        raise Malformed("rules.pieces_per_shape", f"Must be at least {players}: one for each player.")
    whites, blacks = cards_kept(setup)
    most = len(box("black", players))
    if blacks > most or not leaves_a_card(setup, whites, blacks):
        fewest = next(count for count in range(1, most) if leaves_a_card(setup, whites, count))
        raise Malformed("rules.black_cards", f"Must be from {fewest} to {most} in this game.")
    return setup


def start(setup: Setup, deal: Deal) -> State:
    """The first position of a deal that `make_deal` gave."""
    mode = setup.mode
    market = Market(
        tuple((None,) * row.slots for row in mode.rows),
        tuple(Deck(cards) for cards in mode.stack(tuple(deal["white"]), tuple(deal["black"]))),
    )
    stock = ONE_OF_EACH * setup.rules.pieces_per_shape - _FIRST_PIECES * setup.players
    turn = mode.first_turn(setup)
    draft = Draft(State(setup, market, stock, (Player(_FIRST_PIECES),) * setup.players, turn))
    deal_to_empty_slots(draft)
    start_turn(draft, turn.to_act, turn.phase)
    return draft.freeze()


def _choose_mode(name: object, players: int) -> Mode:
    if name is None:
        return default_mode(players)
    if not isinstance(name, str) or name not in MODES:
        raise Malformed("mode", f"{quoted(name)} is no mode. Use {one_of(MODES)}.")
    if players not in MODES[name].seats:
        fitting = one_of(mode.name for mode in MODES.values() if players in mode.seats)
        needed = one_of(map(str, MODES[name].seats))
        raise Malformed("mode", f"The seats of {name} number {needed}. With {players}, use {fitting}.")
    return MODES[name]


def _choose_difficulty(name: str | None, mode: Mode) -> str | None:
    if name is None:
        return next(iter(mode.difficulties), None)
    if not mode.difficulties:
        raise Malformed("difficulty", f"Only solo has a difficulty. Leave it out for {mode.name}.")
    if name not in mode.difficulties:
        raise Malformed("difficulty", f"{quoted(name)} is no difficulty. Use {one_of(mode.difficulties)}.")
    return name

"""Random setups and random play. Everything follows from a seed, so a failure can be run again."""

from random import Random
from typing import NamedTuple

from projectl import engine
from projectl.engine import Finish, Master, Place, Placement, Recycle, Resign, Take, Timeout, Upgrade
from projectl.engine.bag import counts_of
from projectl.engine.cards import COLORS, box
from projectl.engine.deal import make_deal, seen_cards
from projectl.engine.modes import MODES
from projectl.engine.options import OPTIONS, PRESETS
from projectl.engine.placing import pieces_to_place
from projectl.engine.start import make_setup, start
from projectl.records import RecordSeat, Step, write_record

NAMES = ("left", "right", "north", "east", "south", "west")
TABLES = [(mode.name, players) for mode in MODES.values() for players in mode.seats] + [("solo", 1)]


class Game(NamedTuple):
    """A played game: each of the `steps` has `seat`, `action`, `state` and `effects`."""

    deal: dict
    first: engine.State
    steps: list

    @property
    def states(self):
        """The position at each ply, from 0."""
        return [self.first, *(step.state for step in self.steps)]

    def record(self, ply=None):
        """The record of the game as it stood at that ply; by default, at its end."""
        steps = self.steps[:ply]
        seats = [RecordSeat(name, None) for name in NAMES[: self.first.setup.players]]
        actions = [(step.seat, engine.action_to_json(step.action)) for step in steps]
        return write_record(seats, self.deal, actions, self.states[len(steps)])


def random_choices(rng, most_rounds=10):
    """Keyword arguments for `new_game`. All but `players` are fields of a create request too."""
    mode, players = rng.choice(TABLES)
    rules = {}
    for name, option in OPTIONS.items():
        if option.type != "integer" and rng.random() < 0.3:
            rules[name] = rng.choice(option.choices or (True, False))
    if rng.random() < 0.6:
        rules["pieces_per_shape"] = players + rng.choice((0, 0, 1, 3))
    if rng.random() < 0.7:
        rules["black_cards"] = {"solo": 1, "turns": 5, "line_clear": 7}[mode] + rng.randrange(4)
    rules["max_rounds"] = rng.randint(1, most_rounds) if rng.random() < 0.3 else most_rounds
    choices = {"players": players, "mode": mode, "preset": rng.choice(list(PRESETS)), "rules": rules}
    if mode == "solo":
        choices["difficulty"] = rng.choice(MODES[mode].difficulties)
    return choices


def random_game(seed, *, leaving=0.004, **choices):
    """A whole game, of `random_choices` unless some are given. `leaving` is each ply's chance of a seat leaving."""
    rng = Random(seed)
    setup = make_setup(**(choices or random_choices(rng)))
    deal = make_deal(setup, seed)
    first = start(setup, deal)
    return Game(deal, first, list(random_play(first, rng, leaving)))


def random_play(state, rng, leaving=0.0):
    """Each step from a position to the end of its game."""
    while not state.is_over:
        seat, action = random_move(state, rng, leaving)
        state, effects = engine.apply(state, seat, action)
        yield Step(seat, action, state, effects)


def random_move(state, rng, leaving=0.0):
    """A seat and a legal action for it, which with the chance `leaving` is a resign or a timeout."""
    if rng.random() >= leaving:
        seat = rng.choice(state.to_act)
        return seat, random_action(state, seat, rng)
    if rng.random() < 0.5:
        return rng.choice(state.to_act), Timeout()
    return rng.choice([seat for seat, player in enumerate(state.players) if not player.out]), Resign()


def random_action(state, seat, rng):
    """A legal action of any kind. It leans to big placements, so that puzzles get completed and games end."""
    if state.phase == "finishing_touches":
        return Finish(_random_placements(state, seat, rng, rng.randrange(6), one_a_puzzle=False))
    if rng.random() < 0.3 and engine.master_available(state, seat):
        placements = _random_placements(state, seat, rng, rng.randint(1, 4), one_a_puzzle=True)
        return Master(placements, _random_rewards(state, seat, placements, rng))
    actions = engine.legal_actions(state, seat)
    kinds = list(dict.fromkeys(map(type, actions)))
    (kind,) = rng.choices(kinds, [{Place: 6, Upgrade: 3, Take: 2}.get(kind, 1) for kind in kinds])
    actions = [action for action in actions if type(action) is kind]
    if kind is Place:
        place = max(rng.choices(actions, k=3), key=lambda each: len(each.cells))
        return Place(place.puzzle, place.piece, place.cells, _random_rewards(state, seat, [place], rng))
    action = rng.choice(actions)
    if kind is Recycle and rng.random() < 0.5:
        row = [card for card in state.market.rows[COLORS.index(action.color)] if card]
        return Recycle(action.color, tuple(rng.sample(row, len(row))))
    return action


def with_other_secrets(state, rng):
    """The same public position, its unseen cards drawn anew, the blacks that left the game included."""
    seen, pools = seen_cards(state), {}
    for color in COLORS:
        pools[color] = [card for card in box(color, state.setup.players) if card not in seen]
        rng.shuffle(pools[color])
    unseen = {
        deck: [pools[engine.CARDS[card].color].pop() for card in cards]
        for deck, cards in engine.unseen_cards(state).items()
    }
    return engine.from_view(engine.public_view(state), unseen)


def _random_placements(state, seat, rng, most, one_a_puzzle):
    pieces, chosen = counts_of(pieces_to_place(state, seat)), []
    options = engine.placements(state, seat)
    for option in rng.sample(options, len(options)):
        clash = any(each.puzzle == option.puzzle and (one_a_puzzle or each.mask & option.mask) for each in chosen)
        if len(chosen) < most and pieces[option.piece] and not clash:
            pieces[option.piece] -= 1
            chosen.append(Placement(option.puzzle, option.piece, option.cells))
    return tuple(chosen)


def _random_rewards(state, seat, placements, rng):
    """A substitute for the first puzzle completed: what is on offer for the next depends on that choice."""
    free = {puzzle.id: puzzle.free for puzzle in state.players[seat].puzzles}
    full = next((each.puzzle for each in placements if each.mask == free[each.puzzle]), None)
    offer = engine.reward_options(state, seat).get(full)
    return ((full, rng.choice(offer)),) if offer and rng.random() < 0.7 else ()


def long_record(length, players=2):
    """Recycles and trades at random. Other actions run out, which would make a long game's cheaper on average."""
    setup, rng, actions = make_setup(players, rules={"max_rounds": 500}), Random(0), []
    deal = make_deal(setup, 0)
    state = start(setup, deal)
    for _ in range(length):
        legal = engine.legal_actions(state, seat := state.to_act[0])
        trades = [each for each in legal if isinstance(each, engine.Upgrade) and each.give]
        action = rng.choice(
            rng.choice([[each for each in legal if isinstance(each, engine.Recycle)] or trades, trades])
        )
        state, _ = engine.apply(state, seat, action)
        actions.append((seat, engine.action_to_json(action)))
    return write_record([RecordSeat(f"seat {seat}") for seat in range(players)], deal, actions, state)

"""A logged game, replayed by the engine: for rendering, records, and bots that need a view."""

from collections.abc import Sequence

from ..engine import CARDS, Action, Resign, State, action_to_json, apply
from ..engine.lowlevel import COLORS, Deal, Setup, start
from ..records import Record, RecordSeat, write_record
from ..sim import Position, layout
from ..sim.encoding import action_of
from ..sim.tables import CARD_IDS
from .stepping import INDEX_BITS, SEAT_BITS, Log


class History:
    """Follows a log as it grows, and does no work until it is asked."""

    def __init__(self, setup: Setup, deal: Deal, log: Log) -> None:
        self._deal, self._log = deal, log
        self._state = start(setup, deal)
        self._actions: list[tuple[int, Action]] = []
        self._read = 0
        self._pending: list[int] = []

    @property
    def state(self) -> State:
        """The engine's state after the last whole action."""
        self._catch_up()
        return self._state

    @property
    def steps_under_way(self) -> list[int]:
        self._catch_up()
        return list(self._pending)

    def resign(self, seat: int) -> None:
        """End the seat's game, and drop an action that it has begun."""
        if not self.state.is_over and not self.state.players[seat].out:
            self._play(seat, Resign())

    def record(self, names: Sequence[str]) -> Record:
        state = self.state
        if isinstance(names, str) or len(names) != state.setup.players:
            raise ValueError(f"names must be a list with a name for each of the {state.setup.players} seats.")
        actions = [(seat, action_to_json(action)) for seat, action in self._actions]
        return write_record([RecordSeat(name) for name in names], self._deal, actions, state)

    def _catch_up(self) -> None:
        for entry in self._log[1 + self._read : 1 + self._log[0]].tolist():
            self._read += 1
            self._pending.append(entry % (1 << INDEX_BITS))
            ends_action, seat = divmod(entry >> INDEX_BITS, 1 << SEAT_BITS)
            if ends_action:
                self._play(seat, action_of(self._state, seat, self._pending))

    def _play(self, seat: int, action: Action) -> None:
        self._state, self._pending = apply(self._state, seat, action)[0], []
        self._actions.append((seat, action))


def deal_of(first: Position) -> Deal:
    """The deal that gives this first position: the face-up cards were drawn in slot order, before the decks."""
    decks = first[layout.DECKS : layout.SEATS].reshape(2, -1)[:, layout.DECK_CARDS :]
    numbers = [*first[layout.FACE_UP : layout.DECKS], *decks.astype("<i8").tobytes()]
    cards = [card for number in numbers if (card := CARD_IDS[number])]
    return {color: [card for card in cards if CARDS[card].color == color] for color in COLORS}


def agent_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]

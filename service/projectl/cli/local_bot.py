"""A bot of this machine, as the function that the SDK calls."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

import click

from projectl_sdk import seconds_left
from projectl_sdk.models import Game

from ..arena.local.game import seat_name
from ..bots import BotNotLoaded, load_bot
from ..bots.running.drivers import CommandDriver, Driver, InProcessDriver
from ..bots.running.faults import BotFault, fault_from
from ..bots.running.program import require_program
from ..bots.spec import parse_spec
from ..engine import Action, Resign, State, action_to_json, apply, public_view, sample_state
from ..engine.lowlevel import ACTIONS_PER_TURN, FINISHING_TOUCHES, printable


class Player(Protocol):
    """A bot, or a person."""

    @property
    def name(self) -> str: ...

    @property
    def games(self) -> Mapping[str, object]: ...

    def choose(self, game: Game, seat: int) -> Mapping[str, object] | str: ...

    def end_game(self, game_id: str, game: Game | None) -> None: ...

    def close(self) -> None: ...


class LocalBot:
    """`choose` plays any number of games at once.

    Each game has a driver of its own: a new instance of a class, or a process of a program. `end_game` frees the
    driver for another game. Raises `BotNotLoaded`.
    """

    def __init__(self, bot: str, seed: str, turn_seconds: float, resigns_on_faults: bool) -> None:
        spec = parse_spec(bot)
        self.name = seat_name(spec.name)
        self.games: dict[str, Driver] = {}
        self._idle: list[Driver] = []
        self._seed, self._resigns_on_faults = seed, resigns_on_faults
        self._new_driver: Callable[[], Driver]
        if spec.command:
            try:
                require_program(spec.command)
            except BotFault as fault:
                raise BotNotLoaded(f"The bot {fault.cause}.") from None
            self._new_driver = partial(CommandDriver, spec, turn_seconds)
        else:
            self._new_driver = partial(InProcessDriver, load_bot(bot))

    def choose(self, game: Game, seat: int) -> Mapping[str, object]:
        if game.id not in self.games:
            self.games[game.id] = self._idle.pop() if self._idle else self._new_driver()
        driver, view = self.games[game.id], public_view({**game.to_dict(), "seconds_left": seconds_left(game, seat)})
        if view["players"][seat]["actions_left"] == ACTIONS_PER_TURN or view["phase"] == FINISHING_TOUCHES:
            driver.start_turn()
        state = sample_state(view)
        try:
            action = driver.choose(view, seat, self._seed).action
            _check(state, seat, action)
        except BotFault as fault:
            if fault.traceback and isinstance(driver, InProcessDriver):  # A program's has been shown already.
                click.echo(fault.traceback, err=True)
            message = f"The bot failed in game {printable(game.id)} at ply {game.ply}: {fault.cause}"
            if not self._resigns_on_faults:
                raise click.ClickException(message) from None
            click.echo(f"{message}; it resigns that game.", err=True)
            action = Resign()
        return action_to_json(action)

    def end_game(self, game_id: str, game: Game | None) -> None:
        """`game` is the finished game, or None if it was deleted or is set aside."""
        if driver := self.games.pop(game_id, None):
            driver.end_game(public_view(game)["result"] if game else None)
            self._idle.append(driver)

    def close(self) -> None:
        for driver in (*self.games.values(), *self._idle):
            driver.close()


def _check(state: State, seat: int, action: Action) -> None:
    """So that an illegal action is a fault like any other."""
    try:
        apply(state, seat, action)
    except Exception as error:  # An action built from values of the wrong types may raise anything.
        raise fault_from(error) from None

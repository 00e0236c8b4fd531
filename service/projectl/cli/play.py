"""`projectl play`: a local bot in a seat on a server."""

import json
import secrets
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, redirect_stdout
from functools import partial
from typing import Unpack

import click

from projectl_sdk import Client, ProjectLError
from projectl_sdk.errors import NotFound
from projectl_sdk.models import Game, Tournament

from ..arena.drivers import CommandDriver, Driver, InProcessDriver
from ..arena.faults import BotFault, fault_from
from ..arena.game import seat_name
from ..arena.program import require_program
from ..bots import BotNotLoaded, load_bot
from ..bots.spec import parse_spec
from ..engine import Action, Resign, State, action_to_json, apply, public_view, sample_state
from ..engine.lowlevel import ACTIONS_PER_TURN, FINISHING_TOUCHES, printable
from .arena_options import BOT_HELP, GameOptions, game_options, means_solo, turn_seconds_option

_SECONDS_TO_FIND_THE_SERVER = 2  # A wrong URL should not get the patience that a restart gets.


@click.command(epilog=BOT_HELP)
@click.argument("bot")
@click.option("--url", envvar="PROJECTL_URL", default="http://127.0.0.1:8000", show_default=True, show_envvar=True)
@click.option("--game", "game_id", metavar="ID", help="Play in this game.")
@click.option("--join", is_flag=True, help="Take an open seat of --game. Unless it is public, --token is the invite.")
@click.option("--seat", type=click.IntRange(0), help="In --game.  [default: the token's, or the first open one]")
@click.option("--tournament", "tournament_id", metavar="ID", help="Play all games of an entrant in this tournament.")
@click.option("--token", envvar="PROJECTL_TOKEN", show_envvar=True, help="A seat's, invite or entrant's token.")
@click.option("--against", multiple=True, metavar="BOT", help="A built-in rival in a new game. Repeat it for more.")
@game_options
@click.option("--name", help="The seat's name, in a new game or with --join.  [default: BOT]")
@click.option("--seed", help="For the bot's own chance, not for the deal.")
@turn_seconds_option("A cmd: bot that takes longer over a turn has failed.")
@click.option("--json", "as_json", is_flag=True, help="Print the finished game or tournament as JSON.")
def play(
    bot: str,
    url: str,
    game_id: str | None,
    join: bool,
    seat: int | None,
    tournament_id: str | None,
    token: str | None,
    against: tuple[str, ...],
    name: str | None,
    seed: str | None,
    turn_seconds: float,
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Let a bot play on a server.

    Without --game or --tournament it plays a new game against greedy.

    Example: projectl play my_bot.py:MyBot --against expert
    """
    sets_up_a_game = bool(against) or any(value and value != "standard" for value in options.values())
    if (game_id is not None) + (tournament_id is not None) + sets_up_a_game > 1:
        raise click.ClickException("Choose one: --game, --tournament, or the options of a new game.")
    if game_id is None and (join or seat is not None):
        raise click.ClickException("--join and --seat need --game.")
    if not token and (tournament_id is not None or (game_id is not None and not join)):
        raise click.ClickException("Give the token with --token or PROJECTL_TOKEN. For an open seat, use --join.")
    try:
        with (
            redirect_stdout(sys.stderr),
            Client(url, token=token) as client,
            closing(LocalBot(bot, seed or secrets.token_hex(8), turn_seconds, tournament_id is not None)) as local,
        ):
            with Client(url, retry_seconds=_SECONDS_TO_FIND_THE_SERVER) as scout:
                scout.get_catalog()
            ended: Game | Tournament
            if tournament_id is not None:
                ended = _play_tournament(client, local, tournament_id)
            elif game_id is None:
                ended = _play_new_game(client, local, name or local.name, against, options)
            elif join:
                joined = client.join_game(game_id, name or local.name, seat=seat)
                ended = _play_new_seat(client, local, game_id, joined.seat, joined.token)
            else:
                seat = client.get_legal_actions(game_id).seat if seat is None else seat
                ended = client.play(game_id, local.choose, seat=seat)
            if isinstance(ended, Game):
                local.end_game(ended.id, ended)
    except (ProjectLError, ValueError) as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(json.dumps(ended.to_dict(), indent=2) if as_json else "\n".join(map(printable, _summary(ended))))


class LocalBot:
    """A bot as the function that the SDK calls, in any number of games at once.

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
        driver, view = self.games[game.id], public_view(game)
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
        """`game` is the finished game, or None if it was deleted."""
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


def _play_tournament(client: Client, local: LocalBot, tournament_id: str) -> Tournament:
    def end_finished_games() -> None:
        for game_id in list(local.games):
            try:
                if (game := client.get_game(game_id)).status == "finished":
                    local.end_game(game_id, game)
            except NotFound:
                local.end_game(game_id, None)
            except ProjectLError:  # The next look will do.
                return

    def choose(game: Game, seat: int) -> Mapping[str, object]:
        if game.id not in local.games:
            end_finished_games()
        return local.choose(game, seat)

    tournament = client.play_tournament(tournament_id, choose)
    end_finished_games()
    return tournament


def _play_new_game(client: Client, local: LocalBot, name: str, against: tuple[str, ...], options: GameOptions) -> Game:
    rivals = against or (() if means_solo(options) else ("greedy",))
    created = client.create_game([{"name": name}, *({"bot": rival} for rival in rivals)], **options)
    return _play_new_seat(client, local, created.game.id, 0, created.seat_tokens[0])


def _play_new_seat(client: Client, local: LocalBot, game_id: str, seat: int, token: str | None) -> Game:
    click.echo(printable(f"Playing seat {seat} of game {game_id}"), err=True)
    try:
        return client.play(game_id, local.choose, seat=seat, token=token)
    except BaseException:  # Only this process has the token, and the seat would be lost with it.
        click.echo(printable(f"To play on, run projectl play BOT with --game {game_id} --token={token}"), err=True)
        raise


def _summary(ended: Game | Tournament) -> list[str]:
    if isinstance(ended, Tournament):
        return [
            f"Tournament {ended.status} after {ended.played} games",
            *(
                f"{row.name}: {row.wins:g} wins in {row.games} games, "
                f"rating {row.rating:+.0f} ({row.rating_low:+.0f} to {row.rating_high:+.0f})"
                for row in ended.standings
            ),
        ]
    result = ended.result
    assert result is not None
    lines = []
    for player, score in zip(ended.players, result.scores, strict=True):
        remark = "wins" if player.seat in result.winners else player.out
        lines.append(f"Seat {player.seat}, {player.name}: {score}" + (f" ({remark})" if remark else ""))
    return lines if result.opponent_score is None else [*lines, f"Solo opponent: {result.opponent_score}"]

"""`projectl play`: a local bot in a seat on a server."""

import json
import secrets
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Unpack, cast

import click

from projectl_sdk import Client, ProjectLError
from projectl_sdk.models import Game, Tournament

from ..arena.game import describe_fault, seat_name
from ..bots import Chooser, ask, load_bot
from ..engine import Resign, View, action_to_json, apply, sample_state
from ..engine.lowlevel import printable
from .arena_options import GameOptions, game_options, means_solo

_SECONDS_TO_FIND_THE_SERVER = 2  # A wrong URL should not get the patience that a restart gets.
_BOTS_KEPT = 256  # More than a tournament has open games.


@click.command()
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
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Let a bot play on a server.

    BOT is random, greedy, expert, module:Class or path/to/file.py:Class. Without --game or --tournament it plays a
    new game against greedy.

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
        with redirect_stdout(sys.stderr), Client(url, token=token) as client:
            player = _Player(load_bot(bot), seed or secrets.token_hex(8), resigns_on_faults=tournament_id is not None)
            with Client(url, retry_seconds=_SECONDS_TO_FIND_THE_SERVER) as scout:
                scout.get_catalog()
            ended: Game | Tournament
            if tournament_id is not None:
                ended = client.play_tournament(tournament_id, player.choose)
            elif game_id is None:
                ended = _play_new_game(client, player, name or seat_name(bot), against, options)
            elif join:
                joined = client.join_game(game_id, name or seat_name(bot), seat=seat)
                ended = _play_new_seat(client, player, game_id, joined.seat, joined.token)
            else:
                seat = client.get_legal_actions(game_id).seat if seat is None else seat
                ended = client.play(game_id, player.choose, seat=seat)
    except (ProjectLError, ValueError) as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(json.dumps(ended.to_dict(), indent=2) if as_json else "\n".join(map(printable, _summary(ended))))


class _Player:
    """A bot class as the function that the SDK calls. As in the arena, each game has an instance of its own."""

    def __init__(self, bot_class: type[Chooser], seed: str, resigns_on_faults: bool) -> None:
        self._bot_for = lru_cache(_BOTS_KEPT)(lambda game_id: bot_class())
        self._seed, self._resigns_on_faults = seed, resigns_on_faults

    def choose(self, game: Game, seat: int) -> Mapping[str, object]:
        try:
            action = ask(self._bot_for(game.id), cast(View, game.to_dict()), seat, self._seed)
            apply(sample_state(game.to_dict()), seat, action)  # So that an illegal action is a fault like any other.
        except (Exception, SystemExit) as error:
            message = f"The bot failed in game {printable(game.id)} at ply {game.ply}: {describe_fault(error)}"
            if not self._resigns_on_faults:
                raise click.ClickException(message) from None
            click.echo(f"{message}; it resigns that game.", err=True)
            action = Resign()
        return action_to_json(action)


def _play_new_game(client: Client, player: _Player, name: str, against: tuple[str, ...], options: GameOptions) -> Game:
    rivals = against or (() if means_solo(options) else ("greedy",))
    created = client.create_game([{"name": name}, *({"bot": rival} for rival in rivals)], **options)
    return _play_new_seat(client, player, created.game.id, 0, created.seat_tokens[0])


def _play_new_seat(client: Client, player: _Player, game_id: str, seat: int, token: str | None) -> Game:
    click.echo(printable(f"Playing seat {seat} of game {game_id}"), err=True)
    try:
        return client.play(game_id, player.choose, seat=seat, token=token)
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

"""`projectl play`: a local bot in a seat on a server."""

import json
import logging
import re
import secrets
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, redirect_stdout
from functools import partial
from typing import Unpack

import click

from projectl_sdk import Client, ProjectLError
from projectl_sdk.errors import NotFound
from projectl_sdk.models import Clock, Game, Tournament

from ..domain.limits import ENTRY_GAMES_AT_ONCE, TOURNAMENT_GAMES_AT_ONCE
from ..engine.lowlevel import printable
from .arena_options import BOT_HELP, GameOptions, game_options, means_solo, turn_seconds_option
from .game_sources import StandingSeek, enter_league, say
from .human import Human
from .local_bot import LocalBot, Player
from .online_bot import OnlineBot, Sources

_SECONDS_TO_FIND_THE_SERVER = 2  # A wrong URL should not get the patience that a restart gets.
_SECONDS_TO_STOP = 8  # Docker kills a program ten seconds after its SIGTERM.


def _read_clock(context: click.Context, parameter: click.Parameter, text: str | None) -> Clock | None:
    if text is None:
        return None
    if not (parts := re.fullmatch(r"([0-9]{1,9})(?:\+([0-9]{1,9}))?", text.replace(" ", ""))):
        raise click.BadParameter(f"{text!r} is no clock. Give whole seconds, such as 600 or 600+10.")
    return Clock(initial_seconds=int(parts[1]), increment_seconds=int(parts[2] or 0))


@click.command(epilog=BOT_HELP)
@click.argument("bot")
@click.option("--url", envvar="PROJECTL_URL", default="http://127.0.0.1:8000", show_default=True, show_envvar=True)
@click.option("--game", "game_id", metavar="ID", help="Play in this game.")
@click.option("--join", is_flag=True, help="Take an open seat of --game. Unless it is public, --token is the invite.")
@click.option("--seat", type=click.IntRange(0), help="In --game.  [default: the token's, or the first open one]")
@click.option("--tournament", "tournament_id", metavar="ID", help="Play all games of an entrant in this tournament.")
@click.option("--accept", is_flag=True, help="Stay online as the token's player, and accept and play its challenges.")
@click.option(
    "--min-turn-seconds",
    type=click.FloatRange(0),
    default=3,
    show_default=True,
    help="With --accept: decline a clock that gives less for a turn. A bank is spread over 15 turns.",
)
@click.option("--seek", is_flag=True, help="Stay online as the token's player, and seek one game after another.")
@click.option("--rated", is_flag=True, help="With --seek: seek rated games.")
@click.option(
    "--clock", metavar="600+10", callback=_read_clock, help="With --seek or in a new game: a time bank, in seconds."
)
@click.option("--league", "league_id", metavar="ID", help="Enter this league as the token's player, and stay online.")
@click.option("--version", help="With --league: each version has its own row in the standings.")
@click.option(
    "--invite-token", envvar="PROJECTL_INVITE_TOKEN", show_envvar=True, help="With --league, if it is private."
)
@click.option(
    "--games-at-once",
    type=click.IntRange(1),
    help=f"With --accept, --seek, --league or --tournament. A league allows {ENTRY_GAMES_AT_ONCE}, and a tournament "
    f"{TOURNAMENT_GAMES_AT_ONCE}.  [default: 1]",
)
@click.option(
    "--idle-seconds",
    type=click.IntRange(1),
    default=600,
    show_default=True,
    help="With --accept or --seek: a game in which nothing happens for this long makes room for another.",
)
@click.option("--accept-undo", is_flag=True, help="Agree to undo requests. By default the bot declines them.")
@click.option("--token", envvar="PROJECTL_TOKEN", show_envvar=True, help="A seat, invite, entrant or player token.")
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
    accept: bool,
    min_turn_seconds: float,
    seek: bool,
    rated: bool,
    clock: Clock | None,
    league_id: str | None,
    version: str | None,
    invite_token: str | None,
    games_at_once: int | None,
    idle_seconds: int,
    accept_undo: bool,
    token: str | None,
    against: tuple[str, ...],
    name: str | None,
    seed: str | None,
    turn_seconds: float,
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Let a bot play on a server. With `human` as BOT, you type the moves.

    Without --game, --tournament, --accept, --seek or --league it plays a new game against greedy.
    The last three can be combined.

    Example: projectl play my_bot.py:MyBot --against expert
    """
    sets_up_a_game = bool(against) or any(value and value != "standard" for value in options.values())
    stays_online = accept or seek or league_id is not None
    if (game_id is not None) + (tournament_id is not None) + stays_online + (
        sets_up_a_game or bool(clock and not seek)
    ) > 1:
        raise click.ClickException(
            "Choose one: --game, --tournament, any of --accept, --seek and --league, or a new game's options."
        )
    if rated and not seek:
        raise click.ClickException("--rated needs --seek.")
    if version is not None and league_id is None:
        raise click.ClickException("--version needs --league.")
    if game_id is None and (join or seat is not None):
        raise click.ClickException("--join and --seat need --game.")
    is_in_many_games = stays_online or tournament_id is not None
    if games_at_once and not is_in_many_games:
        raise click.ClickException("--games-at-once needs --tournament, --accept, --seek or --league.")
    if stays_online and not token:
        raise click.ClickException("Give a player's token with --token or PROJECTL_TOKEN. POST /v1/players makes one.")
    if not token and (tournament_id is not None or (game_id is not None and not join)):
        raise click.ClickException("Give the token with --token or PROJECTL_TOKEN. For an open seat, use --join.")
    output = partial(click.echo, file=sys.stdout)  # What a bot prints goes to standard error.
    try:
        with (
            redirect_stdout(sys.stderr),
            Client(url, token=token) as client,
            closing(_player(bot, client, seed, turn_seconds, is_in_many_games)) as local,
        ):
            with Client(url, retry_seconds=_SECONDS_TO_FIND_THE_SERVER) as scout:
                scout.get_catalog()
            if stays_online:
                entry = None
                if league_id is not None:
                    me = client.get_me().name
                    entry = enter_league(
                        client, me, league_id, version, games_at_once=games_at_once, invite_token=invite_token
                    )
                sources = Sources(
                    min_turn_seconds if accept else None,
                    StandingSeek(client, rated=rated, clock=clock) if seek else None,
                    league_id,
                    entry,
                )
                logging.getLogger("projectl_sdk").addHandler(_Warnings(logging.WARNING))
                try:
                    OnlineBot(client, local, sources, games_at_once or 1, idle_seconds).play(
                        accept_undo, lambda game: output(json.dumps(game.to_dict()) if as_json else _one_line(game))
                    )
                finally:
                    if sources.seek:
                        sources.seek.close(Client(url, token=token, timeout=_SECONDS_TO_STOP, retry_seconds=0))
                return
            play_seat = partial(client.play, choose=local.choose, accept_undo=accept_undo, legal_actions=False)
            ended: Game | Tournament
            if tournament_id is not None:
                ended = _play_tournament(client, local, tournament_id, games_at_once or 1)
            elif game_id is None:
                ended = _play_new_game(client, play_seat, name or local.name, against, clock, options)
            elif join:
                joined = client.join_game(game_id, name or local.name, seat=seat)
                ended = _play_new_seat(play_seat, game_id, joined.seat, joined.token)
            else:
                seat = client.get_legal_actions(game_id).seat if seat is None else seat
                ended = play_seat(game_id, seat=seat)
            if isinstance(ended, Game):
                local.end_game(ended.id, ended)
    except (ProjectLError, ValueError) as error:
        raise click.ClickException(printable(str(error))) from None
    output(json.dumps(ended.to_dict(), indent=2) if as_json else "\n".join(map(printable, _summary(ended))))


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _player(bot: str, client: Client, seed: str | None, turn_seconds: float, is_in_many_games: bool) -> Player:
    if bot == Human.name:
        return Human(client)
    return LocalBot(bot, seed or secrets.token_hex(8), turn_seconds, is_in_many_games)


def _play_tournament(client: Client, local: Player, tournament_id: str, games_at_once: int) -> Tournament:
    def end_finished_games() -> None:
        for game_id in list(local.games):
            try:
                if (game := client.get_game(game_id)).status == "finished":
                    local.end_game(game_id, game)
            except NotFound:
                local.end_game(game_id, None)
            except ProjectLError:  # The next look will do.
                return

    def choose(game: Game, seat: int) -> Mapping[str, object] | str:
        if game.id not in local.games:
            end_finished_games()
        return local.choose(game, seat)

    tournament = client.play_tournament(tournament_id, choose, games_at_once=games_at_once, legal_actions=False)
    end_finished_games()
    return tournament


def _play_new_game(
    client: Client,
    play_seat: Callable[..., Game],
    name: str,
    against: tuple[str, ...],
    clock: Clock | None,
    options: GameOptions,
) -> Game:
    rivals = against or (() if means_solo(options) else ("greedy",))
    created = client.create_game([{"name": name}, *({"bot": rival} for rival in rivals)], clock=clock, **options)
    return _play_new_seat(play_seat, created.game.id, 0, created.seat_tokens[0])


def _play_new_seat(play_seat: Callable[..., Game], game_id: str, seat: int, token: str | None) -> Game:
    click.echo(printable(f"Playing seat {seat} of game {game_id}"), err=True)
    try:
        return play_seat(game_id, seat=seat, token=token)
    except BaseException:  # Only this process has the token, and the seat would be lost with it.
        click.echo(printable(f"To play on, run projectl play again with --game {game_id} --token={token}"), err=True)
        raise


def _one_line(game: Game) -> str:
    return printable(f"Game {game.id}: {'; '.join(_summary(game))}")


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

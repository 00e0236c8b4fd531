"""`projectl admin`."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..domain.errors import CorruptDataError, NewerFormatError, RequestError
from ..domain.progress import STATUSES, Status
from ..engine.lowlevel import printable
from ..runtime.stores import SettingFlags, choose_store
from ..services.admin import queries
from ..services.admin.acts import Operator
from ..services.players.queries import get_player
from ..store import Store, server_time
from ..store.admin_log import Act
from .server_options import ServerCommand, store_options


class Output(NamedTuple):
    document: object
    """For --json."""
    lines: Sequence[str]


@click.group()
def admin() -> None:
    """Look after a server's players and games, whether or not it is running."""


def command(function: Callable[..., Output]) -> click.Command:
    """The function gets the open store, and then its own arguments."""

    @wraps(function)
    def run(data_dir: Path, redis_url: str | None, as_json: bool, **arguments: Any) -> None:
        flags: Any = {name: arguments.pop(name) for name in SettingFlags.__required_keys__}
        chosen = choose_store(data_dir, redis_url, flags)
        chosen.require_existing()
        with chosen.opened():
            store = Store(chosen.settings)
            server_time.sync(store.redis)
            try:
                document, lines = function(store, **arguments)
            except RequestError as error:
                raise click.ClickException(printable(error.detail)) from None
            except (CorruptDataError, NewerFormatError) as error:
                raise click.ClickException(printable(str(error))) from None
            store.outbox.remove_delivered()
        click.echo(json.dumps(document, indent=2) if as_json else "\n".join(map(printable, lines)))

    with_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
    return admin.command(cls=ServerCommand)(store_options(with_json(run)))


_reason = click.option("--reason", help="For the log.")


@command
@click.option("--search", default="", metavar="TEXT", help="Only those whose names hold this.")
@click.option("--banned", is_flag=True, help="Only those that are banned.")
@click.option("--limit", type=click.IntRange(1), help="Only so many.  [default: all]")
def players(store: Store, search: str, banned: bool, limit: int | None) -> Output:
    """List the players, newest first."""
    found = queries.players(store, search, banned, limit)
    rows = [
        {
            "Created": each["created_at"][:10],
            "Active": each["active_at"][:10],
            "Rating": f"{each['rating']:.0f}{'?' * each['provisional']}",
            "Games": str(each["rated_games"]),
            "State": " ".join(["bot"] * each["bot"] + ["online"] * each["online"] + ["banned"] * each["banned"]),
            "Name": each["name"],
        }
        for each in found
    ]
    return Output(found, _table(rows, "No player was found."))


@command
@click.option("--player", metavar="NAME", help="Only this player's.")
@click.option("--status", type=click.Choice(STATUSES))
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
def games(store: Store, player: str | None, status: Status | None, limit: int) -> Output:
    """List the games, newest first, whoever may see them."""
    found = queries.games(store, limit, player, status)
    rows = [
        {
            "Game": each["id"],
            "Created": each["created_at"][:16],
            "Status": each["status"],
            "Visibility": each["visibility"],
            "Rated": each["unrated_because"] or "yes" * each["rated"],
            "Scores": ", ".join(
                out or str(score) for score, out in zip(each["scores"] or [], each["out"], strict=False)
            ),
            "Seats": ", ".join(name or "(open)" for name in each["seats"]),
        }
        for each in found
    ]
    return Output(found, _table(rows, "No game was found."))


@command
@click.argument("name")
@_reason
def ban(store: Store, name: str, reason: str | None) -> Output:
    """Refuse a player's tokens, resign its games, and take it off the leaderboard."""
    act = Operator(store, reason).ban(name)
    return Output(act, [f"Banned {act['target']}."])


@command
@click.argument("name")
@_reason
def unban(store: Store, name: str, reason: str | None) -> Output:
    """Let a banned player back in, with its tokens and its rating."""
    act = Operator(store, reason).unban(name)
    return Output(act, [f"Unbanned {act['target']}."])


@command
@click.argument("old")
@click.argument("new")
@_reason
def rename(store: Store, old: str, new: str, reason: str | None) -> Output:
    """Give a player another name, in its games too."""
    act = Operator(store, reason).rename(old, new)
    return Output(act, [f"Renamed {act['target']} to {new}."])


@command
@click.argument("name")
@click.option("--revoke-others", is_flag=True, help="Revoke all the player's other tokens, as after a theft.")
@_reason
def token(store: Store, name: str, revoke_others: bool, reason: str | None) -> Output:
    """Print a new token for a player who has lost its key."""
    output = _with_token(*Operator(store, reason).token(name, revoke_others))
    if get_player(store, name).is_banned:
        click.echo("The player is banned, so the token works only after `unban`.", err=True)
    return output


@command
@click.argument("name")
@click.option("--bot", is_flag=True, help="The player is a program.")
@_reason
def create(store: Store, name: str, bot: bool, reason: str | None) -> Output:
    """Create a player and print its token, even while sign-up is closed."""
    return _with_token(*Operator(store, reason).create(name, bot))


@command
@click.argument("game")
@_reason
def hide(store: Store, game: str, reason: str | None) -> Output:
    """Take a public game out of every list. Given a league's id, cancel that league."""
    act = Operator(store, reason).hide(game)
    return Output(act, [f"Cancelled league {game}." if act["detail"] else f"Hid game {game}."])


@command
@click.argument("game")
@_reason
def void(store: Store, game: str, reason: str | None) -> Output:
    """Give back what a rated game did to its players' ratings."""
    return Output(Operator(store, reason).void(game), [f"Voided game {game}."])


@command
@click.option("--limit", type=click.IntRange(1), help="Only the last so many.  [default: all]")
def log(store: Store, limit: int | None) -> Output:
    """Show what operators have done, oldest first."""
    acts = store.admin_log.last(limit)
    rows = [
        {
            "Time": act["at"][:19],
            "Act": act["act"],
            "Target": act["target"],
            "Detail": act["detail"] or "",
            "Reason": act["reason"] or "",
        }
        for act in acts
    ]
    return Output(acts, _table(rows, "The log is empty."))


def _with_token(act: Act, secret: str) -> Output:
    return Output({**act, "token": secret}, [secret])


def _table(rows: Sequence[Mapping[str, str]], if_empty: str) -> list[str]:
    if not rows:
        return [if_empty]
    cells = [list(rows[0]), *([printable(text) for text in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip() for row in cells]

"""The operator's acts. Each is checked, then logged, then done, so that none is done without a trace."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...domain import limits
from ...domain.errors import RequestError
from ...domain.game import Game
from ...domain.league import League
from ...domain.player import Player, built_in_player, check_player_name, fold_name, is_reserved_name
from ...domain.times import format_time
from ...domain.token import PlayerToken
from ...store import Store, server_time
from ...store.admin_log import Act
from ...store.schedule import LEASE_SECONDS
from ..auth import Caller
from ..games.seats import withdraw
from ..games.transaction import GameTransaction, remove_game, transactional
from ..leagues.lifecycle import rename_entries
from ..players.accounts import create_player, name_taken
from ..players.queries import get_player
from ..players.tokens import too_many_tokens
from ..players.updates import update_games
from ..tokens import TRUST_SECONDS, TokenFactory, hash_token, new_nonce
from .queries import read_games

REASON_LENGTH = 1_000


class Operator:
    def __init__(self, store: Store, reason: str | None = None) -> None:
        if reason is not None and len(reason) > REASON_LENGTH:
            raise RequestError("invalid_request", f"A reason has at most {REASON_LENGTH} characters.")
        self._store = store
        self._reason = reason and reason.encode(errors="replace").decode()

    def ban(self, name: str) -> Act:
        player = self._player(name)
        if player.is_banned:
            self._end_what_it_created(player.profile.id)  # The first command may have been cut off.
        _require(not player.is_banned, f"{player.profile.name} is banned already.")
        act = self._log_of_player("ban", player)
        self._store.players.set_banned(player.profile.id, True, _after_trust())
        self._update(player)
        self._end_what_it_created(player.profile.id)
        return act

    def unban(self, name: str) -> Act:
        player = self._player(name)
        _require(player.is_banned, f"{player.profile.name} is not banned.")
        act = self._log_of_player("unban", player)
        self._store.players.set_banned(player.profile.id, False, server_time.now())
        return act

    def rename(self, old: str, new: str) -> Act:
        """If it is cut off, the same command finishes it."""
        player, players = self._player(old), self._store.players
        if complaint := check_player_name(new):
            raise RequestError("invalid_request", f"The new name cannot be used. {complaint}")
        _require(player.profile.name != new or fold_name(old) != fold_name(new), "The player has this name already.")
        if is_reserved_name(new) or not players.claim_name(new, player.profile.id):
            raise name_taken()
        act = self._log_of_player("rename", player, new)
        players.set_profile(replace(player.profile, name=new), _after_trust())
        self._update(player)
        for league in self._leagues():
            if any(entry["player_id"] == player.profile.id for entry in league.entries):
                rename_entries(self._store, league.spec.id, player.profile.id, new)
        # Last, so that the same command still finds the player.
        for name in {fold_name(old), fold_name(player.profile.name)} - {fold_name(new)}:
            players.release_name(name, player.profile.id)
        return act

    def token(self, name: str, revokes_others: bool = False) -> tuple[Act, str]:
        """A new token with every scope, for someone who has lost the key."""
        player, tokens = self._player(name), self._store.tokens
        player_id, others = player.profile.id, tokens.of_player(player.profile.id)
        if len(others) >= limits.TOKENS_PER_PLAYER and not revokes_others:
            raise too_many_tokens()
        secret = TokenFactory(None, new_nonce()).player_token(player_id)
        act = self._log_of_player("token", player, "revoked the others" if revokes_others else None)
        while revokes_others and others:  # Whoever has stolen one may be making more.
            for each in others:
                tokens.remove(player_id, each.token.id)
            others = tokens.of_player(player_id)
        if not tokens.add(player_id, PlayerToken(hash_token(secret), "from the operator", act["at"])):
            raise too_many_tokens()
        time.sleep(TRUST_SECONDS * revokes_others)
        return act, secret

    def create(self, name: str, bot: bool = False) -> tuple[Act, str]:
        """For a server whose sign-up is closed."""
        if complaint := check_player_name(name):
            raise RequestError("invalid_request", f"The name cannot be used. {complaint}")
        created = create_player(self._store, Caller(), name, bot)
        return self._log("create", name, created["player"]["id"]), created["token"]

    def hide(self, game_id: str) -> Act:
        """A public game becomes unlisted. A league cannot, so it is cancelled."""
        if league := self._store.leagues.find(game_id):
            _require(league.status == "running", "The league has been cancelled already.")
            act = self._log("hide", game_id, game_id, "cancelled the league")
            self._store.leagues.cancel(league.spec)
            return act
        _require_public(self._store.games.get(game_id))
        act = self._log("hide", game_id, game_id)
        _hide(self._store, game_id, Caller())
        return act

    def void(self, game_id: str) -> Act:
        game = self._store.games.get(game_id)
        _require_voidable(game)
        for seat in game.seats:
            mark = self._store.outbox.mark(seat.player_id, game.id) if seat.player_id else None
            is_unknown = mark and mark.rating and not mark.counted
            _require(not is_unknown, "An earlier release rated this game, and did not keep what it changed.")
        act = self._log("void", game_id, game_id)
        _void(self._store, game_id, Caller())
        return act

    def _player(self, name: str) -> Player:
        _require(not built_in_player(name), "A built-in bot cannot be changed.")
        return get_player(self._store, name)

    def _update(self, player: Player) -> None:
        """Once no process trusts what it knew of the player."""
        time.sleep(TRUST_SECONDS)
        self._store.seeks.end_all_of(player.profile.id)
        while not update_games(self._store, player.profile.id):
            pass

    def _end_what_it_created(self, player_id: str) -> None:
        """No list holds a game in which its creator has no seat of its own, so this reads the whole store."""
        for game in read_games(self._store, self._store.scan("game")):
            if game.settings.creator_id == player_id and game.status != "finished":
                if game.status == "waiting" and not game.settings.inviter_id and remove_game(self._store, game):
                    continue
                with suppress(RequestError):  # It has just been deleted.
                    _withdraw_owned_seats(self._store, game.id, Caller())
        for league in self._leagues():
            if league.spec.creator_id == player_id and league.status == "running":
                self._store.leagues.cancel(league.spec)

    def _leagues(self) -> Iterator[League]:
        return filter(None, map(self._store.leagues.find, self._store.scan("league")))

    def _log_of_player(self, act: str, player: Player, detail: str | None = None) -> Act:
        return self._log(act, player.profile.name, player.profile.id, detail)

    def _log(self, act: str, target: str, target_id: str, detail: str | None = None) -> Act:
        at = format_time(server_time.now())
        entry = Act(at=at, act=act, target=target, id=target_id, detail=detail, reason=self._reason)
        self._store.admin_log.add(entry)
        return entry


@transactional
def _withdraw_owned_seats(transaction: GameTransaction) -> None:
    """Their tokens came from the banned player's, and have ended."""
    for index, seat in enumerate(transaction.game.seats):
        if seat.owned:
            withdraw(transaction, index)


@transactional
def _hide(transaction: GameTransaction) -> None:
    _require_public(transaction.game)
    transaction.record({"type": "hidden"})


@transactional
def _void(transaction: GameTransaction) -> None:
    _require_voidable(transaction.game)
    transaction.record({"type": "voided"})


def _require_public(game: Game) -> None:
    _require(game.visibility == "public", f"The game is {game.visibility}, so no list shows it.")


def _require_voidable(game: Game) -> None:
    _require(game.settings.rated, "The game is not rated.")
    _require(game.status != "waiting", "The game has not started.")
    _require(not game.unrated_because, f"The game moves no rating already ({game.unrated_because}).")


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise RequestError("forbidden", complaint)


def _after_trust() -> float:
    return server_time.now() + TRUST_SECONDS + LEASE_SECONDS

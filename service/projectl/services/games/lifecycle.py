"""Creating, importing, forking and deleting games."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict, Unpack

from ...bots import BUILT_IN
from ...compute.pacing import paced
from ...domain import limits
from ...domain.clock import ClockJson, TimeControl
from ...domain.errors import RequestError, UnavailableError, no_such_game
from ...domain.game import Game, GameSettings, UndoPolicy, Visibility, new_game
from ...domain.player import built_in_player
from ...domain.seat import Seat
from ...domain.times import format_time
from ...engine import Malformed
from ...engine.lowlevel import PRESETS, Deal, PartialDeal, Seed, Setup, hide_unseen, make_deal, make_setup
from ...records import Step, read_record
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ..auth import Caller, is_owner, readable_game, require_game_token, require_owner, require_player
from ..extras import require_bots_installed
from ..idempotency import create_once, creation_of, stored_key
from ..tokens import TokenFactory, game_token, grantor_of
from .serializers import CreatedGameJson, game_json
from .transaction import GameTransaction, remove_game

_DELETE_ATTEMPTS = 50


class SeatChoice(TypedDict, total=False):
    name: str | None
    bot: str | None
    open: bool
    player: str | None


class SettingChoices(TypedDict, total=False):
    """The settings as a request names them."""

    visibility: Visibility
    undo: UndoPolicy
    turn_seconds: int | None
    clock: ClockJson | None
    expires_in: int | None
    rated: bool
    challenge: bool
    hints: bool
    tags: dict[str, str]


class _NewGame(NamedTuple):
    seats: list[Seat]
    setup: Setup
    deal: Deal
    deal_known: bool
    settings: GameSettings
    steps: Iterable[Step] = ()
    comments: Mapping[int, str] = {}


def create_game(
    store: Store,
    caller: Caller,
    *,
    seats: Sequence[SeatChoice],
    seed: Seed | None = None,
    deal: PartialDeal | None = None,
    shuffle_seats: bool = False,
    mode: str | None = None,
    difficulty: str | None = None,
    preset: str = "standard",
    rules: Mapping[str, object] | None = None,
    **choices: Unpack[SettingChoices],
) -> CreatedGameJson:
    def prepare() -> _NewGame:
        if seed is not None and deal is not None:
            raise Malformed("deal", "A deal takes the place of a seed. Send one of them.")
        setup = make_setup(len(seats), mode=mode, difficulty=difficulty, preset=preset, rules=rules)
        cards = make_deal(setup, random_seed() if seed is None else seed, deal)
        taken, deal_known = _seats(store, caller, seats), seed is not None or deal is not None
        settings = _chosen(GameSettings(undo="off") if choices.get("rated") else GameSettings(), choices)
        if settings.rated:
            _require_fit_to_rate(taken, setup, deal_known, settings)
            settings = with_an_end(settings)
        if shuffle_seats:
            secrets.SystemRandom().shuffle(taken)
        caller.charge("games", 1)
        return _NewGame(taken, setup, cards, deal_known, settings)

    return _create(store, caller, prepare)


def import_record(
    store: Store, caller: Caller, record: object, first_line: int = 1, visibility: Visibility = "unlisted"
) -> CreatedGameJson:
    def prepare() -> _NewGame:
        caller.charge("games", 1)
        replay = read_record(record, random_seed(), first_line=first_line)
        seats = [Seat(name, owned=True, recorded_bot=bot) for name, bot in replay.seats]
        deal_known = replay.deal_known or replay.state.is_over
        settings = GameSettings(visibility=visibility, tags=replay.tags)
        return _NewGame(seats, replay.first.setup, replay.deal, deal_known, settings, replay.steps, replay.comments)

    return _create(store, caller, prepare)


def fork_game(
    store: Store,
    game_id: str,
    caller: Caller,
    *,
    ply: int | None = None,
    seats: Sequence[SeatChoice] | None = None,
    **choices: Unpack[SettingChoices],
) -> CreatedGameJson:
    def prepare() -> _NewGame:
        source = readable_game(store, game_id, caller)
        caller.require_version(source)
        if source.settings.counts and source.status != "finished":
            raise RequestError("game_not_over", "A rated or league game can be forked only once it has finished.")
        kept = source.ply if ply is None else ply
        if kept > source.ply:
            raise Malformed("ply", f"The game is at ply {source.ply}. Name that one or an earlier one.")
        if seats is not None and len(seats) != len(source.seats):
            raise Malformed("seats", f"A fork has as many seats as its source: {len(source.seats)}.")
        caller.charge("games", 1)
        history, deal, over = store.logs.history(source), source.secrets.deal, source.position.is_over
        if not over:
            deal = make_deal(source.state.setup, random_seed(), hide_unseen(deal, history.state_at(kept)))
        taken = _seats(store, caller, [_choice_like(seat) for seat in source.seats] if seats is None else seats)
        if over and kept == source.ply and any(seat.open for seat in taken):
            raise Malformed("seats", "The game is over at that ply, so nobody could join. Name an earlier ply.")
        comments = {event["ply"]: event["comment"] for event in history.action_events(kept) if "comment" in event}
        settings = _chosen(_inherited(source.settings), choices)
        return _NewGame(taken, source.state.setup, deal, over, settings, history.replay(kept, deal), comments)

    return _create(store, caller, prepare)


def delete_game(store: Store, game_id: str, caller: Caller) -> None:
    for _ in range(_DELETE_ATTEMPTS):
        if (game := store.games.find(game_id)) is None:
            # Whoever clears up after a refusal need not know that the refusal has ended the game.
            if (last := store.games.find_called_off(game_id)) and _may_delete(last.game, caller):
                return
            raise no_such_game()
        if not _may_delete(game, caller):
            require_owner(game, caller)
        caller.require_version(game)
        if game.settings.rated and game.status != "waiting":
            raise RequestError("game_started", "A rated game cannot be deleted once it has started. A seat can resign.")
        if game.settings.league:
            raise RequestError("forbidden", "A league's game cannot be deleted. A seat can resign.")
        if remove_game(store, game):
            return
    raise UnavailableError("Too many requests are changing this game at once.")


def get_watch_token(store: Store, game_id: str, caller: Caller) -> str:
    game = store.games.get(game_id)
    require_game_token(game, caller, "Send any token of the game")
    return game_token(game, "watch", caller.grantor)


def get_game_tokens(store: Store, game_id: str, caller: Caller) -> CreatedGameJson:
    """For the player who created the game, whose first ones may have ended with a revoked token."""
    game = store.games.get(game_id)
    require_player(caller)
    require_owner(game, caller)
    grantor = caller.grantor
    return {
        "game": game_json(game),
        "owner_token": game_token(game, "owner", grantor),
        "invite_token": game_token(game, "invite", grantor),
        "watch_token": game_token(game, "watch", grantor),
        "seat_tokens": [game_token(game, at, grantor) if seat.owned else None for at, seat in enumerate(game.seats)],
    }


def with_an_end(settings: GameSettings) -> GameSettings:
    """So that a seat that is losing cannot leave the game open for ever."""
    return settings._replace(time_control=settings.time_control.or_turns_of(limits.SLOWEST_TURN_SECONDS))


def expiry_after(seconds: int | None) -> str | None:
    return format_time(server_time.now() + seconds) if seconds else None


def charge_invitation(store: Store, caller: Caller, inviter_id: str | None, invited_id: str) -> None:
    if inviter_id and (invited_id, inviter_id) in store.blocks.among([invited_id, inviter_id]):
        raise RequestError("blocked", "This player has blocked you, and takes no invitation from you.")
    if (invited := store.players.find(invited_id)) and invited.is_banned:
        raise RequestError("forbidden", f"{invited.profile.name} has been banned, and cannot be offered a game.")
    most = limits.OPEN_INVITATIONS
    if len(store.players.games(invited_id, f"from:{inviter_id}", None, most)) >= most:
        raise RequestError("limit_reached", f"This player has not answered {most} of your invitations. Delete some.")
    caller.charge("invitations", 1, invited_id)


def random_seed() -> str:
    return secrets.token_hex(16)


def _may_delete(game: Game, caller: Caller) -> bool:
    is_inviter = caller.player is not None and caller.player.id == game.settings.inviter_id
    return is_owner(game, caller) or (is_inviter and game.status == "waiting")


def _create(store: Store, caller: Caller, prepare: Callable[[], _NewGame]) -> CreatedGameJson:
    def create(tokens: TokenFactory) -> CreatedGameJson | None:
        seats, setup, deal, deal_known, settings, steps, comments = prepare()
        game = new_game(
            new_id(stored_key(caller)),
            setup,
            deal,
            (_with_name_and_token(seat, index, tokens) for index, seat in enumerate(seats)),
            settings._replace(creator_id=caller.player.id if caller.player else None, client=caller.client),
            owner_hash=tokens.hashed("owner"),
            invite_hash=tokens.hashed("invite"),
            token_secret=tokens.hashed("secret") if caller.player else None,
        )
        transaction = GameTransaction.create(store, game, deal_known)
        transaction.record_kept_steps(paced(steps), comments)
        stored = transaction.commit(creation=creation_of(caller, game.id, game.version, tokens))
        return _created_json(game, tokens) if stored else None

    def respond_again(creation: Creation, tokens: TokenFactory) -> CreatedGameJson:
        game = store.games.find(creation.id)
        if game is None:
            raise RequestError(
                "not_found", "The game that this Idempotency-Key created has been deleted. Use a new key."
            )
        return _created_json(store.logs.history(game).game_at(creation.version), tokens)

    return create_once(store, caller, create, respond_again)


def _created_json(game: Game, tokens: TokenFactory) -> CreatedGameJson:
    return {
        "game": game_json(game),
        "owner_token": tokens.token("owner"),
        "invite_token": tokens.token("invite"),
        "watch_token": game_token(game, "watch", grantor_of(tokens.token("owner"))),
        "seat_tokens": [tokens.token(index) if seat.owned else None for index, seat in enumerate(game.seats)],
    }


def _chosen(defaults: GameSettings, choices: SettingChoices) -> GameSettings:
    usual = defaults.time_control
    control = TimeControl.of(choices.get("turn_seconds", usual.turn_seconds), choices.get("clock", usual.clock))
    others = {name: value for name, value in choices.items() if name in GameSettings._fields}
    return defaults._replace(time_control=control, expires_at=expiry_after(choices.get("expires_in")), **others)  # type: ignore[arg-type]


def _inherited(source: GameSettings) -> GameSettings:
    """A fork is never rated, nor part of a tournament or a league, nor public unless it says so."""
    visibility: Visibility = "private" if source.visibility == "private" else "unlisted"
    return source._replace(
        visibility=visibility,
        rated=False,
        tournament=None,
        league=None,
        from_seeks=False,
        inviter_id=None,
        challenge=False,
    )


def _seats(store: Store, caller: Caller, choices: Sequence[SeatChoice]) -> list[Seat]:
    seats: list[Seat] = []
    for index, choice in enumerate(choices):
        if player := choice.get("player"):
            seats.append(_player_seat(store, caller, player, f"seats.{index}.player", seats))
        elif choice.get("open"):
            seats.append(Seat(None, open=True))
        else:
            seats.append(Seat(choice.get("name"), choice.get("bot"), owned=not choice.get("bot")))
    require_bots_installed(seat.bot for seat in seats)
    return seats


def _with_name_and_token(seat: Seat, index: int, tokens: TokenFactory) -> Seat:
    if seat.open:
        return seat
    name = seat.name or seat.bot or f"seat {index}"
    return replace(seat, name=name, token_hash=tokens.hashed(index) if seat.owned else None)


def _player_seat(store: Store, caller: Caller, name: str, path: str, others: list[Seat]) -> Seat:
    """The caller's own seat is taken at once. Any other player is invited."""
    creator = require_player(caller)
    if bot := built_in_player(name):
        return Seat(None, bot.profile.name)
    player = store.players.find_by_name(name)
    if player is None:
        raise Malformed(path, "No player has this name.")
    if player.is_banned:
        raise Malformed(path, "This player has been banned.")
    profile = player.profile
    if any(seat.player_id == profile.id for seat in others):
        raise Malformed(path, "A player has only one seat in a game.")
    if profile.id == creator.id:
        return Seat(profile.name, player=profile.name, player_id=profile.id)
    charge_invitation(store, caller, creator.id, profile.id)
    return Seat(None, open=True, reserved=True, player=profile.name, player_id=profile.id)


def _require_fit_to_rate(seats: list[Seat], setup: Setup, deal_known: bool, settings: GameSettings) -> None:
    needs = {
        "two seats or more": len(seats) >= 2,
        "a player or a built-in bot in every seat": all(seat.player_id or seat.bot for seat in seats),
        "at least one player": any(seat.player_id for seat in seats),
        "the standard preset, unchanged": setup.rules == PRESETS["standard"],
        "a secret deal, so no seed and no deal": not deal_known,
        "undo: off": settings.undo == "off",
        "no hints": not settings.hints,
    }
    if missing := [need for need, is_met in needs.items() if not is_met]:
        raise Malformed("rated", f"A rated game needs {'; and '.join(missing)}.")


def _choice_like(seat: Seat) -> SeatChoice:
    bot = seat.bot or seat.recorded_bot
    return {"name": seat.name, "bot": bot if bot in BUILT_IN else None, "open": seat.open}

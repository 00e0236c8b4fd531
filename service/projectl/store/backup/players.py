"""The players of a backup, brought up to its games: their ratings, their feeds, and whether they still exist."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import orjson

from ...bots.catalog import BOT_INFO
from ...domain import limits
from ...domain.errors import UNREADABLE
from ...domain.feed import FeedEvent
from ...domain.player import Player, Profile
from ...domain.rating import Rating, bot_rating, rating_changes
from ...domain.times import format_time
from ..codec import encode
from ..players import RATING_FIELDS, decode_rating, encode_rating, name_hash, rank_entry
from .survey import Survey, profile_in

# The fields of a player's hash that its games write. They come from its standing, and all others from its own line.
_FROM_GAMES = (*map(str.encode, RATING_FIELDS), b"rank", b"feed")


class RestoredPlayer(NamedTuple):
    id: str
    name: str | None
    """None if it holds none."""
    fields: dict[bytes, bytes]
    feed: list[bytes]


class _Rated(NamedTuple):
    rating: Rating
    were_delivered: bool = True
    """No result that has been added here was still in an outbox."""


class Roster:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._rated: dict[str, _Rated] = {}
        self._count_results()

    def living(self) -> Iterator[RestoredPlayer]:
        for entry in self._survey.players.values():
            if not self._is_deleted(entry.id):
                yield self._caught_up(entry.id, profile_in(entry), entry.fields("player"))

    def deleted(self) -> Iterator[RestoredPlayer]:
        """Just enough of each for the sweeper to take it out of its games, as it was doing."""
        for entry in self._survey.players.values():
            if self._is_deleted(entry.id):
                yield self._remains(entry.id, entry.fields("player"))
        if self._survey.header.format == 1:  # It leaves out players who exist.
            return
        for player_id in self._survey.places.owners():
            if not self._survey.players.get(player_id):
                _, place = next(self._survey.places.items_of(player_id))
                profile = Profile(player_id, place.name, False, format_time(time.time()))
                yield self._remains(player_id, {b"profile": encode(profile)})

    def _is_deleted(self, player_id: str) -> bool:
        entry = self._survey.players.get(player_id)
        if entry is None or b"deleted" in entry.fields("player"):
            return True
        profile = profile_in(entry)
        return profile is not None and self._survey.name_holders.get(name_hash(profile.name)) != player_id

    def _remains(self, player_id: str, own: dict[bytes, bytes]) -> RestoredPlayer:
        fields = own | encode_rating(self._rated_so_far(player_id).rating) | {b"deleted": b"1"}
        fields.pop(b"rank", None)
        return RestoredPlayer(player_id, None, fields, [])

    def _caught_up(self, player_id: str, profile: Profile | None, own: dict[bytes, bytes]) -> RestoredPlayer:
        from_games, feed = self._standing(player_id)
        fields = {field: value for field, value in own.items() if field not in _FROM_GAMES} | from_games
        if profile and (rated := self._rated.get(player_id)):
            # The player's own line then holds just the same results, and as the server counted them.
            if rated.were_delivered and (later := _rated_in(own)).rating.games == rated.rating.games:
                rated = later
            rank = rank_entry(Player(profile, rated.rating))
            fields |= encode_rating(rated.rating) | {b"rank": rank.encode()}
            if not rated.rating.games:
                del fields[b"rank"]
        places = self._survey.places
        # Its games may have been read before it was banned or renamed.
        if b"banned" in fields or (
            profile and any(each.name != profile.name for _, each in places.items_of(player_id))
        ):
            fields[b"updating"] = b"restored"
        news = [event for _, place in places.items_of(player_id) for event in place.news]
        news = [*sorted(news, key=lambda event: event["at"]), *self._farewells(player_id, feed)]
        with suppress(ValueError):  # A damaged feed stays as it is.
            for version, event in enumerate(news, int(fields.get(b"feed", 0)) + 1):
                feed.append(orjson.dumps({"version": version, **event}))
                fields[b"feed"] = b"%d" % version
        return RestoredPlayer(player_id, profile.name if profile else None, fields, feed[-limits.FEED_EVENTS :])

    def _standing(self, player_id: str) -> tuple[dict[bytes, bytes], list[bytes]]:
        """A player who has none signed up during the backup, so all that it has played is news to it."""
        standing = self._survey.standings.get(player_id)
        if standing is None:
            return encode_rating(Rating()), []
        fields = standing.fields("player")
        return {field: fields[field] for field in _FROM_GAMES if field in fields}, standing.parts["feed"]

    def _farewells(self, player_id: str, feed: list[bytes]) -> Iterator[FeedEvent]:
        """For the games that the feed leaves the player in, and that are gone or have no seat for it."""
        last: dict[str, FeedEvent] = {}
        with suppress(*UNREADABLE):
            last = {event["game_id"]: event for event in map(orjson.loads, feed)}
        for game_id, event in last.items():
            if event["type"] in ("deleted", "left", "declined") or self._survey.places.get(player_id, game_id):
                continue
            game, at = self._survey.games.get(game_id), format_time(time.time())
            if game is None or game.is_readable:
                yield FeedEvent(type="left" if game else "deleted", at=at, game_id=game_id, seat=event["seat"])

    def _count_results(self) -> None:
        for _, game_id, seats, ranks, changes in sorted(self._survey.uncounted, key=lambda result: result.at):
            before = [self._rated_so_far(seat.player_id or "") for seat in seats]
            ratings = [
                bot_rating(seat.bot) if seat.bot in BOT_INFO else rated.rating
                for seat, rated in zip(seats, before, strict=True)
            ]
            computed = rating_changes([seat.holder for seat in seats], ratings, ranks)
            for seat, old, change in zip(seats, before, computed, strict=True):
                if seat.player_id in changes:
                    on_the_way = changes[seat.player_id]
                    rating = old.rating.after(on_the_way or change)
                    self._rated[seat.player_id] = _Rated(rating, old.were_delivered and not on_the_way)
                    if place := self._survey.places.get(seat.player_id, game_id):
                        place = place._replace(mark=place.mark.counting(old.rating, rating))
                        self._survey.places.put(seat.player_id, place, key=game_id)
        for player_id, added, factor in self._survey.voided:
            self._rated[player_id] = _Rated(self._rated_so_far(player_id).rating.without(added, factor), False)

    def _rated_so_far(self, player_id: str) -> _Rated:
        return self._rated.get(player_id) or _rated_in(self._standing(player_id)[0])


def _rated_in(fields: dict[bytes, bytes]) -> _Rated:
    with suppress(*UNREADABLE):
        if b"mean" in fields and b"deviation" in fields:
            return _Rated(decode_rating([fields.get(name.encode()) for name in RATING_FIELDS]))
    return _Rated(Rating())

# Generated from openapi/openapi.json by sdk/generate.py. Do not edit.
"""A method for each operation of the API."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

from msgspec import UNSET, UnsetType

from . import models
from ._calls import Call, etag, given, null_or, segment
from ._reading import read_events, read_json, read_json_if_changed, read_lines, read_pages, read_text
from ._transport import Transport


class Operations:
    _transport: Transport

    def create_game(
        self,
        seats: Sequence[models.SeatChoice | Mapping[str, Any]],
        *,
        mode: str | None = None,
        difficulty: str | None = None,
        preset: str | None = None,
        rules: models.RuleChanges | Mapping[str, Any] | None = None,
        undo: str | None = None,
        turn_seconds: int | None = None,
        visibility: str | None = None,
        seed: int | str | None = None,
        deal: models.Deal | Mapping[str, Any] | None = None,
        shuffle_seats: bool | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedGame:
        """Create a game.

        It starts at once, unless a seat is open. A game of built-in bots alone plays itself out.

        Args:
            seats: Who plays.
            mode: By default it follows from the number of seats.
            difficulty: Solo only; `normal` by default.
            preset: `standard` by default.
            rules: Options to set on top of the preset.
            undo: Who must agree to an undo. A new game has `consent`.
            turn_seconds: The time for a turn. Missing it counts like resigning.
            visibility: Only `public` games are listed. A new game is `unlisted`.
            seed: The same seed gives the same deal, in every release. Without it the deal is random and secret.
            shuffle_seats: Seat the players in a random order.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/games",
            headers={"Idempotency-Key": idempotency_key},
            body=given(
                seats=seats,
                mode=mode,
                difficulty=difficulty,
                preset=preset,
                rules=rules,
                undo=undo,
                turn_seconds=turn_seconds,
                visibility=visibility,
                seed=seed,
                deal=deal,
                shuffle_seats=shuffle_seats,
            ),
        )
        return read_json(self._transport, call, models.CreatedGame)

    def list_games(
        self, *, status: str | None = None, cursor: str | None = None, limit: int | None = None
    ) -> models.GameList:
        """List public games.

        Args:
            status: Only games in this state.
            cursor: The `next_cursor` of the page before.
            limit: Games on a page.
        """
        call = Call("GET", "/v1/games", query={"status": status, "cursor": cursor, "limit": limit})
        return read_json(self._transport, call, models.GameList)

    def iter_games(self, *, status: str | None = None, limit: int | None = None) -> Iterator[models.Game]:
        """Everything that `list_games` lists, fetching each page when it is needed.

        Args:
            status: Only games in this state.
            limit: Games on a page.
        """
        call = Call("GET", "/v1/games", query={"status": status, "limit": limit})
        return (item for page in read_pages(self._transport, call, models.GameList) for item in page.games)

    @overload
    def get_game(self, game_id: str, *, token: str | None = None, if_none_match: None = None) -> models.Game: ...

    @overload
    def get_game(self, game_id: str, *, token: str | None = None, if_none_match: int) -> models.Game | None: ...

    def get_game(
        self, game_id: str, *, token: str | None = None, if_none_match: int | None = None
    ) -> models.Game | None:
        """Get a game.

        A private game needs any of its tokens, here and on every other route that reads it.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            if_none_match: A version. If the game is still at it, the answer is None.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}", headers={"If-None-Match": etag(if_none_match)}, token=token)
        return read_json_if_changed(self._transport, call, models.Game)

    def delete_game(self, game_id: str, *, token: str | None = None) -> None:
        """Delete a game.

        Needs the owner token. Its log goes with it, and its streams end.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/games/{segment(game_id)}", token=token)
        self._transport.send(call)

    def join_game(
        self,
        game_id: str,
        name: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.Joined:
        """Take an open seat.

        Needs the invite token, unless the game is public. The game starts when the last seat is taken.

        Args:
            game_id: The game's id.
            name: Shown to everyone.
            seat: By default the first open one.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/join",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(name=name, seat=seat),
            token=token,
        )
        return read_json(self._transport, call, models.Joined)

    def get_legal_actions(
        self, game_id: str, *, seat: int | None = None, token: str | None = None
    ) -> models.LegalActions:
        """List a seat's legal actions.

        Every legal take, blind take, upgrade, place and pass, and one Recycle a row. Master and Finishing Touches
        have too many combinations to list: build them from `placements`.

        Args:
            game_id: The game's id.
            seat: By default the token's seat, or else the first to act.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/legal-actions", query={"seat": seat}, token=token)
        return read_json(self._transport, call, models.LegalActions)

    def act(
        self,
        game_id: str,
        actions: Sequence[models.Action | Mapping[str, Any]],
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Make one to three actions.

        Needs the seat's token, or the owner token and `seat`. A batch is all or nothing, and may name only puzzles
        that were visible before it. Without `If-Match` it is judged against the game as it stands.

        Args:
            game_id: The game's id.
            actions: Of one seat's turn, all or nothing.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/actions",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(actions=actions, seat=seat),
            token=token,
        )
        return read_json(self._transport, call, models.Acted)

    def resign(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Resign.

        At any time. The seat ranks below all who stay. With one seat left, or none in solo, the game ends.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/resign",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return read_json(self._transport, call, models.Acted)

    def get_events(
        self,
        game_id: str,
        *,
        after: int | None = None,
        wait: float | None = None,
        limit: int | None = None,
        token: str | None = None,
    ) -> models.EventPage:
        """Get events, or wait for the next.

        Args:
            game_id: The game's id.
            after: The last version that the client has.
            wait: Seconds to hold the request while there is nothing to tell.
            limit: Events on a page.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/events",
            query={"after": after, "wait": wait, "limit": limit},
            token=token,
        )
        return read_json(self._transport, call, models.EventPage)

    def stream_events(
        self, game_id: str, *, after: int | None = None, token: str | None = None, last_event_id: int | None = None
    ) -> Iterator[models.Event]:
        """Stream events.

        Each message has an Event as its `data` and the version as its `id`. A comment comes every 15 seconds of
        quiet. The stream ends after a finished game's last event. If it ends before that, connect again with `Last-
        Event-ID`.

        Args:
            game_id: The game's id.
            after: The last version that the client has.
            token: Sent instead of the client's own token.
            last_event_id: Resume after this version. It overrides `after`. For example `9`.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/stream",
            query={"after": after},
            headers={"Last-Event-ID": last_event_id},
            token=token,
        )
        return read_events(self._transport, call, models.Event)

    def undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        to_ply: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Undo, or ask to.

        Under `consent` it is immediate if the actions are the caller's own, showed no card and leave time on that
        turn's clock, or if only built-in bots are left to ask. Otherwise it is a request, which lapses at the next
        action.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            to_ply: By default, to before the seat's last action.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat, to_ply=to_ply),
            token=token,
        )
        return read_json(self._transport, call, models.GameAnswer)

    def accept_undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        to_ply: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Accept an undo request.

        The last seat to accept makes it happen. Send the `to_ply` that you saw, in case the request was withdrawn
        and another made meanwhile.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            to_ply: Accept only a request for this ply.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo/accept",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat, to_ply=to_ply),
            token=token,
        )
        return read_json(self._transport, call, models.GameAnswer)

    def decline_undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Decline an undo request.

        The seat that asked withdraws its request this way.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo/decline",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return read_json(self._transport, call, models.GameAnswer)

    def redo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Redo.

        Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version. If the game is no longer at it, nothing happens and `StaleVersion` is raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/redo",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return read_json(self._transport, call, models.GameAnswer)

    def get_replay(self, game_id: str, ply: int, *, token: str | None = None) -> models.Game:
        """Get the game as it stood at a ply.

        Args:
            game_id: The game's id.
            ply: How many actions have been made.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/replay/{segment(ply)}", token=token)
        return read_json(self._transport, call, models.Game)

    def get_record(self, game_id: str, *, token: str | None = None) -> models.Record:
        """Export a game's record.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/record", token=token)
        return read_json(self._transport, call, models.Record)

    def import_record(
        self, record: models.Record | Mapping[str, Any], *, idempotency_key: str | None = None
    ) -> models.CreatedGame:
        """Import a record.

        Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays
        on: fork the game for that.

        Args:
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call("POST", "/v1/records", headers={"Idempotency-Key": idempotency_key}, body=record)
        return read_json(self._transport, call, models.CreatedGame)

    def fork_game(
        self,
        game_id: str,
        *,
        undo: str | None = None,
        turn_seconds: int | UnsetType | None = UNSET,
        visibility: str | None = None,
        ply: int | None = None,
        seats: Sequence[models.SeatChoice | Mapping[str, Any]] | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedGame:
        """Start a new game from a ply.

        A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew.

        Args:
            game_id: The game's id.
            undo: Who must agree to an undo. A new game has `consent`.
            turn_seconds: The time for a turn. Missing it counts like resigning.
            visibility: Only `public` games are listed. A new game is `unlisted`.
            ply: How many actions to keep; by default all.
            seats: As many as the source has.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/fork",
            headers={"Idempotency-Key": idempotency_key},
            body=given(undo=undo, turn_seconds=null_or(turn_seconds), visibility=visibility, ply=ply, seats=seats),
            token=token,
        )
        return read_json(self._transport, call, models.CreatedGame)

    def create_tournament(
        self,
        bots: Sequence[str | models.OutsideBot | Mapping[str, Any]],
        *,
        mode: str | None = None,
        difficulty: str | None = None,
        preset: str | None = None,
        rules: models.RuleChanges | Mapping[str, Any] | None = None,
        games: int | None = None,
        players: int | None = None,
        seed: int | str | None = None,
        turn_seconds: int | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedTournament:
        """Start a tournament.

        With outside bots, play starts when each has asked for its pending games once.

        Args:
            bots: The entrants: at least as many as `players`.
            mode: By default it follows from the number of seats.
            difficulty: Solo only; `normal` by default.
            preset: `standard` by default.
            rules: Options to set on top of the preset.
            games: Single games, rounded up to whole rotations.
            players: Seats in each game; by default the fewest of the mode: 2, 1 in solo, 5 in Line Clear.
            seed: Gives the same games again. Refused with an outside bot.
            turn_seconds: The clock of outside bots; 30 by default.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/tournaments",
            headers={"Idempotency-Key": idempotency_key},
            body=given(
                bots=bots,
                mode=mode,
                difficulty=difficulty,
                preset=preset,
                rules=rules,
                games=games,
                players=players,
                seed=seed,
                turn_seconds=turn_seconds,
            ),
        )
        return read_json(self._transport, call, models.CreatedTournament)

    def get_tournament(self, tournament_id: str) -> models.Tournament:
        """Get a tournament's progress and standings.

        Args:
            tournament_id: The tournament's id.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}")
        return read_json(self._transport, call, models.Tournament)

    def cancel_tournament(self, tournament_id: str, *, token: str | None = None) -> None:
        """Cancel a tournament.

        Needs the owner token. No more games start or count; the standings and the games stay readable.

        Args:
            tournament_id: The tournament's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/tournaments/{segment(tournament_id)}", token=token)
        self._transport.send(call)

    def list_tournament_games(
        self, tournament_id: str, *, status: str | None = None, cursor: str | None = None, limit: int | None = None
    ) -> models.GameList:
        """List a tournament's games.

        Args:
            tournament_id: The tournament's id.
            status: Only games in this state.
            cursor: The `next_cursor` of the page before.
            limit: Games on a page.
        """
        call = Call(
            "GET",
            f"/v1/tournaments/{segment(tournament_id)}/games",
            query={"status": status, "cursor": cursor, "limit": limit},
        )
        return read_json(self._transport, call, models.GameList)

    def iter_tournament_games(
        self, tournament_id: str, *, status: str | None = None, limit: int | None = None
    ) -> Iterator[models.Game]:
        """Everything that `list_tournament_games` lists, fetching each page when it is needed.

        Args:
            tournament_id: The tournament's id.
            status: Only games in this state.
            limit: Games on a page.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}/games", query={"status": status, "limit": limit})
        return (item for page in read_pages(self._transport, call, models.GameList) for item in page.games)

    def get_tournament_records(self, tournament_id: str) -> Iterator[models.Record]:
        """Download a tournament's records.

        One Record a line, for each game counted so far.

        Args:
            tournament_id: The tournament's id.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}/records")
        return read_lines(self._transport, call, models.Record)

    def get_pending_games(
        self, tournament_id: str, *, wait: float | None = None, token: str | None = None
    ) -> models.Pending:
        """List the games that await an outside bot.

        Needs the entrant's token, which is also its seat token in each of those games.

        Args:
            tournament_id: The tournament's id.
            wait: Seconds to hold the request while there is nothing to tell.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}/pending", query={"wait": wait}, token=token)
        return read_json(self._transport, call, models.Pending)

    def get_catalog(self) -> models.Catalog:
        """Get the cards, shapes, options, bots and limits.

        It changes only with the server's release and settings, so fetch it once.
        """
        call = Call("GET", "/v1/catalog")
        return read_json(self._transport, call, models.Catalog)

    def get_health(self) -> models.Health:
        """Check that the process is alive."""
        call = Call("GET", "/healthz")
        return read_json(self._transport, call, models.Health)

    def get_readiness(self) -> models.Health:
        """Check that Redis answers."""
        call = Call("GET", "/readyz")
        return read_json(self._transport, call, models.Health)

    def get_metrics(self) -> str:
        """Get Prometheus metrics.

        Totals of every process that shares the Redis, so scrape one address.
        """
        call = Call("GET", "/metrics")
        return read_text(self._transport, call)

# Generated from openapi/openapi.json by sdk/generate.py. Do not edit.
"""A method for each operation of the API."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Literal, overload

from msgspec import UNSET, UnsetType

from . import models
from ._async_transport import AsyncTransport
from ._calls import Call, etag, given, null_or, segment
from ._decoding import decode_event, decode_feed_message


class AsyncOperations:
    _transport: AsyncTransport

    async def create_game(
        self,
        seats: Sequence[models.SeatChoice | Mapping[str, Any]],
        *,
        mode: str | None = None,
        difficulty: str | None = None,
        preset: str | None = None,
        rules: models.RuleChanges | Mapping[str, Any] | None = None,
        undo: str | None = None,
        turn_seconds: int | None = None,
        clock: models.Clock | Mapping[str, Any] | None = None,
        expires_in: int | None = None,
        visibility: str | None = None,
        challenge: bool | None = None,
        hints: bool | None = None,
        tags: Mapping[str, str] | None = None,
        seed: int | str | None = None,
        deal: models.Deal | Mapping[str, Any] | None = None,
        shuffle_seats: bool | None = None,
        rated: bool | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedGame:
        """Create a game.

        It starts at once, unless a seat is open. A game of built-in bots alone plays itself out. With a player's
        token, seats may name players: the caller's own is taken at once, and the others are invited.

        Args:
            seats: Who plays.
            mode: By default it follows from the number of seats.
            difficulty: Solo only; `normal` by default.
            preset: `standard` by default.
            rules: Options to set on top of the preset.
            undo: Who must agree to an undo. A new game has `consent`.
            turn_seconds: The time for a turn. Missing it counts like resigning.
            expires_in: The game is deleted if it is still waiting after this many seconds.
            visibility: Only `public` games are listed. A new game is `unlisted`.
            challenge: Delete the game if someone declines or leaves before the start, so that no stranger gets the
                seat. A rated game and a rematch are always challenges. A fork does not inherit it.
            hints: Any seat may ask for a hint. One that plays alone against bots always may.
            tags: Up to 32 pairs of short strings, such as an event's name or a date.
            seed: The same seed gives the same deal, in every release. Without it the deal is random and secret.
            shuffle_seats: Seat the players in a random order.
            rated: Count it for the ratings. It needs two or more seats, all of players or built-in bots, the
                standard preset, a secret deal and `undo: off`. Without a clock, a turn has three days.
            token: Sent instead of the client's own token.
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
                clock=clock,
                expires_in=expires_in,
                visibility=visibility,
                challenge=challenge,
                hints=hints,
                tags=tags,
                seed=seed,
                deal=deal,
                shuffle_seats=shuffle_seats,
                rated=rated,
            ),
            token=token,
        )
        return await self._transport.json(call, models.CreatedGame)

    async def list_games(
        self,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        status: str | None = None,
        tag: str | None = None,
        bot: str | None = None,
    ) -> models.GameList:
        """List public games.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            status: Only games in this state.
            tag: Only games with this tag, given as `NAME` or `NAME=VALUE`.
            bot: Only games that this built-in bot plays.
        """
        call = Call(
            "GET", "/v1/games", query={"cursor": cursor, "limit": limit, "status": status, "tag": tag, "bot": bot}
        )
        return await self._transport.json(call, models.GameList)

    def iter_games(
        self, *, limit: int | None = None, status: str | None = None, tag: str | None = None, bot: str | None = None
    ) -> AsyncIterator[models.Game]:
        """Everything that `list_games` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
            status: Only games in this state.
            tag: Only games with this tag, given as `NAME` or `NAME=VALUE`.
            bot: Only games that this built-in bot plays.
        """
        call = Call("GET", "/v1/games", query={"limit": limit, "status": status, "tag": tag, "bot": bot})
        return (item async for page in self._transport.pages(call, models.GameList) for item in page.games)

    @overload
    async def get_game(
        self, game_id: str, *, include: str | None = None, token: str | None = None, if_none_match: None = None
    ) -> models.Game: ...

    @overload
    async def get_game(
        self, game_id: str, *, include: str | None = None, token: str | None = None, if_none_match: int | str
    ) -> models.Game | None: ...

    async def get_game(
        self,
        game_id: str,
        *,
        include: str | None = None,
        token: str | None = None,
        if_none_match: int | str | None = None,
    ) -> models.Game | None:
        """Get a game.

        A private game needs any of its tokens, here and on every other route that reads it.

        Args:
            game_id: The game's id.
            include: Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request.
            token: Sent instead of the client's own token.
            if_none_match: A version or revision. If the game is still at it, the answer is None.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}",
            query={"include": include},
            headers={"If-None-Match": etag(if_none_match)},
            token=token,
        )
        return await self._transport.json_if_changed(call, models.Game)

    async def delete_game(self, game_id: str, *, token: str | None = None, if_match: int | str | None = None) -> None:
        """Delete a game.

        Needs the owner token, or the token of the player who created it. Its log goes with it, and its streams end.
        A player who has offered a rematch may delete that while it waits. A rated game cannot be deleted once it
        has started. Deleting a game that has been called off succeeds for a day.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
        """
        call = Call("DELETE", f"/v1/games/{segment(game_id)}", headers={"If-Match": etag(if_match)}, token=token)
        await self._transport.content(call)

    async def get_watch_token(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> models.WatchToken:
        """Get the watch token.

        Needs any token of the game. The watch token reads a private game, and can neither join, act nor delete.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/watch-token",
            headers={"Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.WatchToken)

    async def get_game_tokens(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> models.CreatedGame:
        """Get new tokens of a game that you created.

        Needs a token of the player who created the game. They have the rights of those that came with the game,
        which stay valid until the token that obtained them is revoked. Calling again gives the same ones.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/tokens",
            headers={"Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.CreatedGame)

    async def join_game(
        self,
        game_id: str,
        name: str | None = None,
        *,
        invite_token: str | None = None,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Joined:
        """Take an open seat, or accept an invitation.

        A guest needs the invite token, unless the game is public. With a player's token the seat is that player's.
        The game starts when the last seat is taken.

        Args:
            game_id: The game's id.
            name: Shown to everyone. A guest needs one, and a player has its own.
            invite_token: For a player who joins a game that is not public, without an invitation.
            seat: By default the first open one.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/join",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(name=name, invite_token=invite_token, seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.Joined)

    async def leave_game(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        delete_if_last: bool | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Give up a seat before the start.

        The seat is open again, and its token is dead. The owner may name any `seat`, to free it. Leaving deletes a
        `challenge`, and with `delete_if_last` a deserted table. The response then has `deleted`.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            delete_if_last: Deletes a game that is public or has invitations out, if no other person is left in it.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/leave",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat, delete_if_last=delete_if_last),
            token=token,
        )
        return await self._transport.json(call, models.Acted)

    async def decline_invitation(
        self,
        game_id: str,
        *,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Decline an invitation.

        Needs the invited player's token. A `challenge`, which every rated game and rematch is, is then deleted, and
        the response has `deleted`. In any other game the seat is open to others.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/decline",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.Acted)

    async def rematch(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        expires_in: int | None = None,
        offer: str | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Joined:
        """Offer or accept a rematch.

        The first call creates the next game, with the same options and bots, a new secret deal, and the next seat
        starting. Each other seat's call takes its own place there. Calling again gives the same seat and token. The
        owner, invite and watch tokens of this game hold for the next.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            expires_in: The game is deleted if it is still waiting after this many seconds.
            offer: The Game's `rematch`, to accept only that offer and never make a new one.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/rematch",
            headers={"Idempotency-Key": idempotency_key},
            body=given(seat=seat, expires_in=expires_in, offer=offer),
            token=token,
        )
        return await self._transport.json(call, models.Joined)

    async def decline_rematch(
        self,
        game_id: str,
        offer: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Decline a rematch.

        Takes the id of the finished game and a token of its seat, so a guest can decline too. The response is about
        the game that was offered, which is deleted.

        Args:
            game_id: The game's id.
            offer: The Game's `rematch`.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/rematch/decline",
            headers={"Idempotency-Key": idempotency_key},
            body=given(offer=offer, seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.Acted)

    async def get_legal_actions(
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
        return await self._transport.json(call, models.LegalActions)

    async def get_text(self, game_id: str, *, seat: int | None = None, token: str | None = None) -> str:
        """Get the position as text.

        For a terminal, a chat or a language model: the position in ASCII, and the seat's legal actions in the
        notation, which `act` takes. Its layout is for reading, and may change.

        Args:
            game_id: The game's id.
            seat: By default the token's seat, or else the first to act.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/text", query={"seat": seat}, token=token)
        return await self._transport.text(call)

    async def act(
        self,
        game_id: str,
        actions: Sequence[models.Action | Mapping[str, Any] | str],
        *,
        seat: int | None = None,
        include: str | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Make one to three actions.

        Needs the seat's token, or the owner token and `seat`. A batch is all or nothing, and may name only puzzles
        that were visible before it. Without `If-Match` it is judged against the game as it stands. An action may be
        a string of the notation, and one string may hold several with commas between them.

        Args:
            game_id: The game's id.
            actions: Of one seat's turn, all or nothing. Each is an Action or its text.
            seat: With the owner token: the seat to act for.
            include: Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/actions",
            query={"include": include},
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(actions=actions, seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.Acted)

    async def resign(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Acted:
        """Resign.

        The seat ranks below all who stay. With one seat left, or none in solo, the game ends. Before the start,
        resigning is the same as leaving.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/resign",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.Acted)

    async def get_events(
        self,
        game_id: str,
        *,
        after: int | None = None,
        revision: str | None = None,
        wait: float | None = None,
        limit: int | None = None,
        token: str | None = None,
    ) -> models.EventPage:
        """Get events, or wait for the next.

        Args:
            game_id: The game's id.
            after: The last version that the client has.
            revision: In place of `after`: the revision of the last event that the client has, or `0`. It is the
                event's version, a dot, and the digits of its `at`. With it, the client is told if a failover lost
                that event.
            wait: Seconds to hold the request while there is nothing to tell.
            limit: Events on a page.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/events",
            query={"after": after, "revision": revision, "wait": wait, "limit": limit},
            token=token,
        )
        return await self._transport.json(call, models.EventPage)

    def stream_events(
        self,
        game_id: str,
        *,
        after: int | None = None,
        revision: str | None = None,
        token: str | None = None,
        last_event_id: int | str | None = None,
    ) -> AsyncIterator[models.AnyEvent]:
        """Stream events.

        Each message has an Event as its `data`. Its `id` is the event's version, or its revision if the query has a
        `revision`. A comment comes after every 15 seconds of quiet. The stream ends after a finished game's last
        event. If it ends before that, connect again with `Last-Event-ID`. Two named messages also end it. `deleted`
        says that the game is gone. `reset` says that events which the client has are no longer in the log, after a
        failover that lost writes: fetch the Game again, and read the log from version 0. The response does not end
        while the game runs, so "Try it out" cannot show it. Use `curl -N`, or `/events`.

        Args:
            game_id: The game's id.
            after: The last version that the client has.
            revision: In place of `after`: the revision of the last event that the client has, or `0`. It is the
                event's version, a dot, and the digits of its `at`. With it, the client is told if a failover lost
                that event.
            token: Sent instead of the client's own token.
            last_event_id: Resume after the message with this id. It overrides the query. For example `9`.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/stream",
            query={"after": after, "revision": revision},
            headers={"Last-Event-ID": last_event_id},
            token=token,
        )
        return self._transport.messages(call, decode_event)

    async def undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        to_ply: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Undo, or ask to.

        Under `consent` it is immediate if the actions are the caller's own, showed no card and leave time on that
        turn's clock, or if only built-in bots are left to ask. Otherwise it is a request, which lapses at the next
        action. Under every policy, a seat whose resignation or timeout would be undone must agree.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            to_ply: By default, to before the seat's last action.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat, to_ply=to_ply),
            token=token,
        )
        return await self._transport.json(call, models.GameAnswer)

    async def accept_undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        to_ply: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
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
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo/accept",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat, to_ply=to_ply),
            token=token,
        )
        return await self._transport.json(call, models.GameAnswer)

    async def decline_undo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Decline an undo request.

        The seat that asked withdraws its request this way.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/undo/decline",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.GameAnswer)

    async def redo(
        self,
        game_id: str,
        *,
        seat: int | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.GameAnswer:
        """Redo.

        Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.

        Args:
            game_id: The game's id.
            seat: With the owner token: the seat to act for.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/redo",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(seat=seat),
            token=token,
        )
        return await self._transport.json(call, models.GameAnswer)

    async def get_replay(self, game_id: str, ply: int, *, token: str | None = None) -> models.Game:
        """Get the game as it stood at a ply.

        Args:
            game_id: The game's id.
            ply: How many actions have been made.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/replay/{segment(ply)}", token=token)
        return await self._transport.json(call, models.Game)

    @overload
    async def get_record(
        self,
        game_id: str,
        *,
        format: Literal["json"] | None = None,
        details: bool | None = None,
        token: str | None = None,
    ) -> models.Record: ...

    @overload
    async def get_record(
        self, game_id: str, *, format: Literal["text"], details: bool | None = None, token: str | None = None
    ) -> str: ...

    async def get_record(
        self, game_id: str, *, format: str | None = None, details: bool | None = None, token: str | None = None
    ) -> models.Record | str:
        """Export a game's record.

        Args:
            game_id: The game's id.
            format: `json` by default; `text` is the notation.
            details: Add the tags `date` and `game`.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET", f"/v1/games/{segment(game_id)}/record", query={"format": format, "details": details}, token=token
        )
        return await self._transport.text(call) if format == "text" else await self._transport.json(call, models.Record)

    async def get_picture(
        self,
        game_id: str,
        *,
        ply: int | None = None,
        format: str | None = None,
        token: str | None = None,
        if_none_match: int | str | None = None,
    ) -> bytes:
        """Get a picture of a position, or an animation of the game.

        Args:
            game_id: The game's id.
            ply: By default the last. A GIF shows the game up to it.
            format: `svg` by default.
            token: Sent instead of the client's own token.
            if_none_match: A version or revision. If the game is still at it, the answer is None.
        """
        call = Call(
            "GET",
            f"/v1/games/{segment(game_id)}/picture",
            query={"ply": ply, "format": format},
            headers={"If-None-Match": etag(if_none_match)},
            token=token,
        )
        return await self._transport.content(call) or b""

    async def split_records(
        self, text: str, *, first_line: int | None = None, idempotency_key: str | None = None
    ) -> models.RecordList:
        """Split a file into its records.

        It uses the rules by which the commands read a file, and stores nothing. It lists up to 1,000 records. Send
        a file that is too large in parts, each starting with the last record of the one before.

        Args:
            text: JSON or the notation.
            first_line: For text from within a file: the number of its first line.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/records/split",
            query={"first_line": first_line},
            headers={"Idempotency-Key": idempotency_key},
            body=given(text=text),
        )
        return await self._transport.json(call, models.RecordList)

    @overload
    async def convert_record(
        self,
        record: models.Record | Mapping[str, Any] | str,
        *,
        format: Literal["json"] | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Record: ...

    @overload
    async def convert_record(
        self,
        record: models.Record | Mapping[str, Any] | str,
        *,
        format: Literal["text"],
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> str: ...

    async def convert_record(
        self,
        record: models.Record | Mapping[str, Any] | str,
        *,
        format: str | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Record | str:
        """Convert a record to JSON or to the notation.

        Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.

        Args:
            format: `json` by default; `text` is the notation.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/records/convert",
            query={"format": format},
            headers={"Idempotency-Key": idempotency_key},
            body=record,
            token=token,
        )
        return await self._transport.text(call) if format == "text" else await self._transport.json(call, models.Record)

    async def draw_record(
        self,
        record: models.Record | Mapping[str, Any] | str,
        *,
        ply: int | None = None,
        format: str | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> bytes:
        """Draw a position of a record, or an animation of it.

        The captions hold the record's comments. Nothing is stored. A record in the text notation is sent as
        `text/plain`.

        Args:
            ply: By default the last. A GIF shows the game up to it.
            format: `svg` by default.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/records/picture",
            query={"ply": ply, "format": format},
            headers={"Idempotency-Key": idempotency_key},
            body=record,
            token=token,
        )
        return await self._transport.content(call) or b""

    async def import_record(
        self,
        record: models.Record | Mapping[str, Any] | str,
        *,
        first_line: int | None = None,
        visibility: str | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedGame:
        """Import a record.

        Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays
        on: fork the game for that. A record in the text notation is sent as `text/plain`.

        Args:
            first_line: For text from within a file: the number of its first line.
            visibility: `unlisted` by default. An import is never listed.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/records",
            query={"first_line": first_line, "visibility": visibility},
            headers={"Idempotency-Key": idempotency_key},
            body=record,
            token=token,
        )
        return await self._transport.json(call, models.CreatedGame)

    async def fork_game(
        self,
        game_id: str,
        *,
        undo: str | None = None,
        turn_seconds: int | UnsetType | None = UNSET,
        clock: models.Clock | Mapping[str, Any] | UnsetType | None = UNSET,
        expires_in: int | None = None,
        visibility: str | None = None,
        challenge: bool | None = None,
        hints: bool | None = None,
        tags: Mapping[str, str] | None = None,
        ply: int | None = None,
        seats: Sequence[models.SeatChoice | Mapping[str, Any]] | None = None,
        token: str | None = None,
        if_match: int | str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedGame:
        """Start a new game from a ply.

        A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew. A rated or
        league game can be forked only once it has finished.

        Args:
            game_id: The game's id.
            undo: Who must agree to an undo. A new game has `consent`.
            turn_seconds: The time for a turn. Missing it counts like resigning.
            expires_in: The game is deleted if it is still waiting after this many seconds.
            visibility: Only `public` games are listed. A new game is `unlisted`.
            challenge: Delete the game if someone declines or leaves before the start, so that no stranger gets the
                seat. A rated game and a rematch are always challenges. A fork does not inherit it.
            hints: Any seat may ask for a hint. One that plays alone against bots always may.
            tags: Up to 32 pairs of short strings, such as an event's name or a date.
            ply: How many actions to keep; by default all.
            seats: As many as the source has.
            token: Sent instead of the client's own token.
            if_match: A version or revision. If the game is no longer at it, nothing happens and `StaleVersion` is
                raised.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/fork",
            headers={"If-Match": etag(if_match), "Idempotency-Key": idempotency_key},
            body=given(
                undo=undo,
                turn_seconds=null_or(turn_seconds),
                clock=null_or(clock),
                expires_in=expires_in,
                visibility=visibility,
                challenge=challenge,
                hints=hints,
                tags=tags,
                ply=ply,
                seats=seats,
            ),
            token=token,
        )
        return await self._transport.json(call, models.CreatedGame)

    async def request_analysis(
        self, game_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> models.Review:
        """Ask for a finished game's review.

        A worker reviews the game once, for all who ask. A review that has `failed` starts again.

        Args:
            game_id: The game's id.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/analysis",
            headers={"Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.Review)

    async def get_analysis(
        self, game_id: str, *, wait: float | None = None, after: int | None = None, token: str | None = None
    ) -> models.Review:
        """Get a game's review, or wait for it.

        Args:
            game_id: The game's id.
            wait: Seconds to hold the request while there is nothing to tell.
            after: Wait only until the review has more turns than this, to show progress. By default, until it has
                finished.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/analysis", query={"wait": wait, "after": after}, token=token)
        return await self._transport.json(call, models.Review)

    async def explore(
        self,
        game_id: str,
        *,
        ply: int | None = None,
        actions: Sequence[models.Action | Mapping[str, Any] | str] | None = None,
        seats: Sequence[int] | None = None,
        seat: int | None = None,
        lines: bool | None = None,
        judge: bool | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Explored:
        """Try another line in a finished game.

        It plays the actions from a ply, on the game's own deal, and stores nothing.

        Args:
            game_id: The game's id.
            ply: Where the line starts. By default, at the end.
            actions: Of any number of turns.
            seats: Who makes each of the `actions`. By default, the first seat to act for which it is legal.
            seat: Whose legal actions and lines to give. By default the first to act.
            lines: `false` leaves out the search, which takes a few tenths of a second.
            judge: `true` adds the `verdict` on the line's first turn.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/games/{segment(game_id)}/explore",
            headers={"Idempotency-Key": idempotency_key},
            body=given(ply=ply, actions=actions, seats=seats, seat=seat, lines=lines, judge=judge),
            token=token,
        )
        return await self._transport.json(call, models.Explored)

    async def get_hint(self, game_id: str, *, seat: int | None = None, token: str | None = None) -> list[models.Line]:
        """Get a hint for a seat that is to act.

        Needs the seat's token. The seat must play alone against built-in bots, or the game have `hints`. Rated and
        tournament games have no hints. A seat on a clock gets its hint or 503 within half of the time that it has
        left.

        Args:
            game_id: The game's id.
            seat: By default the token's seat, or else the first to act.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/games/{segment(game_id)}/hint", query={"seat": seat}, token=token)
        return await self._transport.json(call, list[models.Line])

    async def create_player(
        self, name: str, *, bot: bool | None = None, idempotency_key: str | None = None
    ) -> models.CreatedPlayer:
        """Create a player.

        A player has a name and tokens, and no password. Names are unique whatever their case or Unicode form.

        Args:
            name: Shown to everyone. It has no slash, and no space at either end.
            bot: The player is a program. While it is online, it is listed among the bots.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call("POST", "/v1/players", headers={"Idempotency-Key": idempotency_key}, body=given(name=name, bot=bot))
        return await self._transport.json(call, models.CreatedPlayer)

    async def get_player(self, name: str, *, include: str | None = None) -> models.PlayerProfile:
        """Get a player or a built-in bot.

        Args:
            name: The player's name, in any case.
            include: Add `playing` to the response.
        """
        call = Call("GET", f"/v1/players/{segment(name)}", query={"include": include})
        return await self._transport.json(call, models.PlayerProfile)

    async def list_player_games(
        self, name: str, *, cursor: str | None = None, limit: int | None = None, status: str | None = None
    ) -> models.GameList:
        """List a player's public games.

        Args:
            name: The player's name, in any case.
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            status: Only games in this state.
        """
        call = Call(
            "GET", f"/v1/players/{segment(name)}/games", query={"cursor": cursor, "limit": limit, "status": status}
        )
        return await self._transport.json(call, models.GameList)

    def iter_player_games(
        self, name: str, *, limit: int | None = None, status: str | None = None
    ) -> AsyncIterator[models.Game]:
        """Everything that `list_player_games` lists, fetching each page when it is needed.

        Args:
            name: The player's name, in any case.
            limit: Items on a page.
            status: Only games in this state.
        """
        call = Call("GET", f"/v1/players/{segment(name)}/games", query={"limit": limit, "status": status})
        return (item async for page in self._transport.pages(call, models.GameList) for item in page.games)

    def get_player_records(self, name: str, *, since: str | None = None) -> AsyncIterator[models.Record]:
        """Download a player's finished public games.

        One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.

        Args:
            name: The player's name, in any case.
            since: Only the games created at or after this date or time, in UTC unless it says.
        """
        call = Call("GET", f"/v1/players/{segment(name)}/records", query={"since": since})
        return self._transport.lines(call, models.Record)

    async def list_leaderboard(
        self, *, cursor: str | None = None, limit: int | None = None, provisional: bool | None = None
    ) -> models.Leaderboard:
        """List players by rating.

        It holds the built-in bots, and every player who has finished a rated game.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            provisional: `false` leaves out the players whose ratings are provisional.
        """
        call = Call("GET", "/v1/leaderboard", query={"cursor": cursor, "limit": limit, "provisional": provisional})
        return await self._transport.json(call, models.Leaderboard)

    def iter_leaderboard(
        self, *, limit: int | None = None, provisional: bool | None = None
    ) -> AsyncIterator[models.PlayerProfile]:
        """Everything that `list_leaderboard` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
            provisional: `false` leaves out the players whose ratings are provisional.
        """
        call = Call("GET", "/v1/leaderboard", query={"limit": limit, "provisional": provisional})
        return (item async for page in self._transport.pages(call, models.Leaderboard) for item in page.players)

    async def get_online_bots(self) -> models.BotList:
        """List the bots that are online.

        These are the built-in bots, and up to 100 players with `bot` set that are reading their feeds.
        """
        call = Call("GET", "/v1/bots")
        return await self._transport.json(call, models.BotList)

    async def get_me(self, *, token: str | None = None) -> models.PlayerProfile:
        """Get the token's player.

        Args:
            token: Sent instead of the client's own token.
        """
        call = Call("GET", "/v1/me", token=token)
        return await self._transport.json(call, models.PlayerProfile)

    async def delete_me(self, *, token: str | None = None) -> None:
        """Delete the token's player.

        Its tokens end. It leaves the games that wait, resigns those that run, and is unlinked from all. The games
        stay.

        Args:
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", "/v1/me", token=token)
        await self._transport.content(call)

    async def get_my_tokens(self, *, token: str | None = None) -> models.TokenList:
        """List the player's tokens.

        Args:
            token: Sent instead of the client's own token.
        """
        call = Call("GET", "/v1/me/tokens", token=token)
        return await self._transport.json(call, models.TokenList)

    async def create_token(
        self,
        *,
        name: str | None = None,
        scopes: Sequence[str] | None = None,
        expires_in: int | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedToken:
        """Create a token for another device or program.

        It has no more rights and no longer a life than the token that creates it.

        Args:
            name: Which device or program it is for.
            scopes: What it may do. By default, all that the token which creates it may.
            expires_in: Seconds until it ends. It ends no later than the token which creates it.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/me/tokens",
            headers={"Idempotency-Key": idempotency_key},
            body=given(name=name, scopes=scopes, expires_in=expires_in),
            token=token,
        )
        return await self._transport.json(call, models.CreatedToken)

    async def delete_token(self, token_id: str, *, token: str | None = None) -> None:
        """Revoke a token.

        All that it obtained ends with it: its streams, the games' tokens that it was given, and the player's tokens
        that descend from it. Only the token that asks, and those that descend from that one, are spared. A player
        who revokes its last token cannot get back in.

        Args:
            token_id: The token's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/me/tokens/{segment(token_id)}", token=token)
        await self._transport.content(call)

    async def list_my_blocks(
        self, *, cursor: str | None = None, limit: int | None = None, token: str | None = None
    ) -> models.BlockList:
        """List the players whom the player has blocked.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", "/v1/me/blocks", query={"cursor": cursor, "limit": limit}, token=token)
        return await self._transport.json(call, models.BlockList)

    def iter_my_blocks(self, *, limit: int | None = None, token: str | None = None) -> AsyncIterator[models.Block]:
        """Everything that `list_my_blocks` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", "/v1/me/blocks", query={"limit": limit}, token=token)
        return (item async for page in self._transport.pages(call, models.BlockList) for item in page.blocks)

    async def block_player(self, name: str, *, token: str | None = None) -> None:
        """Block a player.

        It can no longer invite this player, offer it a rematch, join its tables or be matched with it by a seek.
        Its open invitations are declined. Games that have started go on.

        Args:
            name: The player's name, in any case.
            token: Sent instead of the client's own token.
        """
        call = Call("PUT", f"/v1/me/blocks/{segment(name)}", token=token)
        await self._transport.content(call)

    async def unblock_player(self, name: str, *, token: str | None = None) -> None:
        """Unblock a player.

        Args:
            name: The player's name, in any case.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/me/blocks/{segment(name)}", token=token)
        await self._transport.content(call)

    async def list_my_games(
        self,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        status: str | None = None,
        to_act: bool | None = None,
        asked_to_undo: bool | None = None,
        opponent: str | None = None,
        token: str | None = None,
    ) -> models.GameList:
        """List the player's games.

        Private games are included, and so are invitations: waiting games in which the player's seat is `reserved`.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            status: Only games in this state.
            to_act: Only the games in which the player is to act, or only the others.
            asked_to_undo: Only the games in which an undo request waits for the player's answer, or only the
                others.
            opponent: Only the games with this player or built-in bot.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            "/v1/me/games",
            query={
                "cursor": cursor,
                "limit": limit,
                "status": status,
                "to_act": to_act,
                "asked_to_undo": asked_to_undo,
                "opponent": opponent,
            },
            token=token,
        )
        return await self._transport.json(call, models.GameList)

    def iter_my_games(
        self,
        *,
        limit: int | None = None,
        status: str | None = None,
        to_act: bool | None = None,
        asked_to_undo: bool | None = None,
        opponent: str | None = None,
        token: str | None = None,
    ) -> AsyncIterator[models.Game]:
        """Everything that `list_my_games` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
            status: Only games in this state.
            to_act: Only the games in which the player is to act, or only the others.
            asked_to_undo: Only the games in which an undo request waits for the player's answer, or only the
                others.
            opponent: Only the games with this player or built-in bot.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            "/v1/me/games",
            query={
                "limit": limit,
                "status": status,
                "to_act": to_act,
                "asked_to_undo": asked_to_undo,
                "opponent": opponent,
            },
            token=token,
        )
        return (item async for page in self._transport.pages(call, models.GameList) for item in page.games)

    def get_my_records(self, *, since: str | None = None, token: str | None = None) -> AsyncIterator[models.Record]:
        """Download all the player's finished games.

        One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.

        Args:
            since: Only the games created at or after this date or time, in UTC unless it says.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", "/v1/me/records", query={"since": since}, token=token)
        return self._transport.lines(call, models.Record)

    async def get_my_events(
        self,
        *,
        after: int | None = None,
        revision: str | None = None,
        wait: float | None = None,
        limit: int | None = None,
        token: str | None = None,
    ) -> models.FeedPage:
        """Get the player's feed, or wait for its next event.

        A player who reads the feed counts as online.

        Args:
            after: The last version that the client has.
            revision: In place of `after`: the revision of the last event that the client has, or `0`. It is the
                event's version, a dot, and the digits of its `at`. With it, the client is told if a failover lost
                that event.
            wait: Seconds to hold the request while there is nothing to tell.
            limit: Events on a page.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            "/v1/me/events",
            query={"after": after, "revision": revision, "wait": wait, "limit": limit},
            token=token,
        )
        return await self._transport.json(call, models.FeedPage)

    def stream_my_events(
        self,
        *,
        after: int | None = None,
        revision: str | None = None,
        token: str | None = None,
        last_event_id: int | str | None = None,
    ) -> AsyncIterator[models.AnyFeedEvent | models.ResetEvent]:
        """Stream the player's feed.

        It works like a game's stream, and each message has a FeedEvent as its `data`. A `reset` message ends it if
        the events that the client needs are no longer kept: list the player's games, and resume from that message's
        id. The response does not end, so "Try it out" cannot show it. Use `curl -N`, or `/v1/me/events`.

        Args:
            after: The last version that the client has.
            revision: In place of `after`: the revision of the last event that the client has, or `0`. It is the
                event's version, a dot, and the digits of its `at`. With it, the client is told if a failover lost
                that event.
            token: Sent instead of the client's own token.
            last_event_id: Resume after the message with this id. It overrides the query. For example `9`.
        """
        call = Call(
            "GET",
            "/v1/me/stream",
            query={"after": after, "revision": revision},
            headers={"Last-Event-ID": last_event_id},
            token=token,
        )
        return self._transport.messages(call, decode_feed_message)

    async def create_seek(
        self,
        *,
        players: int | None = None,
        rated: bool | None = None,
        clock: models.Clock | Mapping[str, Any] | None = None,
        turn_seconds: int | None = None,
        rating_range: Sequence[int] | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.Seek:
        """Seek a game.

        Needs a player's token. Seeks that suit each other become one started game, with the standard rules and the
        seats drawn by lot. The seek ends soon after its player has gone offline, so wait for it or read the
        player's feed.

        Args:
            players: Seats in the game; 2 by default.
            rated: The game counts for the ratings. By default it does not.
            turn_seconds: The time for a turn. With neither this nor `clock`, a turn has three days.
            rating_range: The lowest and the highest rating that an opponent may have.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/seeks",
            headers={"Idempotency-Key": idempotency_key},
            body=given(players=players, rated=rated, clock=clock, turn_seconds=turn_seconds, rating_range=rating_range),
            token=token,
        )
        return await self._transport.json(call, models.Seek)

    async def list_seeks(self, *, cursor: str | None = None, limit: int | None = None) -> models.SeekList:
        """List the seeks that wait.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
        """
        call = Call("GET", "/v1/seeks", query={"cursor": cursor, "limit": limit})
        return await self._transport.json(call, models.SeekList)

    def iter_seeks(self, *, limit: int | None = None) -> AsyncIterator[models.Seek]:
        """Everything that `list_seeks` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
        """
        call = Call("GET", "/v1/seeks", query={"limit": limit})
        return (item async for page in self._transport.pages(call, models.SeekList) for item in page.seeks)

    async def get_seek(self, seek_id: str, *, wait: float | None = None, token: str | None = None) -> models.Seek:
        """Get a seek, or wait until it stops waiting.

        With the token of the seek's player, this keeps the player online, and so keeps the seek open.

        Args:
            seek_id: The seek's id.
            wait: Seconds to hold the request while there is nothing to tell.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/seeks/{segment(seek_id)}", query={"wait": wait}, token=token)
        return await self._transport.json(call, models.Seek)

    async def delete_seek(self, seek_id: str, *, token: str | None = None) -> None:
        """Withdraw a seek.

        Needs the token of its player. If it has just been matched, the game stands.

        Args:
            seek_id: The seek's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/seeks/{segment(seek_id)}", token=token)
        await self._transport.content(call)

    async def accept_seek(
        self, seek_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> models.Seek:
        """Take up a seek.

        Needs a player's token. It makes a seek with the same settings for the caller. With two seats, both are
        matched at once. With more, the new seek waits until the table is full.

        Args:
            seek_id: The seek's id.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/seeks/{segment(seek_id)}/accept",
            headers={"Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.Seek)

    async def create_tournament(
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
        clock: models.Clock | Mapping[str, Any] | None = None,
        tags: Mapping[str, str] | None = None,
        token: str | None = None,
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
            turn_seconds: The clock of outside bots; 30 by default, unless there is a `clock`.
            tags: Up to 32 pairs of short strings, such as an event's name or a date.
            token: Sent instead of the client's own token.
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
                clock=clock,
                tags=tags,
            ),
            token=token,
        )
        return await self._transport.json(call, models.CreatedTournament)

    async def get_tournament(self, tournament_id: str) -> models.Tournament:
        """Get a tournament's progress and standings.

        Args:
            tournament_id: The tournament's id.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}")
        return await self._transport.json(call, models.Tournament)

    async def cancel_tournament(self, tournament_id: str, *, token: str | None = None) -> None:
        """Cancel a tournament.

        Needs the owner token. No more games start or count; the standings, and the games that counted, stay
        readable.

        Args:
            tournament_id: The tournament's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/tournaments/{segment(tournament_id)}", token=token)
        await self._transport.content(call)

    async def list_tournament_games(
        self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, status: str | None = None
    ) -> models.GameList:
        """List a tournament's games.

        Args:
            tournament_id: The tournament's id.
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            status: Only games in this state.
        """
        call = Call(
            "GET",
            f"/v1/tournaments/{segment(tournament_id)}/games",
            query={"cursor": cursor, "limit": limit, "status": status},
        )
        return await self._transport.json(call, models.GameList)

    def iter_tournament_games(
        self, tournament_id: str, *, limit: int | None = None, status: str | None = None
    ) -> AsyncIterator[models.Game]:
        """Everything that `list_tournament_games` lists, fetching each page when it is needed.

        Args:
            tournament_id: The tournament's id.
            limit: Items on a page.
            status: Only games in this state.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}/games", query={"limit": limit, "status": status})
        return (item async for page in self._transport.pages(call, models.GameList) for item in page.games)

    def get_tournament_records(self, tournament_id: str) -> AsyncIterator[models.Record]:
        """Download a tournament's records.

        One Record a line, for each game counted so far.

        Args:
            tournament_id: The tournament's id.
        """
        call = Call("GET", f"/v1/tournaments/{segment(tournament_id)}/records")
        return self._transport.lines(call, models.Record)

    async def get_pending_games(
        self,
        tournament_id: str,
        *,
        include: str | None = None,
        wait: float | None = None,
        games_at_once: int | None = None,
        token: str | None = None,
    ) -> models.Pending:
        """List the games that await an outside bot.

        Needs the entrant's token, which is also its seat token in each of those games.

        Args:
            tournament_id: The tournament's id.
            include: Add the seat's `legal_actions` to the response, or `you`, or both. Each saves a request.
            wait: Seconds to hold the request while there is nothing to tell.
            games_at_once: How many games the entrant plays at once, from now on. At first it is 1.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            f"/v1/tournaments/{segment(tournament_id)}/pending",
            query={"include": include, "wait": wait, "games_at_once": games_at_once},
            token=token,
        )
        return await self._transport.json(call, models.Pending)

    async def create_league(
        self,
        name: str,
        *,
        mode: str | None = None,
        preset: str | None = None,
        rules: models.RuleChanges | Mapping[str, Any] | None = None,
        players: int | None = None,
        bots: Sequence[str] | None = None,
        visibility: str | None = None,
        turn_seconds: int | None = None,
        clock: models.Clock | Mapping[str, Any] | None = None,
        tags: Mapping[str, str] | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.CreatedLeague:
        """Create a league.

        It pairs its entries for as long as their players are online, until it is cancelled.

        Args:
            name: Shown to everyone.
            mode: By default it follows from the number of seats.
            preset: `standard` by default.
            rules: Options to set on top of the preset.
            players: Seats in each game; by default 2, or 5 in Line Clear.
            bots: Built-in entrants, which are always online.
            visibility: `public` by default, which is listed. Only a `private` league needs the invite token.
            turn_seconds: The time for a turn; 30 by default, unless there is a `clock`.
            tags: Up to 32 pairs of short strings, such as an event's name or a date.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            "/v1/leagues",
            headers={"Idempotency-Key": idempotency_key},
            body=given(
                name=name,
                mode=mode,
                preset=preset,
                rules=rules,
                players=players,
                bots=bots,
                visibility=visibility,
                turn_seconds=turn_seconds,
                clock=clock,
                tags=tags,
            ),
            token=token,
        )
        return await self._transport.json(call, models.CreatedLeague)

    async def list_leagues(self, *, cursor: str | None = None, limit: int | None = None) -> models.LeagueList:
        """List the public leagues that are running.

        Args:
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
        """
        call = Call("GET", "/v1/leagues", query={"cursor": cursor, "limit": limit})
        return await self._transport.json(call, models.LeagueList)

    def iter_leagues(self, *, limit: int | None = None) -> AsyncIterator[models.LeagueSummary]:
        """Everything that `list_leagues` lists, fetching each page when it is needed.

        Args:
            limit: Items on a page.
        """
        call = Call("GET", "/v1/leagues", query={"limit": limit})
        return (item async for page in self._transport.pages(call, models.LeagueList) for item in page.leagues)

    async def get_league(self, league_id: str, *, token: str | None = None) -> models.League:
        """Get a league and its standings.

        A private league needs one of its tokens or that of a player who has entered, here and on every other route.

        Args:
            league_id: The league's id.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/leagues/{segment(league_id)}", token=token)
        return await self._transport.json(call, models.League)

    async def cancel_league(self, league_id: str, *, token: str | None = None) -> None:
        """Cancel a league.

        Needs the owner token, or the token of the player who created it. No more games start or count. The
        standings, and the games that counted, stay readable.

        Args:
            league_id: The league's id.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/leagues/{segment(league_id)}", token=token)
        await self._transport.content(call)

    async def get_league_tokens(
        self, league_id: str, *, token: str | None = None, idempotency_key: str | None = None
    ) -> models.CreatedLeague:
        """Get new tokens of a league that you created.

        Needs a token of the player who created the league. Calling again gives the same ones.

        Args:
            league_id: The league's id.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/leagues/{segment(league_id)}/tokens",
            headers={"Idempotency-Key": idempotency_key},
            body=given(),
            token=token,
        )
        return await self._transport.json(call, models.CreatedLeague)

    async def enter_league(
        self,
        league_id: str,
        *,
        version: str | None = None,
        games_at_once: int | None = None,
        invite_token: str | None = None,
        token: str | None = None,
        idempotency_key: str | None = None,
    ) -> models.LeagueEntry:
        """Enter a league.

        Needs a player's token. The entry is paired while the player is online, and its games arrive on the player's
        feed. A version that has entered before takes up its row again.

        Args:
            league_id: The league's id.
            version: Each version has its own row and rating. A new one retires the player's last.
            games_at_once: How many games it is given at once; 1 by default.
            invite_token: For a player's first entry in a private league.
            token: Sent instead of the client's own token.
            idempotency_key: By default a new one, kept over this call's retries.
        """
        call = Call(
            "POST",
            f"/v1/leagues/{segment(league_id)}/entries",
            headers={"Idempotency-Key": idempotency_key},
            body=given(version=version, games_at_once=games_at_once, invite_token=invite_token),
            token=token,
        )
        return await self._transport.json(call, models.LeagueEntry)

    async def leave_league(self, league_id: str, name: str, *, token: str | None = None) -> None:
        """Retire an entry.

        Needs that player's token, or the owner's. The entry keeps its row, and its games under way still count.

        Args:
            league_id: The league's id.
            name: The player's name, in any case.
            token: Sent instead of the client's own token.
        """
        call = Call("DELETE", f"/v1/leagues/{segment(league_id)}/entries/{segment(name)}", token=token)
        await self._transport.content(call)

    async def get_league_history(self, league_id: str, *, token: str | None = None) -> models.LeagueHistory:
        """Get the history of each entry's rating.

        Args:
            league_id: The league's id.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/leagues/{segment(league_id)}/history", token=token)
        return await self._transport.json(call, models.LeagueHistory)

    async def list_league_games(
        self,
        league_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        status: str | None = None,
        token: str | None = None,
    ) -> models.GameList:
        """List a league's games.

        Those under way come first, and then those that have counted.

        Args:
            league_id: The league's id.
            cursor: The `next_cursor` of the page before.
            limit: Items on a page.
            status: Only games in this state.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET",
            f"/v1/leagues/{segment(league_id)}/games",
            query={"cursor": cursor, "limit": limit, "status": status},
            token=token,
        )
        return await self._transport.json(call, models.GameList)

    def iter_league_games(
        self, league_id: str, *, limit: int | None = None, status: str | None = None, token: str | None = None
    ) -> AsyncIterator[models.Game]:
        """Everything that `list_league_games` lists, fetching each page when it is needed.

        Args:
            league_id: The league's id.
            limit: Items on a page.
            status: Only games in this state.
            token: Sent instead of the client's own token.
        """
        call = Call(
            "GET", f"/v1/leagues/{segment(league_id)}/games", query={"limit": limit, "status": status}, token=token
        )
        return (item async for page in self._transport.pages(call, models.GameList) for item in page.games)

    def get_league_records(self, league_id: str, *, token: str | None = None) -> AsyncIterator[models.Record]:
        """Download a league's records.

        One Record a line, for each game counted so far.

        Args:
            league_id: The league's id.
            token: Sent instead of the client's own token.
        """
        call = Call("GET", f"/v1/leagues/{segment(league_id)}/records", token=token)
        return self._transport.lines(call, models.Record)

    async def get_catalog(self) -> models.Catalog:
        """Get the cards, shapes, options, bots and limits.

        It changes only with the server's release and settings, so fetch it once.
        """
        call = Call("GET", "/v1/catalog")
        return await self._transport.json(call, models.Catalog)

    async def get_health(self) -> models.Health:
        """Check that the process is alive."""
        call = Call("GET", "/healthz")
        return await self._transport.json(call, models.Health)

    async def get_readiness(self) -> models.Health:
        """Check that Redis answers."""
        call = Call("GET", "/readyz")
        return await self._transport.json(call, models.Health)

    async def get_metrics(self) -> str:
        """Get Prometheus metrics.

        Totals of every process that shares the Redis, so scrape one address.
        """
        call = Call("GET", "/metrics")
        return await self._transport.text(call)

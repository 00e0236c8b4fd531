/** @import * as api from "../models.js" */
/** @import { CallOptions, Transport } from "./transport.js" */
/** A method for each operation of the API. */
export class Operations {
    /** @param {Transport} transport */
    constructor(transport: Transport);
    /**
     * Create a game.
     *
     * It starts at once, unless a seat is open. A game of built-in bots alone plays itself out. With a player's token,
     * seats may name players: the caller's own is taken at once, and the others are invited.
     * @param {api.NewGame & api.CreateGameOptions & CallOptions} options
     * @returns {Promise<api.CreatedGame>}
     */
    createGame(options: api.NewGame & api.CreateGameOptions & CallOptions): Promise<api.CreatedGame>;
    /**
     * List public games.
     * @param {api.ListGamesOptions & CallOptions} [options]
     * @returns {Promise<api.GameList>}
     */
    listGames(options?: api.ListGamesOptions & CallOptions): Promise<api.GameList>;
    /**
     * Everything that `listGames` lists, fetching each page when it is needed.
     * @param {api.ListGamesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Game, void, void>}
     */
    iterGames(options?: api.ListGamesOptions & CallOptions): AsyncGenerator<api.Game, void, void>;
    /**
     * Get a game.
     *
     * A private game needs any of its tokens, here and on every other route that reads it.
     * @overload
     * @param {string} gameId
     * @param {api.GetGameOptions & CallOptions & {ifNoneMatch?: undefined}} [options]
     * @returns {Promise<api.Game>}
     */
    getGame(gameId: string, options?: (api.GetGameOptions & CallOptions & {
        ifNoneMatch?: undefined;
    }) | undefined): Promise<api.Game>;
    /**
     * Get a game.
     *
     * A private game needs any of its tokens, here and on every other route that reads it.
     * @overload
     * @param {string} gameId
     * @param {api.GetGameOptions & CallOptions & object} [options]
     * @returns {Promise<api.Game | null>}
     */
    getGame(gameId: string, options?: (api.GetGameOptions & CallOptions & object) | undefined): Promise<api.Game | null>;
    /**
     * Delete a game.
     *
     * Needs the owner token, or the token of the player who created it. Its log goes with it, and its streams end. A
     * player who has offered a rematch may delete that while it waits. A rated game cannot be deleted once it has
     * started. Deleting a game that has been called off succeeds for a day.
     * @param {string} gameId
     * @param {api.DeleteGameOptions & CallOptions} [options]
     * @returns {Promise<void>}
     */
    deleteGame(gameId: string, options?: api.DeleteGameOptions & CallOptions): Promise<void>;
    /**
     * Get the watch token.
     *
     * Needs any token of the game. The watch token reads a private game, and can neither join, act nor delete.
     * @param {string} gameId
     * @param {api.GetWatchTokenOptions & CallOptions} [options]
     * @returns {Promise<api.WatchToken>}
     */
    getWatchToken(gameId: string, options?: api.GetWatchTokenOptions & CallOptions): Promise<api.WatchToken>;
    /**
     * Get new tokens of a game that you created.
     *
     * Needs a token of the player who created the game. They have the rights of those that came with the game, which
     * stay valid until the token that obtained them is revoked. Calling again gives the same ones.
     * @param {string} gameId
     * @param {api.GetGameTokensOptions & CallOptions} [options]
     * @returns {Promise<api.CreatedGame>}
     */
    getGameTokens(gameId: string, options?: api.GetGameTokensOptions & CallOptions): Promise<api.CreatedGame>;
    /**
     * Take an open seat, or accept an invitation.
     *
     * A guest needs the invite token, unless the game is public. With a player's token the seat is that player's. The
     * game starts when the last seat is taken.
     * @param {string} gameId
     * @param {api.Join & api.JoinGameOptions & CallOptions} [options]
     * @returns {Promise<api.Joined>}
     */
    joinGame(gameId: string, options?: api.Join & api.JoinGameOptions & CallOptions): Promise<api.Joined>;
    /**
     * Give up a seat before the start.
     *
     * The seat is open again, and its token is dead. The owner may name any `seat`, to free it. Leaving deletes a
     * `challenge`, and with `delete_if_last` a deserted table. The response then has `deleted`.
     * @param {string} gameId
     * @param {api.Leave & api.LeaveGameOptions & CallOptions} [options]
     * @returns {Promise<api.Acted>}
     */
    leaveGame(gameId: string, options?: api.Leave & api.LeaveGameOptions & CallOptions): Promise<api.Acted>;
    /**
     * Decline an invitation.
     *
     * Needs the invited player's token. A `challenge`, which every rated game and rematch is, is then deleted, and the
     * response has `deleted`. In any other game the seat is open to others.
     * @param {string} gameId
     * @param {api.DeclineInvitationOptions & CallOptions} [options]
     * @returns {Promise<api.Acted>}
     */
    declineInvitation(gameId: string, options?: api.DeclineInvitationOptions & CallOptions): Promise<api.Acted>;
    /**
     * Offer or accept a rematch.
     *
     * The first call creates the next game, with the same options and bots, a new secret deal, and the next seat
     * starting. Each other seat's call takes its own place there. Calling again gives the same seat and token. The
     * owner, invite and watch tokens of this game hold for the next.
     * @param {string} gameId
     * @param {api.Rematch & api.RematchOptions & CallOptions} [options]
     * @returns {Promise<api.Joined>}
     */
    rematch(gameId: string, options?: api.Rematch & api.RematchOptions & CallOptions): Promise<api.Joined>;
    /**
     * Decline a rematch.
     *
     * Takes the id of the finished game and a token of its seat, so a guest can decline too. The response is about the
     * game that was offered, which is deleted.
     * @param {string} gameId
     * @param {api.DeclineRematch & api.DeclineRematchOptions & CallOptions} options
     * @returns {Promise<api.Acted>}
     */
    declineRematch(gameId: string, options: api.DeclineRematch & api.DeclineRematchOptions & CallOptions): Promise<api.Acted>;
    /**
     * List a seat's legal actions.
     *
     * Every legal take, blind take, upgrade, place and pass, and one Recycle a row. Master and Finishing Touches have
     * too many combinations to list: build them from `placements`.
     * @param {string} gameId
     * @param {api.GetLegalActionsOptions & CallOptions} [options]
     * @returns {Promise<api.LegalActions>}
     */
    getLegalActions(gameId: string, options?: api.GetLegalActionsOptions & CallOptions): Promise<api.LegalActions>;
    /**
     * Get the position as text.
     *
     * For a terminal, a chat or a language model: the position in ASCII, and the seat's legal actions in the notation,
     * which `act` takes. Its layout is for reading, and may change.
     * @param {string} gameId
     * @param {api.GetTextOptions & CallOptions} [options]
     * @returns {Promise<string>}
     */
    getText(gameId: string, options?: api.GetTextOptions & CallOptions): Promise<string>;
    /**
     * Make one to three actions.
     *
     * Needs the seat's token, or the owner token and `seat`. A batch is all or nothing, and may name only puzzles that
     * were visible before it. Without `If-Match` it is judged against the game as it stands. An action may be a string
     * of the notation, and one string may hold several with commas between them.
     * @param {string} gameId
     * @param {api.Actions & api.ActOptions & CallOptions} options
     * @returns {Promise<api.Acted>}
     */
    act(gameId: string, options: api.Actions & api.ActOptions & CallOptions): Promise<api.Acted>;
    /**
     * Resign.
     *
     * The seat ranks below all who stay. With one seat left, or none in solo, the game ends. Before the start,
     * resigning is the same as leaving.
     * @param {string} gameId
     * @param {api.AsSeat & api.ResignOptions & CallOptions} [options]
     * @returns {Promise<api.Acted>}
     */
    resign(gameId: string, options?: api.AsSeat & api.ResignOptions & CallOptions): Promise<api.Acted>;
    /**
     * Get events, or wait for the next.
     * @param {string} gameId
     * @param {api.GetEventsOptions & CallOptions} [options]
     * @returns {Promise<api.EventPage>}
     */
    getEvents(gameId: string, options?: api.GetEventsOptions & CallOptions): Promise<api.EventPage>;
    /**
     * Stream events.
     *
     * Each message has an Event as its `data`. Its `id` is the event's version, or its revision if the query has a
     * `revision`. A comment comes after every 15 seconds of quiet. The stream ends after a finished game's last event.
     * If it ends before that, connect again with `Last-Event-ID`. Two named messages also end it. `deleted` says that
     * the game is gone. `reset` says that events which the client has are no longer in the log, after a failover that
     * lost writes: fetch the Game again, and read the log from version 0. The response does not end while the game
     * runs, so "Try it out" cannot show it. Use `curl -N`, or `/events`.
     * @param {string} gameId
     * @param {api.StreamEventsOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Event, void, void>}
     */
    streamEvents(gameId: string, options?: api.StreamEventsOptions & CallOptions): AsyncGenerator<api.Event, void, void>;
    /**
     * Undo, or ask to.
     *
     * Under `consent` it is immediate if the actions are the caller's own, showed no card and leave time on that
     * turn's clock, or if only built-in bots are left to ask. Otherwise it is a request, which lapses at the next
     * action. Under every policy, a seat whose resignation or timeout would be undone must agree.
     * @param {string} gameId
     * @param {api.Undo & api.UndoOptions & CallOptions} [options]
     * @returns {Promise<api.GameAnswer>}
     */
    undo(gameId: string, options?: api.Undo & api.UndoOptions & CallOptions): Promise<api.GameAnswer>;
    /**
     * Accept an undo request.
     *
     * The last seat to accept makes it happen. Send the `to_ply` that you saw, in case the request was withdrawn and
     * another made meanwhile.
     * @param {string} gameId
     * @param {api.Consent & api.AcceptUndoOptions & CallOptions} [options]
     * @returns {Promise<api.GameAnswer>}
     */
    acceptUndo(gameId: string, options?: api.Consent & api.AcceptUndoOptions & CallOptions): Promise<api.GameAnswer>;
    /**
     * Decline an undo request.
     *
     * The seat that asked withdraws its request this way.
     * @param {string} gameId
     * @param {api.AsSeat & api.DeclineUndoOptions & CallOptions} [options]
     * @returns {Promise<api.GameAnswer>}
     */
    declineUndo(gameId: string, options?: api.AsSeat & api.DeclineUndoOptions & CallOptions): Promise<api.GameAnswer>;
    /**
     * Redo.
     *
     * Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.
     * @param {string} gameId
     * @param {api.AsSeat & api.RedoOptions & CallOptions} [options]
     * @returns {Promise<api.GameAnswer>}
     */
    redo(gameId: string, options?: api.AsSeat & api.RedoOptions & CallOptions): Promise<api.GameAnswer>;
    /**
     * Get the game as it stood at a ply.
     * @param {string} gameId
     * @param {number} ply
     * @param {CallOptions} [options]
     * @returns {Promise<api.Game>}
     */
    getReplay(gameId: string, ply: number, options?: CallOptions): Promise<api.Game>;
    /**
     * Export a game's record.
     * @overload
     * @param {string} gameId
     * @param {api.GetRecordOptions & CallOptions & {format?: "json"}} [options]
     * @returns {Promise<api.Record>}
     */
    getRecord(gameId: string, options?: (api.GetRecordOptions & CallOptions & {
        format?: "json";
    }) | undefined): Promise<api.Record>;
    /**
     * Export a game's record.
     * @overload
     * @param {string} gameId
     * @param {api.GetRecordOptions & CallOptions & {format: "text"}} options
     * @returns {Promise<string>}
     */
    getRecord(gameId: string, options: api.GetRecordOptions & CallOptions & {
        format: "text";
    }): Promise<string>;
    /**
     * Get a picture of a position, or an animation of the game.
     * @param {string} gameId
     * @param {api.GetPictureOptions & CallOptions} [options]
     * @returns {Promise<Blob>}
     */
    getPicture(gameId: string, options?: api.GetPictureOptions & CallOptions): Promise<Blob>;
    /**
     * Split a file into its records.
     *
     * It uses the rules by which the commands read a file, and stores nothing. It lists up to 1,000 records. Send a
     * file that is too large in parts, each starting with the last record of the one before.
     * @param {api.RecordFile | string | Blob} body
     * @param {api.SplitRecordsOptions & CallOptions} [options]
     * @returns {Promise<api.RecordList>}
     */
    splitRecords(body: api.RecordFile | string | Blob, options?: api.SplitRecordsOptions & CallOptions): Promise<api.RecordList>;
    /**
     * Convert a record to JSON or to the notation.
     *
     * Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.
     * @overload
     * @param {api.Record | string | Blob} body
     * @param {api.ConvertRecordOptions & CallOptions & {format?: "json"}} [options]
     * @returns {Promise<api.Record>}
     */
    convertRecord(body: api.Record | string | Blob, options?: (api.ConvertRecordOptions & CallOptions & {
        format?: "json";
    }) | undefined): Promise<api.Record>;
    /**
     * Convert a record to JSON or to the notation.
     *
     * Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.
     * @overload
     * @param {api.Record | string | Blob} body
     * @param {api.ConvertRecordOptions & CallOptions & {format: "text"}} options
     * @returns {Promise<string>}
     */
    convertRecord(body: api.Record | string | Blob, options: api.ConvertRecordOptions & CallOptions & {
        format: "text";
    }): Promise<string>;
    /**
     * Draw a position of a record, or an animation of it.
     *
     * The captions hold the record's comments. Nothing is stored. A record in the text notation is sent as
     * `text/plain`.
     * @param {api.Record | string | Blob} body
     * @param {api.DrawRecordOptions & CallOptions} [options]
     * @returns {Promise<Blob>}
     */
    drawRecord(body: api.Record | string | Blob, options?: api.DrawRecordOptions & CallOptions): Promise<Blob>;
    /**
     * Import a record.
     *
     * Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
     * fork the game for that. A record in the text notation is sent as `text/plain`.
     * @param {api.Record | string | Blob} body
     * @param {api.ImportRecordOptions & CallOptions} [options]
     * @returns {Promise<api.CreatedGame>}
     */
    importRecord(body: api.Record | string | Blob, options?: api.ImportRecordOptions & CallOptions): Promise<api.CreatedGame>;
    /**
     * Start a new game from a ply.
     *
     * A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew. A rated or
     * league game can be forked only once it has finished.
     * @param {string} gameId
     * @param {api.Fork & api.ForkGameOptions & CallOptions} [options]
     * @returns {Promise<api.CreatedGame>}
     */
    forkGame(gameId: string, options?: api.Fork & api.ForkGameOptions & CallOptions): Promise<api.CreatedGame>;
    /**
     * Ask for a finished game's review.
     *
     * A worker reviews the game once, for all who ask. A review that has `failed` starts again.
     * @param {string} gameId
     * @param {api.RequestAnalysisOptions & CallOptions} [options]
     * @returns {Promise<api.Review>}
     */
    requestAnalysis(gameId: string, options?: api.RequestAnalysisOptions & CallOptions): Promise<api.Review>;
    /**
     * Get a game's review, or wait for it.
     * @param {string} gameId
     * @param {api.GetAnalysisOptions & CallOptions} [options]
     * @returns {Promise<api.Review>}
     */
    getAnalysis(gameId: string, options?: api.GetAnalysisOptions & CallOptions): Promise<api.Review>;
    /**
     * Try another line in a finished game.
     *
     * It plays the actions from a ply, on the game's own deal, and stores nothing.
     * @param {string} gameId
     * @param {api.Exploration & api.ExploreOptions & CallOptions} [options]
     * @returns {Promise<api.Explored>}
     */
    explore(gameId: string, options?: api.Exploration & api.ExploreOptions & CallOptions): Promise<api.Explored>;
    /**
     * Get a hint for a seat that is to act.
     *
     * Needs the seat's token. The seat must play alone against built-in bots, or the game have `hints`. Rated and
     * tournament games have no hints. A seat on a clock gets its hint or 503 within half of the time that it has left.
     * @param {string} gameId
     * @param {api.GetHintOptions & CallOptions} [options]
     * @returns {Promise<api.Line[]>}
     */
    getHint(gameId: string, options?: api.GetHintOptions & CallOptions): Promise<api.Line[]>;
    /**
     * Create a player.
     *
     * A player has a name and tokens, and no password. Names are unique whatever their case or Unicode form.
     * @param {api.NewPlayer & api.CreatePlayerOptions & CallOptions} options
     * @returns {Promise<api.CreatedPlayer>}
     */
    createPlayer(options: api.NewPlayer & api.CreatePlayerOptions & CallOptions): Promise<api.CreatedPlayer>;
    /**
     * Get a player or a built-in bot.
     * @param {string} name
     * @param {api.GetPlayerOptions & CallOptions} [options]
     * @returns {Promise<api.PlayerProfile>}
     */
    getPlayer(name: string, options?: api.GetPlayerOptions & CallOptions): Promise<api.PlayerProfile>;
    /**
     * List a player's public games.
     * @param {string} name
     * @param {api.ListPlayerGamesOptions & CallOptions} [options]
     * @returns {Promise<api.GameList>}
     */
    listPlayerGames(name: string, options?: api.ListPlayerGamesOptions & CallOptions): Promise<api.GameList>;
    /**
     * Everything that `listPlayerGames` lists, fetching each page when it is needed.
     * @param {string} name
     * @param {api.ListPlayerGamesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Game, void, void>}
     */
    iterPlayerGames(name: string, options?: api.ListPlayerGamesOptions & CallOptions): AsyncGenerator<api.Game, void, void>;
    /**
     * Download a player's finished public games.
     *
     * One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
     * @param {string} name
     * @param {api.GetPlayerRecordsOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Record, void, void>}
     */
    getPlayerRecords(name: string, options?: api.GetPlayerRecordsOptions & CallOptions): AsyncGenerator<api.Record, void, void>;
    /**
     * List players by rating.
     *
     * It holds the built-in bots, and every player who has finished a rated game.
     * @param {api.ListLeaderboardOptions & CallOptions} [options]
     * @returns {Promise<api.Leaderboard>}
     */
    listLeaderboard(options?: api.ListLeaderboardOptions & CallOptions): Promise<api.Leaderboard>;
    /**
     * Everything that `listLeaderboard` lists, fetching each page when it is needed.
     * @param {api.ListLeaderboardOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.PlayerProfile, void, void>}
     */
    iterLeaderboard(options?: api.ListLeaderboardOptions & CallOptions): AsyncGenerator<api.PlayerProfile, void, void>;
    /**
     * List the bots that are online.
     *
     * These are the built-in bots, and up to 100 players with `bot` set that are reading their feeds.
     * @param {CallOptions} [options]
     * @returns {Promise<api.BotList>}
     */
    getOnlineBots(options?: CallOptions): Promise<api.BotList>;
    /**
     * Get the token's player.
     * @param {CallOptions} [options]
     * @returns {Promise<api.PlayerProfile>}
     */
    getMe(options?: CallOptions): Promise<api.PlayerProfile>;
    /**
     * Delete the token's player.
     *
     * Its tokens end. It leaves the games that wait, resigns those that run, and is unlinked from all. The games stay.
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    deleteMe(options?: CallOptions): Promise<void>;
    /**
     * List the player's tokens.
     * @param {CallOptions} [options]
     * @returns {Promise<api.TokenList>}
     */
    getMyTokens(options?: CallOptions): Promise<api.TokenList>;
    /**
     * Create a token for another device or program.
     *
     * It has no more rights and no longer a life than the token that creates it.
     * @param {api.NewToken & api.CreateTokenOptions & CallOptions} [options]
     * @returns {Promise<api.CreatedToken>}
     */
    createToken(options?: api.NewToken & api.CreateTokenOptions & CallOptions): Promise<api.CreatedToken>;
    /**
     * Revoke a token.
     *
     * All that it obtained ends with it: its streams, the games' tokens that it was given, and the player's tokens
     * that descend from it. Only the token that asks, and those that descend from that one, are spared. A player who
     * revokes its last token cannot get back in.
     * @param {string} tokenId
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    deleteToken(tokenId: string, options?: CallOptions): Promise<void>;
    /**
     * List the players whom the player has blocked.
     * @param {api.ListMyBlocksOptions & CallOptions} [options]
     * @returns {Promise<api.BlockList>}
     */
    listMyBlocks(options?: api.ListMyBlocksOptions & CallOptions): Promise<api.BlockList>;
    /**
     * Everything that `listMyBlocks` lists, fetching each page when it is needed.
     * @param {api.ListMyBlocksOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Block, void, void>}
     */
    iterMyBlocks(options?: api.ListMyBlocksOptions & CallOptions): AsyncGenerator<api.Block, void, void>;
    /**
     * Block a player.
     *
     * It can no longer invite this player, offer it a rematch, join its tables or be matched with it by a seek. Its
     * open invitations are declined. Games that have started go on.
     * @param {string} name
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    blockPlayer(name: string, options?: CallOptions): Promise<void>;
    /**
     * Unblock a player.
     * @param {string} name
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    unblockPlayer(name: string, options?: CallOptions): Promise<void>;
    /**
     * List the player's games.
     *
     * Private games are included, and so are invitations: waiting games in which the player's seat is `reserved`.
     * @param {api.ListMyGamesOptions & CallOptions} [options]
     * @returns {Promise<api.GameList>}
     */
    listMyGames(options?: api.ListMyGamesOptions & CallOptions): Promise<api.GameList>;
    /**
     * Everything that `listMyGames` lists, fetching each page when it is needed.
     * @param {api.ListMyGamesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Game, void, void>}
     */
    iterMyGames(options?: api.ListMyGamesOptions & CallOptions): AsyncGenerator<api.Game, void, void>;
    /**
     * Download all the player's finished games.
     *
     * One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
     * @param {api.GetMyRecordsOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Record, void, void>}
     */
    getMyRecords(options?: api.GetMyRecordsOptions & CallOptions): AsyncGenerator<api.Record, void, void>;
    /**
     * Get the player's feed, or wait for its next event.
     *
     * A player who reads the feed counts as online.
     * @param {api.GetMyEventsOptions & CallOptions} [options]
     * @returns {Promise<api.FeedPage>}
     */
    getMyEvents(options?: api.GetMyEventsOptions & CallOptions): Promise<api.FeedPage>;
    /**
     * Stream the player's feed.
     *
     * It works like a game's stream, and each message has a FeedEvent as its `data`. A `reset` message ends it if the
     * events that the client needs are no longer kept: list the player's games, and resume from that message's id. The
     * response does not end, so "Try it out" cannot show it. Use `curl -N`, or `/v1/me/events`.
     * @param {api.StreamMyEventsOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.FeedEvent | api.ResetEvent, void, void>}
     */
    streamMyEvents(options?: api.StreamMyEventsOptions & CallOptions): AsyncGenerator<api.FeedEvent | api.ResetEvent, void, void>;
    /**
     * Seek a game.
     *
     * Needs a player's token. Seeks that suit each other become one started game, with the standard rules and the
     * seats drawn by lot. The seek ends soon after its player has gone offline, so wait for it or read the player's
     * feed.
     * @param {api.NewSeek & api.CreateSeekOptions & CallOptions} [options]
     * @returns {Promise<api.Seek>}
     */
    createSeek(options?: api.NewSeek & api.CreateSeekOptions & CallOptions): Promise<api.Seek>;
    /**
     * List the seeks that wait.
     * @param {api.ListSeeksOptions & CallOptions} [options]
     * @returns {Promise<api.SeekList>}
     */
    listSeeks(options?: api.ListSeeksOptions & CallOptions): Promise<api.SeekList>;
    /**
     * Everything that `listSeeks` lists, fetching each page when it is needed.
     * @param {api.ListSeeksOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Seek, void, void>}
     */
    iterSeeks(options?: api.ListSeeksOptions & CallOptions): AsyncGenerator<api.Seek, void, void>;
    /**
     * Get a seek, or wait until it stops waiting.
     *
     * With the token of the seek's player, this keeps the player online, and so keeps the seek open.
     * @param {string} seekId
     * @param {api.GetSeekOptions & CallOptions} [options]
     * @returns {Promise<api.Seek>}
     */
    getSeek(seekId: string, options?: api.GetSeekOptions & CallOptions): Promise<api.Seek>;
    /**
     * Withdraw a seek.
     *
     * Needs the token of its player. If it has just been matched, the game stands.
     * @param {string} seekId
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    deleteSeek(seekId: string, options?: CallOptions): Promise<void>;
    /**
     * Take up a seek.
     *
     * Needs a player's token. It makes a seek with the same settings for the caller. With two seats, both are matched
     * at once. With more, the new seek waits until the table is full.
     * @param {string} seekId
     * @param {api.AcceptSeekOptions & CallOptions} [options]
     * @returns {Promise<api.Seek>}
     */
    acceptSeek(seekId: string, options?: api.AcceptSeekOptions & CallOptions): Promise<api.Seek>;
    /**
     * Start a tournament.
     *
     * With outside bots, play starts when each has asked for its pending games once.
     * @param {api.NewTournament & api.CreateTournamentOptions & CallOptions} options
     * @returns {Promise<api.CreatedTournament>}
     */
    createTournament(options: api.NewTournament & api.CreateTournamentOptions & CallOptions): Promise<api.CreatedTournament>;
    /**
     * Get a tournament's progress and standings.
     * @param {string} tournamentId
     * @param {CallOptions} [options]
     * @returns {Promise<api.Tournament>}
     */
    getTournament(tournamentId: string, options?: CallOptions): Promise<api.Tournament>;
    /**
     * Cancel a tournament.
     *
     * Needs the owner token. No more games start or count; the standings, and the games that counted, stay readable.
     * @param {string} tournamentId
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    cancelTournament(tournamentId: string, options?: CallOptions): Promise<void>;
    /**
     * List a tournament's games.
     * @param {string} tournamentId
     * @param {api.ListTournamentGamesOptions & CallOptions} [options]
     * @returns {Promise<api.GameList>}
     */
    listTournamentGames(tournamentId: string, options?: api.ListTournamentGamesOptions & CallOptions): Promise<api.GameList>;
    /**
     * Everything that `listTournamentGames` lists, fetching each page when it is needed.
     * @param {string} tournamentId
     * @param {api.ListTournamentGamesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Game, void, void>}
     */
    iterTournamentGames(tournamentId: string, options?: api.ListTournamentGamesOptions & CallOptions): AsyncGenerator<api.Game, void, void>;
    /**
     * Download a tournament's records.
     *
     * One Record a line, for each game counted so far.
     * @param {string} tournamentId
     * @param {CallOptions} [options]
     * @returns {AsyncGenerator<api.Record, void, void>}
     */
    getTournamentRecords(tournamentId: string, options?: CallOptions): AsyncGenerator<api.Record, void, void>;
    /**
     * List the games that await an outside bot.
     *
     * Needs the entrant's token, which is also its seat token in each of those games.
     * @param {string} tournamentId
     * @param {api.GetPendingGamesOptions & CallOptions} [options]
     * @returns {Promise<api.Pending>}
     */
    getPendingGames(tournamentId: string, options?: api.GetPendingGamesOptions & CallOptions): Promise<api.Pending>;
    /**
     * Create a league.
     *
     * It pairs its entries for as long as their players are online, until it is cancelled.
     * @param {api.NewLeague & api.CreateLeagueOptions & CallOptions} options
     * @returns {Promise<api.CreatedLeague>}
     */
    createLeague(options: api.NewLeague & api.CreateLeagueOptions & CallOptions): Promise<api.CreatedLeague>;
    /**
     * List the public leagues that are running.
     * @param {api.ListLeaguesOptions & CallOptions} [options]
     * @returns {Promise<api.LeagueList>}
     */
    listLeagues(options?: api.ListLeaguesOptions & CallOptions): Promise<api.LeagueList>;
    /**
     * Everything that `listLeagues` lists, fetching each page when it is needed.
     * @param {api.ListLeaguesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.LeagueSummary, void, void>}
     */
    iterLeagues(options?: api.ListLeaguesOptions & CallOptions): AsyncGenerator<api.LeagueSummary, void, void>;
    /**
     * Get a league and its standings.
     *
     * A private league needs one of its tokens or that of a player who has entered, here and on every other route.
     * @param {string} leagueId
     * @param {CallOptions} [options]
     * @returns {Promise<api.League>}
     */
    getLeague(leagueId: string, options?: CallOptions): Promise<api.League>;
    /**
     * Cancel a league.
     *
     * Needs the owner token, or the token of the player who created it. No more games start or count. The standings,
     * and the games that counted, stay readable.
     * @param {string} leagueId
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    cancelLeague(leagueId: string, options?: CallOptions): Promise<void>;
    /**
     * Get new tokens of a league that you created.
     *
     * Needs a token of the player who created the league. Calling again gives the same ones.
     * @param {string} leagueId
     * @param {api.GetLeagueTokensOptions & CallOptions} [options]
     * @returns {Promise<api.CreatedLeague>}
     */
    getLeagueTokens(leagueId: string, options?: api.GetLeagueTokensOptions & CallOptions): Promise<api.CreatedLeague>;
    /**
     * Enter a league.
     *
     * Needs a player's token. The entry is paired while the player is online, and its games arrive on the player's
     * feed. A version that has entered before takes up its row again.
     * @param {string} leagueId
     * @param {api.NewLeagueEntry & api.EnterLeagueOptions & CallOptions} [options]
     * @returns {Promise<api.LeagueEntry>}
     */
    enterLeague(leagueId: string, options?: api.NewLeagueEntry & api.EnterLeagueOptions & CallOptions): Promise<api.LeagueEntry>;
    /**
     * Retire an entry.
     *
     * Needs that player's token, or the owner's. The entry keeps its row, and its games under way still count.
     * @param {string} leagueId
     * @param {string} name
     * @param {CallOptions} [options]
     * @returns {Promise<void>}
     */
    leaveLeague(leagueId: string, name: string, options?: CallOptions): Promise<void>;
    /**
     * Get the history of each entry's rating.
     * @param {string} leagueId
     * @param {CallOptions} [options]
     * @returns {Promise<api.LeagueHistory>}
     */
    getLeagueHistory(leagueId: string, options?: CallOptions): Promise<api.LeagueHistory>;
    /**
     * List a league's games.
     *
     * Those under way come first, and then those that have counted.
     * @param {string} leagueId
     * @param {api.ListLeagueGamesOptions & CallOptions} [options]
     * @returns {Promise<api.GameList>}
     */
    listLeagueGames(leagueId: string, options?: api.ListLeagueGamesOptions & CallOptions): Promise<api.GameList>;
    /**
     * Everything that `listLeagueGames` lists, fetching each page when it is needed.
     * @param {string} leagueId
     * @param {api.ListLeagueGamesOptions & CallOptions} [options]
     * @returns {AsyncGenerator<api.Game, void, void>}
     */
    iterLeagueGames(leagueId: string, options?: api.ListLeagueGamesOptions & CallOptions): AsyncGenerator<api.Game, void, void>;
    /**
     * Download a league's records.
     *
     * One Record a line, for each game counted so far.
     * @param {string} leagueId
     * @param {CallOptions} [options]
     * @returns {AsyncGenerator<api.Record, void, void>}
     */
    getLeagueRecords(leagueId: string, options?: CallOptions): AsyncGenerator<api.Record, void, void>;
    /**
     * Get the cards, shapes, options, bots and limits.
     *
     * It changes only with the server's release and settings, so fetch it once.
     * @param {CallOptions} [options]
     * @returns {Promise<api.Catalog>}
     */
    getCatalog(options?: CallOptions): Promise<api.Catalog>;
    /**
     * Check that the process is alive.
     * @param {CallOptions} [options]
     * @returns {Promise<api.Health>}
     */
    getHealth(options?: CallOptions): Promise<api.Health>;
    /**
     * Check that Redis answers.
     * @param {CallOptions} [options]
     * @returns {Promise<api.Health>}
     */
    getReadiness(options?: CallOptions): Promise<api.Health>;
    /**
     * Get Prometheus metrics.
     *
     * Totals of every process that shares the Redis, so scrape one address.
     * @param {CallOptions} [options]
     * @returns {Promise<string>}
     */
    getMetrics(options?: CallOptions): Promise<string>;
    #private;
}
import type * as api from "../models.js";
import type { CallOptions } from "./transport.js";
import type { Transport } from "./transport.js";

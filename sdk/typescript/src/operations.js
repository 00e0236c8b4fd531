// Generated from openapi/openapi.json by sdk/generate.py. Do not edit.

import { segment } from "./requests.js";

/** @import * as api from "../models.js" */
/** @import { CallOptions, Transport } from "./transport.js" */

/** A method for each operation of the API. */
export class Operations {
  #transport;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * Create a game.
   *
   * It starts at once, unless a seat is open. A game of built-in bots alone plays itself out. With a player's token,
   * seats may name players: the caller's own is taken at once, and the others are invited.
   * @param {api.NewGame & api.CreateGameOptions & CallOptions} options
   * @returns {Promise<api.CreatedGame>}
   */
  async createGame(options) {
    const route = { method: "POST", path: `/v1/games` };
    return this.#transport.json(route, options);
  }

  /**
   * List public games.
   * @param {api.ListGamesOptions & CallOptions} [options]
   * @returns {Promise<api.GameList>}
   */
  async listGames(options) {
    const route = { method: "GET", path: `/v1/games` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listGames` lists, fetching each page when it is needed.
   * @param {api.ListGamesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Game, void, void>}
   */
  async *iterGames(options) {
    const route = { method: "GET", path: `/v1/games` };
    yield* this.#transport.items(route, "games", options);
  }

  /**
   * Get a game.
   *
   * A private game needs any of its tokens, here and on every other route that reads it.
   * @overload
   * @param {string} gameId
   * @param {api.GetGameOptions & CallOptions & {ifNoneMatch?: undefined}} [options]
   * @returns {Promise<api.Game>}
   */
  /**
   * Get a game.
   *
   * A private game needs any of its tokens, here and on every other route that reads it.
   * @overload
   * @param {string} gameId
   * @param {api.GetGameOptions & CallOptions & object} [options]
   * @returns {Promise<api.Game | null>}
   */
  /**
   * @param {string} gameId
   * @param {api.GetGameOptions & CallOptions} [options]
   * @returns {Promise<api.Game | null>}
   */
  async getGame(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}` };
    return this.#transport.json(route, options);
  }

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
  async deleteGame(gameId, options) {
    const route = { method: "DELETE", path: `/v1/games/${segment(gameId)}` };
    await this.#transport.text(route, options);
  }

  /**
   * Get the watch token.
   *
   * Needs any token of the game. The watch token reads a private game, and can neither join, act nor delete.
   * @param {string} gameId
   * @param {api.GetWatchTokenOptions & CallOptions} [options]
   * @returns {Promise<api.WatchToken>}
   */
  async getWatchToken(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/watch-token` };
    return this.#transport.json(route, options);
  }

  /**
   * Get new tokens of a game that you created.
   *
   * Needs a token of the player who created the game. They have the rights of those that came with the game, which
   * stay valid until the token that obtained them is revoked. Calling again gives the same ones.
   * @param {string} gameId
   * @param {api.GetGameTokensOptions & CallOptions} [options]
   * @returns {Promise<api.CreatedGame>}
   */
  async getGameTokens(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/tokens` };
    return this.#transport.json(route, options);
  }

  /**
   * Take an open seat, or accept an invitation.
   *
   * A guest needs the invite token, unless the game is public. With a player's token the seat is that player's. The
   * game starts when the last seat is taken.
   * @param {string} gameId
   * @param {api.Join & api.JoinGameOptions & CallOptions} [options]
   * @returns {Promise<api.Joined>}
   */
  async joinGame(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/join` };
    return this.#transport.json(route, options);
  }

  /**
   * Give up a seat before the start.
   *
   * The seat is open again, and its token is dead. The owner may name any `seat`, to free it. Leaving deletes a
   * `challenge`, and with `delete_if_last` a deserted table. The response then has `deleted`.
   * @param {string} gameId
   * @param {api.Leave & api.LeaveGameOptions & CallOptions} [options]
   * @returns {Promise<api.Acted>}
   */
  async leaveGame(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/leave` };
    return this.#transport.json(route, options);
  }

  /**
   * Decline an invitation.
   *
   * Needs the invited player's token. A `challenge`, which every rated game and rematch is, is then deleted, and the
   * response has `deleted`. In any other game the seat is open to others.
   * @param {string} gameId
   * @param {api.DeclineInvitationOptions & CallOptions} [options]
   * @returns {Promise<api.Acted>}
   */
  async declineInvitation(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/decline` };
    return this.#transport.json(route, options);
  }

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
  async rematch(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/rematch` };
    return this.#transport.json(route, options);
  }

  /**
   * Decline a rematch.
   *
   * Takes the id of the finished game and a token of its seat, so a guest can decline too. The response is about the
   * game that was offered, which is deleted.
   * @param {string} gameId
   * @param {api.DeclineRematch & api.DeclineRematchOptions & CallOptions} options
   * @returns {Promise<api.Acted>}
   */
  async declineRematch(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/rematch/decline` };
    return this.#transport.json(route, options);
  }

  /**
   * List a seat's legal actions.
   *
   * Every legal take, blind take, upgrade, place and pass, and one Recycle a row. Master and Finishing Touches have
   * too many combinations to list: build them from `placements`.
   * @param {string} gameId
   * @param {api.GetLegalActionsOptions & CallOptions} [options]
   * @returns {Promise<api.LegalActions>}
   */
  async getLegalActions(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/legal-actions` };
    return this.#transport.json(route, options);
  }

  /**
   * Get the position as text.
   *
   * For a terminal, a chat or a language model: the position in ASCII, and the seat's legal actions in the notation,
   * which `act` takes. Its layout is for reading, and may change.
   * @param {string} gameId
   * @param {api.GetTextOptions & CallOptions} [options]
   * @returns {Promise<string>}
   */
  async getText(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/text` };
    return this.#transport.text(route, options);
  }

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
  async act(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/actions`, query: ["include"] };
    return this.#transport.json(route, options);
  }

  /**
   * Resign.
   *
   * The seat ranks below all who stay. With one seat left, or none in solo, the game ends. Before the start,
   * resigning is the same as leaving.
   * @param {string} gameId
   * @param {api.AsSeat & api.ResignOptions & CallOptions} [options]
   * @returns {Promise<api.Acted>}
   */
  async resign(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/resign` };
    return this.#transport.json(route, options);
  }

  /**
   * Get events, or wait for the next.
   * @param {string} gameId
   * @param {api.GetEventsOptions & CallOptions} [options]
   * @returns {Promise<api.EventPage>}
   */
  async getEvents(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/events` };
    return this.#transport.json(route, options);
  }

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
  async *streamEvents(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/stream` };
    yield* this.#transport.messages(route, options);
  }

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
  async undo(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/undo` };
    return this.#transport.json(route, options);
  }

  /**
   * Accept an undo request.
   *
   * The last seat to accept makes it happen. Send the `to_ply` that you saw, in case the request was withdrawn and
   * another made meanwhile.
   * @param {string} gameId
   * @param {api.Consent & api.AcceptUndoOptions & CallOptions} [options]
   * @returns {Promise<api.GameAnswer>}
   */
  async acceptUndo(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/undo/accept` };
    return this.#transport.json(route, options);
  }

  /**
   * Decline an undo request.
   *
   * The seat that asked withdraws its request this way.
   * @param {string} gameId
   * @param {api.AsSeat & api.DeclineUndoOptions & CallOptions} [options]
   * @returns {Promise<api.GameAnswer>}
   */
  async declineUndo(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/undo/decline` };
    return this.#transport.json(route, options);
  }

  /**
   * Redo.
   *
   * Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.
   * @param {string} gameId
   * @param {api.AsSeat & api.RedoOptions & CallOptions} [options]
   * @returns {Promise<api.GameAnswer>}
   */
  async redo(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/redo` };
    return this.#transport.json(route, options);
  }

  /**
   * Get the game as it stood at a ply.
   * @param {string} gameId
   * @param {number} ply
   * @param {CallOptions} [options]
   * @returns {Promise<api.Game>}
   */
  async getReplay(gameId, ply, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/replay/${segment(ply)}` };
    return this.#transport.json(route, options);
  }

  /**
   * Export a game's record.
   * @overload
   * @param {string} gameId
   * @param {api.GetRecordOptions & CallOptions & {format?: "json"}} [options]
   * @returns {Promise<api.Record>}
   */
  /**
   * Export a game's record.
   * @overload
   * @param {string} gameId
   * @param {api.GetRecordOptions & CallOptions & {format: "text"}} options
   * @returns {Promise<string>}
   */
  /**
   * @param {string} gameId
   * @param {api.GetRecordOptions & CallOptions} [options]
   * @returns {Promise<api.Record | string>}
   */
  async getRecord(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/record` };
    return this.#transport[options?.format === "text" ? "text" : "json"](route, options);
  }

  /**
   * Get a picture of a position, or an animation of the game.
   * @param {string} gameId
   * @param {api.GetPictureOptions & CallOptions} [options]
   * @returns {Promise<Blob>}
   */
  async getPicture(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/picture` };
    return this.#transport.blob(route, options);
  }

  /**
   * Split a file into its records.
   *
   * It uses the rules by which the commands read a file, and stores nothing. It lists up to 1,000 records. Send a
   * file that is too large in parts, each starting with the last record of the one before.
   * @param {api.RecordFile | string | Blob} body
   * @param {api.SplitRecordsOptions & CallOptions} [options]
   * @returns {Promise<api.RecordList>}
   */
  async splitRecords(body, options) {
    const route = { method: "POST", path: `/v1/records/split`, body };
    return this.#transport.json(route, options);
  }

  /**
   * Convert a record to JSON or to the notation.
   *
   * Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.
   * @overload
   * @param {api.Record | string | Blob} body
   * @param {api.ConvertRecordOptions & CallOptions & {format?: "json"}} [options]
   * @returns {Promise<api.Record>}
   */
  /**
   * Convert a record to JSON or to the notation.
   *
   * Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.
   * @overload
   * @param {api.Record | string | Blob} body
   * @param {api.ConvertRecordOptions & CallOptions & {format: "text"}} options
   * @returns {Promise<string>}
   */
  /**
   * @param {api.Record | string | Blob} body
   * @param {api.ConvertRecordOptions & CallOptions} [options]
   * @returns {Promise<api.Record | string>}
   */
  async convertRecord(body, options) {
    const route = { method: "POST", path: `/v1/records/convert`, body };
    return this.#transport[options?.format === "text" ? "text" : "json"](route, options);
  }

  /**
   * Draw a position of a record, or an animation of it.
   *
   * The captions hold the record's comments. Nothing is stored. A record in the text notation is sent as
   * `text/plain`.
   * @param {api.Record | string | Blob} body
   * @param {api.DrawRecordOptions & CallOptions} [options]
   * @returns {Promise<Blob>}
   */
  async drawRecord(body, options) {
    const route = { method: "POST", path: `/v1/records/picture`, body };
    return this.#transport.blob(route, options);
  }

  /**
   * Import a record.
   *
   * Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
   * fork the game for that. A record in the text notation is sent as `text/plain`.
   * @param {api.Record | string | Blob} body
   * @param {api.ImportRecordOptions & CallOptions} [options]
   * @returns {Promise<api.CreatedGame>}
   */
  async importRecord(body, options) {
    const route = { method: "POST", path: `/v1/records`, body };
    return this.#transport.json(route, options);
  }

  /**
   * Start a new game from a ply.
   *
   * A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew. A rated or
   * league game can be forked only once it has finished.
   * @param {string} gameId
   * @param {api.Fork & api.ForkGameOptions & CallOptions} [options]
   * @returns {Promise<api.CreatedGame>}
   */
  async forkGame(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/fork` };
    return this.#transport.json(route, options);
  }

  /**
   * Ask for a finished game's review.
   *
   * A worker reviews the game once, for all who ask. A review that has `failed` starts again.
   * @param {string} gameId
   * @param {api.RequestAnalysisOptions & CallOptions} [options]
   * @returns {Promise<api.Review>}
   */
  async requestAnalysis(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/analysis` };
    return this.#transport.json(route, options);
  }

  /**
   * Get a game's review, or wait for it.
   * @param {string} gameId
   * @param {api.GetAnalysisOptions & CallOptions} [options]
   * @returns {Promise<api.Review>}
   */
  async getAnalysis(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/analysis` };
    return this.#transport.json(route, options);
  }

  /**
   * Try another line in a finished game.
   *
   * It plays the actions from a ply, on the game's own deal, and stores nothing.
   * @param {string} gameId
   * @param {api.Exploration & api.ExploreOptions & CallOptions} [options]
   * @returns {Promise<api.Explored>}
   */
  async explore(gameId, options) {
    const route = { method: "POST", path: `/v1/games/${segment(gameId)}/explore` };
    return this.#transport.json(route, options);
  }

  /**
   * Get a hint for a seat that is to act.
   *
   * Needs the seat's token. The seat must play alone against built-in bots, or the game have `hints`. Rated and
   * tournament games have no hints. A seat on a clock gets its hint or 503 within half of the time that it has left.
   * @param {string} gameId
   * @param {api.GetHintOptions & CallOptions} [options]
   * @returns {Promise<api.Line[]>}
   */
  async getHint(gameId, options) {
    const route = { method: "GET", path: `/v1/games/${segment(gameId)}/hint` };
    return this.#transport.json(route, options);
  }

  /**
   * Create a player.
   *
   * A player has a name and tokens, and no password. Names are unique whatever their case or Unicode form.
   * @param {api.NewPlayer & api.CreatePlayerOptions & CallOptions} options
   * @returns {Promise<api.CreatedPlayer>}
   */
  async createPlayer(options) {
    const route = { method: "POST", path: `/v1/players` };
    return this.#transport.json(route, options);
  }

  /**
   * Get a player or a built-in bot.
   * @param {string} name
   * @param {api.GetPlayerOptions & CallOptions} [options]
   * @returns {Promise<api.PlayerProfile>}
   */
  async getPlayer(name, options) {
    const route = { method: "GET", path: `/v1/players/${segment(name)}` };
    return this.#transport.json(route, options);
  }

  /**
   * List a player's public games.
   * @param {string} name
   * @param {api.ListPlayerGamesOptions & CallOptions} [options]
   * @returns {Promise<api.GameList>}
   */
  async listPlayerGames(name, options) {
    const route = { method: "GET", path: `/v1/players/${segment(name)}/games` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listPlayerGames` lists, fetching each page when it is needed.
   * @param {string} name
   * @param {api.ListPlayerGamesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Game, void, void>}
   */
  async *iterPlayerGames(name, options) {
    const route = { method: "GET", path: `/v1/players/${segment(name)}/games` };
    yield* this.#transport.items(route, "games", options);
  }

  /**
   * Download a player's finished public games.
   *
   * One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
   * @param {string} name
   * @param {api.GetPlayerRecordsOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Record, void, void>}
   */
  async *getPlayerRecords(name, options) {
    const route = { method: "GET", path: `/v1/players/${segment(name)}/records` };
    yield* this.#transport.download(route, options);
  }

  /**
   * List players by rating.
   *
   * It holds the built-in bots, and every player who has finished a rated game.
   * @param {api.ListLeaderboardOptions & CallOptions} [options]
   * @returns {Promise<api.Leaderboard>}
   */
  async listLeaderboard(options) {
    const route = { method: "GET", path: `/v1/leaderboard` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listLeaderboard` lists, fetching each page when it is needed.
   * @param {api.ListLeaderboardOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.PlayerProfile, void, void>}
   */
  async *iterLeaderboard(options) {
    const route = { method: "GET", path: `/v1/leaderboard` };
    yield* this.#transport.items(route, "players", options);
  }

  /**
   * List the bots that are online.
   *
   * These are the built-in bots, and up to 100 players with `bot` set that are reading their feeds.
   * @param {CallOptions} [options]
   * @returns {Promise<api.BotList>}
   */
  async getOnlineBots(options) {
    const route = { method: "GET", path: `/v1/bots` };
    return this.#transport.json(route, options);
  }

  /**
   * Get the token's player.
   * @param {CallOptions} [options]
   * @returns {Promise<api.PlayerProfile>}
   */
  async getMe(options) {
    const route = { method: "GET", path: `/v1/me` };
    return this.#transport.json(route, options);
  }

  /**
   * Delete the token's player.
   *
   * Its tokens end. It leaves the games that wait, resigns those that run, and is unlinked from all. The games stay.
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async deleteMe(options) {
    const route = { method: "DELETE", path: `/v1/me` };
    await this.#transport.text(route, options);
  }

  /**
   * List the player's tokens.
   * @param {CallOptions} [options]
   * @returns {Promise<api.TokenList>}
   */
  async getMyTokens(options) {
    const route = { method: "GET", path: `/v1/me/tokens` };
    return this.#transport.json(route, options);
  }

  /**
   * Create a token for another device or program.
   *
   * It has no more rights and no longer a life than the token that creates it.
   * @param {api.NewToken & api.CreateTokenOptions & CallOptions} [options]
   * @returns {Promise<api.CreatedToken>}
   */
  async createToken(options) {
    const route = { method: "POST", path: `/v1/me/tokens` };
    return this.#transport.json(route, options);
  }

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
  async deleteToken(tokenId, options) {
    const route = { method: "DELETE", path: `/v1/me/tokens/${segment(tokenId)}` };
    await this.#transport.text(route, options);
  }

  /**
   * List the players whom the player has blocked.
   * @param {api.ListMyBlocksOptions & CallOptions} [options]
   * @returns {Promise<api.BlockList>}
   */
  async listMyBlocks(options) {
    const route = { method: "GET", path: `/v1/me/blocks` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listMyBlocks` lists, fetching each page when it is needed.
   * @param {api.ListMyBlocksOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Block, void, void>}
   */
  async *iterMyBlocks(options) {
    const route = { method: "GET", path: `/v1/me/blocks` };
    yield* this.#transport.items(route, "blocks", options);
  }

  /**
   * Block a player.
   *
   * It can no longer invite this player, offer it a rematch, join its tables or be matched with it by a seek. Its
   * open invitations are declined. Games that have started go on.
   * @param {string} name
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async blockPlayer(name, options) {
    const route = { method: "PUT", path: `/v1/me/blocks/${segment(name)}` };
    await this.#transport.text(route, options);
  }

  /**
   * Unblock a player.
   * @param {string} name
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async unblockPlayer(name, options) {
    const route = { method: "DELETE", path: `/v1/me/blocks/${segment(name)}` };
    await this.#transport.text(route, options);
  }

  /**
   * List the player's games.
   *
   * Private games are included, and so are invitations: waiting games in which the player's seat is `reserved`.
   * @param {api.ListMyGamesOptions & CallOptions} [options]
   * @returns {Promise<api.GameList>}
   */
  async listMyGames(options) {
    const route = { method: "GET", path: `/v1/me/games` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listMyGames` lists, fetching each page when it is needed.
   * @param {api.ListMyGamesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Game, void, void>}
   */
  async *iterMyGames(options) {
    const route = { method: "GET", path: `/v1/me/games` };
    yield* this.#transport.items(route, "games", options);
  }

  /**
   * Download all the player's finished games.
   *
   * One Record a line, or with `format=text` the notation, newest first. Each has the tags `date` and `game`.
   * @param {api.GetMyRecordsOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Record, void, void>}
   */
  async *getMyRecords(options) {
    const route = { method: "GET", path: `/v1/me/records` };
    yield* this.#transport.download(route, options);
  }

  /**
   * Get the player's feed, or wait for its next event.
   *
   * A player who reads the feed counts as online.
   * @param {api.GetMyEventsOptions & CallOptions} [options]
   * @returns {Promise<api.FeedPage>}
   */
  async getMyEvents(options) {
    const route = { method: "GET", path: `/v1/me/events` };
    return this.#transport.json(route, options);
  }

  /**
   * Stream the player's feed.
   *
   * It works like a game's stream, and each message has a FeedEvent as its `data`. A `reset` message ends it if the
   * events that the client needs are no longer kept: list the player's games, and resume from that message's id. The
   * response does not end, so "Try it out" cannot show it. Use `curl -N`, or `/v1/me/events`.
   * @param {api.StreamMyEventsOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.FeedEvent | api.ResetEvent, void, void>}
   */
  async *streamMyEvents(options) {
    const route = { method: "GET", path: `/v1/me/stream` };
    yield* this.#transport.messages(route, options);
  }

  /**
   * Seek a game.
   *
   * Needs a player's token. Seeks that suit each other become one started game, with the standard rules and the
   * seats drawn by lot. The seek ends soon after its player has gone offline, so wait for it or read the player's
   * feed.
   * @param {api.NewSeek & api.CreateSeekOptions & CallOptions} [options]
   * @returns {Promise<api.Seek>}
   */
  async createSeek(options) {
    const route = { method: "POST", path: `/v1/seeks` };
    return this.#transport.json(route, options);
  }

  /**
   * List the seeks that wait.
   * @param {api.ListSeeksOptions & CallOptions} [options]
   * @returns {Promise<api.SeekList>}
   */
  async listSeeks(options) {
    const route = { method: "GET", path: `/v1/seeks` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listSeeks` lists, fetching each page when it is needed.
   * @param {api.ListSeeksOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Seek, void, void>}
   */
  async *iterSeeks(options) {
    const route = { method: "GET", path: `/v1/seeks` };
    yield* this.#transport.items(route, "seeks", options);
  }

  /**
   * Get a seek, or wait until it stops waiting.
   *
   * With the token of the seek's player, this keeps the player online, and so keeps the seek open.
   * @param {string} seekId
   * @param {api.GetSeekOptions & CallOptions} [options]
   * @returns {Promise<api.Seek>}
   */
  async getSeek(seekId, options) {
    const route = { method: "GET", path: `/v1/seeks/${segment(seekId)}` };
    return this.#transport.json(route, options);
  }

  /**
   * Withdraw a seek.
   *
   * Needs the token of its player. If it has just been matched, the game stands.
   * @param {string} seekId
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async deleteSeek(seekId, options) {
    const route = { method: "DELETE", path: `/v1/seeks/${segment(seekId)}` };
    await this.#transport.text(route, options);
  }

  /**
   * Take up a seek.
   *
   * Needs a player's token. It makes a seek with the same settings for the caller. With two seats, both are matched
   * at once. With more, the new seek waits until the table is full.
   * @param {string} seekId
   * @param {api.AcceptSeekOptions & CallOptions} [options]
   * @returns {Promise<api.Seek>}
   */
  async acceptSeek(seekId, options) {
    const route = { method: "POST", path: `/v1/seeks/${segment(seekId)}/accept` };
    return this.#transport.json(route, options);
  }

  /**
   * Start a tournament.
   *
   * With outside bots, play starts when each has asked for its pending games once.
   * @param {api.NewTournament & api.CreateTournamentOptions & CallOptions} options
   * @returns {Promise<api.CreatedTournament>}
   */
  async createTournament(options) {
    const route = { method: "POST", path: `/v1/tournaments` };
    return this.#transport.json(route, options);
  }

  /**
   * Get a tournament's progress and standings.
   * @param {string} tournamentId
   * @param {CallOptions} [options]
   * @returns {Promise<api.Tournament>}
   */
  async getTournament(tournamentId, options) {
    const route = { method: "GET", path: `/v1/tournaments/${segment(tournamentId)}` };
    return this.#transport.json(route, options);
  }

  /**
   * Cancel a tournament.
   *
   * Needs the owner token. No more games start or count; the standings, and the games that counted, stay readable.
   * @param {string} tournamentId
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async cancelTournament(tournamentId, options) {
    const route = { method: "DELETE", path: `/v1/tournaments/${segment(tournamentId)}` };
    await this.#transport.text(route, options);
  }

  /**
   * List a tournament's games.
   * @param {string} tournamentId
   * @param {api.ListTournamentGamesOptions & CallOptions} [options]
   * @returns {Promise<api.GameList>}
   */
  async listTournamentGames(tournamentId, options) {
    const route = { method: "GET", path: `/v1/tournaments/${segment(tournamentId)}/games` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listTournamentGames` lists, fetching each page when it is needed.
   * @param {string} tournamentId
   * @param {api.ListTournamentGamesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Game, void, void>}
   */
  async *iterTournamentGames(tournamentId, options) {
    const route = { method: "GET", path: `/v1/tournaments/${segment(tournamentId)}/games` };
    yield* this.#transport.items(route, "games", options);
  }

  /**
   * Download a tournament's records.
   *
   * One Record a line, for each game counted so far.
   * @param {string} tournamentId
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<api.Record, void, void>}
   */
  async *getTournamentRecords(tournamentId, options) {
    const route = { method: "GET", path: `/v1/tournaments/${segment(tournamentId)}/records` };
    yield* this.#transport.download(route, options);
  }

  /**
   * List the games that await an outside bot.
   *
   * Needs the entrant's token, which is also its seat token in each of those games.
   * @param {string} tournamentId
   * @param {api.GetPendingGamesOptions & CallOptions} [options]
   * @returns {Promise<api.Pending>}
   */
  async getPendingGames(tournamentId, options) {
    const route = { method: "GET", path: `/v1/tournaments/${segment(tournamentId)}/pending` };
    return this.#transport.json(route, options);
  }

  /**
   * Create a league.
   *
   * It pairs its entries for as long as their players are online, until it is cancelled.
   * @param {api.NewLeague & api.CreateLeagueOptions & CallOptions} options
   * @returns {Promise<api.CreatedLeague>}
   */
  async createLeague(options) {
    const route = { method: "POST", path: `/v1/leagues` };
    return this.#transport.json(route, options);
  }

  /**
   * List the public leagues that are running.
   * @param {api.ListLeaguesOptions & CallOptions} [options]
   * @returns {Promise<api.LeagueList>}
   */
  async listLeagues(options) {
    const route = { method: "GET", path: `/v1/leagues` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listLeagues` lists, fetching each page when it is needed.
   * @param {api.ListLeaguesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.LeagueSummary, void, void>}
   */
  async *iterLeagues(options) {
    const route = { method: "GET", path: `/v1/leagues` };
    yield* this.#transport.items(route, "leagues", options);
  }

  /**
   * Get a league and its standings.
   *
   * A private league needs one of its tokens or that of a player who has entered, here and on every other route.
   * @param {string} leagueId
   * @param {CallOptions} [options]
   * @returns {Promise<api.League>}
   */
  async getLeague(leagueId, options) {
    const route = { method: "GET", path: `/v1/leagues/${segment(leagueId)}` };
    return this.#transport.json(route, options);
  }

  /**
   * Cancel a league.
   *
   * Needs the owner token, or the token of the player who created it. No more games start or count. The standings,
   * and the games that counted, stay readable.
   * @param {string} leagueId
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async cancelLeague(leagueId, options) {
    const route = { method: "DELETE", path: `/v1/leagues/${segment(leagueId)}` };
    await this.#transport.text(route, options);
  }

  /**
   * Get new tokens of a league that you created.
   *
   * Needs a token of the player who created the league. Calling again gives the same ones.
   * @param {string} leagueId
   * @param {api.GetLeagueTokensOptions & CallOptions} [options]
   * @returns {Promise<api.CreatedLeague>}
   */
  async getLeagueTokens(leagueId, options) {
    const route = { method: "POST", path: `/v1/leagues/${segment(leagueId)}/tokens` };
    return this.#transport.json(route, options);
  }

  /**
   * Enter a league.
   *
   * Needs a player's token. The entry is paired while the player is online, and its games arrive on the player's
   * feed. A version that has entered before takes up its row again.
   * @param {string} leagueId
   * @param {api.NewLeagueEntry & api.EnterLeagueOptions & CallOptions} [options]
   * @returns {Promise<api.LeagueEntry>}
   */
  async enterLeague(leagueId, options) {
    const route = { method: "POST", path: `/v1/leagues/${segment(leagueId)}/entries` };
    return this.#transport.json(route, options);
  }

  /**
   * Retire an entry.
   *
   * Needs that player's token, or the owner's. The entry keeps its row, and its games under way still count.
   * @param {string} leagueId
   * @param {string} name
   * @param {CallOptions} [options]
   * @returns {Promise<void>}
   */
  async leaveLeague(leagueId, name, options) {
    const route = { method: "DELETE", path: `/v1/leagues/${segment(leagueId)}/entries/${segment(name)}` };
    await this.#transport.text(route, options);
  }

  /**
   * Get the history of each entry's rating.
   * @param {string} leagueId
   * @param {CallOptions} [options]
   * @returns {Promise<api.LeagueHistory>}
   */
  async getLeagueHistory(leagueId, options) {
    const route = { method: "GET", path: `/v1/leagues/${segment(leagueId)}/history` };
    return this.#transport.json(route, options);
  }

  /**
   * List a league's games.
   *
   * Those under way come first, and then those that have counted.
   * @param {string} leagueId
   * @param {api.ListLeagueGamesOptions & CallOptions} [options]
   * @returns {Promise<api.GameList>}
   */
  async listLeagueGames(leagueId, options) {
    const route = { method: "GET", path: `/v1/leagues/${segment(leagueId)}/games` };
    return this.#transport.json(route, options);
  }

  /**
   * Everything that `listLeagueGames` lists, fetching each page when it is needed.
   * @param {string} leagueId
   * @param {api.ListLeagueGamesOptions & CallOptions} [options]
   * @returns {AsyncGenerator<api.Game, void, void>}
   */
  async *iterLeagueGames(leagueId, options) {
    const route = { method: "GET", path: `/v1/leagues/${segment(leagueId)}/games` };
    yield* this.#transport.items(route, "games", options);
  }

  /**
   * Download a league's records.
   *
   * One Record a line, for each game counted so far.
   * @param {string} leagueId
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<api.Record, void, void>}
   */
  async *getLeagueRecords(leagueId, options) {
    const route = { method: "GET", path: `/v1/leagues/${segment(leagueId)}/records` };
    yield* this.#transport.download(route, options);
  }

  /**
   * Get the cards, shapes, options, bots and limits.
   *
   * It changes only with the server's release and settings, so fetch it once.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Catalog>}
   */
  async getCatalog(options) {
    const route = { method: "GET", path: `/v1/catalog` };
    return this.#transport.json(route, options);
  }

  /**
   * Check that the process is alive.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Health>}
   */
  async getHealth(options) {
    const route = { method: "GET", path: `/healthz` };
    return this.#transport.json(route, options);
  }

  /**
   * Check that Redis answers.
   * @param {CallOptions} [options]
   * @returns {Promise<api.Health>}
   */
  async getReadiness(options) {
    const route = { method: "GET", path: `/readyz` };
    return this.#transport.json(route, options);
  }

  /**
   * Get Prometheus metrics.
   *
   * Totals of every process that shares the Redis, so scrape one address.
   * @param {CallOptions} [options]
   * @returns {Promise<string>}
   */
  async getMetrics(options) {
    const route = { method: "GET", path: `/metrics` };
    return this.#transport.text(route, options);
  }
}

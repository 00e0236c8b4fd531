/** A game that waits for players: inviting and joining. */

import { catalog } from "../api/catalog.js";
import { api, background } from "../api/client.js";
import { withStoredKey } from "../api/idempotency.js";
import { isInvitation } from "../api/inbox.js";
import { clockText, firstTurnText } from "../game/clock-text.js";
import { expiryText } from "../game/timers.js";
import { freeSeatOf } from "../home/game-list.js";
import { decline } from "../players/invitations.js";
import { askToSignUp } from "../players/sign-up.js";
import { h } from "../ui/dom.js";
import { namesOf, plural } from "../ui/format.js";
import { copyField, linkTo } from "../ui/links.js";
import { pendingRequests, savedGames, savedName, savedPlayer, saveName, saveSeat } from "../ui/storage.js";
import { exclusively, input, playerName } from "../ui/widgets.js";

/** @import { SavedSession } from "./saved-session.js" */

/** @param {Game} game */
const joinId = ({ id }) => `join.${id}`;

/** @param {SavedSession} session */
export function lobbyBanner(session) {
  const { game, mySeats, events, ownerToken } = session;
  if (pendingRequests.get(joinId(game))) return h("p.banner", { role: "status" }, "Taking your seat…");
  if (game.status !== "waiting") return null;
  if (isInvitation(game)) return invitationBanner(session);
  const invite = session.lobby.inviteToken;
  const open = game.players.filter((player) => player.open);
  const seats = open.map(({ seat }) => seat);
  const whom = open.every(({ player }) => player) ? namesOf(game, seats) : plural(open.length, "player");
  const free = freeSeatOf(game);
  const mayJoin = free && (invite || game.visibility === "public");
  const how = !free
    ? !(mySeats.length && open.every(({ player }) => player)) && " Every seat is kept for someone who has been asked."
    : !mayJoin && !ownerToken && " Joining needs an invitation.";
  const declined = events.at(-1)?.type === "declined" && "The invitation was declined. ";
  const fill = () => join(session, { name: guestName(game, "") });
  return h(
    "div.banner",
    {},
    h(
      "p",
      {},
      h("strong", {}, declined, `Waiting for ${whom}.`),
      absenceText(session),
      expiryText(game),
      how,
      " ",
      termsText(game),
    ),
    mayJoin && [
      !mySeats.length && joinControls(session, invite),
      (mySeats.length > 0 || ownerToken) && copyField("Invitation link", linkTo("game", game.id, { invite })),
      mySeats.length > 0 && !game.rated && h("button.quiet", { onclick: fill }, "Fill a seat at this screen"),
    ],
  );
}

/** Who may keep the others waiting, or miss the start. @param {SavedSession} session */
function absenceText({ game, lobby }) {
  const notes = lobby.others
    .filter(({ name, online, playing }) => (!online || playing) && game.players.some(({ player }) => player === name))
    .map(({ name, online }) => [" ", playerName(name), online ? " is playing another game." : " is offline."]);
  return h("span", { role: "status" }, notes);
}

/** @param {Game} game @param {string} typed */
const guestName = (game, typed) => typed.trim() || `Player ${(freeSeatOf(game)?.seat ?? 0) + 1}`;

/** @param {SavedSession} session @param {string | undefined} invite */
function joinControls(session, invite) {
  const { game } = session;
  const player = savedPlayer();
  if (player) {
    const onclick = () => join(session, { invite_token: invite });
    return h("button.primary", { onclick }, h("span", {}, "Join as ", playerName(player.name)));
  }
  if (game.rated) return h("button.primary", { onclick: askToSignUp }, "Become a player to join");
  const nameBox = input(savedName(), saveName, {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: catalog.limits.name_length,
  });
  const onsubmit = () => join(session, { name: guestName(game, savedName()) });
  return h("form", { onsubmit }, nameBox, h("button.primary", {}, "Join the game"));
}

/** @param {SavedSession} session */
function invitationBanner(session) {
  const refuse = async () => {
    await decline(session.id);
    location.hash = "#/";
  };
  return h(
    "div.banner",
    {},
    h(
      "p",
      {},
      h("strong", {}, "You are invited to this game."),
      absenceText(session),
      expiryText(session.game),
      " ",
      termsText(session.game),
    ),
    h("button.primary", { onclick: () => join(session, {}) }, "Accept"),
    h("button", { onclick: () => exclusively(refuse) }, "Decline"),
  );
}

/** @param {Game} game */
const termsText = (game) => [game.rated && "The game is rated. ", timeText(game)];

/** @param {Game} game */
function timeText(game) {
  if (!clockText(game)) return "There is no clock.";
  const start = game.clock
    ? `. Before it starts, everyone has ${firstTurnText(game)} for a first turn`
    : " and starts when the last seat is taken";
  return `The clock gives ${clockText(game)}${start}. Running out of time counts as resigning.`;
}

/** A guest sends a name, and the signed-in player none. @param {SavedSession} session @param {Join} body */
function join(session, body, client = api) {
  const { game } = session;
  const token = body.name ? savedGames.get(game.id)?.invite : savedPlayer()?.token;
  return session.submit(() =>
    withStoredKey(joinId(game), body, async (idempotencyKey) => {
      const joined = await client.joinGame(game.id, { ...body, token, idempotencyKey });
      if (body.name) saveSeat(game.id, "seats", joined.seat, joined.token);
      else savedGames.save(game.id, { ofPlayer: true, isUnseated: false });
      return joined;
    }),
  );
}

/** Repeats a join whose response never came, since it may have taken the seat. @param {SavedSession} session */
export function resumeJoin(session) {
  const pending = pendingRequests.get(joinId(session.game));
  return pending && join(session, /** @type {Join} */ (pending.body), background);
}

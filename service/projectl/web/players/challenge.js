/** Challenging a player or a bot to a game of two. */

import { catalog } from "../api/catalog.js";
import {
  clockText,
  DEFAULT_CLOCK,
  offerSeconds,
  shortClockText,
  SLOWEST_TURN,
  USUAL_CLOCKS,
} from "../game/clock-text.js";
import { VISIBILITY_LABELS } from "../game/rules.js";
import { createGame } from "../home/game-creation.js";
import { ownSeat, seatChoices } from "../home/seat-form.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { savedPlayer } from "../ui/storage.js";
import { checkbox, field, select } from "../ui/widgets.js";
import { isQuick } from "./awaited-games.js";
import { askToSignUp } from "./sign-up.js";

/** @type {Map<string, TimeControl>} */
const CLOCKS = new Map();
for (const [name, clock] of Object.entries(USUAL_CLOCKS)) CLOCKS.set(name, { clock });
for (const turn_seconds of [30, 60, 120, 300, 86_400, 259_200]) CLOCKS.set(String(turn_seconds), { turn_seconds });

/** @param {PlayerProfile} rival @param {string} [classes] */
export function challengeButton(rival, classes) {
  if (rival.id === savedPlayer()?.id) return null;
  if (rival.banned) return h("span.chip.bad", {}, "Banned");
  if (rival.built_in && catalog.bots.some(({ name, available }) => name === rival.name && !available)) {
    return h("small", {}, "Not installed");
  }
  const props = { class: classes, "aria-label": `Challenge ${rival.name}`, onclick: () => challenge(rival) };
  return h("button", props, "Challenge");
}

/** A guest can play a built-in bot, but only a player can invite another. @param {PlayerProfile} rival */
async function challenge(rival) {
  if (!savedPlayer() && !rival.built_in && !(await askToSignUp())) return;
  const isPlayer = Boolean(savedPlayer());
  /** @type {Required<Pick<NewGame, "rated" | "visibility">>} */
  const settings = { rated: isPlayer, visibility: isPlayer ? "public" : "unlisted" };
  let chosen = DEFAULT_CLOCK;
  const control = () => CLOCKS.get(chosen) ?? {};
  /** @returns {[string, string][]} */
  const clocks = () => [
    ...[...CLOCKS].map(([name, each]) => /** @type {[string, string]} */ ([name, shortClockText(each)])),
    ["", settings.rated ? `No clock: ${SLOWEST_TURN} a turn` : "No clock"],
  ];
  const agreed = await openDialog(`Challenge ${rival.name}`, (answer) =>
    h(
      "form.stack",
      { onsubmit: () => answer(true) },
      h("p.muted", {}, "The standard rules, with the first seat drawn by lot. ", whenItStarts(rival, control())),
      isPlayer && ratedField(settings.rated, (value) => (settings.rated = value)),
      h(
        "div.fields",
        {},
        field(
          "Clock",
          select(clocks(), chosen, (value) => (chosen = value)),
          control().clock ? `${clockText(control())}.` : undefined,
        ),
        field(
          "Who can watch",
          select(VISIBILITY_LABELS, settings.visibility, (value) => (settings.visibility = value)),
        ),
      ),
      h("div.buttons", {}, h("button.primary", {}, rival.built_in ? "Start the game" : "Send the challenge")),
    ),
  );
  if (!agreed) return;
  const seats = seatChoices([ownSeat(), { kind: rival.built_in ? rival.name : "player", name: rival.name }]);
  const expires_in = rival.built_in ? undefined : offerSeconds(control());
  await createGame({ seats, ...settings, ...control(), shuffle_seats: true, challenge: true, expires_in });
}

/** @param {PlayerProfile} rival @param {TimeControl} control */
function whenItStarts({ built_in, online }, control) {
  if (built_in) return "";
  const time = duration(offerSeconds(control));
  if (online) return `The game starts if they accept within ${time}.`;
  const advice = isQuick(control) ? " With a day or more for a turn, it waits longer." : "";
  return `They are offline, and see the challenge if they come back within ${time}.${advice}`;
}

/** @param {boolean} rated @param {(rated: boolean) => void} change */
export const ratedField = (rated, change) =>
  checkbox("Rated", rated, change, "It counts for the ratings, and has the standard rules, no undo and no hints.");

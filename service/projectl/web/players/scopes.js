/** What a token may do, in a player's words. */

/** @type {Record<Token["scopes"][number], {short: string, long: string}>} */
const SCOPES = {
  read: { short: "See your games", long: "See your games, even the private ones, and your invitations." },
  play: { short: "Play as you", long: "Play as you: start, join, play and resign games, even rated ones." },
  account: {
    short: "Manage your account",
    long: "Manage your account: make and revoke keys, including yours, block players, and delete your player.",
  },
};

/** Their texts, in a fixed order. `play` includes `read`. @param {(scope: string) => boolean} has */
export const scopeTexts = (has) =>
  Object.entries(SCOPES)
    .filter(([scope]) => has(scope) || (scope === "read" && has("play")))
    .map(([scope, texts]) => ({ scope, ...texts }));

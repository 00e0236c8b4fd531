/** @param {number} count @param {string} one @param {string} many */
export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** `first_edition` as "First edition". @param {string} name */
export const humanize = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");

/** @param {Player} player */
export const nameOf = (player) => player.name ?? "Open seat";

/** @param {Game} game @param {number[]} seats */
export const namesOf = (game, seats) => seats.map((seat) => nameOf(game.players[seat])).join(" and ");

/** @param {Game} game */
export function gameTitle({ players, mode }) {
  return mode === "solo" ? `${nameOf(players[0])}, solo` : players.map(nameOf).join(players.length > 2 ? ", " : " vs ");
}

/** `90` as "1 minute 30 seconds". @param {number} seconds */
export function duration(seconds) {
  const units = {
    day: seconds / 86_400,
    hour: (seconds / 3600) % 24,
    minute: (seconds / 60) % 60,
    second: seconds % 60,
  };
  return Object.entries(units)
    .flatMap(([unit, count]) => (count >= 1 ? plural(Math.floor(count), unit) : []))
    .join(" ");
}

/** @param {number} time */
export const dateTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A score, with a proper minus sign. @param {number} score */
export const scoreText = (score) => String(score).replace("-", "−");

/** @param {number} count @param {string} one @param {string} many */
export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** `first_edition` as "First edition". @param {string} name */
export const humanize = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");

/** Expected points, with a sign and one decimal. @param {number} points */
export const signedPoints = (points) =>
  `${points <= -0.05 ? "−" : points >= 0.05 ? "+" : ""}${Math.abs(points).toFixed(1)}`;

/** Halves round towards 50, so that two rivals' chances add up to 100. @param {number} chance */
export function percent(chance) {
  const perMille = Math.round(chance * 1000);
  return perMille > 500 ? Math.ceil(perMille / 10 - 0.5) : Math.round(perMille / 10);
}

/** @param {string | null} name */
const folded = (name) => name?.normalize("NFKC").toLowerCase().trim();

/** A guest who has the name of a player in the same game is called a guest. @param {Game} game @param {number} seat */
export function nameOf({ players }, seat) {
  const { name, player, reserved } = players[seat];
  const isNamesake = name && !player && players.some((other) => folded(other.player) === folded(name));
  return isNamesake ? `${name} (guest)` : (name ?? player ?? (reserved ? "Invited guest" : "Open seat"));
}

/** @param {Game} game @param {number[]} seats */
export const namesOf = (game, seats) => seats.map((seat) => nameOf(game, seat)).join(" and ");

/** @template T @param {Game} game @param {(game: Game, seat: number) => T} name */
export function titleParts(game, name) {
  if (game.mode === "solo") return [name(game, 0), ", solo"];
  const between = game.players.length > 2 ? ", " : " vs ";
  return game.players.flatMap(({ seat }) => [seat ? between : "", name(game, seat)]);
}

/** @param {Game} game */
export const gameTitle = (game) => titleParts(game, nameOf).join("");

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

import { linkTo } from "../ui/links.js";
import { savedGames, saveSeat } from "../ui/storage.js";

/** Moves a link's tokens into storage and out of the address bar. @param {string} screen @param {Route} route */
export function storeLinkTokens(screen, { id, query }) {
  const [invite, watch, token] = ["invite", "watch", "token"].map((name) => query.get(name)?.match(/^[\w-]+/)?.[0]);
  const seat = Number(query.get("seat"));
  if (invite && !savedGames.get(id)?.owner) savedGames.save(id, { invite });
  if (watch) savedGames.save(id, { watch });
  if (token) saveSeat(id, "linked", seat, token);
  history.replaceState(null, "", linkTo(screen, id, { ply: query.get("ply") ?? undefined }));
}

import { linkTo } from "../ui/links.js";

// Browsers refuse a page that rewrites its address more than ten times a second. Autoplay is slower than that.
const PAUSE_MS = 110;

/** Makes the function that keeps the address bar at the move on screen. @param {AbortSignal} signal */
export function addressKeeper(signal) {
  let [written, wanted, isPausing] = [location.hash, location.hash, false];
  const write = () => {
    // After a click on a link the address changes at once, and the signal aborts only later.
    const hasLeft = signal.aborted || location.hash !== written;
    if (hasLeft || isPausing || wanted === written) return;
    history.replaceState(null, "", wanted);
    [written, isPausing] = [wanted, true];
    setTimeout(() => {
      isPausing = false;
      write();
    }, PAUSE_MS);
  };
  return (/** @type {Game} */ { id, ply }) => {
    wanted = linkTo("replay", id, { ply });
    write();
  };
}

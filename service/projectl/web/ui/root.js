import { mountDialog } from "./dialog.js";
import { guardPresses } from "./input.js";
import { mountNotices } from "./notices.js";

/**
 * Readies the document or a shadow root, which must hold a `#dialog` and `#notices`.
 * @param {Root} root @param {AbortSignal} [signal] Removes its listeners.
 */
export function setUpRoot(root, signal) {
  guardPresses(root, signal);
  mountDialog(root);
  mountNotices(root, signal);
}

/** Saving many games as one file of records. */

import { icon } from "../art/icons.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";

const TIMEOUT_SECONDS = 600;

/** For games that anyone may read. @param {string} href @param {string} [file] */
export const recordsLink = (href, file = "") =>
  h("a.button", { href, download: file }, icon("download"), "All records");

/**
 * Makes the function that draws the button, for games that need a token, which a link cannot carry.
 * @param {string} file @param {(options: {timeoutSeconds: number}) => AsyncIterable<unknown>} fetchRecords
 */
export function recordsButton(file, fetchRecords) {
  let busy = false;
  const save = async () => {
    const lines = [];
    for await (const record of fetchRecords({ timeoutSeconds: TIMEOUT_SECONDS }))
      lines.push(`${JSON.stringify(record)}\n`);
    saveFile(file, new Blob(lines, { type: "application/x-ndjson" }));
  };
  const onclick = () => {
    busy = true;
    return save().finally(() => (busy = false));
  };
  return () => h("button", { onclick, "aria-disabled": busy }, icon("download"), busy ? "Preparing…" : "All records");
}

/**
 * Which controls each draw has brought, changed, moved or taken away, so that a press can be checked against what the
 * person saw. A control is known by its label, or by its `data-meaning` if the label holds details that do not change
 * what it does. All the controls inside a `data-subject` change with that.
 */

export const CONTROLS = "button, a[href], summary, label, input, select, [data-puzzle], dialog:not(:empty)";
// Far more than are drawn while one press lasts.
const CHANGES_KEPT = 30;
// These lie over the page, so what goes on behind them does not change what a press meets.
const LAYERS = "dialog, .action-bar";
// With its backdrop.
const DIALOG_BOX = new DOMRect(0, 0, 1e6, 1e6);

/** @typedef {{meaning: string, box: DOMRect, isOnTop: boolean}} Look */
/** @typedef {{time: number, fresh: Set<Element>, movedFrom: Map<Element, DOMRect>, vacated: Look[]}} Change */

/** @type {WeakMap<Root, Change[]>} */
const changes = new WeakMap();

/** @param {Root} root @param {() => void} draw */
export function noteChanges(root, draw) {
  const before = survey(root);
  draw();
  const after = survey(root);
  /** @type {Change} */
  const change = { time: performance.now(), fresh: new Set(), movedFrom: new Map(), vacated: [] };
  for (const [control, { meaning, box }] of after) {
    const old = before.get(control);
    if (old?.meaning !== meaning) change.fresh.add(control);
    else if (!isSameBox(old.box, box)) change.movedFrom.set(control, old.box);
  }
  for (const [control, look] of before) if (!after.has(control)) change.vacated.push(look);
  if (change.fresh.size || change.movedFrom.size || change.vacated.length) {
    changes.set(root, [...(changes.get(root) ?? []), change].slice(-CHANGES_KEPT));
  }
}

/**
 * Whether a press at that time would have met something else.
 * @param {number} time @param {Element} control @param {{x: number, y: number}} [point] A key has none.
 */
export function hasChangedSince(time, control, point) {
  /** @param {Change} change */
  const matters = ({ fresh, movedFrom, vacated }) => {
    if (fresh.has(control)) return true;
    if (!point) return false;
    const old = movedFrom.get(control);
    return (
      (old && !holds(old, point)) ||
      vacated.some(({ box, isOnTop }) => (isOnTop || !control.closest(LAYERS)) && holds(box, point))
    );
  };
  const recent = changes.get(/** @type {Root} */ (control.getRootNode())) ?? [];
  return recent.some((change) => change.time > time && matters(change));
}

/** @param {Root} root @returns {Map<Element, Look>} */
const survey = (root) => new Map([...root.querySelectorAll(CONTROLS)].map((control) => [control, lookOf(control)]));

/** @param {Element} control @returns {Look} */
function lookOf(control) {
  if (control instanceof HTMLDialogElement) return { meaning: "", box: DIALOG_BOX, isOnTop: true };
  const subject = control.closest("[data-subject]")?.getAttribute("data-subject");
  const name = ["data-meaning", "href", "aria-label"].map((each) => control.getAttribute(each)).find(Boolean);
  const [box, isOnTop] = [control.getBoundingClientRect(), control.closest(LAYERS) !== null];
  return { meaning: `${subject} ${name ?? control.textContent}`, box, isOnTop };
}

/** @param {DOMRect} a @param {DOMRect} b */
const isSameBox = (a, b) => a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** @param {DOMRect} box @param {{x: number, y: number}} point */
const holds = ({ left, right, top, bottom }, { x, y }) => x >= left && x <= right && y >= top && y <= bottom;

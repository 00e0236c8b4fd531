/**
 * One press is one action. The second half of a double click or double tap, and a held Enter, never reach a handler,
 * because they would act again or land on whatever the first half brought there. A control that is meant to be
 * pressed in quick succession says so with `data-repeatable`.
 */

import { run } from "./render.js";

const DOUBLE_PRESS_MS = 400;
const MOUSE_RADIUS = 8;
const FINGER_RADIUS = 32;
const TYPING = "input:not([type=range], [type=checkbox]), select, textarea";
const REPEATABLE = "[data-repeatable], input, select, textarea, label, summary";

/** @typedef {{time: number, x: number, y: number, control: Element | null}} Press A key has no position. */

/** @type {Press | undefined} */
let previous;
let ignoring = false;
let mayRepeat = false;
let pointerType = "mouse";

/** Whether the latest press came from a finger or a pen. Not every browser says so in a click event. */
export const isTouch = () => pointerType !== "mouse";

/** For a press that has become a drag. */
export const ignoreClick = () => void (ignoring = true);

/**
 * Gives a screen the keys that are not meant for a field, a dialog or the browser. Only arrow keys repeat.
 * @param {{root: Root, signal: AbortSignal}} screen @param {(event: KeyboardEvent) => unknown} handler
 */
export function onShortcut({ root, signal }, handler) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (closest(event, `${TYPING}, dialog`) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.repeat || event.key.startsWith("Arrow")) run(() => handler(event), root);
  };
  root.addEventListener("keydown", /** @type {EventListener} */ (listener), { signal });
}

/** @param {Event} event @param {string} selector */
const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
const isNearPrevious = ({ clientX, clientY }) =>
  previous !== undefined &&
  Math.hypot(clientX - previous.x, clientY - previous.y) <= (isTouch() ? FINGER_RADIUS : MOUSE_RADIUS);

/** @param {Event} event */
const isSoon = ({ timeStamp }) => previous !== undefined && timeStamp - previous.time < DOUBLE_PRESS_MS;

/** @param {PointerEvent} event */
function onPointerDown(event) {
  pointerType = event.pointerType;
  const control = closest(event, REPEATABLE);
  mayRepeat = control !== null && control === previous?.control;
  ignoring = isSoon(event) && isNearPrevious(event) && !mayRepeat;
  const press = { time: event.timeStamp, x: event.clientX, y: event.clientY, control };
  previous = event.button === 0 ? press : undefined;
}

/** A mouse counts its own clicks, at the speed that its user has set. @param {MouseEvent} event */
function onClick(event) {
  if (event.detail > 0 && (ignoring || (event.detail > 1 && !isTouch() && !mayRepeat))) drop(event);
  ignoring = false;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const isControl = closest(event, "button, a, [data-puzzle]") !== null;
  const isPress = event.key === "Enter" ? !closest(event, "textarea") : event.key === " " && isControl;
  if (!isPress) return void (previous = undefined);
  const control = closest(event, "button[data-repeatable]");
  const isDouble = event.repeat || (isSoon(event) && Number.isNaN(previous?.x));
  if (isDouble && !(control && control === previous?.control)) drop(event);
  previous = { time: event.timeStamp, x: NaN, y: NaN, control };
}

/** @param {Root} root @param {AbortSignal} [signal] */
export function guardPresses(root, signal) {
  /** @param {string} type @param {(event: any) => unknown} listener */
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });
  listen("pointerdown", onPointerDown);
  listen("pointerup", (event) => previous && (previous.time = event.timeStamp));
  listen("pointercancel", () => (previous = undefined));
  listen("pointermove", (event) => isTouch() || isNearPrevious(event) || forgetPointer());
  listen("click", onClick);
  listen("keydown", onKeyDown);
  // A browser cannot point to a wrong field that is folded away, and would refuse the form in silence.
  listen("invalid", (event) => closest(event, "details")?.setAttribute("open", ""));
}

/** A mouse that has moved away is not in the middle of a double click. */
function forgetPointer() {
  if (!Number.isNaN(previous?.x)) previous = undefined;
}

/**
 * A press does what the person saw, and does it once. Two kinds of press never reach a handler: one on a control that
 * has just appeared, changed or moved there, and the second half of a double press. A control that is meant to be
 * pressed in quick succession says so with `data-repeatable`.
 */

import { CONTROLS, hasChangedSince } from "./changes.js";
import { run } from "./render.js";

// The time that it takes to notice a change, and to stop a finger that is on its way.
const REACTION_MS = 500;
const DOUBLE_PRESS_MS = 400;
// The keys that someone who plays by mouse uses too.
const MOUSE_COMPANIONS = /^(r|f|shift|control|alt|meta|capslock)$/i;
const TYPING = "input:not([type=range], [type=checkbox]), select, textarea";
const REPEATABLE = "[data-repeatable], input, select, label, summary";

/** @typedef {{time: number, control: Element | null, isKey: boolean}} Press */

/** @type {Press | undefined} */
let previous;
/** @type {{time: number, isRepeat: boolean, isIgnored: boolean} | undefined} The press that a click will end. */
let down;
let lastOtherKeyTime = 0;
let pointerType = "mouse";
let isKeyLatest = false;

/** Whether the latest press came from a finger or a pen. Not every browser says so in a click event. */
export const isTouch = () => pointerType !== "mouse";

/** Whether a key has been pressed since the pointer was last used. */
export const isKeyboard = () => isKeyLatest;

/** Whether it has appeared, changed or moved there too lately. @param {Element} control @param {number} time Of the press. @param {MouseEvent} point */
export const isUnseenAt = (control, time, point) => hasChangedSince(time - REACTION_MS, control, point);

/** For a press that has become a drag. */
export const ignoreClick = () => void (down && (down.isIgnored = true));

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

/** @param {Event} event */
const isSoon = ({ timeStamp }) => previous !== undefined && timeStamp - previous.time < DOUBLE_PRESS_MS;

/** @param {PointerEvent} event */
function onPointerDown(event) {
  [pointerType, isKeyLatest] = [event.pointerType, false];
  const control = closest(event, CONTROLS);
  const isAgain = control !== null && control === previous?.control && !previous.isKey;
  const isRepeat = isAgain && control.matches(REPEATABLE);
  down = { time: event.timeStamp, isRepeat, isIgnored: isAgain && !isRepeat && isSoon(event) };
  previous = event.button === 0 ? { time: event.timeStamp, control, isKey: false } : undefined;
}

/** A mouse that has left a control is not in the middle of a double click. @param {PointerEvent} event */
function onPointerMove(event) {
  const hasLeft = event.pointerType === "mouse" && closest(event, CONTROLS) !== previous?.control;
  if (hasLeft && !previous?.isKey) previous = undefined;
}

/** A click without a `detail` comes from a key, which has been checked, or from assistive software. @param {MouseEvent} event */
function onClick(event) {
  const [press, control] = [down, closest(event, CONTROLS)];
  down = undefined;
  if (!press || !event.detail) return;
  // A mouse counts its own clicks, at the speed that its user has set.
  const isDouble = event.detail > 1 && !isTouch() && !press.isRepeat;
  const isUnseen = control && isUnseenAt(control, press.time, event);
  if (press.isIgnored || isDouble || isUnseen) drop(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (!MOUSE_COMPANIONS.test(event.key)) isKeyLatest = true;
  const control = closest(event, "button, a, [data-puzzle]");
  const isPress = event.key === "Enter" ? !closest(event, "textarea") : event.key === " " && control;
  if (!isPress) return void ([previous, lastOtherKeyTime] = [undefined, performance.now()]);
  const isRepeat = control === previous?.control && control?.matches("button[data-repeatable]");
  const isDouble = !isRepeat && (event.repeat || (isSoon(event) && previous?.isKey));
  // Who has tabbed or aimed since a change has seen it.
  const isUnseen = control && hasChangedSince(Math.max(event.timeStamp - REACTION_MS, lastOtherKeyTime), control);
  if (isDouble || isUnseen) drop(event);
  previous = { time: event.timeStamp, control, isKey: true };
}

/** @param {Root} root @param {AbortSignal} [signal] */
export function guardPresses(root, signal) {
  /** @param {string} type @param {(event: any) => unknown} listener */
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });
  listen("pointerdown", onPointerDown);
  listen("pointerup", (event) => previous && (previous.time = event.timeStamp));
  listen("pointercancel", () => (previous = undefined));
  listen("pointermove", onPointerMove);
  listen("click", onClick);
  listen("keydown", onKeyDown);
  // A browser cannot point to a wrong field that is folded away, and would refuse the form in silence.
  listen("invalid", (event) => closest(event, "details")?.setAttribute("open", ""));
}

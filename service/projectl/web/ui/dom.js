/**
 * Screens describe their elements with `h`, and `patch` makes the document match. Elements are kept between draws,
 * so focus and animations last. A string only ever becomes a text node or an attribute's value, never markup.
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, like `button.primary`.
 * @param {Props} props Attributes, `on…` handlers, more classes in `class`, and a `key` that identifies it in a list.
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: Object.assign({}, props, { class: names || undefined }), children };
}

/** @typedef {(handler: () => unknown) => void} Runner Runs each event's handler. */

/** @param {Element | ShadowRoot} parent @param {Child[]} children @param {Runner} run */
export function patch(parent, children, run) {
  const wanted = keyed(children, "", new Map());
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(node, child, run);
    else if (node.data !== child) node.data = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  }
}

/** @param {Child[]} children @param {string} prefix @param {Map<string, VNode | string>} found */
function keyed(children, prefix, found) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) keyed(child, `${prefix}${index}.`, found);
    else if (typeof child === "object" && child) found.set(`${prefix}${child.props.key ?? index}<${child.tag}`, child);
    else if (child || child === 0) found.set(prefix + index, String(child));
  });
  return found;
}

/** @param {Element | ShadowRoot} parent @param {VNode | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const inSvg = child.tag === "svg" || parent instanceof SVGElement;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {Element} element @param {VNode} view @param {Runner} run */
function update(element, { props, children }, run) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (name.startsWith("on")) {
      if (!(name in before)) Reflect.set(element, name, (/** @type {Event} */ event) => dispatch(element, event, run));
    } else if (name !== "key" && !LIVE_PROPERTIES.includes(name) && props[name] !== before[name]) {
      setAttribute(element, name, props[name]);
    }
  }
  patch(element, children, run);
  for (const name of LIVE_PROPERTIES) {
    if (name in props && String(Reflect.get(element, name)) !== String(props[name])) {
      Reflect.set(element, name, props[name]);
    }
  }
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const absent = value === undefined || value === null || (value === false && !name.startsWith("aria-"));
  if (absent) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Controls use aria-disabled, because a disabled one would drop the focus. @param {Element} element @param {Event} event @param {Runner} run */
function dispatch(element, event, run) {
  if (event.type === "submit") event.preventDefault();
  if (element.getAttribute("aria-disabled") === "true") return;
  run(() => drawn.get(element)?.props[`on${event.type}`]?.(event));
}

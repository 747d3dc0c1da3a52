// Elements are built here, never from markup, so that people's names stay text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} tag With any classes, as in "div.seat.away".
 * @param {Record<string, unknown>} [attributes] "onclick" and the like are listeners.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), () => value());
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value != null) element.setAttribute(key, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
const present = (children) => children.flat().flatMap((child) => (child ? [child] : []));

/**
 * A picture of one shape, which screen readers skip.
 * @param {string} viewBox
 * @param {"use" | "path"} tag
 * @param {Record<string, string>} attributes
 */
export function svg(viewBox, tag, attributes) {
  const [picture, shape] = ["svg", tag].map((name) =>
    document.createElementNS("http://www.w3.org/2000/svg", name),
  );
  picture.setAttribute("viewBox", viewBox);
  picture.setAttribute("aria-hidden", "true");
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  picture.append(shape);
  return picture;
}

/** @param {string} id Of an element in index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {WeakMap<Element, Node[]>} */
const filledWith = new WeakMap();

/**
 * Replaces the children only if they differ, so that focus and a tap under way survive.
 * Listeners are not compared: they must read the state when they are called.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const nodes = present(children).map((c) => (typeof c === "string" ? new Text(c) : c));
  const before = filledWith.get(element);
  if (before?.length === nodes.length && nodes.every((node, n) => node.isEqualNode(before[n]))) {
    return;
  }
  filledWith.set(element, nodes.map((node) => node.cloneNode(true)));
  const focused = element.querySelector(":focus")?.getAttribute("name");
  element.replaceChildren(...nodes);
  if (focused) /** @type {HTMLElement?} */ (element.querySelector(`[name="${focused}"]`))?.focus();
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths Custom properties, in pixels.
 */
export function setLengths(element, lengths) {
  for (const [name, px] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${Math.round(px)}px`);
  }
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

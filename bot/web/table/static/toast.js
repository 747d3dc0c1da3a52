// Words that come and go: for everyone, or for screen readers alone.

import { byId, h } from "./dom.js";

const LEAST_MS = 1800;
const MS_A_LETTER = 45;
const LINES_KEPT = 8;

/** @param {string} text */
export function toast(text) {
  const element = h("p", {}, text);
  byId("toast").replaceChildren(element);
  setTimeout(() => element.remove(), LEAST_MS + MS_A_LETTER * text.length);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(h("p", {}, text));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

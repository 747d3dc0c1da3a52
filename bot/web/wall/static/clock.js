// The round's clock, and each table's own where they differ.

import { h } from "../table/dom.js";
import { t } from "../table/words.js";
import { serverNow } from "./connection.js";

/** @import { Match } from "./protocol.js" */

const WARNING_SECONDS = 300;

/** @param {Match} match */
const secondsLeft = (match) =>
  match.ends_at === null ? match.seconds_left : Math.max(0, match.ends_at - serverNow());

/** @param {Match[]} matches */
export const haveOwnClocks = (matches) =>
  new Set(matches.map((match) => match.ends_at ?? match.seconds_left)).size > 1;

/**
 * The time of whichever of these matches ends next. `tick` fills it in.
 * @param {Match[]} matches
 */
export function clock(matches) {
  const timed = matches.filter((match) => secondsLeft(match) !== null);
  const ends = timed.map(({ ends_at, seconds_left }) => ({ ends_at, seconds_left }));
  return timed.length > 0 && h("span.clock", { role: "timer", "data-ends": JSON.stringify(ends) });
}

export function tick() {
  for (const element of document.querySelectorAll(".clock")) {
    /** @type {Match[]} */
    const ends = JSON.parse(element.getAttribute("data-ends") ?? "[]");
    const running = ends.map((end) => Math.ceil(secondsLeft(end) ?? 0)).filter(Boolean);
    const left = running.length ? Math.min(...running) : 0;
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    element.textContent = left || element.closest(".match") ? time : t("Time is up");
    element.classList.toggle("short", left <= WARNING_SECONDS);
    element.classList.toggle("up", left === 0);
  }
}

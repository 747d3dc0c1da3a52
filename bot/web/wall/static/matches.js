// Who is at which table, and who is next.

import { h } from "../table/dom.js";
import { t } from "../table/words.js";
import { clock, haveOwnClocks } from "./clock.js";

/** @import { Match, View } from "./protocol.js" */

const FEWEST_NEXT = 2; // With room for fewer under the tables, they get a pane of their own.

/**
 * @param {View} view
 * @param {number} rows How many matches fit a pane.
 */
export function matchPanes({ playing, waiting }, rows) {
  const hasTables = playing.some((match) => match.table !== null);
  const title = hasTables ? t.context("on the wall", "Tables") : t("Playing now");
  const ownClocks = haveOwnClocks(playing);
  const panes = [];
  // A table of five or six is as tall as three matches of two sides.
  const isTall = [...playing, ...waiting].some((match) => match.sides.length > 2);
  const most = isTall ? Math.ceil(rows / 3) : rows;
  let room = 0;
  for (let rest = playing; rest.length; rest = rest.slice(most)) {
    const some = rest.slice(0, most);
    panes.push(h("section.matches", {}, list(title, some, ownClocks)));
    room = most - some.length;
  }
  if (!waiting.length) return panes;
  if (room < Math.min(FEWEST_NEXT, waiting.length)) {
    panes.push(h("section.matches"));
    room = most;
  }
  panes[panes.length - 1].append(...list(t("Up next"), waiting.slice(0, room), false));
  return panes;
}

/**
 * @param {string} title
 * @param {Match[]} matches
 * @param {boolean} ownClocks
 */
function list(title, matches, ownClocks) {
  const isOneRound = matches.every((match) => match.round === matches[0].round);
  const note = isOneRound && matches[0].round;
  const rows = matches.map((match) =>
    h(
      "li.match",
      {},
      match.table !== null && h("b.table", {}, String(match.table)),
      h("div.sides", {}, match.sides.map((side) => h("div.fit", {}, side))),
      h("div.aside", {}, ownClocks && clock([match]), !isOneRound && match.round, h("div", {}, match.note)),
      match.score && h("div.score", {}, match.score.map((n) => h("div", {}, String(n)))),
    ),
  );
  return [h("h2", {}, title, h("small", {}, note)), h("ul", {}, rows)];
}

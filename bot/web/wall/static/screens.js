// Which panes go together: on a television a screenful at a time, on a phone under tabs.

import { h } from "../table/dom.js";
import { t } from "../table/words.js";
import { bracketPane, isCurrent } from "./bracket.js";
import { matchPanes } from "./matches.js";
import { standingsPane } from "./standings.js";

/** @import { View } from "./protocol.js" */

const MATCHES_A_PANE = 8;
const MOST_BESIDE_RESULTS = 2; // Any more panes of matches take the whole screen, two at a time.
const MOST_BESIDE_BRACKET = 2;

/**
 * What a television shows after so many turns of the page.
 * @param {View} view
 * @param {number} turn
 */
export function screenful(view, turn) {
  const matches = matchPanes(view, MATCHES_A_PANE);
  const results = resultPanes(view);
  if (matches.length <= MOST_BESIDE_RESULTS) {
    const left = matches.length ? matches : newsPanes(view);
    return [left, results].flatMap((panes) => (panes.length ? [panes[turn % panes.length]] : []));
  }
  // Every table comes round again after each screenful of results.
  const [tables, others] = [inTwos(matches), inTwos(results)];
  const [lap, step] = [Math.floor(turn / (tables.length + 1)), turn % (tables.length + 1)];
  return tables[step] ?? others[lap % others.length] ?? tables[0];
}

/**
 * While a knock-out is being played, only its parts that are under way, and a short standings.
 * @param {View} view
 */
function resultPanes(view) {
  const [bracket, standings] = [view.bracket.map(bracketPane), view.standings.map(standingsPane)];
  const isOver = view.playing.length + view.waiting.length === 0;
  const current = bracket.filter((_, n) => isCurrent(view.bracket[n]));
  if (isOver || !current.length) return [...bracket.slice(-1), ...standings];
  return standings.length > MOST_BESIDE_BRACKET ? current : [...current, ...standings];
}

/**
 * What a phone offers.
 * @param {View} view
 * @returns {{name: string, label: string, panes: HTMLElement[]}[]}
 */
export function tabs(view) {
  const now = [...newsPanes(view), ...matchPanes(view, Number.MAX_SAFE_INTEGER)];
  return [
    { name: "now", label: t.context("on the wall", "Now"), panes: now },
    { name: "bracket", label: t.context("on the wall", "Bracket"), panes: view.bracket.map(bracketPane) },
    { name: "standings", label: view.standings[0]?.title, panes: view.standings.map(standingsPane) },
  ].filter((tab) => tab.panes.length);
}

/** @param {View} view */
const newsPanes = ({ news }) =>
  news.length ? [h("section.news", {}, news.map((line) => h("p", {}, line)))] : [];

/** @param {HTMLElement[]} panes */
const inTwos = (panes) =>
  Array.from({ length: Math.ceil(panes.length / 2) }, (_, n) => panes.slice(2 * n, 2 * n + 2));

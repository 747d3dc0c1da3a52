// One part of the standings or, before the draw, of the entries.

import { h } from "../table/dom.js";
import { t } from "../table/words.js";

/** @import { StandingsPart, StandingsTable } from "./protocol.js" */

/**
 * @param {StandingsPart} part
 * @param {number} index
 * @param {StandingsPart[]} parts
 */
export function standingsPane(part, index, parts) {
  const number = t("Part {number} of {parts}", { number: index + 1, parts: parts.length });
  const hasLine = part.tables.some((table) => table.qualifiers > 0);
  return h(
    "section.standings",
    {},
    h(
      "h2",
      {},
      part.title,
      h("small", {}, parts.length > 1 && number),
      hasLine && h("small.key", {}, part.qualifying_label),
    ),
    part.tables.map(tableOf),
    h("p.legend", {}, part.legend),
  );
}

/** @type {(table: StandingsTable) => HTMLElement} */
function tableOf({ heading, columns, rows, qualifiers, ranked_by }) {
  /** @type {(tag: string, figures: string[]) => HTMLElement[]} */
  const cells = (tag, figures) =>
    figures.map((figure, n) => h(`${tag}.figure${n === ranked_by ? ".ranked" : ""}`, {}, figure));
  const body = rows.map(({ place, names, note, figures, withdrawn }, n) =>
    h(
      `tr${n < qualifiers ? ".through" : ""}${n + 1 === qualifiers ? ".last" : ""}`,
      {},
      h("td.place", {}, place),
      h("td", {}, h("div.fit", {}, h(withdrawn ? "s" : "span", {}, names), note && h("small", {}, note))),
      cells("td", figures),
    ),
  );
  const head = h("tr", {}, h("th.place"), h("th", {}, heading), cells("th", columns));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

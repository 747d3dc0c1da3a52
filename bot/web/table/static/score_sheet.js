// The score sheet: a row for each deal so far, and a column for each side.

/** @import { Game } from "./game.js" */
/** @import { LastDeal, View } from "./protocol.js" */
import { callFigures, roleOf } from "./call.js";
import { h } from "./dom.js";
import { showLookBack } from "./look_back.js";
import { openSheet } from "./sheet.js";
import { figure, sideColour, sideName, sidesInOrder } from "./sides.js";
import { t } from "./words.js";

/** @param {Game} game */
export function showScoreSheet(game) {
  openSheet(() => {
    const { view, scores } = game;
    const last = view?.table.last_deal;
    if (!view || !last || scores?.table !== view.table.id) return null;
    const sides = sidesInOrder(view);
    const names = sides.map((side) => h(`th.${sideColour(view, side)}`, { scope: "col" }, h("bdi", {}, sideName(view, side))));
    const deals = scores.deals.filter(({ deal }) => deal <= last.deal).map((deal) => dealRows(game, view, deal));
    const totals = sides.map((side) => h("td", {}, figure(view, view.table.score[side])));
    const sum = last.call || scores.counts_points ? t.context("over a score", "total") : t.context("deals, under a score sheet", "won");
    const sheet = h(
      "table.score-sheet",
      { "data-sides": sides.length },
      h("thead", {}, h("tr", {}, h("td", {}, t.context("over a score", "deal")), names)),
      deals,
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, sum), totals)),
    );
    return { title: t("Score"), body: [sheet, h("p.note", {}, view.table.format)] };
  });
}

/** @type {(game: Game, view: View, deal: LastDeal) => HTMLElement} */
function dealRows(game, view, { ordinal, points, winners, call }) {
  const cells = sidesInOrder(view).map((side) => {
    const role = call && roleOf(call, side);
    const score = h("span", {}, call ? figure(view, call.scores[side]) : `${points[side]}`);
    return h(`td.${sideColour(view, side)}`, { "data-won": winners.includes(side) }, score, role && h("small", {}, role));
  });
  const label = `${t("Deal {number}", { number: ordinal })}: ${t("Look back")}`;
  const opens = { name: `deal-${ordinal}`, "aria-label": label, onclick: () => showLookBack(game, ordinal) };
  const number = game.can("review") ? h("button", opens, `${ordinal}`) : `${ordinal}`;
  return h(
    "tbody",
    {},
    h("tr", {}, h("th", { scope: "row", rowspan: call && 2 }, number), cells),
    call && h("tr", {}, h("td.note", { colspan: cells.length }, callFigures(call))),
  );
}

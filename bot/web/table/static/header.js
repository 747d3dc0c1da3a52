// The table's name, the deal and the score.

/** @import { View } from "./protocol.js" */
import { byId, fill, h } from "./dom.js";
import { figure, shortSideName, sideColour, sidesInOrder } from "./sides.js";
import { t } from "./words.js";

const LONG_TITLE = 18; // More letters than these take two lines on a phone.

/** @param {View | null} view */
export function drawHeader(view) {
  byId("header").removeAttribute("data-crowded");
  if (!view) return fill(byId("header"), h("div.title", {}, h("h1", {}, "Briscola")));
  const { table, deal } = view;
  const [number, deals] = [deal?.ordinal, table.deals];
  const length =
    number && deals
      ? [t("Deal {number} of {deals}", { number, deals })]
      : [number && t("Deal {number}", { number }), table.format];
  const details = table.daily ? [t("The same cards for everyone")] : [!view.me && t("Watching"), ...length];
  const totals = sidesInOrder(view).map((side) => total(view, side));
  byId("header").toggleAttribute("data-crowded", Boolean(deal) && totals.length > 2);
  fill(
    byId("header"),
    h("div.title", {}, h("h1", { "data-long": table.title.length > LONG_TITLE }, table.title), h("p", {}, details.filter(Boolean).join(" · "))),
    !table.daily && (deal || table.last_deal) && h("ul.score", { "aria-label": t("Score") }, totals),
  );
}

/** @type {(view: View, side: number) => HTMLElement} */
function total(view, side) {
  const points = view.deal?.phase === "over" ? undefined : view.deal?.points?.[side];
  return h(
    `li.${sideColour(view, side)}`,
    {},
    h("bdi", {}, shortSideName(view, side)),
    h("strong", {}, figure(view, view.table.score[side])),
    points !== undefined && h("small", {}, t.plural("{count} pt", "{count} pts", points)),
  );
}

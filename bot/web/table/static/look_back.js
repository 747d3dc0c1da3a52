// A finished deal, trick by trick, with every hand open.

/** @import { Game } from "./game.js" */
/** @import { Friend, OpenTrick, View } from "./protocol.js" */
import { cardName, pointsIn, smallCard } from "./cards.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { pointsLine } from "./results.js";
import { drawSheet, openSheet } from "./sheet.js";
import { sideColour, sideOf } from "./sides.js";
import { t } from "./words.js";

/**
 * @param {Game} game
 * @param {number} [deal] As players count them. By default it is the latest.
 * @param {Friend} [friend] Whose attempt at the deal of the day to show instead.
 */
export async function showLookBack(game, deal = game.view?.table.last_deal?.ordinal, friend = undefined) {
  const table = game.view?.table.id;
  const found = deal && (await game.ask("look_back", { deal, table: friend?.table ?? table }))?.look_back;
  if (!deal || !found) return;
  const { tricks } = found;
  let shown = 0;

  /** @type {(name: "previous" | "next", label: string, by: number) => HTMLElement} */
  function arrow(name, label, by) {
    const onclick = () => {
      shown = (shown + by + tricks.length) % tricks.length;
      drawSheet();
    };
    return h("button.action", { name, "aria-label": label, "data-repeats": true, "data-deal": deal, onclick }, icon(name));
  }

  openSheet(() => {
    const { view } = game;
    if (!view || view.table.id !== table) return null;
    const otherDeals = [deal - 1, deal + 1]
      .filter((number) => number >= 1 && number <= (view.table.last_deal?.ordinal ?? 0))
      .map((number) =>
        h("button.action", { name: `deal-${number}`, onclick: () => showLookBack(game, number) }, t("Deal {number}", { number })),
      );
    const progress = t("trick {trick} of {tricks}", { trick: shown + 1, tricks: tricks.length });
    const figures = `${t("Trump: {card}", { card: cardName(found.trump) })} · ${pointsLine(view, tricks[shown].points)}`;
    return {
      title: `${friend?.name ?? t("Deal {number}", { number: deal })} · ${progress}`,
      body: [
        h("ol.open-trick", {}, openTrick(view, tricks[shown])),
        h("p.note", {}, figures),
        h("div.actions", {}, arrow("previous", t("Previous trick"), -1), arrow("next", t("Next trick"), 1)),
        otherDeals.length > 0 && h("div.actions", {}, otherDeals),
        h("p.note", {}, `${t("Fair-shuffle seal")} `, h("code", {}, found.fingerprint)),
      ],
    };
  });
}

/** @type {(view: View, trick: OpenTrick) => HTMLElement[]} */
function openTrick(view, { plays, winner, hands, names }) {
  return plays.map(({ seat, card }) =>
    h(
      `li.${sideColour(view, sideOf(view, seat))}`,
      { "data-won": seat === winner },
      smallCard(card),
      h("span.lines", {}, h("bdi", {}, names[seat]), seat === winner && h("span.tag", {}, `+${pointsIn(plays)}`)),
      h("span.held", {}, hands[seat].filter((other) => other !== card).map(smallCard)),
    ),
  );
}

// The coach's review of the last deal.

/** @import { Game } from "./game.js" */
/** @import { Mistake } from "./protocol.js" */
import { isCard, smallCard } from "./cards.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { closeSheet, openSheet } from "./sheet.js";
import { t } from "./words.js";

/** @param {Game} game */
export async function showReview(game) {
  const table = game.view?.table;
  const deal = table?.last_deal?.deal;
  if (!table || !deal) return;
  game.review = null;
  openSheet(() => {
    const { review } = game;
    if (!game.isConnected && !review) return null;
    const hasCome = review?.table === table.id && review.deal === deal;
    const waiting = [h("span.spinner"), h("p.note", {}, t("The coach is going over your cards…"))];
    return {
      title: t("Review of deal {deal}", { deal: table.last_deal?.ordinal ?? deal }),
      body: hasCome ? findings(review.mistakes) : waiting,
    };
  });
  if (!(await game.ask("review", { deal }))) closeSheet();
}

/** @param {Mistake[] | null} mistakes */
function findings(mistakes) {
  if (!mistakes) return [h("p", {}, t("The coach is too busy now. Please ask again later."))];
  const praise = h("p", {}, t("None of your moves clearly cost you anything. Well played!"));
  return [
    mistakes.length ? mistakes.map(finding) : praise,
    h("p.note", {}, t("Judged only on what you could see at the time.")),
  ];
}

/** @param {Mistake} mistake */
function finding({ played, better, words }) {
  const cards = isCard(played) && [smallCard(played), icon("arrow"), smallCard(better)];
  return h("div.finding", {}, cards, h("p", {}, words));
}

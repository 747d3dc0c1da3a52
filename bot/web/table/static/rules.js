// The rules, with the cards' order and points as a picture.

/** @import { Game } from "./game.js" */
import { pointsIn, smallCard } from "./cards.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";
import { t } from "./words.js";

const STRONGEST_FIRST = [..."A3KQJ76542"];
const BASICS = 3; // The chapters after these are about the other games.

/** @param {Game} game */
export async function showRules(game) {
  const chapters = (await game.request("rules"))?.rules;
  if (!chapters) return;
  const suit = game.view?.deal?.trumps ?? "d";
  const chapter = (/** @type {string[]} */ [heading, ...paragraphs], /** @type {number} */ n) =>
    h(
      "details.chapter",
      { open: n < BASICS },
      h("summary", {}, heading),
      paragraphs.map((words) => (words ? h("p", {}, words) : cardValues(suit))),
    );
  openSheet(() => ({ title: t("Rules"), body: chapters.map(chapter) }));
}

/** @param {string} suit */
function cardValues(suit) {
  const cards = STRONGEST_FIRST.map((rank) => {
    const points = pointsIn([{ card: rank + suit }]);
    return h("li", { "data-scores": points > 0 }, smallCard(rank + suit), h("strong", {}, `${points}`));
  });
  return h("ol.values", {}, cards);
}

// The count at a deal's end: each side's scoring cards are turned up in turn, and added.

/** @import { Game } from "./game.js" */
/** @import { LastDeal, View } from "./protocol.js" */
import { POINTS_IN_A_DEAL, pointsIn, smallCard } from "./cards.js";
import { h } from "./dom.js";
import { sideColour, sideName, sidesInOrder } from "./sides.js";
import { rustle } from "./sounds.js";
import { t } from "./words.js";

const COUNT_MS = 1200; // With other people, the next deal leaves the result about 3 s.
const MOST_MS_A_CARD = 130;
const MOST_CAPTIONS = 11;

/** @param {string} card */
const worth = (card) => pointsIn([{ card }]);

/**
 * In chiamata only the caller's side is counted, as its points decide the deal.
 * @type {(game: Game, view: View, deal: LastDeal) => HTMLElement}
 */
export function count({ scores }, view, { deal, points, winners, call }) {
  const taken = scores?.table === view.table.id && scores.counted?.deal === deal ? scores.counted.cards : [];
  const groups = call ? [[...new Set([call.caller, call.partner])]] : sidesInOrder(view).map((side) => [side]);
  const piles = groups.map((sides) => sides.flatMap((side) => taken[side] ?? []).sort((a, b) => worth(b) - worth(a)));
  const ms = Math.min(COUNT_MS / Math.max(...piles.map((pile) => pile.length)), MOST_MS_A_CARD);
  const rows = groups.map((sides, n) => {
    const name = sides.map((side) => sideName(view, side)).reduce((first, second) => t("{first} & {second}", { first, second }));
    const row = countedRow(name, call ? call.taken : points[sides[0]], piles[n], ms);
    row.classList.add(sideColour(view, sides[0]));
    row.toggleAttribute("data-won", winners.includes(sides[0]));
    return row;
  });
  return h("ul.totals.counted", { "data-sides": rows.length }, rows);
}

/**
 * A card's points. In a long row, cards of equal worth share one caption.
 * @type {(cards: string[], n: number) => string}
 */
function caption(cards, n) {
  const points = worth(cards[n]);
  const equals = cards.filter((card) => worth(card) === points);
  if (cards.length <= MOST_CAPTIONS || equals.length === 1) return `${points}`;
  return equals[0] === cards[n] ? `${equals.length}×${points}` : "";
}

/**
 * The figure follows the cards' animations. Where there are none, it is the total from the start.
 * @type {(name: string, total: number, cards: string[], ms: number) => HTMLElement}
 */
function countedRow(name, total, cards, ms) {
  const figure = h("strong", {}, `${total}`);
  let sum = 0;
  const turned = cards.map((card, n) => {
    const reached = (sum += worth(card));
    const onanimationstart = () => {
      figure.textContent = `${reached}`;
      rustle("draw");
    };
    const onanimationcancel = () => (figure.textContent = `${total}`);
    const slot = h("span", { onanimationstart, onanimationcancel }, smallCard(card), h("small", {}, caption(cards, n)));
    slot.style.animationDelay = `${Math.round(n * ms)}ms`;
    return slot;
  });
  const row = h("li", {}, h("bdi", {}, name), figure, cards.length > 0 && h("div.turned", {}, turned));
  row.style.setProperty("--share", `${total / POINTS_IN_A_DEAL}`);
  row.style.setProperty("--counting", `${Math.round(cards.length * ms)}ms`);
  return row;
}

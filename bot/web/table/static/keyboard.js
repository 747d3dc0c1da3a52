// Playing by keyboard: 1 to 8 play a card, and the arrows move along the hand.

import { byId } from "./dom.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
let usesKeys = false;

const cards = () => [...byId("hand").querySelectorAll("button")].filter((card) => !card.disabled);

/** A disabled card loses the focus, so the hand or the bids get it back with the turn. */
export function restoreFocus() {
  if (!usesKeys || document.activeElement !== document.body) return;
  (cards()[0] ?? byId("auction").querySelector("button"))?.focus();
}

export function listenToKeys() {
  addEventListener("pointerdown", () => (usesKeys = false));
  addEventListener("keydown", ({ key, repeat, altKey, ctrlKey, metaKey }) => {
    usesKeys = true;
    if (repeat || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
    if (document.activeElement?.matches("input, textarea")) return;
    const hand = cards();
    if (/^[1-8]$/.test(key)) hand[Number(key) - 1]?.click();
    if (key in ARROWS) {
      const at = hand.findIndex((card) => card === document.activeElement);
      hand[at < 0 ? 0 : (at + ARROWS[key] + hand.length) % hand.length]?.focus();
    }
  });
}

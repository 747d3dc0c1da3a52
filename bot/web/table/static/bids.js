// What is said in chiamata's auction, as text from the server and in words.

import { cardName, isCard, rankName, suitName } from "./cards.js";
import { t } from "./words.js";

const LEAST_PROMISE = 61;

/** @param {string} move */
export const isBid = (move) => /^[A2-7JQK](:\d+)?$/.test(move);

/** @param {string} move Returns the suit that it names, if it names one. */
export const suitNamed = (move) => /^suit:(.)$/.exec(move)?.[1];

/** @param {string} bid */
export const promiseOf = (bid) => Number(bid.split(":")[1] ?? LEAST_PROMISE);

/** @param {number} multiplier */
export const times = (multiplier) => (multiplier > 1 ? `×${multiplier}` : "");

/** @param {string} move */
export function moveName(move) {
  const suit = suitNamed(move);
  if (suit) return suitName(suit);
  if (isCard(move)) return cardName(move);
  if (move === "pass") return t.context("in an auction", "pass");
  if (move === "monte") return t.context("in an auction", "a monte");
  return move.includes(":") ? t("2 with {points}", { points: promiseOf(move) }) : rankName(move);
}

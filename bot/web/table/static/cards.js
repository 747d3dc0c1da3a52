// The deck: its pictures, and what its cards are called.

import { byId, h, svg } from "./dom.js";
import { download } from "./files.js";
import { t } from "./words.js";

export const POINTS_IN_A_DEAL = 120;
/** @type {Record<string, number>} */
const POINTS = { A: 11, 3: 10, K: 4, Q: 3, J: 2 };
/** @type {Record<string, string>} Re, cavallo and fante. */
const ITALIAN_COURT = { K: "R", Q: "C", J: "F" };
/** @type {Map<string, Promise<void>>} */
const loaded = new Map();
let deck = "french";
let wanted = deck;

/** @param {string} name */
export async function loadDeck(name) {
  wanted = name;
  await addDeck(name);
  if (name === wanted) deck = name;
}

/** @param {string} name Its pictures can then be shown, though it is not the deck in use. */
export function addDeck(name) {
  if (!loaded.has(name)) loaded.set(name, addArt(name));
  return loaded.get(name);
}

/** @param {string} name */
async function addArt(name) {
  const art = await download(`../cards/${name}.svg`);
  byId("art").append(new DOMParser().parseFromString(art, "image/svg+xml").documentElement);
}

/** @param {string} move */
export const isCard = (move) => /^[A2-7JQK][cdfs]$/.test(move);

/** @param {{card: string}[]} plays */
export const pointsIn = (plays) => plays.reduce((sum, { card }) => sum + (POINTS[card[0]] ?? 0), 0);

/** @param {string | null} card Null for a back. */
export const cardPicture = (card) =>
  svg("0 0 200 300", "use", { href: `#${deck}-${card ?? "back"}` });

/** @param {string} suit */
export const suitPicture = (suit) => svg("0 0 100 100", "use", { href: `#${deck}-suit-${suit}` });

/** @param {string} card To show face up, in a panel or a sheet. */
export const smallCard = (card) =>
  h("span.card", { "data-card": card, role: "img", "aria-label": cardName(card) }, cardPicture(card));

/** @param {string} suit */
export function suitName(suit) {
  const names =
    deck === "italian"
      ? [t("cups"), t("coins"), t("batons"), t("swords")]
      : [t("hearts"), t("diamonds"), t("clubs"), t("spades")];
  return names["cdfs".indexOf(suit)];
}

/** @param {string} rank */
export function rankName(rank) {
  /** @type {Record<string, string>} */
  const names = {
    A: t.context("rank", "Ace"),
    K: t.context("rank", "King"),
    Q: deck === "italian" ? t.context("rank", "Knight") : t.context("rank", "Queen"),
    J: t.context("rank", "Jack"),
  };
  return names[rank] ?? rank;
}

/** @param {string} rank As the deck's own cards show it. */
export const rankLabel = (rank) => (deck === "italian" && ITALIAN_COURT[rank]) || rank;

/** @param {string} card */
export const cardName = (card) =>
  t("{rank} of {suit}", { rank: rankName(card[0]), suit: suitName(card[1]) });

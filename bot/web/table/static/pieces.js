// The cards on the board. Told where each should lie, it moves them there.

/** @import { Spot } from "./layout.js" */
import { cardPicture, pointsIn } from "./cards.js";
import { byId, fill, h } from "./dom.js";

/**
 * @typedef {object} Piece
 * @property {string} key The same from one drawing to the next.
 * @property {"hand" | "played" | "open" | "face-up" | "back" | "stock" | "pile" | "outline"} kind
 * @property {string | null} card Null if it lies face down.
 * @property {Spot} spot
 * @property {Spot} [from] Where it comes from, unless the same card was already on the board.
 * @property {string} [label] For screen readers.
 * @property {string | false} [mark] "winning", "called" or "hinted".
 * @property {boolean} [enabled]
 */

const WIDTH = 100; // Of `.piece` in board.css, before it is scaled.
const LEAVING_MS = 450;

/** @type {Map<string, {piece: Piece, element: HTMLElement}>} */
let lying = new Map();

/**
 * @param {Piece[]} pieces
 * @param {(piece: Piece) => Spot | null} exitOf Where a piece that is gone slides to.
 * @param {(card: string) => void} play
 */
export function placePieces(pieces, exitOf, play) {
  const before = lying;
  lying = new Map();
  const spots = new Map([...before.values()].map(({ piece }) => [piece.card, piece.spot]));
  for (const piece of pieces) {
    const from = (piece.card && spots.get(piece.card)) || piece.from;
    const element = before.get(piece.key)?.element ?? enter(piece, from, play);
    update(element, piece);
    lying.set(piece.key, { piece, element });
  }
  for (const [key, { piece, element }] of before) {
    if (lying.has(key)) continue;
    const hasMoved = piece.card && pieces.some(({ card }) => card === piece.card);
    leave(element, hasMoved ? null : exitOf(piece));
  }
  keepHandInOrder();
}

/** @type {(piece: Piece, from: Spot | undefined, play: (card: string) => void) => HTMLElement} */
function enter({ kind, card }, from, play) {
  const element =
    kind === "hand" && card
      ? h("button.piece.hand", { "data-card": card, onclick: () => play(card) })
      : h(`div.piece.${kind}`, { "data-card": card, role: card && "img" });
  byId(kind === "hand" ? "hand" : "cards").append(element);
  if (from) {
    move(element, from);
    element.getBoundingClientRect(); // Makes the browser start from there.
  }
  return element;
}

/** @type {(element: HTMLElement, piece: Piece) => void} */
function update(element, { kind, card, spot, label, mark, enabled }) {
  if (kind !== "outline") fill(element, h("span.card", {}, cardPicture(card)));
  move(element, spot);
  if (card) element.dataset.points = `${pointsIn([{ card }])}`;
  element.dataset.mark = mark || "";
  if (label) element.setAttribute("aria-label", label);
  if (element instanceof HTMLButtonElement) element.disabled = !enabled;
}

/** @type {(element: HTMLElement, exit: Spot | null) => void} */
function leave(element, exit) {
  if (!exit) return element.remove();
  element.classList.add("leaving");
  element.setAttribute("aria-hidden", "true");
  move(element, exit);
  setTimeout(() => element.remove(), LEAVING_MS);
}

/** @type {(element: HTMLElement, spot: Spot) => void} */
function move(element, { x, y, width, angle }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${width / WIDTH})`;
}

/** The keyboard goes by the document's order. Moving an element ends its flight, so few are. */
function keepHandInOrder() {
  const hand = byId("hand");
  [...lying.values()]
    .filter(({ piece }) => piece.kind === "hand")
    .forEach(({ element }, n) => {
      if (hand.children[n] !== element) hand.insertBefore(element, hand.children[n]);
    });
}

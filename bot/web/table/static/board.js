// The felt and the cards on it: the stock, the trick, the piles and every hand.

/** @import { Game } from "./game.js" */
/** @import { Layout, Spot } from "./layout.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Deal, View } from "./protocol.js" */
import { cardName, cardPicture, suitName, suitPicture } from "./cards.js";
import { byId, fill, h, setLengths } from "./dom.js";
import { layOut } from "./layout.js";
import { placePieces } from "./pieces.js";
import { drawSeats } from "./seats.js";
import { hasHand, ownSeat, seatName } from "./sides.js";
import { t } from "./words.js";

const CARDS_IN_A_LAYER = 8;
const MOST_PILE_LAYERS = 8;

/** @param {Game} game */
export function drawBoard(game) {
  const { view } = game;
  const board = byId("board");
  const [players, viewer] = view ? [view.table.players, ownSeat(view)] : [2, 0];
  const layout = layOut(board.getBoundingClientRect(), players, viewer, Boolean(view && hasHand(view)));
  const { felt, middle, status, stock, column } = layout;
  board.style.setProperty("--unit", `${layout.unit}px`);
  setLengths(board, {
    column,
    "felt-left": felt.left,
    "felt-width": felt.width,
    "felt-height": felt.height,
    "middle-x": middle.x,
    "middle-y": middle.y,
    "status-y": status.y,
    "stock-x": stock.x,
    "stock-y": stock.y,
    "stock-width": stock.width,
  });
  byId("hand").setAttribute("aria-label", t("Your cards"));

  const deal = view && view.table.status !== "ended" ? view.deal : null;
  const pieces =
    view && deal
      ? [
          ...stockPieces(deal, layout),
          ...pilePieces(deal, layout),
          ...nextPlace(view, deal, layout),
          ...otherHands(view, deal, layout),
          ...trickPieces(view, deal, layout, game.step?.event?.kind === "partner"),
          ...ownHand(game, view, deal, layout),
        ]
      : [];
  placePieces(pieces, (piece) => exitOf(piece, game, layout), (card) => game.move(card));
  fill(byId("stock"), deal && deal.phase !== "over" && !deal.auction && stockLabels(deal));
  fill(byId("left-out"), deal && deal.phase !== "over" && leftOut(deal.left_out));
  board.dataset.event = game.step?.event?.kind ?? "";
  drawSeats(view, layout);
}

/** @type {(layout: Layout, seat: number) => Spot} */
const atSeat = (layout, seat) => ({ ...layout.seatAt(seat), width: 26 * layout.unit, angle: 0 });

/** @type {(piece: Piece, game: Game, layout: Layout) => Spot | null} */
function exitOf({ kind, card }, { step }, layout) {
  const trick = step?.view.deal?.last_trick;
  if (kind === "played" && trick?.plays.some((play) => play.card === card)) {
    return layout.inPile(trick.winner);
  }
  return kind === "face-up" && step?.drawer !== undefined ? atSeat(layout, step.drawer) : null;
}

/** @type {(deal: Deal, layout: Layout) => Piece[]} */
function stockPieces({ face_up: card, stock }, layout) {
  if (!card) return [];
  const label = t("Trump: {card}", { card: cardName(card) });
  /** @type {Piece[]} */
  const layers = Array.from({ length: Math.ceil((stock - 1) / CARDS_IN_A_LAYER) }, (_, n) => ({
    key: `stock ${n}`,
    kind: "stock",
    card: null,
    spot: layout.inStock(n),
  }));
  const [spot, from] = [layout.faceUp, layout.inStock()];
  return [{ key: `face-up ${card}`, kind: "face-up", card, spot, from, label }, ...layers];
}

/**
 * Each seat keeps its own tricks, face down, so a pile shows neither points nor partners.
 * @type {(deal: Deal, layout: Layout) => Piece[]}
 */
function pilePieces({ piles = [], phase }, layout) {
  if (phase === "over") return [];
  return piles.flatMap((tricks, seat) =>
    Array.from({ length: Math.min(tricks, MOST_PILE_LAYERS) }, (_, n) => ({
      key: `pile ${seat} ${n}`,
      kind: "pile",
      card: null,
      spot: layout.inPile(seat, n),
    })),
  );
}

/** @param {Deal} deal */
function stockLabels({ stock, trumps }) {
  const left = t.plural("{count} card left", "{count} cards left", stock);
  const suit = trumps && h("span.suit", {}, suitPicture(trumps));
  const name = trumps && h("span.trumps", {}, t("Trump: {card}", { card: suitName(trumps) }));
  return [stock ? h("span.count", { role: "img", "aria-label": left }, `${stock}`) : suit, name];
}

/** @param {string[]} cards Those that this game is played without. */
function leftOut(cards) {
  const label = t("Left out: {cards}", { cards: cards.map(cardName).join(", ") });
  const pictures = cards.map((card) => h("span.card", {}, cardPicture(card)));
  const caption = h("span", {}, t.plural("Left out", "Left out", cards.length));
  return cards.length > 0 && h("div", { role: "img", "aria-label": label }, h("div", {}, pictures), caption);
}

/** @type {(view: View, deal: Deal, layout: Layout) => Piece[]} */
function otherHands(view, deal, layout) {
  return deal.hand_sizes.flatMap((size, seat) => {
    if (seat === view.me?.seat) return [];
    const open = view.me?.open_hands.find((hand) => hand.seat === seat)?.cards;
    if (open) return openHand(view, seat, open, layout);
    return Array.from({ length: size }, (_, n) => ({
      key: `back ${seat} ${n}`,
      kind: "back",
      card: null,
      spot: layout.faceDown(seat, n, size),
      from: layout.inStock(),
    }));
  });
}

/** @type {(view: View, seat: number, cards: string[], layout: Layout) => Piece[]} */
function openHand(view, seat, cards, layout) {
  return cards.map((card, n) => ({
    key: `open ${card}`,
    kind: "open",
    card,
    spot: layout.openHand(seat, n, cards.length),
    from: atSeat(layout, seat),
    label: t("{name} holds {cards}", { name: seatName(view, seat), cards: cardName(card) }),
  }));
}

/**
 * An outline where the next card will land.
 * @type {(view: View, deal: Deal, layout: Layout) => Piece[]}
 */
function nextPlace({ table }, { phase, turn }, layout) {
  if (table.status !== "playing" || phase !== "play" || turn === null) return [];
  return [{ key: `outline ${turn}`, kind: "outline", card: null, spot: layout.played(turn) }];
}

/** @type {(view: View, deal: Deal, layout: Layout, showsCalled: boolean) => Piece[]} */
function trickPieces(view, deal, layout, showsCalled) {
  return deal.trick.map(({ seat, card }) => {
    const isWinning = seat === deal.winning && deal.trick.length > 1;
    const isHeldUp = showsCalled && card === deal.auction?.called;
    return {
      key: `played ${card}`,
      kind: "played",
      card,
      spot: isHeldUp ? layout.heldUp : layout.played(seat),
      from: { ...atSeat(layout, seat), angle: -25 },
      label: `${seatName(view, seat)}: ${cardName(card)}${isWinning ? `, ${t("winning")}` : ""}`,
      mark: isHeldUp ? "called" : isWinning && "winning",
    };
  });
}

/** @type {(game: Game, view: View, deal: Deal, layout: Layout) => Piece[]} */
function ownHand(game, { me }, deal, layout) {
  return (me?.hand ?? []).map((card, n, hand) => ({
    key: `hand ${card}`,
    kind: "hand",
    card,
    spot: layout.inHand(n, hand.length),
    from: layout.inStock(),
    label: card[1] === deal.trumps ? `${cardName(card)}, ${t("trump")}` : cardName(card),
    mark: card === game.hinted && "hinted",
    enabled: game.moves.includes(card),
  }));
}

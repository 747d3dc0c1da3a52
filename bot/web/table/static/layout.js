// Where everything lies on a board of a given size. Pure geometry, in pixels.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, angle: number}} Spot A card's centre, width and tilt.
 * @typedef {"bottom" | "right" | "top" | "left"} Edge
 * @typedef {ReturnType<typeof layOut>} Layout
 */

const TALL = 1.5; // A card's height over its width.
const MOST_IN_A_ROW = 4; // On a phone, so that every card is wide enough to tap.

/**
 * By the number of players, each place's way from the middle, from the viewer's round to the right.
 * @type {Record<number, [number, number][]>}
 */
const PLACES = {
  2: [[0, 1], [0, -1]],
  3: [[0, 1], [0.6, -1], [-0.6, -1]],
  4: [[0, 1], [1, 0], [0, -1], [-1, 0]],
  5: [[0, 1], [1, 1], [0.55, -1], [-0.55, -1], [-1, 1]],
  6: [[0, 1], [1, 0.9], [1, -0.9], [0, -1], [-1, -0.9], [-1, 0.9]],
};

/** @type {(least: number, value: number, most: number) => number} */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * The widest card with which a trick fits this room, and how far its cards lie from the middle.
 * @type {(players: number, width: number, height: number) => {card: number, across: number, down: number}}
 */
function fitTrick(players, width, height) {
  const abreast = 1.06 + 2 * Math.max(...PLACES[players].map(([across]) => across));
  const card = Math.min(width / abreast, height / 3.1, 112);
  const down = Math.min(card * (players > 3 ? 0.95 : 0.82), (height - card * TALL) / 2);
  return { card, across: card * 1.02, down };
}

/**
 * @param {{width: number, height: number}} board
 * @param {number} players
 * @param {number} viewer The seat at the bottom.
 * @param {boolean} hasHand If not, the bottom seat is drawn like the others.
 */
export function layOut({ width, height }, players, viewer, hasHand) {
  // On a phone held sideways, the hand lies beside the table.
  const isBeside = hasHand && height < 400 && width > 1.5 * height;
  const unit = clamp(0.8, Math.min(width / 330, height / (isBeside ? 340 : 500)), 1.45);
  const tableWidth = isBeside ? width * 0.58 : Math.min(width, 640 * unit);
  const left = isBeside ? 0 : (width - tableWidth) / 2;
  const handWidth = (isBeside ? width - tableWidth : tableWidth) - 34;
  const handCard = Math.min(handWidth / 3.12, isBeside ? height * 0.42 : height * 0.185, 150);
  const handHeight = handCard * TALL + 12;
  const hand = {
    x: isBeside ? (tableWidth + width) / 2 : width / 2,
    y: isBeside ? height / 2 : height - handHeight / 2 - 4,
  };

  const below = isBeside ? 14 : hasHand ? handHeight + 12 * unit : 92 * unit;
  const status = { x: left + tableWidth / 2, y: height - below - 17 * unit };
  // A tall phone has room to spare, which lowers the top row and makes the stock larger.
  const spare = clamp(0, (status.y - 350 * unit) / (110 * unit), 1);
  const topRow = (49 + 16 * spare) * unit;
  const [top, bottom] = [topRow + 46 * unit, status.y - 22 * unit];
  const middle = { x: status.x, y: (top + bottom) / 2 };
  const column = Math.min(tableWidth * 0.205, 130 * unit);
  const trick = fitTrick(players, tableWidth - 2 * column - 10, bottom - top);

  /** @param {number} seat */
  const placeOf = (seat) => PLACES[players][(seat - viewer + players) % players];

  /** @type {(seat: number) => Point & {edge: Edge}} */
  function seatAt(seat) {
    const [across, down] = placeOf(seat);
    if (!across && down < 0) return { x: middle.x, y: topRow, edge: "top" };
    if (!across) {
      return { ...(hasHand ? hand : { x: middle.x, y: height - 54 * unit }), edge: "bottom" };
    }
    return {
      x: middle.x + Math.sign(across) * (tableWidth / 2 - column / 2 - 7),
      y: middle.y + down * Math.max(trick.down, 48 * unit),
      edge: across > 0 ? "right" : "left",
    };
  }

  const stockCard = (tableWidth > 500 ? 48 : 40 + 6 * spare) * unit;
  const stock = {
    x: left + (tableWidth > 500 ? 28 : 18) * unit + stockCard / 2,
    y: (17 + 8 * spare) * unit + (stockCard * TALL) / 2,
    width: stockCard,
    angle: 0,
  };

  return {
    unit,
    column,
    middle,
    status,
    stock,
    seatAt,
    felt: {
      left: left + 3,
      width: tableWidth - 6,
      height: hasHand && !isBeside ? hand.y + handCard * 0.1 : height - 6,
    },

    /** @type {(seat: number) => Spot} */
    played(seat) {
      const [across, down] = placeOf(seat);
      const [x, y] = [middle.x + across * trick.across, middle.y + down * trick.down];
      return { x, y, width: trick.card, angle: across * 2.5 || down * -1.5 };
    },

    /** @type {(index: number, count: number) => Spot} */
    inHand(index, count) {
      const rows = count > MOST_IN_A_ROW && handWidth / count < handCard * 0.7 ? 2 : 1;
      const across = Math.ceil(count / rows);
      const row = Math.floor(index / across);
      const offset = (index % across) - ((row ? count - across : across) - 1) / 2;
      const card = Math.min(handWidth / across / 1.04, rows > 1 ? handCard * 0.68 : handCard);
      const x = hand.x + offset * card * 1.04;
      if (rows > 1) return { x, y: hand.y + (row - 0.5) * card * 0.86, width: card, angle: 0 };
      const angle = (offset * 6) / Math.max(count, 3);
      return { x, y: hand.y + offset * angle * 1.6 - 2, width: card, angle };
    },

    /** @type {(seat: number, index: number, count: number) => Spot} */
    faceDown(seat, index, count) {
      const { x, y } = seatAt(seat);
      const angle = (index - (count - 1) / 2) * Math.min(26, 54 / Math.max(count - 1, 1));
      const [turn, reach] = [(angle * Math.PI) / 180, 21 * unit];
      return { x: x + Math.sin(turn) * reach, y: y - Math.cos(turn) * reach, width: 21 * unit, angle };
    },

    /** @type {(seat: number, index: number, count: number) => Spot} */
    openHand(seat, index, count) {
      const { x, y, edge } = seatAt(seat);
      if (edge === "top") {
        return { x: x + (49 + index * 33) * unit, y: y - 4 * unit, width: 37 * unit, angle: 0 };
      }
      const offset = index - (count - 1) / 2;
      const width = Math.min(31 * unit, column / (count * 0.9 + 0.1));
      return { x: x + offset * width * 0.9, y: y - 12 * unit - width * 0.62, width, angle: offset * 3 };
    },

    /** @type {(seat: number, layer?: number) => Spot} The tricks that a seat has taken. */
    inPile(seat, layer = 0) {
      const { x, y, edge } = seatAt(seat);
      const [angle, lift] = [layer % 2 ? 7 : -5, layer * 0.9 * unit];
      if (edge === "bottom" && hasHand) {
        return { x: left + tableWidth - 32 * unit, y: status.y + 5 * unit - lift, width: 25 * unit, angle: 90 + angle };
      }
      const [across, width] = { top: [40, 22], bottom: [-42, 22], left: [28, 16], right: [-28, 16] }[edge];
      return { x: x + across * unit, y: y + 5 * unit - lift, width: width * unit, angle };
    },

    /** @type {(layer?: number) => Spot} */
    inStock: (layer = 0) => ({ ...stock, x: stock.x - layer, y: stock.y - layer }),

    /** @type {Spot} Where the called card is held up for all to see. */
    heldUp: { ...middle, width: trick.card * 1.8, angle: -4 },

    /** @type {Spot} */
    faceUp: { ...stock, x: stock.x + stockCard * 1.06, angle: 5 },
  };
}

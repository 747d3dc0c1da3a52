// Seats and sides as one viewer sees them: their names, their order and their colours.

/** @import { View } from "./protocol.js" */
import { t } from "./words.js";

/** @param {View} view */
export const ownSeat = (view) => view.me?.seat ?? 0;

/** @type {(view: View, seat: number) => number} */
export const sideOf = ({ table }, seat) => table.sides.findIndex((seats) => seats.includes(seat));

/** @param {View} view The viewer's side comes first, and then the rest in order of play. */
export function sidesInOrder(view) {
  const { sides } = view.table;
  const own = sideOf(view, ownSeat(view));
  return sides.map((_, n) => (own + n) % sides.length);
}

/**
 * The class that gives a side its colour.
 * @type {(view: View, side: number) => string}
 */
export const sideColour = (view, side) => `side${sidesInOrder(view).indexOf(side)}`;

/** @type {(view: View, seat: number) => string} */
export function seatName({ table, me }, seat) {
  if (seat === me?.seat) return t("You");
  return table.seats[seat]?.name ?? t.context("seat", "free");
}

/** @type {(view: View, side: number) => string} */
export function sideName(view, side) {
  const isOwn = (/** @type {number} */ seat) => Number(seat === view.me?.seat);
  return [...view.table.sides[side]]
    .sort((a, b) => isOwn(b) - isOwn(a))
    .map((seat) => seatName(view, seat))
    .reduce((first, second) => t("{first} & {second}", { first, second }));
}

/** @type {(view: View, side: number) => string} */
export function shortSideName(view, side) {
  const seats = view.table.sides[side];
  if (seats.length === 1 || !view.me) return sideName(view, side);
  return seats.includes(view.me.seat) ? t("Us") : t("Them");
}

/**
 * A total, with its sign in a game whose scores can fall.
 * @type {(view: View, total: number) => string}
 */
export const figure = ({ table }, total) =>
  table.deals && total ? `${total > 0 ? "+" : "−"}${Math.abs(total)}` : `${total}`;

/** @param {View} view Whether the viewer's own cards have a place on the table. */
export const hasHand = ({ table, deal, me }) => Boolean(me && deal && table.status !== "ended");

/** @param {View} view */
export const isAway = ({ table, me }) => Boolean(me && table.seats[me.seat]?.away);

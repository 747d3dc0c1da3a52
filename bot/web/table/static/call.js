// Chiamata's call: the lines above the table, what each seat is to it, and how it came out.

/** @import { Child } from "./dom.js" */
/** @import { Auction, Call, Deal, View } from "./protocol.js" */
import { isBid, moveName, promiseOf, times } from "./bids.js";
import { POINTS_IN_A_DEAL, cardName, cardPicture, rankLabel, rankName } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { figure, seatName, sideColour, sidesInOrder } from "./sides.js";
import { t } from "./words.js";

/** @param {...(string | false | null | undefined)} parts */
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {View | null} view */
export function drawCall(view) {
  const deal = view?.table.status !== "ended" && view?.deal?.phase !== "over" && view?.deal;
  fill(byId("call"), view && deal && deal.auction && plaque(view, deal, deal.auction));
}

/** @type {(view: View, deal: Deal, auction: Auction) => HTMLElement} */
function plaque(view, { trick }, auction) {
  const { bid, called, partner } = auction;
  const isNews = partner !== null && trick.some(({ card }) => card === called);
  const picture =
    called || !bid
      ? h("span.card", {}, cardPicture(called))
      : h("span.rank", { "aria-hidden": "true" }, rankLabel(bid[0]));
  const [first, ...rest] = isNews ? [revelation(view), promise(view, auction)] : lines(view, auction);
  const words = h("div", {}, h("strong", {}, first), rest.map((line) => line && h("p", {}, line)));
  return h("section.plaque", { "data-news": isNews }, picture, words);
}

/** @type {(view: View, auction: Auction) => string[]} */
function lines(view, auction) {
  const { bid, bidder, caller, called, doubled } = auction;
  if (!bid || bidder === null) return [t("No bids yet"), doubled ? t("This deal counts double.") : ""];
  if (caller === null) {
    const isOwn = bidder === view.me?.seat;
    return [
      isOwn ? t("You lead the auction") : t("{name} leads the auction", { name: seatName(view, bidder) }),
      dotted(t("Needs {points} points", { points: promiseOf(bid) }), times(auction.multiplier)),
    ];
  }
  const heading = t("Called: {card}", { card: called ? cardName(called) : rankName(bid[0]) });
  const sides = auction.partner === null ? secret(view, auction) : revelation(view);
  return [heading, promise(view, auction), called ? sides : t("The suit is still to come.")];
}

/** @type {(view: View, auction: Auction) => string} */
function promise(view, { bid, caller, multiplier }) {
  if (!bid || caller === null) return "";
  const [name, points] = [seatName(view, caller), promiseOf(bid)];
  const isOwn = caller === view.me?.seat;
  const needs = isOwn ? t("You need {points}", { points }) : t("{name} needs {points}", { name, points });
  return dotted(needs, times(multiplier));
}

/**
 * Tells the holder of the called card what it means.
 * @type {(view: View, auction: Auction) => string}
 */
function secret(view, { caller, called }) {
  if (!called || caller === null || !view.me?.hand.includes(called)) return "";
  if (caller === view.me.seat) return t("🤫 You play alone, and nobody knows.");
  return t("🤫 You are the secret partner.");
}

/** @param {View} view Who played the called card. */
export function revelation(view) {
  const { caller, partner } = view.deal?.auction ?? {};
  if (partner == null) return "";
  const [name, isOwn] = [seatName(view, partner), partner === view.me?.seat];
  if (partner === caller) return isOwn ? t("You play alone!") : t("{name} plays alone!", { name });
  return isOwn ? t("You are the partner!") : t("{name} is the partner!", { name });
}

/** @type {(call: {caller: number | null, partner: number | null}, seat: number) => string} */
export function roleOf({ caller, partner }, seat) {
  if (seat === caller) return seat === partner ? t.context("a caller", "alone") : t.context("under a name", "caller");
  return seat === partner ? t.context("under a name", "partner") : "";
}

/**
 * What goes under a seat's name: its last word in the auction, and later its role.
 * @type {(view: View, seat: number) => Child}
 */
export function seatTag({ deal }, seat) {
  const auction = deal?.auction;
  if (!auction) return null;
  const role = roleOf(auction, seat);
  if (auction.caller !== null) return role && h("span.said.best", {}, role);
  const move = auction.spoken.filter((said) => said.seat === seat).pop()?.move;
  if (!move) return null;
  return h(`span.said.${move === auction.bid ? "best" : isBid(move) ? "outbid" : "out"}`, {}, moveName(move));
}

/** @param {View} view Why the deal that has just ended does not count. Empty if it does. */
export function voidDeal(view) {
  const auction = view.deal?.phase === "over" ? view.deal.auction : null;
  if (!auction || auction.bid) return "";
  const seat = auction.spoken.find(({ move }) => move === "monte")?.seat;
  if (seat === undefined) return t("Nobody bid, so that deal doesn't count.");
  if (seat === view.me?.seat) return t("You cancelled that deal: a monte.");
  return t("{name} cancelled that deal: a monte.", { name: seatName(view, seat) });
}

/** @param {Call} call */
export const verdict = ({ made }) => (made ? t("The call succeeds") : t("The call fails"));

/** @param {Call} call */
export const callFigures = ({ taken, bid, multiplier }) =>
  dotted(
    t("{taken} points taken, {bid} needed", { taken, bid: promiseOf(bid) }),
    taken === POINTS_IN_A_DEAL && t("cappotto"),
    times(multiplier),
  );

/**
 * Each player's score in the last deal, and their total: the caller's side first, or else by total.
 * @type {(view: View, call: Call, byTotal?: boolean) => HTMLElement}
 */
export function scoreSheet(view, call, byTotal = false) {
  const { score, result } = view.table;
  const rank = (/** @type {number} */ seat) =>
    byTotal ? score[seat] : 2 * Number(seat === call.caller) + Number(seat === call.partner);
  const rows = sidesInOrder(view)
    .sort((a, b) => rank(b) - rank(a))
    .map((seat) => {
      const role = roleOf(call, seat);
      const name = h("div", {}, h("bdi", {}, seatName(view, seat)), role && h("small", {}, role));
      return h(
        `tr.${sideColour(view, seat)}`,
        { "data-marked": byTotal ? result?.winners.includes(seat) : Boolean(role) },
        h("th", { scope: "row" }, name),
        h("td", { "data-gain": call.scores[seat] > 0 }, figure(view, call.scores[seat])),
        h("td", {}, figure(view, score[seat])),
      );
    });
  const headings = [t.context("over a score", "deal"), t.context("over a score", "total")];
  const head = h("tr", {}, h("td"), headings.map((words) => h("th", { scope: "col" }, words)));
  return h("table.scores", {}, h("thead", {}, head), h("tbody", {}, rows));
}

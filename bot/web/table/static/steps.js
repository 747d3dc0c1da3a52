// What the table looks like between two views: a view's events, as moments to draw in turn.

/** @import { Deal, TableEvent, View } from "./protocol.js" */
import { isBid, suitNamed } from "./bids.js";
import { isCard } from "./cards.js";

/**
 * @typedef {object} Step
 * @property {View} view
 * @property {number} ms How long it stays, if nothing is waiting.
 * @property {TableEvent} [event] What this step shows happening.
 * @property {number} [drawer] The seat that has just drawn.
 * @property {boolean} [isLastCount] It shows a match's last deal being counted.
 */

const MS = { fly: 300, rest: 1100, collect: 380, draw: 130, deal: 170, partner: 1400, count: 3200 };

/**
 * The last step is `after` itself.
 * @type {(before: View | null, after: View) => Step[]}
 */
export function stepsBetween(before, after) {
  /** @type {Step[]} */
  const steps = [];
  carryPiles(before, after);
  for (const event of after.events) {
    const view = steps[steps.length - 1]?.view ?? before;
    if (view?.table.id === after.table.id) steps.push(...stepsOf(event, view, after));
  }
  // A card that ends no trick needs no step of its own: the next turn shows as it flies.
  const event = steps[steps.length - 1]?.event?.kind === "move" ? steps.pop()?.event : undefined;
  return [...steps, { view: after, ms: 0, event }];
}

/**
 * Gives `after` its piles, which the server sends only with a view that has no events.
 * @type {(before: View | null, after: View) => void}
 */
function carryPiles(before, { deal, events }) {
  if (!deal || deal.piles) return;
  deal.piles = before?.deal?.deal === deal.deal ? before.deal.piles : undefined;
  for (const event of events) if (event.kind === "trick") addToPile(deal, event.winner);
}

/** @type {(deal: Deal, winner: number) => void} */
function addToPile(deal, winner) {
  deal.piles = deal.hand_sizes.map((_, seat) => (deal.piles?.[seat] ?? 0) + Number(seat === winner));
}

/**
 * The view once this seat has made this move.
 * @type {(view: View, seat: number, move: string) => View}
 */
export function withMove(view, seat, move) {
  const next = betweenTurns(view);
  const { deal, me } = next;
  if (!deal) return next;
  deal.number += 1;
  if (!isCard(move)) {
    speak(deal, seat, move);
    return next;
  }
  deal.trick.push({ seat, card: move });
  deal.hand_sizes[seat] -= 1;
  if (me) me.hand = me.hand.filter((card) => card !== move);
  for (const open of me?.open_hands ?? []) open.cards = open.cards.filter((card) => card !== move);
  return next;
}

/** @type {(deal: Deal, seat: number, move: string) => void} */
function speak(deal, seat, move) {
  const [{ auction }, suit] = [deal, suitNamed(move)];
  if (!auction) return;
  if (suit) {
    [deal.phase, deal.trumps, auction.called] = ["play", suit, `${auction.bid?.[0]}${suit}`];
    return;
  }
  auction.spoken.push({ seat, move });
  if (isBid(move)) Object.assign(auction, { bid: move, bidder: seat });
}

/** @type {(event: TableEvent, view: View, after: View) => Step[]} */
function stepsOf(event, view, after) {
  switch (event.kind) {
    case "move":
      return [{ view: withMove(view, event.seat, event.move), ms: MS.fly, event }];
    case "partner":
      return partnerSteps(event, view);
    case "trick":
      return trickSteps(event, view);
    case "draw":
      return drawSteps(event, view, after);
    case "deal":
      return dealSteps(event, after);
    case "deal_over":
      return after.table.result ? lastCount(event, after) : [{ view, ms: 0, event }];
    default:
      return [{ view, ms: 0, event }];
  }
}

/** @type {(event: TableEvent & {kind: "partner"}, view: View) => Step[]} */
function partnerSteps(event, view) {
  const revealed = betweenTurns(view);
  if (revealed.deal?.auction) revealed.deal.auction.partner = event.seat;
  return [{ view: revealed, ms: MS.partner, event }];
}

/** @type {(event: TableEvent & {kind: "trick"}, view: View) => Step[]} */
function trickSteps(event, view) {
  const [resting, taken] = [betweenTurns(view), betweenTurns(view)];
  if (!resting.deal || !taken.deal) return [];
  Object.assign(resting.deal, { trick: event.plays, winning: event.winner });
  Object.assign(taken.deal, { trick: [], winning: null, last_trick: event });
  addToPile(taken.deal, event.winner);
  return [
    { view: resting, ms: MS.rest, event },
    { view: taken, ms: MS.collect },
  ];
}

/** @type {(event: TableEvent & {kind: "draw"}, view: View, after: View) => Step[]} */
function drawSteps(event, view, after) {
  let latest = view;
  return event.seats.map((drawer) => {
    const { deal, me } = (latest = betweenTurns(latest));
    if (deal) {
      deal.hand_sizes[drawer] += 1;
      deal.stock -= 1;
      if (!deal.stock) deal.face_up = null;
    }
    if (me?.seat === drawer && after.me) me.hand = after.me.hand;
    return { view: latest, ms: MS.draw, event, drawer };
  });
}

/** @type {(event: TableEvent, after: View) => Step[]} */
function dealSteps(event, after) {
  if (!after.deal || after.deal.number > 0) return [];
  const rounds = Math.max(...after.deal.hand_sizes);
  return Array.from({ length: rounds + 1 }, (_, round) => {
    const view = betweenTurns(after);
    if (view.deal) view.deal.hand_sizes.fill(round);
    if (view.me) view.me.hand = view.me.hand.slice(0, round);
    return { view, ms: MS.deal, event: round ? { kind: "draw", seats: [] } : event };
  });
}

/** @type {(event: TableEvent, after: View) => Step[]} */
function lastCount(event, after) {
  const view = betweenTurns(after);
  Object.assign(view.table, { status: "playing", result: null });
  if (view.me) view.me.can = [];
  return [{ view, ms: MS.count, event, isLastCount: true }];
}

/** @param {View} view A copy of it, with nobody to play. */
function betweenTurns(view) {
  /** @type {View} */
  const copy = JSON.parse(JSON.stringify(view));
  if (copy.deal) Object.assign(copy.deal, { turn: null, clock: null });
  if (copy.me) Object.assign(copy.me, { on_turn: false, moves: [] });
  return copy;
}

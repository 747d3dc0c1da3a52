// The signs and words that partners send each other.

/** @import { View } from "./protocol.js" */
import { t } from "./words.js";

const MOST_SHOWN = 2;

/** Eight signs for what one holds, and then four things to ask or promise. */
export const allSignals = () => [
  { name: "ace", face: "😗", meaning: t.context("signal", "Trump ace") },
  { name: "three", face: "😏", meaning: t.context("signal", "Trump three") },
  { name: "king", face: "🙄", meaning: t.context("signal", "Trump king") },
  { name: "queen", face: "🤷", meaning: t.context("signal", "Trump queen") },
  { name: "jack", face: "😛", meaning: t.context("signal", "Trump jack") },
  { name: "small", face: "😉", meaning: t.context("signal", "Small trump") },
  { name: "none", face: "😑", meaning: t.context("signal", "No trump") },
  { name: "high", face: "🐡", meaning: t.context("signal", "An ace or three off trumps") },
  { name: "carico", face: "💰", meaning: t.context("signal", "Give points") },
  { name: "liscio", face: "🍃", meaning: t.context("signal", "Play low") },
  { name: "briscola", face: "⚔️", meaning: t.context("signal", "Trump it") },
  { name: "prendo", face: "✋", meaning: t.context("signal", "I'll take it") },
];

/** @param {string} name */
export const signal = (name) =>
  allSignals().find((each) => each.name === name) ?? { name, face: "", meaning: name };

/**
 * What this partner has signalled since the viewer's last card.
 * @type {(view: View, seat: number) => string[]}
 */
export function freshSignals({ table, deal, me }, seat) {
  if (!deal || !me || deal.phase === "over" || table.status === "ended") return [];
  const plays = [...(deal.last_trick?.plays ?? []), ...deal.trick];
  const own = plays.map((play) => play.seat).lastIndexOf(me.seat);
  const since = own < 0 ? 0 : deal.number - plays.length + own + 1;
  const fresh = me.signals.filter((sent) => sent.seat === seat && sent.number >= since);
  return [...new Set(fresh.map((sent) => sent.signal))].slice(-MOST_SHOWN);
}

// How a deal or a match ended, in words and as bars.

/** @import { View } from "./protocol.js" */
import { verdict, voidDeal } from "./call.js";
import { POINTS_IN_A_DEAL } from "./cards.js";
import { h } from "./dom.js";
import { sideColour, sideName, sideOf, sidesInOrder } from "./sides.js";
import { t } from "./words.js";

/** @type {(view: View, winners: number[]) => boolean} */
export const hasWon = (view, winners) =>
  Boolean(view.me && winners.includes(sideOf(view, view.me.seat)));

/** @type {(view: View, sides: number[]) => [number, string]} */
const named = (view, sides) => [
  sides.flatMap((side) => view.table.sides[side]).length,
  sides.map((side) => sideName(view, side)).join(", "),
];

/** @param {View} view Some languages address a pair and a single player differently. */
const ownSideSize = ({ table }) => table.sides[0].length;

/** @param {View} view */
export function dealOutcome(view) {
  const winners = view.table.last_deal?.winners ?? [];
  const size = ownSideSize(view);
  const call = view.table.last_deal?.call;
  if (voidDeal(view)) return voidDeal(view);
  if (call) return verdict(call);
  if (!winners.length) return t("The deal is a draw");
  if (hasWon(view, winners)) return t.plural("You win the deal", "You win the deal", size);
  const [count, names] = named(view, winners);
  return t.plural("{names} wins the deal", "{names} win the deal", count, { names });
}

/** @param {View} view */
export function matchOutcome(view) {
  const winners = view.table.result?.winners ?? [];
  const size = ownSideSize(view);
  const { result, score, daily } = view.table;
  if (!winners.length && result?.ending === "played") return daily ? t("The deal is a draw") : t("The match is drawn");
  if (!winners.length) return view.deal ? t("Match over") : t("The table is closed.");
  if (hasWon(view, winners)) {
    return winners.length > 1 ? t("You share first place") : t.plural("You won!", "You won!", size);
  }
  if (view.me && score.length > 2) {
    const own = score[sideOf(view, view.me.seat)];
    const place = 1 + score.filter((total) => total > own).length;
    return t("Place {place} of {players}", { place, players: score.length });
  }
  if (view.me) return t.plural("You lost", "You lost", size);
  const [count, names] = named(view, winners);
  if (winners.length > 1) return t("{names} share the match", { names });
  return t.plural("{names} wins the match", "{names} win the match", count, { names });
}

/** @param {View} view How the match was cut short, if it was. */
export function endingNote({ table }) {
  if (table.daily && table.result?.ending === "expired") return t("This deal ended at midnight, Rome time. A new one is ready.");
  /** @type {Record<string, string>} */
  const notes = {
    conceded: t.context("how a match ended", "conceded"),
    forfeited: t.context("how a match ended", "by forfeit"),
    expired: t.context("how a match ended", "closed, as nobody was playing"),
  };
  return notes[table.result?.ending ?? ""];
}

/**
 * A deal's points, the viewer's first. With more than two sides, each figure has its name.
 * @type {(view: View, points: number[]) => string}
 */
export function pointsLine(view, points) {
  const sides = sidesInOrder(view);
  if (sides.length === 2) return sides.map((side) => points[side]).join("–");
  return sides.map((side) => `\u2068${sideName(view, side)}\u2069\u00a0${points[side]}`).join(", ");
}

/**
 * A row for each side, with a bar as long as its share of `most`.
 * @type {(view: View, totals: number[], winners: number[], most?: number) => HTMLElement}
 */
export function totalBars(view, totals, winners, most = POINTS_IN_A_DEAL) {
  const rows = sidesInOrder(view).map((side) => {
    const row = h(
      `li.${sideColour(view, side)}`,
      { "data-won": winners.includes(side) },
      h("bdi", {}, sideName(view, side)),
      h("strong", {}, `${totals[side]}`),
    );
    row.style.setProperty("--share", `${Math.max(0, totals[side]) / most}`);
    return row;
  });
  return h("ul.totals", {}, rows);
}

// The middle of the felt while chiamata's auction lasts: the viewer's choices, or what was said.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Auction, View } from "./protocol.js" */
import { isBid, moveName, promiseOf, suitNamed, times } from "./bids.js";
import { POINTS_IN_A_DEAL, cardName, cardPicture, rankLabel, smallCard } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { closing, drawSheet, openSheet } from "./sheet.js";
import { seatName, sideColour } from "./sides.js";
import { t } from "./words.js";

const MOST_LINES = 6;

/** @param {Game} game */
export function drawAuction(game) {
  const { view } = game;
  const deal = view?.table.status === "playing" ? view.deal : null;
  const holder = byId("auction");
  // A suit that is named after the first trick is chosen with that trick in sight.
  const isAbove = holder.classList.toggle("above", Boolean(deal?.trick.length));
  fill(holder, view && deal?.auction && contentOf(game, view, deal.auction));
  byId("call").classList.toggle("covered", isAbove && holder.hasChildNodes());
}

/** @type {(game: Game, view: View, auction: Auction) => Child} */
function contentOf(game, view, auction) {
  const { phase, trick } = view.deal ?? {};
  if (phase !== "auction" && phase !== "naming") return null;
  if (!game.moves.length) return !trick?.length && spoken(view, auction);
  return phase === "naming" ? suits(game, view, auction) : bids(game, auction);
}

/** @type {(view: View, auction: Auction) => HTMLElement} */
function spoken(view, auction) {
  const lines = auction.spoken.slice(-MOST_LINES).map(({ seat, move }) =>
    h(
      `li.${sideColour(view, seat)}`,
      { "data-best": move === auction.bid, "data-bid": isBid(move) },
      h("bdi", {}, seatName(view, seat)),
      h("strong", {}, moveName(move)),
    ),
  );
  return h("ol.spoken", { "aria-label": t("The auction") }, lines);
}

/** @type {(game: Game, move: string, style: string, label: string, ...content: Child[]) => HTMLElement} */
function choice(game, move, style, label, ...content) {
  const mark = move === game.hinted && "hinted";
  const attributes = { name: move, "aria-label": label, "data-mark": mark };
  return h(`button.${style}`, { ...attributes, onclick: () => game.move(move) }, content);
}

/** @type {(auction: Auction, points: number) => string} */
const stake = ({ flat, doubled }, points) =>
  flat ? "" : times(Math.floor((points - 51) / 10) * (doubled ? 2 : 1));

/** @type {(game: Game, auction: Auction) => HTMLElement} */
function bids(game, auction) {
  const isOnPoints = auction.bid?.[0] === "2";
  const tiles = auction.suggested.map((bid) => {
    const label = isOnPoints ? `${promiseOf(bid)}` : rankLabel(bid);
    const note = isOnPoints && stake(auction, promiseOf(bid));
    return choice(game, bid, "bid", moveName(bid), label, note && h("small", {}, note));
  });
  const [pass, monte] = [t.context("button", "Pass"), t.context("button", "A monte")];
  const more = { name: "pad", onclick: () => showPad(game) };
  return h(
    "div.bids",
    { role: "group", "aria-label": t("Your bid") },
    isOnPoints && h("p", {}, t("The two, with how many points?")),
    tiles,
    isOnPoints && h("button.say", more, t("More…")),
    choice(game, "pass", "say.primary", pass, pass),
    game.moves.includes("monte") && choice(game, "monte", "say", monte, monte),
  );
}

/**
 * Each suit is shown as the card that it would call.
 * @type {(game: Game, view: View, auction: Auction) => HTMLElement}
 */
function suits(game, { me }, { bid }) {
  const cards = game.moves.map((move) => {
    const card = `${bid?.[0]}${suitNamed(move)}`;
    const alone = me?.hand.includes(card) && t.context("a caller", "alone");
    const label = alone ? `${cardName(card)}, ${alone}` : cardName(card);
    const picture = h("span.card", {}, cardPicture(card));
    return choice(game, move, "suit", label, picture, alone && h("small", {}, alone));
  });
  return h("div.suits", { role: "group", "aria-label": t("Name the suit") }, cards);
}

/** @param {Game} game The number pad, for any total that is still open. */
function showPad(game) {
  let typed = "";

  /** @type {(name: string, label: string, text: () => string, disabled: boolean) => HTMLElement} */
  function key(name, label, text, disabled) {
    const onclick = () => {
      typed = text();
      drawSheet();
    };
    return h("button", { name, "aria-label": label, "data-repeats": true, disabled, onclick }, name);
  }

  openSheet(() => {
    const { me, deal } = game.view ?? {};
    const totals = game.moves.filter(isBid).map((bid) => `${promiseOf(bid)}`);
    if (!me || !deal?.auction || !totals.length) return null;
    const leadsOn = (/** @type {string} */ text) => totals.some((total) => total.startsWith(text));
    const digit = (/** @type {string} */ n) => key(n, n, () => typed + n, !leadsOn(typed + n));
    const isWhole = totals.includes(typed);
    const range = t("From {least} to {most}", { least: totals[0], most: POINTS_IN_A_DEAL });
    const say = { name: "bid", disabled: !isWhole, onclick: closing(() => game.move(`2:${typed}`)) };
    const note = typed ? isWhole && stake(deal.auction, Number(typed)) : range;
    return {
      title: t("Your bid"),
      body: [
        h("div.reminder.whole", {}, me.hand.map(smallCard)), // The sheet covers the hand.
        h("output", {}, typed, note && h("small", {}, note)),
        h(
          "div.pad",
          {},
          [..."123456789"].map(digit),
          key("⌫", t("Delete"), () => typed.slice(0, -1), !typed),
          digit("0"),
          h("button.primary", say, t.context("button", "Bid")),
        ),
      ],
    };
  });
}

// The panel in the middle of the felt, for whenever no card is being played.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { IconName } from "./icons.js" */
/** @import { ListedTable, View } from "./protocol.js" */
import { FINAL } from "./connection.js";
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { dealOutcome, endingNote, hasWon, matchOutcome, totalBars } from "./results.js";
import { showReview } from "./review.js";
import { sidesInOrder } from "./sides.js";
import { closeApp, initData } from "./telegram.js";
import { t } from "./words.js";

/** By the table's status. A slim panel leaves the seats in sight. */
const SIZES = { open: "slim", paused: "slim", playing: "wide", ended: "full" };

/** @param {Game} game */
export function drawPanel(game) {
  const content = contentOf(game);
  const size = SIZES[game.view?.table.status ?? "ended"];
  byId("seats").hidden = Boolean(content) && size !== "slim";
  fill(byId("panel"), content && h(`section.panel.${size}`, {}, content));
}

/** @type {(game: Game) => Child[] | null} */
function contentOf(game) {
  const { view } = game;
  if (game.closed || !initData) return closed(game);
  if (game.noTable && game.isReady) {
    return [h("p", {}, game.noTable), ...game.tables.map((table) => wayTo(game, table)), toChat()];
  }
  if (!view) return [h("span.spinner"), h("p", {}, t("Connecting…"))];
  if (view.table.status === "ended") return matchOver(game, view);
  if (view.table.status === "open") return filling(view);
  if (view.table.status === "paused") return paused(view);
  if (view.deal?.phase === "over") return dealOver(game, view);
  return null;
}

/** @type {(name: IconName, label: string, onclick: () => unknown, style?: string) => HTMLElement} */
const action = (name, label, onclick, style = "plain") =>
  h(`button.action.${style}`, { name, onclick }, icon(name), h("span", {}, label));

const toChat = () => action("chat", t("Back to the chat"), closeApp);

/** @type {(game: Game, table: ListedTable, label?: string) => HTMLElement} */
function wayTo(game, { id, title }, label = title) {
  const button = action("arrow", label, () => game.open(id), "primary");
  button.dataset.table = `${id}`;
  return button;
}

/** @param {Game} game */
function closed(game) {
  if (game.closed !== FINAL.replaced) {
    return [h("p", {}, t("Open the table again from the button under your cards.")), toChat()];
  }
  return [
    h("p", {}, t("The table is open in too many other windows.")),
    action("arrow", t("Play here"), () => game.connect(), "primary"),
  ];
}

/** @param {View} view */
function filling({ table }) {
  const free = table.seats.filter((seat) => !seat).length;
  const words = t.plural("Waiting for {count} more player", "Waiting for {count} more players", free);
  return [h("span.spinner"), h("p", {}, free ? words : t("Next deal in a moment"))];
}

/** @param {View} view */
function paused({ table }) {
  const why = table.on_hold
    ? t("The organiser has paused play.")
    : t("Everyone is away. Play goes on when someone comes back.");
  return [h("p", {}, why)];
}

/** @type {(game: Game) => Child} */
const reviewButton = (game) =>
  game.can("review") && action("review", t.context("noun", "Review"), () => showReview(game));

/** @type {(game: Game, view: View) => Child[] | null} */
function dealOver(game, view) {
  const last = view.table.last_deal;
  if (!last) return null;
  const next = view.table.decided
    ? t("The match is decided when one of the winners comes back.")
    : t("Next deal in a moment");
  return [
    h("h2", {}, dealOutcome(view)),
    totalBars(view, last.points, last.winners),
    reviewButton(game),
    h("p.note", {}, next),
  ];
}

/** @type {(game: Game, view: View) => Child[]} */
function matchOver(game, view) {
  const { score, last_deal: last, result, tournament, rematch } = view.table;
  const winners = result?.winners ?? [];
  const note = endingNote(view);
  const isWon = hasWon(view, winners);
  const next = game.tables.find(
    (table) => table.id !== view.table.id && tournament && table.tournament === tournament,
  );
  const rejoined = game.tables.find((table) => table.id === rematch);
  const points = last && sidesInOrder(view).map((side) => last.points[side]).join("–");
  return [
    (isWon || (!view.me && winners.length > 0)) && h("span.trophy", {}, icon("trophy")),
    h("h2", {}, matchOutcome(view)),
    note && h("p.note", {}, note),
    view.deal && totalBars(view, score, winners, Math.max(1, ...score)),
    points && result?.ending === "played" && h("p.note", {}, t("Last deal: {points}", { points })),
    next && wayTo(game, next, t("Next match")),
    !next && isWon && tournament !== null && h("p.note", {}, t("Any next match will appear here.")),
    rejoined ? wayTo(game, rejoined, t("Rematch")) : rematchButton(game, rematch !== null),
    h("div.actions", {}, reviewButton(game), action("chat", t("Chat"), closeApp)),
  ];
}

/** @type {(game: Game, isAsked: boolean) => Child} */
function rematchButton(game, isAsked) {
  const label = isAsked ? t("Join the rematch") : t("Rematch");
  return game.can("rematch") && action("rematch", label, () => game.rematch(), "primary");
}

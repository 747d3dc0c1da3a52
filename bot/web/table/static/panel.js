// The panel in the middle of the felt, for whenever no card is being played.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { ListedTable, TableResult, View } from "./protocol.js" */
import { callFigures, scoreSheet, verdict, voidDeal } from "./call.js";
import { smallCard } from "./cards.js";
import { trophy } from "./celebration.js";
import { FINAL } from "./connection.js";
import { action } from "./controls.js";
import { count } from "./count.js";
import { dailyResult } from "./daily.js";
import { byId, fill, h } from "./dom.js";
import { showLookBack } from "./look_back.js";
import { dealOutcome, endingNote, hasWon, matchOutcome, pointsLine, totalBars } from "./results.js";
import { showReview } from "./review.js";
import { closeApp, initData } from "./telegram.js";
import { nextSteps } from "./tournament.js";
import { t } from "./words.js";

/** By the table's status. A slim panel leaves the seats in sight. */
const SIZES = { open: "slim", paused: "slim", playing: "wide", ended: "full" };

/** @param {Game} game */
export function drawPanel(game) {
  const content = contentOf(game);
  const { view } = game;
  const status = view?.table.status ?? "ended";
  const size = view && status === "playing" && voidDeal(view) ? "slim" : SIZES[status];
  byId("seats").hidden = Boolean(content) && size !== "slim";
  const panel = content && h(`section.panel.${size}`, {}, content);
  panel?.classList.toggle("with-scores", panel.querySelector(".scores") !== null);
  const [holder, subject] = [byId("panel"), `${view?.table.id} ${view?.deal?.deal} ${status} ${Boolean(panel)}`];
  const before = holder.firstChild;
  fill(holder, panel);
  // A panel that only changes its words does not make its entrance, or its count, again.
  if (holder.firstChild !== before) holder.classList.toggle("settled", holder.dataset.subject === subject);
  holder.dataset.subject = subject;
}

/** @type {(game: Game) => Child[] | null} */
function contentOf(game) {
  const { view } = game;
  if (game.closed || !initData) return closed(game);
  if (game.noTable && game.isReady) {
    return [h("p", {}, game.noTable), ...game.tables.map((table) => wayTo(game, table)), toHome(game), toChat()];
  }
  if (game.home || view?.lobby) return null;
  if (!view) return [h("span.spinner"), h("p", {}, t("Connecting…"))];
  if (view.table.status === "ended") return matchOver(game, view);
  if (view.table.status === "paused") return paused(view);
  if (view.deal?.phase === "over") return dealOver(game, view);
  return null;
}

/** @param {Game} game */
const toHome = (game) => action("home", t("Home"), () => game.goHome());

const toChat = () => action("chat", t("Back to the chat"), closeApp);

/** @type {(game: Game, table: ListedTable, label?: string) => HTMLElement} */
function wayTo(game, { id, title }, label = title) {
  const button = action("arrow", label, () => game.open(id), "primary");
  button.dataset.table = `${id}`; // So that `fill` tells it from a button to another table.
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
function paused({ table }) {
  const why = table.on_hold
    ? t("The organiser has paused play.")
    : t("Everyone is away. Play goes on when someone comes back.");
  return [h("p", {}, why)];
}

/** @type {(game: Game) => Child} */
const reviewButton = (game) =>
  game.can("review") && action("review", t.context("noun", "Review"), () => showReview(game));

/** @type {(game: Game) => Child} */
const afterDeal = (game) =>
  game.can("review") &&
  h("div.actions", {}, reviewButton(game), action("rewind", t("Look back"), () => showLookBack(game)));

/** @type {(game: Game, view: View) => Child[] | null} */
function dealOver(game, view) {
  const { last_deal: last } = view.table;
  const next = view.table.decided
    ? t("The match is decided when one of the winners comes back.")
    : t("Next deal in a moment");
  const [heading, soon] = [h("h2", {}, dealOutcome(view)), !game.step?.isLastCount && h("p.note", {}, next)];
  const dealAgain = () => game.ask("next_deal", { after: game.view?.deal?.deal });
  const onward = game.can("next_deal") ? action("arrow", t("Next deal"), dealAgain, "primary") : soon;
  const auction = view.deal?.auction;
  if (auction && voidDeal(view)) {
    const isDoubled = !auction.flat && auction.spoken.some(({ move }) => move === "monte");
    return [h("p", {}, voidDeal(view)), isDoubled ? h("p.note", {}, t("The next deal counts double.")) : soon];
  }
  if (!last) return null;
  if (!last.call) return [heading, count(game, view, last), afterDeal(game), onward];
  const words = h("div", {}, heading, h("p.note", {}, callFigures(last.call)));
  return [
    h("div.verdict", {}, auction?.called && smallCard(auction.called), words),
    count(game, view, last),
    scoreSheet(view, last.call),
    afterDeal(game),
    onward,
  ];
}

/** @type {(view: View, winners: number[]) => Child[]} */
function finalScore(view, winners) {
  const { score, last_deal: last, result } = view.table;
  if (!view.deal) return [];
  const isOneDeal = result?.ending === "played" && last?.ordinal === 1 && score.length === 2;
  if (isOneDeal || view.table.daily) return [last && totalBars(view, last.points, winners)];
  const points = last?.call
    ? `${verdict(last.call)}. ${callFigures(last.call)}`
    : last && t("Last deal: {points}", { points: pointsLine(view, last.points) });
  return [
    last?.call ? scoreSheet(view, last.call, true) : totalBars(view, score, winners, Math.max(1, ...score)),
    result?.ending === "played" && points && h("p.note", {}, points),
  ];
}

/** @type {(game: Game, view: View) => Child[]} */
function matchOver(game, view) {
  const { players, result, tournament, rematch } = view.table;
  const winners = result?.winners ?? [];
  const prospects = tournament === null ? undefined : game.tournaments.get(tournament);
  // An organiser's decision closes the table, and only the tournament knows who has won by it.
  const award = result?.ending !== "played" && !winners.length && prospects?.result?.table === view.table.id ? prospects.result : null;
  const note = award ? t("Decided by the organiser: {margin}", { margin: award.margin }) : endingNote(view);
  const isWon = award ? award.won : hasWon(view, winners);
  const outcome = award ? awardOutcome(view, award) : matchOutcome(view);
  const isChampion = prospects?.medal === 1;
  const rejoined = game.tables.find((table) => table.id === rematch);
  const larger = t("Play with {players}", { players: players + 1 });
  return [
    isChampion ? trophy("tournament", prospects.id) : (isWon || (!view.me && winners.length > 0)) && trophy("match", view.table.id),
    h("h2", { "data-champion": isChampion }, isChampion ? prospects.headline.replace("🏆 ", "") : outcome),
    note && h("p.note", {}, note),
    ...(award ? [] : finalScore(view, winners)),
    prospects && h("h3", {}, isChampion ? `${prospects.title} · ${prospects.group}` : prospects.headline),
    ...(prospects ? nextSteps(game, prospects) : []),
    ...dailyResult(game, view),
    rejoined ? wayTo(game, rejoined, t("Rematch")) : rematchButton(game, rematch !== null),
    game.can("one_more") && !rejoined && action("substitute", larger, () => game.rematch(true)),
    afterDeal(game),
    !view.me && toChat(),
  ];
}

/** @type {(view: View, award: TableResult) => string} */
function awardOutcome({ table }, { won, lost }) {
  const size = table.sides[0].length;
  if (won) return t.plural("You won!", "You won!", size);
  return lost ? t.plural("You lost", "You lost", size) : t("The match is drawn");
}

/** @type {(game: Game, isAsked: boolean) => Child} */
function rematchButton(game, isAsked) {
  const label = isAsked ? t("Join the rematch") : t("Rematch");
  return game.can("rematch") && action("rematch", label, () => game.rematch(), "primary");
}

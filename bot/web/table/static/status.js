// The line above the hand, which says whose turn it is, and the clock.

/** @import { Game } from "./game.js" */
/** @import { Trick, View } from "./protocol.js" */
import { pointsIn } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { isAway, seatName } from "./sides.js";
import { t } from "./words.js";

const HURRY_SECONDS = 10;

/** @param {Game} game */
export function drawStatus(game) {
  const [kind, text] = statusOf(game);
  const clock = kind !== "plain" && game.view?.me?.on_turn && h("span.seconds", { "aria-hidden": "true" });
  const back = h("button.pill.own", { name: "back", onclick: () => game.ask("back") }, t("I'm back"));
  fill(
    byId("status"),
    text && h(`p.pill.${kind}`, {}, h("span.words", {}, text), clock),
    game.isConnected && game.can("back") && back,
  );
  drawClock(game);
}

/** @type {(game: Game) => ["own" | "offline" | "plain", string]} */
function statusOf({ view, step, isConnected, clock }) {
  if (!view) return ["plain", ""];
  const { table, deal, me } = view;
  if (!isConnected) return ["offline", t("Reconnecting…")];
  if (!deal || table.status === "ended") return ["plain", ""];
  if (isAway(view)) return ["plain", t("You are away")];
  if (table.status === "paused") return ["plain", t("Paused")];
  if (step?.event?.kind === "trick") return ["plain", trickTaken(view, step.event)];
  if (step?.event?.kind === "partner") return ["plain", t("The called card falls")];
  if (me?.on_turn) return ["own", deal.phase === "naming" ? t("Name the suit") : t("Your turn")];
  if (deal.turn === null) return ["plain", ""];
  if (clock?.paused) return ["plain", t("{name} is offline: clock paused", { name: seatName(view, deal.turn) })];
  return ["plain", waitingFor(deal.phase, seatName(view, deal.turn))];
}

/** @type {(phase: string, name: string) => string} */
function waitingFor(phase, name) {
  if (phase === "auction") return t("{name} to bid", { name });
  return phase === "naming" ? t("{name} names the suit", { name }) : t("{name} to play", { name });
}

/** @type {(view: View, trick: Trick) => string} */
export function trickTaken(view, { plays, winner }) {
  const [points, name] = [pointsIn(plays), seatName(view, winner)];
  return winner === view.me?.seat
    ? t.plural("You take {count} point", "You take {count} points", points)
    : t.plural("{name} takes {count} point", "{name} takes {count} points", points, { name });
}

/** @param {Game} game The clock shows wherever board.css finds a `.seconds` on turn. */
export function drawClock({ clock }) {
  const board = byId("board");
  const seconds = Math.ceil(clock?.left ?? 0);
  board.dataset.clock = !clock ? "off" : seconds <= HURRY_SECONDS ? "hurry" : "on";
  for (const element of board.querySelectorAll(".pill .seconds, .on-turn .seconds")) {
    element.textContent = clock ? written(seconds) : "";
    element.parentElement?.style.setProperty("--left", `${clock ? clock.left / clock.seconds : 1}`);
  }
}

/** @param {number} seconds */
function written(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

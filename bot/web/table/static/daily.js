// The deal of the day: its tile on the home screen, its result, and friends' attempts.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Daily, DailyResult, View } from "./protocol.js" */
import { action } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { showLookBack } from "./look_back.js";
import { openSheet } from "./sheet.js";
import { t } from "./words.js";

const RETRY_MS = 3000;
/** @type {number | null} The table whose result has been asked for. */
let asked = null;
/** @type {DailyResult | null} */
let result = null;

/** @type {(game: Game, daily: Daily) => {name: string, title: string, detail: string, onclick: () => unknown}} */
export function dailyTile(game, { table, points, par, run }) {
  const score = points !== null && t.plural("{count} point", "{count} points", points);
  const state = score || (table ? t("Resume it before midnight") : t("The same cards for everyone"));
  return {
    name: "daily",
    title: t("Deal of the day"),
    detail: [state, par !== null && t("par {par}", { par }), run].filter(Boolean).join(" · "),
    onclick: () => game.start("play_daily"),
  };
}

/** @type {(game: Game, view: View) => Child[]} What a finished attempt adds to the match's result. */
export function dailyResult(game, { table }) {
  if (!table.daily) return [];
  if (table.result?.ending !== "played") return [action("sun", t("Deal of the day"), () => game.start("play_daily"), "primary")];
  if (asked !== table.id) load(game, table.id);
  if (result?.own.table !== table.id) return [];
  const { own, friends } = result;
  return [
    h("p", {}, own.verdict),
    own.run && h("p.note", {}, own.run),
    action("substitute", t("Friends' attempts"), () => showFriends(game, table.id), friends.length ? "primary" : "plain"),
  ];
}

/** @type {(game: Game, table: number) => Promise<void>} */
async function load(game, table) {
  if (game.view?.table.id !== table) {
    asked = null;
    return;
  }
  asked = table;
  const found = game.isConnected ? (await game.ask("daily"))?.daily : undefined;
  if (!found || found.own.par === null) setTimeout(() => load(game, table), RETRY_MS);
  result = found ?? result;
  game.redraw();
}

/** @type {(game: Game, table: number) => void} */
function showFriends(game, table) {
  if (result?.own.par !== null) load(game, table); // Others may have finished since.
  openSheet(() => {
    const rows = (result?.friends ?? []).map((friend) =>
      h(
        "button.row",
        { name: `friend-${friend.table}`, onclick: () => showLookBack(game, 1, friend) },
        h("span.lines", {}, h("bdi", {}, friend.name), friend.run && h("small", {}, friend.run)),
        h("strong", {}, `${friend.points}`),
        icon("next"),
      ),
    );
    const nobody = t("No friend has finished it yet. To compare scores, send /daily in your group.");
    return { title: t("Friends' attempts"), body: rows.length ? rows : [h("p.note", {}, nobody)] };
  });
}

// Where the person stands in a tournament, and its standings. bot/views/prospects.py is its source.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Prospects, StandingsTable } from "./protocol.js" */
import { isNewTitle, trophy } from "./celebration.js";
import { action } from "./controls.js";
import { h } from "./dom.js";
import { openSheet } from "./sheet.js";
import { t } from "./words.js";

/**
 * What comes next, with a button for each step that the person can take.
 * @type {(game: Game, prospects: Prospects) => Child[]}
 */
export function nextSteps(game, { id: tournament, lines, offers }) {
  const table = game.tables.find((each) => each.tournament === tournament && each.id !== game.view?.table.id);
  const buttons = offers.map(({ label, step, subject, is_main }) => {
    const onclick = () => game.request("step", { tournament, step, subject });
    return h(`button.action.${is_main ? "primary" : "plain"}`, { name: `${step}-${tournament}-${subject}`, onclick }, label);
  });
  const play = table && action("arrow", game.home ? t("Go to your table") : t("Next match"), () => game.open(table.id), "primary");
  if (play) play.dataset.table = `${table.id}`; // So that `fill` tells it from a button to another table.
  return [lines.length > 0 && h("p.note.next", {}, lines.join("\n")), play, ...buttons];
}

/** @type {(game: Game, prospects: Prospects) => HTMLElement} */
export function tournamentCard(game, prospects) {
  const { id, title, group, headline, medal } = prospects;
  return h(
    "article.tournament",
    { "data-id": id, "data-medal": medal },
    isNewTitle(prospects) && trophy("tournament", id),
    h("bdi.note", {}, `${title} · ${group}`),
    h("h2", {}, headline),
    nextSteps(game, prospects),
    action("trophy", t("Standings"), () => showStandings(game, id)),
  );
}

/** @type {(game: Game, tournament: number) => Promise<void>} */
export async function showStandings(game, tournament) {
  const found = (await game.request("standings", { tournament }))?.standings;
  if (!found) return;
  const notes = [found.subtitle, ...found.legend];
  openSheet(() => ({ title: t("Standings"), body: [found.tables.map(standingsTable), notes.map((note) => h("p.note", {}, note))] }));
}

/** @param {StandingsTable} table */
function standingsTable({ heading, columns, rows }) {
  const lines = rows.map(({ place, name, note, figures, own }) =>
    h(
      "tr",
      { "aria-current": own && "true" },
      h("td", {}, `${place}`),
      h("th", { scope: "row" }, h("bdi", {}, name), h("small", {}, note)),
      figures.map((figure) => h("td", {}, figure)),
    ),
  );
  const head = h("tr.note", {}, h("td"), h("th", {}, heading), columns.map((column) => h("td", {}, column)));
  return h("table.standings", {}, head, lines);
}

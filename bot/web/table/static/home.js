// The home screen: the ways to start a game, and the person's tables and tournaments.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Home, ListedTable, Terms } from "./protocol.js" */
import { smallCard } from "./cards.js";
import { isNewTitle } from "./celebration.js";
import { action, chips } from "./controls.js";
import { dailyTile } from "./daily.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { showRules } from "./rules.js";
import { showSettings } from "./settings.js";
import { closing, openSheet } from "./sheet.js";
import { tournamentCard } from "./tournament.js";
import { t } from "./words.js";

const FAN = ["Af", "3c", "Ad", "Ks", "As"];
/** @type {(Terms & {level: string}) | null} What was chosen for a game against the computer. */
let chosen = null;
/** Once one has asked for a tap they stay on top, so that its answer is seen. */
let tournamentsLead = false;

/** @type {(game: Game, home: Home) => Child[]} */
export function homeScreen(game, home) {
  const tables = game.tables.filter((table) => !table.private && table.id !== home.daily.table).sort((a, b) => Number(b.on_turn) - Number(a.on_turn));
  const tournaments = [...game.tournaments.values()].sort((a, b) => b.id - a.id);
  const isChampion = tournaments.some(isNewTitle);
  tournamentsLead ||= isChampion || tournaments.some(({ offers }) => offers.some((offer) => offer.is_main));
  const entered = section(t("Your tournaments"), tournaments.map((each) => tournamentCard(game, each)));
  return [
    !isChampion && h("div.hero", {}, h("div.fan", { "aria-hidden": "true" }, FAN.map(smallCard)), h("h1", {}, "Briscola")),
    section(t("Your tables"), tables.map((table) => tableTile(game, table))),
    tournamentsLead && entered,
    section(t("Play"), [computerTile(game, home), friendsTile(game), tile("sun", dailyTile(game, home.daily))]),
    !tournamentsLead && entered,
    h(
      "div.actions",
      {},
      action("rules", t("Rules"), () => showRules(game)),
      action("settings", t("Settings"), () => showSettings(game)),
    ),
  ];
}

/** @type {(heading: string, items: Child[]) => Child} */
const section = (heading, items) => items.length > 0 && h("section", {}, h("h3", {}, heading), items);

/**
 * One large button of the home screen.
 * @param {IconName} picture
 * @param {{name: string, title: string, detail: string, tag?: string | false, onclick: () => unknown}} content
 */
function tile(picture, { name, title, detail, tag, onclick }) {
  const words = h("span.lines", {}, h("bdi", {}, title), h("small", {}, detail));
  return h("button.tile", { name, onclick }, h("span.badge", {}, icon(picture)), words, tag && h("span.tag", {}, tag));
}

/** @type {(game: Game, table: ListedTable) => HTMLElement} */
function tableTile(game, { id, title, status, on_turn, players }) {
  const state = { open: t("Waiting for players"), paused: t("Paused") }[status];
  const detail = state ?? game.home?.games.find(({ value }) => value.players === players)?.label ?? "";
  return tile("trick", { name: `table-${id}`, title, detail, tag: on_turn && t("Your turn"), onclick: () => game.open(id) });
}

/** @param {Game} game */
const friendsTile = (game) =>
  tile("substitute", {
    name: "friends",
    title: t("Play with friends"),
    detail: t("Open a table and send its link"),
    onclick: () => game.start("play_friends"),
  });

/** @type {(game: Game, home: Home) => HTMLElement} */
function computerTile(game, home) {
  const going = game.tables.find((table) => table.private);
  const terms = Object.values(picksFor(home)).map((picks) => picks.find((pick) => pick.chosen)?.label);
  const play = tile("computer", {
    name: "computer",
    title: going ? t("Resume your game") : t("Play the computer"),
    detail: going ? going.title : terms.filter(Boolean).join(" · "),
    onclick: () => game.start("play_computer", choiceFor(home)),
  });
  const label = t("Choose the game and the level");
  const choose = h("button.tile", { name: "choose", "aria-label": label, onclick: () => showChoices(game, home) }, icon("settings"));
  return h("div.main-tile", {}, play, !going && choose);
}

/** @param {Home} home */
function choiceFor({ games, levels }) {
  const level = (levels.find((pick) => pick.chosen) ?? levels[0]).value;
  return chosen ?? { ...(games.find((pick) => pick.chosen) ?? games[0]).value, level };
}

/** @param {Home} home */
function picksFor(home) {
  const { players, target, level } = choiceFor(home);
  return {
    games: home.games.map((pick) => ({ ...pick, chosen: pick.value.players === players })),
    lengths: home.lengths[players].map((pick) => ({ ...pick, chosen: pick.value.target === target })),
    levels: home.levels.map((pick) => ({ ...pick, chosen: pick.value === level })),
  };
}

/** @type {(game: Game, home: Home) => void} */
function showChoices(game, home) {
  /** @param {Terms | {level: string}} change */
  function choose(change) {
    chosen = { ...choiceFor(home), ...change };
    game.redraw();
  }
  openSheet(() => {
    const { games, lengths, levels } = picksFor(home);
    const start = closing(() => game.start("play_computer", choiceFor(home)));
    return {
      title: t("Play the computer"),
      body: [
        chips(t("Game"), games, choose),
        chips(t("Length"), lengths, choose),
        chips(t("The computer's level"), levels, (level) => choose({ level })),
        action("arrow", t("Deal the cards"), start, "primary"),
      ],
    };
  });
}

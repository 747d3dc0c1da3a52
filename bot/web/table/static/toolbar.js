// The buttons under the hand, and the small sheets that they open.

/** @import { Game } from "./game.js" */
/** @import { IconName } from "./icons.js" */
import { moveName } from "./bids.js";
import { cardName, isCard, smallCard, suitName } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { showMenu } from "./menu.js";
import { showScoreSheet } from "./score_sheet.js";
import { closing, openSheet } from "./sheet.js";
import { hasHand, seatName } from "./sides.js";
import { allSignals } from "./signals.js";
import { trickTaken } from "./status.js";
import { hasUnread, showTalk } from "./talk.js";
import { toast } from "./toast.js";
import { showStandings } from "./tournament.js";
import { percent, t } from "./words.js";

/** @param {Game} game */
export function drawToolbar(game) {
  const { view } = game;
  if (!view) return fill(byId("toolbar"));

  /**
   * @param {IconName} name
   * @param {string} label
   * @param {(game: Game) => unknown} act
   * @param {{disabled?: boolean, alert?: string | false}} [state] An alert shows as a dot.
   */
  function tool(name, label, act, { disabled, alert } = {}) {
    const dot = alert && h("span.dot", { role: "img", "aria-label": alert });
    const attributes = { name, disabled, onclick: () => act(game) };
    return h("button.tool", attributes, icon(name), h("span", {}, label), dot);
  }

  const { table, deal } = view;
  const isPlaying = hasHand(view);
  const others = game.tables.filter(({ id }) => id !== table.id);
  const isWanted = others.some((other) => other.on_turn);
  fill(
    byId("toolbar"),
    view.me && !isPlaying && tool("home", t("Home"), () => game.goHome()),
    !view.lobby && tool("trick", t("Last trick"), showLastTrick, { disabled: !deal?.last_trick }),
    view.me && !isPlaying && table.tournament !== null && tool("trophy", t("Standings"), showOwnStandings),
    isPlaying &&
      table.signals &&
      tool("signal", t("Signals"), showSignals, { disabled: !game.can("signal") }),
    isPlaying &&
      table.private &&
      tool("hint", t("Hint"), showHint, { disabled: !game.can("hint") || !game.moves.length }),
    !view.lobby && !table.daily && tool("scores", t("Score"), showScoreSheet, { disabled: !table.last_deal }),
    game.can("say") && tool("talk", t("Talk"), showTalk, { alert: hasUnread(game) && t("Unread") }),
    others.length > 0 && tool("tables", t("Tables"), showTables, { alert: isWanted && t("Your turn") }),
    tool("menu", t("Menu"), showMenu, {
      alert: game.can("invite_substitute") && t("Find a substitute"),
    }),
  );
}

/** @param {Game} game */
const showOwnStandings = (game) => showStandings(game, game.view?.table.tournament ?? 0);

/** @param {Game} game */
function showLastTrick(game) {
  openSheet(() => {
    const { view } = game;
    const trick = view?.deal?.last_trick;
    if (!view || !trick) return null;
    const plays = trick.plays.map(({ seat, card }) =>
      h("li", { "data-won": seat === trick.winner }, smallCard(card), h("bdi", {}, seatName(view, seat))),
    );
    return {
      title: t("Last trick"),
      body: [h("ol.plays", {}, plays), h("p.note", {}, trickTaken(view, trick))],
    };
  });
}

/** @param {Game} game */
function showSignals(game) {
  const buttons = () =>
    allSignals().map(({ name, face, meaning }) => {
      const onclick = closing(async () => {
        const isSent = await game.ask("signal", { signal: name });
        const partners = game.view?.me?.partners.length ?? 1;
        const sent = t.plural("Sent to your partner: {meaning}", "Sent to your partners: {meaning}", partners, { meaning });
        if (isSent) toast(sent);
      });
      return h("button", { name, onclick }, h("span.face", { "aria-hidden": "true" }, face), meaning);
    });
  openSheet(() => {
    const { me, deal } = game.view ?? {};
    if (!me || !deal?.trumps || !game.can("signal")) return null;
    // The sheet covers the hand, which is what the signs are about.
    const trumps = h("span", {}, t("Trump: {card}", { card: suitName(deal.trumps) }));
    const reminder = h("div.reminder", {}, me.hand.map(smallCard), trumps);
    return { title: t("Signals"), body: [reminder, h("div.signals", {}, buttons())] };
  });
}

/** @param {Game} game */
async function showHint(game) {
  const hint = await game.askHint();
  if (!hint) return;
  const { reason } = hint;
  if (!isCard(hint.move)) return toast(t("💡 I'd say: {move}. {reason}", { move: moveName(hint.move), reason }));
  const [card, chance] = [cardName(hint.move), percent(hint.chance)];
  toast(t("💡 I'd play {card}. {reason} Your chance of winning this deal is about {chance}.", { card, reason, chance }));
}

/** @param {Game} game */
function showTables(game) {
  const rows = () =>
    game.tables.map(({ id, title, on_turn }) => {
      const current = `${id === game.view?.table.id}`;
      return h(
        "button.row",
        { name: `table-${id}`, "aria-current": current, onclick: closing(() => game.open(id)) },
        h("bdi", {}, title),
        on_turn && h("span.tag", {}, t("Your turn")),
      );
    });
  openSheet(() => ({ title: t("Tables"), body: rows() }));
}

// A table that is filling: its seats, and what will be played there. bot/views/lobby.py is its source.

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Lobby, Pick, View } from "./protocol.js" */
import { action, chips, row, setting, switchRow } from "./controls.js";
import { h } from "./dom.js";
import { inviteFriends } from "./friends.js";
import { icon } from "./icons.js";
import { initialOf } from "./seats.js";
import { closing, openSheet } from "./sheet.js";
import { sideColour, sidesInOrder } from "./sides.js";
import { justSaid } from "./talk.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/** @type {(game: Game, view: View, lobby: Lobby) => Child[]} */
export function lobbyScreen(game, view, lobby) {
  const free = view.table.seats.filter((seat) => !seat).length;
  const sides = sidesInOrder(view).map((side) =>
    h(`div.team.${sideColour(view, side)}`, {}, view.table.sides[side].map((seat) => place(game, view, lobby, seat))),
  );
  if (sides.length === 2) sides.splice(1, 0, h("span.versus", {}, t("vs")));
  const waiting = t.plural("Waiting for {count} more player", "Waiting for {count} more players", free);
  const keeps = lobby.seats.some((seat) => seat?.is_kept);
  const hint = lobby.may_arrange && lobby.levels.length > 0 && h("small", {}, t("Tap a free seat to add the computer"));
  const mayInvite = game.invitation && lobby.open_sides.length > 0;
  return [
    h("div.hero", {}, h("div.teams", { "data-seats": view.table.players }, sides), h("p", {}, waiting), hint),
    mayInvite && action("substitute", t("Invite friends"), () => inviteFriends(game), "primary"),
    keeps && lobby.may_arrange && action("substitute", t("Free the kept seats"), () => game.ask("free_seats")),
    lobby.other_side !== null &&
      action("rematch", t("Change sides"), () => game.ask("side", { side: game.view?.lobby?.other_side })),
    h("section.list", {}, terms(game, lobby)),
  ];
}

/** @type {(game: Game, view: View, lobby: Lobby, seat: number) => HTMLElement} */
function place(game, view, lobby, seat) {
  const [sitter, isOwn] = [lobby.seats[seat], seat === view.me?.seat];
  const face = sitter ? (sitter.level ? icon("computer") : initialOf(sitter.name)) : lobby.may_arrange && icon("plus");
  const name = isOwn ? t("You") : (sitter?.name ?? t.context("seat", "free"));
  const note = sitter?.is_kept ? t.context("seat", "kept") : (sitter?.level ?? justSaid(view, seat));
  const mayChange = !sitter || sitter.level || (!isOwn && !sitter.is_kept && game.can("remove"));
  const onclick = lobby.may_arrange && Boolean(mayChange) && (() => showSeat(game, seat));
  const state = sitter ? (sitter.is_kept ? "kept" : "taken") : "free";
  return h(
    `${onclick ? "button" : "div"}.place.${state}`,
    { name: `seat-${seat}`, onclick },
    h("span.avatar", { "aria-hidden": "true" }, face),
    h("bdi", {}, name),
    h("small", {}, note),
  );
}

/** @type {(game: Game, seat: number) => void} */
function showSeat(game, seat) {
  const remove = closing(async () => {
    if (await game.ask("remove", { seat })) toast(t("The table has a new link. Send it to anyone who has yet to join."));
  });
  const sitter = game.view?.lobby?.seats[seat];
  openSheet(() => {
    const lobby = game.view?.lobby;
    if (!lobby || lobby.seats[seat]?.name !== sitter?.name) return null;
    if (sitter?.level) {
      const removeAll = closing(() => game.ask("remove_computers"));
      return { title: sitter.name, body: [row("close", t("Remove the computer players"), removeAll)] };
    }
    if (sitter) return { title: sitter.name, body: [row("close", t("Remove {name}", { name: sitter.name }), remove)] };
    const computers = lobby.levels.map(({ label, value: level }) => {
      const onclick = closing(() => game.ask("add_computer", { level, seat }));
      return h("button.row", { name: level, onclick }, icon("computer"), t("Computer: {level}", { level: label }));
    });
    const invite = game.invitation && row("substitute", t("Invite friends"), closing(() => inviteFriends(game)));
    return { title: t("Who sits here?"), body: [invite, computers] };
  });
}

/** @type {(game: Game, lobby: Lobby) => Child[]} */
function terms(game, lobby) {
  /**
   * @template T
   * @param {IconName} name
   * @param {string} label
   * @param {(lobby: Lobby) => Pick<T>[]} picksIn
   * @param {((value: T) => unknown) | false} choose
   */
  function choice(name, label, picksIn, choose) {
    /** @type {(choose: (value: T) => unknown) => void} */
    const open = (choose) =>
      openSheet(() => {
        const now = game.view?.lobby;
        return now ? { title: label, body: [chips(label, picksIn(now), (value) => closing(() => choose(value))())] } : null;
      });
    return setting(name, label, picksIn(lobby).find((pick) => pick.chosen)?.label, choose && (() => open(choose)));
  }

  const setTerms = lobby.may_arrange && ((/** @type {object} */ chosen) => game.ask("terms", chosen));
  const setClock = lobby.may_set_rules && ((/** @type {number | null} */ seconds) => game.ask("clock", { seconds }));
  const on = lobby.options.filter((option) => option.chosen).map((option) => option.label);
  return [
    choice("trick", t("Game"), ({ games }) => games, setTerms),
    choice("flag", t("Length"), ({ lengths }) => lengths, setTerms),
    choice("clock", t("Turn clock"), ({ clocks }) => clocks, setClock),
    setting("settings", t("Options"), on.join(", ") || t.context("options", "none"), () => showOptions(game)),
  ];
}

/** @param {Game} game */
function showOptions(game) {
  openSheet(() => {
    const lobby = game.view?.lobby;
    if (!lobby) return null;
    const switches = lobby.options.map(({ label, value: name, chosen }) =>
      switchRow(name, [label], chosen, () => game.ask("option", { name, on: !chosen })),
    );
    for (const each of switches) each.toggleAttribute("disabled", !lobby.may_set_rules);
    const whose = game.view?.table.deck ? t("These are the group's options.") : t("Only whoever opened the table can do that.");
    return { title: t("Options"), body: [switches, !lobby.may_set_rules && h("p.note", {}, whose)] };
  });
}

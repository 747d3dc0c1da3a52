// What is needed less often: sounds, muting, the level, leaving, and what to do without a partner.

/** @import { Game } from "./game.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { inviteFriends } from "./friends.js";
import { icon } from "./icons.js";
import { showReview } from "./review.js";
import { closing, confirm, drawSheet, openSheet } from "./sheet.js";
import { seatName } from "./sides.js";
import { hasSound, toggleSound } from "./sounds.js";
import { closeApp } from "./telegram.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/** @type {(name: IconName, label: string, onclick: () => unknown) => HTMLElement} */
const row = (name, label, onclick) => h("button.row", { name, onclick }, icon(name), label);

/** @param {Game} game */
export function showMenu(game) {
  const invite = async () => {
    if (!(await game.ask("invite_substitute"))) return;
    if (game.invitation) inviteFriends(game);
    else toast(t("I've asked in the group."));
  };
  const concede = () => confirm(concedeQuestion(game), t("Concede"), () => game.ask("concede"));
  openSheet(() => {
    const digits = game.view?.deal?.fingerprint;
    return {
      title: t("Menu"),
      body: [
        game.can("level") && levels(game),
        soundSwitch(),
        game.can("say") && talkSwitch(game),
        game.can("remove") && removals(game),
        game.can("review") && row("review", t("Review the last deal"), () => showReview(game)),
        game.can("invite_substitute") && row("substitute", t("Find a substitute"), closing(invite)),
        game.can("concede") && row("flag", t("Concede"), concede),
        game.can("leave") && leaving(game),
        row("chat", t("Back to the chat"), closing(closeApp)),
        digits && h("p.note", {}, `${t("Fair-shuffle seal")} `, h("code", {}, digits)),
      ],
    };
  });
}

/** @param {Game} game */
function concedeQuestion({ view }) {
  const seat = view?.me?.conceding[0];
  if (!view || seat === undefined) return t("Give the match to the other side?");
  const name = seatName(view, seat);
  return t("{name} would give the match to the other side. Do you agree?", { name });
}

/** @type {(name: IconName, label: string, isOn: boolean, onclick: () => unknown) => HTMLElement} */
const switchRow = (name, label, isOn, onclick) =>
  h("button.row", { name, role: "switch", "aria-checked": `${isOn}`, onclick }, icon(name), label);

const soundSwitch = () =>
  switchRow("sound", t("Sounds"), hasSound(), () => {
    toggleSound();
    drawSheet();
  });

/** @param {Game} game */
const talkSwitch = (game) =>
  switchRow("talk", t("Table talk"), !game.isMuted, () => game.ask("mute", { muted: !game.isMuted }));

/** @param {Game} game */
function removals(game) {
  const { table, me } = game.view ?? {};
  return (table?.seats ?? []).map((sitter, seat) => {
    if (!sitter || sitter.computer || seat === me?.seat) return null;
    const onclick = closing(async () => {
      if (await game.ask("remove", { seat })) toast(t("The table has a new link. Send it to anyone who has yet to join."));
    });
    const label = t("Remove {name}", { name: sitter.name });
    return h("button.row", { name: `remove-${seat}`, onclick }, icon("close"), label);
  });
}

/** @param {Game} game */
function levels(game) {
  const buttons = (game.view?.me?.levels ?? []).map(({ level, name, chosen }) => {
    const onclick = () => game.ask("level", { level });
    return h("button", { name: level, "aria-pressed": `${chosen}`, onclick }, name);
  });
  return h("div.choices", { role: "group", "aria-label": t("The computer's level") }, buttons);
}

/** @param {Game} game */
function leaving(game) {
  const leave = () => game.ask("leave");
  const table = game.view?.table;
  if (table?.private) {
    const label = t("End the game");
    return row("leave", label, () => confirm(t("End this game for good?"), label, leave));
  }
  if (table?.status === "open") return row("leave", t("Leave the table"), closing(leave));
  return row("away", t("Step away: the computer plays for you"), closing(leave));
}

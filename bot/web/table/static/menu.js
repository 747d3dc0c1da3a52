// What is needed less often: the rules, settings, the level, leaving, and what to do without a partner.

/** @import { Game } from "./game.js" */
import { row, switchRow } from "./controls.js";
import { h } from "./dom.js";
import { inviteFriends } from "./friends.js";
import { icon } from "./icons.js";
import { tipsSwitch } from "./lesson.js";
import { showLookBack } from "./look_back.js";
import { showReview } from "./review.js";
import { showRules } from "./rules.js";
import { showSettings, soundSwitch } from "./settings.js";
import { closing, confirm, openSheet } from "./sheet.js";
import { seatName } from "./sides.js";
import { closeApp } from "./telegram.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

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
        tipsSwitch(game),
        game.can("say") && talkSwitch(game),
        row("rules", t("Rules and card values"), () => showRules(game)),
        row("settings", t("Cards and language"), () => showSettings(game)),
        game.can("review") && row("review", t("Review the last deal"), () => showReview(game)),
        game.can("review") && row("rewind", t("Look back"), () => showLookBack(game)),
        game.can("invite_substitute") && row("substitute", t("Find a substitute"), closing(invite)),
        game.can("concede") && row("flag", t("Concede"), concede),
        game.can("leave") && leaving(game),
        row("home", t("Home"), closing(() => game.goHome())),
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

/** @param {Game} game */
const talkSwitch = (game) =>
  switchRow("talk", [icon("talk"), t("Table talk")], !game.isMuted, () => game.ask("mute", { muted: !game.isMuted }));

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
  const leaveForHome = async () => (await leave()) && game.goHome();
  const table = game.view?.table;
  if (table?.private) {
    const label = t("End the game");
    return row("leave", label, () => confirm(t("End this game for good?"), label, leaveForHome));
  }
  if (table?.status === "open") return row("leave", t("Leave the table"), closing(leaveForHome));
  return row("away", t("Step away: the computer plays for you"), closing(leave));
}

// The strip above the felt in which a private game offers to teach, and teaches.

/** @import { Game } from "./game.js" */
import { switchRow } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/** @param {Game} game */
export function drawLesson(game) {
  const lesson = game.view?.me?.lesson;
  byId("board").toggleAttribute("data-taught", Boolean(lesson?.is_on));
  if (!lesson?.is_on && !lesson?.offer) return fill(byId("lesson"));
  const stop = async () => {
    if (await game.ask("teach", { on: false })) toast(t("No more tips. The menu turns them on again."));
  };
  const close = h("button", { name: "no-tips", "aria-label": t("No tips"), onclick: stop }, icon("close"));
  if (lesson.offer) {
    const accept = h("button.accept", { name: "teach", onclick: () => game.ask("teach", { on: true }) }, t("Teach me"));
    return fill(byId("lesson"), h("p", {}, lesson.offer), accept, close);
  }
  // While a trick lies on the felt to be taken, the lesson is still about the one before.
  const trick = game.step?.event?.kind !== "trick" && lesson.trick;
  const rule = game.view?.me?.on_turn && lesson.rule;
  const words = trick || rule ? [trick && h("span", {}, trick), rule && h("b", {}, rule)] : t("The number on a card is its points.");
  fill(byId("lesson"), h("p", {}, words), close);
}

/** @param {Game} game */
export function tipsSwitch(game) {
  const lesson = game.view?.me?.lesson;
  const toggle = () => game.ask("teach", { on: !game.view?.me?.lesson?.is_on });
  return lesson && switchRow("tips", [icon("hint"), t("Beginner's tips")], lesson.is_on, toggle);
}

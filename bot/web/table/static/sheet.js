// The sheet that rises from the bottom. Telegram's back button, Escape or a tap outside closes it.

/** @import { Child } from "./dom.js" */
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { on, post } from "./telegram.js";
import { t } from "./words.js";

/**
 * Null closes it. A footer stays the same element, so that typing in it survives a redraw.
 * @typedef {() => {title: string, body: (Child | Child[])[], footer?: Element} | null} Content
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const [main, foot] = [h("div"), h("div")];
dialog.append(main, foot);
/** @type {Content | null} */
let content = null;
let isOwnTurn = false;

/** @param {Content} draw It is called again whenever the game changes. */
export function openSheet(draw) {
  content = draw;
  drawSheet();
  if (!content || dialog.open) return;
  dialog.showModal();
  post("web_app_setup_back_button", { is_visible: true });
}

export function closeSheet() {
  content = null;
  dialog.close();
}

/** @param {boolean} [onTurn] A sheet may cover the hand, so it says when the turn has come. */
export function drawSheet(onTurn = isOwnTurn) {
  isOwnTurn = onTurn;
  if (!content) return;
  const drawn = content();
  if (!drawn) return closeSheet();
  const close = { name: "close", "aria-label": t("Close"), onclick: closeSheet };
  if (foot.firstChild !== (drawn.footer ?? null)) foot.replaceChildren(...(drawn.footer ? [drawn.footer] : []));
  fill(
    main,
    h(
      "header",
      {},
      h("h2", { id: "sheet-title" }, drawn.title),
      onTurn && h("span.tag", {}, t("Your turn")),
      h("button", close, icon("close")),
    ),
    h("div.body", {}, ...drawn.body),
  );
}

/**
 * A listener that closes the sheet first.
 * @param {() => unknown} act
 */
export const closing = (act) => () => {
  closeSheet();
  act();
};

/** @type {(question: string, yes: string, act: () => unknown) => void} */
export function confirm(question, yes, act) {
  openSheet(() => ({
    title: question,
    body: [
      h(
        "div.actions",
        {},
        h("button.action", { name: "no", onclick: closeSheet }, t("Play on")),
        h("button.action.danger", { name: "yes", onclick: closing(act) }, yes),
      ),
    ],
  }));
}

on("back_button_pressed", closeSheet);
dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());
dialog.addEventListener("close", () => {
  if (dialog.open) return; // Another sheet has opened since.
  content = null;
  fill(main);
  foot.replaceChildren();
  post("web_app_setup_back_button", { is_visible: false });
});

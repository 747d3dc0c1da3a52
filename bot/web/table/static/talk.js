// Table talk: what has just been said, and the sheet in which to read it all and answer.

/** @import { Game } from "./game.js" */
/** @import { Line, View } from "./protocol.js" */
import { byId, h } from "./dom.js";
import { icon } from "./icons.js";
import { closeSheet, closing, openSheet } from "./sheet.js";
import { hasHand, seatName } from "./sides.js";
import { announce, toast } from "./toast.js";
import { t } from "./words.js";

const MOST_LETTERS = 120;
const MOST_IN_A_BUBBLE = 20; // A larger bubble would cover cards.
const BUBBLE_MS = 5000;
// None of them is a signal's face.
const EMOJI = ["👏", "😂", "😮", "😅", "🍀", "👋"];

const phrases = () => ({
  hello: t("Hello!"),
  well_played: t("Well played!"),
  thanks: t("Thanks!"),
  oops: t("Oops!"),
  lucky: t("What luck!"),
  one_moment: t("One moment"),
});

/** @type {Map<number, Line & {table: number}>} By seat. */
const bubbles = new Map();
let isUnread = false;

/** @type {(view: View, seat: number) => string | false} */
export function justSaid(view, seat) {
  const line = bubbles.get(seat);
  return line?.table === view.table.id && line.text;
}

/** @param {Game} game */
export const hasUnread = (game) => isUnread && game.talk.length > 0;

/**
 * The listener for each new line.
 * @type {(draw: () => void) => (line: Line, view: View) => void}
 */
export const talkListener = (draw) => (line, view) => {
  const words = `${seatName(view, line.seat)}: ${line.text}`;
  const isOwn = line.seat === view.me?.seat;
  isUnread ||= !isOwn;
  const hasSeat = !byId("seats").hidden && !(isOwn && hasHand(view));
  if (!hasSeat || line.text.length > MOST_IN_A_BUBBLE) return toast(`💬 ${words}`);
  announce(words);
  const bubble = { ...line, table: view.table.id };
  bubbles.set(line.seat, bubble);
  setTimeout(() => {
    if (bubbles.get(line.seat) === bubble) bubbles.delete(line.seat);
    draw();
  }, BUBBLE_MS);
};

/** @param {Game} game */
export function showTalk(game) {
  const footer = typing(game);
  /** @type {(name: string, label: string, fields: object) => HTMLElement} */
  const ready = (name, label, fields) =>
    h("button", { name, onclick: closing(() => game.ask("say", fields)) }, label);
  openSheet(() => {
    const { view } = game;
    if (!view || !game.can("say")) return null;
    isUnread = false;
    const lines = game.talk.map(({ seat, text }) =>
      h("p", {}, h("b", {}, h("bdi", {}, seatName(view, seat)), ": "), h("span", { dir: "auto" }, text)),
    );
    const note = game.isMuted ? t("Talk is muted: turn it on in the menu.") : t("Everyone at the table reads this.");
    const body = [
      lines.length > 0 && h("div.talk", { tabindex: 0 }, h("div", {}, lines)),
      h("div.phrases", {}, Object.entries(phrases()).map(([phrase, label]) => ready(phrase, label, { phrase }))),
      h("div.phrases.emoji", {}, EMOJI.map((text) => ready(text, text, { text }))),
      h("p.note", {}, note),
    ];
    return { title: t("Talk"), body, footer };
  });
}

/** @param {Game} game Words that are refused stay in the field, with the reason. */
function typing(game) {
  const label = t("Say something");
  const attributes = { maxlength: MOST_LETTERS, autocomplete: "off", enterkeyhint: "send" };
  const field = /** @type {HTMLInputElement} */ (
    h("input", { ...attributes, placeholder: label, "aria-label": label })
  );
  const send = /** @type {HTMLButtonElement} */ (
    h("button.action.primary", { "aria-label": t("Send") }, icon("arrow"))
  );
  const form = h("form.typing", {}, field, send);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!field.value.trim()) return;
    send.disabled = true;
    const isSent = await game.ask("say", { text: field.value });
    send.disabled = false;
    if (isSent && form.isConnected) closeSheet();
  });
  return form;
}

// The people round the table: who they are, whose turn it is, and what they have just said.

/** @import { Layout } from "./layout.js" */
/** @import { View } from "./protocol.js" */
import { seatTag } from "./call.js";
import { byId, fill, h, setLengths } from "./dom.js";
import { icon } from "./icons.js";
import { hasHand, seatName, sideColour, sideOf } from "./sides.js";
import { freshSignals, signal } from "./signals.js";
import { justSaid } from "./talk.js";
import { t } from "./words.js";

const LONG_NAME = 9; // More letters than these are set smaller at the table's sides.

/** @type {(view: View | null, layout: Layout) => void} */
export function drawSeats(view, layout) {
  const holder = byId("seats");
  const underHand = view && hasHand(view) ? view.me?.seat : null;
  const seats = [...(view?.table.seats.keys() ?? [])].filter((seat) => seat !== underHand);
  while (holder.children.length > seats.length) holder.lastElementChild?.remove();
  if (!view) return;
  seats.forEach((seat, n) => {
    const element = /** @type {HTMLElement} */ (holder.children[n] ?? holder.appendChild(h("div")));
    const { x, y, edge } = layout.seatAt(seat);
    const sitter = view.table.seats[seat];
    element.className = `seat ${edge} ${sideColour(view, sideOf(view, seat))}`;
    element.classList.toggle("on-turn", view.table.status === "playing" && view.deal?.turn === seat);
    element.classList.toggle("away", Boolean(sitter?.away));
    element.classList.toggle("free", !sitter);
    element.classList.toggle("shows-hand", Boolean(view.me?.open_hands.some((o) => o.seat === seat)));
    const tag = seatTag(view, seat);
    element.classList.toggle("tagged", Boolean(tag));
    setLengths(element, { x, y });
    fill(element, plate(view, seat), tag, bubble(view, seat));
  });
}

/** @param {string} name */
export const initialOf = (name) => /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase();

/** @type {(view: View, seat: number) => HTMLElement[]} */
function plate(view, seat) {
  const sitter = view.table.seats[seat];
  const face = sitter?.away ? icon("away") : sitter?.computer ? icon("computer") : initialOf(sitter?.name ?? "");
  const unseen = [
    view.me?.partners.includes(seat) && t("your partner"),
    sitter?.computer && t("computer"),
  ].filter(Boolean);
  return [
    h("span.avatar", { "aria-hidden": "true" }, face, h("span.seconds")),
    h("bdi.name", { "data-long": seatName(view, seat).length > LONG_NAME }, seatName(view, seat)),
    h("span.unseen", {}, unseen.join(", ")),
    h("span.remark", {}, sitter?.away && t.context("player", "away")),
  ];
}

/**
 * What a seat has just said.
 * @type {(view: View, seat: number) => HTMLElement | false}
 */
function bubble(view, seat) {
  const lines = freshSignals(view, seat)
    .map(signal)
    .map(({ face, meaning }) => h("span", {}, h("span.face", {}, face), ` ${meaning}`));
  const said = justSaid(view, seat);
  if (said) lines.push(h("span.saying", { dir: "auto" }, said));
  return lines.length > 0 && h("span.bubble", {}, lines);
}

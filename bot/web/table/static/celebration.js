// The cup and the confetti for a won match, and more of both for a won tournament.

/** @import { Game } from "./game.js" */
/** @import { Prospects } from "./protocol.js" */
import { suitPicture } from "./cards.js";
import { byId, h, svg } from "./dom.js";
import { recall, remember } from "./memory.js";
import { chime } from "./sounds.js";
import { haptic } from "./telegram.js";

/** How many pieces are thrown, and over how many seconds. */
const SHOWERS = { match: [44, 0.5], tournament: [130, 3.5] };
const CUP = {
  handles: "M17 13H6v6c0 9 6 14 15 15v-5c-6-1-10-4-10-11h6zM47 13h11v6c0 9-6 14-15 15v-5c6-1 10-4 10-11h-6z",
  bowl: "M15 6h34v17c0 9-5 15-13 17v7l6 5H22l6-5v-7c-8-2-13-8-13-17z",
  shine: "M32 13l2.5 5.2 5.7.8-4.1 4 1 5.7-5.1-2.7-5.1 2.7 1-5.7-4.1-4 5.7-.8zM18 9h3v14c0 4 1 7 3 10-4-2-6-6-6-10z",
  base: "M19 51h26l2 9H17z",
};

const LAST_TITLE = "briscola.title";

/** @type {Set<string>} What has had its confetti since the page was opened. */
const celebrated = new Set();

/** @type {(won: "match" | "tournament", id: number) => HTMLElement} The id is the table's, or the tournament's. */
export function trophy(won, id) {
  const parts = Object.entries(CUP).map(([part, d]) => svg("0 0 64 64", "path", { d, class: part }));
  return h("div.trophy", { "data-won": won, "data-id": id }, h("span", {}, parts));
}

/** @param {Prospects} prospects Whether the person won it, and no earlier visit has said so. */
export const isNewTitle = ({ id, medal }) =>
  medal === 1 && (celebrated.has(`tournament ${id}`) || recall(LAST_TITLE) !== `${id}`);

/** @param {Game} game Throws confetti, once, when the page gives its viewer a trophy. */
export function celebrate(game) {
  const cup = game.home || game.view?.me ? document.querySelector(".trophy") : null;
  if (!(cup instanceof HTMLElement)) return byId("confetti").replaceChildren();
  const { won, id } = cup.dataset;
  if (celebrated.has(`${won} ${id}`)) return;
  celebrated.add(`${won} ${id}`);
  const [pieces, seconds] = won === "tournament" ? SHOWERS.tournament : SHOWERS.match;
  byId("confetti").replaceChildren(...Array.from({ length: pieces }, (_, n) => confetto(n, seconds)));
  if (won === "tournament") {
    remember(LAST_TITLE, `${id}`);
    chime("champion");
    haptic("success");
  }
}

/** @type {(n: number, seconds: number) => HTMLElement} */
function confetto(n, seconds) {
  const piece = h(`i.side${n % 5}`, { onanimationend: () => piece.remove() }, n % 3 === 0 && suitPicture("cdfs"[n % 4]));
  piece.style.left = `${100 * Math.random()}%`;
  piece.style.animationDelay = `${seconds * Math.random()}s`;
  piece.style.animationDuration = `${1.8 + 1.4 * Math.random()}s`;
  piece.style.setProperty("--drift", `${120 * Math.random() - 60}px`);
  piece.style.setProperty("--spin", `${4 * Math.random() - 2}turn`);
  return piece;
}

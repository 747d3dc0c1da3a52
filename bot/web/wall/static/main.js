// The wall page. It shows what it is sent, and can change nothing.

import { byId, fill, h } from "../table/dom.js";
import { loadWords, t } from "../table/words.js";
import { clock, tick } from "./clock.js";
import { address, follow } from "./connection.js";
import { screenful, tabs } from "./screens.js";

/** @import { View } from "./protocol.js" */

const PAGE_MS = 10000;
const TICK_MS = 250;
const SMALLEST_TYPE = 0.7; // Of the usual size. A name that is still too long is cut.
const television = matchMedia("(min-width: 900px) and (min-aspect-ratio: 5/4)"); // As in wall.css.

/** @type {View | null} */
let view = null;
let hasEnded = false;
let turn = 0;
let turning = 0;
let chosenTab = "";

function draw() {
  if (!view) return;
  document.title = view.title;
  const hasMatches = view.playing.length + view.waiting.length > 0;
  const news = television.matches && hasMatches && view.news.join(" · ");
  const timer = clock(view.playing);
  fill(
    byId("header"),
    h(
      "div.titles",
      {},
      h("h1.fit", {}, view.title),
      h("p.fit", {}, view.subtitle),
      news && h("p.fit.latest", {}, news),
    ),
    timer && h("div.timer", {}, h("small", {}, t("Time left")), timer),
    h(
      "figure",
      {},
      h("figcaption", {}, t("Follow it on your phone")),
      h("img", { src: `${address}/qr.svg`, alt: t("QR code of this page") }),
    ),
  );
  if (television.matches) byId("panes").replaceChildren(...screenful(view, turn));
  else drawTabs(view);
  tick();
  fitText();
}

/** @param {View} view */
function drawTabs(view) {
  const offered = tabs(view);
  const shown = offered.find((tab) => tab.name === chosenTab) ?? offered[0];
  const buttons = offered.map(({ name, label }) => {
    const onclick = () => {
      chosenTab = name;
      draw();
      scrollTo(0, 0);
    };
    return h("button", { name, onclick, "aria-pressed": String(name === shown.name) }, label);
  });
  fill(byId("tabs"), buttons.length > 1 && buttons);
  const scrollers = () => [...document.querySelectorAll(".scroller")];
  const scrolled = scrollers().map((scroller) => scroller.scrollLeft);
  byId("panes").replaceChildren(...(shown?.panes ?? []));
  scrollers().forEach((scroller, n) => scrolled[n] && scroller.scrollTo(scrolled[n], 0));
}

/**
 * Leaves each name its initials and its last word, which a cut at the end would lose.
 * @param {Node} node
 */
function abbreviate(node) {
  if (node instanceof Text) node.data = node.data.replace(/(\p{Lu})[\p{L}'’]+…?(?= \p{Lu})/gu, "$1.");
  node.childNodes.forEach(abbreviate);
}

/** Makes a line that is too long smaller. All are measured together, which saves layouts. */
function fitText() {
  const lines = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fit")]);
  for (const line of lines) line.style.removeProperty("--fit");
  const tooLong = lines.filter((line) => line.clientWidth < SMALLEST_TYPE * line.scrollWidth);
  for (const line of tooLong) if (line.closest("#panes")) abbreviate(line);
  const shares = lines.map((line) => line.clientWidth / line.scrollWidth);
  lines.forEach((line, n) => {
    if (shares[n] < 1) line.style.setProperty("--fit", `${Math.max(SMALLEST_TYPE, shares[n] - 0.02)}`);
  });
}

/** @param {number} step */
function turnPage(step) {
  turn = Math.max(0, turn + step);
  clearTimeout(turning);
  turning = setTimeout(() => turnPage(1), PAGE_MS);
  if (television.matches) draw();
}

/** A browser lets go of the lock whenever the page is hidden, and an old one has none. */
function keepAwake() {
  if (television.matches && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

follow({
  async show(latest) {
    await loadWords(latest.language);
    if (hasEnded) return;
    const isFirst = view === null;
    view = latest;
    if (isFirst) turnPage(0);
    draw();
  },
  async warn(trouble) {
    if (trouble && !view) await loadWords(navigator.language.slice(0, 2));
    const words = {
      lost: t("No connection, so this may be out of date. Trying again…"),
      crowded: t("Too many people have this page open. Trying again…"),
    };
    fill(byId("trouble"), trouble && !hasEnded && words[trouble]);
  },
  async end() {
    const language = view?.language ?? navigator.language.slice(0, 2);
    [view, hasEnded, document.title] = [null, true, "Briscola"];
    for (const id of ["header", "tabs", "panes", "trouble"]) byId(id).replaceChildren();
    await loadWords(language);
    byId("panes").append(h("p.ended", {}, t("This link no longer works. Ask the organiser for a new one.")));
  },
});

setInterval(tick, TICK_MS);
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
addEventListener("resize", draw);
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "ArrowLeft") turnPage(key === "ArrowRight" ? 1 : -1);
});

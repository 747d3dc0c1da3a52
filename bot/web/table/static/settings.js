// The person's deck, language and sounds. The first two hold in the chat as well.

/** @import { Game } from "./game.js" */
import { addDeck } from "./cards.js";
import { chips, switchRow } from "./controls.js";
import { h, svg } from "./dom.js";
import { icon } from "./icons.js";
import { drawSheet, openSheet } from "./sheet.js";
import { hasSound, toggleSound } from "./sounds.js";
import { t } from "./words.js";

const SAMPLE = ["Ad", "Kc", "3s"];

/** @param {Game} game */
export function showSettings(game) {
  /** @type {(deck: string, label: string) => HTMLElement} */
  function deckButton(deck, label) {
    addDeck(deck);
    const cards = SAMPLE.map((card) => h("span.card", {}, svg("0 0 200 300", "use", { href: `#${deck}-${card}` })));
    const onclick = () => game.tell("deck", { deck });
    return h("button", { name: deck, "aria-pressed": `${deck === game.deck}`, onclick }, h("span.fan", {}, cards), label);
  }

  openSheet(() => {
    const languages = Object.entries(game.welcome?.languages ?? {}).map(([value, label]) => ({
      label,
      value,
      chosen: value === game.welcome?.language,
    }));
    const decks = [deckButton("french", t.context("deck", "French")), deckButton("italian", t.context("deck", "Italian"))];
    return {
      title: t("Settings"),
      body: [
        h("div.chips.decks", { role: "group", "aria-label": t("Cards") }, h("h3", {}, t("Cards")), decks),
        chips(t("Language"), languages, (language) => game.tell("language", { language })),
        soundSwitch(),
      ],
    };
  });
}

export const soundSwitch = () =>
  switchRow("sound", [icon("sound"), t("Sounds")], hasSound(), () => {
    toggleSound();
    drawSheet();
  });

// One part of a bracket, with its rounds from left to right.

import { h } from "../table/dom.js";
import { t } from "../table/words.js";

/** @import { Box, BracketPart, Side } from "./protocol.js" */

/**
 * Whether someone in it is playing, or has a match to come.
 * @param {BracketPart} part
 */
export const isCurrent = (part) =>
  part.boxes.some(
    ({ sides }) => sides.some((s) => !s.placeholder) && !sides.some((s) => s.won),
  );

/**
 * @param {BracketPart} part
 * @param {number} index
 * @param {BracketPart[]} parts
 */
export function bracketPane({ columns, boxes, legend }, index, parts) {
  const number = t("Part {number} of {parts}", { number: index + 1, parts: parts.length });
  const lines = Math.max(...boxes.flatMap((box) => box.sides.map((side) => side.names.length)));
  const sides = Math.max(...boxes.map((box) => box.sides.length));
  const rows = Math.max(...boxes.map((box) => box.row)) + 1;
  const rounds = h("div.rounds", {}, columns.map((name) => h("div.fit", {}, name)));
  const tree = h("div.tree", {}, boxes.flatMap(connector), boxes.map(matchBox));
  const drawing = placed(h("div.drawing", {}, rounds, tree), { lines, sides, rows, columns: columns.length });
  return h(
    "section.bracket",
    {},
    h("h2", {}, t.context("on the wall", "Bracket"), h("small", {}, parts.length > 1 && number)),
    h("div.scroller", {}, drawing),
    h("p.legend", {}, legend),
  );
}

/** @param {Box} box */
function matchBox({ column, row, label, live, sides }) {
  const isEmpty = sides.every((side) => side.placeholder);
  const isDecided = sides.some((side) => side.won);
  const box = h(
    `div.box${isEmpty ? ".empty" : ""}${live ? ".live" : ""}`,
    {},
    label && h("div.label", {}, label),
    sides.map((side) => sideOf(side, isDecided)),
  );
  return placed(box, { column, row });
}

/** @type {(side: Side, isDecided: boolean) => HTMLElement} */
function sideOf({ names, score, won, reentry, placeholder }, isDecided) {
  const mark = score || (won ? "✓" : "");
  return h(
    `div.side${won ? ".won" : isDecided || placeholder ? ".faded" : ""}`,
    {},
    h("div.names", {}, names.map((name) => h("div.fit", {}, name))),
    reentry && h("span.reentry", {}, "↻"),
    mark && h("b.mark", {}, mark),
  );
}

/**
 * Where the winner goes on in another part, the line runs off the edge.
 * @param {Box} box
 */
function connector({ column, row, goes_on, to }) {
  if (!goes_on) return [];
  const [toColumn, toRow] = to ?? [column + 1, row];
  const lengths = { column, row: Math.min(row, toRow), across: toColumn - column };
  const line = h(`div.line${toRow < row ? ".rising" : ""}`);
  return [placed(line, { ...lengths, down: Math.abs(toRow - row) })];
}

/** @type {(element: HTMLElement, numbers: Record<string, number>) => HTMLElement} */
function placed(element, numbers) {
  for (const [name, n] of Object.entries(numbers)) element.style.setProperty(`--${name}`, `${n}`);
  return element;
}

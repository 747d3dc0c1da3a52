// The buttons that panels, screens and sheets are made of.

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Pick } from "./protocol.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @type {(name: IconName, label: string, onclick: () => unknown, style?: string) => HTMLElement} */
export const action = (name, label, onclick, style = "plain") =>
  h(`button.action.${style}`, { name, onclick }, icon(name), h("span", {}, label));

/** @type {(name: IconName, label: string, onclick: () => unknown) => HTMLElement} */
export const row = (name, label, onclick) => h("button.row", { name, onclick }, icon(name), label);

/** @type {(name: string, label: Child[], isOn: boolean, onclick: () => unknown) => HTMLElement} */
export const switchRow = (name, label, isOn, onclick) =>
  h("button.row", { name, role: "switch", "aria-checked": `${isOn}`, onclick }, label);

/**
 * A row that shows a setting. With a listener, it can be tapped.
 * @type {(name: IconName, label: string, value: Child, onclick?: (() => unknown) | false) => HTMLElement}
 */
export const setting = (name, label, value, onclick) =>
  h(onclick ? "button.row" : "div.row", { name, onclick }, icon(name), label, h("span.value", {}, value), onclick && icon("next"));

/**
 * Alternatives under a heading, with the present one lit.
 * @template T
 * @param {string} heading
 * @param {Pick<T>[]} picks
 * @param {(value: T) => unknown} choose
 */
export function chips(heading, picks, choose) {
  const buttons = picks.map(({ label, value, chosen }) => {
    // The value is an attribute so that `fill` notices when it changes.
    const attributes = { name: label, value: JSON.stringify(value), "aria-pressed": `${chosen}` };
    return h("button", { ...attributes, onclick: () => choose(value) }, label);
  });
  return h("div.chips", { role: "group", "aria-label": heading }, h("h3", {}, heading), buttons);
}

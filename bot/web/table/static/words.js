// Translation, from the same catalogues as the chat's.

import { download } from "./files.js";

/** @typedef {Record<string, string | number>} Values */

/** @type {{language: string, messages: Record<string, string[]>, forms: number[]}} */
let catalogue = { language: "en", messages: {}, forms: [] };
let wanted = "";
let loading = Promise.resolve();

/** @param {string} language */
export function loadWords(language) {
  if (language === wanted) return loading;
  wanted = language;
  loading = download(`../words/${language}.json`).then((text) => {
    if (language !== wanted) return;
    catalogue = JSON.parse(text);
    document.documentElement.lang = catalogue.language;
  });
  return loading;
}

/** @type {(text: string, values?: Values) => string} */
const filled = (text, values = {}) =>
  text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** @type {(english: string, values?: Values) => string} */
const plain = (english, values) => filled(catalogue.messages[english]?.[0] ?? english, values);

export const t = Object.assign(plain, {
  /** @type {(context: string, english: string, values?: Values) => string} */
  context: (context, english, values) =>
    filled(catalogue.messages[`${context}\u0004${english}`]?.[0] ?? english, values),

  /** @type {(one: string, many: string, count: number, values?: Values) => string} */
  plural(one, many, count, values) {
    const form = catalogue.forms[count < 200 ? count : 100 + (count % 100)];
    const text = catalogue.messages[one]?.[form] ?? (count === 1 ? one : many);
    return filled(text, { count, ...values });
  },
});

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${Math.round(share * 100)}%`;

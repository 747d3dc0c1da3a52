// Turns Telegram's colours, safe areas and height into the custom properties of page.css.

import { setLengths } from "./dom.js";
import { launchTheme, on } from "./telegram.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const COLOURS = {
  bg_color: "--surface",
  text_color: "--ink",
  hint_color: "--faint",
  link_color: "--accent",
  button_color: "--button",
  button_text_color: "--on-button",
  destructive_text_color: "--danger",
};
const EDGES = ["top", "right", "bottom", "left"];

/** @type {(value: unknown) => value is string} */
const isColour = (value) => typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value);

/** @param {string} colour */
function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

/** @param {Record<string, unknown>} theme */
function paint(theme) {
  for (const [key, property] of Object.entries(COLOURS)) {
    const colour = theme[key];
    root.style.setProperty(property, isColour(colour) ? colour : null);
  }
  const dark = isColour(theme.bg_color) ? isDark(theme.bg_color) : prefersDark.matches;
  root.dataset.theme = dark ? "dark" : "light";
}

/** @type {(prefix: string) => (insets: Record<string, unknown>) => void} */
const keepInsets = (prefix) => (insets) => {
  for (const edge of EDGES) setLengths(root, { [`${prefix}-${edge}`]: Number(insets[edge]) || 0 });
};

export function followTheme() {
  let theme = launchTheme;
  paint(theme);
  prefersDark.addEventListener("change", () => paint(theme));
  on("theme_changed", ({ theme_params }) => paint((theme = theme_params ?? theme)));
  on("safe_area_changed", keepInsets("device"));
  on("content_safe_area_changed", keepInsets("app"));
  on("viewport_changed", ({ height, is_state_stable }) => {
    if (is_state_stable && height > 0) setLengths(root, { viewport: height });
  });
}

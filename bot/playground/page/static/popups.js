import { chatAvatar, h, iconButton } from "./dom.js";
import { words } from "./words.js";

const SHOWN_MS = 3500;

function flash(holder, element) {
  document.getElementById(holder).replaceChildren(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

export const toast = (text) => flash("toast", h("div.toast", { test: "toast" }, text));

export function banner(chat, text, open) {
  const lines = h("span.lines", {}, h("strong", {}, chat.title), h("span.preview", {}, text));
  flash("banner", h("button.banner", { test: "banner", onclick: open }, chatAvatar(chat), lines));
}

export const dismissBanner = () => document.getElementById("banner").replaceChildren();

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((d) => d.close());

function dialog(attributes, ...children) {
  const element = h("dialog", attributes, h("div.dialog", {}, ...children));
  element.addEventListener("close", () => element.remove());
  element.addEventListener("click", ({ target }) => target === element && element.close());
  document.body.append(element);
  element.showModal();
}

export function popUp(text) {
  dialog(
    { role: "alertdialog", "aria-label": text, test: "alert" },
    h("p.alert", {}, text),
    h("button.confirm", { test: "alert-ok", onclick: closeDialogs }, words.ok),
  );
}

export function sheet(title, ...rows) {
  const close = iconButton("close", words.close, closeDialogs);
  dialog({ "aria-label": title, test: "sheet" }, h("header", {}, h("h2", {}, title), close), ...rows);
}

export function choice(attributes, action, ...children) {
  const onclick = () => {
    closeDialogs();
    action();
  };
  return h("button.row", { ...attributes, onclick }, ...children);
}

// The chat list, the shortcuts for a newcomer, and the choice of whom to act as.

import { avatar, badge, chatAvatar, h, icon, iconButton, redraw } from "./dom.js";
import { summary } from "./message.js";
import { choice, closeDialogs, sheet } from "./popups.js";
import { clockTime, words } from "./words.js";

const LANGUAGES = { en: "English", it: "Italiano" };
const MAX_NAME = 64;

export function sidebar(element, app) {
  const header = h("header.bar");
  const list = h("div.chats");
  const welcome = h("section.welcome");
  const rows = new Map();
  element.append(header, h("div.scroller", {}, list, welcome));

  return function update(unread, isShown) {
    const { me, chats, shortcuts } = app.state;
    redraw(header, me, () => [
      h("h1", {}, words.chats),
      personButton(app, "switcher"),
      iconButton("theme", words.theme, toggleTheme),
    ]);
    redraw(welcome, shortcuts, () => [
      shortcuts.length > 0 && h("h2", {}, words.welcome),
      h("p", {}, words.intro),
      ...shortcuts.map((label, number) => shortcutButton(app, label, number)),
      h("p.hint", {}, words.hint),
    ]);
    for (const { id, kind } of chats) {
      if (rows.has(id)) continue;
      rows.set(id, h("button.row.chat", { test: `chat-${kind}`, onclick: () => app.open(id) }));
    }
    redraw(list, chats.map(({ id }) => id), () => chats.map(({ id }) => rows.get(id)));
    for (const chat of chats) {
      const row = rows.get(chat.id);
      const last = chat.messages.at(-1);
      row.ariaCurrent = String(isShown(chat));
      redraw(row, [chat.title, last, unread(chat)], () => [
        chatAvatar(chat),
        h(
          "span.lines",
          {},
          h("strong", {}, chat.title),
          h("span.preview", {}, last ? summary(last) : words.empty),
        ),
        h("span.aside", {}, last && clockTime(last.at), badge(unread(chat))),
      ]);
    }
  };
}

function shortcutButton(app, label, number) {
  async function onclick({ currentTarget: button }) {
    button.disabled = true;
    await app.act({ do: "shortcut", number });
    button.disabled = false;
  }
  return h("button.shortcut", { test: "shortcut", onclick }, label);
}

export function personButton(app, test) {
  const { id, name } = app.state.me;
  return h(
    "button.person",
    { test, "aria-label": `${words.actingAs} ${name}. ${words.switchPerson}`, onclick: () => showPeople(app) },
    avatar(id, name),
    h("bdi", {}, name),
    icon("down"),
  );
}

function showPeople(app) {
  const { me, people, language } = app.state;
  const personRow = ({ id, name, username }) =>
    choice(
      { test: "person", "aria-current": id === me.id },
      () => app.act({ do: "switch", number: id }),
      avatar(id, name),
      h("strong", {}, h("bdi", {}, name)),
      username && h("span.preview", {}, `@${username}`),
    );
  const languageButton = ([code, label]) =>
    choice(
      { test: `language-${code}`, "aria-current": code === language },
      () => app.act({ do: "language", text: code }),
      label,
    );
  const input = h("input", {
    test: "new-person",
    placeholder: words.newName,
    "aria-label": words.newName,
    maxlength: MAX_NAME,
    pattern: ".*\\S.*",
    required: "",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialogs();
    app.act({ do: "add_person", text: input.value });
  };
  sheet(
    words.switchPerson,
    people.map(personRow),
    h("form.composer", { onsubmit }, input, h("button.confirm", {}, words.addPerson)),
    h(
      "div.languages",
      { role: "group", "aria-label": words.language },
      Object.entries(LANGUAGES).map(languageButton),
    ),
  );
}

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.theme = (localStorage.theme ?? system) === "dark" ? "light" : "dark";
  applyTheme();
}

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.theme ?? "";
}

// Which chats are open, what is unread, and where links lead.

import { avatar, chatAvatar, h, iconButton } from "./dom.js";
import { summary } from "./message.js";
import { hostMiniApp, themeParams } from "./mini_app.js";
import { pane } from "./pane.js";
import { banner, choice, dismissBanner, sheet, toast } from "./popups.js";
import { applyTheme, sidebar, toggleTheme } from "./sidebar.js";
import { connect, request } from "./socket.js";
import { speak, words } from "./words.js";

const SUPERGROUP_BASE = -1e12;
const root = document.getElementById("app");
const offline = document.getElementById("offline");
const roomForOne = matchMedia("(min-width: 720px)");
const roomForBoth = matchMedia("(min-width: 1100px)");

const app = { state: null, act, follow, launch, open, close: () => show("none") };
const updateSidebar = sidebar(document.getElementById("sidebar"), app);
const panes = {};
let readUpTo = JSON.parse(sessionStorage.readUpTo ?? "{}");
let openKind = sessionStorage.openKind ?? "none";
let groupId = Number(sessionStorage.groupId);

const chatById = (id) => app.state.chats.find((chat) => chat.id === id);
const groups = () => app.state.chats.filter((chat) => chat.kind === "group");
const currentChats = () => [chatById(groupId) ?? groups()[0], app.state.chats.at(-1)].filter(Boolean);
const viewKey = (chat) => `${app.state.me.id}:${chat.id}`;
const lastId = (chat) => chat.messages.at(-1)?.id ?? 0;
const shownKind = () =>
  openKind === "none" && roomForOne.matches ? app.state.chats[0].kind : openKind;
const isShown = (chat) =>
  currentChats().includes(chat) && (roomForBoth.matches || chat.kind === shownKind());
const newerThan = (chat, id) =>
  chat.messages.filter((each) => each.id > id && each.sender.id !== app.state.me.id && !each.service);
const unread = (chat) => newerThan(chat, readUpTo[viewKey(chat)] ?? 0).length;

async function act(action) {
  const result = await request(action);
  if (result.error) toast(offline.hidden ? words.failed : words.offline);
  if (result.open) open(result.open);
  return result;
}

function open(chatId) {
  const { kind } = chatById(chatId);
  if (kind === "group") sessionStorage.groupId = groupId = chatId;
  dismissBanner();
  show(kind);
}

function show(kind) {
  sessionStorage.openKind = openKind = kind;
  render();
}

function follow(address) {
  const url = new URL(address.replace(/^t\.me/, "https://t.me"));
  const [name, chat, ...rest] = url.pathname.split("/").slice(1);
  const query = url.searchParams;
  const isTelegram = url.host === "t.me";
  if (isTelegram && name === "c") return goToMessage(SUPERGROUP_BASE - chat, Number(rest.at(-1)));
  if (isTelegram && name === "share") return share(query.get("url"));
  if (!isTelegram || name.toLowerCase() !== app.state.bot.username.toLowerCase()) {
    return window.open(url, "_blank", "noopener");
  }
  if (query.has("startgroup")) return chooseGroup(query.get("startgroup"));
  if (query.has("startapp")) return launch(0, 0, query.get("startapp"));
  if (query.has("start")) return act({ do: "start", text: query.get("start") });
  open(app.state.me.id);
}

// Opens a Mini App in a sheet. `text` is a `web_app` button's address, or a `startapp` link's value.
async function launch(chat, message, text) {
  const { url } = await act({ do: "launch", chat, message, text, theme: themeParams() });
  if (!url || document.querySelector(".mini-app")) return;
  const { name } = app.state.bot;
  const sandbox = "allow-scripts allow-same-origin allow-forms";
  const frame = h("iframe", { src: url, title: name, sandbox, test: "mini-app" });
  const close = iconButton("close", words.close, () => dialog.close(), "mini-app-close");
  const back = Object.assign(iconButton("back", words.previous, null, "mini-app-back"), { hidden: true });
  const theme = iconButton("theme", words.theme, toggleTheme, "mini-app-theme");
  const header = h("header", {}, back, close, h("h2", {}, name), theme);
  const dialog = h("dialog.mini-app", { "aria-label": name }, header, frame);
  hostMiniApp({ dialog, frame, back, theme }, follow);
  document.body.append(dialog);
  dialog.showModal();
  frame.focus();
}

function goToMessage(chatId, messageId) {
  if (!chatById(chatId)) return toast(words.gone);
  open(chatId);
  panes.group.reveal(messageId);
}

function chooseGroup(text) {
  const row = (group) =>
    choice(
      { test: "choose-group" },
      () => act({ do: "add_bot", chat: group.id, text }),
      chatAvatar(group),
      h("strong", {}, group.title),
    );
  sheet(words.chooseGroup, groups().map(row));
}

// People have no chats with each other here, so whoever is picked follows the link at once.
function share(address) {
  const row = ({ id, name }) => {
    const send = async () => {
      await act({ do: "switch", number: id });
      follow(address);
    };
    return choice({ test: "share-with" }, send, avatar(id, name), h("strong", {}, h("bdi", {}, name)));
  };
  sheet(words.shareWith, app.state.people.filter(({ id }) => id !== app.state.me.id).map(row));
}

function render() {
  if (!app.state) return;
  for (const chat of app.state.chats.filter(isShown)) readUpTo[viewKey(chat)] = lastId(chat);
  sessionStorage.readUpTo = JSON.stringify(readUpTo);
  root.dataset.open = shownKind();
  const unreadInAll = app.state.chats.reduce((sum, chat) => sum + unread(chat), 0);
  for (const chat of currentChats()) {
    if (panes[chat.kind]?.key !== viewKey(chat)) {
      panes[chat.kind]?.element.remove();
      panes[chat.kind] = { ...pane(chat, app), key: viewKey(chat) };
      root.append(panes[chat.kind].element);
    }
    panes[chat.kind].update(chat, unreadInAll);
  }
  updateSidebar(unread, isShown);
}

function notify(before) {
  for (const chat of app.state.chats.filter((each) => !isShown(each) && each.joined !== false)) {
    const known = before.chats.find(({ id }) => id === chat.id);
    const loud = newerThan(chat, known ? lastId(known) : 0).findLast((each) => !each.silent);
    if (loud) banner(chat, summary(loud), () => open(chat.id));
  }
}

function onState(state) {
  const before = app.state;
  app.state = state;
  offline.hidden = true;
  speak(state.language);
  render();
  if (before?.me.id === state.me.id) notify(before);
  else dismissBanner();
}

// A playground that comes back is a new one, whose ids start over.
function onOffline() {
  offline.textContent = words.offline;
  offline.hidden = false;
  readUpTo = {};
  for (const each of Object.values(panes)) each.key = null;
}

applyTheme();
for (const query of [roomForOne, roomForBoth]) query.addEventListener("change", render);
connect(onState, onOffline);

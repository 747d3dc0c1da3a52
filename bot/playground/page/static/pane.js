// One open chat, as one person sees it.

import { composer } from "./composer.js";
import { badge, chatAvatar, h, iconButton, redraw } from "./dom.js";
import { messageView } from "./message.js";
import { choice, popUp, sheet, toast } from "./popups.js";
import { personButton } from "./sidebar.js";
import { words } from "./words.js";

const NEAR_END = 80;

export function pane({ id: chatId, kind }, app) {
  let chat;
  let atEnd = true;
  let lastTop = 0;
  const views = new Map();
  const header = h("header.bar");
  const intro = h("div.intro");
  const log = h("div.log", { role: "log" }, intro);
  const scroller = h("div.scroller", { onscroll }, log);
  const foot = composer(chatId, app);
  const element = h(`section.pane.${kind}`, { test: `pane-${kind}` }, header, scroller, foot.element);

  const resizes = new ResizeObserver(() => atEnd && (scroller.scrollTop = scroller.scrollHeight));
  resizes.observe(log);
  resizes.observe(scroller);

  // Only scrolling up lets go of the end: a message that grows must not.
  function onscroll() {
    const isNear = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
    atEnd = isNear || (atEnd && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
  }

  function reveal(messageId) {
    const target = views.get(messageId)?.element;
    if (!target) return toast(words.gone);
    atEnd = messageId === chat.messages.at(-1).id;
    target.scrollIntoView({ block: "center" });
    target.animate({ background: ["#4c9ce255", "transparent"] }, 1500);
  }

  const actions = {
    reveal,
    follow: app.follow,
    launch: (id, url) => app.launch(chatId, id, url),
    command: foot.command,
    reply: (id) => foot.reply(chat.messages.find((message) => message.id === id)),
    remove: (id) => app.act({ do: "delete", chat: chatId, message: id }),
    async tap(id, data) {
      const answer = await app.act({ do: "tap", chat: chatId, message: id, text: data });
      if (answer.answered === false) toast(words.noAnswer);
      if (answer.text) (answer.alert ? popUp : toast)(answer.text);
      if (answer.url) app.follow(answer.url);
    },
  };

  function showOptions() {
    const row = (name, action) =>
      choice({ test: `option-${name}` }, () => app.act({ do: action, chat: chatId }), words[name]);
    const presence =
      kind === "group" ? (chat.joined ? "leave" : "join") : chat.blocked ? "unblock" : "block";
    sheet(chat.title, kind === "private" && row("clear", "clear"), row(presence, "toggle_presence"));
  }

  function updateMessages() {
    const ids = new Set(chat.messages.map((message) => message.id));
    for (const [id, view] of views) {
      if (ids.has(id)) continue;
      view.element.remove();
      views.delete(id);
    }
    for (const message of chat.messages) {
      if (!views.has(message.id)) {
        const view = messageView(message, app.state, kind === "group", actions);
        const next = [...views.keys()].filter((id) => id > message.id);
        log.insertBefore(view.element, views.get(Math.min(...next))?.element ?? null);
        views.set(message.id, view);
        atEnd ||= message.sender.id === app.state.me.id;
      }
      views.get(message.id).update(message);
    }
  }

  function update(current, unreadElsewhere) {
    chat = current;
    element.ariaLabel = chat.title;
    const subtitle = kind === "group" ? words.members(chat.members) : words.bot;
    redraw(header, [chat.title, subtitle, unreadElsewhere, app.state.me], () => [
      h("span.back", {}, iconButton("back", words.back, app.close), badge(unreadElsewhere)),
      chatAvatar(chat),
      h("span.lines", {}, h("h2", {}, chat.title), h("span.preview", {}, subtitle)),
      personButton(app, `switcher-${kind}`),
      iconButton("more", words.more, showOptions),
    ]);
    redraw(intro, [chat.about, chat.messages.length > 0], () => {
      if (chat.messages.length) return null;
      if (!chat.about) return h("div.service", {}, words.empty);
      return h("div.bubble.about", {}, h("strong", {}, words.aboutBot), chat.about);
    });
    updateMessages();
    foot.update(chat);
  }

  return { element, update, reveal };
}

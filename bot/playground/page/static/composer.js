// The foot of a chat: the text field with its command menu, or the one button that replaces it.

import { h, iconButton, redraw } from "./dom.js";
import { quoteView, summary } from "./message.js";
import { words } from "./words.js";

const MAX_TEXT = 4096;

export function composer(chatId, app) {
  let chat;
  let replyTo = null;
  let menuOpen = false;
  const menu = h("div.commands", { role: "menu", test: "commands" });
  const replying = h("div.replying");
  const input = h("input", {
    test: "composer",
    maxlength: MAX_TEXT,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => showMenu(false),
    onkeydown: ({ key }) => key === "Escape" && reset(),
  });
  const element = h("footer");

  function reset() {
    input.value = "";
    reply(null);
    showMenu(false);
  }

  function send(text) {
    if (!text.trim()) return;
    app.act({ do: "say", chat: chatId, text, message: replyTo?.id });
    reset();
  }

  function command(name) {
    const bare = chat.kind === "private" || name.includes("@");
    send(bare ? name : `${name}@${app.state.bot.username}`);
  }

  function reply(message) {
    replyTo = message;
    redraw(replying, message?.id, () => [
      message && quoteView({ name: message.sender.name, text: summary(message) }),
      message && iconButton("close", words.close, () => reply(null)),
    ]);
    if (message) input.focus();
  }

  function showMenu(open) {
    menuOpen = open;
    const typed = input.value.toLowerCase();
    const shown = chat.commands.filter(
      (each) => menuOpen || (typed && `/${each.command}`.startsWith(typed)),
    );
    redraw(menu, shown, () =>
      shown.map(({ command: name, description }) =>
        h(
          "button.row",
          { role: "menuitem", onclick: () => command(`/${name}`) },
          h("strong", {}, `/${name}`),
          h("span.preview", {}, description),
        ),
      ),
    );
  }

  function form() {
    input.placeholder = input.ariaLabel = words.message;
    const onsubmit = (event) => {
      event.preventDefault();
      send(input.value);
    };
    const toggle = iconButton("menu", words.commands, () => showMenu(!menuOpen));
    const submit = iconButton("send", words.send, () => send(input.value));
    return [menu, replying, h("form.composer", { onsubmit }, toggle, input, submit)];
  }

  function gate(name) {
    const action = name === "start" ? { do: "start" } : { do: "toggle_presence", chat: chatId };
    return h("button.gate", { test: name, onclick: () => app.act(action) }, words[name]);
  }

  function update(current) {
    chat = current;
    const name = gateName(chat);
    redraw(element, name, () => (name ? gate(name) : form()));
    showMenu(menuOpen);
  }

  return { element, update, reply, command };
}

function gateName(chat) {
  if (chat.kind === "group") return chat.joined ? null : "join";
  if (chat.blocked) return "unblock";
  return chat.started ? null : "start";
}

// The foot of a chat: the text field with its command menu, or the one button that replaces it.

import { h, iconButton, redraw } from "./dom.js";
import { quoteView, summary } from "./message.js";
import { toast } from "./popups.js";
import { words } from "./words.js";

const MAX_TEXT = 4096;
const MAX_CAPTION = 1024;
const MAX_FILE_BYTES = 5 * 2 ** 20;

export function composer(chatId, app) {
  let chat;
  let replyTo = null;
  let attached = null;
  let menuOpen = false;
  const menu = h("div.commands", { role: "menu", test: "commands" });
  const replying = h("div.replying");
  const attachment = h("div.replying", { test: "attachment" });
  const picker = h("input", { type: "file", hidden: "", test: "file", onchange: pick });
  const input = h("textarea", {
    test: "composer",
    rows: 1,
    maxlength: MAX_TEXT,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => showMenu(false),
    onkeydown: (event) => {
      if (event.key === "Escape") reset();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      send(input.value);
    },
  });
  const element = h("footer");

  function reset() {
    input.value = "";
    reply(null);
    attach(null);
    showMenu(false);
  }

  function send(text) {
    if (!text.trim() && !attached) return;
    app.act({ do: "say", chat: chatId, text, message: replyTo?.id, ...attached });
    reset();
  }

  function pick() {
    const [file] = picker.files;
    picker.value = "";
    if (!file) return;
    if (!file.size || file.size > MAX_FILE_BYTES) return toast(words.badFile);
    const reader = new FileReader();
    reader.onload = () => attach({ file_name: file.name, file: reader.result.split(",").pop() });
    reader.readAsDataURL(file);
  }

  function attach(file) {
    attached = file;
    input.maxLength = file ? MAX_CAPTION : MAX_TEXT;
    redraw(attachment, file?.file_name, () => [
      file && quoteView({ name: file.file_name, text: "" }),
      file && iconButton("close", words.close, () => attach(null), "detach"),
    ]);
    if (file) input.focus();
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
    const toggle = iconButton("menu", words.commands, () => showMenu(!menuOpen));
    const submit = iconButton("send", words.send, () => send(input.value));
    const clip = iconButton("attach", words.attach, () => picker.click());
    return [menu, replying, attachment, h("div.composer", {}, toggle, input, clip, picker, submit)];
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

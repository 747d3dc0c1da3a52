import { avatar, botAvatar, h, icon, iconButton, redraw, tint } from "./dom.js";
import { richText } from "./richtext.js";
import { clockTime, words } from "./words.js";

const fileUrl = (file) => `/page/files/${file.file_id}`;

// An app hides the value that a deep link hands to /start.
const shownText = ({ text }) => text.replace(/^(\/start(?:@\w+)?) [\w-]+$/, "$1");

export function summary(message) {
  const { service, document, photo } = message;
  if (!service) return shownText(message) || document?.file_name || (photo ? words.photo : "");
  if (service.new_chat_members) return words.joined(service.new_chat_members[0].first_name);
  if (service.left_chat_member) return words.left(service.left_chat_member.first_name);
  return words.changed;
}

// Returns the message's element, and a function that brings it up to date after an edit.
export function messageView(first, { me, bot }, inGroup, actions) {
  if (first.service) {
    const element = h("div.service", { test: "service" });
    return { element, update: (message) => redraw(element, null, () => summary(message)) };
  }
  const { id, sender, quote } = first;
  const from = sender.id === me.id ? "me" : sender.id === bot.id ? "bot" : "other";
  const named = inGroup && from !== "me";
  const picture = h("img.photo", { test: "photo", alt: words.photo });
  const body = h("div.body");
  const keyboard = h("div.keyboard");
  const bubble = h(
    "div.bubble",
    { tabindex: 0 },
    named && h(`div.sender.${tint(sender.id)}`, {}, h("bdi", {}, sender.name)),
    quote && quoteView(quote, () => actions.reveal(quote.id)),
    body,
    h(
      "div.tools",
      {},
      iconButton("reply", words.reply, () => actions.reply(id)),
      iconButton("trash", words.remove, () => actions.remove(id), "delete"),
    ),
  );
  const element = h(
    "article.message",
    { test: "message", "data-id": id, "data-from": from },
    named && (from === "bot" ? botAvatar() : avatar(sender.id, sender.name)),
    h("div.stack", {}, bubble, keyboard),
  );

  function update(message) {
    const photo = message.photo?.[0];
    element.classList.toggle("wide", Boolean(photo || message.keyboard.length));
    element.classList.toggle("pictured", Boolean(photo));
    if (!photo) picture.remove();
    else if (picture.getAttribute("src") !== fileUrl(photo)) {
      // The same element goes on showing the old picture until the new one has loaded.
      Object.assign(picture, { src: fileUrl(photo), width: photo.width, height: photo.height });
      if (!picture.parentNode) body.before(picture);
    }
    redraw(body, [message.text, message.entities, message.document], () => [
      message.document && documentView(message.document),
      h("span.text", { test: "text" }, richText({ ...message, text: shownText(message) }, actions)),
      h("time.stamp", {}, clockTime(message.at)),
    ]);
    redraw(keyboard, message.keyboard, () =>
      message.keyboard.map((row) => h("div.keys", {}, row.map((key) => keyView(key, id, actions)))),
    );
  }

  return { element, update };
}

export function quoteView({ name, text }, onclick) {
  const lines = [h("strong", {}, name), h("span.preview", {}, text)];
  return h("button.quote.lines", { type: "button", test: "quote", onclick }, lines);
}

function documentView(file) {
  return h(
    "a.document",
    { href: fileUrl(file), download: file.file_name, test: "document" },
    h("span.avatar", {}, icon("file")),
    h(
      "span.lines",
      {},
      h("strong", {}, file.file_name),
      h("span.preview", {}, `${Math.ceil(file.file_size / 1024)} KB`),
    ),
  );
}

function keyView(key, messageId, actions) {
  async function onclick({ currentTarget: button }) {
    if (key.url) return actions.follow(key.url);
    if (key.web_app) return actions.launch(messageId, key.web_app.url);
    button.setAttribute("aria-busy", "true");
    await actions.tap(messageId, key.callback_data);
    button.removeAttribute("aria-busy");
  }
  const attributes = { test: "button", "data-style": key.style, title: key.text, onclick };
  return h("button.key", attributes, key.text, key.url && icon("link"), key.web_app && icon("app"));
}

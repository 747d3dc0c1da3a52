// A message's text and entities as elements. Offsets are UTF-16, as JavaScript's strings are.

import { h } from "./dom.js";
import { formatDate } from "./words.js";

const TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  mention: "span.mention",
  text_mention: "span.mention",
};
const COMMAND = /((?<![\p{L}\p{N}_/<>])\/\w{1,64}(?:@\w+)?)/u;

export function richText({ text, entities }, { follow, command }) {
  const queue = [...entities];

  const link = (label, action) => {
    const onclick = (event) => {
      event.preventDefault();
      action();
    };
    return h("a", { href: "#", onclick }, label);
  };

  const plain = (piece) =>
    piece.split(COMMAND).map((part, index) => (index % 2 ? link(part, () => command(part)) : part));

  function wrap(entity, children) {
    if (entity.type === "text_link") return link(children, () => follow(entity.url));
    if (entity.date_time_format) return h("time", {}, localTime(entity));
    if (entity.type === "expandable_blockquote") {
      const onclick = ({ currentTarget }) => currentTarget.classList.toggle("folded");
      return h("blockquote.folded", { onclick }, h("span", {}, children));
    }
    if (entity.type === "spoiler") return h("span.spoiler", { tabindex: 0 }, children);
    return h(TAGS[entity.type] ?? "span", {}, children);
  }

  function between(start, end) {
    const nodes = [];
    while (queue.length && queue[0].offset < end) {
      const entity = queue.shift();
      nodes.push(...plain(text.slice(start, entity.offset)));
      start = entity.offset + entity.length;
      nodes.push(wrap(entity, between(entity.offset, start)));
    }
    return [...nodes, ...plain(text.slice(start, end))];
  }

  return between(0, text.length);
}

function localTime({ unix_time: seconds, date_time_format: format }) {
  if (format === "r") {
    const minutes = Math.round((seconds - Date.now() / 1000) / 60);
    const [count, unit] = Math.abs(minutes) < 90 ? [minutes, "minute"] : [minutes / 60, "hour"];
    return new Intl.RelativeTimeFormat(document.documentElement.lang).format(Math.round(count), unit);
  }
  const parts = {
    w: { weekday: "short" },
    d: { day: "numeric", month: "numeric", year: "2-digit" },
    D: { day: "numeric", month: "long", year: "numeric" },
    t: { hour: "2-digit", minute: "2-digit" },
    T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  };
  return formatDate(seconds, Object.assign({}, ...[...format].map((letter) => parts[letter])));
}

// A message's text and entities as elements. Offsets are UTF-16, as JavaScript's strings are.

import { h } from "./dom.js";

const TAGS = {
  bold: "strong",
  italic: "em",
  code: "code",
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
    if (entity.type === "expandable_blockquote") {
      const onclick = ({ currentTarget }) => currentTarget.classList.toggle("folded");
      return h("blockquote.folded", { onclick }, h("span", {}, children));
    }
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

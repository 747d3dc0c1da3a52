// Elements are built here and nowhere else, never from markup, so that text stays text.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key === "test" ? "data-testid" : key, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const drawnFrom = new WeakMap();

// Redraws only when the data differs, so that focus, selection and a click in progress survive.
export function redraw(element, data, draw) {
  const key = JSON.stringify([data, document.documentElement.lang]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...[draw()].flat().filter(Boolean));
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  send: "M12 19V5M5 12l7-7 7 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M12 5v.5M12 11.75v.5M12 18.5v.5",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  reply: "M9 6l-5 5 5 5M4 11h10a6 6 0 016 6v1",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  file: "M12 4v11M7 11l5 5 5-5M5 20h14",
  attach: "M20 11l-8 8a5 5 0 01-7-7l8-8a3.3 3.3 0 014.7 4.7l-8 8a1.7 1.7 0 01-2.4-2.4L15 7",
  link: "M8 16l8-8M9 8h7v7",
  app: "M5 6h14v12H5zM5 10h14",
  theme: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick, test = name) {
  const attributes = { type: "button", "aria-label": label, title: label, test, onclick };
  return h("button.icon", attributes, icon(name));
}

export const tint = (id) => `tint${Math.abs(id) % 6}`;

export function avatar(id, name) {
  const [first] = new Intl.Segmenter().segment(name.trim());
  const initial = first?.segment.toUpperCase();
  return h(`span.avatar.${tint(id)}`, { "aria-hidden": "true" }, initial);
}

export const botAvatar = () => h("img.avatar", { src: "/page/bot.svg", alt: "" });

export const chatAvatar = (chat) =>
  chat.kind === "private" ? botAvatar() : avatar(chat.id, chat.title);

export const badge = (count) => count > 0 && h("span.badge", { test: "unread" }, String(count));

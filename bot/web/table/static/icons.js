import { svg } from "./dom.js";

const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  away: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  computer: "M7 8h10a2 2 0 012 2v7a2 2 0 01-2 2H7a2 2 0 01-2-2v-7a2 2 0 012-2zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  home: "M3 11l9-8 9 8M5.5 9v11h4.5v-6h4v6h4.5V9",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  next: "M9 5l7 7-7 7",
  plus: "M12 6v12M6 12h12",
  previous: "M15 5l-7 7 7 7",
  rematch: "M4 11a8 8 0 0114-4l2 2M20 4v5h-5M20 13a8 8 0 01-14 4l-2-2M4 20v-5h5",
  review: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  rewind: "M4 12a8 8 0 103-6.2L4 9M4 4v5h5M12 8v4l3 2",
  rules: "M12 6c-2-1.5-5-2-8-1.5V18c3-.5 6 0 8 2 2-2 5-2.5 8-2V4.5C17 4 14 4.5 12 6zM12 6v14",
  scores: "M6 3h12a1 1 0 011 1v16a1 1 0 01-1 1H6a1 1 0 01-1-1V4a1 1 0 011-1zM5 8h14M12 3v18M8 12h1M15 12h1M8 16h1M15 16h1",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  signal: "M12 3a9 9 0 100 18 9 9 0 000-18zM9 9v1.5M14 10h2.5M8.5 14.5a4.5 4.5 0 007 0",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6M19 6a8 8 0 010 12",
  substitute: "M10 4a4 4 0 100 8 4 4 0 000-8zM3 21a7 6 0 0114 0M19 8v6M16 11h6",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  tables: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  talk: "M12 4c5 0 9 3 9 7s-4 7-9 7h-2l-5 3 1-4.5C4 15.2 3 13.2 3 11c0-4 4-7 9-7zM8 11h.1M12 11h.1M16 11h.1",
  trick: "M11 4h8a1 1 0 011 1v13a1 1 0 01-1 1h-8a1 1 0 01-1-1V5a1 1 0 011-1zM7 6.5l-4 1L6.5 20",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H3.5c0 3 1 5 4 5M17 6h3.5c0 3-1 5-4 5M12 14v6M8 20h8",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const picture = svg("0 0 24 24", "path", { d: PATHS[name] });
  picture.classList.add("icon");
  return picture;
}

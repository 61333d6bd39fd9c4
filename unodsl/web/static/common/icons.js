/** Line drawings on a grid of 24, for buttons and for the signs on cards. */

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  plus: "M12 5v14M5 12h14",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  flag: "M5 21V4h14l-3 5 3 5H5",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6a3 3 0 1 0 0-6",
  people: "M9 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M2 20c1-6 13-6 14 0M17 5c3 1 3 5 0 6M19 15c2 1 3 3 3 5",
  bot: "M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  phone: "M7 2h10v20H7zM11 18h2",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  leave: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
};

/** Fonts draw these thinly, or as emoji, or not at all. */
const SIGNS = new Map([
  ["⊘", `${RING}M5.7 18.3L18.3 5.7`],
  ["⇄", "M3 7h17M16 3l4 4-4 4M21 17H4M8 13l-4 4 4 4"],
  ["⇆", "M21 7H4M8 3L4 7l4 4M3 17h17M16 13l4 4-4 4"],
  ["⇅", "M7 21V4M3 8l4-4 4 4M17 3v17M13 16l4 4 4-4"],
  ["↻", "M20 14a8.2 8.2 0 1 1-1-6.5M20 3v5h-5"],
  ["⟳", "M20 14a8.2 8.2 0 1 1-1-6.5M20 3v5h-5"],
  ["→", "M3 12h18M15 6l6 6-6 6"],
  ["↔", "M2 12h20M17 7l5 5-5 5M7 7l-5 5 5 5"],
  ["↺", "M4 14a8.2 8.2 0 1 0 1-6.5M4 3v5h5"],
  ["◎", `${RING}M12 10a2 2 0 1 0 0 4a2 2 0 1 0 0-4`],
  ["☂", "M3 12a9 9 0 0 1 18 0zM12 12v7c0 3-4 3-4 0"],
  ["☆", "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3L7.7 14 3 9.7 9.3 9z"],
  ["✎", ICONS.pen],
]);

/**
 * @param {string} path
 * @param {string} kind
 */
function drawing(path, kind) {
  const attributes = { class: kind, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return drawing(ICONS[name], "icon");
}

/**
 * The text, with a drawing in place of each sign that has one.
 * @param {string} text
 */
export function withSigns(text) {
  return [...text].map((letter) => {
    const path = SIGNS.get(letter);
    return path ? drawing(path, "sign") : letter;
  });
}

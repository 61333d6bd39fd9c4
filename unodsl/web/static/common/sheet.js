/** What lies over a page: a sheet that takes the focus, and a note that fades. */

/** @import {Child} from "./dom.js" */

import { button, h, messageOf } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

const SECONDS_A_LETTER = 0.07;
const LEAST_SECONDS = 3.5;

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openSheet(title, ...content) {
  clearNote();
  const sheet = h("dialog", { class: "sheet", "aria-label": title });
  const close = button(icon("close"), () => sheet.close(), {
    class: "round",
    "aria-label": t("Close"),
  });
  sheet.append(
    h("div", "sheet-head", h("h2", {}, title), close),
    h("div", { class: "sheet-body", tabindex: 0, role: "group", "aria-label": title }, ...content),
  );
  sheet.addEventListener("close", () => sheet.remove());
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
}

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const answers = [
    button(t("Cancel"), () => sheet.close()),
    button(yes, () => sheet.close("yes"), "primary"),
  ];
  const sheet = openSheet(yes, h("p", {}, question), h("div", "row end", answers));
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => resolve(sheet.returnValue === "yes"));
  });
}

/**
 * @param {string} text
 * @param {Child} [extra]
 */
export function note(text, extra) {
  clearNote();
  const shown = h("div", { class: "note", role: "alert" }, h("span", {}, text), extra);
  // All that is outside an open sheet is hidden from screen readers, and lies under it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shown);
  setTimeout(() => shown.remove(), 1000 * Math.max(LEAST_SECONDS, text.length * SECONDS_A_LETTER));
}

export function clearNote() {
  document.querySelector(".note")?.remove();
}

/**
 * The work as a listener, which puts any refusal in a note.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} work
 */
export function noting(work) {
  return async (/** @type {Given} */ ...given) => {
    try {
      await work(...given);
    } catch (error) {
      note(messageOf(error));
    }
  };
}

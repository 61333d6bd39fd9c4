/** What has happened: the last lines on the table, all of them in a sheet, and aloud. */

/** @import {Deck} from "../common/cards.js" */
/** @import {Line} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { plainWords } from "../common/cards.js";
import { h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { noting, openSheet } from "../common/sheet.js";

const KEPT_LINES = 40;
const LINES_IN_A_SHEET = 1000;

export class Log {
  #lines = h("ol", "lines");
  /** The menu opens the same sheet, and a screen reader has each line from `spoken`. */
  element = h(
    "div",
    { class: "ticker", "aria-hidden": true, onclick: () => this.open() },
    this.#lines,
  );
  spoken = h("div", { class: "unseen", role: "log", "aria-label": t("Log") });

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Line[]} lines
   * @param {boolean} isFirst They stand in place of what was there, and are no news.
   */
  add(lines, isFirst) {
    if (isFirst) this.#lines.replaceChildren();
    else this.spoken.append(...lines.map((line) => h("p", {}, plainWords(line.text))));
    this.#lines.append(...lines.slice(-KEPT_LINES).map((line) => drawLine(this.table.deck, line)));
    for (const list of [this.#lines, this.spoken]) {
      while (list.children.length > KEPT_LINES) list.children[0].remove();
    }
  }

  open = noting(async () => {
    /** @type {Line[]} */
    const all = await this.table.visit.ask("log");
    const lines = all.slice(-LINES_IN_A_SHEET).map((line) => drawLine(this.table.deck, line));
    openSheet(t("Log"), h("ol", "lines", lines));
    lines.at(-1)?.scrollIntoView();
  });
}

/**
 * @param {Deck} deck
 * @param {Line} line
 */
export function drawLine(deck, line) {
  return h("li", `line-${line.kind}`, deck.words(line.text));
}

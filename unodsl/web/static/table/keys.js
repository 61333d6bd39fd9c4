/** The keyboard's short cuts. Every control can also be reached with Tab. */

/** @import {Table} from "./table.js" */

import { h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { note, noting } from "../common/sheet.js";
import { openTable, openWhy } from "./inspect.js";

/**
 * @param {Table} table
 * @returns {[string, string, () => unknown][]}
 */
function shortCuts(table) {
  const { hand, controls, deck } = table;
  const why = () => (hand.picked ? openWhy(table, hand.picked) : note(t("Pick a card first.")));
  const draw = () => deck.data.draw && table.act({ action: deck.data.draw, kind: "move" });
  return [
    ["d", t("Take from the draw pile"), draw],
    ["u", t("Make the call"), () => controls.call()],
    ["h", t("Hint"), table.hint],
    ["w", t("Why the card fits or not"), why],
    ["t", t("The table"), () => openTable(table)],
    ["l", t("Log"), table.log.open],
    ["r", t("Rulebook"), table.visit.openRulebook],
  ];
}

/** @param {Table} table */
export function keyList(table) {
  const rows = [
    ["← →", t("Go through your cards")],
    ["↑ ↓", t("Go through the cards that fit")],
    ["Enter", t("Play")],
    ...shortCuts(table).map(([key, label]) => [key.toUpperCase(), label]),
  ];
  return h(
    "ul",
    {},
    rows.map(([key, label]) => h("li", "field", label, h("kbd", {}, key))),
  );
}

/** @param {Table} table */
export function listenToKeys(table) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (!table.element.isConnected) return removeEventListener("keydown", listener);
    const isOthers = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
    if (isOthers || document.querySelector("dialog[open]")) return;
    // A key that is held down would play card after card.
    if (event.repeat) return event.key === "Enter" ? event.preventDefault() : undefined;
    if (event.key.startsWith("Arrow")) {
      const stop = table.hand.element.querySelector("[tabindex='0']");
      if (stop instanceof HTMLElement) stop.focus();
    }
    const found = shortCuts(table).find(([key]) => key === event.key.toLowerCase());
    if (found) noting(found[2])();
  };
  addEventListener("keydown", listener);
}

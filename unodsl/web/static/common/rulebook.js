/** The rulebook in force, with the table's own cards. */

/** @import {Entry, Rulebook, Section} from "./types.js" */

import { Deck } from "./cards.js";
import { h } from "./dom.js";

const MOST_PICTURES = 3;

/** @param {Rulebook} book */
export function rulebook(book) {
  const deck = new Deck(book.deck);

  /** @param {Entry} entry */
  const drawEntry = ({ label, text, facts, items, cards }) => {
    const pictures = cards.slice(0, MOST_PICTURES).map((name) => deck.card(name));
    const lines = items.map((item) => h("li", {}, item));
    return h(
      "li",
      {},
      pictures.length > 0 && h("span", "pictures", pictures),
      h(
        "div",
        {},
        label && h("strong", {}, label),
        text && h("p", {}, text),
        facts && h("p", "facts", facts),
        lines.length > 0 && h("ul", {}, lines),
      ),
    );
  };

  /** @param {Section} section */
  const drawSection = ({ title, note, minor, entries }) =>
    h(
      "details",
      { open: !minor },
      h("summary", {}, title),
      note && h("p", "muted", note),
      h("ul", "entries", entries.map(drawEntry)),
    );

  const sections = book.sections.filter((section) => section.entries.length > 0);
  const lead = book.lead.map((line) => h("p", {}, line));
  return h("div", "rulebook", lead, sections.map(drawSection));
}

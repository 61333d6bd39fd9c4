/** The menus of one rule or card, laid out as a sentence. Its words are the language's: English. */

/** @import {Child} from "../common/dom.js" */
/** @import {Clause, Key, Menus, Moment, Phrase, Sentence} from "./types.js" */

import { button, h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";

/**
 * Each takes the clauses or the clause as they are when its turn comes.
 * @typedef {(key: Key, change: (clauses: Clause[]) => Clause[]) => void} ChangeClauses
 * @typedef {(change: (clause: Clause) => Clause) => void} ChangeClause
 * @typedef {[string, [string, string][]]} Group A heading, with values and their labels.
 */

/** @type {Record<string, string>} What a blank reads as in a list of phrases. */
const BLANKS = {
  seat: "someone",
  seats: "someone",
  number: "N",
  card: "a card",
  cards: "some cards",
  description: "a certain card",
  measure: "cards or points",
  color: "a color",
};

export class SentenceMenus {
  /**
   * @param {string} id Tells its controls from those of other sentences.
   * @param {Sentence} sentence
   * @param {Menus} menus
   * @param {ChangeClauses} change
   */
  constructor(id, sentence, menus, change) {
    this.id = id;
    this.sentence = sentence;
    this.menus = menus;
    this.change = change;
  }

  /** @param {Moment} moment */
  beginning({ words }) {
    const parts = words.split(/\{(card|on)\}/);
    const drawn = parts.map((part, at) => (at % 2 ? this.#place(part) : plain(part)));
    return h("div", "clause", drawn);
  }

  /**
   * @param {Key} key
   * @param {string} first The word before the first clause.
   */
  rows(key, first) {
    const shown = this.sentence[key].flatMap((clause, at) => (clause.place ? [] : [at]));
    const isNeeded = key === "do" && shown.length === 1;
    return shown.map((at, order) => {
      /** @type {ChangeClause} */
      const change = (changed) =>
        this.change(key, (all) => all.map((each, other) => (other === at ? changed(each) : each)));
      const remove = () => this.change(key, (all) => all.filter((_, other) => other !== at));
      return h(
        "div",
        { class: "clause", "data-key": key },
        plain(order ? "and" : first),
        this.#clause(this.sentence[key][at], key, `${key} ${at}`, change),
        !isNeeded && button(icon("close"), remove, { class: "round", "aria-label": t("Remove") }),
      );
    });
  }

  /**
   * A menu that adds a clause.
   * @param {Key} key
   * @param {string} label
   */
  adder(key, label) {
    /** @type {Group[]} */
    const groups = [["", [["", `+ ${label}`]]], ...this.#phraseGroups(key)];
    const add = (/** @type {string} */ phrase) =>
      phrase && this.change(key, (all) => [...all, { phrase, words: [] }]);
    const element = menu(label, `${this.id} add ${key}`, groups, "", add);
    element.classList.add("adder");
    return element;
  }

  /** @param {string} place */
  #place(place) {
    const lead = place === "on" ? "on " : "";
    const value = this.sentence.when.find((clause) => clause.place === place)?.words?.[0] ?? "";
    /** @type {[string, string][]} */
    const options = this.menus.options.description.map((text) => [text, lead + text]);
    const label = place === "on" ? t("On which card") : t("Which card");
    /** @type {Group[]} */
    const groups = [["", [["", `${lead}any card`], ...options]]];
    return menu(label, `${this.id} ${place}`, groups, value, (chosen) =>
      this.change("when", (all) => {
        const placed = chosen ? [{ place, words: [chosen] }] : [];
        if (all.some((clause) => clause.place === place)) {
          return all.flatMap((clause) => (clause.place === place ? placed : [clause]));
        }
        return place === "on" ? [...all, ...placed] : [...placed, ...all];
      }),
    );
  }

  /**
   * @param {Clause} clause
   * @param {Key} key
   * @param {string} id
   * @param {ChangeClause} change
   * @returns {Child}
   */
  #clause(clause, key, id, change) {
    const phrase = this.#phrase(clause.phrase);
    if (!phrase) return h("code", {}, clause.text);
    const start = phrase.pieces.findIndex((piece) => typeof piece === "string");
    const rest = phrase.pieces.slice(start).findIndex((piece) => typeof piece !== "string");
    const end = rest < 0 ? phrase.pieces.length : start + rest;
    let blanks = 0;
    return phrase.pieces.map((piece, at) => {
      if (at === start) {
        const words = phrase.pieces.slice(start, end).join(" ");
        return this.#phraseMenu(phrase, words, key, `${this.id} ${id}`, change);
      }
      if (typeof piece === "string") return at >= end && plain(piece);
      const blank = blanks++;
      const value = clause.words?.[blank] ?? "";
      return this.#blank(piece.type, value, `${this.id} ${id} ${blank}`, (chosen) =>
        change(({ phrase, words = [] }) => ({
          phrase,
          words: words.map((each, other) => (other === blank ? chosen : each)),
        })),
      );
    });
  }

  /**
   * Another phrase keeps the words of those first blanks that are of the same type.
   * @param {Phrase} phrase
   * @param {string} words What the menu shows while it is closed.
   * @param {Key} key
   * @param {string} id
   * @param {ChangeClause} change
   */
  #phraseMenu(phrase, words, key, id, change) {
    const groups = this.#phraseGroups(key, phrase.name, words);
    const label = phrase.is_step ? t("What happens") : t("What must be so");
    const element = menu(label, id, groups, phrase.name, (name) =>
      change((clause) => {
        const [old, wanted] = [clause.phrase, name].map((each) => blanksOf(this.#phrase(each)));
        const differs = wanted.findIndex((type, at) => type !== old[at]);
        const kept = clause.words?.slice(0, differs < 0 ? wanted.length : differs);
        return { phrase: name, words: kept ?? [] };
      }),
    );
    element.title = phrase.about;
    return element;
  }

  /**
   * @param {Key} key
   * @param {string} [chosen]
   * @param {string} [words]
   * @returns {Group[]}
   */
  #phraseGroups(key, chosen = "", words = "") {
    const isStep = key === "do" || key === "effect";
    const headings = { added: t("From these rules"), usual: t("Usual"), other: t("More") };
    return Object.entries(headings).map(([group, heading]) => [
      heading,
      this.menus.phrases
        .filter((phrase) => phrase.group === group && phrase.is_step === isStep)
        .map((phrase) => [phrase.name, phrase.name === chosen ? words : outline(phrase)]),
    ]);
  }

  /** @param {string | undefined} name */
  #phrase(name) {
    return this.menus.phrases.find((phrase) => phrase.name === name);
  }

  /**
   * @param {string} type
   * @param {string} value
   * @param {string} id
   * @param {(value: string) => void} change
   */
  #blank(type, value, id, change) {
    if (type === "message") return field(t("The words"), id, value, change);
    if (type === "number" && /^-?\d+$/.test(value)) {
      return numberField(t("How many"), id, value, change);
    }
    /** @type {Record<string, string>} */
    const labels = { seat: t("Who"), seats: t("Who"), number: t("How many"), color: t("Colour") };
    const offered = this.menus.options[type] ?? ["1"];
    const all = offered.includes(value) ? offered : [value, ...offered];
    const label = labels[type] ?? t("Which");
    return menu(label, id, [["", all.map((text) => [text, text])]], value, change);
  }
}

/** @param {string} words */
function plain(words) {
  return words.trim() !== "" && h("span", {}, words.trim());
}

/** @param {Phrase | undefined} phrase */
function blanksOf(phrase) {
  return (phrase?.pieces ?? []).flatMap((piece) => (typeof piece === "string" ? [] : piece.type));
}

/** @param {Phrase} phrase */
function outline({ pieces }) {
  return pieces
    .map((piece) => (typeof piece === "string" ? piece : (BLANKS[piece.type] ?? "…")))
    .join(" ");
}

/**
 * @param {string} label
 * @param {string} id
 * @param {Group[]} groups
 * @param {string} value
 * @param {(value: string) => unknown} change
 */
export function menu(label, id, groups, value, change) {
  const content = groups.flatMap(([heading, items]) => {
    const options = items.map(([each, text]) =>
      h("option", { value: each, selected: each === value }, text),
    );
    return heading && options.length ? [h("optgroup", { label: heading }, options)] : options;
  });
  const element = h("select", { "aria-label": label, "data-id": id }, content);
  element.addEventListener("change", () => change(element.value));
  return element;
}

/**
 * @param {string} label
 * @param {string} id
 * @param {string} value
 * @param {(value: string) => unknown} change
 */
export function field(label, id, value, change) {
  const element = h("input", { "aria-label": label, "data-id": id, value });
  element.addEventListener("change", () => element.reportValidity() && change(element.value));
  return element;
}

/** @type {typeof field} */
export function numberField(label, id, value, change) {
  const element = field(label, id, value, change);
  return Object.assign(element, { type: "number", required: true, inputMode: "numeric" });
}

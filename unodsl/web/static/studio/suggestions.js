/** The list of what may be written at the cursor. */

/** @import {Draft} from "./draft.js" */
/** @import {Editor} from "./editor.js" */

import { assign, fill, h } from "../common/dom.js";
import { t } from "../common/i18n.js";

/** @typedef {{text: string, about: string, blank: [number, number] | null}} Item */

const TYPING_MS = 120;
const MOST = 60;

export class Suggestions {
  element = h("ul", {
    id: "suggestions",
    role: "listbox",
    "aria-label": t("Suggestions"),
    tabindex: 0,
    hidden: true,
  });
  /** @type {Item[]} */
  #items = [];
  #start = 0;
  #chosen = -1;
  #timer = 0;
  #asked = 0;

  /**
   * @param {Draft} draft
   * @param {Editor} editor
   */
  constructor(draft, editor) {
    this.draft = draft;
    this.editor = editor;
  }

  listen() {
    const { area } = this.editor;
    assign(area, { "aria-autocomplete": "list", "aria-controls": "suggestions" });
    area.addEventListener("input", () => {
      this.#close();
      this.#timer = setTimeout(() => this.#open(), TYPING_MS);
    });
    for (const type of ["blur", "click"]) area.addEventListener(type, () => this.#close());
    // A tap on the list must leave the cursor where it is.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Whether the key was for the list. Enter is so only once an arrow has picked something.
   * @param {KeyboardEvent} event
   */
  takes(event) {
    const count = this.#items.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === " " && event.ctrlKey) this.#open();
    else if (count && step) this.#choose((Math.max(this.#chosen, -step) + step + count) % count);
    else if (count && event.key === "Tab" && !event.shiftKey) this.#accept(this.#chosen);
    else if (count && event.key === "Enter" && this.#chosen >= 0) this.#accept(this.#chosen);
    else {
      if (event.key.length > 1) this.#close();
      return false;
    }
    event.preventDefault();
    return true;
  }

  async #open() {
    const { area } = this.editor;
    const asked = ++this.#asked;
    const found = await this.draft.ask("completions", { at: area.selectionEnd }).catch(() => null);
    if (!found || asked !== this.#asked || document.activeElement !== area) return;
    const typed = area.value.slice(found.start, area.selectionEnd);
    this.#start = found.start;
    this.#items = found.items.slice(0, MOST);
    if (this.#items.length === 1 && this.#items[0].text === typed) this.#items = [];
    const options = this.#items.map(({ text, about }, place) => {
      const onclick = () => this.#accept(place);
      const attributes = { id: `suggestion-${place}`, role: "option", onclick };
      return h("li", attributes, h("code", {}, text), about && h("small", {}, about));
    });
    const { left, top } = this.editor.placeOf(found.start);
    fill(this.element, options);
    assign(this.element, { hidden: !options.length, "--left": `${left}px`, "--top": `${top}px` });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #close() {
    clearTimeout(this.#timer);
    this.#asked += 1;
    this.#items = [];
    this.#choose(-1);
    this.element.hidden = true;
  }

  /** @param {number} place */
  #choose(place) {
    this.#chosen = place;
    [...this.element.children].forEach((option, other) => {
      option.setAttribute("aria-selected", `${other === place}`);
      if (other === place) option.scrollIntoView({ block: "nearest" });
    });
    assign(this.editor.area, { "aria-activedescendant": place < 0 ? null : `suggestion-${place}` });
  }

  /** @param {number} place */
  #accept(place) {
    const { text, blank } = this.#items[Math.max(place, 0)];
    const [start, { area }] = [this.#start, this.editor];
    this.editor.type(start, area.selectionEnd, text);
    if (blank) area.setSelectionRange(start + blank[0], start + blank[1]);
    if (!text.endsWith(" ")) this.#close();
  }
}

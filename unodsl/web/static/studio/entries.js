/** The file's own rules or cards, each with its menus. */

/** @import {Child} from "../common/dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Analysis, Entry, Section, Sentence} from "./types.js" */

import { Deck } from "../common/cards.js";
import { button, fill, h, messageOf, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { spaced } from "../common/setting-fields.js";
import { note, noting } from "../common/sheet.js";
import { field, menu, numberField, SentenceMenus } from "./sentence.js";
import { openTrial } from "./trial.js";

const MOST_FACES = 4;

export class Entries {
  #list = h("div", "stack");
  /** Counts refusals, so that a refused control is drawn again as it was. */
  #refusals = 0;

  /**
   * @param {Section} section
   * @param {Draft} draft
   * @param {Editor} editor
   */
  constructor(section, draft, editor) {
    this.section = section;
    this.draft = draft;
    this.editor = editor;
    const [title, adding] =
      section === "rules" ? [t("Our rules"), t("Add a rule")] : [t("Our cards"), t("Add a card")];
    const add = noting(async () => {
      adder.disabled = true;
      const added = draft.change(() => ({ change: "add", section }));
      await added.finally(() => adder.removeAttribute("disabled"));
      this.#list.lastElementChild?.querySelector("input")?.focus();
    });
    const adder = button([icon("plus"), adding], add);
    this.element = h("section", "panel", h("h2", {}, title), this.#list, h("div", "row", adder));
    draft.follow(() => this.#draw());
  }

  #draw() {
    const { analysis } = this.draft;
    if (!analysis) return;
    const items = analysis[this.section].map((entry, place) => {
      const { name, about, is_faulty, sentence, text } = entry;
      const menus = sentence && analysis.menus[sentence.menus];
      const faces = this.#faces(analysis, name).map((face) => analysis.deck?.cards[face]);
      const shown = { name, about, is_faulty, sentence, text: sentence ? "" : text };
      return { shown, place, menus, faces, moments: analysis.moments, tries: this.#refusals };
    });
    // What is being typed in a field must outlast the answer to the change before it.
    const typing = document.activeElement;
    const isUnsent = typing instanceof HTMLInputElement && typing.dataset.typed;
    sync(this.#list, items, ({ place }) => this.#entry(analysis, place));
    const twin = document.activeElement;
    if (isUnsent && twin !== typing && twin instanceof HTMLInputElement) {
      twin.value = typing.value;
      twin.dataset.typed = "yes";
      twin.addEventListener("blur", () => twin.dispatchEvent(new Event("change")), { once: true });
    }
  }

  /**
   * An entry goes by its place, since an earlier change may have renamed it.
   * @param {number} place
   * @param {(entry: Entry) => object} describe
   */
  #change(place, describe) {
    const { section, draft } = this;
    const changing = draft.change((analysis) => {
      const entry = analysis[section][place];
      if (!entry) throw new Error(t("That is no longer in the file."));
      return { section, name: entry.name, ...describe(entry) };
    });
    changing.catch((error) => {
      note(messageOf(error));
      this.#refusals += 1;
      this.#draw();
    });
  }

  /**
   * @param {Analysis} analysis
   * @param {number} place
   */
  #entry(analysis, place) {
    const entry = analysis[this.section][place];
    const id = `${this.section} ${place}`;
    const title = entry.sentence?.fields.title ?? spaced(entry.name);
    const rename = (/** @type {string} */ title) =>
      this.#change(place, () => ({ change: "rename", title }));
    const remove = () => this.#change(place, () => ({ change: "remove" }));
    const name = field(t("Title"), `${id} name`, title, rename);
    const tryIt = noting(() => openTrial(this.draft, this.section, place));
    const head = h(
      "div",
      "head",
      name,
      button(t("Try it"), tryIt, { class: "primary", "data-id": `${id} try` }),
      button(icon("close"), remove, {
        class: "round",
        "aria-label": t("Remove {name}", { name: title }),
      }),
    );
    const show = () => this.editor.goTo(this.draft.analysis?.[this.section][place]?.line ?? 1);
    const element = h(
      "article",
      { class: "entry", "aria-label": title },
      head,
      entry.sentence
        ? this.#menus(analysis, place, entry.sentence, name)
        : [
            h("pre", { lang: "en" }, entry.text),
            h("p", "muted", t("The menus cannot show this one.")),
          ],
      entry.is_faulty && h("p", "trouble", t("This has a fault. The list by the file says what.")),
      (!entry.sentence || entry.is_faulty) &&
        h("div", "row", button(t("Show it in the file"), show, "link")),
    );
    for (const input of element.querySelectorAll("input")) {
      input.addEventListener("input", () => input.setAttribute("data-typed", "yes"));
      input.addEventListener("change", () => input.removeAttribute("data-typed"));
    }
    return element;
  }

  /**
   * @param {Analysis} analysis
   * @param {number} place
   * @param {Sentence} sentence
   * @param {HTMLInputElement} name
   * @returns {Child}
   */
  #menus(analysis, place, sentence, name) {
    const id = `${this.section} ${place}`;
    const menus = new SentenceMenus(id, sentence, analysis.menus[sentence.menus], (key, change) =>
      this.#change(place, (entry) => {
        return { change: "clauses", key, clauses: change(entry.sentence?.[key] ?? []) };
      }),
    );
    const { about } = analysis[this.section][place];
    const told = field(t("What players read"), `${id} about`, about, (about) =>
      this.#set(place, { about }),
    );
    const parts = sentence.moment
      ? this.#rule(analysis, place, menus)
      : this.#card(analysis, place, menus, name);
    return [...parts, labelled(told)];
  }

  /**
   * @param {number} place
   * @param {Record<string, string | null>} values
   */
  #set(place, values) {
    this.#change(place, () => ({ change: "values", values }));
  }

  /**
   * @param {Analysis} analysis
   * @param {number} place
   * @param {SentenceMenus} menus
   */
  #rule({ moments }, place, menus) {
    const { id, sentence } = menus;
    const moment = sentence.moment ?? moments[0];
    const all = moments.some(({ words }) => words === moment.words)
      ? moments
      : [moment, ...moments];
    /** @type {[string, string][]} */
    const options = all.map(({ role, step, words }) => [
      `${role} ${step}`,
      words.replace("{card}", "a card").replace(" {on}", ""),
    ]);
    const kind = menu(
      t("Kind of rule"),
      `${id} kind`,
      [["", options]],
      `${moment.role} ${moment.step}`,
      (value) => {
        const [role, step] = value.split(" ");
        this.#change(place, () => ({ change: "moment", role, step }));
      },
    );
    const acts = ["after", "before", "instead"].includes(moment.role);
    const body = h(
      "div",
      { class: "sentence", lang: "en" },
      menus.beginning(moment),
      menus.rows("when", "if"),
      menus.rows("unless", "unless"),
      menus.rows("do", "then"),
      Object.entries(sentence.numbers).map(([key, value]) =>
        this.#adjustment(place, id, key, value),
      ),
    );
    const adders = [menus.adder("when", t("Only if")), menus.adder("unless", t("Unless"))];
    return [
      labelled(kind),
      body,
      h("div", "row", adders, acts && menus.adder("do", t("Another step"))),
    ];
  }

  /**
   * @param {number} place
   * @param {string} id
   * @param {string} key
   * @param {string} value
   */
  #adjustment(place, id, key, value) {
    const ways = Object.entries({
      add: "add",
      multiply: "multiply by",
      divide: "divide by",
      at_least: "make it at least",
      at_most: "make it at most",
    });
    return h(
      "div",
      "clause",
      h("span", {}, "then"),
      menu(t("What happens"), `${id} way`, [["", ways]], key, (way) =>
        this.#set(place, { [key]: null, [way]: value }),
      ),
      numberField(t("How many"), `${id} by`, value, (amount) =>
        this.#set(place, { [key]: amount }),
      ),
    );
  }

  /**
   * @param {Analysis} analysis
   * @param {number} place
   * @param {SentenceMenus} menus
   * @param {HTMLInputElement} name
   */
  #card(analysis, place, menus, name) {
    const { id, sentence } = menus;
    const { icon = "", points = "0", wilds, per_color } = sentence.fields;
    const [key, copies] = wilds ? ["wilds", wilds] : ["per_color", per_color ?? "0"];
    /** @type {[string, string][]} */
    const sorts = [
      ["per_color", t("In each colour")],
      ["wilds", t("Wild")],
    ];
    const sign = field(t("Sign"), `${id} icon`, icon, (icon) => this.#set(place, { icon }));
    const count = numberField(t("Copies"), `${id} copies`, copies, (n) =>
      this.#set(place, { [key]: n }),
    );
    count.min = "1";
    const controls = [
      sign,
      menu(t("Colour"), `${id} sort`, [["", sorts]], key, (sort) =>
        this.#set(place, { [key]: null, [sort]: copies }),
      ),
      count,
      numberField(t("Points"), `${id} points`, points, (points) => this.#set(place, { points })),
    ];
    const pictures = h("div", "fan");
    const deck = analysis.deck && new Deck(analysis.deck);
    const faces = this.#faces(analysis, analysis.cards[place].name).flatMap(
      (face) => deck?.faces.get(face) ?? [],
    );
    const draw = () =>
      fill(
        pictures,
        faces.map((face) =>
          deck?.draw({ ...face, ...(face.title && { title: name.value, icon: sign.value }) }),
        ),
      );
    for (const input of [name, sign]) input.addEventListener("input", draw);
    draw();
    const body = h(
      "div",
      { class: "sentence", lang: "en" },
      h("div", "clause", h("span", {}, "When it is played")),
      menus.rows("effect", "then"),
    );
    return [
      h("div", "looks", pictures, h("div", "facts", controls.map(labelled))),
      body,
      h("div", "row", menus.adder("effect", t("Another step"))),
    ];
  }

  /**
   * @param {Analysis} analysis
   * @param {string} name
   */
  #faces({ kinds }, name) {
    const wanted = name.toLowerCase().replace(/[\s-]+/g, "_");
    const faces = this.section === "cards" ? Object.entries(kinds ?? {}) : [];
    return faces.flatMap(([face, kind]) => (kind === wanted ? [face] : [])).slice(0, MOST_FACES);
  }
}

/** @param {HTMLElement} control */
function labelled(control) {
  return h("label", "labelled", h("small", {}, control.ariaLabel), control);
}

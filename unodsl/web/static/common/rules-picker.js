/** The controls for an edition, its variants and its settings. The server judges every change. */

/** @import {Choice, Menu, Offered, Setting, Summary} from "./types.js" */

import { button, fill, h, messageOf, sync } from "./dom.js";
import { t } from "./i18n.js";
import { settingField, spaced } from "./setting-fields.js";

/** @typedef {{place: string, lead: string, reason: string}} Trouble */

export class RulesPicker {
  /** @type {Trouble | null} */
  #trouble = null;
  #queue = Promise.resolve();
  #waiting = 0;
  /** How often each control was changed, so that a refused one is drawn again as it was. */
  #tries = new Map();
  /** The variants in force are listed first, in an order that a tick does not disturb. */
  #first = { rules: "", names: new Set() };
  #editions = h("div", "chips");
  #about = h("div");
  #count = h("span", "count");
  #search = h("input", { type: "search", "aria-label": t("Search"), placeholder: t("Search") });
  #variants = h("ul", "variants");
  #settings = h("div", "fields");

  /**
   * @param {Menu} menu
   * @param {Choice} choice
   * @param {Summary} summary What that choice comes to.
   * @param {(choice: Choice) => Promise<Summary>} attempt Throws if the rules do not go together.
   */
  constructor(menu, choice, summary, attempt) {
    this.menu = menu;
    this.choice = choice;
    this.summary = summary;
    this.attempt = attempt;
    this.#search.addEventListener("input", () => this.#draw());
    this.element = h(
      "div",
      "picker",
      h("fieldset", {}, h("legend", {}, t("Edition")), this.#editions, this.#about),
      h("details", {}, h("summary", {}, t("Variants"), this.#count), this.#search, this.#variants),
      h("details", {}, h("summary", {}, t("Settings")), this.#settings),
    );
    this.#draw();
  }

  /**
   * For rules that were changed elsewhere.
   * @param {Choice} choice
   * @param {Summary} summary
   */
  show(choice, summary) {
    this.choice = choice;
    this.summary = summary;
    if (!this.#waiting) this.#draw();
  }

  /** Resolves once every change so far has been judged. */
  settled() {
    return this.#queue;
  }

  /**
   * Changes wait in line, and each starts from the outcome of the one before.
   * @param {string} place The control that was changed.
   * @param {string} lead What to say if it is refused.
   * @param {() => Choice[]} candidates The first that the server takes stands.
   */
  #change(place, lead, candidates) {
    this.#waiting += 1;
    this.element.setAttribute("aria-busy", "true");
    this.#queue = this.#queue.then(async () => {
      this.#trouble = null;
      const distinct = new Map(candidates().map((choice) => [JSON.stringify(choice), choice]));
      for (const choice of distinct.values()) {
        try {
          this.show(choice, await this.attempt(choice));
          if (this.#trouble)
            this.#trouble.lead = t("Some of your changes did not fit, and are gone.");
          break;
        } catch (error) {
          this.#trouble ??= { place, lead, reason: messageOf(error) };
        }
      }
      this.#tries.set(place, (this.#tries.get(place) ?? 0) + 1);
      this.#waiting -= 1;
      this.element.setAttribute("aria-busy", `${this.#waiting > 0}`);
      if (!this.#waiting || this.#trouble) this.#draw();
    });
  }

  /** @param {Offered} edition */
  #pickEdition({ name, title }) {
    this.#change("edition", t("{name} cannot be played here.", { name: title }), () => [
      { ...this.choice, rules: name, drop: [] },
      { ...this.choice, rules: name, drop: [], set: {} },
      { rules: name, use: [], drop: [], set: {} },
    ]);
  }

  /**
   * @param {Offered} variant
   * @param {boolean} wanted
   */
  #tick({ name, title, slot }, wanted) {
    const lead = wanted
      ? t("{name} does not go with these rules.", { name: title })
      : t("These rules need {name}.", { name: title });
    this.#change(`variant ${name}`, lead, () => {
      const { use, drop } = this.choice;
      const rivals = this.menu.variants.filter((other) => slot && other.slot === slot);
      const leaving = (wanted ? rivals.map((other) => other.name) : [name]).filter((other) =>
        this.#isOn(other),
      );
      const choice = {
        rules: this.choice.rules,
        use: use.filter((other) => !leaving.includes(other)),
        drop: [...drop, ...leaving.filter((other) => !use.includes(other))],
        set: this.#setWithout(leaving),
      };
      if (!wanted) return [choice];
      if (drop.includes(name)) choice.drop = choice.drop.filter((other) => other !== name);
      else choice.use.push(name);
      return [choice];
    });
    // Something else may bring it in too, or may have been what brought it in.
    this.#queue = this.#queue.then(() => this.#insist(name, wanted));
  }

  /**
   * @param {string} name
   * @param {boolean} wanted
   */
  async #insist(name, wanted) {
    if (this.#trouble || this.#isOn(name) === wanted) return;
    const list = wanted ? "use" : "drop";
    const choice = { ...this.choice, [list]: [...this.choice[list], name] };
    try {
      this.show(choice, await this.attempt(choice));
    } catch (error) {
      this.#trouble = { place: `variant ${name}`, lead: "", reason: messageOf(error) };
      this.#draw();
    }
  }

  /** @param {string[]} origins */
  #setWithout(origins) {
    const gone = this.summary.settings.filter((setting) => origins.includes(setting.origin));
    const kept = Object.entries(this.choice.set);
    return Object.fromEntries(kept.filter(([name]) => !gone.some((each) => each.name === name)));
  }

  /**
   * @param {string} name
   * @param {unknown} value Undefined gives the setting its usual value again.
   */
  #set(name, value) {
    this.#change(`setting ${name}`, t("That value does not work."), () => {
      const { [name]: _, ...others } = this.choice.set;
      return [{ ...this.choice, set: value === undefined ? others : { ...others, [name]: value } }];
    });
  }

  /** @param {string} name */
  #isOn(name) {
    return this.summary.variants.some((variant) => variant.name === name);
  }

  /** @param {string} place */
  #marks(place) {
    const trouble = this.#trouble?.place === place ? this.#trouble : null;
    return { tries: this.#tries.get(place), trouble };
  }

  #draw() {
    const { tries, trouble } = this.#marks("edition");
    const editions = this.menu.rulesets.map((edition) => {
      return { edition, checked: edition.name === this.choice.rules, tries };
    });
    sync(this.#editions, editions, ({ edition, checked }) => {
      const onchange = () => this.#pickEdition(edition);
      const attributes = { type: "radio", name: "edition", "data-id": edition.name };
      return h("label", "chip", h("input", { ...attributes, checked, onchange }), edition.title);
    });
    sync(this.#about, [{ about: this.summary.about, trouble }], ({ about }) =>
      h("div", {}, h("p", "muted", about), this.#explain(trouble)),
    );
    fill(this.#count, this.summary.variants.length);
    this.#drawVariants();
    const settings = this.summary.settings.map((setting) => {
      const isSet = Object.hasOwn(this.choice.set, setting.name);
      return { setting, isSet, ...this.#marks(`setting ${setting.name}`) };
    });
    sync(this.#settings, settings, (each) => this.#drawSetting(each));
  }

  #drawVariants() {
    if (this.#first.rules !== this.choice.rules) {
      const names = new Set(this.summary.variants.map((variant) => variant.name));
      this.#first = { rules: this.choice.rules, names };
    }
    const words = this.#search.value.toLowerCase().split(/[\s-]+/);
    /** @param {Offered} variant */
    const rank = (variant) => Number(!this.#first.names.has(variant.name));
    const found = this.menu.variants
      .filter(({ name, title, about }) =>
        words.every((word) => `${name} ${title} ${about}`.toLowerCase().includes(word)),
      )
      .sort((one, other) => rank(one) - rank(other))
      .map((variant) => {
        return { variant, on: this.#isOn(variant.name), ...this.#marks(`variant ${variant.name}`) };
      });
    sync(this.#variants, found.length ? found : [null], (each) => {
      if (!each) return h("li", "muted", t("No variant has those words."));
      const { variant, on, trouble } = each;
      const box = h("input", { type: "checkbox", checked: on, "data-id": variant.name });
      box.addEventListener("change", () => this.#tick(variant, box.checked));
      const caption = h(
        "span",
        "caption",
        h("b", {}, variant.title),
        h("small", {}, variant.about),
      );
      return h("li", {}, h("label", "field tick", box, caption), this.#explain(trouble));
    });
  }

  /** @param {{setting: Setting, isSet: boolean, trouble: Trouble | null}} shown */
  #drawSetting({ setting, isSet, trouble }) {
    const { name } = setting;
    const label = t("Reset {name}", { name: spaced(name) });
    const reset = isSet && button(label, () => this.#set(name, undefined), "link");
    /** @type {[string, string][]} */
    const variants = this.menu.variants.map((each) => [each.name.replaceAll("-", "_"), each.title]);
    const choices = setting.type === "variants" ? variants : setting.choices;
    const field = settingField({ ...setting, choices }, (value) => this.#set(name, value));
    return h("div", {}, field, reset, this.#explain(trouble));
  }

  /**
   * The server's reason names variants as files do, and here they have titles.
   * @param {Trouble | null} trouble
   */
  #explain(trouble) {
    if (!trouble) return null;
    const offered = [...this.menu.rulesets, ...this.menu.variants];
    const parts = trouble.reason.split("`").map((part, place) => {
      const title = offered.find((each) => each.name === part)?.title;
      return place % 2 ? h("em", {}, title ?? part) : part;
    });
    return h("p", { class: "trouble", role: "alert" }, h("b", {}, trouble.lead), " ", parts);
  }
}

/** A control for each type of setting. */

/** @import {Setting} from "./types.js" */

import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @typedef {(value: unknown) => void} Change */

/** @param {string} name */
export function spaced(name) {
  const words = name.replace(/[_-]/g, " ");
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * The setting's value in words.
 * @param {Setting} setting
 */
export function valueWords({ type, value, choices }) {
  if (type === "truth") return value ? t("yes") : t("no");
  const labels = new Map(choices);
  const items = Array.isArray(value) ? value : [value];
  const words = items.map((item) =>
    Array.isArray(item) ? item.join(": ") : (labels.get(item) ?? item),
  );
  return words.join(", ") || t("none");
}

/**
 * @param {Setting} setting
 * @param {Change} change
 */
export function settingField(setting, change) {
  const { name, type, about, choices } = setting;
  const caption = h("span", "caption", h("b", {}, spaced(name)), h("small", {}, about));
  if (type === "odds") return group(caption, odds(setting, change));
  if (Array.isArray(setting.value) && choices.length) return group(caption, ticks(setting, change));
  const field = control(setting, change);
  field.dataset.id = name;
  return h("label", type === "texts" ? "field tall" : "field", caption, field);
}

/**
 * @param {Setting} setting
 * @param {Change} change
 */
function control({ type, value, choices }, change) {
  /**
   * @template {HTMLElement} Field
   * @param {Field} field
   * @param {(field: Field) => unknown} read
   */
  const reading = (field, read) => {
    field.addEventListener("change", () => change(read(field)));
    return field;
  };
  if (type === "truth") {
    return reading(h("input", { type: "checkbox", checked: value }), (box) => box.checked);
  }
  if (choices.length) {
    const options = choices.map(([each, label]) =>
      h("option", { value: each, selected: each === value }, label),
    );
    return reading(h("select", {}, options), (menu) => menu.value);
  }
  if (type === "texts") {
    const area = h("textarea", { rows: Math.min(value.length + 2, 8) }, value.join("\n"));
    return reading(area, () => area.value.split("\n").filter((line) => line.trim()));
  }
  if (Array.isArray(value)) {
    const list = h("input", { value: value.join(", ") });
    return reading(list, () =>
      list.value
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(numberOrText),
    );
  }
  if (type === "number") {
    return reading(h("input", { type: "number", value }), (field) => numberOrText(field.value));
  }
  return reading(h("input", { value }), (field) => field.value);
}

/**
 * @param {Setting} setting
 * @param {Change} change
 */
function ticks({ name, value, choices }, change) {
  return choices.map(([each, label]) => {
    const isOn = value.includes(each);
    const others = value.filter((/** @type {string} */ other) => other !== each);
    const onchange = () => change(isOn ? others : [...others, each]);
    const box = h("input", { type: "checkbox", checked: isOn, onchange, "data-id": name + each });
    return h("label", "chip", box, label);
  });
}

/**
 * @param {Setting} setting
 * @param {Change} change
 */
function odds({ name, value }, change) {
  /** @type {[string | number, number][]} */
  const weights = value;
  return weights.map(([outcome, weight]) => {
    const field = h("input", { type: "number", min: 0, value: weight, "data-id": name + outcome });
    field.addEventListener("change", () => {
      // A list in the text keeps its order, as an object with numbers for keys would not.
      const pairs = weights.map(([each, old]) => {
        const given = each === outcome ? numberOrText(field.value) : old;
        return `${JSON.stringify(each)}: ${JSON.stringify(given)}`;
      });
      change(`{${pairs.join(", ")}}`);
    });
    return h("label", "chip", spaced(`${outcome}`), field);
  });
}

/**
 * @param {HTMLElement} caption
 * @param {HTMLElement[]} controls
 */
function group(caption, controls) {
  return h("fieldset", "field tall", h("legend", {}, caption), h("div", "chips", controls));
}

/**
 * What is no number is left for the server to refuse, in its own words.
 * @param {string} text
 */
function numberOrText(text) {
  return /^-?\d+$/.test(text) ? Number(text) : text;
}

/** The page's own words. `python -m unodsl.i18n.update` gathers each literal given to `t`. */

import { h } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @type {Map<string, string>} */
let texts = new Map();
let known = ["en"];
let current = "en";

export function language() {
  return current;
}

/** The reader's choice, and then the browser's, as the server takes them. */
export function wantedLanguages() {
  const chosen = recall("language", "");
  return [chosen, ...navigator.languages.map((tag) => tag.split("-")[0])].filter(Boolean).join();
}

/** @param {{language: string, languages: string[], texts: Record<string, string>}} catalogue */
export function speak(catalogue) {
  texts = new Map(Object.entries(catalogue.texts));
  known = catalogue.languages;
  current = catalogue.language;
  document.documentElement.lang = current;
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} [values] For its `{slots}`.
 */
export function t(text, values = {}) {
  return (texts.get(text) ?? text).replace(/\{(\w+)\}/g, (slot, name) => `${values[name] ?? slot}`);
}

/** @param {string[]} words */
export function listed(words) {
  if (words.length < 2) return words.join();
  return t("{others} and {last}", {
    others: words.slice(0, -1).join(", "),
    last: words[words.length - 1],
  });
}

/** A choice of language, each under its own name. Choosing loads the page again. */
export function languageMenu() {
  const options = known.map((code) => {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    const attributes = { value: code, lang: code, selected: code === current };
    return h("option", attributes, name[0].toUpperCase() + name.slice(1));
  });
  const menu = h("select", { "aria-label": t("Language") }, options);
  menu.addEventListener("change", () => {
    remember("language", menu.value);
    location.reload();
  });
  return menu;
}

/** What each player chooses for their own device. */

import { h } from "../common/dom.js";
import { languageMenu, t } from "../common/i18n.js";
import { recall, remember } from "../common/storage.js";

/** @typedef {"sound" | "vibration" | "shapes" | "still"} Preference */

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let rulesWantShapes = false;

/** @param {Preference} name */
export function prefers(name) {
  const usual = {
    sound: false,
    vibration: true,
    shapes: rulesWantShapes,
    still: lessMotion.matches,
  };
  return recall(name, usual[name]);
}

/** @param {boolean} [shapes] Whether the rules ask for shapes. */
export function applyPreferences(shapes = rulesWantShapes) {
  rulesWantShapes = shapes;
  document.documentElement.classList.toggle("shapes", prefers("shapes"));
  document.documentElement.classList.toggle("still", prefers("still"));
}

lessMotion.addEventListener("change", () => applyPreferences());

export function preferenceFields() {
  /**
   * @param {Preference} name
   * @param {string} label
   */
  const field = (name, label) => {
    const box = h("input", { type: "checkbox", checked: prefers(name) });
    box.addEventListener("change", () => {
      remember(name, box.checked);
      applyPreferences();
    });
    return h("label", "field", label, box);
  };
  return h(
    "div",
    {},
    field("sound", t("Sound")),
    "vibrate" in navigator && field("vibration", t("Vibration")),
    field("shapes", t("Shapes for colours")),
    field("still", t("Less motion")),
    h("label", "field", t("Language"), languageMenu()),
  );
}

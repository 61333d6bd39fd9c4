/** Draws cards from their icon, title and colour. `styles/cards.css` sizes them by `--w`. */

/** @import {DeckData, Face, Marked} from "./types.js" */

import { classes, h } from "./dom.js";
import { t } from "./i18n.js";
import { withSigns } from "./icons.js";

const RAINBOW = ["#d7263d", "#f5c518", "#1f9143", "#1c6fe0"];
// Asks a phone for the plain shape, and not the emoji.
const AS_TEXT = "\ufe0e";

let decks = 0;

export class Deck {
  /** Tells what was drawn from this deck from what was drawn from an earlier one. */
  edition = ++decks;

  /** @param {DeckData} data */
  constructor(data) {
    this.data = data;
    this.faces = new Map(Object.entries(data.cards));
    this.colors = new Map(data.colors.map((color) => [color.name, color]));
    this.hasDice = [...this.faces.values()].every((face) => face.die);
  }

  /**
   * A card that is null, or is none of this deck's, is drawn face down.
   * @param {string | null} name
   */
  card(name) {
    const face = this.faces.get(name ?? "");
    if (face) return this.draw(face);
    const attributes = {
      role: "img",
      "aria-label": t("Face-down card"),
      "--wheel": wheel(RAINBOW),
    };
    const kind = classes("card back", this.hasDice && "die");
    return h("span", { class: kind, ...attributes }, h("span", "gem"));
  }

  /** @param {Face} face */
  draw(face) {
    const sign = face.icon || initials(face.title);
    const shape = this.shape(face.color);
    const palette = face.palette.map((name) => this.colors.get(name)?.paint ?? "");
    /** @param {string} kind */
    const corner = (kind) => h("span", kind, h("b", {}, withSigns(sign)), shape?.cloneNode(true));
    const attributes = {
      class: classes(
        "card",
        face.wild && "wild",
        !face.color && "plain",
        face.die && "die",
        /^[69]$/.test(sign) && "scored",
      ),
      role: "img",
      "aria-label": face.label,
      ...this.paints(face.color),
      "--rim": this.colors.get(face.second ?? "")?.paint,
      "--wheel": wheel(palette.length ? palette : RAINBOW),
      "--fit": 2 / (1 + Math.max([...sign].length, 1) ** 1.1),
    };
    return h(
      "span",
      attributes,
      face.second &&
        h("span", { class: "second", ...this.paints(face.second) }, this.shape(face.second)),
      h("span", "gem"),
      h("b", "pip", withSigns(sign)),
      corner("corner"),
      face.title ? h("span", "title", face.title) : corner("corner far"),
      face.mark && h("span", "mark", face.mark),
    );
  }

  /** @param {string | null} name */
  label(name) {
    return this.faces.get(name ?? "")?.label ?? t("Face-down card");
  }

  /**
   * Attributes that give an element a colour's `--paint`, and an `--ink` that reads on it.
   * @param {string | null} name
   */
  paints(name) {
    const color = this.colors.get(name ?? "");
    return { "--paint": color?.paint, "--ink": color?.ink };
  }

  /**
   * It shows only inside an element of the class `shapes`.
   * @param {string | null} name
   */
  shape(name) {
    const color = this.colors.get(name ?? "");
    return color && h("i", { class: "shape", "aria-hidden": true }, color.shape + AS_TEXT);
  }

  /**
   * Words from the server, with each card and colour that they name in its paint.
   * @param {Marked} parts
   */
  words(parts) {
    return parts.map((part) => {
      if (typeof part === "string") return part;
      const [text, color] = part;
      return h("b", { class: "named", ...this.paints(color) }, this.shape(color), text);
    });
  }
}

/** @param {Marked} parts */
export function plainWords(parts) {
  return parts.map((part) => (typeof part === "string" ? part : part[0])).join("");
}

/** @param {string[]} paints */
function wheel(paints) {
  const share = 100 / paints.length;
  const stops = paints.map((paint, n) => `${paint} ${n * share}% ${(n + 1) * share}%`);
  return `conic-gradient(${stops.join()})`;
}

/** @param {string} title */
function initials(title) {
  const words = title.split(/\s+/).filter(Boolean).slice(0, 2);
  return words.map((word) => [...word][0].toUpperCase()).join("");
}

/** The file's text: a plain text area, over a coloured copy of it. */

/** @import {Draft} from "./draft.js" */
/** @import {Stretch} from "./types.js" */

import { fill, h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { Suggestions } from "./suggestions.js";

export class Editor {
  area = h("textarea", {
    "aria-label": t("The rule file"),
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    lang: "en",
  });
  #copy = h("pre", { "aria-hidden": true });

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    const suggestions = new Suggestions(draft, this);
    const paper = h("div", "paper", this.#copy, this.area, suggestions.element);
    this.element = h("div", "editor", paper);
    this.area.addEventListener("input", () => draft.write(this.area.value, true));
    this.area.addEventListener("keydown", (event) => {
      if (!suggestions.takes(event) && event.key === "Enter" && !event.isComposing) {
        this.#newLine(event);
      }
    });
    suggestions.listen();
    draft.follow(() => this.#draw());
  }

  /**
   * Types over a stretch, so that the browser's own undo still works.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  type(start, end, text) {
    this.area.focus();
    this.area.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, text)) return;
    this.area.setRangeText(text, start, end, "end");
    this.area.dispatchEvent(new Event("input"));
  }

  /** @param {number} line */
  goTo(line) {
    const lines = this.area.value.split("\n").slice(0, line);
    const at = lines.join("\n").length;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(at, at);
    this.element.scrollIntoView({ block: "nearest" });
    this.element.scrollTop = this.placeOf(at).top - this.element.clientHeight / 3;
  }

  /**
   * Where the character before an offset ends, from the top left of the text.
   * @param {number} offset
   */
  placeOf(offset) {
    const walker = document.createTreeWalker(this.#copy, NodeFilter.SHOW_TEXT);
    const origin = this.#copy.getBoundingClientRect();
    let left = offset;
    for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
      if (left < node.length) {
        const range = new Range();
        range.setStart(node, left);
        range.setEnd(node, left + 1);
        const box = range.getClientRects()[0] ?? origin;
        return { left: box.left - origin.left, top: box.bottom - origin.top };
      }
      left -= node.length;
    }
    return { left: 0, top: 0 };
  }

  /**
   * Indents say what belongs to what, so a new line keeps them.
   * @param {KeyboardEvent} event
   */
  #newLine(event) {
    const { value, selectionStart, selectionEnd } = this.area;
    const line = value.slice(0, selectionStart).split("\n").pop() ?? "";
    const indent = /^ *(- )?/.exec(line)?.[0].length ?? 0;
    const opens = /: *[|>]?$/.test(line) && !line.includes("#");
    event.preventDefault();
    this.type(selectionStart, selectionEnd, `\n${" ".repeat(indent + (opens ? 2 : 0))}`);
  }

  #draw() {
    const { text, analysis, faults } = this.draft;
    if (this.area.value !== text) this.area.value = text;
    /** @type {Stretch[]} */
    const marks = faults.map(({ at, severity }) => [at[0], Math.max(at[1], at[0] + 1), severity]);
    const moved = following(analysis?.text ?? "", text);
    const colors = moved(analysis?.colors ?? []);
    fill(this.#copy, painted(`${text}\n`, [...comments(text, colors), ...colors], moved(marks)));
  }
}

/**
 * Until the server has seen the new text, the stretches of the old keep their colours.
 * @param {string} old
 * @param {string} text
 * @returns {(stretches: Stretch[]) => Stretch[]}
 */
function following(old, text) {
  const most = Math.min(old.length, text.length);
  let same = 0;
  let tail = 0;
  while (same < most && old[same] === text[same]) same += 1;
  while (same + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  const shift = text.length - old.length;
  return (stretches) =>
    stretches.flatMap(([start, end, sort]) => {
      if (end <= same || old === text) return [[start, end, sort]];
      return start >= old.length - tail ? [[start + shift, end + shift, sort]] : [];
    });
}

/**
 * @param {string} text
 * @param {Stretch[]} colors
 * @returns {Stretch[]}
 */
function comments(text, colors) {
  return [...text.matchAll(/(?:^|[ \t])#.*/gm)]
    .filter(({ index }) => !colors.some(([start, end]) => start <= index && index < end))
    .map((found) => [found.index, found.index + found[0].length, "comment"]);
}

/**
 * @param {string} text
 * @param {Stretch[]} colors
 * @param {Stretch[]} marks
 */
function painted(text, colors, marks) {
  const [sorts, underlines] = [colors, marks].map((stretches) => {
    const found = new Array(text.length).fill("");
    for (const [start, end, sort] of stretches) found.fill(`is-${sort}`, start, end);
    return found;
  });
  const parts = [];
  let start = 0;
  for (let at = 1; at <= text.length; at += 1) {
    if (sorts[at] === sorts[start] && underlines[at] === underlines[start]) continue;
    const kind = `${sorts[start]} ${underlines[start]}`.trim();
    parts.push(kind ? h("span", kind, text.slice(start, at)) : text.slice(start, at));
    start = at;
  }
  return parts;
}

/** What is wrong with the file, with a button for each fix. */

/** @import {Draft} from "./draft.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Fault, Fix} from "./types.js" */

import { button, h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";

/**
 * @param {Draft} draft
 * @param {Editor} editor
 */
export function faultList(draft, editor) {
  const list = h("ul", { class: "faults", "aria-live": "polite" });

  /** @param {Fix} fix */
  const apply = ({ edits }) => {
    if (!draft.isCurrent) return;
    const fromLast = [...edits].sort((one, other) => other[0] - one[0]);
    draft.write(
      fromLast.reduce(
        (text, [start, end, part]) => text.slice(0, start) + part + text.slice(end),
        draft.text,
      ),
    );
  };

  /** @param {Fault} fault */
  const draw = ({ severity, line, message, hint, fixes }) =>
    h(
      "li",
      severity,
      button(t("Line {n}", { n: line }), () => editor.goTo(line), "link"),
      h("p", { lang: "en" }, withCode(message), hint && h("small", {}, withCode(hint))),
      fixes.map((fix) => button(t("Write “{text}”", { text: fix.text }), () => apply(fix), "fix")),
    );

  draft.follow(() => {
    const notes = draft.trouble ? [draft.trouble] : draft.faults.length ? [] : [verdict(draft)];
    sync(list, [...notes, ...draft.faults], (each) =>
      typeof each === "string" ? h("li", draft.trouble ? "error" : "sound", each) : draw(each),
    );
  });
  return list;
}

/** @param {Draft} draft */
function verdict({ analysis, isChanging, isTested }) {
  if (!analysis || isChanging) return t("Checking…");
  if (!isTested || !analysis.tests) return t("No faults found.");
  return t("No faults found. Tests passed: {n}.", { n: analysis.tests });
}

/** @param {string} text */
function withCode(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));
}

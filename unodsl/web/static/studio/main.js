/** The studio: menus on one side, and the file that they write on the other. */

/** @import {Choice, Menu} from "../common/types.js" */

import { connect, ownerKey, request } from "../common/api.js";
import { fill, h, messageOf } from "../common/dom.js";
import { languageMenu, t } from "../common/i18n.js";
import { RulesPicker } from "../common/rules-picker.js";
import { noting } from "../common/sheet.js";
import { recall, remember } from "../common/storage.js";
import { applyPreferences } from "../room/preferences.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { effects } from "./effects.js";
import { Entries } from "./entries.js";
import { faultList } from "./faults.js";
import { toolbar } from "./toolbar.js";
import { resumeTrial } from "./trial.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

async function open() {
  await connect();
  const { menu, choice, file } = await request("GET", "studio", { bearer: ownerKey() });
  const fresh = `name: ${t("Our rules")}\nextends: ${JSON.stringify(choice.rules).replace(/^"([\w-]+)"$/, "$1")}\n`;
  const draft = new Draft(file, fresh);
  const editor = new Editor(draft);
  const menus = h(
    "div",
    "stack",
    game(draft, menu),
    new Entries("rules", draft, editor).element,
    new Entries("cards", draft, editor).element,
    effects(draft),
    h("div", "row end", languageMenu()),
  );
  const heading = h("h2", {}, file?.name ?? t("The rule file"));
  const text = h("section", "panel file", heading, editor.element, faultList(draft, editor));
  const studio = h("div", "studio", toolbar(draft), menus, text);
  draft.follow(() => studio.classList.toggle("working", draft.isChanging));
  fill(main, studio);
  const start = recall("studio start", choice);
  remember("studio start", null);
  if (draft.isFresh) await choose(draft, start).catch(() => null);
  await draft.analyse();
  await noting(resumeTrial)(draft);
}

/**
 * @param {Draft} draft
 * @param {Choice} choice
 */
async function choose(draft, { rules, use, drop, set }) {
  const { summary } = await draft.change(() => ({ change: "choice", rules, use, drop, set }));
  if (!summary) throw new Error(t("Mend the file's faults first."));
  return summary;
}

/**
 * While the file has errors, the controls stay as they last were.
 * @param {Draft} draft
 * @param {Menu} menu
 */
function game(draft, menu) {
  const place = h("div");
  /** @type {RulesPicker | undefined} */
  let picker;
  draft.follow(() => {
    const { choice, summary } = draft.analysis ?? {};
    if (choice && summary) {
      picker ??= new RulesPicker(menu, choice, summary, (wanted) => choose(draft, wanted));
      picker.show(choice, summary);
    }
    if (picker?.element.isConnected) return;
    fill(place, picker?.element ?? (choice && h("p", "muted", t("Mend the file's faults first."))));
  });
  return h("section", "panel", h("h2", {}, t("The game")), place);
}

addEventListener("hashchange", () => location.reload());
applyPreferences();
open().catch((error) => fill(main, h("p", { class: "trouble", role: "alert" }, messageOf(error))));

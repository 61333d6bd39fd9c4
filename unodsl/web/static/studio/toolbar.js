/** The game's name, and the ways to keep it: the file, a download, paper, or a room. */

/** @import {Draft} from "./draft.js" */

import { openRoom, ownerKey, Refusal, request } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { rulebook } from "../common/rulebook.js";
import { confirmed, noting } from "../common/sheet.js";
import { field } from "./sentence.js";

const CONFLICT = 409;

/** @param {Draft} draft */
export function toolbar(draft) {
  const rename = noting((/** @type {string} */ title) =>
    draft.change(() => ({ change: "title", title })),
  );
  const name = field(t("The name of your game"), "title", "", rename);
  const undo = button([icon("undo"), t("Undo")], () => draft.undo());
  const state = h("span", { class: "muted", role: "status" });
  /** @param {(draft: Draft) => unknown} work */
  const settled = (work) => noting(() => draft.analyse().then(() => work(draft)));
  draft.follow(() => {
    const title = draft.analysis?.name ?? "";
    if (document.activeElement !== name) name.value = title;
    document.title = title || t("Studio");
    undo.disabled = !draft.undos.length;
    const given = { name: draft.file?.name ?? "" };
    const isSaved = draft.text === draft.saved && !draft.isChanging;
    fill(state, draft.file && (isSaved ? t("Saved in {name}", given) : t("Not saved yet")));
  });
  addEventListener("keydown", (event) => {
    if (!draft.file || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    settled(save)();
  });
  return h(
    "header",
    "toolbar",
    h("h1", "unseen", t("Studio")),
    name,
    state,
    undo,
    draft.file && button(t("Save"), settled(save)),
    button(t("Download"), settled(download)),
    button(t("Print"), settled(printRulebook)),
    button(t("Play"), settled(play), "primary"),
  );
}

/** @param {Draft} draft */
async function save(draft) {
  const { text, stamp } = draft;
  const bearer = ownerKey();
  try {
    const saved = await request("PUT", "studio/file", { body: { text, stamp }, bearer });
    draft.noteSaved(text, saved.stamp);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== CONFLICT) throw error;
    const advice = t("You can open it as it now is. Undo then brings your own text back.");
    if (!(await confirmed(`${error.message} ${advice}`, t("Open the changed file")))) return;
    const { file } = await request("GET", "studio", { bearer });
    draft.write(file.text ?? text);
    draft.noteSaved(file.text, file.stamp);
  }
}

/** @param {Draft} draft */
function download({ text, file, analysis }) {
  const words = analysis?.name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: file?.name ?? `${words?.join("-") ?? "house-rules"}.yaml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Draft} draft */
async function printRulebook(draft) {
  const book = await draft.ask("rulebook");
  const page = h("div", "printed shapes", h("h1", {}, book.title), rulebook(book));
  document.querySelector(".printed")?.remove();
  document.body.append(page);
  print();
}

/** @param {Draft} draft */
async function play({ text, analysis }) {
  if (!analysis?.summary) throw new Error(t("Mend the file's faults first."));
  // A file with no `extends` is played on top of the ruleset that it names.
  location.assign(await openRoom({ text, rules: analysis.choice.rules || undefined }));
}

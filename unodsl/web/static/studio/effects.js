/** What the rules do to the game, from bots playing them and the edition that they build on. */

/** @import {Draft} from "./draft.js" */

import { ownerKey, Refusal, respond } from "../common/api.js";
import { button, fill, h, messageOf } from "../common/dom.js";
import { language, t } from "../common/i18n.js";
import { spaced } from "../common/setting-fields.js";

/**
 * @typedef {{before: number, after: number, real: boolean}} Measure
 * @typedef {object} Findings
 * @property {string} parent
 * @property {number} rounds
 * @property {number} players
 * @property {Record<string, Measure>} measures
 * @property {{name: string, mean: number}[]} fired
 */

/** @param {Draft} draft */
export function effects(draft) {
  const progress = h("progress", { "aria-label": t("Rounds played"), hidden: true });
  const outdated = h("p", { class: "muted", hidden: true }, t("The file has changed since."));
  const results = h("div", { class: "stack", "aria-live": "polite" });
  let measured = "";

  const start = button(t("Compare"), async () => {
    start.disabled = true;
    Object.assign(progress, { value: 0, hidden: false });
    fill(results);
    await draft.analyse();
    measured = draft.text;
    try {
      for await (const news of lines(measured)) {
        if (news.error) throw new Refusal(news.error);
        if (news.findings) fill(results, drawn(news.findings));
        else progress.value = news.done;
      }
    } catch (error) {
      fill(results, h("p", "trouble", messageOf(error)));
    }
    start.disabled = false;
    progress.hidden = true;
    outdated.hidden = measured === draft.text;
  });
  draft.follow(() => {
    outdated.hidden = !results.childElementCount || measured === draft.text;
  });
  const title = h("h2", {}, t("What they do to the game"));
  return h("section", "panel", title, h("div", "row", start, progress), outdated, results);
}

/** @param {string} text */
async function* lines(text) {
  const response = await respond("POST", "studio/effects", { body: { text }, bearer: ownerKey() });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts.map((line) => JSON.parse(line));
  }
}

/** @param {Findings} findings */
function drawn({ parent, rounds, players, measures, fired }) {
  const amount = new Intl.NumberFormat(language(), { maximumSignificantDigits: 3 });
  const share = new Intl.NumberFormat(language(), { style: "percent" });
  const wins = Object.keys(measures).filter((key) => key.startsWith("wins_"));
  /** @type {[string, string, Intl.NumberFormat][]} */
  const wanted = [
    ["plays", t("Cards played in a round"), amount],
    ["largest_hand", t("Largest hand in a round"), amount],
    ["points", t("Points left in hands"), amount],
  ];
  wins.forEach((key, seat) => {
    wanted.push([key, t("Wins of player {n}", { n: seat + 1 }), share]);
  });
  const rows = wanted.map(([key, title, format]) => {
    const { before, after, real } = measures[key];
    const verdict = real ? (after > before ? t("more") : t("less")) : t("about the same");
    return [
      title,
      format.format(before),
      format.format(after),
      real ? h("b", {}, verdict) : verdict,
    ];
  });
  const firings = fired.map(({ name, mean }) => [
    spaced(name.replace(/^(card|action) /, "")),
    mean ? amount.format(mean) : h("b", {}, t("never")),
  ]);
  const how = t("Random bots played {rounds} rounds of each, at a table of {players}.", {
    rounds,
    players,
  });
  return [
    table([t("Measure"), parent, t("Ours"), t("Difference")], rows),
    firings.length > 0 && table([t("Rule or card"), t("Times in a round")], firings),
    h("p", "muted", how),
  ];
}

/**
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 */
function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([title, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

/** The host's say over the rules and the way the room plays. */

/** @import {Choice, Menu, Summary} from "../common/types.js" */
/** @import {Visit} from "./visit.js" */

import { button, h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { RulesPicker } from "../common/rules-picker.js";
import { noting, openSheet } from "../common/sheet.js";
import { remember } from "../common/storage.js";

/** @typedef {Menu & {bots: {name: string}[]}} HostMenu */

/**
 * Rules that came with the room as text keep their edition.
 * @param {Visit} visit
 * @param {Menu} menu
 * @param {(choice: Choice) => Promise<Summary>} attempt
 */
function pickerOf(visit, menu, attempt) {
  const { choice, summary } = visit.rules;
  const own = [{ name: choice.rules, title: summary.title, about: "" }];
  const offered = choice.text ? { ...menu, rulesets: own } : menu;
  return new RulesPicker(offered, choiceOf(visit), summary, attempt);
}

/** @param {Visit} visit */
function choiceOf(visit) {
  const { rules, use, drop, set } = visit.rules.choice;
  return { rules, use, drop, set };
}

/**
 * In the lobby each change holds at once.
 * @param {Visit} visit
 * @param {Menu} menu
 */
export function livePicker(visit, menu) {
  /** @param {Choice} choice */
  const attempt = async (choice) => {
    /** @type {Summary} */
    const summary = await visit.ask("preview", choice);
    await visit.ask("rules", choice);
    return summary;
  };
  const picker = pickerOf(visit, menu, attempt);
  let shown = visit.rules;
  visit.following(picker.element, () => {
    if (shown !== visit.rules) picker.show(choiceOf(visit), visit.rules.summary);
    shown = visit.rules;
  });
  return picker;
}

/**
 * In a match the changes are gathered, and made as one.
 * @param {Visit} visit
 */
export async function openRuleChange(visit) {
  const preview = (/** @type {Choice} */ choice) => visit.ask("preview", choice);
  const picker = pickerOf(visit, await visit.ask("menu"), preview);
  const apply = noting(async () => {
    await picker.settled();
    await visit.ask("rules", picker.choice);
    sheet.close();
  });
  const sheet = openSheet(
    t("Change the rules"),
    h("p", "muted", t("New rules hold from the next deal. The scores are kept.")),
    picker.element,
    button(t("Use these rules"), apply, "primary"),
  );
}

/**
 * A studio with no draft yet starts from this room's rules.
 * @param {Visit} visit
 */
export function studioLink(visit) {
  const onclick = () => remember("studio start", choiceOf(visit));
  const link = h("a", { class: "button", href: "studio", onclick }, t("Make your own rules"));
  return (visit.server.owner || visit.server.public) && link;
}

/** @param {Visit} visit */
export function roomOptions(visit) {
  const fields = h("div");
  return visit.following(fields, () => {
    const { begun, rounds, pace, grace, strict } = visit.room;
    const lengths = [1, 2, 3, 5, 10].map((n) => [
      n,
      n > 1 ? t("{n} rounds", { n }) : t("One round"),
    ]);
    const menus = [
      {
        key: "rounds",
        label: t("Match length"),
        value: rounds,
        choices: [[null, t("Until it is won")], ...lengths],
      },
      {
        key: "pace",
        label: t("Speed of the bots"),
        value: pace,
        choices: [
          [2, t("Slow")],
          [1, t("Normal")],
          [0.4, t("Fast")],
        ],
      },
      {
        key: "grace",
        label: t("Time to act out of turn"),
        value: grace,
        choices: [2, 4, 8, 15].map((n) => [n, t("{n} s", { n })]),
      },
      {
        key: "strict",
        label: t("A wrong card"),
        value: strict,
        choices: [
          [false, t("Is refused")],
          [true, t("Costs its penalty")],
        ],
      },
    ];
    sync(fields, menus.slice(begun ? 1 : 0), ({ key, label, value, choices }) => {
      const all = choices.some(([each]) => each === value) ? choices : [[value, value], ...choices];
      const options = all.map(([each, text]) =>
        h("option", { selected: each === value }, `${text}`),
      );
      const menu = h("select", { "data-id": key }, options);
      menu.addEventListener("change", () => {
        visit.asking("options", { grace: visit.room.grace, [key]: all[menu.selectedIndex][0] })();
      });
      return h("label", "field", label, menu);
    });
  });
}

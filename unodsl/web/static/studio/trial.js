/** A table on which a rule is about to act. One person plays every seat. */

/** @import {Draft} from "./draft.js" */
/** @import {Section} from "./types.js" */

import { Deck } from "../common/cards.js";
import { button, classes, fill, h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { spaced } from "../common/setting-fields.js";
import { note, noting, openSheet } from "../common/sheet.js";
import { recall, remember } from "../common/storage.js";

/**
 * As `web/studio/tables.py` makes them.
 * @typedef {{name: string, is_card: boolean, is_own: boolean, about: string}} Acted
 * @typedef {{is_refused: boolean, lines: string[], rules: Acted[]}} Step
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} score
 * @property {string[]} facts
 * @property {{card: string, action: string, fits: boolean}[]} hand
 * @property {{action: string, label: string}[]} actions
 * @typedef {object} Table
 * @property {{steps: string[]}} scenario
 * @property {string | null} top
 * @property {string | null} color
 * @property {string[]} facts
 * @property {string | null} question
 * @property {number | null} waiting_on
 * @property {Seat[]} seats
 * @property {Step[]} steps
 *
 * @typedef {object} Setting What a reload must not lose.
 * @property {Section} section
 * @property {string} name
 * @property {string} title
 * @property {number} seed
 * @property {boolean} acts Whether a table was found on which the rule acts.
 * @property {[number, string] | null} move The move that makes it act, after `lead` steps.
 * @property {number} lead
 * @property {{steps: string[]}} scenario
 */

/**
 * @param {Draft} draft
 * @param {Section} section
 * @param {number} place
 */
export async function openTrial(draft, section, place) {
  await draft.analyse();
  const entry = draft.analysis?.[section][place];
  if (!entry || !draft.analysis?.deck) throw new Error(t("Mend the file's faults first."));
  const title = entry.sentence?.fields.title ?? spaced(entry.name);
  const start = { seed: 0, acts: false, move: null, lead: 0, scenario: { steps: [] } };
  await new Trial(draft, { section, name: entry.name, title, ...start }).deal();
}

/** @param {Draft} draft */
export async function resumeTrial(draft) {
  /** @type {Setting | null} */
  const kept = recall(storeOf(draft), null);
  if (kept && draft.analysis?.deck) await new Trial(draft, kept).replay({});
}

/** @param {Draft} draft */
function storeOf(draft) {
  return `studio trial ${draft.file?.key ?? ""}`;
}

class Trial {
  #lead = h("p", { role: "status" }, t("Dealing…"));
  #centre = h("div", "centre");
  #seats = h("div", "stack");
  #log = h("ol", { class: "log", "aria-live": "polite", "aria-label": t("What happened") });
  #isBusy = false;

  /**
   * @param {Draft} draft
   * @param {Setting} setting
   */
  constructor(draft, setting) {
    this.draft = draft;
    this.setting = setting;
    this.deck = new Deck(/** @type {any} */ (draft.analysis).deck);
    const controls = [
      button(
        t("Take back"),
        this.#once(() => this.#takeBack()),
      ),
      button(
        t("Deal again"),
        this.#once(() => this.deal()),
      ),
      button(
        t("Keep as a test"),
        this.#once(() => this.#keep()),
        "primary",
      ),
    ];
    const table = h("div", "trial", h("div", "stack", this.#centre, this.#seats), this.#log);
    const title = t("Try “{name}”", { name: setting.title });
    this.sheet = openSheet(title, this.#lead, table, h("div", "row end controls", controls));
    this.sheet.classList.add("wide");
    this.sheet.addEventListener("close", () => remember(storeOf(draft), null));
  }

  async deal() {
    const { section, name, seed } = this.setting;
    const table = await this.draft.ask("deal", { section, name, seed });
    const lead = table.steps.length;
    this.setting = { ...this.setting, seed: seed + 1, acts: table.acts, move: table.move, lead };
    this.#draw(table);
  }

  /** @param {object} change */
  async replay(change) {
    this.#draw(await this.draft.ask("move", { scenario: this.setting.scenario, ...change }));
  }

  #takeBack() {
    const { scenario, lead } = this.setting;
    const steps = scenario.steps.slice(0, Math.max(scenario.steps.length, lead) - 1);
    return this.replay({ scenario: { ...scenario, steps } });
  }

  async #keep() {
    const { scenario, title } = this.setting;
    await this.draft.change(() => ({ change: "test", scenario, title }));
    this.sheet.close();
    note(t("The test is in the file. It is run after every change."));
  }

  /**
   * A second tap waits for nothing: it was made on a table that is about to change.
   * @param {() => Promise<unknown>} work
   */
  #once(work) {
    return noting(async () => {
      if (this.#isBusy) return;
      this.#isBusy = true;
      await work().finally(() => {
        this.#isBusy = false;
      });
    });
  }

  /** @param {Table} table */
  #draw(table) {
    const setting = Object.assign(this.setting, { scenario: table.scenario });
    if (this.sheet.open) remember(storeOf(this.draft), setting);
    const move = table.steps.length === setting.lead ? setting.move : null;
    fill(this.#lead, this.#advice(table, move));
    const color = this.deck.colors.get(table.color ?? "");
    fill(
      this.#centre,
      this.deck.card(table.top),
      color && h("b", { class: "named", ...this.deck.paints(color.name) }, color.label),
      table.facts.map((fact) => h("span", "chip", fact)),
      move && table.question && h("span", "chip", table.question),
    );
    const seats = table.seats.map((seat, place) => {
      const marked = move?.[0] === place ? move[1] : "";
      return { seat, place, marked, isDue: place === table.waiting_on };
    });
    sync(this.#seats, seats, (each) => this.#seat(each));
    const steps = table.steps.filter((step) => step.lines.length || step.rules.length);
    sync(this.#log, steps, drawStep);
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * @param {Table} table
   * @param {[number, string] | null} move
   */
  #advice(table, move) {
    if (move) return t("Make the marked move to see it act. You play every seat.");
    if (table.waiting_on === null) return t("The round is over.");
    if (table.question) {
      const { name } = table.seats[table.waiting_on];
      return `${t("A question for {name}:", { name })} ${table.question}`;
    }
    if (this.setting.acts) return t("Play on, or keep this as a test.");
    return t("No table was found on which it acts. Can it ever happen?");
  }

  /** @param {{seat: Seat, place: number, marked: string, isDue: boolean}} shown */
  #seat({ seat, place, marked, isDue }) {
    /**
     * @param {import("../common/dom.js").Child} label
     * @param {string} action
     * @param {string} kind
     */
    const mover = (label, action, kind) =>
      button(
        label,
        this.#once(() => this.replay({ seat: place, action })),
        {
          class: classes(kind, action === marked && "marked"),
          "aria-description": action === marked ? t("The marked move") : null,
          "data-id": `${place} ${action}`,
        },
      );
    const cards = seat.hand.map(({ card, action, fits }) =>
      mover(this.deck.card(card), action, classes("held", fits && "fits")),
    );
    const facts = [seat.score !== 0 && `${t("Points")}: ${seat.score}`, ...seat.facts];
    return h(
      "section",
      { class: classes("seat", isDue && "due"), "aria-label": seat.name },
      h(
        "div",
        "row",
        h("h3", {}, seat.name),
        isDue && h("span", "chip", t("To move")),
        facts.map((fact) => fact && h("span", "muted", fact)),
      ),
      h(
        "div",
        "row",
        cards,
        seat.actions.map(({ action, label }) => mover(label, action, "")),
      ),
    );
  }
}

/** @param {Step} step */
function drawStep({ is_refused, lines, rules }) {
  const acted = rules.map(({ name, is_own, about }) =>
    h("p", classes("acted", is_own && "own"), h("b", {}, spaced(name)), " ", about),
  );
  return h(
    "li",
    classes(is_refused && "refused"),
    lines.map((line) => h("p", {}, line)),
    acted,
  );
}

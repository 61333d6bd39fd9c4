/** The scores: after a round, after the match, and whenever somebody asks. */

/** @import {Line, Results as Outcome} from "../room/messages.js" */
/** @import {Visit} from "../room/visit.js" */
/** @import {Table} from "./table.js" */

import { respond } from "../common/api.js";
import { button, classes, h, sync } from "../common/dom.js";
import { listed, t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { noting, openSheet } from "../common/sheet.js";
import { openRuleChange } from "../room/hosting.js";
import { avatar } from "../room/players.js";
import { drawLine } from "./log.js";

const CONFETTI = 36;

export class Results {
  /** What was said as the round ended, if this page was there. @type {Line[]} */
  closing = [];
  #scores = h("div", "stack");
  #ways = h("div", "stack");
  #panel = h(
    "section",
    { class: "panel", tabindex: -1, "aria-label": t("Scores") },
    this.#scores,
    this.#ways,
  );
  element = h("div", { class: "results", hidden: true }, this.#panel);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  show() {
    const { visit, state, playing } = this.table;
    const { results } = state.table;
    const appears = this.element.hidden && results;
    this.element.hidden = !results;
    playing.inert = !!results;
    if (!results) {
      this.closing = [];
      return;
    }
    const names = visit.room.seats.map((seat) => seat.name);
    sync(this.#scores, [{ results, names }], () => {
      const [verdict, ...others] = results.verdict;
      const title = h("h2", {}, icon("cup"), verdict);
      const lines = others.map((line) => h("p", "muted centred", line));
      const said = h(
        "ol",
        "lines",
        this.closing.map((line) => drawLine(visit.deck, line)),
      );
      const closing =
        this.closing.length > 0 && h("details", {}, h("summary", {}, t("How it ended")), said);
      return h(
        "div",
        "stack",
        state.over && confetti(),
        title,
        lines,
        standings(visit, results),
        closing,
      );
    });
    const ways = state.over ? this.#afterMatch() : this.#afterRound();
    sync(
      this.#ways,
      ways.filter((way) => !!way),
      ({ label, act, kind }) =>
        act
          ? button(label, noting(act), kind)
          : h("p", { class: "muted centred", role: "status" }, label),
    );
    if (appears && !document.querySelector("dialog")) this.#panel.focus({ preventScroll: true });
  }

  /** @typedef {{label: string, act?: () => unknown, kind?: string} | false} Way */

  /** @returns {Way[]} */
  #afterRound() {
    const { visit, seat } = this.table;
    const { seats } = visit.room;
    const reading = listed(
      seats.filter((each) => each.present && !each.ready).map((each) => each.name),
    );
    return [
      seat !== null && !seats[seat].ready
        ? { label: t("Next round"), act: () => visit.ask("ready"), kind: "primary" }
        : reading !== "" && { label: t("Waiting for {name}…", { name: reading }) },
      visit.isHost && { label: t("Change the rules"), act: () => openRuleChange(visit) },
    ];
  }

  /** @returns {Way[]} */
  #afterMatch() {
    const { visit, seat } = this.table;
    const { isHost, room } = visit;
    const host = room.host === null ? "" : visit.name(room.host);
    return [
      isHost
        ? { label: t("Play again"), act: () => visit.ask("again"), kind: "primary" }
        : host !== "" && { label: t("{name} can start another match.", { name: host }) },
      isHost && { label: t("Back to the lobby"), act: () => visit.ask("again", { lobby: true }) },
      seat !== null && { label: t("Download the match"), act: () => download(visit), kind: "link" },
    ];
  }
}

/** @param {Visit} visit */
export async function openScores(visit) {
  openSheet(t("Scores"), standings(visit, await visit.ask("results")));
}

/**
 * @param {Visit} visit
 * @param {Outcome} outcome
 */
function standings(visit, { rounds }) {
  const { scores, winners, over } = visit.state;
  const last = rounds.at(-1);
  const before = rounds.at(-2)?.scores ?? scores.map(() => 0);
  const stars = over && (winners.length || rounds.length > 1) ? winners : [last?.winner];
  const seats = scores.map((_, seat) => seat);
  seats.sort((one, other) => Number(stars.includes(other)) - Number(stars.includes(one)));
  const rows = seats.map((seat) => {
    const gain = last ? last.scores[seat] - before[seat] : 0;
    const cells = [
      rounds.filter((round) => round.winner === seat).length,
      last?.points[seat] ?? 0,
      gain > 0 ? `+${gain}` : gain,
      scores[seat],
    ];
    const player = visit.room.seats[seat];
    const name = h(
      "th",
      { scope: "row" },
      h("span", "who", avatar(player), h("b", {}, player.name)),
    );
    const attributes = {
      class: classes(stars.includes(seat) && "winner"),
      "--share": `${(100 * Math.max(scores[seat], 0)) / Math.max(...scores, 1)}%`,
    };
    return h(
      "tr",
      attributes,
      name,
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const headings = [t("Player"), t("Rounds won"), t("In hand"), t("Scored"), t("Total")];
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table", "standings", h("thead", {}, head), h("tbody", {}, rows));
}

function confetti() {
  const piece = () => h("i", { "--x": Math.random(), "--y": Math.random() });
  return h(
    "div",
    { class: "confetti", "aria-hidden": true },
    Array.from({ length: CONFETTI }, piece),
  );
}

/** @param {Visit} visit */
async function download(visit) {
  const response = await respond("GET", `rooms/${visit.code}/save`, { bearer: visit.token });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `match-${visit.code}.json` }).click();
}

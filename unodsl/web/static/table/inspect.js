/** A closer look: at a card, at a seat, or at all that lies on the table. */

/** @import {Deck} from "../common/cards.js" */
/** @import {Pile} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { openSheet } from "../common/sheet.js";
import { whereabouts } from "../room/players.js";

/** @param {number} n */
export function cardCount(n) {
  return n === 1 ? t("1 card") : t("{n} cards", { n });
}

/**
 * @param {Deck} deck
 * @param {Pile} pile
 */
export function pileRow(deck, { spot, label, cards }) {
  const seen = cards.filter(Boolean).map((name) => deck.card(name));
  const hidden = cards.length - seen.length;
  return h(
    "div",
    "pile-row",
    h("small", {}, label, hidden > 0 && `: ${t("{n} face down", { n: hidden })}`),
    h("div", { "data-spot": spot || null }, seen),
  );
}

/**
 * @param {Deck} deck
 * @param {string | null} name
 */
function described(deck, name) {
  const words = h(
    "div",
    {},
    h("b", {}, deck.label(name)),
    h("p", {}, deck.faces.get(name ?? "")?.about),
  );
  return h("div", "described", deck.card(name), words);
}

/**
 * @param {Table} table
 * @param {string} typed
 */
export async function openWhy(table, typed) {
  /** @type {string[]} */
  const [verdict, ...rules] = await table.visit.ask("why", { action: typed });
  const lines = rules.map((line) => h("p", "muted", line));
  openSheet(t("Why"), described(table.deck, typed), h("p", {}, h("b", {}, verdict)), lines);
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function seatDetails(table, seat) {
  const { state, deck, visit } = table;
  const { faces, backs, facts = [], piles = [] } = state.table.seats[seat];
  const player = visit.room.seats[seat];
  const points = t("{n} pts", { n: state.scores[seat] });
  const summary = [cardCount(state.hand_sizes[seat]), points, whereabouts(player)];
  const rows = [
    { spot: "", label: t("In hand"), cards: faces },
    { spot: "", label: t("The backs of the cards"), cards: backs },
    ...piles,
  ];
  return [
    h("p", "muted", summary.filter(Boolean).join(" · ")),
    ...facts.map((fact) => h("p", {}, deck.words(fact))),
    ...rows.filter((row) => row.cards.length > 0).map((row) => pileRow(deck, row)),
  ];
}

/**
 * A sheet that keeps up with the game.
 * @param {Table} table
 * @param {string} title
 * @param {() => HTMLElement} draw
 */
function openLive(table, title, draw) {
  const holder = h("div", "closer");
  openSheet(
    title,
    table.visit.following(holder, () => sync(holder, [table.state.version], draw)),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export function openSeat(table, seat) {
  openLive(table, table.visit.name(seat), () => h("div", "stack", seatDetails(table, seat)));
}

/** @param {Table} table */
export function openTable(table) {
  openLive(table, t("The table"), () => {
    const { state, deck, visit } = table;
    const { facts = [], piles = [], back, clockwise } = state.table;
    const direction = clockwise ? t("clockwise") : t("counterclockwise");
    const seats = state.hand_sizes.map((_, seat) =>
      h("section", "stack", h("h3", {}, visit.name(seat)), seatDetails(table, seat)),
    );
    return h(
      "div",
      "stack",
      state.top && described(deck, state.top),
      h("p", {}, t("Play goes {direction}", { direction })),
      back && h("p", {}, t("The draw pile shows {card}", { card: deck.label(back) })),
      facts.map((fact) => h("p", {}, deck.words(fact))),
      piles.map((pile) => pileRow(deck, pile)),
      seats,
    );
  });
}

/** What the table is waiting for, and the buttons for all that is not a card in the hand. */

/** @import {Offer} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { plainWords } from "../common/cards.js";
import { assign, button, classes, fill, h, sync } from "../common/dom.js";
import { listed, t } from "../common/i18n.js";
import { note, openSheet } from "../common/sheet.js";
import { seatForm } from "../room/door.js";
import { avatar } from "../room/players.js";

export class Controls {
  /** The player has made the call ahead of the card, as people do. */
  callsWithPlay = false;
  #wasDue = false;
  /** @type {unknown} */
  #deadline = null;
  #prompt = h("p", { class: "prompt", role: "status" });
  #own = h("div", "own");
  #timer = h("div", "timer");
  #offers = h("div", "offers");
  #call = button(null, () => this.call());
  element = h(
    "div",
    "controls",
    h("div", "status", this.#own, this.#prompt),
    this.#timer,
    h("div", "actions", this.#offers, this.#call),
  );

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get #dueCall() {
    return this.table.state.table.buttons.find((offer) => offer.kind === "call");
  }

  show() {
    const { table } = this;
    const { deck, state, visit } = table;
    if (this.#wasDue && !table.isDue) this.callsWithPlay = false;
    this.#wasDue = table.isDue;
    const said = this.#said();
    if (this.#prompt.dataset.said !== plainWords(said)) fill(this.#prompt, deck.words(said));
    this.#prompt.dataset.said = plainWords(said);
    this.#showOwn();
    this.#showTimer();
    this.#showCall();
    if (state.seat === null) {
      const hasBots = visit.room.seats.some((seat) => !seat.person);
      const join = () => openSheet(t("Take a seat"), seatForm(visit));
      const canJoin = hasBots && visit.role !== "screen" && !state.over;
      sync(this.#offers, canJoin ? [0] : [], () => button(t("Take a seat"), join));
      return;
    }
    const offers = state.table.buttons.filter(
      (offer) => !table.hand.holds(offer) && !(deck.data.call && offer === this.#dueCall),
    );
    const withDeck = grouped(offers).map((group) => ({ group, deck: deck.edition }));
    sync(this.#offers, withDeck, ({ group }) => {
      if (group.length === 1) return offerButton(table, group[0]);
      return button(`${group[0].word}…`, () => openOffers(table, group[0].word, group), "offer");
    });
  }

  call() {
    if (this.#dueCall) {
      this.table.act(this.#dueCall);
      return;
    }
    this.callsWithPlay = !this.callsWithPlay;
    this.#showCall();
    if (this.callsWithPlay) note(t("The call will go with your next card, if it is due then."));
  }

  /** @returns {import("../common/types.js").Marked} */
  #said() {
    const { state, visit, isDue } = this.table;
    const { question, awaited, buttons, debt, results } = state.table;
    if (results) return [results.verdict[0] ?? ""];
    const others = listed(awaited.map((seat) => visit.name(seat)));
    if (question && isDue) return question;
    if (question) return [t("A question for {name}:", { name: others }), " ", ...question];
    if (isDue && debt?.seat === state.seat && debt.amount) {
      return [t("Your turn. You owe {n}.", { n: debt.amount })];
    }
    if (isDue) return [t("Your turn")];
    if (buttons.some((offer) => offer.urgent)) return [t("Be quick!")];
    return [t("Waiting for {name}…", { name: others })];
  }

  #showOwn() {
    const { state, visit, deck } = this.table;
    const { seat } = state;
    if (seat === null) return;
    const { name, bot, person } = visit.room.seats[seat];
    const { facts = [], piles = [] } = state.table.seats[seat];
    const status = state.table.out.includes(seat)
      ? t("out")
      : t("{n} pts", { n: state.scores[seat] });
    sync(this.#own, [{ name, bot, status, facts, piles }], () =>
      h(
        "div",
        {},
        h("span", "who", avatar({ name, bot, person }), h("b", {}, name), h("small", {}, status)),
        facts.map((fact) => h("small", "badge", deck.words(fact))),
        piles.map(({ label, cards, spot }) =>
          h(
            "small",
            { class: "badge tiny", "data-spot": spot },
            label,
            cards.map((c) => deck.card(c)),
          ),
        ),
      ),
    );
  }

  #showTimer() {
    const { deadline } = this.table.state.table;
    if (deadline === this.#deadline) return;
    this.#deadline = deadline;
    fill(this.#timer, deadline && deadline[1] > 0 && countdown(deadline));
  }

  #showCall() {
    const { state, deck } = this.table;
    const due = this.#dueCall;
    const isNear = state.seat !== null && state.hand_sizes[state.seat] <= 2;
    assign(this.#call, {
      hidden: state.seat === null || !deck.data.call,
      class: classes("call", due && "urgent", isNear && "near-end"),
      "aria-pressed": due ? null : this.callsWithPlay,
    });
    const label = `${due?.label ?? deck.data.call}!`;
    if (this.#call.textContent !== label) fill(this.#call, label);
  }
}

/**
 * A bar that runs out.
 * @param {[number, number]} time The seconds that are left, and out of how many.
 */
export function countdown([left, whole]) {
  const bar = h("i");
  const frames = { transform: [`scaleX(${left / whole})`, "scaleX(0)"] };
  bar.animate(frames, { duration: 1000 * left, fill: "forwards" });
  return bar;
}

/**
 * A reaction that is open against every seat all the time would fill the table with buttons.
 * @param {Offer[]} offers
 */
function grouped(offers) {
  /** @type {Map<string, Offer[]>} */
  const groups = new Map();
  for (const offer of offers) {
    const isStanding = offer.seat !== null && offer.kind !== "answer" && !offer.urgent;
    const key = isStanding ? offer.word : offer.action;
    groups.set(key, [...(groups.get(key) ?? []), offer]);
  }
  return [...groups.values()];
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function offerButton(table, offer) {
  const { deck } = table;
  const { kind, color, card, label, urgent } = offer;
  const attributes = {
    class: classes("offer", kind, color && "color", urgent && "urgent", card && "tiny"),
    "data-id": offer.action,
    ...deck.paints(color),
  };
  const picture = card ? h("span", { "aria-hidden": true }, deck.card(card)) : deck.shape(color);
  return button([picture, h("span", "label", label)], () => table.act(offer), attributes);
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {Offer[]} offers
 */
export function openOffers(table, title, offers) {
  const abouts = [...new Set(offers.map((offer) => offer.about))];
  const groups = abouts.map((about) => {
    const own = offers.filter((offer) => offer.about === about);
    const list = h(
      "div",
      "tiles",
      own.map((offer) => offerButton(table, offer)),
    );
    list.addEventListener("click", (event) => event.target !== list && sheet.close(), true);
    return h("div", "stack", about && h("p", "muted", about), list);
  });
  const sheet = openSheet(title, groups);
}

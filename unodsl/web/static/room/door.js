/** What a link to a room shows first: give a name and sit down, or only watch. */

/** @import {Visit} from "./visit.js" */

import { fill, h, messageOf, sync } from "../common/dom.js";
import { languageMenu, listed, t } from "../common/i18n.js";
import { recall } from "../common/storage.js";
import { emblem } from "./home.js";

const LONGEST_NAME = 16;

export class Door {
  #title = h("h1");
  #company = h("p", "muted centred");

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    const here = `#room=${visit.code}`;
    this.element = h(
      "div",
      "page narrow",
      emblem(),
      this.#title,
      this.#company,
      h("div", "panel", seatForm(visit)),
      h(
        "div",
        "row even",
        h("a", { class: "button", href: `${here}&watch` }, t("Watch")),
        h("a", { class: "button", href: `${here}&screen` }, t("Shared screen")),
      ),
      h("div", "row end", languageMenu()),
    );
  }

  show() {
    const { room, rules } = this.visit;
    const names = listed(room.seats.filter((seat) => seat.person).map((seat) => seat.name));
    fill(this.#title, rules.summary.title);
    fill(this.#company, names ? t("At the table: {names}", { names }) : t("Be the first to join."));
  }
}

/**
 * Once the match has begun, it offers each bot's seat.
 * @param {Visit} visit
 */
export function seatForm(visit) {
  const name = h("input", {
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    value: recall("name", ""),
  });
  const trouble = h("p", { class: "trouble", role: "alert", hidden: true });
  const ways = h("div", "stack");
  let isSent = false;
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSent) return;
    isSent = true;
    const seat = event.submitter?.getAttribute("value");
    await visit.sit(name.value, seat ? Number(seat) : null).catch((error) => {
      isSent = false;
      trouble.hidden = false;
      fill(trouble, messageOf(error));
    });
  };
  const field = h("label", "stack", h("b", {}, t("Your name")), name);
  const form = h("form", { class: "stack", onsubmit }, field, trouble, ways);
  return visit.following(form, () => {
    const { room, state } = visit;
    const bots = room.seats.flatMap(({ name, person }, seat) =>
      person || state.over ? [] : [{ seat, label: t("Take over from {name}", { name }) }],
    );
    const hasRoom = !room.begun && room.seats.length < room.capacity;
    /** @type {{seat: number | null, label: string}[]} */
    const offers = hasRoom ? [{ seat: null, label: t("Join") }] : bots;
    sync(ways, offers.length ? offers : [null], (offer) =>
      offer
        ? h("button", { class: "primary", value: offer.seat }, offer.label)
        : h("p", "muted", t("There is no free seat. You can still watch.")),
    );
  });
}

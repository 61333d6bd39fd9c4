/** The player's own cards, in as many rows as it takes to leave each a strip to tap. */

/** @import {Offer} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { assign, button, classes, h, sync, told } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { noting } from "../common/sheet.js";
import { prefers } from "../room/preferences.js";
import { openOffers } from "./controls.js";
import { openWhy } from "./inspect.js";

/**
 * A card that its holder may not see has no `name`. `typed` is how an action names the card.
 * @typedef {{name: string | null, copy: number, typed: string, deck: number}} Held
 */

const LEAST_STRIP_PX = 28;
// In widths of a card.
const ROOMY_STRIP = 0.42;
const WIDEST_STEP = 1.06;

export class Hand {
  /** @type {Held[]} */
  #held = [];
  /** The cards that the last state brought. @type {HTMLElement[]} */
  arrived = [];
  #rack = h("div", "rack");
  element = h("div", { class: "hand", role: "toolbar", "aria-label": t("Your cards") }, this.#rack);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element.dataset.spot = `hand:${table.seat}`;
    this.element.addEventListener("keydown", (event) => this.#steer(event));
    this.element.addEventListener("focusin", () => this.#keepOneTabStop());
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.element);
  }

  get #buttons() {
    return /** @type {HTMLElement[]} */ ([...this.#rack.children]);
  }

  get #focused() {
    return [...this.#rack.children].indexOf(document.activeElement ?? this.#rack);
  }

  /** The card that has the focus, as an action names it. */
  get picked() {
    return this.#held[this.#focused]?.typed;
  }

  show() {
    const { state, deck, isDue } = this.table;
    if (state.seat === null) return;
    const { faces } = state.table.seats[state.seat];
    const hidden = Math.max(state.hand_sizes[state.seat] - faces.length, 0);
    const names = [...faces, ...Array(hidden).fill(null)];
    this.#held = names.map((name, place) => {
      const copy = names.slice(0, place + 1).filter((other) => other === name).length;
      return { name, copy, typed: name ?? `hidden ${copy}`, deck: deck.edition };
    });
    const before = this.#buttons;
    const focused = this.#focused;
    sync(this.#rack, this.#held, (held) => this.#draw(held));
    const buttons = this.#buttons;
    this.arrived = buttons.filter((each) => !before.includes(each));
    this.#held.forEach((held, place) => {
      const offers = this.#offers(held);
      const label = deck.label(held.name);
      const isUrgent = offers.some((offer) => offer.urgent);
      assign(buttons[place], {
        class: classes("held", offers.length ? "fits" : isDue && "dim", isUrgent && "urgent"),
      });
      buttons[place].children[0].textContent = offers.length
        ? t("{card}, can be played", { card: label })
        : label;
    });
    this.#layOut();
    if (focused >= 0 && !this.picked) {
      buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
    }
    this.#keepOneTabStop();
  }

  /** @param {Offer} offer */
  holds(offer) {
    const { seat, table } = this.table.state;
    if (offer.hidden !== null) return true;
    return seat !== null && table.seats[seat].faces.includes(offer.card ?? "");
  }

  /** Where each card lies now, for those that are about to leave. */
  places() {
    const buttons = this.#buttons;
    return new Map(this.#held.map(({ name }, n) => [name, buttons[n].getBoundingClientRect()]));
  }

  /** @param {Offer} offer */
  pointAt(offer) {
    const place = this.#held.findIndex((held) => isAbout(offer, held));
    this.#buttons[place]?.classList.add("hinted");
    this.#buttons[place]?.focus();
  }

  /** @param {string} typed */
  shake(typed) {
    const card = this.#buttons[this.#held.findIndex((held) => held.typed === typed)];
    if (!prefers("still"))
      card?.animate({ rotate: ["0deg", "-5deg", "5deg", "-3deg", "0deg"] }, 300);
  }

  /** @param {Held} held */
  #offers(held) {
    return this.table.state.table.buttons.filter((offer) => isAbout(offer, held));
  }

  /** @param {Held} held */
  #draw(held) {
    const { table } = this;
    const tap = () => {
      const offers = this.#offers(held);
      if (offers.length > 1) openOffers(table, table.deck.label(held.name), offers);
      // The server says why a card does not fit, or at a strict table gives the penalty.
      else table.act(offers[0] ?? { action: held.typed, kind: "move" }, held.typed);
    };
    const oncontextmenu = noting((/** @type {Event} */ event) => {
      event.preventDefault();
      return openWhy(table, held.typed);
    });
    return button(told("", table.deck.card(held.name)), tap, {
      oncontextmenu,
      "data-card": held.name,
    });
  }

  #layOut() {
    const buttons = this.#buttons;
    const room = this.#rack.clientWidth;
    if (!buttons.length || !room) return;
    // Dice have no corner to be known by, so they lie side by side.
    const isDice = this.table.deck.hasDice;
    /** @param {boolean} isCrowded */
    const measure = (isCrowded) => {
      this.element.classList.toggle("crowded", isCrowded);
      const width = buttons[0].offsetWidth;
      const strip = isDice ? width : Math.max(LEAST_STRIP_PX, ROOMY_STRIP * width);
      return { width, rows: Math.ceil(buttons.length / (1 + Math.floor((room - width) / strip))) };
    };
    const roomy = measure(false);
    const { width, rows } = roomy.rows > (isDice ? 1 : 2) ? measure(true) : roomy;
    const columns = Math.ceil(buttons.length / rows);
    const step = Math.min((room - width) / Math.max(columns - 1, 1), WIDEST_STEP * width);
    assign(this.#rack, { "--rows": rows, class: classes("rack", isDice && "dice") });
    buttons.forEach((each, place) => {
      const row = Math.floor(place / columns);
      const length = Math.min(columns, buttons.length - row * columns);
      const left = (room - width - step * (length - 1)) / 2 + step * (place % columns);
      assign(each, { "--left": `${left}px`, "--row": row });
    });
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const buttons = this.#buttons;
    const place = this.#focused;
    const fitting = buttons.flatMap((each, n) => (each.matches(".fits") ? [n] : []));
    const goal = {
      ArrowLeft: place - 1,
      ArrowRight: (place + 1) % buttons.length,
      ArrowUp: fitting.filter((n) => n < place).at(-1) ?? fitting.at(-1),
      ArrowDown: fitting.find((n) => n > place) ?? fitting[0],
      Home: 0,
      End: -1,
    }[event.key];
    if (goal === undefined) return;
    event.preventDefault();
    buttons.at(goal)?.focus();
  }

  #keepOneTabStop() {
    const buttons = this.#buttons;
    const stop =
      buttons[this.#focused] ?? buttons.find((each) => each.matches(".fits")) ?? buttons[0];
    for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
  }
}

/**
 * @param {Offer} offer
 * @param {Held} held
 */
function isAbout(offer, held) {
  return held.name ? offer.card === held.name : offer.hidden === held.copy;
}

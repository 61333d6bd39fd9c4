/** Cards in flight. The table is already drawn as it ends up, and this only shows the way there. */

/** @import {Move} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { h } from "../common/dom.js";
import { prefers } from "../room/preferences.js";

const FLIGHT_MS = 380;
const GAP_MS = 110;
const LONGEST_MS = 900;
const MOST_OF_A_MOVE = 8;
const MOST_FLIGHTS = 48;
const SIZE_PX = 100;

export class Motion {
  #air = h("div", { class: "air", "aria-hidden": true });

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.element.append(this.#air);
  }

  /**
   * @param {Move[]} moves
   * @param {Map<string | null, DOMRect>} origins Where this seat's cards lay before.
   */
  play(moves, origins) {
    if (prefers("still") || document.hidden) return;
    const own = `hand:${this.table.seat}`;
    const arrived = [...this.table.hand.arrived];
    // What was gathered up and shuffled before a deal is not worth the wait.
    const gathered = moves.map((move) => move.to).lastIndexOf("draw");
    const flights = (gathered < moves.length - 1 ? moves.slice(gathered + 1) : moves)
      .flatMap(({ from, to, cards }) =>
        cards.slice(-MOST_OF_A_MOVE).map((card) => ({ from, to, card })),
      )
      .filter(({ from, to }) => from !== to && (this.#spot(from) || this.#spot(to)))
      .slice(-MOST_FLIGHTS);
    const gap = Math.min(GAP_MS, LONGEST_MS / flights.length);
    const lastDiscard = flights.map((flight) => flight.to).lastIndexOf("discard");
    flights.forEach(({ from, to, card }, place) => {
      const match =
        to === own ? arrived.findIndex((each) => (each.dataset.card ?? null) === card) : -1;
      const held = match < 0 ? null : arrived.splice(match, 1)[0];
      const landing = held ?? (place === lastDiscard ? this.#spot(to) : null);
      const start = (from === own && origins.get(card)) || this.#box(from, from === own);
      const end = landing?.getBoundingClientRect() ?? this.#box(to, to === own);
      this.#fly(card, start, end, place * gap, landing);
    });
  }

  /**
   * The card that lies uppermost at a spot, or else the spot itself.
   * @param {string} spot
   */
  #spot(spot) {
    const found = this.table.element.querySelector(
      `[data-spot="${CSS.escape(spot)}"]:not([hidden])`,
    );
    return [...(found?.querySelectorAll(".card") ?? [])].pop() ?? found;
  }

  /**
   * @param {string} spot
   * @param {boolean} isOwn
   */
  #box(spot, isOwn) {
    const seat = spot.split(":")[1];
    const found = this.#spot(spot) ?? this.#spot(`hand:${seat}`) ?? this.table.centre.element;
    const box = found.getBoundingClientRect();
    if (found.matches(".card") && !isOwn) return box;
    return new DOMRect(box.x + box.width / 2 - 20, box.y + box.height / 2, 40, 0);
  }

  /**
   * @param {string | null} name
   * @param {DOMRect} start
   * @param {DOMRect} end
   * @param {number} delay
   * @param {Element | null} landing The card that this one stands in for until it lands.
   */
  #fly(name, start, end, delay, landing) {
    const card = this.table.deck.card(name);
    this.#air.append(card);
    const tilt = landing instanceof HTMLElement && landing.style.rotate;
    const width = landing instanceof HTMLElement ? landing.offsetWidth : end.width;
    /**
     * @param {DOMRect} box
     * @param {number} width
     */
    const at = (box, width) =>
      `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%)` +
      ` scale(${width / SIZE_PX})`;
    const frames = {
      transform: [
        `${at(start, start.width)} rotate(0deg)`,
        `${at(end, width)} rotate(${tilt || "0deg"})`,
      ],
      opacity: [1, 1],
    };
    const flight = card.animate(frames, { duration: FLIGHT_MS, delay, easing: "ease-out" });
    flight.onfinish = () => card.remove();
    landing?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
  }
}

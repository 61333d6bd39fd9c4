/** The other players, clockwise from this seat: up the left side, along the top and down. */

/** @import {Table} from "./table.js" */

import { plainWords } from "../common/cards.js";
import { button, classes, h, sync, told } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { avatar, whereabouts } from "../room/players.js";
import { cardCount, openSeat } from "./inspect.js";

const MOST_IN_A_FAN = 12;
const ONE_ROW = 4;
const CROWD = 5;

export class Seats {
  #sides = ["left", "top", "right", "bottom"].map((side) => h("div", `seats-${side}`));
  element = h("div", { class: "seats", role: "group", "aria-label": t("Players") }, this.#sides);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  show() {
    const { state } = this.table;
    const { order } = state.table;
    const count = order.length;
    const first = state.seat === null ? 0 : order.indexOf(state.seat) + 1;
    const length = state.seat === null ? count : count - 1;
    const others = Array.from({ length }, (_, n) =>
      factsOf(this.table, order[(first + n) % count]),
    );
    this.element.classList.toggle("crowded", length >= CROWD);
    const columns = length <= CROWD ? length : Math.ceil(length / 2);
    this.element.style.setProperty("--columns", `${columns}`);
    const bottom = state.seat === null ? Math.floor((length + 2) / 4) : 0;
    const side = length - bottom < 3 ? 0 : length - bottom < 7 ? 1 : 2;
    [side, length - bottom - 2 * side, side, bottom].forEach((share, place) => {
      sync(this.#sides[place], others.splice(0, share), (facts) => this.#draw(facts));
    });
  }

  /** @param {ReturnType<typeof factsOf>} facts */
  #draw({ seat, player, place, size, score, isAwaited, isOut, debt, aimed }) {
    const { table } = this;
    const { deck } = table;
    const shown = place.faces.length ? place.faces : place.backs;
    const unseen = Math.max(Math.min(size, MOST_IN_A_FAN) - shown.length, 0);
    const cards = [...shown, ...Array(unseen).fill(null)].map((name) => deck.card(name));
    const across =
      shown.length > ONE_ROW ? Math.max(Math.ceil(cards.length / 2), ONE_ROW) : cards.length;
    const fan = { class: classes("fan tiny", shown.length > 0 && "shown"), "--across": across };
    const status = isOut ? t("out") : whereabouts(player);
    const notes = [
      ...(place.facts ?? []).map(plainWords),
      ...(place.piles ?? []).map((pile) => `${pile.label}: ${pile.cards.length}`),
    ];
    const points = t("{n} pts", { n: score });
    const label = [
      aimed?.label ?? player.name,
      cardCount(size),
      points,
      status,
      debt?.text,
      ...notes,
    ];
    const attributes = {
      class: classes("seat", isAwaited && "awaited", status && "away", aimed && "aimed"),
      "aria-current": isAwaited,
      "data-spot": `hand:${seat}`,
      "data-id": `seat ${seat}`,
    };
    const content = [
      h("span", "who", avatar(player), h("b", {}, player.name), h("small", {}, status || points)),
      h("span", "holding", h("span", fan, cards), h("b", size === 1 ? "size last" : "size", size)),
      debt && h("b", "owes", `+${debt.amount ?? "?"}`),
      ...notes.map((text) => h("small", "fact", text)),
    ];
    return button(
      told(label.filter(Boolean).join(", "), content),
      () => (aimed ? table.act(aimed) : openSeat(table, seat)),
      attributes,
    );
  }
}

/**
 * All that a seat is drawn from.
 * @param {Table} table
 * @param {number} seat
 */
function factsOf(table, seat) {
  const { state, visit, deck } = table;
  const { awaited, debt, out, seats, buttons } = state.table;
  const { name, bot, person, present } = visit.room.seats[seat];
  const aimed = buttons.find(
    (each) => each.seat === seat && (each.urgent || each.kind === "answer"),
  );
  return {
    seat,
    player: { name, bot, person, present },
    place: seats[seat],
    size: state.hand_sizes[seat],
    score: state.scores[seat],
    isAwaited: awaited.includes(seat),
    isOut: out.includes(seat),
    debt: debt?.seat === seat ? debt : null,
    aimed,
    deck: deck.edition,
  };
}

/** The middle of the table: the piles, the colour in force, the direction, the debt and labels. */

/** @import {Line, Pile} from "../room/messages.js" */
/** @import {Table} from "./table.js" */

import { plainWords } from "../common/cards.js";
import { assign, button, classes, fill, h, svg, sync, told } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { openTable, pileRow } from "./inspect.js";

const KEPT_DISCARDS = 4;
const TILTS = [-7, 5, -2, 9, -10, 3];
const MS_A_LETTER = 55;
const LEAST_MS = 1800;
const ARROW = "M140-62Q186 0 140 62M141 40L140 62 161 55";

export class Centre {
  /** @type {{name: string | null, tilt: number}[]} */
  #discards = [];
  #dropped = 0;
  /** @type {unknown} */
  #counted = null;
  #drawn = told("");
  #discarded = told("");
  #draw = button(this.#drawn, () => this.#tapDrawPile(), {
    class: "pile draw",
    "data-spot": "draw",
  });
  #discard = button(this.#discarded, () => openTable(this.table), {
    class: "pile discard",
    "data-spot": "discard",
  });
  #ring = svg(
    "svg",
    { class: "ring", viewBox: "-175 -75 350 150", role: "img" },
    svg(
      "g",
      {},
      ...[0, 180].map((turn) => svg("path", { d: ARROW, transform: `rotate(${turn})` })),
    ),
  );
  #badges = h("div", "badges");
  #laidOut = h("div", "laid-out");
  #banner = h("div", { class: "banner", "aria-hidden": true });
  element = h(
    "div",
    "centre",
    h("div", "stage", this.#ring, this.#draw, this.#discard),
    this.#badges,
    this.#laidOut,
    this.#banner,
  );

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get drawing() {
    const { state, deck } = this.table;
    return state.table.buttons.find((offer) => offer.action === deck.data.draw);
  }

  show() {
    const { state, deck } = this.table;
    const { clockwise, draw, back, piles = [] } = state.table;
    this.#ring.classList.toggle("backwards", !clockwise);
    const direction = clockwise ? t("clockwise") : t("counterclockwise");
    this.#ring.setAttribute("aria-label", t("Play goes {direction}", { direction }));
    const shows = back ? t("The draw pile shows {card}", { card: deck.label(back) }) : "";
    assign(this.#draw, {
      hidden: draw === null,
      class: classes("pile draw", this.drawing && "open", !draw && "empty"),
    });
    fill(this.#drawn[0], `${t("Draw pile: {n}", { n: draw ?? 0 })}. ${shows}`.trim());
    sync(this.#drawn[1], [{ back, deck: deck.edition }, draw], (item) =>
      item && typeof item === "object" ? deck.card(back) : h("small", "left", draw),
    );
    this.#showDiscards();
    this.#showBadges();
    const laidOut = piles.filter((pile) => this.#hasPictures(pile));
    sync(this.#laidOut, laidOut, (pile) => pileRow(deck, pile));
  }

  /** @param {Line[]} lines */
  announce(lines) {
    const last = lines.filter((line) => line.kind !== "say").at(-1);
    if (!last) return;
    const shown = h("div", {}, this.table.deck.words(last.text));
    fill(this.#banner, shown);
    setTimeout(() => shown.remove(), LEAST_MS + MS_A_LETTER * (shown.textContent ?? "").length);
  }

  /** Cards with no colour or icon, such as those of a side deck, are known by their titles. */
  #hasPictures(/** @type {Pile} */ pile) {
    const faces = pile.cards.map((name) => this.table.deck.faces.get(name ?? ""));
    return faces.some((face) => face?.color || face?.icon);
  }

  #tapDrawPile() {
    const { state, deck } = this.table;
    if (state.seat === null || !deck.data.draw) openTable(this.table);
    else this.table.act({ action: deck.data.draw, kind: "move" });
  }

  /** The cards under the top are only those that this page has seen land. */
  #showDiscards() {
    const { state, deck } = this.table;
    const moves = state === this.#counted ? [] : state.table.log.filter((e) => e.kind === "move");
    this.#counted = state;
    const lands = moves.some((move) => move.to === "discard" && move.cards.at(-1) === state.top);
    const isNew = this.#discards.at(-1)?.name !== state.top;
    if (lands || isNew) {
      const isKept =
        (lands || state.table.results) && !moves.some((move) => move.from === "discard");
      const top = { name: state.top, tilt: TILTS[this.#dropped++ % TILTS.length] };
      const under = isKept && !deck.hasDice ? this.#discards : [];
      this.#discards = [...under, top].slice(-KEPT_DISCARDS);
    }
    const shown = this.#discards.filter(({ name }) => name);
    this.#discard.hidden = !state.top;
    fill(this.#discarded[0], t("Top: {card}", { card: deck.label(state.top) }));
    sync(this.#discarded[1], shown, ({ name, tilt }) => {
      const card = deck.card(name);
      card.style.rotate = `${tilt}deg`;
      return card;
    });
  }

  #showBadges() {
    const { state, deck } = this.table;
    const { debt, facts = [], piles = [] } = state.table;
    const color = deck.colors.get(state.color ?? "");
    const counted = piles
      .filter((pile) => pile.cards.length > 0 && !this.#hasPictures(pile))
      .map(({ label, cards }) => {
        const seen = cards.every(Boolean) && cards.length === 1;
        return [`${label}: ${seen ? deck.label(cards[0]) : cards.length}`];
      });
    const badges = [
      ...(color ? [{ color }] : []),
      ...(debt ? [{ debt }] : []),
      ...[...facts, ...counted].map((fact) => ({ fact })),
    ];
    sync(this.#badges, badges, (badge) => {
      if ("debt" in badge) return h("p", "badge debt", badge.debt?.text);
      if ("fact" in badge) {
        return h("p", { class: "badge", title: plainWords(badge.fact) }, deck.words(badge.fact));
      }
      const { name, label } = badge.color;
      const attributes = { class: "badge in-force", ...deck.paints(name) };
      return h(
        "p",
        attributes,
        h("span", "unseen", deck.data.color_word, " "),
        deck.shape(name),
        label,
      );
    });
  }
}

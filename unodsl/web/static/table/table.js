/** The table: it hands each state to its parts, and sends what the player does. */

/** @import {Happening, Move, Offer, Play} from "../room/messages.js" */
/** @import {Visit} from "../room/visit.js" */

import { button, fill, h, messageOf } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { clearNote, note, noting } from "../common/sheet.js";
import { invitation } from "../room/sharing.js";
import { Centre } from "./centre.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { atRoundsEnd } from "./ending.js";
import { keepAwake, signal } from "./feedback.js";
import { Hand } from "./hand.js";
import { openWhy } from "./inspect.js";
import { listenToKeys } from "./keys.js";
import { Log } from "./log.js";
import { openMenu } from "./menu.js";
import { Motion } from "./motion.js";
import { Notices } from "./notices.js";
import { Results } from "./results.js";
import { Seats } from "./seats.js";

// The second tap of a double tap would land on whatever the first has put under the finger.
const DOUBLE_TAP_MS = 350;
const NOTHING_SENT = { at: -DOUBLE_TAP_MS, version: -1 };

export class Table {
  /** @type {Play | null} */
  #latest = null;
  /**
   * The next round is dealt already while people read the scores, and its cards move after that.
   * @type {{look: Play, deal: Move[]} | null}
   */
  #ending = null;
  /** The last move that was sent and not refused, and the version that it was made on. */
  #sent = NOTHING_SENT;
  #title = h("h1");

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.seat = visit.state.seat;
    /** What is on the screen. */
    this.state = /** @type {Play} */ (visit.state);
    this.seats = new Seats(this);
    this.centre = new Centre(this);
    this.clocks = new Clocks(this);
    this.controls = new Controls(this);
    this.hand = new Hand(this);
    this.log = new Log(this);
    this.notices = new Notices(visit);
    this.results = new Results(this);
    const side = h("div", "side", this.log.element, visit.role === "screen" && invitation(visit));
    const felt = h("div", "felt", this.seats.element, this.centre.element);
    const near = h("div", "near", this.controls.element, this.seat !== null && this.hand.element);
    this.playing = h("div", "playing", felt, side, near);
    const parts = [this.#bar(), this.notices.element, this.playing, this.results.element];
    this.element = h("div", "table", parts, this.log.spoken);
    this.motion = new Motion(this);
    listenToKeys(this);
    keepAwake();
  }

  get deck() {
    return this.visit.deck;
  }

  /** Whether the game waits for this seat's move or answer. */
  get isDue() {
    return this.state.table.buttons.some(({ kind }) => kind === "move" || kind === "answer");
  }

  /** @param {boolean} isFirst */
  show(isFirst) {
    const latest = /** @type {Play} */ (this.visit.state);
    const events = latest === this.#latest ? [] : latest.table.log;
    const isOpening = this.#latest === null;
    const wasDue = !isOpening && this.isDue;
    const lines = linesOf(events);
    const end = events.findIndex((event) => event.kind === "round");
    if (end >= 0 && !isFirst) this.results.closing = linesOf(events.slice(0, end));
    if (this.#latest?.version === this.#sent.version && latest.version !== this.#sent.version) {
      clearNote();
    }
    const origins = this.hand.places();
    const moves = this.#advance(latest, isFirst ? [] : events);
    this.#draw();
    this.log.add(lines, isFirst);
    if (isFirst) return;
    this.motion.play(moves, origins);
    if (!isOpening && end < 0) this.centre.announce(lines);
    const isUrgent = events.length > 0 && latest.table.buttons.some((offer) => offer.urgent);
    if (end >= 0) signal("round");
    else if (this.isDue && !wasDue) signal("turn");
    else if (isUrgent) signal("quick");
    else if (moves.length) signal("card");
  }

  /**
   * Settles what is to be on the screen, and gives the cards that move to get there.
   * @param {Play} latest
   * @param {Happening[]} events
   */
  #advance(latest, events) {
    /** @param {Happening[]} some */
    const movesOf = (some) => some.filter((event) => event.kind === "move");
    const end = events.findIndex((event) => event.kind === "round");
    let moves = movesOf(events);
    if (latest.table.prompt !== "round-over") {
      moves = [...(this.#ending?.deal ?? []), ...moves];
      this.#ending = null;
    } else if (end >= 0 && this.#latest) {
      moves = movesOf(events.slice(0, end));
      const look = atRoundsEnd(this.state, moves, latest, this.deck);
      this.#ending = { look, deal: movesOf(events.slice(end)) };
    } else {
      moves = [];
    }
    this.#latest = latest;
    const isPaused = latest.table.prompt === "round-over";
    const idle = { ...latest, table: { ...latest.table, buttons: [], awaited: [] } };
    this.state = this.#ending?.look ?? (isPaused ? idle : latest);
    return moves;
  }

  #draw() {
    const { title } = this.visit.rules.summary;
    const round = t("Round {n}", { n: this.state.round });
    fill(this.#title, h("b", {}, title), " ", h("span", "muted", round));
    document.title = this.isDue ? `${t("Your turn")} · ${title}` : title;
    this.element.classList.toggle("due", this.isDue);
    const paint = this.deck.colors.get(this.state.color ?? "")?.paint;
    this.element.style.setProperty("--in-force", paint ?? null);
    const { seats, centre, clocks, controls, hand, notices, results } = this;
    for (const part of [seats, centre, clocks, controls, hand, notices, results]) part.show();
  }

  /**
   * @param {Pick<Offer, "action" | "kind">} offer
   * @param {string | null} [card] The card that was tapped, whose refusal can be asked about.
   */
  async act({ action, kind }, card) {
    const { version } = this.state;
    const now = performance.now();
    if (kind !== "call") {
      if (now - this.#sent.at < DOUBLE_TAP_MS) return;
      if (version === this.#sent.version) return note(t("Your last move is still on its way."));
      this.#sent = { at: now, version };
    }
    clearNote();
    try {
      await this.visit.ask("act", { action, version, call: this.controls.callsWithPlay });
    } catch (error) {
      if (this.#sent.at === now) this.#sent = NOTHING_SENT;
      signal("refused");
      if (card) this.hand.shake(card);
      const why = noting(() => openWhy(this, card ?? ""));
      note(messageOf(error), card && this.visit.connection.isOnline && button(t("Why"), why));
    }
  }

  hint = noting(async () => {
    /** @type {Offer | null} */
    const offer = await this.visit.ask("hint");
    if (!offer) return note(t("There is nothing for you to do now."));
    note(t("Hint: {action}", { action: offer.label }));
    this.hand.pointAt(offer);
  });

  #bar() {
    /**
     * @param {Parameters<typeof icon>[0]} picture
     * @param {string} label
     * @param {() => unknown} act
     */
    const tool = (picture, label, act) =>
      button(icon(picture), act, { class: "round", "aria-label": label, title: label });
    return h(
      "div",
      "bar",
      this.#title,
      this.clocks.element,
      this.seat !== null && tool("hint", t("Hint"), this.hint),
      tool("book", t("Rulebook"), this.visit.openRulebook),
      tool("menu", t("Menu"), () => openMenu(this)),
    );
  }
}

/** @param {Happening[]} events */
function linesOf(events) {
  return events.filter((event) => "text" in event);
}

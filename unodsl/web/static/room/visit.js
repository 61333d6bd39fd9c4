/** One browser's stay in a room: what it has been told, and which screen shows that. */

/** @import {Server} from "../common/api.js" */
/** @import {Room, Rules, State} from "./messages.js" */

import { request, takeFromAddress } from "../common/api.js";
import { Deck } from "../common/cards.js";
import { button, fill, h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { rulebook } from "../common/rulebook.js";
import { closeSheets, noting, openSheet } from "../common/sheet.js";
import { recall, remember } from "../common/storage.js";
import { Table } from "../table/table.js";
import { Connection } from "./connection.js";
import { Door } from "./door.js";
import { emblem } from "./home.js";
import { Lobby } from "./lobby.js";
import { applyPreferences } from "./preferences.js";

/** @typedef {{element: HTMLElement, show(isFirst: boolean): void}} Screen */

// A shorter break goes by without a word.
const OFFLINE_AFTER_MS = 700;

/** Screens are made only once `rules`, `room` and `state` have arrived. */
export class Visit {
  rules = /** @type {Rules} */ ({});
  room = /** @type {Room} */ ({});
  state = /** @type {State} */ ({});
  deck = /** @type {Deck} */ ({});
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Map<Element, () => void>} */
  #followers = new Map();
  #offline = h("p", { class: "offline", role: "alert", hidden: true });
  #offlineTimer = 0;

  /**
   * @param {HTMLElement} main
   * @param {Server} server
   * @param {string} code
   * @param {"player" | "onlooker" | "screen"} role
   */
  constructor(main, server, code, role) {
    this.main = main;
    this.server = server;
    this.code = code;
    this.role = role;
    const given = takeFromAddress("token");
    /** @type {string | null} */
    this.token = role === "player" ? (given ?? recall(`seat ${code}`, null)) : null;
    document.documentElement.classList.toggle("television", role === "screen");
    fill(main, h("div", "page narrow", emblem(), h("h1", "wait", t("Connecting…"))));
    main.before(this.#offline);
    this.connection = this.#connect();
  }

  get isHost() {
    return this.state.seat !== null && this.state.seat === this.room.host;
  }

  /** @param {number} seat */
  name(seat) {
    return this.room.seats[seat]?.name ?? "";
  }

  /** @type {Connection["ask"]} */
  ask(type, keys) {
    return this.connection.ask(type, keys);
  }

  /**
   * A listener that makes the request, and puts any refusal in a note.
   * @param {string} type
   * @param {Record<string, unknown>} [keys]
   */
  asking(type, keys) {
    return noting(() => this.ask(type, keys));
  }

  /**
   * Draws now, and after each message for as long as the element is on the page.
   * @template {Element} Shown
   * @param {Shown} element
   * @param {() => void} draw
   */
  following(element, draw) {
    this.#followers.set(element, draw);
    draw();
    return element;
  }

  /**
   * @param {string} name
   * @param {number | null} seat A bot's seat to take over.
   */
  async sit(name, seat) {
    const answer = await request("POST", `rooms/${this.code}/seats`, { body: { name, seat } });
    remember("name", name);
    remember(`seat ${this.code}`, answer.token);
    history.replaceState(null, "", `#room=${this.code}`);
    this.token = answer.token;
    this.role = "player";
    this.connection.close();
    this.connection = this.#connect();
  }

  openRulebook = noting(async () => {
    const book = await this.ask("rulebook");
    openSheet(book.title, rulebook(book));
  });

  #connect() {
    return new Connection(this.code, this.token, {
      told: (message, isFirst) => this.#take(message, isFirst),
      lost: (reason) => this.#sayOffline(reason),
      ended: (reason, isReplaced) => this.#end(reason, isReplaced),
    });
  }

  /**
   * @param {any} message
   * @param {boolean} isFirst
   */
  #take(message, isFirst) {
    if (message.type === "rules") {
      this.rules = message;
      this.deck = new Deck(message.deck);
      applyPreferences(message.deck.shapes);
    } else if (message.type === "room") this.room = message;
    else if (message.type === "state") this.state = message;
    else return;
    if (isFirst && message.type === "state") this.#welcome();
    else if (isFirst) return;
    // New rules come before the state that has their cards.
    if (message.type !== "rules" || !this.room.begun) this.redraw(isFirst);
  }

  #welcome() {
    clearTimeout(this.#offlineTimer);
    this.#offlineTimer = 0;
    this.#offline.hidden = true;
    if (this.token) {
      remember(`seat ${this.code}`, this.token);
      remember("last room", this.code);
    }
  }

  /** @param {boolean} [isFirst] Whether the state is a socket's first, and so holds no news. */
  redraw(isFirst = false) {
    // The room comes before the state that goes with it.
    const { room, state } = this;
    if (room.seats.length !== state.hand_sizes.length || room.begun !== !!state.table) return;
    const isOutside = this.role === "player" && this.state.seat === null;
    const Wanted = isOutside ? Door : this.room.begun ? Table : Lobby;
    if (!(this.#screen instanceof Wanted) || this.#isNewSeat()) {
      closeSheets();
      this.#screen = new Wanted(this);
      fill(this.main, this.#screen.element);
      scrollTo(0, 0);
    }
    this.#screen.show(isFirst);
    for (const [element, draw] of this.#followers) {
      if (element.isConnected) draw();
      else this.#followers.delete(element);
    }
  }

  #isNewSeat() {
    return this.#screen instanceof Table && this.#screen.seat !== this.state.seat;
  }

  /** @param {string} reason */
  #sayOffline(reason) {
    this.#offlineTimer ||= setTimeout(() => {
      this.#offline.hidden = false;
    }, OFFLINE_AFTER_MS);
    const text = reason || t("Offline. Reconnecting…");
    if (this.#offline.textContent !== text) fill(this.#offline, text);
  }

  /**
   * @param {string} reason
   * @param {boolean} isReplaced
   */
  #end(reason, isReplaced) {
    clearTimeout(this.#offlineTimer);
    this.#offline.hidden = true;
    closeSheets();
    if (!isReplaced && recall(`seat ${this.code}`, null) === this.token) {
      remember(`seat ${this.code}`, null);
      remember("last room", null);
    }
    const again = isReplaced ? t("Play here") : t("Join again");
    const ways = [
      this.token && button(again, () => location.reload(), "primary"),
      h("a", { class: "button", href: "./" }, t("Home")),
    ];
    const title = h("h1", { class: "wait", tabindex: -1 }, reason);
    fill(this.main, h("div", "page narrow", emblem(), title, ways));
    title.focus();
  }
}

/** The room before its match: who is in, how to get in, and the rules. */

/** @import {RulesPicker} from "../common/rules-picker.js" */
/** @import {HostMenu} from "./hosting.js" */
/** @import {Visit} from "./visit.js" */

import { request } from "../common/api.js";
import { button, fill, h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { spaced, valueWords } from "../common/setting-fields.js";
import { noting, openSheet } from "../common/sheet.js";
import { seatForm } from "./door.js";
import { livePicker, roomOptions, studioLink } from "./hosting.js";
import { leaving, playerList } from "./players.js";
import { preferenceFields } from "./preferences.js";
import { invitation, openPersonalLink } from "./sharing.js";

export class Lobby {
  /** @type {HostMenu | null} */
  #menu = null;
  /** @type {RulesPicker | null} */
  #picker = null;
  #isMenuAsked = false;
  #title = h("h1");
  #seating = h("div", "stack");
  #own = h("ul", "chips");
  #rules = h("div", "stack");
  #start = h("div", "start");

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    const isScreen = visit.role === "screen";
    const players = playerList(visit, () => this.#menu?.bots.map((bot) => bot.name) ?? []);
    const menu = { class: "round", "aria-label": t("Menu") };
    const book = button([icon("book"), t("Rulebook")], visit.openRulebook);
    this.element = h(
      "div",
      "page lobby",
      h(
        "div",
        "heading",
        this.#title,
        button(icon("menu"), () => this.#openMenu(), menu),
      ),
      h(
        "div",
        "stack",
        h("section", "panel", h("h2", {}, t("Invite the others")), invitation(visit)),
        !isScreen && h("section", "panel", h("h2", {}, t("Players")), players, this.#seating),
      ),
      h(
        "div",
        "stack",
        isScreen && h("section", "panel", h("h2", {}, t("Players")), players),
        h(
          "section",
          "panel",
          h("div", "heading", h("h2", {}, t("Rules")), book),
          this.#own,
          this.#rules,
        ),
      ),
      this.#start,
    );
  }

  show() {
    const { visit } = this;
    const { room, rules, isHost } = visit;
    document.title = rules.summary.title;
    fill(this.#title, rules.summary.title);
    if (isHost && !this.#isMenuAsked) this.#askMenu();
    const isFull = room.seats.length >= room.capacity;
    sync(this.#seating, isHost || visit.state.seat === null ? [{ isHost, isFull }] : [], () => {
      if (!isHost) return seatForm(visit);
      return button([icon("plus"), t("Add a bot")], visit.asking("bot"), { disabled: isFull });
    });
    const menu = isHost && this.#menu;
    const { choice, summary } = rules;
    this.#own.hidden = !summary.own.length;
    sync(this.#own, summary.own, (title) => h("li", "chip house", title));
    sync(this.#rules, [menu ? "picker" : { choice, summary }], () => {
      if (!menu) return this.#summary();
      this.#picker = livePicker(visit, menu);
      const options = h("details", {}, h("summary", {}, t("This room")), roomOptions(visit));
      return h("div", {}, this.#picker.element, options, studioLink(visit));
    });
    this.#showStart();
  }

  async #askMenu() {
    this.#isMenuAsked = true;
    this.#menu = await this.visit.ask("menu").catch(() => null);
    this.#isMenuAsked = this.#menu !== null;
    if (this.#menu) this.visit.redraw();
  }

  #summary() {
    const { choice, summary } = this.visit.rules;
    const changed = summary.settings
      .filter((setting) => Object.hasOwn(choice.set, setting.name))
      .map((setting) => `${spaced(setting.name)}: ${valueWords(setting)}`);
    const chips = [...summary.variants.map((variant) => variant.title), ...changed];
    return h(
      "div",
      "stack",
      h("p", "muted", summary.about),
      h(
        "ul",
        "chips",
        chips.map((text) => h("li", "chip", text)),
      ),
    );
  }

  #showStart() {
    const { visit } = this;
    const { room, isHost } = visit;
    const bots = room.size - room.seats.length;
    const withBots = bots > 1 ? t("Start with {n} bots", { n: bots }) : t("Start with a bot");
    const waiting =
      room.host === null
        ? t("The first to join is the host.")
        : t("Waiting for {name} to start…", { name: visit.name(room.host) });
    const text = isHost ? (bots > 0 ? withBots : t("Start the game")) : waiting;
    sync(this.#start, [text], () => {
      if (!isHost) return h("p", { role: "status" }, text);
      const start = button(
        text,
        noting(async () => {
          start.disabled = true;
          await this.#picker?.settled();
          const starting = request("POST", `rooms/${visit.code}/start`, { bearer: visit.token });
          await starting.finally(() => start.removeAttribute("disabled"));
        }),
        "primary",
      );
      return start;
    });
  }

  #openMenu() {
    const { visit } = this;
    const own = [
      button([icon("phone"), t("Play on another device")], () => openPersonalLink(visit)),
      button([icon("leave"), t("Leave")], leaving(visit)),
    ];
    openSheet(t("Menu"), visit.token && h("div", "tiles", own), preferenceFields());
  }
}

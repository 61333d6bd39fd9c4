/** The first page: make a room, or go to one by its code. */

/** @import {Server} from "../common/api.js" */

import { openRoom } from "../common/api.js";
import { Deck } from "../common/cards.js";
import { button, h } from "../common/dom.js";
import { languageMenu, t } from "../common/i18n.js";
import { noting } from "../common/sheet.js";
import { recall } from "../common/storage.js";
import { spelt } from "./sharing.js";

const FAN = [
  ["#1c6fe0", "#fff", "⇄"],
  ["#1f9143", "#fff", "7"],
  ["#f5c518", "#15151a", "+2"],
  ["#d7263d", "#fff", "1"],
];

/** A fan of cards, for show. */
export function emblem() {
  const colors = FAN.map(([paint, ink]) => ({ name: paint, label: "", shape: "", paint, ink }));
  const deck = new Deck({
    colors,
    cards: {},
    shapes: false,
    draw: null,
    call: null,
    judges: false,
  });
  const blank = { label: "", title: "", palette: [], wild: false, mark: "", about: "", die: false };
  const cards = FAN.map(([color, , icon]) => deck.draw({ ...blank, color, icon }));
  return h("div", { class: "emblem", "aria-hidden": true }, cards);
}

/** @param {Server} server */
export function home(server) {
  const make = button(
    t("New room"),
    noting(async () => {
      make.disabled = true;
      const opening = openRoom({}).finally(() => make.removeAttribute("disabled"));
      location.assign(await opening);
    }),
    server.room ? "" : "primary",
  );
  const last = recall("last room", "");
  const back = t("Back to room {code}", { code: spelt(last) });
  return h(
    "div",
    "page narrow",
    emblem(),
    h("h1", {}, t("Your table, your rules")),
    last && last !== server.room && h("a", { class: "button", href: `#room=${last}` }, back),
    server.room && printedRoom(server.room),
    codeForm(),
    server.owner || server.public
      ? make
      : h("p", "muted", t("Making a room needs the owner's link.")),
    (server.owner || server.public) &&
      h("a", { class: "button", href: "studio" }, t("Make your own rules")),
    h("div", "row end", languageMenu()),
  );
}

/** @param {string} code */
function printedRoom(code) {
  return h(
    "section",
    "panel",
    h("h2", {}, t("Room {code} is open", { code: spelt(code) })),
    h("a", { class: "button primary", href: `#room=${code}` }, t("Join")),
    h("a", { class: "button", href: `#room=${code}&screen` }, t("Use as a shared screen")),
  );
}

function codeForm() {
  const code = h("input", {
    required: true,
    maxlength: 12,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    class: "code",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `room=${encodeURIComponent(code.value.replace(/[\s-]/g, ""))}`;
  };
  const field = h("label", "stack", h("b", {}, t("Room code")), code);
  return h("form", { class: "panel", onsubmit }, field, h("button", {}, t("Go to the room")));
}

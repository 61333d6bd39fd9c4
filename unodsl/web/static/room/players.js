/** Who sits where, with the host's controls. */

/** @import {Player} from "./messages.js" */
/** @import {Visit} from "./visit.js" */

import { button, classes, h, sync } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { spaced } from "../common/setting-fields.js";
import { confirmed, noting } from "../common/sheet.js";

const HUES = 360;

/** @param {Pick<Player, "name" | "bot" | "person">} player */
export function avatar({ name, bot, person }) {
  const hue = [...name].reduce((sum, letter) => (sum * 67 + letter.charCodeAt(0)) % HUES, 0);
  const attributes = { class: classes("avatar", !person && "bot"), "--hue": hue };
  return h("span", { ...attributes, "aria-hidden": true }, bot ? icon("bot") : [...name][0]);
}

/** @param {Pick<Player, "bot" | "person" | "present">} player */
export function whereabouts({ bot, person, present }) {
  if (!person || present) return "";
  return bot ? t("away, a bot plays") : t("away");
}

/**
 * @param {Visit} visit
 * @param {() => string[]} bots The names of the bots on offer.
 */
export function playerList(visit, bots) {
  const list = h("ol", "players");
  return visit.following(list, () => {
    const { room, state, isHost } = visit;
    const rows = room.seats.map((player, seat) => ({
      player,
      seat,
      tags: [seat === state.seat && t("you"), seat === room.host && t("host"), whereabouts(player)],
      bots: isHost ? bots() : null,
      isLast: seat === room.seats.length - 1,
    }));
    sync(list, rows, ({ player, seat, tags, bots, isLast }) => {
      const kind = player.person ? null : bots?.length ? botMenu(visit, seat, bots) : t("bot");
      const tag = h("small", {}, tags.filter(Boolean).join(" · "), kind);
      const caption = h("span", "caption", h("b", {}, player.name), tag);
      return h("li", {}, avatar(player), caption, bots && controls(visit, seat, isLast));
    });
  });
}

/**
 * @param {Visit} visit
 * @param {number} seat
 * @param {string[]} bots
 */
function botMenu(visit, seat, bots) {
  const { name, bot } = visit.room.seats[seat];
  const options = bots.map((each) =>
    h("option", { value: each, selected: each === bot }, spaced(each)),
  );
  const attributes = { "aria-label": t("Which bot {name} is", { name }), "data-id": `bot ${name}` };
  const menu = h("select", attributes, options);
  menu.addEventListener("change", () => visit.asking("bot", { seat, bot: menu.value })());
  return menu;
}

/**
 * @param {Visit} visit
 * @param {number} seat
 * @param {boolean} isLast
 */
function controls(visit, seat, isLast) {
  const { name, person } = visit.room.seats[seat];
  /**
   * @param {"up" | "down" | "close"} picture
   * @param {string} label
   * @param {() => unknown} act
   * @param {boolean} disabled
   */
  const control = (picture, label, act, disabled) =>
    button(icon(picture), act, { class: "round", "aria-label": label, "data-id": label, disabled });
  const remove = noting(async () => {
    if (person && !(await confirmed(t("Remove {name} from the room?", { name }), t("Remove"))))
      return;
    // Seats may have moved while the question was open.
    const now = visit.room.seats.findIndex((player) => player.name === name);
    if (now >= 0) await visit.ask("remove", { seat: now });
  });
  const removal = control("close", t("Remove {name}", { name }), remove, seat === visit.state.seat);
  if (visit.room.begun) return person ? [removal] : [];
  /** @param {number} to */
  const move = (to) => visit.asking("move", { seat, to });
  return [
    control("up", t("Move {name} up", { name }), move(seat - 1), seat === 0),
    control("down", t("Move {name} down", { name }), move(seat + 1), isLast),
    removal,
  ];
}

/** @param {Visit} visit */
export function leaving(visit) {
  return noting(async () => {
    const question = visit.room.begun
      ? t("Leave for good? A bot takes your seat and your score.")
      : t("Give up your seat?");
    if (await confirmed(question, t("Leave")))
      await visit.ask("remove", { seat: visit.state.seat });
  });
}

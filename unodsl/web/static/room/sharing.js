/** How a room reaches people: its link, its code and its QR code. */

/** @import {Visit} from "./visit.js" */

import { ROOT } from "../common/api.js";
import { button, fill, h, svg } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { note, openSheet } from "../common/sheet.js";

const QUIET_ZONE = 3;
const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} code */
export function spelt(code) {
  return `${code.slice(0, 4)}-${code.slice(4)}`;
}

/**
 * The address at which other devices reach the server.
 * @param {Visit} visit
 */
function root(visit) {
  return (THIS_MACHINE.test(ROOT.hostname) && visit.server.link) || ROOT.href;
}

/**
 * @param {Visit} visit
 * @param {string} link
 */
function qrCode(visit, link) {
  const frame = h("div", { class: "qr", role: "img", "aria-label": t("QR code") });
  /** @param {string[]} rows */
  const draw = (rows) => {
    const squares = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
    );
    const side = rows.length + 2 * QUIET_ZONE;
    const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
    fill(frame, svg("svg", { viewBox }, svg("path", { d: squares.join("") })));
  };
  let isAsked = false;
  return visit.following(frame, () => {
    if (isAsked) return;
    isAsked = true;
    visit.ask("qr", { link }).then(draw, () => {
      isAsked = false;
    });
  });
}

/** @param {string} link */
function linkField(link) {
  const field = h("input", { readonly: true, value: link, "aria-label": t("Link") });
  const copy = async () => {
    field.select();
    // Plain HTTP, as on a home network, has only the old way.
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (isCopied || document.execCommand("copy")) note(t("The link is copied."));
  };
  const share = () => navigator.share({ url: link }).catch(() => {});
  const label = { class: "round", "aria-label": t("Share") };
  const sharer = "share" in navigator && button(icon("share"), share, label);
  return h("div", "link-field", field, button(t("Copy"), copy), sharer);
}

/** @param {Visit} visit */
export function invitation(visit) {
  const link = `${root(visit)}#room=${visit.code}`;
  const address = root(visit).replace(/^https?:\/\/|\/$/g, "");
  const isLocal = THIS_MACHINE.test(new URL(link).hostname);
  return h(
    "div",
    "invitation",
    qrCode(visit, link),
    h(
      "div",
      {},
      h("p", "muted", t("Scan to join, or open {address} and type", { address })),
      h("p", "code", spelt(visit.code)),
    ),
    visit.role !== "screen" && linkField(link),
    isLocal && h("p", "muted local", t("Phones can join once the server is started with --lan.")),
  );
}

/** @param {Visit} visit */
export function openPersonalLink(visit) {
  const link = `${root(visit)}#room=${visit.code}&token=${visit.token}`;
  const warning = t("This link opens your seat and shows your cards. Keep it to yourself.");
  const content = h("div", "invitation", qrCode(visit, link), h("p", {}, warning), linkField(link));
  openSheet(t("Play on another device"), content);
}

/** All that a player can do at the table besides playing. */

/** @import {HostMenu} from "../room/hosting.js" */
/** @import {Offer} from "../room/messages.js" */
/** @import {Visit} from "../room/visit.js" */
/** @import {Table} from "./table.js" */

import { button, h } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { icon } from "../common/icons.js";
import { confirmed, note, noting, openSheet } from "../common/sheet.js";
import { openRuleChange, roomOptions } from "../room/hosting.js";
import { leaving, playerList } from "../room/players.js";
import { preferenceFields } from "../room/preferences.js";
import { invitation, openPersonalLink } from "../room/sharing.js";
import { openOffers } from "./controls.js";
import { openTable } from "./inspect.js";
import { keyList } from "./keys.js";
import { openScores } from "./results.js";

/** @param {Table} table */
export function openMenu(table) {
  const { visit, deck } = table;
  const { isHost } = visit;
  const isSeated = table.seat !== null;
  /**
   * @param {Parameters<typeof icon>[0]} picture
   * @param {string} label
   * @param {() => unknown} act
   */
  const tile = (picture, label, act) =>
    button(
      [icon(picture), label],
      noting(() => {
        sheet.close();
        return act();
      }),
    );
  const tiles = [
    tile("cup", t("Scores"), () => openScores(visit)),
    tile("log", t("Log"), table.log.open),
    tile("eye", t("The table"), () => openTable(table)),
    isSeated && tile("undo", t("Take back a slip"), () => visit.ask("undo")),
    isSeated && deck.data.judges && tile("flag", t("For people to judge"), () => openJudged(table)),
    tile("share", t("Invite the others"), () =>
      openSheet(t("Invite the others"), invitation(visit)),
    ),
    isSeated && tile("phone", t("Play on another device"), () => openPersonalLink(visit)),
    isHost && tile("sliders", t("Change the rules"), () => openRuleChange(visit)),
    isHost && tile("people", t("This room"), () => openRoomSheet(visit)),
    isSeated && tile("leave", t("Leave"), leaving(visit)),
  ];
  const keys = h("details", "keys", h("summary", {}, t("Keys")), keyList(table));
  const sheet = openSheet(t("Menu"), h("div", "tiles", tiles), preferenceFields(), keys);
}

/** @param {Table} table */
async function openJudged(table) {
  /** @type {Offer[]} */
  const offers = await table.visit.ask("judged");
  if (offers.length) openOffers(table, t("For people to judge"), offers);
  else note(t("There is nothing to judge now."));
}

/** @param {Visit} visit */
async function openRoomSheet(visit) {
  /** @type {HostMenu} */
  const menu = await visit.ask("menu");
  const stop = noting(async () => {
    const question = t("End this match for everyone? Its scores are lost.");
    if (await confirmed(question, t("End the match"))) await visit.ask("again", { lobby: true });
  });
  const players = playerList(visit, () => menu.bots.map((bot) => bot.name));
  openSheet(t("This room"), players, roomOptions(visit), button(t("End the match"), stop));
}

/** What the room needs people for: consent to take back a move, and a game that cannot go on. */

/** @import {Visit} from "../room/visit.js" */

import { button, h, sync } from "../common/dom.js";
import { listed, t } from "../common/i18n.js";
import { note } from "../common/sheet.js";

// The state that shows a move taken back comes just after the end of the vote.
const SETTLING_MS = 600;

export class Notices {
  element = h("div", { class: "notices", "aria-live": "assertive" });
  /** The version at which this seat asked to take back its move. @type {number | null} */
  #askedAt = null;

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  show() {
    const { visit } = this;
    const { room, state } = visit;
    const { vote, trouble } = room;
    const askedAt = this.#askedAt;
    this.#askedAt = vote && vote.seat === state.seat ? state.version : null;
    if (askedAt !== null && !vote) {
      const tell = () => visit.state.version === askedAt && note(t("The move stands."));
      setTimeout(tell, SETTLING_MS);
    }
    sync(this.element, [vote, trouble].filter(Boolean), (notice) => {
      if (!vote || notice !== vote) return h("p", "trouble", trouble);
      const asks = t("{name} asks to take back a move.", { name: visit.name(vote.seat) });
      if (state.seat === null || !vote.waiting.includes(state.seat)) {
        const name = listed(vote.waiting.map((seat) => visit.name(seat)));
        return h("div", "vote", h("p", {}, asks, " ", t("Waiting for {name}…", { name })));
      }
      const yes = button(t("Allow"), visit.asking("consent", { agree: true }), "primary");
      const no = button(t("Refuse"), visit.asking("consent", { agree: false }));
      return h("div", "vote", h("p", {}, asks), no, yes);
    });
  }
}

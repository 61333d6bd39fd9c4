/** The table as a round ends. The server has dealt again by then, so this follows the last moves. */

/** @import {Deck} from "../common/cards.js" */
/** @import {Move, Play} from "../room/messages.js" */

/**
 * @param {Play} before
 * @param {Move[]} moves
 * @param {Play} after
 * @param {Deck} deck
 * @returns {Play}
 */
export function atRoundsEnd(before, moves, after, deck) {
  const look = structuredClone(before);
  for (const { from, to, cards } of moves) {
    const giver = holder(from);
    const taker = holder(to);
    if (giver !== null) {
      look.hand_sizes[giver] -= cards.length;
      const { faces, backs } = look.table.seats[giver];
      for (const card of cards) {
        if (card && faces.includes(card)) faces.splice(faces.indexOf(card), 1);
      }
      backs.splice(look.hand_sizes[giver]);
    }
    if (taker !== null) {
      look.hand_sizes[taker] += cards.length;
      if (taker === look.seat)
        look.table.seats[taker].faces.push(...cards.filter((c) => c !== null));
    }
    if (to === "discard") {
      look.top = cards.at(-1) ?? look.top;
      look.color = deck.faces.get(look.top ?? "")?.color ?? null;
    }
  }
  const { prompt, results } = after.table;
  const idle = { clocks: [], buttons: [], awaited: [], question: null, deadline: null, debt: null };
  return { ...look, scores: after.scores, table: { ...look.table, ...idle, prompt, results } };
}

/** @param {string} spot */
function holder(spot) {
  return spot.startsWith("hand:") ? Number(spot.slice("hand:".length)) : null;
}

/** @import {Choice, DeckData, Marked, Summary} from "../common/types.js" */

/**
 * What the socket tells a page. `party.py` and `states.py` make these.
 *
 * @typedef {{choice: Choice & {text: boolean}, deck: DeckData, summary: Summary}} Rules
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} person A person with a `bot` is away, and has lent it their seat.
 * @property {boolean} present
 * @property {boolean} ready
 *
 * @typedef {object} Room
 * @property {boolean} begun
 * @property {number | null} host
 * @property {Player[]} seats
 * @property {number} size The seats that there will be at the start.
 * @property {number} capacity
 * @property {number} onlookers
 * @property {number | null} rounds
 * @property {boolean} strict
 * @property {number} pace
 * @property {number} grace
 * @property {{seat: number, waiting: number[]} | null} vote
 * @property {string | null} trouble
 *
 * @typedef {object} Offer An action that the seat can take.
 * @property {string} action
 * @property {string} label
 * @property {string} word
 * @property {string} [about] For an action that people judge.
 * @property {"move" | "call" | "reaction" | "judged" | "answer"} kind
 * @property {boolean} urgent
 * @property {string | null} card
 * @property {number | null} hidden Which of the cards that its holder cannot see, from 1.
 * @property {number | null} seat
 * @property {string | null} color
 *
 * @typedef {{kind: "move", from: string, to: string, cards: (string | null)[]}} Move
 * @typedef {{kind: "say" | "announce" | "show", text: Marked}} Line
 * @typedef {Move | Line | {kind: "round"}} Happening A `round` is the end of one.
 * @typedef {{spot: string, label: string, cards: (string | null)[]}} Pile
 * @typedef {{faces: string[], backs: string[], facts?: Marked[], piles?: Pile[]}} Place
 * @typedef {{round: number, winner: number | null, points: number[], scores: number[]}} Round
 * @typedef {{verdict: string[], rounds: Round[]}} Results
 *
 * @typedef {object} Scene
 * @property {"over" | "round-over" | "question" | "opportunity" | "turn" | "waiting"} prompt
 * @property {number[]} awaited
 * @property {Marked | null} question
 * @property {Offer[]} buttons
 * @property {[number, number] | null} deadline The seconds that are left, and out of how many.
 * @property {{label: string, left: number, runs: boolean}[]} clocks
 * @property {number[]} order Every seat, clockwise.
 * @property {boolean} clockwise
 * @property {{seat: number, amount: number | null, text: string} | null} debt
 * @property {number | null} draw The size of the draw pile, if it is part of the game.
 * @property {string | null} back
 * @property {number[]} out
 * @property {Place[]} seats
 * @property {Happening[]} log What has happened since the state before.
 * @property {Marked[]} [facts]
 * @property {Pile[]} [piles]
 * @property {Results} [results]
 *
 * @typedef {object} State
 * @property {number} version
 * @property {number | null} seat
 * @property {string | null} top
 * @property {string | null} color
 * @property {number[]} hand_sizes
 * @property {number} round
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {boolean} over
 * @property {Scene} [table] Once the match has begun.
 *
 * @typedef {State & {table: Scene}} Play
 */

export {};

/**
 * What the server says about a text. `web/studio/work.py` makes these.
 *
 * @import {Choice, DeckData, Summary} from "../common/types.js"
 *
 * @typedef {[number, number, string]} Stretch Its start and end, with a sort or a new text.
 * @typedef {{text: string, edits: Stretch[]}} Fix
 * @typedef {object} Fault
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} hint
 * @property {number} line
 * @property {[number, number]} at
 * @property {Fix[]} fixes
 *
 * @typedef {object} Phrase
 * @property {string} name
 * @property {boolean} is_step
 * @property {"added" | "usual" | "other"} group
 * @property {string} about
 * @property {(string | {type: string})[]} pieces Its words and its blanks.
 * @typedef {{phrases: Phrase[], options: Record<string, string[]>}} Menus
 *
 * @typedef {object} Clause With neither a `phrase` nor a `place`, it has no menus.
 * @property {string} [text] Left out of one that is to be written anew.
 * @property {string} [phrase]
 * @property {string} [place]
 * @property {string[]} [words] What stands in each blank.
 *
 * @typedef {{role: string, step: string, words: string, group: string}} Moment
 * @typedef {"when" | "unless" | "do" | "effect"} Key
 * @typedef {Record<Key, Clause[]> & {menus: string, moment: Moment | null,
 *   numbers: Record<string, string>, fields: Record<string, string>}} Sentence
 *
 * @typedef {"rules" | "cards"} Section
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} about
 * @property {number} line
 * @property {string} text
 * @property {boolean} is_faulty
 * @property {Sentence | null} sentence Null if it is too rich for the menus.
 *
 * @typedef {object} Analysis
 * @property {string} text
 * @property {string} name
 * @property {Fault[]} faults
 * @property {Stretch[]} colors
 * @property {Choice} choice
 * @property {Summary | null} summary Null, like the next two, while the text has errors.
 * @property {DeckData | null} deck
 * @property {Record<string, string> | null} kinds The kind of each face.
 * @property {number} tests
 * @property {Entry[]} rules
 * @property {Entry[]} cards
 * @property {Moment[]} moments
 * @property {Record<string, Menus>} menus
 *
 * @typedef {{name: string, key: string, text: string | null, stamp: string}} DiskFile
 */

export {};

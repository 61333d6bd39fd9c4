/**
 * What the server says about rules. `describing.py` makes these.
 *
 * @typedef {{name: string, label: string, shape: string, paint: string, ink: string}} Color
 * @typedef {object} Face
 * @property {string} label Its whole name, in the reader's language.
 * @property {string} title
 * @property {string} icon
 * @property {string | null} color
 * @property {string | null} [second] Another colour that the card carries.
 * @property {string[]} palette The colours that a wild is painted in.
 * @property {boolean} wild
 * @property {string} mark What its name adds to its colour and kind.
 * @property {string} about
 * @property {boolean} die
 *
 * @typedef {object} DeckData
 * @property {Color[]} colors
 * @property {Record<string, Face>} cards
 * @property {string} [color_word] What the game calls a colour.
 * @property {boolean} shapes Whether the rules ask for shapes.
 * @property {string | null} draw The action that a tap on the draw pile stands for.
 * @property {string | null} call
 * @property {boolean} judges
 *
 * @typedef {(string | [string, string | null])[]} Marked Text, with a colour for some parts.
 *
 * @typedef {{name: string, title: string, about: string, slot?: string}} Offered
 * @typedef {{rulesets: Offered[], variants: Offered[]}} Menu
 *
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} type
 * @property {any} value
 * @property {string} about
 * @property {string} origin The ruleset or variant that declares it.
 * @property {[string, string][]} choices Each value with its label.
 *
 * @typedef {object} Summary
 * @property {string} title
 * @property {string} about
 * @property {number[]} sizes The numbers of players that the rules allow.
 * @property {string[]} own The titles of the rules and cards that the table wrote itself.
 * @property {Offered[]} variants Those in force.
 * @property {Setting[]} settings
 *
 * @typedef {{rules: string, use: string[], drop: string[], set: Record<string, any>}} Choice
 *
 * @typedef {{label: string, text: string, facts: string, items: string[], cards: string[]}} Entry
 * @typedef {{title: string, note: string, minor: boolean, entries: Entry[]}} Section
 * @typedef {{title: string, lead: string[], deck: DeckData, sections: Section[]}} Rulebook
 */

export {};

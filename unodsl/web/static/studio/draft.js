/** The text that is being written, and what the server makes of it. All else is drawn from these. */

/** @import {Analysis, DiskFile, Fault} from "./types.js" */

import { ownerKey, request } from "../common/api.js";
import { messageOf } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";

const TYPING_MS = 200;
const PAUSE_MS = 1200;
const RETRY_MS = 3000;
const MOST_UNDOS = 200;

export class Draft {
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Fault[]} Those of `analysis`, and after a pause those of tests and play too. */
  faults = [];
  isTested = false;
  /** Why there is no analysis of the present text, if the server has said or failed. */
  trouble = "";
  /** @type {string[]} */
  undos = [];
  /** @type {(() => void)[]} */
  #followers = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  #typedAt = 0;
  #isTesting = false;
  #changes = 0;
  #store;

  /**
   * A draft that differs from what was last saved outlives a reload, with the stamp of the file
   * that it began from.
   * @param {DiskFile | null} file
   * @param {string} fresh
   */
  constructor(file, fresh) {
    this.file = file;
    this.#store = `studio ${file?.key ?? ""}`;
    const start = { text: file?.text ?? fresh, saved: file?.text, stamp: file?.stamp ?? "" };
    const kept = recall(this.#store, start);
    const { text, saved, stamp } = kept.text === kept.saved ? start : kept;
    this.isFresh = kept === start && typeof file?.text !== "string";
    this.text = text;
    this.saved = saved;
    this.stamp = stamp;
  }

  get isCurrent() {
    return this.analysis?.text === this.text;
  }

  /** Whether a change that was asked for is not in the text yet. */
  get isChanging() {
    return this.#changes > 0;
  }

  /** @param {() => void} follower */
  follow(follower) {
    this.#followers.push(follower);
    follower();
  }

  /**
   * @param {string} question
   * @param {object} [body]
   */
  ask(question, body = {}) {
    const given = { body: { text: this.text, ...body }, bearer: ownerKey() };
    return request("POST", `studio/${question}`, given);
  }

  /**
   * @param {string} text
   * @param {boolean} [isTyped] A burst of typing is undone as one.
   */
  write(text, isTyped = false) {
    if (!isTyped || performance.now() - this.#typedAt > PAUSE_MS) this.#keepForUndo();
    this.#typedAt = isTyped ? performance.now() : 0;
    this.#set(text);
    this.#later(() => this.analyse(), isTyped ? TYPING_MS : 0);
  }

  undo() {
    this.#typedAt = 0;
    this.#set(this.undos.pop() ?? this.text);
    return this.analyse();
  }

  /**
   * @param {string} text As it now is on disk.
   * @param {string} stamp
   */
  noteSaved(text, stamp) {
    this.saved = text;
    this.stamp = stamp;
    this.#set(this.text);
  }

  /** Resolves once every change so far is in the text, and the text is analysed. */
  analyse() {
    return this.#inTurn(async () => {
      if (this.isCurrent) return;
      try {
        const text = this.text;
        const found = await this.ask("analysis");
        if (text === this.text) this.#take(found);
      } catch (error) {
        this.trouble = messageOf(error);
        this.#tell();
        if (!(/** @type {{status?: number}} */ (error).status)) {
          this.#later(() => this.analyse(), RETRY_MS);
        }
      }
    });
  }

  /**
   * Has the server change the text. Changes wait in line, and each is worded when its turn comes,
   * from what the one before came to. Throws a `Refusal`.
   * @param {(analysis: Analysis) => object} describe
   * @returns {Promise<Analysis>}
   */
  change(describe) {
    this.#changes += 1;
    this.#tell();
    const changing = this.#inTurn(async () => {
      for (;;) {
        const text = this.text;
        const before = this.isCurrent ? this.analysis : await this.ask("analysis");
        const found = await this.ask("change", { text, ...describe(before) });
        if (text !== this.text) continue;
        if (found.text !== text) this.#keepForUndo();
        this.#take(found);
        return found;
      }
    });
    return changing.finally(() => {
      this.#changes -= 1;
      this.#tell();
    });
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => null);
    return done;
  }

  /** @param {Analysis} analysis */
  #take(analysis) {
    this.analysis = analysis;
    this.faults = analysis.faults;
    this.trouble = "";
    this.#set(analysis.text);
    if (analysis.summary) this.#later(() => this.#test(), PAUSE_MS);
  }

  async #test() {
    if (this.#isTesting) return;
    this.#isTesting = true;
    const text = this.text;
    const found = await this.ask("check").catch(() => null);
    this.#isTesting = false;
    if (text !== this.text && this.isCurrent && this.analysis?.summary) this.#test();
    if (!found || text !== this.text) return;
    this.faults = found.faults;
    this.isTested = true;
    this.#tell();
  }

  /** @param {string} text */
  #set(text) {
    if (text !== this.text) this.isTested = false;
    this.text = text;
    remember(this.#store, { text, saved: this.saved, stamp: this.stamp });
    this.#tell();
  }

  #keepForUndo() {
    this.undos = [...this.undos.slice(-MOST_UNDOS), this.text];
  }

  /**
   * @param {() => unknown} work
   * @param {number} milliseconds
   */
  #later(work, milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, milliseconds);
  }

  #tell() {
    for (const follower of this.#followers) follower();
  }
}

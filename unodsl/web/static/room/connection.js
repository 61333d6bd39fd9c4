/** A room's socket. It connects again by itself, and then repeats what has had no answer. */

import { Refusal, ROOT } from "../common/api.js";
import { language, t } from "../common/i18n.js";

// The close codes after which connecting again would not help.
const FINAL = [4403, 4409];
const PING_MS = 5000;
const PATIENCE_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/**
 * @typedef {object} Listener
 * @property {(message: any, isFirst: boolean) => void} told `isFirst` holds up to a socket's first state.
 * @property {(reason: string) => void} lost
 * @property {(reason: string, isReplaced: boolean) => void} ended
 */

export class Connection {
  isOnline = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (value: any) => void, reject: (why: Error) => void}>} */
  #unanswered = new Map();
  #reason = "";
  #retries = 0;
  #retry = 0;
  #silence = 0;
  #stop = new AbortController();

  /**
   * @param {string} code
   * @param {string | null} token
   * @param {Listener} listener
   */
  constructor(code, token, listener) {
    this.address = new URL(`api/rooms/${code}/socket`, ROOT).href.replace(/^http/, "ws");
    this.token = token;
    this.listener = listener;
    const { signal } = this.#stop;
    // A phone that wakes has a socket that looks open and is dead.
    for (const type of ["visibilitychange", "online", "offline", "pageshow"]) {
      addEventListener(type, () => (this.#socket ? this.#probe() : this.#open()), { signal });
    }
    const pulse = setInterval(() => this.#probe(), PING_MS);
    signal.addEventListener("abort", () => clearInterval(pulse));
    this.#open();
  }

  /**
   * Gives the answer's value, or throws a `Refusal`. The server does each request only once.
   * @param {string} type
   * @param {Record<string, unknown>} [keys]
   * @returns {Promise<any>}
   */
  ask(type, keys = {}) {
    return new Promise((resolve, reject) => {
      if (!this.isOnline) throw new Refusal(t("You are offline, so that was not sent."));
      const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const text = JSON.stringify({ ...keys, type, id });
      this.#unanswered.set(id, { text, resolve, reject });
      this.#socket?.send(text);
    });
  }

  close() {
    this.#stop.abort();
    this.#drop();
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    this.#reason = "";
    this.#expect(2 * PATIENCE_MS);
    socket.onopen = () => {
      // A long match takes the server a while to read from its disk.
      this.#expect(6 * PATIENCE_MS);
      socket.send(JSON.stringify({ type: "hello", token: this.token, language: language() }));
    };
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code);
  }

  /** @param {any} message */
  #hear(message) {
    if (this.isOnline || message.type === "state") this.#expect(0);
    const request = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "refused") {
      if (request) request.reject(new Refusal(message.reason));
      else this.#reason = message.reason;
    } else if (request) {
      request.resolve(message.value);
    } else {
      const isFirst = !this.isOnline;
      if (isFirst && message.type === "state") {
        this.isOnline = true;
        this.#retries = 0;
        for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
      }
      this.listener.told(message, isFirst);
    }
  }

  #probe() {
    if (!this.isOnline || this.#silence) return;
    this.#socket?.send('{"type":"ping"}');
    // The server answers in order, so a ping waits behind rules that are being compiled.
    this.#expect(this.#unanswered.size ? 2 * PATIENCE_MS : PATIENCE_MS);
  }

  /** @param {number} ms How long a silence may last before the socket is given up; 0 for any. */
  #expect(ms) {
    clearTimeout(this.#silence);
    this.#silence = ms && setTimeout(() => this.#lose(0), ms);
  }

  /** @param {number} code */
  #lose(code) {
    this.#drop();
    if (FINAL.includes(code)) {
      this.close();
      this.listener.ended(this.#reason, code === FINAL[1]);
      return;
    }
    // At odd times, so that a restarted server is not met by every phone at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#retries++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
    this.listener.lost(this.#reason);
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#expect(0);
    this.isOnline = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}

/** Requests to the server. Addresses are relative to this file, so any path prefix works. */

import { language, speak, t, wantedLanguages } from "./i18n.js";
import { recall, remember } from "./storage.js";

export const ROOT = new URL("../..", import.meta.url);

/** Its message is for people. The status is 0 if the server was not reached. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/**
 * @typedef {object} Server
 * @property {boolean} public
 * @property {boolean} owner Whether this browser has the owner's key.
 * @property {boolean} studio Whether the owner's link leads to the studio.
 * @property {string | null} link The address that other devices can reach.
 * @property {string | null} room For the owner: the room whose link the server printed.
 */

/**
 * To be called first. It takes a key out of the address, and loads the reader's language.
 * @returns {Promise<Server>}
 */
export async function connect() {
  const key = takeFromAddress("key");
  if (key) remember("key", key);
  const path = `server?language=${encodeURIComponent(wantedLanguages())}`;
  const server = await request("GET", path, { bearer: ownerKey() });
  speak(server);
  return server;
}

/** @returns {string | null} */
export function ownerKey() {
  return recall("key", null);
}

/**
 * A secret in the address would end up in bookmarks and in links that get passed on.
 * @param {string} name
 */
export function takeFromAddress(name) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const value = parts.get(name);
  if (value !== null) {
    parts.delete(name);
    history.replaceState(null, "", `${parts}` ? `#${parts}` : location.pathname);
  }
  return value;
}

/**
 * Throws a `Refusal`.
 * @param {string} method
 * @param {string} path What follows `api/`.
 * @param {{body?: unknown, bearer?: string | null, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  return (await respond(method, path, options)).json();
}

/**
 * As `request`, for an answer that is not to be read as JSON.
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, bearer?: string | null, signal?: AbortSignal}} [options]
 */
export async function respond(method, path, { body, bearer, signal } = {}) {
  const unreached = t("The server cannot be reached.");
  const response = await fetch(new URL(`api/${path}`, ROOT), {
    method,
    signal,
    headers: {
      "Accept-Language": language(),
      ...(bearer && { Authorization: `Bearer ${encodeURIComponent(bearer)}` }),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch((error) => {
    throw signal?.aborted ? error : new Refusal(unreached);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? unreached, response.status);
}

/**
 * Makes a room as `POST /api/rooms` does, and gives the address of its page.
 * @param {Record<string, unknown>} body
 */
export async function openRoom(body) {
  const given = { body: { grow: true, ...body }, bearer: ownerKey() };
  return new URL(`#room=${(await request("POST", "rooms", given)).room}`, ROOT).href;
}

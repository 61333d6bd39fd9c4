/** The rules' clocks. The server keeps the time, and this counts down from what it last said. */

/** @import {Table} from "./table.js" */

import { classes, h, sync } from "../common/dom.js";
import { signal } from "./feedback.js";

const SHORT_SECONDS = 5;

export class Clocks {
  element = h("div", "clocks");
  /** @type {unknown} */
  #told = null;
  #toldAt = 0;
  #timer = 0;
  #wasShort = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  show() {
    const { clocks } = this.table.state.table;
    if (clocks !== this.#told) this.#toldAt = Date.now();
    this.#told = clocks;
    const passed = (Date.now() - this.#toldAt) / 1000;
    const times = clocks.map(({ label, left, runs }) => {
      const seconds = Math.ceil(Math.max(runs ? left - passed : left, 0));
      return { label, seconds, isShort: runs && seconds <= SHORT_SECONDS };
    });
    sync(this.element, times, ({ label, seconds, isShort }) => {
      const figures = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
      const attributes = { class: classes("clock", isShort && "short"), role: "timer" };
      return h("p", attributes, h("small", {}, label), " ", h("b", {}, figures));
    });
    const isShort = times.some((time) => time.isShort);
    if (isShort && !this.#wasShort && this.table.isDue) signal("quick");
    this.#wasShort = isShort;
    clearTimeout(this.#timer);
    if (clocks.some((clock) => clock.runs)) {
      this.#timer = setTimeout(() => this.element.isConnected && this.show(), 250);
    }
  }
}

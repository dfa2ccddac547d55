/** @import {Report} from "./types.js" */

// If an answer is lost, as when the connection drops, stop waiting for it after this long.
const PATIENCE_MS = 2000;

/** Sends one report at a time. While it waits, a drag's newer position replaces its older one. */
export class Reporter {
  /** @type {Report} */
  send = () => {};
  /** @type {Record<string, unknown>[]} */
  waiting = [];
  // Starts from the time, so that a remounted player never repeats a number.
  count = Date.now();
  timer = 0;

  /** @type {Report} */
  report = (event) => {
    if (this.waiting.at(-1)?.done === false) this.waiting.pop();
    this.waiting.push(event);
    if (!this.timer) this.next();
  };

  /** @param {number} count */
  answered(count) {
    if (count === this.count) this.next();
  }

  next() {
    this.close();
    const event = this.waiting.shift();
    if (!event) return;
    this.timer = window.setTimeout(() => this.next(), PATIENCE_MS);
    this.send({ ...event, count: ++this.count });
  }

  close() {
    clearTimeout(this.timer);
    this.timer = 0;
  }
}

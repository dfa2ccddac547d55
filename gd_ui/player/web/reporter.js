/** @import {Report} from "./types.js" */

// If an answer is lost, as when the connection drops, stop waiting for it after this long.
const PATIENCE_MS = 2000;
// Mid-drag, the server works on one position while the browser paints the one before.
const MOST_UNANSWERED = 2;
const SHORTEST_GAP_MS = 40;

/** Paces reports to the server. A drag's newer position replaces one that has not been sent. */
export class Reporter {
  /** @type {Report} */
  send = () => {};
  /** @type {Record<string, unknown>[]} */
  waiting = [];
  // Starts from the time, so that a remounted player never repeats a number.
  sent = Date.now();
  heard = this.sent;
  sentAt = 0;
  lastWasFinal = false;
  timer = 0;

  /** @type {Report} */
  report = (event) => {
    if (this.waiting.at(-1)?.done === false) this.waiting.pop();
    this.waiting.push(event);
    this.pump();
  };

  /** @param {number} count */
  answered(count) {
    this.heard = Math.max(this.heard, count);
    this.pump();
  }

  pump() {
    this.close();
    if (!this.waiting.length) return;
    // Streamlit drops a report that a newer one overtakes, which only a drag can afford.
    const full = this.sent - this.heard >= (this.lastWasFinal ? 1 : MOST_UNANSWERED);
    const wait = this.sentAt + (full ? PATIENCE_MS : SHORTEST_GAP_MS) - performance.now();
    if (wait > 0) {
      this.timer = window.setTimeout(() => this.pump(), wait);
      return;
    }
    const event = this.waiting.shift();
    this.lastWasFinal = event?.done !== false;
    this.sentAt = performance.now();
    this.send({ ...event, count: ++this.sent });
    this.pump();
  }

  close() {
    clearTimeout(this.timer);
  }
}

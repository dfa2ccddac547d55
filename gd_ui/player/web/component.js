/** @import {Report} from "./types.js" */
import { decode } from "./decode.js";
import { Player } from "./player.js";

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();

/**
 * Streamlit calls this again on every change of data or theme, and the clean-up only once.
 * @param {HTMLElement} host
 * @param {Uint8Array} bytes
 * @param {Report} send
 */
export function render(host, bytes, send) {
  const player = players.get(host) ?? new Player(host);
  players.set(host, player);
  player.reporter.send = send;
  player.show(decode(bytes));
}

/** @param {HTMLElement} host */
export function close(host) {
  players.get(host)?.close();
  players.delete(host);
}

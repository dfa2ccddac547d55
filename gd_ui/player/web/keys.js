/** @import {Player} from "./player.js" */
import { button, element } from "./dom.js";

const HELP = [
  ["Space", "Play or pause"],
  ["→ or PageDown", "Step forward"],
  ["← or PageUp", "Step back"],
  ["Home, End", "First step, last step"],
  ["1 to 9", "Enlarge that view, or go back"],
  ["PageDown, PageUp", "On the tour: next scene, previous scene"],
  ["Escape", "Leave projector mode"],
  ["?", "This list"],
];
const USES_KEYS =
  "input, textarea, select, [contenteditable], dialog[open], [role=slider], [role=dialog], [role=listbox], [role=radiogroup], [role=tablist], [role=grid], [role=menu]";

export function keyList() {
  const rows = HELP.map(([keys, action]) =>
    element("tr", {}, element("th", {}, keys), element("td", {}, action)),
  );
  const dialog = element("dialog", { "aria-label": "Keys" }, element("table", {}, ...rows));
  dialog.onclose = () => dialog.closest("section")?.focus({ preventScroll: true });
  dialog.append(button("Close", null, () => dialog.close()));
  return dialog;
}

/** @param {Player} player @param {KeyboardEvent} event */
export function handleKey(player, event) {
  const { clock, root, scene } = player;
  const { key, target } = event;
  if (!scene || !(target instanceof Element) || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest(USES_KEYS) && target !== player.transport.scrubber) return;
  if (key === " " && target.closest("button, summary, a")?.checkVisibility()) return;
  // While the lesson below is being read, the keys go on scrolling the page.
  const { top, bottom } = root.getBoundingClientRect();
  if (bottom < innerHeight / 2 || top > innerHeight / 2) return;

  /** @param {number} by */
  const step = (by) => () => clock.seek(clock.frame + by);
  /** @param {number} by */
  const turnPage = (by) => (scene.mode.tour ? () => player.report({ type: "tour", by }) : step(by));
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => clock.toggle(),
    ArrowRight: step(1),
    ArrowLeft: step(-1),
    "?": () => player.keys.showModal(),
  };
  if (scene.mode.present || root.contains(target)) {
    Object.assign(actions, {
      PageDown: turnPage(1),
      PageUp: turnPage(-1),
      Home: step(-Infinity),
      End: step(Infinity),
    });
  }
  if (scene.mode.present) actions.Escape = () => player.report({ type: "present", on: false });
  const action = /^[1-9]$/.test(key) ? () => player.enlarge(Number(key) - 1) : actions[key];
  if (!action) return;
  event.preventDefault();
  action();
}

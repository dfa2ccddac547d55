/** @import {Clock} from "./clock.js" */
/** @import {Report, Scene} from "./types.js" */
import { button, dress, element } from "./dom.js";
import { glide, indexAtOrBelow, valueAt } from "./series.js";
import { bindText } from "./text.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** The playback controls and the readout. */
export class Transport {
  scrubber = element("input", { type: "range", min: "0", step: "any", "aria-label": "Timeline" });
  notches = element("div", { class: "gd-notches" });
  readout = element("dl", { class: "gd-readout" });
  actions = element("div", { class: "gd-actions" });
  /** @type {((frame: number) => void)[]} */
  setters = [];
  /** @type {ArrayLike<number>} */
  steps = [0];
  modeKey = "";

  /** @param {Clock} clock @param {Report} report @param {() => void} showKeys */
  constructor(clock, report, showKeys) {
    this.clock = clock;
    this.report = report;
    this.showKeys = showKeys;
    this.play = button("Play", "play", () => clock.toggle());
    this.play.classList.add("gd-play");
    const speed = element(
      "select",
      { "aria-label": "Speed", title: "Speed" },
      ...SPEEDS.map((times) => new Option(`${times}×`, `${times}`, times === 1, times === 1)),
    );
    speed.onchange = () => (clock.speed = Number(speed.value));
    // The scrubber runs in playback time, which gives the early steps room.
    this.scrubber.oninput = () =>
      clock.seek(indexAtOrBelow(clock.seconds, this.scrubber.valueAsNumber * (1 + 1e-6)));
    const controls = element(
      "div",
      { class: "gd-controls" },
      button("Restart", "restart", () => clock.play(0)),
      button("Step back", "back", () => clock.seek(clock.frame - 1)),
      this.play,
      button("Step forward", "forward", () => clock.seek(clock.frame + 1)),
      element("div", { class: "gd-scrubber" }, this.notches, this.scrubber),
      speed,
      this.actions,
    );
    this.root = element("div", { class: "gd-transport" }, controls, this.readout);
  }

  /** @param {Scene} scene */
  update({ seconds, steps, readout, notches, mode }) {
    const duration = seconds[seconds.length - 1];
    this.steps = steps;
    this.scrubber.max = `${duration}`;
    this.notches.replaceChildren(
      ...notches.map((frame) => element("i", { style: `left: ${(100 * seconds[frame]) / duration}%` })),
    );
    this.readout.replaceChildren();
    this.setters = readout.map(([name, text]) => {
      const value = element("dd");
      this.readout.append(element("div", {}, element("dt", {}, name), value));
      return bindText(value, text);
    });
    if (JSON.stringify(mode) === this.modeKey) return;
    this.modeKey = JSON.stringify(mode);
    const keys = button("?", null, this.showKeys);
    keys.ariaLabel = keys.title = "Keys";
    this.actions.replaceChildren(...(mode.live ? this.serverButtons(mode) : []), keys);
  }

  /** @param {Scene["mode"]} mode */
  serverButtons({ present, tour }) {
    const { report, clock } = this;
    const tourButtons = tour
      ? [
          button("Previous scene", "left", () => report({ type: "tour", by: -1 })),
          button("Next scene", "right", () => report({ type: "tour", by: 1 })),
        ]
      : [button("Tour", null, () => report({ type: "tour", by: 0 }))];
    return [
      ...tourButtons,
      button("Share", null, () => {
        clock.seek(clock.frame);
        report({ type: "share", step: valueAt(this.steps, clock.frame) });
      }),
      button(present ? "Exit" : "Present", null, () => report({ type: "present", on: !present })),
    ];
  }

  paint() {
    const { playing, frame, position, seconds } = this.clock;
    dress(this.play, playing ? "Pause" : "Play", playing ? "pause" : "play");
    this.scrubber.valueAsNumber = glide(seconds, position);
    this.scrubber.ariaValueText = `step ${valueAt(this.steps, frame)}`;
    for (const set of this.setters) set(frame);
  }
}

/** @import {PlotSpec, Scene, SheetSpec} from "./types.js" */
import { Clock } from "./clock.js";
import { element } from "./dom.js";
import { handleKey, keyList } from "./keys.js";
import { PlotPanel } from "./plot_panel.js";
import { Reporter } from "./reporter.js";
import { indexAtOrBelow, valueAt } from "./series.js";
import { SheetPanel } from "./sheet_panel.js";
import { Theme } from "./theme.js";
import { Transport } from "./transport.js";

/** Plays any list of panels on one timeline. It knows nothing about what they show. */
export class Player {
  /** @type {Map<string, PlotPanel | SheetPanel>} */
  panels = new Map();
  /** @type {Scene | null} */
  scene = null;
  closed = new AbortController();
  reporter = new Reporter();
  report = this.reporter.report;
  clock = new Clock(() => this.paint());
  keys = keyList();
  transport = new Transport(this.clock, this.report, () => this.keys.showModal());
  grid = element("div", { class: "gd-grid" });
  root = element(
    "section",
    { class: "gd-player", "data-testid": "player", "aria-label": "Player", tabindex: "-1" },
    this.transport.root, // first for the keyboard, though it is drawn below
    this.grid,
    this.keys,
  );

  /** @param {HTMLElement} host */
  constructor(host) {
    host.append(this.root);
    const options = { signal: this.closed.signal };
    document.addEventListener("keydown", (event) => handleKey(this, event), options);
    // On a projector the type size follows the window.
    window.addEventListener("resize", () => this.scene && this.show(this.scene), options);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.reporter.answered(scene.answered);
    const { clock, scene: before } = this;
    const wasMidway = !clock.playing && clock.frame < clock.last;
    const step = before ? valueAt(before.steps, clock.frame) : 0;
    this.scene = scene;
    clock.seconds = scene.seconds;
    clock.position = Math.min(clock.position, clock.last);
    this.arrange(scene);
    this.transport.update(scene);

    const isNew = before?.subject !== scene.subject || before.replays !== scene.replays;
    if (before && before.replays !== scene.replays) this.root.scrollIntoView({ block: "nearest" });
    const rest = scene.rest === "start" ? 0 : clock.last;
    if (isNew && scene.open_at !== null) clock.seek(indexAtOrBelow(scene.steps, scene.open_at));
    else if (isNew && scene.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      clock.play(0);
    else if (isNew) clock.seek(rest);
    else if (before.hooksKey === scene.hooksKey) this.paint();
    else clock.seek(wasMidway && scene.rest === "hold" ? indexAtOrBelow(scene.steps, step) : rest);
  }

  /** @param {Scene} scene */
  arrange(scene) {
    this.root.classList.toggle("gd-present", scene.mode.present);
    const theme = new Theme(this.root);
    const keyOf = (/** @type {PlotSpec | SheetSpec} */ spec) =>
      spec.kind === "sheet" ? spec.name : `${spec.name} ${spec.kind} ${!spec.lens} ${!spec.drag}`;
    const wanted = scene.panels.map(keyOf);
    for (const [key, panel] of this.panels) {
      if (wanted.includes(key)) continue;
      panel.close();
      this.panels.delete(key);
    }
    this.grid.style.setProperty("--areas", scene.layout.map((row) => `"${row}"`).join(" "));
    scene.panels.forEach((spec, index) => {
      const panel =
        this.panels.get(wanted[index]) ??
        (spec.kind === "sheet" ? new SheetPanel() : new PlotPanel(spec, theme, this.report));
      this.panels.set(wanted[index], panel);
      if (this.grid.children[index] !== panel.root)
        this.grid.insertBefore(panel.root, this.grid.children[index] ?? null);
      if (panel instanceof SheetPanel && spec.kind === "sheet") panel.update(spec, scene);
      if (panel instanceof PlotPanel && spec.kind !== "sheet") panel.update(spec, scene, theme);
    });
  }

  /** Enlarge one view, or go back if it already is. @param {number} index */
  enlarge(index) {
    for (const panel of this.panels.values()) {
      panel.setEnlarged(
        panel.root === this.grid.children[index] && !panel.root.classList.contains("gd-enlarged"),
      );
    }
  }

  paint() {
    const { position, frame } = this.clock;
    for (const panel of this.panels.values()) panel.paint(position);
    this.transport.paint();
    for (const [name, series] of Object.entries(this.scene?.hooks ?? {})) {
      this.root.dataset[name] = `${valueAt(series, frame)}`;
    }
  }

  close() {
    this.closed.abort();
    this.clock.stop();
    this.reporter.close();
    for (const panel of this.panels.values()) panel.close();
    this.root.remove();
  }
}

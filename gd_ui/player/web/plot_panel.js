/** @import {Theme} from "./theme.js" */
/** @import {PlotSpec, Report, Scene} from "./types.js" */
import { element } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Overlay } from "./overlay.js";
import { Panel } from "./panel.js";
import { afterEachRender, cameraOf, purge, viewOf } from "./plotly_internals.js";
import { sketch } from "./sketch.js";
import { configFor } from "./toolbar.js";

const NO_WEBGL =
  "The 3D view needs WebGL, which this browser has turned off or lacks. The other views show the same run.";
// A Plotly redraw takes several frames, and a 3D one many, so they give way to a drag.
const REDRAW_DURING_DRAG_MS = 400;
const RETRY_MS = 20;

function hasWebGL() {
  const context = element("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** A Plotly figure, redrawn only when it changes, under an overlay that is redrawn every frame. */
export class PlotPanel extends Panel {
  /** @type {any} */
  plot = element("div", { class: "gd-plot" });
  overlay = new Overlay();
  closed = new AbortController();
  size = [0, 0];
  position = 0;
  drawnKey = "";
  drawnAt = 0;
  subject = "";
  timer = 0;
  /** What the user has set by hand: axis ranges and the mouse tool. @type {Record<string, any>} */
  chosen = {};
  keepCamera = true;
  /** @type {Promise<unknown>} */
  drawing = Promise.resolve();

  /** @param {PlotSpec} spec @param {Theme} theme @param {Report} report */
  constructor(spec, theme, report) {
    super();
    this.spec = spec;
    // The figure and the lens belong together, so the lens changes only when the figure is drawn.
    this.lens = spec.lens;
    this.theme = theme;
    this.report = report;
    this.root.classList.add(`gd-${spec.kind}`);
    this.body.append(this.plot, this.overlay.canvas);
    this.gestures = new Gestures(this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      this.refresh();
    });
    this.observer.observe(this.body);
  }

  /** @param {PlotSpec} spec @param {Scene} scene @param {Theme} theme */
  update(spec, scene, theme) {
    if (scene.subject !== this.subject && this.drawnKey) this.forgetView();
    Object.assign(this, { spec, theme, subject: scene.subject });
    this.describe(spec);
    this.hint.textContent = this.activeDrag()?.hint ?? "";
    this.overlay.invalidate();
    this.catchUp();
  }

  activeDrag() {
    return this.chosen.dragmode ? null : this.spec.drag;
  }

  forgetView() {
    Object.assign(this, { chosen: {}, keepCamera: false, drawnKey: "stale" });
  }

  resetView() {
    this.forgetView();
    this.refresh();
  }

  refresh() {
    if (this.catchUp() || !this.drawnKey) this.paint(this.position);
  }

  /** Redraw the figure, now or soon, if it is out of date. Returns whether it was up to date. */
  catchUp(waited = false) {
    clearTimeout(this.timer);
    const key = `${this.spec.figureKey} ${this.theme.key} ${this.size}`;
    const current = key === this.drawnKey;
    this.root.ariaBusy = `${!current}`;
    if (current) this.lens = this.spec.lens;
    // Redrawing under a pointer would move the plot, or cancel its rotation.
    if (current || this.gestures.pressed || Math.min(...this.size) < 40) return current;
    const dragging = this.root.parentElement?.querySelector(".gd-cursor:not([hidden])");
    const ready =
      "Plotly" in window &&
      (this.spec.kind === "2d"
        ? !dragging || performance.now() - this.drawnAt > REDRAW_DURING_DRAG_MS
        : waited && !dragging);
    if (ready) this.draw(key);
    else {
      // The wait starts at the next frame, so that the 2D views get on screen first.
      const later = () =>
        requestAnimationFrame(() => setTimeout(() => this.closed.signal.aborted || this.catchUp(true)));
      this.timer = window.setTimeout(later, RETRY_MS);
    }
    return false;
  }

  /** @param {string} key */
  async draw(key) {
    const { plot, spec, theme, chosen } = this;
    const first = !this.drawnKey;
    if (first && spec.kind === "3d" && !hasWebGL()) {
      this.root.ariaBusy = "false";
      return this.body.replaceChildren(element("p", { class: "gd-notice" }, NO_WEBGL));
    }
    this.drawnKey = key;
    this.drawnAt = performance.now();
    const { data, layout } = theme.paint(spec.figure);
    Object.assign(layout, { template: theme.template(), width: this.size[0], height: this.size[1] });
    for (const trace of data) {
      if (trace.marker?.size) trace.marker.size *= theme.em / 14;
      if (trace.line?.width) trace.line.width *= theme.em / 14;
    }
    if (spec.kind === "3d") {
      // A narrow panel needs the camera farther back.
      const { eye } = layout.scene.camera;
      for (const axis in eye) eye[axis] *= Math.max(1, (1.5 * this.size[1]) / this.size[0]) ** 0.7;
      layout.scene.camera = (this.keepCamera && cameraOf(plot)) || layout.scene.camera;
      layout.scene.dragmode = "turntable";
    } else {
      const pointerIsBusy = spec.drag || spec.lens || matchMedia("(pointer: coarse)").matches;
      layout.dragmode = chosen.dragmode ?? (pointerIsBusy ? false : "zoom");
      for (const axis of ["xaxis", "yaxis"]) {
        if (chosen[axis]?.type === (layout[axis].type ?? "linear"))
          layout[axis].range = [...chosen[axis].range];
      }
      if (spec.lens) layout.margin = { l: 5.8 * theme.em };
    }
    this.keepCamera = true;
    this.lens = spec.lens;
    // Settings are given once, since new ones would make Plotly rebuild the figure.
    this.drawing = Plotly.react(plot, data, layout, first ? configFor(this) : undefined);
    await this.drawing;
    if (this.closed.signal.aborted) return;
    if (first) {
      plot.on("plotly_relayout", (/** @type {object} */ changes) => this.remember(changes));
      plot.on("plotly_relayouting", () => this.paint(this.position));
    }
    afterEachRender(plot, () => this.paint(this.position));
    this.refresh();
  }

  /** @param {Record<string, any>} changes */
  remember(changes) {
    for (const axis of ["xaxis", "yaxis"]) {
      if (!Object.keys(changes).some((name) => name.startsWith(`${axis}.range`))) continue;
      const { range, type = "linear" } = this.plot.layout[axis];
      this.chosen[axis] = { range: [...range], type };
    }
    if ("dragmode" in changes) this.chosen.dragmode = changes.dragmode;
    this.hint.textContent = this.activeDrag()?.hint ?? "";
    this.paint(this.position);
  }

  /** @param {number} position */
  paint(position) {
    this.position = position;
    this.setTitle(Math.floor(position));
    if (Math.min(...this.size) < 40) return;
    const { spec, view } =
      this.drawnKey || this.spec.kind === "3d"
        ? { spec: { ...this.spec, lens: this.lens }, view: viewOf(this.plot) }
        : sketch(this.spec, this.theme, this.size);
    if (!view) return;
    this.overlay.paint(spec, view, this.theme, this.size, position);
    this.root.classList.add("gd-painted");
  }

  close() {
    this.closed.abort();
    this.observer.disconnect();
    clearTimeout(this.timer);
    this.drawing.finally(() => purge(this.plot));
    super.close();
  }
}

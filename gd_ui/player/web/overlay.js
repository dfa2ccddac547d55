/** @import {View} from "./plotly_internals.js" */
/** @import {Theme} from "./theme.js" */
/** @import {PlotSpec} from "./types.js" */
import { element } from "./dom.js";
import { extendTrail, moving, reserveRoute, still } from "./marks.js";
import { Pen } from "./pen.js";
import { formatNumber } from "./text.js";

/**
 * The marks over one figure. What has stopped moving collects on a hidden canvas, so a frame costs
 * the same at step 10,000 as at step 1.
 */
export class Overlay {
  canvas = element("canvas", { class: "gd-overlay", "aria-hidden": "true" });
  settled = element("canvas");
  settledKey = "";
  settledFrame = 0;
  /** @type {Pen | null} */
  pen = null;

  invalidate() {
    this.settledKey = "";
  }

  /** @param {PlotSpec} spec @param {View} view @param {Theme} theme @param {number[]} size @param {number} position */
  paint(spec, view, theme, size, position) {
    const frame = Math.floor(position);
    const pen = new Pen(blank(this.canvas, size), view, theme, spec.lens, position);
    const key = `${view.key} ${pen.scale} ${size} ${spec.sketched}`;
    const afresh = key !== this.settledKey || frame < this.settledFrame;
    const context = afresh ? blank(this.settled, size) : contextOf(this.settled);
    const settledPen = new Pen(context, view, theme, spec.lens, position);
    if (afresh) {
      [this.settledKey, this.settledFrame] = [key, 0];
      paintStill(settledPen, spec);
    }
    for (const mark of spec.marks) {
      if (mark.kind === "trail" && frame > this.settledFrame)
        extendTrail(settledPen, mark, this.settledFrame, frame);
    }
    this.settledFrame = frame;
    pen.context.drawImage(this.settled, 0, 0, size[0], size[1]);
    for (const mark of spec.marks) moving[mark.kind]?.(pen, mark, position);
    this.pen = pen;
  }
}

/** @param {Pen} pen @param {PlotSpec} spec */
function paintStill(pen, spec) {
  if ((spec.lens || spec.sketched) && spec.kind === "2d") paintTicks(pen);
  const labelled = spec.marks.some((mark) => mark.kind === "label");
  for (const mark of spec.marks) {
    if (mark.kind === "trail" && labelled && !spec.lens) reserveRoute(pen, mark);
    if (mark.kind !== "point" || !mark.label || mark.at[0].length > 1) continue;
    // Keep contour labels clear of the start, the minimum and their names.
    const [x, y] = pen.view.pixel(pen.unitAt(mark.at, 0));
    const { em } = pen.theme;
    pen.taken.push([x, y, em, 0.6 * em], [x + 2.4 * em, y - 0.8 * em, 2.2 * em, 0.6 * em]);
  }
  for (const mark of spec.marks) still[mark.kind]?.(pen, mark);
}

/** Plotly cannot move its ticks 60 times a second, so a view that pulls back gets them here. @param {Pen} pen */
function paintTicks(pen) {
  const { box } = pen.view;
  const { em } = pen.theme;
  for (const axis of [0, 1]) {
    if (pen.view.logs[axis]) continue;
    const [low, high] = pen.span(axis);
    const rough = (high - low) / Math.min(5, (axis ? box.height * 3 : box.width) / (7 * em));
    const decade = 10 ** Math.floor(Math.log10(rough));
    const gap = decade * ([1, 2, 5].find((times) => times * decade >= rough) ?? 10);
    const digits = Math.min(15, 1 + Math.max(0, Math.ceil(Math.log10(Math.max(-low, high) / gap))));
    for (let count = 0, index = Math.ceil(low / gap); index * gap <= high && count < 9; index++, count++) {
      const share = (index * gap - low) / (high - low);
      const ends = [0, 1].map((end) => pen.view.pixel(axis ? [end, share] : [share, end]));
      pen.stroke([ends], "grid", 1);
      const text = formatNumber(index * gap, digits)
        .replace(/(\.\d*?)0+(?=×|$)/, "$1")
        .replace(/\.(?=×|$)/, "");
      const half = pen.context.measureText(text).width / 2;
      const [x, y] = ends[0];
      if (axis) pen.write(text, [x - half - 0.3 * em, Math.max(y, em / 2)], "muted");
      else if (x + half < box.x + box.width + em) pen.write(text, [x, y + 0.8 * em], "muted");
    }
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  // This hint keeps drawing on the processor, which is much faster where the GPU is emulated.
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** @param {HTMLCanvasElement} canvas @param {number[]} size */
function blank(canvas, size) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size[0] + 1, size[1] + 1);
  return context;
}

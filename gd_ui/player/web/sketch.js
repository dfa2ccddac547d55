/**
 * A 2D figure as the overlay's own marks. It stands in while plotly.js, which takes longer than all
 * the rest of the page, is loading.
 *
 * @import {Theme} from "./theme.js"
 * @import {Mark, PlotSpec} from "./types.js"
 */
import { view2d } from "./plotly_internals.js";

/** @param {PlotSpec} spec @param {Theme} theme @param {number[]} size */
export function sketch(spec, theme, [width, height]) {
  const { l, r, t, b } = theme.template().layout.margin;
  const { data, layout } = spec.figure;
  const traces = data
    .filter(({ type }) => type === "scatter")
    .map(({ x, y, line, marker }) =>
      line
        ? { kind: "polyline", at: [x, y], color: line.color, size: line.width }
        : { kind: "scatter", at: [x, y], color: marker.color, size: marker.size / 2 },
    );
  return {
    spec: { ...spec, marks: /** @type {Mark[]} */ ([...traces, ...spec.marks]), sketched: true },
    view: view2d({
      xaxis: { ...layout.xaxis, _offset: l, _length: width - l - r },
      yaxis: { ...layout.yaxis, _offset: t, _length: height - t - b },
    }),
  };
}

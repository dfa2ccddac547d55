/**
 * Everything that reaches past Plotly's public interface is in this file. The browser tests check
 * it against Plotly's own markers, and requirements.txt holds plotly to one minor version.
 *
 * @typedef {object} View How a figure maps values to the screen right now.
 * @property {(plotted: number[]) => number[]} unit To a box that runs from 0 to 1 on each axis.
 * @property {(unit: number[]) => number[]} pixel
 * @property {number[][]} ranges
 * @property {boolean[]} logs
 * @property {{x: number, y: number, width: number, height: number}} box In pixels.
 * @property {string} key Changes when the mapping does.
 */

/** @param {any} div */
const sceneOf = (div) => div._fullLayout?.scene?._scene;

/** @param {any} div @returns {View | null} */
export function viewOf(div) {
  const layout = div._fullLayout;
  if (layout?.scene) return sceneOf(div)?.glplot ? view3d(layout) : null;
  return layout?.xaxis?._length > 0 && layout.yaxis._length > 0 ? view2d(layout) : null;
}

/** @param {any[]} axes */
function unitBox(axes) {
  const ranges = axes.map((axis) => [...axis.range]);
  const logs = axes.map((axis) => axis.type === "log");
  /** @param {number[]} plotted */
  const unit = (plotted) =>
    plotted.map((value, index) => {
      const [low, high] = ranges[index];
      // Zero has no place on a log axis, so it rests on the edge.
      const place = logs[index] ? (value > 0 ? Math.log10(value) : low) : value;
      return (place - low) / (high - low);
    });
  return { ranges, logs, unit };
}

/** @param {any} layout @returns {View} */
export function view2d({ xaxis, yaxis }) {
  const box = { x: xaxis._offset, y: yaxis._offset, width: xaxis._length, height: yaxis._length };
  const { ranges, logs, unit } = unitBox([xaxis, yaxis]);
  return {
    unit,
    pixel: ([x, y]) => [box.x + x * box.width, box.y + (1 - y) * box.height],
    ranges,
    logs,
    box,
    key: `${ranges} ${Object.values(box)}`,
  };
}

/** @param {any} layout @returns {View} */
function view3d(layout) {
  const { _scene: scene, xaxis, yaxis, zaxis } = layout.scene;
  const { model, view, projection } = scene.glplot.cameraParams;
  const toScreen = [projection, view, model].reduce(
    (product, matrix) => product.multiply(new DOMMatrix([...matrix])),
    new DOMMatrix(),
  );
  const m = toScreen.toFloat64Array();
  const box = { x: layout._size.l, y: layout._size.t, width: layout._size.w, height: layout._size.h };
  const { ranges, logs, unit } = unitBox([xaxis, yaxis, zaxis]);
  /** @param {number[]} point */
  const pixel = (point) => {
    const [x, y, z] = ranges.map(([low, high], i) => (low + point[i] * (high - low)) * scene.dataScale[i]);
    const [across, up, depth] = [0, 1, 3].map(
      (row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row],
    );
    return [box.x + (box.width * (1 + across / depth)) / 2, box.y + (box.height * (1 - up / depth)) / 2];
  };
  return { unit, pixel, ranges, logs, box, key: `${m} ${Object.values(box)}` };
}

/** The camera as the user has left it. @param {any} div */
export function cameraOf(div) {
  return sceneOf(div)?.glplot ? sceneOf(div).getCamera() : undefined;
}

/** Call back each time the 3D scene draws, so that the overlay turns with it. @param {any} div @param {() => void} callback */
export function afterEachRender(div, callback) {
  const scene = sceneOf(div);
  if (!scene?.glplot) return;
  scene.glplot.onrender = () => {
    scene.render();
    queueMicrotask(callback); // once Plotly has finished with the frame
  };
}

/** Purging leaves the WebGL context to the garbage collector, and a page gets only a few. @param {any} div */
export function purge(div) {
  if (!div._fullLayout) return;
  const context = sceneOf(div)?.glplot?.gl;
  Plotly.purge(div);
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}

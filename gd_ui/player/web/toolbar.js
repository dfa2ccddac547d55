/** @import {PlotPanel} from "./plot_panel.js" */
import { element, ICONS } from "./dom.js";
import { cameraOf } from "./plotly_internals.js";

/** @param {string} title @param {keyof typeof ICONS | object} icon @param {() => unknown} click */
function tool(title, icon, click) {
  return {
    name: title,
    title,
    icon: typeof icon === "string" ? { width: 24, height: 24, path: ICONS[icon] } : icon,
    click,
  };
}

/** Plotly's settings for one panel, with the buttons that it offers. @param {PlotPanel} panel */
export function configFor(panel) {
  const { kind, lens, drag } = panel.spec;
  const save = tool("Download plot as a PNG", Plotly.Icons.camera, () => savePicture(panel));
  const reset = tool("Reset the view", Plotly.Icons.home, () => panel.resetView());
  const turns = [
    tool("Turn left", "left", () => turn(panel, -0.3)),
    tool("Turn right", "right", () => turn(panel, 0.3)),
  ];
  const point = tool("Point and drag", "pin", () => Plotly.relayout(panel.plot, { dragmode: false }));
  const zooms = lens ? [] : [...(drag ? [point] : []), "zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", reset];
  return {
    modeBarButtons: [[save, ...(kind === "3d" ? [...turns, "tableRotation", "zoom3d", reset] : zooms)]],
    displaylogo: false,
    showSendToCloud: false, // on by default, and it would upload the user's data
    scrollZoom: false,
    doubleClick: false,
    showTips: false,
    plotGlPixelRatio: Math.min(2, devicePixelRatio),
  };
}

/** @param {PlotPanel} panel @param {number} angle */
function turn({ plot }, angle) {
  const camera = cameraOf(plot);
  const { x, y } = new DOMMatrix().rotate((angle * 180) / Math.PI).transformPoint(camera.eye);
  return Plotly.relayout(plot, { "scene.camera": { ...camera, eye: { ...camera.eye, x, y } } });
}

/** Plotly's picture with the overlay on top, so that the file shows what the screen does. @param {PlotPanel} panel */
async function savePicture({ plot, overlay, size, spec }) {
  const picture = new Image();
  picture.src = await Plotly.toImage(plot, { format: "png", width: size[0], height: size[1], scale: 2 });
  await picture.decode();
  const canvas = element("canvas", { width: `${picture.width}`, height: `${picture.height}` });
  for (const layer of [picture, overlay.canvas]) {
    canvas.getContext("2d")?.drawImage(layer, 0, 0, canvas.width, canvas.height);
  }
  element("a", { href: canvas.toDataURL("image/png"), download: `${spec.name}.png` }).click();
}

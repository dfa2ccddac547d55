/**
 * What Python sends. `scene.py` and `marks.py` are the other side of these types.
 *
 * @typedef {ArrayLike<number>} Series One value a frame. The last value holds once it runs out.
 * @typedef {{values: Series, digits?: number, choices?: string[], color?: string}} Field
 * @typedef {(string | Field)[]} LiveText
 *
 * @typedef {object} Mark
 * @property {string} kind
 * @property {Series[]} at One series for each axis.
 * @property {string} color
 * @property {string} [shape]
 * @property {string} [label]
 * @property {LiveText} [hover]
 * @property {boolean} [faint]
 * @property {boolean} [preview]
 * @property {boolean} [arrowheads]
 * @property {number} [size]
 * @property {Series} [hidden]
 * @property {Series} slope
 * @property {Series[]} direction
 * @property {Series[]} points
 * @property {Series[][]} rows By axis, then by frame.
 * @property {Series[]} members By frame, eight points to a byte.
 * @property {Series} sizes
 * @property {string[]} labels
 *
 * @typedef {{center: number[], scale: Series[]}} Lens Plotted at (value - center) / scale.
 * @typedef {{handles: Series[], adds: boolean, hint: string}} Drag
 *
 * @typedef {object} PlotSpec
 * @property {"2d" | "3d"} kind
 * @property {string} name
 * @property {LiveText} title
 * @property {string} description
 * @property {{data: any[], layout: any}} figure
 * @property {string} figureKey Changes when the figure does.
 * @property {Mark[]} marks
 * @property {Lens | null} lens
 * @property {Drag | null} drag
 * @property {boolean} [sketched] Set by the player while Plotly is not there to draw the axes.
 *
 * @typedef {{cells: LiveText[][], head: string[], history: number, style: string}} Block
 * @typedef {{kind: "sheet", name: string, title: LiveText, description: string, blocks: Block[]}} SheetSpec
 *
 * @typedef {object} Scene
 * @property {(PlotSpec | SheetSpec)[]} panels
 * @property {string[]} layout Rows of panel names.
 * @property {Series} steps
 * @property {Series} seconds
 * @property {[string, LiveText][]} readout
 * @property {Record<string, Series>} hooks
 * @property {string} hooksKey Changes when the first run does.
 * @property {string} subject Zoom and camera are kept for as long as this stays the same.
 * @property {number} replays Goes up when the page asks for playback from the start.
 * @property {number | null} open_at
 * @property {"end" | "start" | "hold"} rest
 * @property {boolean} autoplay
 * @property {number[]} notches
 * @property {number} answered The last report that the server had seen.
 * @property {{live: boolean, present: boolean, tour: boolean}} mode
 *
 * @typedef {(event: Record<string, unknown>) => void} Report
 */
export {};

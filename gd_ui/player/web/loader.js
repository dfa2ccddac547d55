// Streamlit sends this file again with every scene, so it only fetches the rest, once a visit.

/** @param {string} path */
const served = (path) => new URL(`component/gd_ui.player.${path}`, document.baseURI).href;

/** @param {string} tag @param {object} properties */
const load = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

/** @param {{parentElement: HTMLElement, data: Uint8Array, setStateValue: (name: string, value: unknown) => void}} component */
export default function ({ parentElement, data, setStateValue }) {
  window.gdPlayer ??= Promise.all([
    import(served("web/component.js")),
    load("link", { rel: "stylesheet", href: served("web/player.css") }),
  ]);
  const loading = window.gdPlayer;
  loading
    .then(async ([player]) => {
      if (!parentElement.isConnected) return;
      player.render(parentElement, data, (/** @type {object} */ event) => setStateValue("report", event));
      window.gdPlotly ??= load("script", { src: served("plotly/plotly.min.js") });
      await window.gdPlotly;
    })
    .catch((error) => {
      parentElement.textContent = "The plots could not be loaded. Reload the page.";
      throw error;
    });
  return () => loading.then(([player]) => player.close(parentElement));
}

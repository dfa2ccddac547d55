"""Times every page in Chromium, beside the Plotly-frames baseline and an empty page.

Give words on the command line to run only the rows whose names hold one of them.
"""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import ROOT, SETTLED, launch, serve, streamlit

MOVES, OPENINGS = 10, 3
EIGHT = "racers=gd_momentum_nesterov_adagrad_rmsprop_adam_newton_lbfgs"


class Probe(NamedTuple):
    """JavaScript expressions that read one kind of page."""

    first_picture: str
    settled: str
    state: str  # changes when a slider's answer is on the page


PLAYER = Probe(
    "document.querySelector('.gd-2d') && !document.querySelector('.gd-2d:not(.gd-painted)')",
    SETTLED,
    "JSON.stringify({...document.querySelector('[data-testid=player]').dataset})",
)
_CHART = "document.querySelector('.js-plotly-plot')"
_CHART_DRAWN = f"{_CHART}?._fullLayout?.scene?._scene && {_CHART}.querySelector('.contour path')"
BASELINE = Probe(_CHART_DRAWN, _CHART_DRAWN, f"{_CHART}?._fullLayout?.meta")
_TEXT = "document.querySelector('[data-testid=stText]')"
FLOOR = Probe(_TEXT, _TEXT, f"{_TEXT}.textContent")


class Case(NamedTuple):
    name: str
    path: str
    slider: str = "Learning rate"
    rows: int = 0  # of generated data to upload first


CASES = [
    Case("Playground", ""),
    Case("Playground, w slider", "", "Initial w"),
    Case("Playground, iterations slider", "", "Iterations"),
    Case("Playground, two houses, 10 steps", "?data=two-houses&iterations=10"),
    Case("Playground, two houses, 10,000 steps", "?data=two-houses"),
    Case("Playground, penguins, 100,000 steps", "?data=penguins&iterations=100000"),
    Case("Playground, overflowing", "?data=gapminder&alpha=0.3&iterations=5000"),
    Case("Slope", "slope"),
    Case("One step, by hand", "one_step"),
    Case("One step, the rule", "one_step?scene=rule"),
    Case("One step, the order", "one_step?scene=order"),
    Case("Learning rate, three rates", "learning_rate"),
    Case("Learning rate, every rate", "learning_rate?scene=sweep", "Initial w"),
    Case("Divergence", "divergence"),
    Case("Divergence, to overflow", "divergence?iterations=1000"),
    Case("Lab", "lab"),
    Case("Local minima", "local_minima"),
    Case("Local minima, basin map", "local_minima?layer=basins"),
    Case("Feature scaling", "feature_scaling"),
    Case("Optimizers", "optimizers"),
    Case("Optimizers, eight racers", f"optimizers?{EIGHT}"),
    Case("Optimizers, eight racers on hills", f"optimizers?land=park&{EIGHT}"),
    Case("Optimizers, mini-batches", "optimizers?data=penguins&racers=gd_sgd_minibatch&tune=sgd"),
    Case("Your data", "your_data"),
    Case("Your data, 100,000 rows", "your_data", rows=100_000),
    Case("Your data, 500,000 rows", "your_data", rows=500_000),
]


def painted_when(condition: str) -> str:
    """A promise of the time just after the first frame in which the condition holds."""
    return f"""new Promise((done, fail) => {{
      setTimeout(() => fail(new Error("Nothing was painted")), 30000);
      const check = () => ({condition})
        ? scheduler.postTask(() => done(performance.now()), {{priority: "user-blocking"}})
        : requestAnimationFrame(check);
      requestAnimationFrame(check);
    }})"""


class Visit:
    """One tab with an empty cache."""

    def __init__(self, page: Page, url: str, probe: Probe) -> None:
        self.page, self.probe, self.received = page, probe, 0
        page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        page.add_init_script(f"window.firstPicture = {painted_when(probe.first_picture)}")
        page.add_init_script(f"window.wholePicture = {painted_when(probe.settled)}")
        page.goto(url)
        self.opening: list[float] = page.evaluate("Promise.all([firstPicture, wholePicture])")

    def _count(self, frame: bytes | str) -> None:
        self.received += len(frame)

    def rest(self) -> None:
        self.page.wait_for_function(self.probe.settled)
        self.page.wait_for_timeout(400)

    def upload(self, rows: int) -> float:
        rng = np.random.default_rng(rows)
        x = rng.gamma(4, 0.5, rows)
        pairs = zip(x.tolist(), (3 * x + rng.normal(2, 1, rows)).tolist(), strict=True)
        content = "x,y\n" + "".join(f"{x:.5f},{y:.5f}\n" for x, y in pairs)
        began = time.perf_counter()
        self.page.locator("input[type=file]").set_input_files(
            {"name": "rows.csv", "mimeType": "text/csv", "buffer": content.encode()}
        )
        self.page.get_by_text(f"{rows:,} rows used").wait_for()
        return time.perf_counter() - began

    def slide(self, label: str) -> tuple[float, float]:
        """Median ms from a key press on the slider to the repainted picture, and kB received."""
        page, probe = self.page, self.probe
        if probe is PLAYER:
            page.locator(".gd-player").press("End")
        page.get_by_role("slider", name=label).first.focus()
        waits, sizes = [], []
        self.rest()
        for move in range(MOVES):
            answered = painted_when(f"({probe.settled}) && ({probe.state}) !== before")
            page.evaluate(f"""() => {{
              const before = {probe.state};
              window.wait = new Promise((done, fail) => addEventListener("keydown", (event) =>
                {answered}.then((now) => done(now - event.timeStamp), fail),
                {{once: true, capture: true}}));
            }}""")
            self.received = 0
            page.keyboard.press("ArrowRight" if move % 6 < 3 else "ArrowLeft")
            waits.append(page.evaluate("wait"))
            self.rest()
            sizes.append(self.received / 1000)
        return median(waits), median(sizes)

    def frames_a_second(self) -> float:
        """Over a whole playback: screen frames for the player, Plotly frames for the baseline."""
        if self.probe is BASELINE:
            self.page.locator(".updatemenu-button").click()
            script = f"""new Promise((done) => {{
              let [frames, began] = [0, performance.now()];
              {_CHART}.on("plotly_animatingframe", () => frames++);
              {_CHART}.on("plotly_animated", () =>
                done(1000 * frames / (performance.now() - began)));
            }})"""
        else:
            self.page.get_by_role("button", name="Restart").click()
            script = """new Promise((done) => {
              let [frames, began] = [0, performance.now()];
              const tick = (now) => document.querySelector(".gd-play").title === "Pause"
                ? (frames++, requestAnimationFrame(tick)) : done(1000 * frames / (now - began));
              requestAnimationFrame(tick);
            })"""
        return float(self.page.evaluate(script))

    def drag(self, delay_ms: int) -> tuple[float, float]:
        """New paths a second while the start is dragged, and ms from release to the last one."""
        page = self.page
        page.locator(".gd-player").press("End")
        page.evaluate(f"""() => {{
          const send = WebSocket.prototype.send;
          if ({delay_ms}) WebSocket.prototype.send = function (data) {{
            const copy = data.slice();
            setTimeout(() => send.call(this, copy), {delay_ms});
          }};
          window.paths = [];
          const root = document.querySelector("[data-testid=player]");
          let last = root.dataset.w;
          new MutationObserver(() => {{
            if (root.dataset.w !== last) paths.push(performance.now());
            last = root.dataset.w;
          }}).observe(root, {{attributeFilter: ["data-w"]}});
          for (const type of ["pointerdown", "pointerup"])
            addEventListener(type, (event) => (window[type] = event.timeStamp), true);
        }}""")
        box = page.locator("[data-panel=contour] .nsewdrag").bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        began = time.perf_counter()
        while (seconds := time.perf_counter() - began) < 4:
            page.mouse.move(
                x + 0.3 * box["width"] * math.cos(2 * seconds),
                y + 0.3 * box["height"] * math.sin(2 * seconds),
            )
        page.mouse.up()
        page.wait_for_timeout(2000)
        paths, down, up = page.evaluate("[paths, pointerdown, pointerup]")
        return 1000 * sum(at < up for at in paths) / (up - down), max(0, paths[-1] - up)


@contextmanager
def visit(browser: Browser, url: str, probe: Probe) -> Iterator[Visit]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield Visit(context.new_page(), url, probe)


def measure(browser: Browser, url: str, case: Case, probe: Probe, baseline_ms: float = 0) -> float:
    openings = []
    for _ in range(0 if "?" in case.path or case.rows or "slider" in case.name else OPENINGS - 1):
        with visit(browser, f"{url}/{case.path}", probe) as tab:
            openings.append(tab.opening)
    with visit(browser, f"{url}/{case.path}", probe) as tab:
        first, whole = np.median([*openings, tab.opening], axis=0)
        name = case.name + (f" (loads in {tab.upload(case.rows):.1f} s)" if case.rows else "")
        tab.rest()
        wait, size = tab.slide(case.slider)
        rate = "" if probe is FLOOR else f"{tab.frames_a_second():.0f}"
    times = f"{(baseline_ms or wait) / wait:.1f}×"
    cells = (name, f"{first:,.0f}", f"{whole:,.0f}", f"{wait:,.0f}", times, f"{size:,.0f}", rate)
    print("|", " | ".join(cells), "|", flush=True)
    return wait


def main(words: list[str]) -> None:
    def wanted(name: str) -> bool:
        return not words or any(word.lower() in name.lower() for word in words)

    print("| Page | First picture, ms | All views, ms | Slider, ms | Against baseline | kB | fps |")
    print("|---|" + "--:|" * 6)
    apps = ROOT / "benchmarks" / "apps"
    with sync_playwright() as playwright, launch(playwright) as browser:
        with serve(streamlit(apps / "baseline.py")) as server:
            baseline = measure(browser, server.url, Case("Plotly-frames baseline", ""), BASELINE)
        with serve(streamlit(apps / "floor.py")) as server:
            measure(browser, server.url, Case("Empty page (the floor)", ""), FLOOR, baseline)
        with serve(streamlit()) as server:
            for case in CASES:
                if wanted(case.name):
                    measure(browser, server.url, case, PLAYER, baseline)
            if wanted("drag"):
                print("\n| Dragging the start | New paths a second | Release to last path, ms |")
                print("|---|--:|--:|")
                for delay in (0, 150):
                    with visit(browser, server.url, PLAYER) as tab:
                        rate, lag = tab.drag(delay)
                    print(f"| {delay} ms of network delay | {rate:.1f} | {lag:.0f} |")


if __name__ == "__main__":
    main(sys.argv[1:])

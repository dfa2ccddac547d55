"""The quiet landscape under the paths, in the one form that the contour and 3D views both take."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import contourpy
import numpy as np

from gd_core import Bowl, Landscape, Run, geometry
from gd_core.geometry import Window
from gd_core.objective import Array, Value
from gd_core.words import number, round_to
from gd_ui import marks
from gd_ui.scene import Json
from gd_ui.views.figure import lines

# Ellipses are drawn this many windows wide, for equal axes and for zooming out.
REACH = 5
LABEL_TURNS = np.radians([0, 180, 12, 192, -12, 35, 215, -35, 90, 270])


@dataclass(frozen=True, eq=False)
class Ground:
    window: Window
    contours: list[Json]
    labels: list[Json]
    minima: Sequence[tuple[float, float, float, str]]  # w, b, cost and name
    box: Window  # the floor of the 3D view
    mesh: tuple[Array, Array, Array]
    cost_range: tuple[float, float]
    camera_angle: float
    names: tuple[str, str] = ("w", "b")
    log_height: bool = False
    hilly: bool = False

    @property
    def height(self) -> Callable[[Value], Value]:
        return np.log1p if self.log_height else np.asarray


def bowl_ground(
    bowl: Bowl,
    start: tuple[float, float],
    runs: Sequence[Run] = (),
    *,
    window: Window | None = None,
    levels: Sequence[float] | None = None,
    scaled: bool = False,
) -> Ground:
    """Framed for `start`, or by `window`, and then widened to hold the minimum and the runs."""
    framed = window or geometry.frame(bowl, *start)
    corner = bowl.excess_cost(
        framed.w + framed.half_w * np.array([1, -1]), framed.b + framed.half_b
    )
    rim = max(1.25 * bowl.excess_cost(*start), 0.22 * float(corner.max()), 1e-9 * bowl.min_cost)
    for run in runs:
        w, b = geometry.worth_framing(bowl, run)
        framed = framed.holding(w, b).holding(*bowl.minimum(*run.start))
        rim = geometry.grown(rim, float(bowl.excess_cost(w, b).max()), 2)
    if scaled:
        framed = framed.squared()

    best_w, best_b = bowl.minimum(framed.w, framed.b)
    centred = framed._replace(w=best_w, b=best_b)
    valley = geometry.valley_angle(bowl, framed)
    contours, labels = [], []
    for index, level in enumerate(reversed(levels or geometry.levels(bowl, centred))):
        if (excess := level - bowl.min_cost) > 0:
            dw, db = geometry.level_curve(bowl, excess, REACH * framed.half_w)
            ring = lines(best_w + dw, best_b + db, "level")
            contours.append({**ring, "fill": "toself", "fillcolor": "band"})
            places = geometry.level_crossings(bowl, centred, excess, valley + LABEL_TURNS)
            if levels or index % 2:
                labels.append(marks.label(_exactly(level), places))
    name = "minimum"
    if not bowl.var_x:
        w = best_w + REACH * framed.half_w * np.array([-1, 1])
        contours.append(lines(w, bowl.best_b_at(w), "minimum", 2))
        name = "a line of minima"
    # Seen from one end, a long valley reads as a bowl. Take the end that faces the start.
    box = geometry.bounding(bowl, centred, rim)
    view = geometry.valley_angle(bowl, box)
    to_start = math.atan2((start[1] - best_b) / box.half_b, (start[0] - best_w) / box.half_w)
    return Ground(
        framed,
        contours,
        labels,
        [(*bowl.minimum(*(runs[0].start if runs else start)), bowl.min_cost, name)],
        box,
        geometry.mesh(bowl, box, rim),
        (bowl.min_cost, bowl.min_cost + rim),
        view + math.pi * (math.cos(to_start - view) > 0) + 0.2,
        ("w′ (scaled)", "b′ (scaled)") if scaled else ("w", "b"),
    )


def _exactly(level: float) -> str:
    """A round level, with the digits that it has and no more."""
    return number(level, next(n for n in range(2, 18) if round_to(level, n) == level))


def valley_name(index: int) -> str:
    return chr(ord("A") + index)


@lru_cache(maxsize=8)
def landscape_ground(landscape: Landscape) -> Ground:
    assert landscape.bounds
    low_w, high_w, low_b, high_b = landscape.bounds
    window = Window(
        (low_w + high_w) / 2, (low_b + high_b) / 2, (high_w - low_w) / 2, (high_b - low_b) / 2
    )

    def grid(size: int) -> tuple[Array, Array, Array]:
        w, b = np.meshgrid(np.linspace(low_w, high_w, size), np.linspace(low_b, high_b, size))
        return w, b, landscape.cost(w, b)

    w, b, cost = grid(241)
    lowest = min(float(landscape.cost(*at)) for at in landscape.minima)
    highest = float(cost.max())
    steep_sided = highest - lowest > 100
    if steep_sided:
        heights = np.geomspace(1e-3 * (highest - lowest), 0.6 * (highest - lowest), 9)
    else:
        heights = (highest - lowest) * np.linspace(0.17, 0.99, 12) ** 1.7
    tracer = contourpy.contour_generator(w, b, cost, line_type="Separate")
    outlines: list[Array] = []
    labels: list[Json] = []
    for level in dict.fromkeys(round_to(lowest + height, 2) for height in heights):
        pieces = [np.vstack([np.asarray(p)[::5], np.asarray(p)[-1:]]) for p in tracer.lines(level)]
        outlines += [np.vstack([piece, [np.nan, np.nan]]) for piece in pieces]
        if pieces:
            longest = max(pieces, key=len)
            spots = (np.arange(7) * 0.382 + 0.13 * len(labels)) % 1 * len(longest)
            labels.append(marks.label(number(level), list(longest[spots.astype(int)].T)))
    minima = [
        (*at, float(landscape.cost(*at)), valley_name(index))
        for index, at in enumerate(landscape.minima)
    ]
    w, b, cost = grid(45)
    height = np.log1p(cost) if steep_sided else cost
    shading = {
        "type": "heatmap",
        "x": w[0],
        "y": b[:, 0],
        "z": (255 * (height - height.min()) / np.ptp(height)).astype(np.uint8),
        "zsmooth": "fast",
        "colorscale": [[0, "valley"], [1, "paper"]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    outline = np.vstack(outlines)
    return Ground(
        window,
        [shading, lines(outline[:, 0], outline[:, 1], "level")],
        labels,
        minima,
        window,
        (w, b, cost),
        (lowest, highest),
        camera_angle=-1.9,
        log_height=steep_sided,
        hilly=True,
    )

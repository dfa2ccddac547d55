"""The surface that the 3D view shows, and where it is seen from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gd_core import Bowl, Landscape, Run, geometry
from gd_core.geometry import Window
from gd_core.objective import Array, Value

# A bowl that is more windows long than this is shown with its ends cut off.
LONGEST_BOWL = 3.6


@dataclass(frozen=True, eq=False)
class Relief:
    box: Window
    mesh: tuple[Array, Array, Array]
    cost_range: tuple[float, float]
    minima: Sequence[tuple[float, float, float]]
    eye: tuple[float, float, float]  # the camera's bearing, distance and height
    depth: float
    log_height: bool = False

    def height(self, cost: Value) -> Value:
        return np.log1p(cost) if self.log_height else cost


def bowl_relief(
    bowl: Bowl, window: Window, start: tuple[float, float], runs: Sequence[Run] = ()
) -> Relief:
    """The whole bowl, deep enough for `start` and the runs, with the start's wall in view."""
    centred = window._replace(**dict(zip("wb", bowl.minimum(window.w, window.b), strict=True)))
    rim = max(
        1.15 * bowl.excess_cost(*start),
        0.05 * geometry.wall_height(bowl, window),
        1e-9 * bowl.min_cost,
    )
    for run in runs:
        rim = geometry.grown(
            rim, float(bowl.excess_cost(*geometry.worth_framing(bowl, run)).max()), 2
        )
    box = geometry.bounding(bowl, centred, rim)
    if max(box.half_w / window.half_w, box.half_b / window.half_b) > LONGEST_BOWL:
        return valley_relief(bowl, centred, rim)
    valley = geometry.valley_angle(bowl, box)
    to_start = math.atan2((start[1] - box.b) / box.half_b, (start[0] - box.w) / box.half_w) - valley
    bearing = valley + math.atan2(
        -math.copysign(0.5, math.sin(to_start)), -math.copysign(1, math.cos(to_start))
    )
    return _relief(bowl, box, rim, (bearing, 1.25, 1.5), 0.45)


def valley_relief(bowl: Bowl, window: Window, rim: float) -> Relief:
    """The part within a window, seen along the valley so that both walls show."""
    return _relief(bowl, window, rim, (geometry.valley_angle(bowl, window), 1.85, 0.7), 0.65)


def _relief(
    bowl: Bowl, box: Window, rim: float, eye: tuple[float, float, float], depth: float
) -> Relief:
    lowest = bowl.min_cost
    mesh = geometry.mesh(bowl, box, rim)
    return Relief(box, mesh, (lowest, lowest + rim), [(box.w, box.b, lowest)], eye, depth)


@lru_cache(maxsize=8)
def landscape_relief(landscape: Landscape) -> Relief:
    assert landscape.bounds
    window = Window.between(*landscape.bounds)
    w, b = window.grid(45)
    cost = landscape.cost(w, b)
    minima = [(*at, float(landscape.cost(*at))) for at in landscape.minima]
    lowest, highest = min(minimum[2] for minimum in minima), float(cost.max())
    # Hills hide what is behind them, so they are seen from higher up.
    eye = (-1.9, 1.5, 1.5)
    return Relief(window, (w, b, cost), (lowest, highest), minima, eye, 0.5, highest - lowest > 100)

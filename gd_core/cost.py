"""The squared-error cost of the line f(x) = wx + b, and its gradient, as the course writes them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gd_core import checks
from gd_core.objective import Array, Value


def compute_cost(x: ArrayLike, y: ArrayLike, w: Value, b: Value) -> Value:
    """J(w, b) = 1/(2m) · Σ (f(x) − y)². With arrays for w and b, one cost per pair."""
    x, y, w, b = _lined_up(x, y, w, b)
    error = w * x + b - y
    return np.mean(error**2, axis=-1) / 2


def compute_gradient(x: ArrayLike, y: ArrayLike, w: Value, b: Value) -> tuple[Value, Value]:
    """∂J/∂w = 1/m · Σ (f(x) − y)·x and ∂J/∂b = 1/m · Σ (f(x) − y)."""
    x, y, w, b = _lined_up(x, y, w, b)
    error = w * x + b - y
    dj_dw = np.mean(error * x, axis=-1)
    dj_db = np.mean(error, axis=-1)
    return dj_dw, dj_db


class Terms(NamedTuple):
    """What one example puts into the sums. Its error is also its term in the sum for ∂J/∂b."""

    prediction: Value
    error: Value
    error_times_x: Value


def example_terms(x: Value, y: Value, w: Value, b: Value) -> Terms:
    prediction = predict(x, w, b)
    return Terms(prediction, prediction - y, (prediction - y) * x)


def predict(x: Value, w: Value, b: Value) -> Value:
    return w * x + b


def line_through(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    """The w and b of the line through two points with different x."""
    w = (y2 - y1) / (x2 - x1)
    return w, y1 - w * x1


def _lined_up(x: ArrayLike, y: ArrayLike, w: Value, b: Value) -> tuple[Array, Array, Array, Array]:
    """Checked inputs, with a last axis on w and b for the examples to run along."""
    ws, bs = (np.asarray(value, dtype=np.float64)[..., np.newaxis] for value in (w, b))
    if not (np.isfinite(ws).all() and np.isfinite(bs).all()):
        raise ValueError("w and b must be finite numbers.")
    return *checks.examples(x, y), ws, bs

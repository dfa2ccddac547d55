import numpy as np
import pytest

import gd_core as gd
from tests.figures import LOG_AT_0_01, LOG_AT_0_8, X, Y


def test_checks_at_the_origin():
    assert gd.compute_cost(X, Y, 0, 0) == 85_000
    assert gd.compute_gradient(X, Y, 0, 0) == (-650, -400)
    assert gd.least_squares(X, Y) == (200, 100)


def test_slopes_along_w():
    assert list(gd.compute_gradient(X, Y, np.array([100, 200, 300]), 100)[0]) == [-250, 0, 250]


def test_end_and_predictions():
    run = gd.gradient_descent(X, Y)
    assert run.end == pytest.approx((199.9929, 100.0116), abs=5e-5)
    assert gd.predict(np.array([1, 1.2, 1.5, 2]), *run.end) == pytest.approx(
        [300, 340, 400, 500], abs=0.05
    )


def test_thresholds():
    bowl = gd.Bowl.of(X, Y)
    rates = (bowl.overshoot_alpha, bowl.fastest_alpha, gd.max_stable_alpha(X))
    assert rates == pytest.approx((0.291796, 0.571429, 0.583592), abs=5e-7)
    assert bowl.condition_number == pytest.approx(46.98, abs=5e-3)


@pytest.mark.parametrize(
    ("alpha", "iterations", "printed"), [(0.01, 10_000, LOG_AT_0_01), (0.8, 10, LOG_AT_0_8)]
)
def test_log(alpha, iterations, printed):
    rows = gd.lab_log(gd.gradient_descent(X, Y, alpha=alpha, iterations=iterations))
    assert ["{} {:.2e} {:.3e} {:.3e} {:.3e} {:.3e}".format(*row) for row in rows] == printed


def test_sequential_first_step():
    assert gd.gradient_descent(X, Y, iterations=1, sequential=True).end == pytest.approx(
        (6.5, 3.9025)
    )

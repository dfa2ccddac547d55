"""Gradient descent for linear regression, and for any function of two parameters.

To see how it works, read `cost.py`, then `walk` in `descent.py`, then `optimizers.py`.
"""

from gd_core.bowl import Bowl, least_squares, max_stable_alpha
from gd_core.cost import compute_cost, compute_gradient, predict
from gd_core.descent import descend, gradient_descent
from gd_core.diagnosis import Diagnosis, diagnose
from gd_core.doctor import Advice, Cure, advise
from gd_core.endings import basins, ending
from gd_core.lab import lab_log
from gd_core.landscape import Landscape, minimize
from gd_core.landscapes import LANDSCAPES
from gd_core.optimizers import OPTIMIZERS
from gd_core.run import Run
from gd_core.slips import Check, check_numbers

__all__ = [
    "LANDSCAPES",
    "OPTIMIZERS",
    "Advice",
    "Bowl",
    "Check",
    "Cure",
    "Diagnosis",
    "Landscape",
    "Run",
    "advise",
    "basins",
    "check_numbers",
    "compute_cost",
    "compute_gradient",
    "descend",
    "diagnose",
    "ending",
    "gradient_descent",
    "lab_log",
    "least_squares",
    "max_stable_alpha",
    "minimize",
    "predict",
]

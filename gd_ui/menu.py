"""The pages, in teaching order."""

from typing import NamedTuple


class Entry(NamedTuple):
    file: str
    title: str
    # Whether the data chosen on another page comes along. If not, the page has its own to open on.
    takes_data: bool


PAGES = {
    "playground": Entry("app.py", "Playground", True),
    "slope": Entry("pages/1_slope.py", "Slope", True),
    "one_step": Entry("pages/2_one_step.py", "One step", True),
    "learning_rate": Entry("pages/3_learning_rate.py", "Learning rate", True),
    "divergence": Entry("pages/4_divergence.py", "Divergence", False),
    "lab": Entry("pages/5_lab.py", "Lab", False),
    "local_minima": Entry("pages/6_local_minima.py", "Local minima", False),
    "feature_scaling": Entry("pages/7_feature_scaling.py", "Feature scaling", False),
    "optimizers": Entry("pages/8_optimizers.py", "Optimizers", True),
    "your_data": Entry("pages/9_your_data.py", "Your data", False),
}

"""Data that the tests make on both sides of the browser."""

import clusterviz as cv

CELLS = """
import pandas as pd
rng = np.random.default_rng(0)
names = [f"cell_{i}" for i in range(100_000)]
truth = np.arange(100_000) % 200
guess = np.where(rng.random(100_000) < 0.1, rng.integers(0, 200, 100_000), truth)
xy = np.column_stack([truth % 20, truth // 20 * 1.6]) + rng.uniform(-0.25, 0.25, (100_000, 2))
"""
EXPLORE_CELLS = "cv.explore(pd.Series(truth, names), pd.Series(guess, names), points=xy)"


def nine(letters):
    """The paper's reference against these predicted labels of items 1 to 9."""
    return cv.compare(list("XXXYYYZZZ"), list(letters))


def labels(lab, side="predicted"):
    return "".join(lab.value(f"[str(label) for label in ex.{side}.labels]"))


def kernel_comparison(lab):
    """The kernel's two sides, scored afresh here."""
    sides = lab.value("[list(ex.reference.labels), list(ex.predicted.labels)]")
    return cv.compare(*sides, unassigned=lab.value("ex.comparison.unassigned"))


def run_copied(code, **variables):
    exec(code, variables)
    return variables["ex"]

"""K-SLD2 sweep by sweep: the classification paper's Figure 1."""

from collections.abc import Iterator

import numpy as np

from kronproof.constructions import apply_factors
from kronproof.experiments.datasets import Dataset
from kronproof.experiments.methods import PER_CLASS, RECONSTRUCTED
from kronproof.experiments.result import Comparison, Result, curve, finding, panels
from kronproof.experiments.trials import Row, Trials, average, column
from kronproof.numeric import KSLD2
from kronproof.numeric.classifier import relative_errors

SWEEPS = 10


def convergence(trials: Trials, data: Dataset) -> Result:
    """The objective, and how well a signal's own class and the others represent it."""
    runs = trials.run(_trial, [{}], data)
    rows = average(runs, "sweep")
    figure, (left, right) = panels(
        {"xlabel": "sweep", "ylabel": "objective, as a share of its start"},
        {"xlabel": "sweep", "ylabel": "NRE of the training signals"},
    )
    curve(left, rows, "sweep", "objective", marker="o")
    curve(right, rows, "sweep", "other_nre", marker="s", color="C1", label="on other classes")
    curve(right, rows, "sweep", "own_nre", marker="o", color="C0", label="on their own class")
    right.legend()

    steps = np.diff(column(runs, "objective").reshape(trials.count, -1))
    rises, other = int((steps > 1e-12).sum()), column(rows, "other_nre")
    comparisons = [
        Comparison(
            "sweeps that raise the objective",
            "none",
            f"{rises} of {steps.size}",
            finding(rises == 0),
        ),
        Comparison(
            "NRE on other classes' dictionaries",
            "rises",
            f"{other[0]:.3f} to {other[-1]:.3f}",
            finding(other[-1] > other[0], same_data=data.source == "faces"),
        ),
    ]
    notes = [
        f"K-SLD2 has ranks {data.ranks} and starts from each class's HOSVD. {RECONSTRUCTED}",
        'The paper writes "nondecreasing" where its argument shows nonincreasing.',
    ]
    return Result(f"K-SLD2 on {data}", rows, figure, comparisons, notes)


def _trial(rng: np.random.Generator, data: Dataset) -> Iterator[Row]:
    train, _ = data.split(PER_CLASS, rng)
    signals, labels = data.signals[train].astype(float), data.labels[train]
    own = np.equal.outer(range(data.classes), labels)
    for sweep in range(SWEEPS + 1):
        model = KSLD2(data.ranks, max_iter=sweep, tol=0).fit(signals, labels)
        projectors = ([f @ f.T for f in factors] for factors in model.dictionaries_)
        errors = np.array([relative_errors(signals, apply_factors(p, signals)) for p in projectors])
        history = model.objective_history_
        yield {
            "sweep": sweep,
            "objective": history[-1] / (history[0] or 1),
            "own_nre": errors[own].mean(),
            "other_nre": errors[~own].mean(),
        }

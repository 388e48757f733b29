"""Accuracy against noise and against training size: the classification paper's Figures 3, 5, 6."""

from collections.abc import Iterator

import numpy as np

from kronproof.constructions import gaussian_pair
from kronproof.experiments.datasets import Dataset
from kronproof.experiments.methods import (
    BASELINES,
    METHODS,
    PER_CLASS,
    RECONSTRUCTED,
    measure,
    measure_split,
    method_curves,
)
from kronproof.experiments.result import Comparison, Result, curve, finding, panels
from kronproof.experiments.trials import Row, Trials, average, column, select
from kronproof.numeric import log_error_probability, sample

NOISE_POWERS = (0.1, 1, 3, 10, 30, 100)
TRAINING_SIZES = (2, 5, 10, 20, 30, 40)
_SHAPE, _RANKS, _TESTED = (32, 32), (13, 17), 50
_ORACLE = "true classes, exact"


def noise_sweep(trials: Trials) -> Result:
    """Figure 3: two Gaussian classes, learnt from ten signals each."""
    rows = trials.run(_noisy_trial, [{"sigma2": power} for power in NOISE_POWERS])
    rows = average(rows, "sigma2", "method")
    figure, (panel,) = panels(
        {"xlabel": "noise power σ²", "ylabel": "accuracy (%)", "xscale": "log"}
    )
    oracle = select(rows, method=_ORACLE)
    curve(panel, oracle, "sigma2", "accuracy", label=_ORACLE, color="0.4", linestyle="--")
    method_curves(panel, rows, "sigma2", "accuracy")

    gain = column(rows, "accuracy", method="K-SLD2") - column(rows, "accuracy", method="SSL")
    quiet = np.array(NOISE_POWERS) <= 10
    low, high = gain[quiet], gain[~quiet].max()
    comparisons = [
        Comparison(
            "K-SLD2's lead over SSL, σ² ≤ 10",
            "none",
            f"{low.min():.1f} to {low.max():.1f} points",
            finding(abs(low).max() <= 5),
        ),
        Comparison(
            "its largest lead, σ² > 10", "significant", f"{high:.1f} points", finding(high > 5)
        ),
    ]
    notes = [
        f"Factors from the paper's prior (7) give signals of power 1 an entry. {RECONSTRUCTED}",
        f"A lead of up to 5 points counts as none. {BASELINES}",
    ]
    return Result("Two synthetic 32×32 classes of ranks (13, 17)", rows, figure, comparisons, notes)


def _noisy_trial(rng: np.random.Generator, sigma2: float) -> Iterator[Row]:
    pair, count = gaussian_pair(_SHAPE, _RANKS, rng), PER_CLASS + _TESTED
    signals = np.concatenate([sample(factors, sigma2, count, rng) for factors in pair])
    labels, places = np.divmod(np.arange(2 * count), count)
    yield from measure(_RANKS, signals, labels, places < PER_CLASS, places >= PER_CLASS)
    yield {"method": _ORACLE, "accuracy": -100 * np.expm1(log_error_probability(*pair, sigma2))}


def training_size(trials: Trials, data: Dataset) -> Result:
    """Figures 5 and 6: accuracy and NRE as the training set grows."""
    smallest_class = np.bincount(data.labels).min()
    sizes = [size for size in TRAINING_SIZES if size < smallest_class] or [TRAINING_SIZES[0]]
    rows = trials.run(measure_split, [{"per_class": size} for size in sizes], data)
    rows = average(rows, "per_class", "method")
    across = {"xlabel": "training signals a class"}
    figure, axes = panels(across | {"ylabel": "accuracy (%)"}, across | {"ylabel": "NRE"})
    for panel, quantity in zip(axes, ("accuracy", "nre"), strict=True):
        method_curves(panel, rows, "per_class", quantity)

    same_data = data.source != "other"
    size = max(size for size in sizes if size <= PER_CLASS)
    leader = max(
        select(rows, per_class=size)[: METHODS.index("K-SLD2") + 1], key=lambda r: r["accuracy"]
    )
    smaller = column(rows, "nre", method="K-SLD2") < column(rows, "nre", method="SSL")
    comparisons = [
        Comparison(
            f"best of SSL, SVM and K-SLD2 with {size} signals",
            "K-SLD2",
            leader["method"],
            finding(leader["method"] == "K-SLD2", same_data=same_data),
        ),
        Comparison(
            "K-SLD2's NRE is below SSL's",
            "at every size",
            f"at {smaller.sum()} of {len(sizes)} sizes",
            finding(smaller.all(), same_data=same_data),
        ),
    ]
    notes = [f"K-SLD2 has ranks {data.ranks}. {RECONSTRUCTED} {BASELINES}"]
    return Result(f"Training size on {data}", rows, figure, comparisons, notes)

"""The classifiers that the experiments compare, and how one is measured."""

from collections.abc import Iterator, Sequence
from time import process_time

import numpy as np
from matplotlib.axes import Axes

from kronproof.experiments.datasets import Dataset
from kronproof.experiments.result import curve
from kronproof.experiments.trials import Row, select
from kronproof.numeric import KSLD2, KroneckerLowRank, SubspaceClassifier, polynomial_svm

METHODS = ("SSL", "SVM", "K-SLD2", "KroneckerLowRank")
PER_CLASS = 10  # the paper's training signals for each class
BASELINES = (
    "SSL is a subspace of rank 10 for each class, and SVM has a cubic kernel. "
    "KroneckerLowRank is not in the paper."
)
RECONSTRUCTED = "K-SLD2's objective is reconstructed from the paper's prose."


def measure(
    ranks: Sequence[int],
    signals: np.ndarray,
    labels: np.ndarray,
    train: np.ndarray,
    test: np.ndarray,
) -> Iterator[Row]:
    """For each method: accuracy in %, CPU seconds to fit, parameters, and NRE if it has one."""
    models = SubspaceClassifier(10), polynomial_svm(), KSLD2(ranks), KroneckerLowRank()
    for method, model in zip(METHODS, models, strict=True):
        start = process_time()
        model.fit(signals[train], labels[train])
        row = {"method": method, "seconds": process_time() - start}
        row["accuracy"] = 100 * model.score(signals[test], labels[test])
        row["parameters"] = (
            model[-1].support_vectors_.size if method == "SVM" else model.n_parameters_
        )
        if hasattr(model, "reconstruction_error"):
            row["nre"] = model.reconstruction_error(signals[test])
        yield row


def measure_split(
    rng: np.random.Generator, data: Dataset, per_class: int = PER_CLASS, by_subject: bool = False
) -> Iterator[Row]:
    """`measure` on one random split."""
    split = data.split(per_class, rng, by_subject=by_subject)
    return measure(data.ranks, data.signals, data.labels, *split)


def method_curves(panel: Axes, rows: list[Row], x: str, y: str) -> None:
    """One curve for each method, always in the same colour."""
    for k, method in enumerate(METHODS):
        curve(
            panel, select(rows, method=method), x, y, label=method, color=f"C{k}", marker="osD^"[k]
        )
    panel.legend()

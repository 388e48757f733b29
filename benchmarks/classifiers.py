"""The classifiers beside dictol's FDDL: accuracy, time to fit, and memory on large signals.

    pip install dictol "setuptools<80"        # optional, and best kept in a separate environment
    python benchmarks/classifiers.py [--faces YaleB_32x32.mat] [--eeg eeg.npz]

Each figure is the mean over ten random splits with ten training signals a class, on one thread.
"""

import argparse
import tracemalloc
from collections.abc import Iterator
from importlib.util import find_spec
from time import process_time

import numpy as np

from kronproof.experiments.datasets import Dataset, load
from kronproof.experiments.trials import Row, Trials, average
from kronproof.numeric import KSLD2, KroneckerLowRank, SubspaceClassifier, polynomial_svm
from kronproof.numeric.low_rank_model import directions


class FDDL:
    """dictol's FDDL as its own example runs it: 30 iterations, on columns of unit norm."""

    def fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        from dictol.LRSDL import LRSDL

        self.model = LRSDL(lambd=0.01, lambd2=0.01, k=10, k0=0)
        self.model.fit(self.columns(signals), labels + 1, iterations=30)

    def score(self, signals: np.ndarray, labels: np.ndarray) -> float:
        """The better of its own rule, a code for each class, and one code over all classes."""
        from dictol.optimize import Lasso

        columns, atoms = self.columns(signals), self.model.D
        lasso = Lasso(atoms, lambd=0.01)
        lasso.fit(columns)
        codes = lasso.solve()
        blocks = np.split(np.arange(len(codes)), self.model.num_classes)
        misses = [np.linalg.norm(columns - atoms[:, b] @ codes[b], axis=0) for b in blocks]
        guesses = self.model.predict(columns) - 1, np.argmin(misses, axis=0)
        return max(np.mean(guess == labels) for guess in guesses)

    @staticmethod
    def columns(signals: np.ndarray) -> np.ndarray:
        return directions(signals).reshape(len(signals), -1).T


def trial(rng: np.random.Generator, data: Dataset, by_subject: bool) -> Iterator[Row]:
    train, test = data.split(10, rng, by_subject=by_subject)
    signals = data.signals.astype(float)
    models = {
        "K-SLD2": KSLD2(data.ranks),
        "KroneckerLowRank": KroneckerLowRank(),
        "KroneckerLowRank, power 1": KroneckerLowRank(powers=[1]),
        "subspaces": SubspaceClassifier(),
        "SVM": polynomial_svm(),
    }
    for method, model in (models | ({"FDDL": FDDL()} if find_spec("dictol") else {})).items():
        start = process_time()
        model.fit(signals[train], data.labels[train])
        row = {"method": method, "seconds": process_time() - start}
        row["accuracy"] = 100 * model.score(signals[test], data.labels[test])
        if hasattr(model, "reconstruction_error"):
            row["nre"] = model.reconstruction_error(signals[test])
        if hasattr(model, "objective_history_"):
            assert (np.diff(model.objective_history_) <= 0).all(), "the objective rose"
        yield row


def compare(data: Dataset, trials: Trials) -> None:
    for by_subject in [False] if data.subjects is None else [False, True]:
        print(f"\n{data}{', split by subject' if by_subject else ''}\n")
        print("| Method | Accuracy (%) | NRE | Fit (s) |\n|---|---|---|---|")
        for row in average(trials.run(trial, [{"by_subject": by_subject}], data), "method"):
            accuracy = f"{row['accuracy']:.1f} ± {row.get('accuracy_se', np.nan):.1f}"
            nre = f"{row['nre']:.4f}" if "nre" in row else ""
            print(f"| {row['method']} | {accuracy} | {nre} | {row['seconds']:.3f} |", flush=True)


def large_signals() -> None:
    print("\nTen classes of 256×256 signals: 100 to fit and 100 to predict\n")
    signals = np.random.default_rng(0).standard_normal((200, 256, 256))
    for model in (KSLD2((104, 136)), KroneckerLowRank()):
        tracemalloc.start()
        start = process_time()
        model.fit(signals[:100], np.arange(100) % 10)
        fitted = process_time()
        model.predict(signals[100:])
        peak = (tracemalloc.get_traced_memory()[1] + signals.nbytes) / 2**20
        tracemalloc.stop()
        times = f"fit {fitted - start:.1f} s, predict {process_time() - fitted:.1f} s"
        print(f"{model}: {times}, {peak:.0f} MB of arrays with the data", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--faces", help="the Extended Yale B file")
    parser.add_argument("--eeg", help="the EEG file")
    parser.add_argument("--splits", type=int, default=10)
    parser.add_argument("--seed", type=int, default=2018)
    given = parser.parse_args()
    datasets = [load(given.faces, classes=10), load(given.faces)] if given.faces else []
    for dataset in [*datasets, load(), *([load(given.eeg)] if given.eeg else [])]:
        compare(dataset, Trials(given.splits, given.seed, jobs=1))
    large_signals()

"""The baselines of Jindal and Nokleby's Section VI that scikit-learn's parts can build."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np
from scipy.linalg import orth
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer
from sklearn.svm import SVC
from sklearn.utils import check_scalar

from kronproof.constructions.kronecker import as_rows
from kronproof.numeric.classifier import ReconstructingClassifier, squared_norms


class SubspaceClassifier(ReconstructingClassifier):
    """Standard subspace learning: the nearest of one unstructured subspace for each class.

    Each is spanned by the class's `rank` leading singular vectors, or by as many as it has.
    They are in `bases_`, and `n_parameters_` counts their entries.
    """

    def __init__(self, rank: int = 10, *, shape: Sequence[int] | None = None) -> None:
        self.rank = rank
        self.shape = shape

    def _fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        check_scalar(self.rank, "rank", Integral, min_val=1)
        rows = as_rows(signals)
        rank = min(self.rank, max(1, rows.shape[1] - 1))  # the whole space would fit anything
        self.bases_ = [orth(rows[labels == label].T)[:, :rank] for label in np.unique(labels)]
        self.n_parameters_ = sum(basis.size for basis in self.bases_)

    def _costs(self, signals: np.ndarray) -> np.ndarray:
        inside = np.column_stack([squared_norms(as_rows(signals) @ b) for b in self.bases_])
        return squared_norms(signals)[:, None] - inside

    def _project(self, signals: np.ndarray, label: int) -> np.ndarray:
        basis = self.bases_[label]
        return (as_rows(signals) @ basis @ basis.T).reshape(signals.shape)


def polynomial_svm(*, degree: int = 3, C: float = 100.0) -> Pipeline:
    """A support vector machine with a polynomial kernel, on flattened signals of unit norm."""
    machine = SVC(kernel="poly", degree=degree, gamma=1.0, coef0=1.0, C=C)
    return make_pipeline(FunctionTransformer(as_rows), Normalizer(), machine)

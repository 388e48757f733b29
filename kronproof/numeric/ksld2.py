"""K-SLD2 as a scikit-learn classifier."""

from collections.abc import Sequence
from numbers import Integral, Real

import numpy as np
from sklearn.utils import check_scalar

from kronproof.constructions import apply_factors
from kronproof.constructions.factors import check_ranks
from kronproof.numeric.classifier import (
    ReconstructingClassifier,
    batches,
    check_axes,
    squared_norms,
)
from kronproof.numeric.joint_coding import joint_coder
from kronproof.numeric.ksld2_steps import train


class KSLD2(ReconstructingClassifier):
    """Kronecker-structured learning of discriminative dictionaries (Jindal and Nokleby, Section V).

    Each class gets one orthonormal factor for each axis. A signal is coded over all classes at
    once, and goes to the class whose part of the code reconstructs it best. The objective, given in
    `kronproof.numeric.ksld2_steps`, is reconstructed from the paper's prose; the ridge is ours.

    Parameters
    ----------
    ranks : the number of columns of each factor. The default is half of each size.
    mu : the penalty on what other classes contribute to a training signal.
    ridge : the penalty that makes the joint code of a new signal unique.
    shape : the shape of one signal, needed only where `X` holds flat rows.
    max_iter, tol : stop after so many sweeps, or one that gains at most this share.

    Attributes
    ----------
    dictionaries_ : for each class of `classes_`, its factors (m_k, n_k).
    objective_history_ : the objective at the start and after each of the `n_iter_` sweeps.
    n_parameters_ : the number of entries in all factors.
    """

    def __init__(
        self,
        ranks: Sequence[int] | None = None,
        *,
        mu: float = 0.9,
        ridge: float = 0.1,
        shape: Sequence[int] | None = None,
        max_iter: int = 20,
        tol: float = 1e-3,
    ) -> None:
        self.ranks = ranks
        self.mu = mu
        self.ridge = ridge
        self.shape = shape
        self.max_iter = max_iter
        self.tol = tol

    def _fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        sizes = signals.shape[1:]
        ranks = [max(1, size // 2) for size in sizes] if self.ranks is None else self.ranks
        if len(sizes) == 1 and np.size(ranks) > 1:
            raise ValueError(f"X holds flat rows: for ranks {ranks}, give shape=(m1, m2) too")
        check_ranks(sizes, ranks)
        check_axes(sizes)
        check_scalar(self.max_iter, "max_iter", Integral, min_val=0)
        for name in ("mu", "ridge", "tol"):
            if not isinstance(value := getattr(self, name), Real) or not 0 <= float(value) < np.inf:
                raise ValueError(f"{name} must be a finite number, at least 0, not {value!r}")
        self.dictionaries_, _, history = train(
            signals, labels, ranks, mu=self.mu, max_iter=self.max_iter, tol=self.tol
        )
        self.objective_history_ = np.array(history)
        self.n_iter_ = len(history) - 1
        self.n_parameters_ = sum(f.size for factors in self.dictionaries_ for f in factors)

    def _costs(self, signals: np.ndarray) -> np.ndarray:
        code, costs = joint_coder(self.dictionaries_, self.ridge), []
        for batch in batches(signals):
            parts = map(apply_factors, self.dictionaries_, code(batch))
            costs.append(np.column_stack([squared_norms(batch - part) for part in parts]))
        return np.vstack(costs)

    def _project(self, signals: np.ndarray, label: int) -> np.ndarray:
        return apply_factors([f @ f.T for f in self.dictionaries_[label]], signals)

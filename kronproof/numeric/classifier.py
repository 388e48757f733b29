"""What the scikit-learn classifiers share: shapes, labels, and predictions from costs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from kronproof.constructions.kronecker import as_rows
from kronproof.numeric.threads import threads_for

_ENTRIES_PER_BATCH = 2**19
_LONGEST_AXIS = 4096


class SignalClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A classifier of signals (n, m₁, …, m_K), or of flat rows that `shape` folds row by row."""

    shape: Sequence[int] | None

    @abstractmethod
    def _fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        """Learn from signals (n, m₁, …, m_K) whose labels are indices into `classes_`."""

    @abstractmethod
    def _costs(self, signals: np.ndarray) -> np.ndarray:
        """An array (n, classes) that is least at each signal's class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from signals `X` with labels `y`, which may be of any sortable type."""
        rows, own_shape = _flatten(X)
        rows, y = validate_data(self, rows, y, dtype=np.float64, order="C")
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"y holds one class, {classes[0]}; at least two are needed")
        shape = tuple(self.shape) if self.shape is not None else own_shape or rows.shape[1:]
        if prod(shape) != rows.shape[1] or own_shape not in (None, shape):
            raise ValueError(f"shape is {shape}, but X holds {own_shape or rows.shape[1:]} signals")
        with threads_for(rows.size):
            self._fit(rows.reshape(-1, *shape), labels)
        self.classes_, self.shape_ = classes, shape
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """A score for each class, highest for the predicted one; with two, the second's lead."""
        scores = self._scores(self._signals(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of each signal."""
        best = self._scores(self._signals(X)).argmax(axis=1)
        return self.classes_[best]

    def _scores(self, signals: np.ndarray) -> np.ndarray:
        with threads_for(signals.size):
            return -self._costs(signals)

    def _signals(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "classes_")
        rows, own_shape = _flatten(X)
        if own_shape not in (None, self.shape_):
            raise ValueError(f"X holds signals of shape {own_shape}, but fit saw {self.shape_}")
        if np.shape(rows) == self.shape_ and prod(self.shape_[:-1]) > 1:
            raise ValueError(f"X is a single signal of shape {self.shape_}: pass X[None]")
        rows = validate_data(self, rows, dtype=np.float64, order="C", reset=False)
        return rows.reshape(-1, *self.shape_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # A signal and its negative are alike to these models, so blobs about 0 do not suit them.
        tags.classifier_tags.poor_score = True
        return tags


class ReconstructingClassifier(SignalClassifier):
    """A classifier with a subspace for each class, on which it can project a signal."""

    @abstractmethod
    def _project(self, signals: np.ndarray, label: int) -> np.ndarray:
        """The signals' orthogonal projections on the subspace of one class."""

    def reconstruct(self, X: ArrayLike) -> np.ndarray:
        """Each signal projected on the subspace of its predicted class, in the shape of `X`."""
        return self._reconstruct(self._signals(X)).reshape(np.shape(X))

    def reconstruction_error(self, X: ArrayLike) -> float:
        """The normalised reconstruction error (NRE): the mean of ‖Y − Ŷ‖/‖Y‖, with 0 for Y = 0."""
        signals = self._signals(X)
        return float(relative_errors(signals, self._reconstruct(signals)).mean())

    def _reconstruct(self, signals: np.ndarray) -> np.ndarray:
        best, projections = self._scores(signals).argmax(axis=1), np.empty_like(signals)
        for label in np.unique(best):
            projections[best == label] = self._project(signals[best == label], label)
        return projections


def check_axes(shape: tuple[int, ...]) -> None:
    """Refuse an axis so long that a square matrix for it would exhaust time or memory."""
    if max(shape) > _LONGEST_AXIS:
        raise ValueError(
            f"signals of shape {shape} have an axis longer than {_LONGEST_AXIS}. "
            "If they are flattened, give shape=(m1, m2)."
        )


def batches(signals: np.ndarray) -> Iterator[np.ndarray]:
    """The signals a few at a time, so that memory does not grow with their number."""
    size = max(1, _ENTRIES_PER_BATCH // signals[0].size)
    return (signals[start : start + size] for start in range(0, len(signals), size))


def squared_norms(tensors: np.ndarray) -> np.ndarray:
    """‖T‖_F² for each tensor along the first axis."""
    rows = as_rows(tensors)
    return np.vecdot(rows, rows)


def relative_errors(signals: np.ndarray, estimates: np.ndarray) -> np.ndarray:
    """‖Y − Ŷ‖/‖Y‖ for each signal, or ‖Ŷ‖ where Y is zero."""
    energies = squared_norms(signals)
    return np.sqrt(squared_norms(signals - estimates) / np.where(energies > 0, energies, 1))


def _flatten(X: Any) -> tuple[Any, tuple[int, ...] | None]:
    """Rows for scikit-learn to validate, and the signals' shape if they were not flat."""
    array = X if hasattr(X, "ndim") else np.asarray(X)
    if array.ndim <= 2:
        return array, None
    return np.reshape(array, (len(array), prod(array.shape[1:]))), tuple(array.shape[1:])

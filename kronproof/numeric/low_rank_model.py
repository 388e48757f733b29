"""The model behind `KroneckerLowRank`, at fixed settings.

A signal's direction follows an angular Gaussian law. Its covariance is a Kronecker product, which
whitening removes, around the class's whitened second moment plus I/M, which is of low rank.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dtrtri

from kronproof.constructions import apply_factors, mode_product
from kronproof.constructions.factors import Factors
from kronproof.constructions.kronecker import fibre_products
from kronproof.numeric.classifier import squared_norms

_SWEEPS = 3
_TINY = np.finfo(float).tiny


class ClassModel(NamedTuple):
    """The inverse covariance of whitened signals, up to scale, is I − basisᵀ basis."""

    basis: np.ndarray
    log_det: float


class Group(NamedTuple):
    """Consecutive classes that share one Kronecker covariance: all of them, or just one."""

    whiteners: Factors
    classes: list[ClassModel]

    @property
    def size(self) -> int:
        """The number of stored entries."""
        return sum(w.size for w in self.whiteners) + sum(c.basis.size + 1 for c in self.classes)


def directions(signals: np.ndarray, power: float = 1) -> np.ndarray:
    """Raise each entry's magnitude to `power`, then scale each nonzero signal to unit norm."""
    if power != 1:
        signals = np.copysign(abs(signals) ** power, signals)
    norms = np.sqrt(np.maximum(squared_norms(signals), _TINY))
    return signals / norms.reshape(-1, *[1] * (signals.ndim - 1))


def fit_groups(
    signals: np.ndarray, labels: np.ndarray, shrinkage: float, pooled: bool
) -> list[Group]:
    """Fit signals (n, m₁, …, m_K) of unit norm."""
    if not pooled:
        members = (labels == label for label in np.unique(labels))
        return [fit_groups(signals[own], labels[own], shrinkage, True)[0] for own in members]
    whiteners, white = flip_flop(signals, shrinkage)
    rows = directions(white).reshape(len(white), -1)
    return [Group(whiteners, [_class_model(rows[labels == k]) for k in np.unique(labels)])]


def group_costs(groups: list[Group], signals: np.ndarray) -> np.ndarray:
    """Twice the negative log-likelihood (n, classes) of each direction, up to a constant."""
    costs = []
    for whiteners, classes in groups:
        rows = apply_factors(whiteners, signals).reshape(len(signals), -1)
        energies = squared_norms(rows)
        for basis, log_det in classes:
            distances = np.maximum(energies - squared_norms(rows @ basis.T), _TINY)
            costs.append(rows.shape[1] * np.log(distances) + log_det)
    return np.column_stack(costs)


def flip_flop(signals: np.ndarray, shrinkage: float) -> tuple[Factors, np.ndarray]:
    """Whiteners of determinant 1 for a Kronecker covariance, and the signals whitened by them.

    Each factor in turn is the second moment along its axis once the others are whitened, moved
    towards a multiple of I by the share `shrinkage`.
    """
    whiteners: dict[int, np.ndarray] = {}
    axes = list(range(1, signals.ndim))
    for axis in axes * _SWEEPS if len(axes) > 1 else axes:
        white = signals
        for other, whitener in whiteners.items():
            if other != axis:
                white = mode_product(white, whitener, other)
        moment = fibre_products(white, white, axis)
        moment *= (1 - shrinkage) * len(moment) / (moment.trace() or 1)
        inverse_root, log_det = _inverse_root(moment, shrinkage)
        whiteners[axis] = inverse_root * np.exp(log_det / (2 * len(moment)))
    return tuple(whiteners.values()), mode_product(white, whiteners[axis], axis)


def _class_model(rows: np.ndarray) -> ClassModel:
    """Invert rowsᵀrows/n + I/M by Woodbury's identity."""
    count, size = rows.shape
    if count > size:
        rows = np.linalg.qr(rows).R
    rows = rows * np.sqrt(size / count)
    inverse_root, log_det = _inverse_root(rows @ rows.T, 1)
    return ClassModel(inverse_root @ rows, log_det)


def _inverse_root(gram: np.ndarray, ridge: float) -> tuple[np.ndarray, float]:
    """L⁻¹ and log det LLᵀ, where LLᵀ = gram + ridge·I."""
    root = np.linalg.cholesky(gram + ridge * np.eye(len(gram)))
    return dtrtri(root, lower=1)[0], 2 * float(np.log(root.diagonal()).sum())

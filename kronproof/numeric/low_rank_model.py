"""The model behind `KroneckerLowRank`, at fixed settings.

A signal's direction follows an angular Gaussian law. Its covariance has three layers: a Kronecker
product that all classes share, the class's own correction to some of its factors, and within those
the class's whitened second moment plus I/M, which is of low rank.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dpotrf, dtrtri

from kronproof.constructions import mode_product
from kronproof.constructions.kronecker import as_rows, fibre_products
from kronproof.numeric.classifier import squared_norms

# For some axes of a signal, a lower triangular matrix of determinant 1 that whitens it there.
Whiteners = dict[int, np.ndarray]

_SWEEPS = 3
_TINY = np.finfo(float).tiny


class ClassModel(NamedTuple):
    """After its whiteners, a class's inverse covariance is I − basisᵀ basis, up to scale."""

    whiteners: Whiteners
    basis: np.ndarray
    log_det: float


def directions(signals: np.ndarray, power: float = 1) -> np.ndarray:
    """Raise each entry's magnitude to `power`, then scale each nonzero signal to unit norm."""
    if power != 1:
        signals = np.copysign(abs(signals) ** power, signals)
    norms = np.sqrt(np.maximum(squared_norms(signals), _TINY))
    return signals / norms.reshape(-1, *[1] * (signals.ndim - 1))


def whiten(whiteners: Whiteners, signals: np.ndarray) -> np.ndarray:
    """Apply each whitener along its axis of the signals (n, m₁, …, m_K)."""
    for axis, whitener in whiteners.items():
        if axis == signals.ndim - 2:  # the fibres lie in rows, and BLAS can skip the zeros
            fibres = signals.reshape(-1, len(whitener))
            signals = dtrmm(1, whitener, fibres.T, lower=1).T.reshape(signals.shape)
        else:
            signals = mode_product(signals, whitener, axis + 1)
    return signals


def flip_flop(
    signals: np.ndarray, axes: Sequence[int], shrinkage: float
) -> tuple[Whiteners, np.ndarray]:
    """Whiteners for a Kronecker covariance that is I along other axes, and the whitened signals.

    Each factor in turn is the second moment along its axis once the others are whitened, moved
    towards a multiple of I by the share `shrinkage`.
    """
    whiteners: Whiteners = {}
    white = signals
    for axis in list(axes) * (_SWEEPS if len(axes) > 1 else 1):
        whiteners.pop(axis, None)
        white = whiten(whiteners, signals)
        moment = fibre_products(white, white, axis + 1)
        moment *= (1 - shrinkage) * len(moment) / (moment.trace() or 1)
        inverse_root, log_det = _inverse_root(moment, shrinkage)
        inverse_root *= np.exp(log_det / (2 * len(moment)))
        whiteners[axis] = inverse_root
    return whiteners, whiten({axis: whiteners[axis] for axis in axes[-1:]}, white)


def fit_classes(
    white: np.ndarray, labels: np.ndarray, own_axes: Sequence[int], shrinkage: float
) -> list[ClassModel]:
    """Each class's model of signals from which the shared covariance has been removed."""
    members = (directions(white[labels == label]) for label in range(labels.max() + 1))
    return [_fit_class(*flip_flop(own, own_axes, shrinkage)) for own in members]


def class_costs(classes: list[ClassModel], white: np.ndarray) -> np.ndarray:
    """Twice the negative log-likelihood (n, classes) of each direction, up to a constant."""
    costs = []
    for whiteners, basis, log_det in classes:
        rows = as_rows(whiten(whiteners, white))
        distances = np.maximum(squared_norms(rows) - squared_norms(rows @ basis.T), _TINY)
        costs.append(rows.shape[1] * np.log(distances) + log_det)
    return np.column_stack(costs)


def _fit_class(whiteners: Whiteners, white: np.ndarray) -> ClassModel:
    """Invert rowsᵀrows/n + I/M by Woodbury's identity."""
    rows = as_rows(directions(white))
    count, size = rows.shape
    if count > size:
        rows = np.linalg.qr(rows).R
    rows *= np.sqrt(size / count)
    inverse_root, log_det = _inverse_root(rows @ rows.T, 1)
    return ClassModel(whiteners, inverse_root @ rows, log_det)


def _inverse_root(gram: np.ndarray, ridge: float) -> tuple[np.ndarray, float]:
    """L⁻¹ and log det LLᵀ, where LLᵀ = gram + ridge·I. It overwrites `gram`."""
    gram.flat[:: len(gram) + 1] += ridge
    root, failure = dpotrf(gram.T, lower=1, overwrite_a=1)
    if failure:
        raise np.linalg.LinAlgError("a covariance is singular: choose a larger shrinkage")
    log_det = 2 * float(np.log(root.diagonal()).sum())
    return dtrtri(root, lower=1, overwrite_c=1)[0], log_det

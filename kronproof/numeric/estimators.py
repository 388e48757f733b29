"""Dictionary estimators for the Tucker model. Each returns a tuple of factors.

The error of an estimate is ``kronproof.constructions.squared_distance(estimate, dictionary)``.
"""

from math import prod

import numpy as np
from numpy.typing import ArrayLike

from kronproof.constructions import mode_product, squared_distance
from kronproof.constructions.factors import Factors, FactorsLike, as_factors
from kronproof.constructions.kronecker import as_rows, fibre_products
from kronproof.numeric.tucker import normalize_columns

_MOST_SWEEPS = 500


def threshold(observations: ArrayLike) -> np.ndarray:
    """The coefficient estimate (53): the sign of each entry beyond ±½, and 0 for the rest."""
    entries = np.asarray(observations)
    return (entries > 0.5).astype(float) - (entries < -0.5)


def kronecker_estimate(
    observations: ArrayLike, sparsity: int, *, normalize: bool = False
) -> Factors:
    """The estimator of Shakeri, Bajwa and Sarwate's Section V-A, (53) to (62), for any order K.

    `observations` (N, p₁, …, p_K) come from a dictionary near the identity and coefficients with
    `sparsity` entries ±1. Each factor correlates the observations' fibres with their thresholded
    copies. Its columns are then projected on the unit ball or, with `normalize`, on the sphere.
    """
    signals = _as_tensors(observations, "the observations")
    if not 1 <= sparsity <= signals[0].size:
        raise ValueError(f"the sparsity must lie between 1 and {signals[0].size}, not {sparsity}")
    signs = threshold(signals)
    factors = [
        fibre_products(signals, signs, axis) * signals.shape[axis] / (len(signals) * sparsity)
        for axis in range(1, signals.ndim)
    ]
    if normalize:
        return tuple(map(normalize_columns, factors))
    return tuple(factor / np.maximum(np.linalg.norm(factor, axis=0), 1) for factor in factors)


def unstructured_estimate(
    observations: ArrayLike, sparsity: int, *, normalize: bool = False
) -> Factors:
    """The same estimator with the structure ignored (p₂ = 1): one factor (p, p)."""
    signals = _as_tensors(observations, "the observations")
    return kronecker_estimate(as_rows(signals), sparsity, normalize=normalize)


def least_squares_estimate(
    observations: ArrayLike,
    coefficients: ArrayLike,
    *,
    start: FactorsLike | None = None,
    normalize: bool = True,
) -> Factors:
    """The factors that fit observations (N, m₁, …, m_K) best, given coefficients (N, p₁, …, p_K).

    Alternating least squares, from `start` or from the data, until the product stops changing.
    With `normalize` the columns are then scaled to unit norm, as the class (17) has them.
    """
    signals = _as_tensors(observations, "the observations")
    cores = _as_tensors(coefficients, "the coefficients")
    if signals.ndim != cores.ndim or len(signals) != len(cores):
        raise ValueError(f"observations {signals.shape} do not match coefficients {cores.shape}")
    factors = list(_moment_start(signals, cores) if start is None else as_factors(start, "start"))
    for _ in range(_MOST_SWEEPS):
        previous = tuple(factors)
        for k in range(len(factors)):
            factors[k] = _best_factor(signals, cores, factors, k)
        if squared_distance(previous, factors) <= 1e-16 * prod(np.vdot(f, f) for f in factors):
            return tuple(map(normalize_columns, factors) if normalize else factors)
    raise ValueError(f"least squares did not settle in {_MOST_SWEEPS} sweeps: use more samples")


def _best_factor(
    signals: np.ndarray, cores: np.ndarray, factors: list[np.ndarray], k: int
) -> np.ndarray:
    regressors = cores
    for other, factor in enumerate(factors):
        if other != k:
            regressors = mode_product(regressors, factor, other + 1)
    gram = fibre_products(regressors, regressors, k + 1)
    return np.linalg.lstsq(gram, fibre_products(regressors, signals, k + 1))[0].T


def _moment_start(signals: np.ndarray, cores: np.ndarray) -> list[np.ndarray]:
    """For white coefficients Σ y xᵀ is near a multiple of the dictionary: read factors off it.

    The entries that differ from one large entry along axis k alone are a multiple of factor k.
    """
    row: tuple = np.unravel_index(np.square(signals).sum(axis=0).argmax(), signals.shape[1:])
    moments = np.tensordot(signals[:, *row], cores, 1)
    column: tuple = np.unravel_index(abs(moments).argmax(), moments.shape)
    return [
        signals[:, *row[:k], :, *row[k + 1 :]].T @ cores[:, *column[:k], :, *column[k + 1 :]]
        for k in range(len(row))
    ]


def _as_tensors(tensors: ArrayLike, name: str) -> np.ndarray:
    array = np.asarray(tensors, dtype=float)
    if array.ndim < 2 or array.size == 0:
        raise ValueError(f"{name} must have shape (N, size₁, …, size_K), not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contain NaN or infinity")
    return array

"""The Kronecker Gaussian class model of Jindal and Nokleby, (2) and (3), for any number of axes.

A class is a tuple of factors (m_k, n_k). Its signals are ``A X Bᵀ + σ Z`` with standard normal X
and Z, so their covariance is D Dᵀ + σ² I with D = kron(factors). Neither matrix is ever formed.
"""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from kronproof.constructions import apply_factors
from kronproof.constructions.angles import orthonormal_basis
from kronproof.constructions.factors import (
    Factors,
    FactorsLike,
    Seed,
    as_factors,
    core_shape,
    signal_shape,
)
from kronproof.constructions.kronecker import as_rows
from kronproof.numeric.tucker import observe

Rule = Literal["ml", "mahalanobis"]

_ENTRIES_PER_BATCH = 2**16  # what stays in the processor's cache


class Spectrum(NamedTuple):
    """The left singular vectors of each factor, and the singular values (n₁, …, n_K) of D."""

    bases: Factors
    values: np.ndarray


def spectrum(factors: Sequence[np.ndarray]) -> Spectrum:
    """The singular value decomposition of kron(factors), less its right vectors."""
    parts = [np.linalg.svd(factor.astype(float), full_matrices=False) for factor in factors]
    values = reduce(np.multiply.outer, (part.S for part in parts))
    return Spectrum(tuple(part.U for part in parts), values)


def check_noise(sigma2: float) -> float:
    """The noise variance as a float, if it is one that the model allows."""
    if not 0 < float(sigma2) < np.inf:
        raise ValueError(f"sigma2 must be positive and finite, but is {sigma2}")
    return float(sigma2)


def check_rule(rule: Rule) -> None:
    """Refuse an unknown decision rule."""
    if rule not in get_args(Rule):
        raise ValueError(f"rule must be 'ml' or 'mahalanobis', not {rule!r}")


def sample(factors: FactorsLike, sigma2: float, count: int, seed: Seed = None) -> np.ndarray:
    """Signals (count, m₁, …, m_K) of one class, with noise of variance `sigma2`."""
    rng = np.random.default_rng(seed)
    cores = rng.standard_normal((count, *core_shape(as_factors(factors))))
    return observe(factors, cores, np.sqrt(check_noise(sigma2)), rng)


def squared_mahalanobis(signals: ArrayLike, factors: FactorsLike, sigma2: float) -> np.ndarray:
    """yᵀ(D Dᵀ + σ² I)⁻¹y for each signal of an array (…, m₁, …, m_K)."""
    return _distance_and_volume(signals, factors, sigma2)[0]


def log_likelihood(signals: ArrayLike, factors: FactorsLike, sigma2: float) -> np.ndarray:
    """The natural logarithm of the class's density at each signal of an array (…, m₁, …, m_K)."""
    distance, volume = _distance_and_volume(signals, factors, sigma2)
    return -(distance + volume) / 2


def classify(
    signals: ArrayLike, classes: Sequence[FactorsLike], sigma2: float, *, rule: Rule = "ml"
) -> np.ndarray:
    """For each signal, the index of the likeliest class, or the nearest by Mahalanobis distance."""
    check_rule(rule)
    if len(classes) < 2:
        raise ValueError(f"classification needs at least two classes, not {len(classes)}")
    if rule == "ml":
        return np.argmax([log_likelihood(signals, factors, sigma2) for factors in classes], axis=0)
    return np.argmin([squared_mahalanobis(signals, factors, sigma2) for factors in classes], axis=0)


def simulate_error(
    classes: Sequence[FactorsLike],
    sigma2: float,
    draws: int,
    seed: Seed = None,
    *,
    rule: Rule = "ml",
) -> float:
    """The share of signals that `classify` gets wrong, among `draws` from each class."""
    if draws < 1:
        raise ValueError(f"draws must be at least 1, not {draws}")
    rng, errors = np.random.default_rng(seed), 0
    for label, factors in enumerate(classes):
        batch = max(1, 32 * _ENTRIES_PER_BATCH // prod(signal_shape(as_factors(factors))))
        for done in range(0, draws, batch):
            signals = sample(factors, sigma2, min(batch, draws - done), rng)
            errors += int(np.sum(classify(signals, classes, sigma2, rule=rule) != label))
    return errors / (draws * len(classes))


def _distance_and_volume(
    signals: ArrayLike, factors: FactorsLike, sigma2: float
) -> tuple[np.ndarray, float]:
    """The squared Mahalanobis distances, and log det 2πΣ."""
    factors, sigma2 = as_factors(factors), check_noise(sigma2)
    shape, array = signal_shape(factors), np.asarray(signals)
    if array.shape[-len(shape) :] != shape:
        raise ValueError(f"the class has signals of shape {shape}, but got an array {array.shape}")
    for factor in factors:
        orthonormal_basis(factor)  # refuses dependent columns
    bases, values = spectrum(factors)
    variances = values.ravel() ** 2 + sigma2

    stack = array.reshape(-1, *shape)
    distances = np.empty(len(stack))
    size = max(1, _ENTRIES_PER_BATCH // prod(shape))
    for start in range(0, len(stack), size):
        batch = stack[start : start + size]
        if batch.dtype.kind == "c" or not np.isfinite(batch).all():
            raise ValueError("the signals contain NaN, infinity or complex numbers")
        cores = apply_factors([basis.T for basis in bases], batch)
        # The residual is formed, because ‖Y‖² − ‖core‖² cancels when the noise is small.
        residual = apply_factors(bases, cores)
        residual -= batch
        inside, outside = as_rows(cores), as_rows(residual)
        distances[start : start + size] = inside**2 @ (1 / variances)
        if variances.size < prod(shape):
            distances[start : start + size] += np.vecdot(outside, outside) / sigma2
    volume = np.log(variances).sum() + (prod(shape) - variances.size) * np.log(sigma2)
    volume += prod(shape) * np.log(2 * np.pi)
    return distances.reshape(array.shape[: -len(shape)])[()], volume

"""The error probability between two equally likely Kronecker Gaussian classes, and its bounds.

Everything is a natural logarithm, since the probabilities go far below the smallest float.
"""

from functools import reduce
from math import log, prod

import numpy as np

from kronproof.constructions import intersection_dimensions
from kronproof.constructions.factors import Factors, FactorsLike, as_pair, core_shape
from kronproof.numeric.gaussian import Rule, check_noise, check_rule, spectrum
from kronproof.numeric.pencil import geometry, log_eigenvalues
from kronproof.numeric.quadratic_form import log_quadratic_form_cdf


def log_error_probability(
    first: FactorsLike, second: FactorsLike, sigma2: float, *, rule: Rule = "ml"
) -> float:
    """The logarithm of the exact probability that `classify` errs between two classes.

    Each class is a tuple of factors of full column rank, and `sigma2` is the noise variance. The
    factors may be in any position, need not be orthonormal, and may differ in rank between classes.
    """
    check_rule(rule)
    logs = log_eigenvalues(geometry(*as_pair(first, second)), check_noise(sigma2))
    if logs.size == 0:
        return -log(2)
    # Under the first class, its squared distance to the second less that to its own is
    # Σ(λ − 1)z². Under the second class, λ becomes 1/λ.
    if rule == "mahalanobis":
        tails = [log_quadratic_form_cdf(np.expm1(sign * logs)) for sign in (1, -1)]
        return float(np.logaddexp.reduce(tails)) - log(2)
    # The two tails' integrands differ by s/(1 − s). So their sum has a factor 1/(1 − s), which is
    # what two more weights of −1 contribute.
    return log_quadratic_form_cdf(np.append(np.expm1(logs), [-1, -1]), logs.sum()) - log(2)


def measured_diversity(first: FactorsLike, second: FactorsLike, *, rule: Rule = "ml") -> float:
    """The slope of log P_e against log σ, which Jindal and Nokleby's (8) calls the diversity order.

    It is measured where the noise is a millionth of the least distance between the classes.
    """
    pair = geometry(*as_pair(first, second))
    weakest = min(spectrum(side).values.min() for side in (pair.first, pair.second))
    sigma = 1e-6 * weakest * pair.angles.sines[pair.angles.sines > 0].min(initial=1)
    high, low = (log_error_probability(first, second, s**2, rule=rule) for s in (sigma, sigma / 10))
    return (high - low) / log(10)


def log_bhattacharyya_bound(first: FactorsLike, second: FactorsLike, sigma2: float) -> float:
    """The logarithm of ½ exp(−b), the bound on the ML error in Jindal and Nokleby's Lemma 2."""
    logs = log_eigenvalues(geometry(*as_pair(first, second)), check_noise(sigma2))
    log_cosh = np.logaddexp(logs / 2, -logs / 2) - log(2)
    return float(-log(2) - log_cosh.sum() / 2)


def log_bhattacharyya_constant(first: FactorsLike, second: FactorsLike) -> float:
    """log c, where the Bhattacharyya bound is c·σ^d (1 + O(σ²)) and d = r − (N₁ + N₂)/2.

    Here r is the joint rank and N_i the dimension of class i. With G_i = D_i D_iᵀ,
    c = 2^(r/2 − 1) (pdet G₁ pdet G₂)^(−1/4) ∏(sin θ)⁻¹ det(H₁ + H₂)^(−1/2), where θ runs over the
    nonzero angles and H_i is the pseudo-inverse of G_i compressed to the intersection.
    """
    first, second = as_pair(first, second)
    pair, shared = geometry(first, second), intersection_dimensions(first, second)
    sines = pair.angles.sines
    joint = prod(core_shape(first)) + prod(core_shape(second)) - prod(shared)
    volumes = sum(np.log(spectrum(side).values).sum() for side in (pair.first, pair.second))
    overlap = _log_det_on_intersection(pair.first, pair.second, shared) if all(shared) else 0
    return float(
        (joint / 2 - 1) * log(2) - (volumes + overlap) / 2 - np.log(sines[sines > 0]).sum()
    )


def _log_det_on_intersection(first: Factors, second: Factors, shared: tuple[int, ...]) -> float:
    """log det(⊗H₁ + ⊗H₂), with the pencil (H₂, H₁) diagonalised along each axis."""
    scales, ratios = [], []
    for a, b, x in zip(first, second, shared, strict=True):
        # The first x principal vectors span the intersection, so H = RᵀR for these triangles R.
        ours, theirs = (np.linalg.qr(np.linalg.inv(f)[:, :x]).R for f in (a, b))
        scales.append(2 * np.log(abs(np.diag(ours))))
        ratios.append(2 * np.log(np.linalg.svdvals(np.linalg.solve(ours.T, theirs.T))))
    return reduce(np.add.outer, scales).sum() + np.logaddexp(0, reduce(np.add.outer, ratios)).sum()

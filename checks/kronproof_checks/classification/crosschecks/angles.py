"""The principal angles and our Theorem 2, against dense matrices and the exact error."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import log, prod

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from sympy import Rational, pi

from kronproof.constructions import pair_at_angles, planted_pair, principal_angles
from kronproof.formulas import classification_error as formulas
from kronproof.numeric import log_bhattacharyya_bound, log_error_probability
from kronproof_checks.classification.crosschecks import dense
from kronproof_checks.classification.crosschecks.dense import FIFTY_DIGITS, Matrix, Real, mp
from kronproof_checks.classification.crosschecks.shapes import Shape, seeds, shapes
from kronproof_checks.classification.setting import paper


def tilted(turns: Sequence[Fraction], rng: np.random.Generator) -> tuple[Matrix, Matrix]:
    """Two orthonormal bases whose principal angles are these fractions of a right angle."""
    n = len(turns)
    frame, mixing = (
        dense.orthonormalised(mp.matrix(rng.normal(size=(size, size)).tolist()))
        for size in (2 * n, n)
    )
    angles = [mp.pi / 2 * turn.numerator / turn.denominator for turn in turns]
    cosines, sines = (mp.diag([f(angle) for angle in angles]) for f in (mp.cos, mp.sin))
    return frame[:, :n], (frame[:, :n] * cosines + frame[:, n:] * sines) * mixing


TINY = [Fraction(1, 10**digits) for digits in (5, 10, 20)]
turns = st.sampled_from([Fraction(0), *TINY, Fraction(1)]) | st.fractions(0, 1, max_denominator=99)


@paper.property("angles.dense", cases=20, provenance="ours", uses=["angles"])
@given(st.lists(turns, min_size=1, max_size=3), st.lists(turns, min_size=1, max_size=2), seeds)
@example([TINY[2], TINY[1], Fraction(3, 4)], [Fraction(0), TINY[1]], 0)
@example([Fraction(1, 3)] * 3, [Fraction(1, 3)] * 2, 0)
def cosines_multiply(of_A: list[Fraction], of_B: list[Fraction], seed: int) -> None:
    """The cosines multiply, to 50 digits of the dense SVD, with tiny and repeated angles."""
    rng = np.random.default_rng(seed)
    first, second = zip(tilted(of_A, rng), tilted(of_B, rng), strict=True)
    found = mp.svd_r(dense.product(*first).T * dense.product(*second), compute_uv=False)
    cosines = [
        dense.from_sympy(formulas.principal_cosine.at(angle_A=a * pi / 2, angle_B=b * pi / 2))
        for a, b in product(of_A, of_B)
    ]
    assert mp.norm(found - mp.matrix(sorted(cosines, reverse=True))) < FIFTY_DIGITS

    floats = [[dense.to_numpy(factor).astype(float) for factor in side] for side in (first, second)]
    expected = [float(mp.acos(min(cosine, 1))) for cosine in found]
    assert abs(principal_angles(*floats) - expected).max() < 1e-14


def geometry(
    first: np.ndarray, second: np.ndarray, shared: int
) -> tuple[list[Real], list[Real], list[Matrix]]:
    """For one axis: the principal angles, and each class's Gram determinant and matrix H."""
    factors = [mp.matrix(factor.tolist()) for factor in (first, second)]
    ours, theirs = map(dense.orthonormalised, factors)
    directions, cosines, _ = mp.svd_r(ours.T * theirs)
    angles = [mp.acos(min(cosine, 1)) for cosine in cosines]
    grams = [mp.det(A.T * A) for A in factors]
    if not shared:
        return angles, grams, []
    W = ours * directions[:, :shared]
    return angles, grams, [W.T * A * (A.T * A) ** -2 * A.T * W for A in factors]


@paper.property("theorem2.repaired.dense", cases=10)
@given(shapes(4, planted=True), seeds)
@example(Shape(sizes=(4, 3), ranks=(3, 2), shared=(2, 1)), 0)
def constant_against_dense_determinants(shape: Shape, seed: int) -> None:
    """The Bhattacharyya bound is c σ^d (1 + O(σ²)), with c from the factors' angles and Gram
    determinants: to 50 digits of the exact dense determinants, for factors that are not
    orthonormal and for any intersection."""
    pair, noise = planted_pair(*shape, seed), Rational(1, 10**35)
    (of_A, grams_A, H_A), (of_B, grams_B, H_B) = map(geometry, *pair, shape.shared)
    det_H = 1
    if H_A and H_B:
        det_H = mp.det(dense.product(H_B[0], H_A[0]) + dense.product(H_B[1], H_A[1]))
    names = ("gram_Ai", "gram_Aj", "gram_Bi", "gram_Bj", "det_H")
    leading = formulas.theorem2.at(
        dict(zip(names, map(dense.to_sympy, [*grams_A, *grams_B, det_H]), strict=True)),
        theta_A=[*map(dense.to_sympy, of_A)],
        theta_B=[*map(dense.to_sympy, of_B)],
        x=shape.shared[0],
        y=shape.shared[1],
        sigma=noise,
    )
    exact = dense.covariance_determinants(*pair, noise)
    bound = formulas.lemma2.at({name: exact[name].evalf(mp.dps) for name in exact}, separation=0)
    assert abs(dense.from_sympy(leading / bound) - 1) < FIFTY_DIGITS


angles = st.lists(st.just(0.0) | st.floats(0.01, 1.57), min_size=1, max_size=3)


@paper.property("theorem2.sharpened.dense", cases=15)
@given(angles, angles, seeds, st.sampled_from([1e-7, 1e-2, 0.3, 1.0]))
def orthonormal_factors_at_any_noise(
    of_A: list[float], of_B: list[float], seed: int, noise: float
) -> None:
    """For orthonormal factors, P_e ≤ 2^(d−1) σ^d / ∏ sin θ at every σ. As σ → 0 this is the
    Bhattacharyya bound, and exceeds the exact error by √π Γ(d/2 + 1)/Γ(d/2 + 1/2) ≈ √(πd/2)."""
    pair = pair_at_angles([2 * len(of_A), 2 * len(of_B)], [of_A, of_B], seed)
    nonzero = principal_angles(*pair)[of_A.count(0) * of_B.count(0) :]
    bound = log(formulas.theorem2_orthonormal.at(theta=nonzero, sigma=noise))
    excess = bound - log_error_probability(*pair, noise**2)
    assert bound >= log_bhattacharyya_bound(*pair, noise**2) - 1e-9
    if noise == 1e-7:
        assert abs(excess - log(formulas.theorem2_excess.at(d=len(nonzero)))) < 1e-6


@paper.property("theorem2.excess", cases=15, provenance="ours", uses=["theorem2.repaired"])
@given(shapes(5, planted=True), seeds)
def excess_is_least_for_orthonormal_factors(shape: Shape, seed: int) -> None:
    """For any factors, as σ → 0 the bound exceeds the exact error by at least that much."""
    pair = planted_pair(*shape, seed)
    excess = log_bhattacharyya_bound(*pair, 1e-12) - log_error_probability(*pair, 1e-12)
    least = formulas.theorem2_excess.at(d=prod(shape.ranks) - prod(shape.shared))
    assert excess >= log(least) - 1e-6

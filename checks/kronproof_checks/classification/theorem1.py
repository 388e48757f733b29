"""Theorem 1, (14) to (25): the error falls at least as fast as σ^(r* − N)."""

from math import log, prod

import numpy as np
from hypothesis import given
from sympy import And, Eq, Expr, Product, Rational, atan, pi, sqrt

from kronproof import All, library, use
from kronproof.constructions import kron as dense_kron
from kronproof.constructions import planted_pair
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_error import (
    det_i,
    det_j,
    det_mean,
    lambda_i,
    lambda_ij,
    lambda_j,
    own_volumes,
    separation,
    volume,
)
from kronproof.formulas.classification_symbols import M, N, l, m1, m2, n1, n2, pair_error, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.matrices import hstack, kron, matrix, psd, rank, vstack
from kronproof.numeric import log_bhattacharyya_bound, log_error_probability
from kronproof_checks.classification.setting import (
    A_i,
    A_j,
    B_i,
    B_j,
    D_i,
    D_j,
    L,
    error,
    full_rank,
    paper,
    side_by_side,
)
from kronproof_checks.classification.shapes import Shape, seeds, shapes

paper.erratum(
    paper.claim(
        "14",
        rank(hstack(D_i, D_i)) >= rank(side_by_side),
        given=full_rank,
        note="The terms with i = j must not lower the minimum that defines r*.",
    ),
    "The minimum in (14) needs i ≠ j. A class beside itself has rank n₁n₂, which would make every "
    "diversity order 0.",
    kind="typo",
    witness={m1: 2, m2: 1, n1: 1, n2: 1, A_i: [[1], [0]], A_j: [[0], [1]], B_i: [[1]], B_j: [[1]]},
    repair=And(Eq(rank(hstack(D_i, D_i)), N), rank(side_by_side) >= N, rank(side_by_side) <= M),
)

paper.definition(
    "theorem1.covariances", "Σ_i = D_i D_iᵀ + σ²I, and the mean is 0.", states=Eq(separation, 0)
)
paper.claim(
    "15",
    pair_error <= (det_mean / sqrt(det_i * det_j)) ** Rational(-1, 2) / 2,
    uses=["lemma2", "theorem1.covariances", use("4", logical=False)],
)

p, q, u, v = (matrix(name, n1, n1) for name in "pquv")  # the paper's p, q, r and s
paper.erratum(
    paper.claim("theorem1.mixed_product", Eq(kron(p, q) * kron(u, v), kron(p * q, u * v))),
    "The mixed product is quoted as (p ⊗ q)(r ⊗ s) = pq ⊗ rs. It is pr ⊗ qs, which is the form "
    "that the paper goes on to use.",
    kind="typo",
    repair=Eq(kron(p, q) * kron(u, v), kron(p * u, q * v)),
)
paper.claim("theorem1.transpose", Eq(D_i.T, kron(B_i.T, A_i.T)))

both = D_i * D_i.T + D_j * D_j.T
paper.claim("16", Eq(both, side_by_side * vstack(kron(B_i.T, A_i.T), kron(B_j.T, A_j.T))))
paper.claim("theorem1.gram", Eq(rank(side_by_side), rank(side_by_side * side_by_side.T)))
paper.claim("theorem1.rank", Eq(rank(both), rank(side_by_side)), uses=["16", "theorem1.gram"])

# From here on the matrices are known by their eigenvalues.
for family, name in ((lambda_i, "D_i D_iᵀ"), (lambda_j, "D_j D_jᵀ"), (lambda_ij, "their sum")):
    paper.opaque(family, f"the nonzero eigenvalues of {name}", free_of=[sigma])
constant = {"free_of": [sigma, "pair"], "positive": True}
least = paper.opaque("least", "the least λ_i or λ_ij/2 of any pair", **constant)
most = paper.opaque("most", "the greatest λ_ij of any pair", **constant)

paper.definition(
    "theorem1.eigenvalues",
    "λ_i, λ_j and λ_ij are the nonzero eigenvalues of D_i D_iᵀ, of D_j D_jᵀ and of their sum.",
    states=And(
        r >= N,
        All(And(lambda_i[l] >= least, lambda_j[l] >= least), (l, 1, N)),
        All(And(lambda_ij[l] >= 2 * least, lambda_ij[l] <= most), (l, 1, r)),
    ),
    uses=["theorem1.rank", "14.repaired"],
    note="We name their extremes over all pairs of classes, which do not depend on σ.",
)
paper.cited(
    "theorem1.determinants",
    "A determinant is the product of the eigenvalues",
    states=And(
        Eq(det_i, sigma ** (2 * (M - N)) * volume(lambda_i[l], N)),
        Eq(det_j, sigma ** (2 * (M - N)) * volume(lambda_j[l], N)),
        Eq(det_mean, sigma ** (2 * (M - r)) * volume(lambda_ij[l] / 2, r)),
    ),
    uses=["theorem1.eigenvalues"],
)

HALF = (
    "(17) takes the eigenvalues of D_i D_iᵀ + D_j D_jᵀ where the Bhattacharyya bound has those of "
    "half that sum. The exponent is unchanged."
)
paper.erratum(
    paper.claim("17", formulas.pairwise.statement, uses=["15", "theorem1.determinants"]),
    HALF,
    kind="gap",
    witness={m1: 2, m2: 1, n1: 1, n2: 1, r: 2, sigma: 1, pair_error: "0.4"}
    | {lambda_i: [1], lambda_j: [1], lambda_ij: [1, 1], det_i: 2, det_j: 2, det_mean: "9/4"},
    repair=formulas.pairwise_repaired.statement,
)

# Two orthogonal lines in the plane, whose error is known in closed form, show that (17) is false.
LINES = {"n1": 1, "n2": 1, "r": 2, "lambda_i": [1], "lambda_j": [1], "lambda_ij": [1, 1]}
error_of_lines = 2 / pi * atan(sigma / sqrt(1 + sigma**2))


@paper.check("17.lines.error", provenance="ours")
def closed_form_for_orthogonal_lines() -> int:
    """Between two orthogonal lines, the error is (2/π) atan(σ/√(1 + σ²))."""
    lines, levels = (([[1], [0]],), ([[0], [1]],)), [10.0**-digits for digits in range(-1, 6)]
    for level in levels:
        closed = log(error_of_lines.subs(sigma, level))
        assert abs(log_error_probability(*lines, level**2) - closed) < 1e-9
    return len(levels)


paper.erratum(
    paper.claim("17.lines", error_of_lines <= formulas.pairwise.at(LINES), uses=["17.lines.error"]),
    "Without the halving, (17) is no bound: for two orthogonal lines at σ² = 10⁻⁴ it gives 0.0050, "
    "and the error is 0.0064.",
    witness={sigma: "0.01"},
    repair=error_of_lines <= formulas.pairwise_repaired.at(LINES),
)


@paper.property("17.dense", cases=20, provenance="ours", uses=["17.repaired"])
@given(shapes(4, planted=True), seeds)
def halved_eigenvalues_give_the_bound(shape: Shape, seed: int) -> None:
    """With the dense matrices' eigenvalues, the repaired (17) is the Bhattacharyya bound."""
    pair = planted_pair(*shape, seed)
    ours, theirs = (dense_kron(side).astype(float) for side in pair)
    joint = 2 * prod(shape.ranks) - prod(shape.shared)
    spectra = {
        lambda_i: np.linalg.svdvals(ours) ** 2,
        lambda_j: np.linalg.svdvals(theirs) ** 2,
        lambda_ij: np.linalg.svdvals(np.hstack([ours, theirs]))[:joint] ** 2,
    }
    bound = formulas.pairwise_repaired.at(spectra, n1=shape.ranks[0], n2=shape.ranks[1], sigma=1000)
    assert abs(log(bound) - log_bhattacharyya_bound(*pair, 1000**2)) < 1e-7


paper.claim("theorem1.order", And(psd(both - D_i * D_i.T), psd(both - D_j * D_j.T)))
paper.cited(
    "theorem1.weyl",
    "Weyl's monotonicity theorem",
    states=All(And(lambda_ij[l] >= lambda_i[l], lambda_ij[l] >= lambda_j[l]), (l, 1, N)),
    given=[r >= N],
    uses=["theorem1.order"],
)


def doubled(eigenvalue: Expr) -> Expr:
    return Product(2 * (eigenvalue + sigma**2), (l, 1, N))


def after_weyl(eigenvalue: Expr) -> Expr:
    rest = Product(eigenvalue + sigma**2, (l, N + 1, r))
    return 2 ** (N / 2 - 1) * sigma ** (r - N) / sqrt(rest)


paper.claim(
    "theorem1.product", doubled(lambda_ij[l]) >= own_volumes, given=[r >= N], uses=["theorem1.weyl"]
)
paper.repair(
    "theorem1.product",
    doubled(lambda_ij[l] / 2) >= own_volumes,
    note="The printed factor 2 is just what the halved eigenvalues need.",
)
paper.claim(
    "21",
    pair_error <= after_weyl(lambda_ij[l]),
    given=[r >= N],
    uses=["17", "theorem1.product"],
    provenance="reconstructed",
)
paper.repair("21", pair_error <= after_weyl(lambda_ij[l] / 2))


def upper_bound(joint: Expr) -> Expr:
    return 2 ** (N / 2 - 1) * (sigma / sqrt(least)) ** (joint - N)


paper.claim(
    "22",
    pair_error <= upper_bound(r),
    uses=["21", "theorem1.eigenvalues"],
    provenance="reconstructed",
)

# Two pairs matter: the one that errs most at this σ, and one of least rank.
paper.declare(worst="integer", closest="integer")
whole = {"integer": True, "nonnegative": True}
worst_rank = paper.opaque("worst_rank", instance_of=r, at={"pair": "worst"}, **whole)
r_star = paper.opaque("r_star", "r*, (14)", instance_of=r, at={"pair": "closest"}, **whole)
worst_error = paper.opaque("P_worst", instance_of=pair_error, at={"pair": "worst"}, positive=True)

paper.definition(
    "14.least",
    "r* is the least rank of [D_i, D_j] over two different classes.",
    states=And(r_star >= N, worst_rank >= r_star),
    uses=["14.repaired"],
)

small_noise = [L >= 2, sigma**2 <= least]
paper.claim(
    "theorem1.upper",
    error <= L * (L - 1) * upper_bound(r_star),
    given=small_noise,
    uses=[
        library.union(some=error, each=worst_error, count=L * (L - 1)),
        use("22", {pair_error: worst_error, r: worst_rank}),
        "14.least",
    ],
    provenance="reconstructed",
    note="(23) to (25): the diversity order is at least r* − N.",
)

"""Theorem 1, concluded: the error falls no faster than σ^(r* − N)."""

from hypothesis import given
from hypothesis import strategies as st
from sympy import Abs, Eq, Expr, Max, Min, Rational, exp, log, sqrt, symbols

from kronproof import use
from kronproof.constructions import dense_joint_rank, planted_pair
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_error import (
    det_i,
    det_j,
    det_mean,
    lambda_i,
    lambda_ij,
    lambda_j,
    volume,
)
from kronproof.formulas.classification_symbols import M, N, l, pair_error, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.numeric import log_error_probability, measured_diversity
from kronproof_checks.classification.dense import covariance_determinants
from kronproof_checks.classification.setting import L, error, paper
from kronproof_checks.classification.shapes import Shape, seeds, shapes
from kronproof_checks.classification.theorem1 import least, most, r_star, small_noise

# For subspaces of dimensions N_i and N_j, Chernoff's bound with weight s falls as σ to this power.
# Bhattacharyya's is s = 1/2, and cannot be tight if another weight gives more.
s = symbols("s", nonnegative=True)
N_i, N_j, joint = symbols("N_i N_j joint", integer=True, positive=True)


def chernoff_exponent(weight: Expr) -> Expr:
    return joint - weight * N_i - (1 - weight) * N_j


ranks = [s <= 1, joint >= Max(N_i, N_j), joint <= N_i + N_j]
paper.cited(
    "theorem1.chernoff", "Chernoff's bound: the error is at most ½∫p_i^s p_j^(1−s) for 0 ≤ s ≤ 1"
)
paper.erratum(
    paper.claim(
        "theorem1.tight",
        chernoff_exponent(s) <= chernoff_exponent(Rational(1, 2)),
        given=ranks,
        uses=["theorem1.chernoff"],
    ),
    "The converse takes the Bhattacharyya bound to be exponentially tight, which it is not in "
    "general: for a line and a plane that span space it falls as σ^(3/2), and the error nearly as "
    "σ². It is tight here because all classes have the same rank.",
    witness={N_i: 1, N_j: 2, joint: 3, s: 1},
    given=[*ranks, Eq(N_i, N_j)],
)

# A direct converse. The error is ½∫min(p_i, p_j), and q_i is yᵀΣ_i⁻¹y.
q_i, q_j = symbols("q_i q_j", nonnegative=True)
paper.claim(
    "theorem1.densities",
    Min(exp(-q_i / 2) / sqrt(det_i), exp(-q_j / 2) / sqrt(det_j))
    >= exp(-(q_i + q_j) / 2) / sqrt(Max(det_i, det_j)),
    provenance="ours",
)
integral = 2 ** (-M / 2 - 1) * sqrt(Min(det_i, det_j) / det_mean)
paper.cited(
    "theorem1.integral",
    "The Gaussian integral: ∫exp(−yᵀQy/2) dy = |Q/2π|^(−1/2)",
    states=pair_error >= integral,
    uses=["theorem1.densities"],
    provenance="ours",
    note="Here Q = Σ_i⁻¹ + Σ_j⁻¹, whose determinant is |Σ_i + Σ_j| / (|Σ_i| |Σ_j|).",
)


@paper.property("theorem1.integral.dense", cases=20, provenance="ours", uses=["theorem1.integral"])
@given(shapes(4, planted=True), seeds, st.sampled_from([1, 10**3, 10**9]))
def integral_lies_under_the_error(shape: Shape, seed: int, noise: int) -> None:
    """The lower bound, from exact dense determinants, lies under the exact error."""
    pair = planted_pair(*shape, seed)
    exact = covariance_determinants(*pair, Rational(noise))
    values = {symbol: exact[symbol.name].evalf(30) for symbol in (det_i, det_j, det_mean)}
    bound = log(integral.xreplace(values | shape.values)).evalf(30)
    assert bound <= log_error_probability(*pair, noise**2)


def lower_bound(joint: Expr) -> Expr:
    return 2 ** (-M / 2 - 1) * sigma ** (joint - N) * sqrt(least**N / most**joint)


for label, statement in {
    "i": volume(lambda_i[l], N) >= least**N,
    "j": volume(lambda_j[l], N) >= least**N,
    "ij": volume(lambda_ij[l] / 2, r) <= most**r,
}.items():
    paper.claim(
        f"theorem1.volume.{label}",
        statement,
        given=small_noise,
        uses=["theorem1.eigenvalues"],
        provenance="ours",
    )
paper.claim(
    "theorem1.pair",
    pair_error >= lower_bound(r),
    given=small_noise,
    uses=[
        "theorem1.integral",
        "theorem1.determinants",
        *(f"theorem1.volume.{label}" for label in ("i", "j", "ij")),
    ],
    provenance="ours",
)

closest = paper.opaque("P_closest", instance_of=pair_error, at={"pair": "closest"}, positive=True)
paper.cited(
    "theorem1.two_classes",
    "The maximum-likelihood rule has the least error between two equally likely classes",
    states=error >= 2 * closest / L,
    given=[L >= 2],
    note="So the union bound is exponentially tight, as the paper says.",
)
paper.claim(
    "theorem1.lower",
    error >= 2 * lower_bound(r_star) / L,
    given=small_noise,
    uses=["theorem1.two_classes", use("theorem1.pair", {pair_error: closest, r: r_star})],
    provenance="ours",
)

# The logarithms of the two bounds' constants. Neither depends on σ.
above = paper.let("above", log(L * (L - 1)) + (N / 2 - 1) * log(2) - (r_star - N) * log(least) / 2)
below = paper.let("below", (N * log(least) - r_star * log(most) - M * log(2)) / 2 - log(L))
deviation = log(error) - (r_star - N) * log(sigma)
paper.claim(
    "theorem1.upper.log",
    deviation <= above,
    given=small_noise,
    uses=["theorem1.upper"],
    provenance="reconstructed",
)
paper.claim(
    "theorem1.lower.log",
    deviation >= below,
    given=small_noise,
    uses=["theorem1.lower"],
    provenance="ours",
)


def has_diversity(order: Expr) -> Expr:
    """log P_e / log σ is within a constant over |log σ| of `order`, and so tends to it."""
    return Abs(log(error) - order * log(sigma)) <= Max(above, -below)


paper.claim(
    "theorem1",
    has_diversity(formulas.theorem1.expression.subs(formulas.least_rank, r_star)),
    given=small_noise,
    uses=["theorem1.upper.log", "theorem1.lower.log", use("theorem1.tight", logical=False), "8"],
    headline="Theorem 1",
    note="The right side does not depend on σ. Divide by log σ to get (8).",
)


@paper.property("theorem1.slope", cases=30, uses=["theorem1.repaired"])
@given(shapes(6, planted=True), seeds)
def slope_for_any_intersection(shape: Shape, seed: int) -> None:
    """The slope of the exact error is r* − N, for classes in any position."""
    pair = planted_pair(*shape, seed)
    order = formulas.theorem1.at(
        r_star=dense_joint_rank(*pair), n1=shape.ranks[0], n2=shape.ranks[1]
    )
    assert abs(measured_diversity(*pair) - order) < 1e-4

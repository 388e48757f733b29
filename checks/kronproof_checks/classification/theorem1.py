"""Theorem 1, (14) to (18): the Bhattacharyya bound between two classes, by their eigenvalues."""

from sympy import And, Eq, Le, Rational, atan, log, pi, sqrt, symbols

from kronproof import use
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_error import det_i, det_j, det_mean, volume
from kronproof.formulas.classification_symbols import M, N, l, m1, m2, n1, n2, sigma
from kronproof.formulas.classification_symbols import joint_rank as r
from kronproof.matrices import hstack, kron, matrix, rank, vstack
from kronproof_checks.classification.lemma2 import CENTRED, DETERMINANTS
from kronproof_checks.classification.model import A_i, A_j, B_i, B_j, D_i, D_j, full_rank
from kronproof_checks.classification.setting import at, ours, paper

side_by_side = hstack(D_i, D_j)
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

bhattacharyya = (det_mean / sqrt(det_i * det_j)) ** Rational(-1, 2) / 2
paper.claim(
    "15",
    f"P_pair <= {at(bhattacharyya, DETERMINANTS)}",
    given=CENTRED,
    uses=[use("lemma2", mu_i="Zero(m1*m2, 1)", mu_j="Zero(m1*m2, 1)"), use("4", logical=False)],
    note="Here Σ_i = D_i D_iᵀ + σ²I.",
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

# The algebra is on the determinants and the nonzero eigenvalues as numbers. `theorem1_pair` shows
# that those of two classes meet its hypotheses.
# Each step is proved for any positive V's, and then used at these products.
lambda_i, lambda_j, lambda_ij = formulas.lambda_i, formulas.lambda_j, formulas.lambda_ij
V_i, V_j, V_ij = symbols("V_i V_j V_ij", positive=True)
volumes = {
    V_i: volume(lambda_i[l], N),
    V_j: volume(lambda_j[l], N),
    V_ij: volume(lambda_ij[l] / 2, r),
}
by_eigenvalues = [
    Eq(log(det_i), 2 * (M - N) * log(sigma) + log(volumes[V_i])),
    Eq(log(det_j), 2 * (M - N) * log(sigma) + log(volumes[V_j])),
    Eq(log(det_mean), 2 * (M - r) * log(sigma) + log(volumes[V_ij])),
]
in_volumes = sigma ** (r - N) / sqrt(V_ij / sqrt(V_i * V_j)) / 2
one, other = symbols("one other", positive=True)
ours.claim("17.equal", Eq(one, other), given=[Eq(log(one), log(other))])

paper.erratum(
    paper.claim("17", Le(bhattacharyya, formulas.pairwise.expression), given=by_eigenvalues),
    "(18) takes the eigenvalues of D_i D_iᵀ + D_j D_jᵀ where the Bhattacharyya bound has those of "
    "half that sum. The factor 2 in the paper's next step suggests that the halves were meant, and "
    "the exponent is unchanged. The line before it, (17), is lost from our copy.",
    kind="typo",
    witness={m1: 2, m2: 1, n1: 1, n2: 1, r: 2, sigma: 1}
    | {lambda_i: [1], lambda_j: [1], lambda_ij: [1, 1], det_i: 2, det_j: 2, det_mean: "9/4"},
    repair=Le(bhattacharyya, formulas.pairwise_repaired.expression),
    uses=[use("17.equal", one=bhattacharyya, other=in_volumes.xreplace(volumes))],
)

# Two orthogonal lines in the plane, whose error is known in closed form, show that (18) is false.
LINES = {"n1": 1, "n2": 1, "r": 2, "lambda_i": [1], "lambda_j": [1], "lambda_ij": [1, 1]}
error_of_lines = 2 / pi * atan(sigma / sqrt(1 + sigma**2))

paper.erratum(
    paper.claim(
        "17.lines",
        error_of_lines <= formulas.pairwise.at(LINES),
        uses=["17.lines.error"],
        note="This is (18) at one pair of classes, and no second fault.",
    ),
    "Without the halving, (18) can fall below the error: for two orthogonal lines at σ² = 10⁻⁴ it "
    "gives 0.0050, and the error is 0.0064.",
    witness={sigma: "0.01"},
    repair=error_of_lines <= formulas.pairwise_repaired.at(LINES),
    given=[sigma <= 1],
)

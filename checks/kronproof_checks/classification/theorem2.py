"""Section III-B, Theorem 2 and Appendix C, as far as the text has them."""

from sympy import And, Eq, Max, Or

from kronproof import use
from kronproof.formulas import classification_error as formulas
from kronproof.formulas.classification_error import r_cap
from kronproof.formulas.classification_symbols import N, m1, m2, n1, n2, x, y
from kronproof.matrices import hstack, kron, matrix, meet, orthonormal, rank, vector
from kronproof_checks.classification.angles import C_A, U_A, V_A, decomposed
from kronproof_checks.classification.model import A_i, A_j, B_i, B_j, D_i, D_j, full_rank
from kronproof_checks.classification.setting import ours, paper, reconstructed

basis_A, basis_B = matrix("basis_A", m1, n1), matrix("basis_B", m2, n2)
values_A, values_B = matrix("values_A", n1, n1), matrix("values_B", n2, n2)
basis = kron(basis_B, basis_A)

reconstructed.claim(
    "theorem2.covariance",
    Eq(D_i * D_i.T, basis * kron(values_B, values_A) * basis.T),
    given=[
        Eq(A_i * A_i.T, basis_A * values_A * basis_A.T),
        Eq(B_i * B_i.T, basis_B * values_B * basis_B.T),
    ],
)
paper.claim(
    "theorem2.basis", orthonormal(basis), given=[orthonormal(basis_A), orthonormal(basis_B)]
)
reconstructed.claim(
    "theorem2.rank",
    Eq(rank(hstack(D_i, D_j)), 2 * N - rank(meet(D_i, D_j))),
    given=full_rank,
    uses=["27", "lemma3.full_rank"],
)

# If eigenvectors of D_i D_iᵀ span the intersection, that matrix keeps a common vector inside it.
in_i, in_j = vector("in_i", N), vector("in_j", N)
common = Eq(D_i * in_i, D_j * in_j)
paper.erratum(
    reconstructed.claim(
        "theorem2.split",
        Eq(rank(hstack(D_j, D_i * D_i.T * D_i * in_i)), rank(D_j)),
        given=[*full_rank, common],
        note="The prose names the two parts of each basis; the display that uses them is lost.",
    ),
    "As we read it, Section III-B splits the eigenvectors of each covariance into those that span "
    "the intersection and the rest. The intersection need not be spanned by eigenvectors; it is "
    "when the factors are orthonormal.",
    witness={m1: 3, m2: 1, n1: 2, n2: 1, B_i: [[1]], B_j: [[1]], in_i: [[1], [0]], in_j: [[1], [0]]}
    | {A_i: [[1, 1], [0, 1], [0, 0]], A_j: [[1, 0], [0, 0], [0, 1]]},
    repair=Eq(D_i * D_i.T * D_i * in_i, D_j * in_j),
    given=[orthonormal(A_i), orthonormal(B_i), common],
)

paper.missing(
    "64",
    "The displays of Appendix C, which expand the product of the eigenvalues λ_ij, are lost.",
    uses=["17.repaired", *(f"theorem2.{x}" for x in ("covariance", "basis", "rank", "split"))],
)
paper.claim(
    "appendixC.cosines",
    Eq(A_i.T * A_j * (A_i.T * A_j).T, U_A * C_A * C_A.T * U_A.T),
    given=[decomposed[0], orthonormal(V_A)],
    note="The eigenvalues of this product are the squared cosines of the principal angles.",
)
paper.erratum(
    reconstructed.claim(
        "appendixC.rectangle",
        Eq((n1 - x) * (n2 - y), N - x * y),
        given=[x <= n1, y <= n2],
        note="The part of a subspace outside the intersection, as a Kronecker product of its own.",
    ),
    "What lies outside the intersection need not be a Kronecker product. The nonzero angles are "
    "those with k > x or l > y, in general an L shape. If t₁ and t₂ are the limits of one "
    "rectangle, they cannot list it.",
    witness={n1: 2, n2: 2, x: 1, y: 1},
    repair=Eq((n1 - x) * n2 + x * (n2 - y), N - x * y),
)

t1, t2 = paper.let("t1", formulas.t1.expression), paper.let("t2", formulas.t2.expression)
paper.erratum(
    paper.claim("theorem2.overlap", And(t1 > 0, t2 > 0), given=[r_cap >= 1, *formulas.t1.given]),
    "The text says that t₁ and t₂ are positive when the subspaces overlap. With the printed minus "
    "before the root, both are negative whenever they do. The repair is ours: the dimensions x "
    "and y that the factors share are positive, as the text says of t₁ and t₂.",
    witness={n1: 2, n2: 2, r_cap: 1},
    repair=And(x > 0, y > 0),
    given=[r_cap >= 1, Eq(r_cap, x * y)],
)
ours.claim("theorem2.negative", And(t1 < 0, t2 < 0), given=[r_cap >= 1])
paper.erratum(
    paper.claim("theorem2.no_overlap", And(Eq(t1, 0), Eq(t2, 0)), given=[Eq(r_cap, 0)]),
    "The text says that t₁ = t₂ = 0 when the subspaces do not overlap. One of them is then "
    "−|n₁ − n₂|.",
    witness={n1: 1, n2: 2, r_cap: 0},
    at_scale={n1: 13, n2: 17, r_cap: 0},
    repair=And(Eq(Max(t1, t2), 0), Or(Eq(t1, n2 - n1), Eq(t2, n1 - n2))),
)

paper.missing(
    "theorem2",
    "The bound and its constant are lost. Its t₁ and t₂ survive.",
    uses=[use(step, logical=False) for step in ("64", "appendixC.cosines", "appendixC.rectangle")],
    headline="Theorem 2",
)

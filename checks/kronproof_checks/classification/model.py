"""Sections I and II-A to II-C, (1) to (10): the model, the prior and the scaling."""

from sympy import Eq, Expr, IndexedBase, Le, Min, Sum, Symbol, floor, log, pi, symbols

from kronproof.formulas.classification_symbols import M, N, k, l, m1, m2, n1, n2, sigma
from kronproof.matrices import Identity, hstack, kron, matrix, orthonormal, rank, vec
from kronproof_checks.classification.setting import ours, paper

# Two classes, i and j.
A_i, A_j = matrix("A_i", m1, n1), matrix("A_j", m1, n1)
B_i, B_j = matrix("B_i", m2, n2), matrix("B_j", m2, n2)
D_i, D_j = kron(B_i, A_i), kron(B_j, A_j)
paper.declare(A_i, A_j, B_i, B_j)

orthonormal_factors = [orthonormal(factor) for factor in (A_i, A_j, B_i, B_j)]
full_rank = [Eq(rank(A_i), n1), Eq(rank(A_j), n1), Eq(rank(B_i), n2), Eq(rank(B_j), n2)]
general_position = [
    *full_rank,
    Eq(rank(hstack(A_i, A_j)), Min(m1, 2 * n1)),
    Eq(rank(hstack(B_i, B_j)), Min(m2, 2 * n2)),
]

X, Z = matrix("X", n1, n2), matrix("Z", m1, m2)

paper.definition("1", "Dictionary learning: least squares with an ℓ₁ penalty on the coefficients.")
paper.definition("2", "Y = A X Bᵀ + Z, where X is standard normal and Z has variance σ².")
paper.claim("3", Eq(vec(A_i * X * B_i.T + Z), D_i * vec(X) + vec(Z)))

mixing = hstack(D_i, sigma * Identity(M))
paper.claim(
    "4",
    Eq(mixing * mixing.T, D_i * D_i.T + sigma**2 * Identity(M)),
    uses=["3"],
    note="The signal is [D, σI] times a standard normal vector, so this is its covariance.",
)
paper.claim(
    "4.kronecker",
    Eq(D_i * D_i.T, kron(B_i * B_i.T, A_i * A_i.T)),
    note='The introduction\'s "exactly the Kronecker product" holds of the signal without noise.',
)
a1, a2, b1, b2 = symbols("a1 a2 b1 b2", nonnegative=True)
ours.claim(
    "4.with_noise",
    (a1 * b1 + sigma**2) * (a2 * b2 + sigma**2) > (a1 * b2 + sigma**2) * (a2 * b1 + sigma**2),
    given=[a1 > a2, b1 > b2],
    note="For eigenvalues a of AAᵀ and b of BBᵀ. If (4) were a Kronecker product, these two "
    "products of its eigenvalues would be equal.",
)
paper.definition("5", "A class is a pair of matrices, m₁ × n₁ and m₂ × n₂.")
paper.definition("6", "P_e is the mean over the classes of the maximum-likelihood rule's error.")

# (7), in logarithms. The entries of A are a[k], and those of B are b[l].
a, b = IndexedBase("a", shape=(m1 * n1,), real=True), IndexedBase("b", shape=(m2 * n2,), real=True)
over_a, over_b = (k, 1, m1 * n1), (l, 1, m2 * n2)


def log_normal(count: Expr, squares: Expr, precision: Expr) -> Expr:
    """The log density of `count` independent N(0, 1/precision) whose squares have this sum."""
    return count * log(precision / (2 * pi)) / 2 - precision * squares / 2


entry_of_a, entry_of_b = log_normal(1, a[k] ** 2, n1), log_normal(1, b[l] ** 2, n2)
independent = log_normal(m1 * n1, Sum(a[k] ** 2, over_a), n1) + log_normal(
    m2 * n2, Sum(b[l] ** 2, over_b), n2
)
paper.erratum(
    paper.claim("7", Eq(Sum(entry_of_a + entry_of_b, over_b, over_a), independent)),
    "The fourfold product in (7) repeats the factor of each entry of A once for every entry of B, "
    "and conversely, so it is not the density of independent entries. It needs two double "
    "products.",
    kind="typo",
    witness={m1: 2, m2: 1, n1: 1, n2: 1},
    repair=Eq(Sum(entry_of_a, over_a) + Sum(entry_of_b, over_b), independent),
)
ours.claim(
    "7.not_uniform",
    n1 * (m1 - n1) + n2 * (m2 - n2) < N * (M - N),
    given=[n1 < m1, n2 < m2],
    note="Kronecker subspaces have fewer parameters than the Grassmann manifold has dimensions.",
)

paper.definition("8", "The diversity order is the limit of log P_e / log σ as σ → 0.")

# (9), for either axis: m_i = ⌊κm⌋ and n_i = ⌊υm⌋.
m = Symbol("m", integer=True, positive=True)
kappa, upsilon = symbols("kappa upsilon", real=True)
paper.erratum(
    paper.claim(
        "9",
        Le(floor(upsilon * m), floor(kappa * m), evaluate=False),
        given=[upsilon >= 1, kappa >= 0, kappa <= 1],
        note="A subspace must fit in the space of the signal.",
    ),
    "The ranges of υ and κ are exchanged: with υ ≥ 1 ≥ κ, a subspace has at least as many "
    "dimensions as the space that holds it.",
    kind="typo",
    witness={kappa: 1, upsilon: 2, m: 1},
    given=[kappa >= 1, upsilon >= 0, upsilon <= 1],
)
paper.definition(
    "10",
    "There are L = ⌊2^(ρ m₁ m₂)⌋ classes, and the capacity is the supremum of the rates ρ at which "
    "the mean of P_e tends to 0.",
    note="The exponent is of order m².",
)

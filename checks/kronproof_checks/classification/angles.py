"""Section II-D: the principal angles between two Kronecker subspaces."""

from sympy import Eq

from kronproof import chain, use
from kronproof.formulas.classification_symbols import m1, m2, n1, n2
from kronproof.matrices import inner, kron, matrix, orthonormal, vector
from kronproof_checks.classification.model import A_i, A_j, B_i, B_j, D_i, D_j, orthonormal_factors
from kronproof_checks.classification.setting import paper

# The recursive definition: u and v are the t-th principal vectors.
u, v, earlier_u, earlier_v = (vector(name, m1) for name in ("u", "v", "earlier_u", "earlier_v"))
constraints = [Eq(inner(u, u), 1), Eq(inner(v, v), 1), Eq(inner(u, earlier_u), 0)]
paper.erratum(
    paper.claim("angles.definition", inner(u, v) <= 1, given=[*constraints, Eq(inner(v, v), 0)]),
    "The definition of the principal angles asks for both v_tᵀv_t = 1 and v_tᵀv_t = 0. The second "
    "should be v_tᵀv_i = 0.",
    kind="typo",
    given=[*constraints, Eq(inner(v, earlier_v), 0)],
)

# The singular value decompositions of the factors' products; C is cos Θ.
U_A, C_A, V_A = (matrix(name, n1, n1) for name in ("U_A", "C_A", "V_A"))
U_B, C_B, V_B = (matrix(name, n2, n2) for name in ("U_B", "C_B", "V_B"))
decomposed = [Eq(A_i.T * A_j, U_A * C_A * V_A.T), Eq(B_i.T * B_j, U_B * C_B * V_B.T)]
U, V = kron(U_B, U_A), kron(V_B, V_A)

paper.cited(
    "angles.svd",
    "The cosines of the principal angles are the singular values of the product of two orthonormal "
    "bases, as Section II-D states",
)
paper.claim("angles.basis", orthonormal(D_i), given=orthonormal_factors)
paper.claim("angles.vectors", orthonormal(U), given=[orthonormal(U_A), orthonormal(U_B)])
paper.claim(
    "angles",
    chain(D_i.T * D_j)
    .eq(kron(B_i.T * B_j, A_i.T * A_j), "a")
    .eq(kron(U_B * C_B * V_B.T, U_A * C_A * V_A.T), "b")
    .eq(U * kron(C_B, C_A) * V.T, "c"),
    given=decomposed,
    uses=[use(f"angles.{name}", logical=False) for name in ("svd", "basis", "vectors")],
)

_I = [[1, 0], [0, 1]]
paper.erratum(
    paper.claim("angles.order", Eq(D_i.T * D_j, U * kron(C_A, C_B) * V.T), given=decomposed),
    "The text concludes cos Θ = cos Θ_A ⊗ cos Θ_B, where its derivation gives cos Θ_B ⊗ cos Θ_A. "
    "The two hold the same cosines in another order.",
    kind="typo",
    witness={m1: 3, m2: 2, n1: 2, n2: 2}
    | {A_i: [[1, 0], [0, 1], [0, 0]], A_j: [[1, 0], [0, 0], [0, 1]], C_A: [[1, 0], [0, 0]]}
    | dict.fromkeys((B_i, B_j, C_B, U_A, V_A, U_B, V_B), _I),
    repair=Eq(D_i.T * D_j, U * kron(C_B, C_A) * V.T),
)

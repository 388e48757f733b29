"""Appendix B, Lemma 4: two Kronecker subspaces meet in the product of their factors' meets."""

from sympy import Eq

from kronproof import chain
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import m1, m2, x, y
from kronproof.matrices import Identity, kron, meet, rank
from kronproof_checks.classification.model import A_i, A_j, B_i, B_j, D_i, D_j
from kronproof_checks.classification.setting import reconstructed

A_ij, B_ij = meet(A_i, A_j), meet(B_i, B_j)
shared = [Eq(rank(A_ij), x), Eq(rank(B_ij), y)]

# The signals whose columns lie in the span of A, and those whose rows lie in the span of B.
columns_i, columns_j, columns_ij = (kron(Identity(m2), A) for A in (A_i, A_j, A_ij))
rows_i, rows_j, rows_ij = (kron(B, Identity(m1)) for B in (B_i, B_j, B_ij))

reconstructed.claim(
    "lemma4",
    chain(rank(meet(D_i, D_j)))
    .eq(rank(meet(meet(rows_i, columns_i), meet(rows_j, columns_j))), "split")
    .eq(rank(meet(meet(rows_i, rows_j), meet(columns_i, columns_j))), "rearranged")
    .eq(rank(meet(rows_ij, columns_ij)), "factors")
    .eq(rank(kron(B_ij, A_ij)), "joined")
    .eq(formulas.lemma4.expression, "product"),
    given=shared,
    headline="Lemma 4",
)

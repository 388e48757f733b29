"""Corollary 1, (30): the diversity order of almost every problem."""

from kronproof import use
from kronproof.formulas import classification_diversity as formulas
from kronproof.formulas.classification_symbols import N
from kronproof_checks.classification import theorem1_limit as limit

GENERAL = ["rank(hstack(A[a], A[b])) == Min(m1, 2*n1)", "rank(hstack(B[a], B[b])) == Min(m2, 2*n2)"]
corollary1 = limit.model.section(given=formulas.corollary1.given, provenance="reconstructed")
corollary1.claim(
    "corollary1.rank",
    f"r_star == {formulas.corollary1.expression + N}",
    given=[*limit.KRONECKER, *limit.LEAST_RANK, *GENERAL],
    uses=[use("lemma3", A_i="A[a]", A_j="A[b]", B_i="B[a]", B_j="B[b]")],
)
corollary1.claim(
    "corollary1",
    limit.has_order(limit.ERROR, formulas.corollary1.expression),
    given=[*limit.PROBLEM, *GENERAL],
    uses=["theorem1", "corollary1.rank"],
    headline="Corollary 1",
    note="Classes a and b are a pair of least rank, and almost every pair is in general position.",
)
